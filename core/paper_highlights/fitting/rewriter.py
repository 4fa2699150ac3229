"""The rewriter: a T5 with an adapter, which proposes wordings. Importing this imports torch.

It searches with a beam of its own for two things that `generate` lacks: a limit in characters, and an
output layer cut down to the words that the faithfulness check could let through.
"""

import inspect
import threading
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import torch
from safetensors.torch import load_file
from torch import Tensor
from transformers import AutoTokenizer, T5ForConditionalGeneration
from transformers.utils import logging

from paper_highlights.fitting import lexicon
from paper_highlights.fitting.prompt import masks_for, prompt_for
from paper_highlights.fitting.words import split_words

ADAPTER_FILE = "adapter_model.safetensors"
BEAMS = 4
MAX_SENTENCES = 8
MAX_PROPOSALS = 10
MIN_LENGTH = 30
# The rewriter is asked for a little less than the limit, because it overshoots as often as not.
MARGIN = 6
# An ending is noted wherever it is at least this likely, so one search gives wordings of several lengths.
MIN_END_LOG_PROBABILITY = -3.0
# A beam whose log-probability is this far below a finished wording is given up.
HOPELESS = 3.5
_GLUE = sorted(lexicon.FUNCTION_WORDS | lexicon.word_set(lexicon.read("meanings")["glue"]))


@dataclass(frozen=True, slots=True)
class Proposal:
    text: str
    log_probability: float


def load_base(folder: Path) -> tuple[Any, Any]:
    # Loading draws a progress bar and warns of flan-t5's untied weights, and the library never prints.
    logging.set_verbosity_error()
    logging.disable_progress_bar()
    model = T5ForConditionalGeneration.from_pretrained(folder, local_files_only=True, dtype=torch.float32)
    return AutoTokenizer.from_pretrained(folder, local_files_only=True), model.eval()


def output_rows(model: Any, tokens: Tensor) -> Tensor:
    """The output layer, for some tokens only."""
    scale = model.config.d_model**-0.5 if model.config.scale_decoder_outputs else 1.0
    rows: Tensor = model.lm_head.weight[tokens] * scale
    return rows


