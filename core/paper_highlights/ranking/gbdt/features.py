"""A row of numbers per sentence: those of Mintri 2018, section 5.5, and the expected ROUGE.

A model names the features that it was trained on and is given just those. So a feature may be added,
but one that a released model uses must keep its name and meaning.
"""

import re
from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from paper_highlights.ranking import centrality
from paper_highlights.ranking.gbdt.lexicon import Lexicon, Tag, look_up, slots
from paper_highlights.ranking.gbdt.odds import Odds, term_odds
from paper_highlights.ranking.layout import Layout
from paper_highlights.ranking.terms import Flags, Floats, Occurrences, ratio

Features = dict[str, NDArray[np.generic]]

HIGHLIGHT_WORDS = 12
# Bounds the sentences that each sentence is compared with, so that the cost grows with length only.
_MOST_COMPARED = 60
_CITATION = re.compile(r"\[\d|et al\b|\b(?:19|20)\d\d[a-z]?[);]")
_POINTER = re.compile(r"\b(?:Fig|Table|Section|Eq|Appendix)")
_RANKED = ("cue", "pair_f", "word_f", "pair_window", "abstract_cosine", "title_cosine", "words")


def sentence_features(layout: Layout, lexicon: Lexicon) -> Features:
    cues = lexicon.cue_scores(layout.terms)
    features: Features = {
        "cue": cues,
        "cue_before": np.r_[0, cues[:-1]],
        "cue_after": np.r_[cues[1:], 0],
        **_position(layout),
        **_surface(layout, lexicon),
        **_likeness(layout, lexicon, cues),
        **_expected_rouge(layout, term_odds(layout, lexicon, cues)),
        "lexrank": centrality.lexrank(layout.terms),
        "textrank": centrality.textrank(layout.terms),
        "lsa": centrality.lsa(layout.terms),
        "luhn": centrality.luhn(layout.terms),
    }
    for name in _RANKED:
        values = features[name].astype(np.float64)
        features[f"{name}_rank"] = np.searchsorted(np.sort(-values), -values)
        features[f"{name}_lead"] = values - values[layout.abstract].mean()
    return features


def as_rows(features: Features, names: Sequence[str]) -> NDArray[np.float32]:
    return np.ascontiguousarray(np.array([features[name] for name in names], dtype=np.float32).T)


def _position(layout: Layout) -> Features:
    """Mintri's section kind and position in the section are left out: on mixed fields they did not help."""
    count = layout.terms.count
    return {
        "position": np.arange(count),
        "from_end": np.arange(count)[::-1],
        "in_abstract": layout.in_abstract,
        "in_body": layout.in_body,
        "abstract_sentences": np.full(count, layout.abstract.sum()),
        "body_sentences": np.full(count, layout.body.sum()),
    }


def _surface(layout: Layout, lexicon: Lexicon) -> Features:
    terms, words = layout.terms, layout.terms.words
    texts = [sentence.text for sentence in layout.manuscript.sentences]
    lengths, characters = words.lengths(), np.array([len(text) for text in texts])
    tags = np.where(terms.is_stop | terms.is_number, Tag.OTHER, lexicon.tags[slots(words)])
    # A noun phrase ends at each noun that no other noun follows.
    is_noun = tags == Tag.NOUN
    compounds = terms.pairs.per_sentence(is_noun[terms.first] & is_noun[terms.second])
    return {
        "words": lengths,
        "characters": characters,
        "letter_share": ratio(words.per_sentence(terms.letters), characters),
        "numbers": words.per_sentence(terms.is_number),
        "stop_share": ratio(words.per_sentence(terms.is_stop), lengths),
        "lone_letter_share": ratio(words.per_sentence(terms.letters == 1), lengths),
        "noun_phrases": words.per_sentence(is_noun) - compounds,
        **{f"{tag.name.lower()}_share": ratio(words.per_sentence(tags == tag), lengths) for tag in Tag},
        "commas": np.array([text.count(",") + text.count(";") for text in texts]),
        "brackets": np.array([text.count("(") for text in texts]),
        "cites": np.array([bool(_CITATION.search(text)) for text in texts]),
        "points_elsewhere": np.array([bool(_POINTER.search(text)) for text in texts]),
        "whole": np.array([text[:1].isupper() and text.endswith(".") for text in texts]),
    }


