"""Runs a network on its device, in batches that fit."""

import threading
from collections.abc import Sequence

import numpy as np
import torch

from paper_highlights.errors import ModelUnavailable
from paper_highlights.models.devices import has_fast_bf16, is_out_of_memory
from paper_highlights.ranking.layout import Layout
from paper_highlights.ranking.terms import Floats
from paper_highlights.ranking.thext.regressor import Regressor, Request

# Sentences at once, by (on a GPU, in one pass).
BATCHES = {(True, True): 1024, (True, False): 128, (False, True): 96, (False, False): 8}


def precision_for(device: torch.device) -> torch.dtype:
    if device.type == "cpu":
        return torch.bfloat16 if has_fast_bf16(device) else torch.float32
    return torch.float16


class Scorer:
    def __init__(self, regressor: Regressor, device: torch.device) -> None:
        self.regressor, self.device = regressor.to(device), device
        self.on_gpu = device.type != "cpu"
        self.batch = BATCHES[self.on_gpu, regressor.shape.one_pass]
        # Visitors share one model, and its tokenizer keeps settings between calls.
        self._lock = threading.Lock()

    def score(self, layout: Layout, indices: Sequence[int]) -> Floats:
        """A score for each index, in the order given."""
        sentences = layout.manuscript.sentences
        by_length = sorted(indices, key=lambda index: len(sentences[index].text))
        scores: dict[int, float] = {}
        with self._lock:
            self.regressor.eval()
            while by_length:
                batch = by_length[: self.batch]
                try:
                    scores.update(zip(batch, self._run(Request(layout, batch)), strict=True))
                    del by_length[: len(batch)]
                except (RuntimeError, ValueError, IndexError, TypeError) as error:
                    if not is_out_of_memory(error) or len(batch) == 1:
                        raise ModelUnavailable(f"The model failed on {self.device}: {error}") from error
                    self.batch = len(batch) // 2
        result = np.array([scores[index] for index in indices])
        if not np.isfinite(result).all():
            raise ModelUnavailable(f"The model gave scores that are not numbers on {self.device}.")
        return result

    def _run(self, request: Request) -> list[float]:
        with torch.inference_mode(), autocast(self.device, precision_for(self.device)):
            scores: list[float] = self.regressor([request]).scores.tolist()
        return scores


def autocast(device: torch.device, precision: torch.dtype) -> torch.autocast:
    enabled = precision is not torch.float32
    return torch.autocast(device.type, dtype=precision if enabled else None, enabled=enabled)
