"""Trains the rewriter: a LoRA adapter over a T5, on sentences and the highlights made of them."""

import random
import time
from collections.abc import Sequence
from dataclasses import asdict, dataclass
from typing import Any

import torch
from peft import LoraConfig, get_peft_model, get_peft_model_state_dict, set_peft_model_state_dict
from safetensors.torch import load_file, save_file
from torch import Tensor

from paper_highlights.errors import TrainingFailed
from paper_highlights.fitting.prompt import masks_for, prompt_for
from paper_highlights.fitting.rewriter import ADAPTER_FILE, load_base, output_rows
from paper_highlights.models.devices import choose_device
from paper_highlights.models.hub import Base, fetch
from paper_highlights.training.job import Job, Trained
from paper_highlights.training.rewriter_pairs import Shortening, shortenings

DEFAULT_BASE = Base("google/flan-t5-small", "0fc9ddf78a1e988dac52e2dac162b0ede4fd74ab")
MIN_PAIRS = 20
MAX_VAL_PAIRS = 200
RANK = 16
WARM_UP = 0.04
CHECKPOINT_SECONDS = 120
# An adapter that already works needs a gentler push than a fresh one.
CONTINUING_RATE = 0.3
# The output layer is a third of the work, and in use the rewriter chooses among few tokens too. So the
# loss is over a batch's own tokens and this many of the commonest, which a T5 vocabulary lists first.
COMMON_TOKENS = 2000


@dataclass(frozen=True, slots=True)
class RewriterOptions:
    """`base` is a T5's hub name or folder. With `max_minutes`, the schedule is squeezed into that time."""

    base: str | None = None
    epochs: int = 2
    batch_size: int = 16
    learning_rate: float = 1e-3
    max_minutes: float | None = None
    device: str | None = None


def train_rewriter(job: Job, options: RewriterOptions) -> Trained:
    job.report("Aligning highlights with their sentences", 0, 1)
    pairs = shortenings(job.papers)
    if len(set(pairs)) < MIN_PAIRS:
        raise TrainingFailed(
            f"The rewriter needs at least {MIN_PAIRS} highlights or edits that shorten a sentence "
            f"faithfully, and this data has {len(set(pairs))}. "
            f"Add a corpus, or about {MIN_PAIRS * 2} reviewed manuscripts."
        )
    base = _base(job, options)
    torch.manual_seed(job.seed)
    tokenizer, plain = load_base(fetch(base))
    # With alpha equal to the rank, the adapter is the product of its matrices and needs no settings.
    model = get_peft_model(plain, LoraConfig(r=RANK, lora_alpha=RANK, target_modules="all-linear"))
    if job.parent:
        set_peft_model_state_dict(model, load_file(job.parent.folder / ADAPTER_FILE))
    model.to(choose_device(options.device)).eval()  # Dropout costs a third of the time and gains nothing.
    shuffler = random.Random(job.seed)
    batches = [
        batch for _ in range(options.epochs) for batch in _batches(pairs, options.batch_size, shuffler)
    ]
    steps = _learn(model, tokenizer, batches, job, options)
    adapter = {name: weights.half().cpu() for name, weights in get_peft_model_state_dict(model).items()}
    save_file(adapter, job.out / ADAPTER_FILE)
    figures = {"pairs": float(len(pairs)), "passes": round(options.epochs * steps / len(batches), 2)}
    if val := _batches(shortenings(job.val)[:MAX_VAL_PAIRS], options.batch_size, shuffler):
        with torch.no_grad():
            figures["val_loss"] = round(sum(_loss(model, tokenizer, b).item() for b in val) / len(val), 4)
    return Trained(base, {**asdict(options), "base": base.name, "rank": RANK}, figures)


def _base(job: Job, options: RewriterOptions) -> Base:
    inherited = job.parent.card.base if job.parent else None
    if inherited and options.base not in (None, inherited.name):
        raise TrainingFailed(f"That model was trained over {inherited.name}. Leave out --base or --from.")
    return inherited or (
        DEFAULT_BASE if options.base in (None, DEFAULT_BASE.name) else Base(str(options.base))
    )


