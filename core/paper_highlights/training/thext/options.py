"""The settings of a THExt training, and the named sets of them."""

from dataclasses import dataclass, replace
from enum import StrEnum
from typing import Any

from paper_highlights.models.registry import Model
from paper_highlights.ranking.thext.context import ContextKind

MINILM = "sentence-transformers/all-MiniLM-L6-v2"
PAIR_CONTEXT_TOKENS = 256
PAIR_BATCH = 32
LONG_INPUT_TOKENS = 4096
CONTINUING_RATE = 0.3


class Target(StrEnum):
    ROUGE2 = "rouge2"
    SEMANTIC = "semantic"


@dataclass(frozen=True, slots=True)
class Options:
    """With `max_minutes`, the schedule is squeezed into that time if the epochs would take longer.

    `batch` counts papers in one pass, and sentence-context pairs otherwise. `shortlist` is how many
    body sentences of GBDT's best are used, with `random` others beside them; None uses every sentence.
    `field` names the `domain` or `source` of the papers that get a further pass of their own.
    """

    encoder: str = MINILM
    context: ContextKind = ContextKind.ABSTRACT
    context_tokens: int = 384
    one_pass: bool = True
    target: Target = Target.ROUGE2
    embedder: str = MINILM
    field: str | None = None
    epochs: float = 1.0
    max_minutes: float | None = None
    batch: int = 4
    learning_rate: float = 1e-4
    shortlist: int | None = 6
    random: int = 2
    freeze_embeddings: bool = True

    def for_shape(self, **shape: Any) -> "Options":
        """These settings with another encoder or context, and with what has to follow from that."""
        if shape.get("context") is ContextKind.FULL_TEXT:
            shape = {"context_tokens": LONG_INPUT_TOKENS, "one_pass": False} | shape
        if self.one_pass and shape.get("one_pass") is False:
            shape = {"context_tokens": PAIR_CONTEXT_TOKENS, "batch": PAIR_BATCH} | shape
        return replace(self, **shape)

    def continuing(self, parent: Model) -> "Options":
        """A model that already works keeps its shape, and needs a gentler push than a fresh one."""
        settings = parent.card.settings
        shape = {
            name: settings[name] for name in ("encoder", "context_tokens", "one_pass", "freeze_embeddings")
        }
        shaped = self.for_shape(context=ContextKind(settings["context"]), **shape)
        return replace(shaped, learning_rate=self.learning_rate * CONTINUING_RATE)


PRESETS = {
    "laptop": Options(),
    # La Quatra and Cagliero 2022, section 6.3: about 15 hours a field on one GPU.
    "paper": Options(
        encoder="allenai/scibert_scivocab_uncased",
        context_tokens=PAIR_CONTEXT_TOKENS,
        one_pass=False,
        batch=PAIR_BATCH,
        learning_rate=1e-5,
        shortlist=None,
        freeze_embeddings=False,
    ),
}
