"""Trains the GBDT ranker: the lexicon first, then a LightGBM regressor on the features that it gives."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

import lightgbm
import numpy as np
from numpy.typing import NDArray

from paper_highlights.manuscript import Manuscript, Paper
from paper_highlights.ranking.gbdt.features import as_rows, sentence_features
from paper_highlights.ranking.gbdt.lexicon import Lexicon
from paper_highlights.ranking.gbdt.ranker import FOREST_FILE, LEXICON_FILE, GbdtRanker
from paper_highlights.ranking.layout import Layout
from paper_highlights.ranking.terms import Floats
from paper_highlights.training.holdout import identity
from paper_highlights.training.job import Job, Report, Trained
from paper_highlights.training.labels import label_sentences, paper_weights
from paper_highlights.training.lexicon import BODY_SENTENCES_KEPT, FOLDS, Example, learn_lexicons

TREES = 400
# Feedback is little data, so a continued model gets a few shallow trees on top of the ones it has.
# Their leaves are damped hard, so that a few dozen manuscripts change next to nothing.
FURTHER_TREES = 40
FURTHER_PARAMETERS = {"max_depth": 3, "lambda_l2": 1000.0}
PARAMETERS = {
    "objective": "regression",
    "learning_rate": 0.03,
    "num_leaves": 40,
    "max_depth": 8,
    "feature_fraction": 0.3,
    "max_bin": 63,
    "lambda_l2": 20.0,
    "use_missing": False,
    "deterministic": True,
    "force_col_wise": True,
    "verbosity": -1,
}
# Whoever pastes an abstract often leaves out its title and keywords.
BARE_SHARE = 0.12


@dataclass(frozen=True, slots=True)
class Table:
    rows: NDArray[np.float32]
    labels: Floats
    weights: Floats
    names: list[str]


def train_gbdt(job: Job) -> Trained:
    parent = GbdtRanker(job.parent) if job.parent else None
    examples = list(make_examples(job.papers, seed=job.seed, report=job.report))
    start = parent.lexicon if parent else None
    by_fold, lexicon = learn_lexicons(examples, start=start, seed=job.seed, report=job.report)
    names = parent.forest.feature_names if parent else None
    table = make_table(examples, by_fold, names=names, seed=job.seed, report=job.report)

    parameters = PARAMETERS | {"seed": job.seed, "min_data_in_leaf": min(200, max(5, len(table.rows) // 50))}
    if parent:
        parameters |= FURTHER_PARAMETERS
    trees = FURTHER_TREES if parent else TREES
    booster = lightgbm.train(
        parameters,
        lightgbm.Dataset(table.rows, table.labels, weight=table.weights, feature_name=table.names),
        num_boost_round=trees,
        init_model=lightgbm.Booster(model_str=parent.forest.text) if parent else None,
        callbacks=[
            lambda step: job.report("Growing trees", step.iteration - step.begin_iteration + 1, trees)
        ],
    )
    (job.out / FOREST_FILE).write_text(booster.model_to_string(), encoding="utf-8", newline="\n")
    lexicon.save(job.out / LEXICON_FILE)
    return Trained(settings={**parameters, "trees": booster.num_trees(), "sentences": len(table.rows)})


def make_examples(papers: Sequence[Paper], *, seed: int, report: Report) -> Iterator[Example]:
    random = np.random.default_rng(seed)
    for done, (paper, weight) in enumerate(zip(papers, paper_weights(papers), strict=True)):
        report("Labelling sentences", done, len(papers))
        layout = Layout(_bare(paper.manuscript) if random.random() < BARE_SHARE else paper.manuscript)
        yield Example(layout, label_sentences(paper, layout.terms), weight, int(identity(paper), 16) % FOLDS)


def make_table(
    examples: Sequence[Example],
    by_fold: Sequence[Lexicon],
    *,
    names: list[str] | None,
    seed: int,
    report: Report,
) -> Table:
    random = np.random.default_rng(seed)
    rows, labels, weights = [], [], []
    for done, example in enumerate(examples):
        report("Computing features", done, len(examples))
        features = sentence_features(example.layout, by_fold[example.fold])
        names = names or list(features)
        # The sample goes by features, never by labels, so that it leaves the regression unbiased.
        kept = (
            example.layout.abstract
            | (features["pair_f_rank"].astype(int) < 30)
            | (example.labels.weights > 1)
        )
        kept |= random.random(len(kept)) < BODY_SENTENCES_KEPT / 2
        kept &= example.labels.weights > 0
        rows.append(as_rows(features, names)[kept])
        labels.append(example.labels.values[kept])
        weights.append(example.labels.weights[kept] * example.weight)
    return Table(np.concatenate(rows), np.concatenate(labels), np.concatenate(weights), names or [])


def _bare(manuscript: Manuscript) -> Manuscript:
    return replace(manuscript, title="", keywords=())
