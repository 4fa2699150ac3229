"""Learns the GBDT ranker's lexicon.

The trees are trained on features that come from the lexicon, and a lexicon knows its own training
papers too well. So there is one for each fold, made without that fold's papers, and one to keep.
"""

import warnings
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace

import numpy as np
from numpy.typing import NDArray
from scipy import sparse
from scipy.sparse.linalg import lsqr
from sklearn.exceptions import ConvergenceWarning
from sklearn.neural_network import MLPClassifier
from textblob.en import lexicon as english

from paper_highlights.ranking.gbdt.lexicon import SLOTS, Lexicon, Table, Tag, cue_scale, look_up, slots
from paper_highlights.ranking.gbdt.odds import Rows, chance, pair_rows, run_net, word_rows
from paper_highlights.ranking.layout import Layout
from paper_highlights.ranking.terms import Floats, Ints, hash_of, ratio
from paper_highlights.training.job import Report
from paper_highlights.training.labels import Labels

FOLDS = 3
CUE_DAMPING = 3.0
BIAS_DAMPING = 12.0
HIDDEN_UNITS = 32
# Most of a paper's body is nothing like a highlight, and a sample of it says so as well as all of it.
BODY_SENTENCES_KEPT = 0.3
BODY_TERMS_KEPT = 0.08
_NET_ROWS = 1_000_000
_NET_STEPS = 4000
_NET_BATCH = 1024
_TAGS = {
    "NN": Tag.NOUN,
    "JJ": Tag.ADJECTIVE,
    "VBD": Tag.PAST,
    "VBN": Tag.PAST,
    "VB": Tag.VERB,
    "RB": Tag.ADVERB,
}


@dataclass(frozen=True, slots=True)
class Example:
    layout: Layout
    labels: Labels
    weight: float
    fold: int


@dataclass(frozen=True, slots=True)
class _TermSample:
    rows: Rows
    hits: NDArray[np.bool_]
    slots: Ints


def learn_lexicons(
    examples: Sequence[Example], *, start: Lexicon | None, seed: int, report: Report
) -> tuple[list[Lexicon], Lexicon]:
    """The folds' lexicons and the one to keep. From `start`, only the terms' own weights are adjusted."""
    random = np.random.default_rng(seed)
    examples = [example for example in examples if example.layout.manuscript.highlights]
    base = start or _blank(examples)
    report("Learning cue phrases", 0, 1)
    lexicons = _with_cues(examples, base, random)

    def learn(
        stage: str, sample: Callable[[Example, Lexicon], _TermSample], net: NDArray[np.float32], bias: Table
    ) -> tuple[NDArray[np.float32], list[Table]]:
        samples = []
        for done, example in enumerate(examples):
            report(stage, done, len(examples))
            samples.append(sample(example, lexicons[example.fold]))
        if start is None:
            net = _fit_net(samples, random)
        return net, _biases(examples, samples, net, bias)

    net, biases = learn("Learning words", lambda e, x: _words(e, x, random), base.word_net, base.word_bias)
    lexicons = [replace(each, word_net=net, word_bias=b) for each, b in zip(lexicons, biases, strict=True)]
    net, biases = learn(
        "Learning word pairs", lambda e, x: _pairs(e, x, random), base.pair_net, base.pair_bias
    )
    lexicons = [replace(each, pair_net=net, pair_bias=b) for each, b in zip(lexicons, biases, strict=True)]
    return lexicons[:FOLDS], lexicons[FOLDS]


def _blank(examples: Sequence[Example]) -> Lexicon:
    """Parts of speech and document frequencies, neither of which depends on the labels."""
    with_stem, with_word = np.zeros(SLOTS), set()
    for example in examples:
        terms = example.layout.terms
        with_stem[slots(terms.stems)] += 1
        with_word.update(terms.words.hashes.tolist())
    tags = np.zeros(SLOTS, dtype=np.uint8)
    with warnings.catch_warnings(action="ignore", category=ResourceWarning):
        english.load()
    for word, penn in dict.items(english):
        tag = _TAGS.get(penn, _TAGS.get(penn[:2], Tag.OTHER))
        if tag is not Tag.NOUN and hash_of(word) in with_word:
            tags[hash_of(word) % SLOTS] = tag
    idf = np.log((len(examples) + 1) / (with_stem + 1)).astype(np.float16)
    nothing, no_net = np.zeros(SLOTS, dtype=np.float16), np.zeros(0, dtype=np.float32)
    return Lexicon(tags, idf, nothing, nothing, nothing, nothing, no_net, no_net)


