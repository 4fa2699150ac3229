"""What the two forms of the network have in common, for the ranker and the trainer."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import torch

from paper_highlights.ranking.layout import Layout
from paper_highlights.ranking.thext.context import ContextKind

SENTENCE_TOKENS = 128


@dataclass(frozen=True, slots=True)
class Shape:
    """The part of a model's settings that scoring needs. The defaults are the paper's."""

    context: ContextKind = ContextKind.ABSTRACT
    context_tokens: int = 256
    one_pass: bool = False


@dataclass(frozen=True, slots=True)
class Prediction:
    """A score for each sentence asked about, and in training the loss of the word tagger, if any."""

    scores: torch.Tensor
    word_loss: torch.Tensor | None = None


@dataclass(frozen=True, slots=True)
class Request:
    """Sentences of one paper. `highlights` are given in training only, as the word tagger's labels."""

    layout: Layout
    indices: Sequence[int]
    highlights: Sequence[str] = ()


class Regressor(torch.nn.Module, ABC):
    def __init__(self, tokenizer: Any, shape: Shape) -> None:
        super().__init__()
        self.tokenizer, self.shape = tokenizer, shape

    @property
    def device(self) -> torch.device:
        return next(self.parameters()).device

    @abstractmethod
    def forward(self, requests: Sequence[Request]) -> Prediction: ...