class Rewriter:
    def __init__(self, base: Path, adapter: Path, device: torch.device) -> None:
        self._tokenizer, self._model = load_base(base)
        _merge(self._model, load_file(adapter / ADAPTER_FILE))
        self._model.to(device)
        self._glue = self._tokens_of(_GLUE)
        # One search already uses every core, and the tokenizer is not safe to share.
        self._lock = threading.Lock()

    def propose(self, sentences: Sequence[str], *, limit: int) -> list[list[Proposal]]:
        """For each sentence, wordings of about `limit` characters at most, likeliest first. Unchecked."""
        with self._lock, torch.inference_mode():
            batches = (
                sentences[start : start + MAX_SENTENCES] for start in range(0, len(sentences), MAX_SENTENCES)
            )
            return [proposals for batch in batches for proposals in self._propose(batch, limit)]

    def _propose(self, sentences: Sequence[str], limit: int) -> list[list[Proposal]]:
        masks = [masks_for(sentence) for sentence in sentences]
        masked = [mask.apply(sentence) for mask, sentence in zip(masks, sentences, strict=True)]
        allowed = [self._glue | self._tokens_of(_forms_in(text)) for text in masked]
        prompts = [prompt_for(text + ".", min(limit, len(text)) - MARGIN) for text in masked]
        found = self._search(prompts, allowed, limit)
        return [
            [
                Proposal(mask.restore(self._tokenizer.decode(tokens)), score)
                for score, tokens in sorted(ends, reverse=True)[:MAX_PROPOSALS]
            ]
            for mask, ends in zip(masks, found, strict=True)
        ]

    def _tokens_of(self, words: Iterable[str]) -> set[int]:
        spellings = [
            spelling for word in words for spelling in (word, word.lower(), word[0].upper() + word[1:])
        ]
        encoded = self._tokenizer([*spellings, "a, a-a"]).input_ids
        return {token for tokens in encoded for token in tokens} - {self._tokenizer.unk_token_id}

    def _search(
        self, prompts: list[str], allowed: list[set[int]], limit: int
    ) -> list[list[tuple[float, list[int]]]]:
        model, device, count = self._model, self._model.device, len(prompts)
        inputs = self._tokenizer(prompts, padding=True, return_tensors="pt").to(device)
        encoded = model.encoder(**inputs).last_hidden_state.repeat_interleave(BEAMS, dim=0)
        attended = inputs.attention_mask.repeat_interleave(BEAMS, dim=0)
        vocabulary = sorted(set().union(*allowed))
        tokens, end = torch.tensor(vocabulary, device=device), vocabulary.index(self._tokenizer.eos_token_id)
        rows = output_rows(model, tokens)
        widths = torch.tensor(
            list(map(len, self._tokenizer.convert_ids_to_tokens(vocabulary))), device=device
        )
        barred = torch.tensor([[token not in own for token in vocabulary] for own in allowed], device=device)[
            :, None
        ]

        written = torch.full((count * BEAMS, 1), model.config.decoder_start_token_id, device=device)
        # The first token's leading space is not a character of the wording.
        lengths = torch.full((count, BEAMS), -1, device=device)
        scores = torch.full((count, BEAMS), -torch.inf, device=device)
        scores[:, 0] = 0
        found: list[list[tuple[float, list[int]]]] = [[] for _ in prompts]
        # The argument was renamed within transformers 5.
        keyword = (
            "cache" if "cache" in inspect.signature(model.decoder.forward).parameters else "past_key_values"
        )
        cache = None
        while scores.isfinite().any() and written.shape[1] <= limit // 2:
            step = model.decoder(
                input_ids=written[:, -1:],
                encoder_hidden_states=encoded,
                encoder_attention_mask=attended,
                use_cache=True,
                **{keyword: cache},
            )
            odds = (
                (step.last_hidden_state[:, 0] @ rows.T)
                .view(count, BEAMS, -1)
                .masked_fill(barred, -torch.inf)
                .log_softmax(2)
            )
            totals = scores[..., None] + odds
            ending = (
                (odds[..., end] > MIN_END_LOG_PROBABILITY)
                & (lengths >= min(MIN_LENGTH, limit // 2))
                & scores.isfinite()
            )
            for sentence, beam in ending.nonzero().tolist():
                found[sentence].append(
                    (totals[sentence, beam, end].item(), written[sentence * BEAMS + beam, 1:].tolist())
                )
            totals[..., end] = -torch.inf
            scores, best = (
                totals.masked_fill(lengths[..., None] + widths > limit, -torch.inf).flatten(1).topk(BEAMS)
            )
            beams, chosen = best // len(tokens), best % len(tokens)
            lengths = lengths.gather(1, beams) + widths[chosen]
            order = (beams + BEAMS * torch.arange(count, device=device)[:, None]).flatten()
            written = torch.cat([written[order], tokens[chosen].view(-1, 1)], dim=1)
            # Beams stay with their sentence, so what they hold of the encoder needs no reordering.
            cache = step[keyword]
            cache.self_attention_cache.reorder_cache(order)
            best_found = torch.tensor([max(ends)[0] if ends else -torch.inf for ends in found], device=device)
            scores = scores.masked_fill(scores < best_found[:, None] - HOPELESS, -torch.inf)
        return found


def _forms_in(text: str) -> set[str]:
    """A sentence's words, their parts, and the inflections that turn an active into a passive and back."""
    words = {word.text for word in split_words(text)} | set(text.split())
    words |= {part for word in words for part in word.split("-") if part}
    roots = {
        root
        for word in words
        if word.isalpha() and len(word) > 3
        for root in (word, *(word.removesuffix(ending) for ending in ("s", "d", "ed", "ing")))
    }
    return words | {
        form
        for root in roots
        for form in (root, root + "s", root.removesuffix("e") + "ed", root.removesuffix("e") + "ing")
    }


def _merge(model: Any, adapter: dict[str, Tensor]) -> None:
    """Adds the adapter into the base's weights, which makes it free to run and spares importing peft."""
    with torch.no_grad():
        for name, down in adapter.items():
            if name.endswith(".lora_A.weight"):
                up = adapter[name.replace("lora_A", "lora_B")]
                target = name.removeprefix("base_model.model.").replace(".lora_A", "")
                model.get_parameter(target).add_(up.float() @ down.float())
