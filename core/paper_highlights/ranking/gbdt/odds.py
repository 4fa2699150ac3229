"""The chance that each of a paper's words and word pairs turns up in its highlights.

ROUGE counts shared terms, so these chances add up to a sentence's expected ROUGE. They are learned
from every term of every paper, which is far more evidence than one label a sentence.
"""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from paper_highlights.manuscript import Kind
from paper_highlights.ranking.gbdt.lexicon import Lexicon, Tag, look_up, slots
from paper_highlights.ranking.layout import Layout
from paper_highlights.ranking.terms import Floats, Occurrences, ratio

Rows = NDArray[np.float32]


@dataclass(frozen=True, slots=True)
class Odds:
    words: Floats
    pairs: Floats


def term_odds(layout: Layout, lexicon: Lexicon, cues: Floats) -> Odds:
    terms = layout.terms
    words = run_net(lexicon.word_net, word_rows(layout, lexicon, cues)) + look_up(
        lexicon.word_bias, terms.words
    )
    pairs = run_net(lexicon.pair_net, pair_rows(layout, lexicon, cues, words))
    return Odds(chance(words), chance(pairs + look_up(lexicon.pair_bias, terms.pairs)))


def chance(log_odds: Floats) -> Floats:
    return np.asarray(1 / (1 + np.exp(-log_odds)))


def run_net(net: NDArray[np.float32], rows: Rows) -> Floats:
    """One hidden layer. A column of `net` is a unit: its input weights, its bias, its output weight."""
    return np.asarray(np.maximum(rows @ net[:-2] + net[-2], 0) @ net[-1], dtype=np.float64)


def word_rows(layout: Layout, lexicon: Lexicon, cues: Floats) -> Rows:
    terms, manuscript = layout.terms, layout.manuscript
    tags = lexicon.tags[slots(terms.words)]
    return _stack(
        *_spread(layout, terms.words, cues),
        terms.words_in([manuscript.title]) > 0,
        terms.words_in(manuscript.keywords) > 0,
        terms.stems_in([manuscript.title])[terms.stem_of] > 0,
        np.log1p(terms.stems.per_term(layout.abstract))[terms.stem_of],
        np.log1p(terms.stems.per_term(layout.body))[terms.stem_of] / 2,
        look_up(lexicon.stem_idf, terms.stems)[terms.stem_of] / 4,
        terms.is_stop,
        terms.is_number,
        np.minimum(terms.letters, 12) / 6,
        *(tags == tag for tag in (Tag.NOUN, Tag.ADJECTIVE, Tag.VERB, Tag.PAST, Tag.ADVERB)),
    )


def pair_rows(layout: Layout, lexicon: Lexicon, cues: Floats, word_log_odds: Floats) -> Rows:
    terms, manuscript = layout.terms, layout.manuscript
    everywhere = np.ones(terms.count)
    pair_counts, word_counts = terms.pairs.per_term(everywhere), terms.words.per_term(everywhere)
    is_noun = lexicon.tags[slots(terms.words)] == Tag.NOUN
    of_words = (word_log_odds / 3, chance(word_log_odds), terms.is_stop, is_noun)
    return _stack(
        *_spread(layout, terms.pairs, cues),
        terms.pairs_in([manuscript.title]) > 0,
        terms.pairs_in(manuscript.keywords) > 0,
        *(values[side] for values in of_words for side in (terms.first, terms.second)),
        *(ratio(pair_counts, word_counts[side]) for side in (terms.first, terms.second)),
    )


def _spread(layout: Layout, terms: Occurrences, cues: Floats) -> list[Floats]:
    """How a term is spread over the paper, and how promising the sentences are that hold it."""
    zones = (layout.abstract, layout.opening, layout.closing, layout.of_kind(Kind.CONCLUSION))
    paper = (
        np.log1p(layout.body.sum()) / 5,
        np.log1p(layout.abstract.sum()) / 2,
        bool(layout.manuscript.title),
    )
    return [
        *(np.log1p(terms.per_term(zone)) for zone in zones),
        np.log1p(terms.per_term(layout.body)) / 2,
        terms.highest_per_term(layout.in_abstract),
        terms.highest_per_term(layout.in_body),
        terms.highest_per_term(cues * layout.abstract) * 10,
        terms.highest_per_term(cues * layout.body) * 10,
        *(np.full(terms.size, float(value)) for value in paper),
    ]


def _stack(*columns: NDArray[np.generic]) -> Rows:
    return np.array(columns, dtype=np.float32).T
