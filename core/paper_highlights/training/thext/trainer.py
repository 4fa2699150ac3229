"""The training loop: seeded, validated, stopped early, and resumed after a kill."""

import math
import shutil
import time
from collections.abc import Sequence
from dataclasses import asdict
from pathlib import Path

import numpy as np
import torch
from safetensors.torch import save_file

from paper_highlights.errors import TrainingFailed
from paper_highlights.models.devices import choose_device, has_fast_bf16
from paper_highlights.models.hub import Base, fetch
from paper_highlights.ranking.base import Ranker
from paper_highlights.ranking.thext.loading import WEIGHTS_FILE, build_regressor, load_regressor
from paper_highlights.ranking.thext.ranker import OWN_BASE, base_folder
from paper_highlights.ranking.thext.regressor import Regressor, Shape
from paper_highlights.ranking.thext.scorer import Scorer, autocast
from paper_highlights.training.job import Job, Trained
from paper_highlights.training.thext.checkpoint import Checkpoint, trained_weights
from paper_highlights.training.thext.lessons import Lesson, Lessons
from paper_highlights.training.thext.options import Options, Target
from paper_highlights.training.thext.semantic import SemanticLikeness

CHECKPOINT_SECONDS = 120.0
VALIDATIONS = 6
VALIDATION_PAPERS = 100
PATIENCE = 3
WARM_UP = 0.04
# What is added to the encoder starts from nothing, and may learn this much faster.
FRESH_RATE = 5.0
# Labels vary by about 0.1, so this brings their squared error to the size of the word tagger's loss.
ERROR_WEIGHT = 30.0
# Some authors copy their highlights and some never do. That shifts all of a paper's labels alike and
# says nothing about their order, so one pass forgives most of the error that a paper's sentences share.
SHARED_ERROR_FORGIVEN = 0.8


