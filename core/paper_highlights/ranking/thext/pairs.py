"""The network as published: `[CLS] sentence [SEP] context [SEP]` through an encoder with one output."""

from collections.abc import Sequence
from typing import Any

import torch

from paper_highlights.manuscript import Manuscript
from paper_highlights.ranking.thext.context import find_context, within
from paper_highlights.ranking.thext.regressor import SENTENCE_TOKENS, Prediction, Regressor, Request, Shape


class PairRegressor(Regressor):
    def __init__(self, classifier: Any, tokenizer: Any, shape: Shape) -> None:
        super().__init__(tokenizer, shape)
        self.classifier = classifier
        # RoBERTa and Longformer spend two positions on padding.
        positions = getattr(classifier.config, "max_position_embeddings", 514) - 2
        self._longest = min(SENTENCE_TOKENS + shape.context_tokens, positions)

    def forward(self, requests: Sequence[Request]) -> Prediction:
        sentences, contexts = [], []
        for request in requests:
            manuscript = request.layout.manuscript
            sentences += [self._cut(manuscript.sentences[i].text, SENTENCE_TOKENS) for i in request.indices]
            contexts += [self.context_text(manuscript)] * len(request.indices)
        batch = self.tokenizer(
            sentences,
            contexts if any(contexts) else None,
            truncation=True,
            max_length=self._longest,
            padding=True,
            split_special_tokens=True,
            return_tensors="pt",
        )
        if self.classifier.config.model_type == "longformer":
            # The sentence and [CLS] attend to the whole paper; the paper only to its neighbourhood.
            in_sentence = [[part == 0 for part in batch.sequence_ids(row)] for row in range(len(sentences))]
            batch["global_attention_mask"] = (
                torch.tensor(in_sentence).long().index_fill(1, torch.tensor([0]), 1)
            )
        return Prediction(self.classifier(**batch.to(self.device)).logits[:, 0].float())

    def context_text(self, manuscript: Manuscript) -> str:
        context, budget = find_context(manuscript, self.shape.context), self.shape.context_tokens
        # No sentence is shorter than a token, so the rest of a long section need not be tokenized.
        indices = context.indices[-budget:] if context.closing else context.indices[:budget]
        texts = [manuscript.sentences[index].text for index in indices]
        if context.closing:
            ids = self.tokenizer(texts, add_special_tokens=False, verbose=False)["input_ids"]
            texts = texts[within(context, [len(each) for each in ids], budget)] or texts[-1:]
        return self._cut(" ".join(texts), budget)

    def _cut(self, text: str, tokens: int) -> str:
        if len(text) <= tokens:
            return text
        options = {"add_special_tokens": False, "truncation": True, "return_offsets_mapping": True}
        offsets = self.tokenizer(text, max_length=tokens, **options)["offset_mapping"]
        return text[: offsets[-1][1]] if offsets else text