def _batches(pairs: Sequence[Shortening], size: int, shuffler: random.Random) -> list[list[Shortening]]:
    """Pairs of like length go together, so that little is padded."""
    ordered = sorted(
        pairs, key=lambda pair: (len(pair.sentence) // 30, len(pair.highlight) + 10 * shuffler.random())
    )
    batches = [ordered[start : start + size] for start in range(0, len(ordered), size)]
    return shuffler.sample(batches, len(batches))


def _learn(
    model: Any, tokenizer: Any, batches: Sequence[list[Shortening]], job: Job, options: RewriterOptions
) -> int:
    """Returns how many batches were learned from."""
    weights = {name: each for name, each in model.named_parameters() if each.requires_grad}
    optimizer = torch.optim.AdamW(weights.values(), betas=(0.9, 0.98), weight_decay=0.0)
    checkpoint = job.checkpoints / "rewriter.safetensors"
    step, spent = 0, 0.0
    if checkpoint.exists():
        saved = load_file(checkpoint)
        step, spent = int(saved.pop("step")), float(saved.pop("seconds"))
        model.load_state_dict(saved, strict=False)
    rate = options.learning_rate * (CONTINUING_RATE if job.parent else 1)
    started, saved_at = time.monotonic() - spent, time.monotonic()
    while True:
        spent = time.monotonic() - started
        progress = max(step / len(batches), spent / (60 * options.max_minutes) if options.max_minutes else 0)
        if progress >= 1:
            return step
        optimizer.param_groups[0]["lr"] = rate * min((progress + 1 / len(batches)) / WARM_UP, 1 - progress)
        optimizer.zero_grad()
        _loss(model, tokenizer, batches[step]).backward()  # type: ignore[no-untyped-call]
        torch.nn.utils.clip_grad_norm_(weights.values(), 1.0)
        optimizer.step()
        step += 1
        job.report("Training the rewriter", max(step, progress * len(batches)), len(batches))
        if time.monotonic() - saved_at >= CHECKPOINT_SECONDS:
            job.checkpoints.mkdir(parents=True, exist_ok=True)
            state = {name: each.detach().cpu() for name, each in weights.items()}
            save_file(
                state | {"step": torch.tensor(step), "seconds": torch.tensor(spent)},
                checkpoint.with_suffix(".tmp"),
            )
            checkpoint.with_suffix(".tmp").replace(checkpoint)
            saved_at = time.monotonic()


def _loss(model: Any, tokenizer: Any, batch: Sequence[Shortening]) -> Tensor:
    masks = [masks_for(pair.sentence) for pair in batch]
    prompts = [
        prompt_for(mask.apply(pair.sentence), len(pair.highlight))
        for pair, mask in zip(batch, masks, strict=True)
    ]
    answers = [mask.apply(pair.highlight) for pair, mask in zip(batch, masks, strict=True)]
    inputs = tokenizer(prompts, padding=True, return_tensors="pt").to(model.device)
    targets = tokenizer(answers, padding=True, return_tensors="pt").to(model.device)
    states = model.decoder(
        input_ids=model.prepare_decoder_input_ids_from_labels(targets.input_ids),
        encoder_hidden_states=model.encoder(**inputs).last_hidden_state,
        encoder_attention_mask=inputs.attention_mask,
        use_cache=False,
    ).last_hidden_state
    real = targets.attention_mask.bool()
    common = torch.arange(min(COMMON_TOKENS, len(tokenizer)), device=model.device)
    tokens = torch.unique(torch.cat([common, inputs.input_ids.flatten(), targets.input_ids.flatten()]))
    logits = states[real] @ output_rows(model, tokens).T
    return torch.nn.functional.cross_entropy(logits, torch.searchsorted(tokens, targets.input_ids[real]))