def train_thext(job: Job, options: Options, *, gbdt: Ranker) -> Trained:
    torch.manual_seed(job.seed)
    device = choose_device()
    folder = base_folder(job.parent) if job.parent else fetch(Base(options.encoder))
    if job.parent:
        regressor = load_regressor(job.parent, folder)
    else:
        regressor = build_regressor(folder, Shape(options.context, options.context_tokens, options.one_pass))
    for name, weights in regressor.to(device).named_parameters():
        weights.requires_grad_(not (options.freeze_embeddings and "word_embeddings" in name))

    likeness = SemanticLikeness(options.embedder, device) if options.target is Target.SEMANTIC else None
    lessons = Lessons(job.papers, options, gbdt=gbdt, likeness=likeness, seed=job.seed)
    val = job.val[:: -(-len(job.val) // VALIDATION_PAPERS)] if job.val else []
    quiz = Lessons(val, options, gbdt=gbdt, likeness=likeness, seed=job.seed) if val else None
    exam = [quiz.lesson((number, None)) for number in range(len(val))] if quiz else []
    checkpoint = _run(job, options, regressor, lessons, exam)

    best = checkpoint.best or trained_weights(regressor)
    save_file({name: weights.half() for name, weights in best.items()}, job.out / WEIGHTS_FILE)
    scores = checkpoint.standing.scores
    return Trained(
        base=_pin(job, options, folder),
        settings={
            **asdict(options),
            **asdict(regressor.shape),
            "seed": job.seed,
            "steps": checkpoint.standing.step,
        },
        figures={"validation correlation": max(scores)} if scores else {},
    )


def _run(
    job: Job, options: Options, regressor: Regressor, lessons: Lessons, exam: Sequence[Lesson]
) -> Checkpoint:
    groups: dict[float, list[torch.nn.Parameter]] = {}
    for name, weights in regressor.named_parameters():
        if weights.requires_grad:
            fresh = regressor.shape.one_pass and not name.startswith("encoder.")
            groups.setdefault(options.learning_rate * (FRESH_RATE if fresh else 1), []).append(weights)
    optimizer = torch.optim.AdamW([{"params": each} for each in groups.values()], fused=True)
    checkpoint = Checkpoint(job.checkpoints, regressor, optimizer)
    standing, plan, saved = checkpoint.standing, lessons.plan(), time.monotonic()
    started, allowed = saved - standing.seconds, 60 * (options.max_minutes or math.inf)

    def share_done() -> float:
        return max(standing.step / len(plan), standing.seconds / allowed)

    while (share := share_done()) < 1 and not _stalled(standing.scores):
        job.report("Training", share * len(plan), len(plan))
        # Seeded by the step, so that a resumed run goes on exactly as the killed one would have.
        torch.manual_seed(job.seed * len(plan) + standing.step)
        for group, rate in zip(optimizer.param_groups, groups, strict=True):
            group["lr"] = rate * min((share + 0.5 / len(plan)) / WARM_UP, (1 - share) / (1 - WARM_UP))
        _step(regressor, optimizer, [lessons.lesson(turn) for turn in plan[standing.step]])
        standing.step, standing.seconds = standing.step + 1, time.monotonic() - started
        if due := bool(exam) and int(share_done() * VALIDATIONS) > int(share * VALIDATIONS):
            standing.scores.append(_correlation(regressor, exam))
            job.report(f"Validation correlation {standing.scores[-1]:.3f}", 1, 1)
            if standing.scores[-1] == max(standing.scores):
                checkpoint.best = trained_weights(regressor)
        if due or time.monotonic() > saved + CHECKPOINT_SECONDS:
            checkpoint.save()
            saved = time.monotonic()
    return checkpoint


def _step(regressor: Regressor, optimizer: torch.optim.Optimizer, batch: Sequence[Lesson]) -> None:
    device = regressor.device
    regressor.train()
    with autocast(device, torch.bfloat16 if has_fast_bf16(device) else torch.float32):
        prediction = regressor([lesson.request for lesson in batch])
    labels = prediction.scores.new_tensor(np.concatenate([lesson.labels for lesson in batch]))
    weights = prediction.scores.new_tensor(np.concatenate([lesson.weights for lesson in batch]))
    errors = (prediction.scores - labels) * (weights > 0)
    if regressor.shape.one_pass:
        papers = errors.split([len(lesson.labels) for lesson in batch])
        errors = torch.cat([each - SHARED_ERROR_FORGIVEN * each.mean() for each in papers])
    loss = ERROR_WEIGHT * (weights * errors**2).mean()
    if prediction.word_loss is not None:
        loss = loss + prediction.word_loss
    if not loss.isfinite():
        raise TrainingFailed("The training diverged. Try again with a lower --learning-rate.")
    optimizer.zero_grad()
    loss.backward()
    torch.nn.utils.clip_grad_norm_(regressor.parameters(), 1.0)
    optimizer.step()


def _correlation(regressor: Regressor, exam: Sequence[Lesson]) -> float:
    """Between scores and labels within a paper, on average. It is far steadier than the top three's ROUGE."""
    scorer, correlations = Scorer(regressor, regressor.device), [0.0]
    for lesson in exam:
        scores = scorer.score(lesson.request.layout, lesson.request.indices)
        if scores.std() > 0 and lesson.labels.std() > 0:
            correlations.append(np.corrcoef(scores, lesson.labels)[0, 1])
    return float(sum(correlations) / len(exam))


def _stalled(scores: Sequence[float]) -> bool:
    return len(scores) > PATIENCE and max(scores[-PATIENCE:]) < max(scores)


def _pin(job: Job, options: Options, folder: Path) -> Base | None:
    """A hub base is named with its revision. A folder may move or change, so the model takes a copy."""
    if job.parent and job.parent.card.base:
        return job.parent.card.base
    if job.parent or Path(options.encoder).is_dir():
        (job.out / OWN_BASE).mkdir()
        for path in filter(Path.is_file, folder.iterdir()):
            shutil.copyfile(path, job.out / OWN_BASE / path.name)
        return None
    return Base(options.encoder, folder.name)
