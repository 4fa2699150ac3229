"""The network that reads the context once for all sentences, at about a tenth of the published cost.

The title, the context and the sentences form one sequence. The context attends to itself, and each
sentence to itself and the context, so a score does not depend on which other sentences are asked
about. A sentence that is part of the context is scored where it stands.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import torch
from torch.nn.functional import binary_cross_entropy_with_logits, scaled_dot_product_attention
from transformers import AttentionInterface

from paper_highlights.ranking.thext.context import find_context, within
from paper_highlights.ranking.thext.marks import MARK_COUNT, Piece, Pieces
from paper_highlights.ranking.thext.regressor import SENTENCE_TOKENS, Prediction, Regressor, Request, Shape

ATTENTION = "shared_context"
TITLE_TOKENS = 48
# Labels lie near 0.1, and a head learns fastest when its outputs lie near 1.
OUTPUT_SCALE = 0.1


@dataclass(frozen=True, slots=True)
class Blocks:
    """The sequence in parts: the context, then runs of sentences, each with its attention mask."""

    sizes: list[int]
    masks: list[torch.Tensor]


def attend(
    module: Any,
    query: torch.Tensor,
    key: torch.Tensor,
    value: torch.Tensor,
    *_: Any,
    blocks: Blocks,
    **__: Any,
) -> tuple[torch.Tensor, None]:
    """Fused attention block by block, whose cost grows with the number of sentences and not its square."""
    queries, keys, values = (each.split(blocks.sizes, dim=2) for each in (query, key, value))  # type: ignore[no-untyped-call]
    parts = [scaled_dot_product_attention(queries[0], keys[0], values[0])]
    for q, k, v, mask in zip(queries[1:], keys[1:], values[1:], blocks.masks, strict=True):
        parts.append(
            scaled_dot_product_attention(q, torch.cat([keys[0], k], 2), torch.cat([values[0], v], 2), mask)
        )
    return torch.cat(parts, dim=2).transpose(1, 2).contiguous(), None


AttentionInterface.register(ATTENTION, attend)


class OnePassRegressor(Regressor):
    def __init__(self, encoder: Any, tokenizer: Any, shape: Shape) -> None:
        super().__init__(tokenizer, shape)
        width = encoder.config.hidden_size
        self.encoder = encoder
        self.marks = torch.nn.Embedding(MARK_COUNT, width)
        torch.nn.init.normal_(self.marks.weight, std=0.002)
        self.head = torch.nn.Sequential(
            torch.nn.Linear(width + 1, width), torch.nn.GELU(), torch.nn.Linear(width, 1)
        )
        # Says whether a word, and the pair that it ends, stand in the highlights. It serves training
        # only, where it turns one label a sentence into two a word.
        self.tagger = torch.nn.Linear(width, 2)
        self.tagger.bias.data = torch.tensor([-1.0, -2.5])

    def forward(self, requests: Sequence[Request]) -> Prediction:
        scores, losses = zip(*map(self._read, requests), strict=True)
        known = [loss for loss in losses if loss is not None]
        return Prediction(torch.cat(scores), torch.stack(known).mean() if known else None)

    def _read(self, request: Request) -> tuple[torch.Tensor, torch.Tensor | None]:
        pieces = Pieces(request, self.tokenizer)
        context = self._context(pieces)
        inside = {piece.sentence for piece in context}
        outside = pieces.of([index for index in request.indices if index not in inside], SENTENCE_TOKENS)
        sequence, start = context + outside, sum(map(len, context))

        def joined(rows: list[list[Any]]) -> torch.Tensor:
            return torch.tensor([value for row in rows for value in row], device=self.device)

        positions = [list(range(start)), *(list(range(start, start + len(piece))) for piece in outside)]
        words = self.encoder.get_input_embeddings()(joined([piece.ids for piece in sequence]))
        hidden = self.encoder(
            inputs_embeds=(words + self.marks(joined([piece.marks for piece in sequence])).sum(dim=1))[None],
            position_ids=joined(positions)[None],
            token_type_ids=joined([[0] * start, *([1] * len(piece) for piece in outside)])[None],
            blocks=self._blocks(start, [len(piece) for piece in outside]),
        ).last_hidden_state[0]

        states = dict(
            zip((piece.sentence for piece in sequence), hidden.split(list(map(len, sequence))), strict=True)
        )
        pooled = torch.stack([states[index].mean(dim=0) for index in request.indices])
        lengths = pooled.new_tensor([len(states[index]) for index in request.indices]).log()[:, None]
        scores = self.head(torch.cat([pooled, lengths - 3], dim=1))[:, 0].float() * OUTPUT_SCALE
        if not request.highlights:
            return scores, None
        tags = joined([piece.tags for piece in sequence]).float()
        losses = binary_cross_entropy_with_logits(
            self.tagger(hidden).float(), tags.clamp(min=0), reduction="none"
        )
        return scores, (losses * (tags >= 0)).sum() / (tags >= 0).sum().clamp(min=1)

    def _context(self, pieces: Pieces) -> list[Piece]:
        context = find_context(pieces.manuscript, self.shape.context)
        title = pieces.title(TITLE_TOKENS)
        budget = min(self.shape.context_tokens, self.encoder.config.max_position_embeddings - SENTENCE_TOKENS)
        nearest = context.indices[-budget:] if context.closing else context.indices[:budget]
        sentences = pieces.of(nearest, SENTENCE_TOKENS)
        return [title, *sentences[within(context, list(map(len, sentences)), budget - len(title))]]

    def _blocks(self, context: int, lengths: list[int]) -> Blocks:
        runs: list[list[int]] = []
        for length in lengths:
            if not runs or sum(runs[-1]) + length > SENTENCE_TOKENS:
                runs.append([])
            runs[-1].append(length)
        masks = []
        for run in runs:
            owners = torch.arange(len(run)).repeat_interleave(torch.tensor(run))
            sees_context = torch.ones(len(owners), context, dtype=torch.bool)
            masks.append(torch.cat([sees_context, owners[:, None] == owners], dim=1).to(self.device))
        return Blocks([context, *map(sum, runs)], masks)