def _with_cues(examples: Sequence[Example], base: Lexicon, random: np.random.Generator) -> list[Lexicon]:
    """Ridge regression from a sentence's terms to how far its label is above its neighbours'."""
    blocks, targets, folds = [], [], []
    for example in examples:
        layout, terms, values = example.layout, example.layout.terms, example.labels.values
        typical = [ratio(values[zone].sum(), zone.sum()) for zone in (layout.abstract, layout.body)]
        kept = layout.abstract | (random.random(terms.count) < BODY_SENTENCES_KEPT)
        owners = np.r_[terms.words.owners, terms.pairs.owners]
        columns = np.r_[slots(terms.words)[terms.words.ids], SLOTS + slots(terms.pairs)[terms.pairs.ids]]
        scale = np.sqrt(example.weight)
        cells = (cue_scale(terms) * scale).astype(np.float32)[owners]
        blocks.append(sparse.csr_array((cells, (owners, columns)), (terms.count, 2 * SLOTS))[kept])
        targets.append((values - np.where(layout.abstract, *typical) - base.cue_scores(terms))[kept] * scale)
        folds.append(np.full(kept.sum(), example.fold))
    matrix, target, fold_of = (
        sparse.vstack(blocks, format="csr"),
        np.concatenate(targets),
        np.concatenate(folds),
    )
    target = target.astype(np.float32)
    changes = [
        lsqr(matrix[fold_of != f], target[fold_of != f], CUE_DAMPING, iter_lim=30)[0] for f in range(FOLDS)
    ]
    return [
        replace(
            base,
            word_cue=_table(base.word_cue + change[:SLOTS]),
            pair_cue=_table(base.pair_cue + change[SLOTS:]),
        )
        for change in [*changes, np.mean(changes, axis=0)]
    ]


def _words(example: Example, lexicon: Lexicon, random: np.random.Generator) -> _TermSample:
    layout, terms = example.layout, example.layout.terms
    rows = word_rows(layout, lexicon, lexicon.cue_scores(terms))
    kept = (terms.words.per_term(layout.abstract) > 0) | (random.random(len(rows)) < 2 * BODY_TERMS_KEPT)
    hits = terms.words_in(layout.manuscript.highlights) > 0
    return _TermSample(rows[kept], hits[kept], slots(terms.words)[kept])


def _pairs(example: Example, lexicon: Lexicon, random: np.random.Generator) -> _TermSample:
    layout, terms = example.layout, example.layout.terms
    cues = lexicon.cue_scores(terms)
    words = run_net(lexicon.word_net, word_rows(layout, lexicon, cues)) + look_up(
        lexicon.word_bias, terms.words
    )
    rows = pair_rows(layout, lexicon, cues, words)
    kept = random.random(len(rows)) < terms.pairs.per_term(np.where(layout.abstract, 1, BODY_TERMS_KEPT))
    hits = terms.pairs_in(layout.manuscript.highlights) > 0
    return _TermSample(rows[kept], hits[kept], slots(terms.pairs)[kept])


def _fit_net(samples: Sequence[_TermSample], random: np.random.Generator) -> NDArray[np.float32]:
    rows, hits = np.concatenate([s.rows for s in samples]), np.concatenate([s.hits for s in samples])
    chosen = random.permutation(len(rows))[:_NET_ROWS]
    batch = min(_NET_BATCH, len(chosen))
    net = MLPClassifier(
        (HIDDEN_UNITS,),
        batch_size=batch,
        learning_rate_init=0.003,
        max_iter=min(50, _NET_STEPS * batch // len(chosen)),
        random_state=int(random.integers(2**31)),
    )
    with warnings.catch_warnings(action="ignore", category=ConvergenceWarning):
        net.fit(rows[chosen], hits[chosen])
    units = np.vstack([net.coefs_[0], net.intercepts_[0], net.coefs_[1].T])
    # The output's bias is one more unit, which is always on.
    constant = np.r_[np.zeros(rows.shape[1]), 1, net.intercepts_[1]]
    return np.column_stack([units, constant]).astype(np.float32)


def _biases(
    examples: Sequence[Example], samples: Sequence[_TermSample], net: NDArray[np.float32], base: Table
) -> list[Table]:
    """One damped Newton step on each term's own log-odds."""
    slope, curvature = np.zeros((FOLDS, SLOTS)), np.zeros((FOLDS, SLOTS))
    for example, sample in zip(examples, samples, strict=True):
        expected = chance(run_net(net, sample.rows) + base[sample.slots])
        slope[example.fold, sample.slots] += sample.hits - expected
        curvature[example.fold, sample.slots] += expected * (1 - expected)
    used = [np.arange(FOLDS) != fold for fold in range(FOLDS + 1)]
    return [_table(base + slope[f].sum(axis=0) / (curvature[f].sum(axis=0) + BIAS_DAMPING)) for f in used]


def _table(values: Floats) -> Table:
    return values.astype(np.float16)