def _likeness(layout: Layout, lexicon: Lexicon, cues: Floats) -> Features:
    terms, manuscript, stems = layout.terms, layout.manuscript, layout.terms.stems
    idf = look_up(lexicon.stem_idf, stems)
    vectors, distinct = centrality.unit_vectors(terms, idf), stems.distinct()
    frequency, lengths = stems.per_term(np.ones(terms.count)), stems.lengths()
    title, keywords = terms.stems_in([manuscript.title]) > 0, terms.stems_in(manuscript.keywords) > 0

    def cosine(counts: NDArray[np.generic]) -> Floats:
        target = np.log1p(counts.astype(np.float64)) * idf
        return ratio(vectors @ target, np.linalg.norm(target))

    def nearest(zone: Flags) -> tuple[Floats, NDArray[np.intp]]:
        """Each sentence's cosine with its closest other sentence in a zone, and that sentence."""
        members = np.flatnonzero(zone)[-_MOST_COMPARED:]
        if not len(members):
            return np.zeros(terms.count), np.arange(terms.count)
        cosines = (vectors @ vectors[members].T).toarray()
        cosines[members, np.arange(len(members))] = 0
        return cosines.max(axis=1), members[cosines.argmax(axis=1)]

    to_abstract, twin = nearest(layout.abstract)
    in_abstract = terms.pairs.per_term(layout.abstract)
    in_body = terms.pairs.per_term(layout.body)
    return {
        "corpus_tfidf": ratio(stems.per_sentence(ratio(frequency * idf, frequency.sum())), lengths),
        "paper_tfidf": ratio(stems.per_sentence(centrality.local_idf(terms)), lengths),
        "mean_idf": ratio(stems.per_sentence(idf), lengths),
        "title_cosine": cosine(title),
        "title_words": distinct.per_sentence(title),
        "keyword_cosine": cosine(keywords),
        "keyword_words": distinct.per_sentence(keywords),
        "abstract_cosine": cosine(stems.per_term(layout.abstract)),
        "paper_cosine": cosine(frequency),
        "closing_cosine": cosine(stems.per_term(layout.closing)),
        "nearest_in_abstract": to_abstract,
        "twin_position": layout.in_abstract[twin],
        "twin_cue": cues[twin],
        "twin_words": terms.words.lengths()[twin],
        "nearest_in_opening": nearest(layout.opening)[0],
        "nearest_in_closing": nearest(layout.closing)[0],
        "pairs_in_abstract": _share(terms.pairs, in_abstract > 0),
        "pairs_repeated": _share(terms.pairs, in_abstract + in_body > 1),
        "pairs_in_both": _share(terms.pairs, (in_abstract > 0) & (in_body > 0)),
    }


def _expected_rouge(layout: Layout, odds: Odds) -> Features:
    terms = layout.terms
    features: Features = {"content_hits": terms.words.distinct().per_sentence(odds.words * ~terms.is_stop)}
    for name, occurrences, chances in (("word", terms.words, odds.words), ("pair", terms.pairs, odds.pairs)):
        hits, lengths = occurrences.distinct().per_sentence(chances), occurrences.lengths()
        window = _best_window(occurrences, chances)
        features |= {
            f"{name}_hits": hits,
            f"{name}_precision": ratio(hits, lengths),
            f"{name}_f": 2 * hits / (lengths + HIGHLIGHT_WORDS),
            f"{name}_window": window,
            f"{name}_window_f": 2 * window / (lengths + HIGHLIGHT_WORDS),
            f"{name}_geometric": ratio(occurrences.per_sentence(np.log(chances + 1e-6)), lengths),
        }
    return features


def _best_window(occurrences: Occurrences, chances: Floats) -> Floats:
    """The most hits to expect from any stretch of a sentence that is as long as a highlight."""
    owners, places = occurrences.owners, np.arange(len(occurrences.ids))
    totals = np.r_[0, np.cumsum(chances[occurrences.ids])]
    ends = np.minimum(places + HIGHLIGHT_WORDS, np.cumsum(occurrences.lengths()).astype(np.int64)[owners])
    best = np.zeros(occurrences.sentences)
    np.maximum.at(best, owners, totals[ends] - totals[places])
    return best


def _share(occurrences: Occurrences, flags: Flags) -> Floats:
    return ratio(occurrences.per_sentence(flags), occurrences.lengths())
