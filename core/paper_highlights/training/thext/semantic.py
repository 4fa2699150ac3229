"""The paper's second target: the cosine between sentence embeddings."""

from collections.abc import Sequence

import numpy as np
import torch
from transformers import AutoModel, AutoTokenizer

from paper_highlights.models.hub import Base, fetch
from paper_highlights.ranking.terms import Floats
from paper_highlights.ranking.thext.regressor import SENTENCE_TOKENS


class SemanticLikeness:
    """Mean-pools an encoder, which is how the Sentence-BERT models are meant to be used."""

    def __init__(self, name: str, device: torch.device) -> None:
        folder, self._device = fetch(Base(name)), device
        self._tokenizer = AutoTokenizer.from_pretrained(
            folder, local_files_only=True, trust_remote_code=False
        )
        self._encoder = AutoModel.from_pretrained(folder, local_files_only=True, trust_remote_code=False).to(
            device
        )

    def __call__(self, sentences: Sequence[str], highlights: Sequence[str]) -> Floats:
        cosines = self._embed(sentences) @ self._embed(highlights).T
        return np.asarray(cosines.max(dim=1).values.cpu(), dtype=np.float64)

    @torch.no_grad()
    def _embed(self, texts: Sequence[str]) -> torch.Tensor:
        batch = self._tokenizer(
            list(texts), padding=True, truncation=True, max_length=SENTENCE_TOKENS, return_tensors="pt"
        ).to(self._device)
        states = self._encoder(**batch).last_hidden_state * batch["attention_mask"][..., None]
        return torch.nn.functional.normalize(states.sum(dim=1).float())
