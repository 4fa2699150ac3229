"""The four classic unsupervised scorers. Each gives a score per sentence that is 1 on average."""

from collections.abc import Iterator

import numpy as np
from scipy import sparse

from paper_highlights.ranking.terms import Floats, Terms, ratio

# A book-length file is scored in stretches, so that time and memory grow with its length, not its square.
STRETCH = 1000
LEXRANK_THRESHOLD = 0.1
DAMPING = 0.85
LSA_TOPICS = 5
LUHN_GAP = 4
LUHN_SHARE = 0.1
_ITERATIONS = 20


def local_idf(terms: Terms) -> Floats:
    """Inverse frequency of each stem, with the paper's sentences as the documents."""
    return np.log((1 + terms.count) / (0.5 + terms.stems.distinct().per_term(np.ones(terms.count))))


def unit_vectors(terms: Terms, idf: Floats) -> sparse.csr_array:
    """Each sentence's TF-IDF vector, of length one."""
    vectors = terms.stems.counts()
    vectors.data *= idf[vectors.indices]
    norms = np.sqrt((vectors * vectors).sum(axis=1))
    vectors.data /= np.repeat(np.maximum(norms, 1e-9), np.diff(vectors.indptr))
    return vectors


def lexrank(terms: Terms) -> Floats:
    """Erkan and Radev 2004: PageRank over the sentences whose cosine passes a threshold."""
    cosines = _products(unit_vectors(terms, local_idf(terms)))
    return _joined([_pagerank((cosine > LEXRANK_THRESHOLD).astype(np.float64)) for cosine in cosines])


def textrank(terms: Terms) -> Floats:
    """Mihalcea and Tarau 2004: PageRank over shared words, discounted by the sentences' lengths."""
    scores = []
    for shared in _products(terms.stems.distinct().counts()):
        logs = np.log(np.maximum(shared.diagonal(), 2))
        weights = shared / np.add.outer(logs, logs)
        np.fill_diagonal(weights, 0)
        scores.append(_pagerank(weights))
    return _joined(scores)


def lsa(terms: Terms) -> Floats:
    """Steinberger and Ježek 2004: a sentence's length in the space of the strongest latent topics."""
    scores = []
    for gram in _products(terms.stems.distinct().counts()):
        # Subspace iteration finds the few topics needed, at a tenth of the cost of a full decomposition.
        topics = np.cos(np.outer(np.arange(len(gram)) + 0.5, np.arange(LSA_TOPICS)))
        for _ in range(_ITERATIONS // 4):
            topics = np.linalg.qr(gram @ (gram @ topics))[0]
        strengths = (topics * (gram @ topics)).sum(axis=0)
        scores.append(np.sqrt(np.maximum(topics**2 @ strengths, 0)))
    return _joined(scores)


def luhn(terms: Terms) -> Floats:
    """Luhn 1958: the densest cluster of the paper's most frequent content words."""
    frequency = terms.stems.per_term(np.ones(terms.count))
    scores = np.zeros(terms.count)
    cut = max(2.0, float(np.quantile(frequency, 1 - LUHN_SHARE))) if len(frequency) else 2.0
    significant = (frequency[terms.stem_of] >= cut) & ~terms.is_stop
    places = np.flatnonzero(significant[terms.words.ids])
    if len(places):
        owners = terms.words.owners[places]
        breaks = (np.diff(places) > LUHN_GAP + 1) | (np.diff(owners) != 0)
        starts = np.flatnonzero(np.r_[True, breaks])
        ends = np.r_[starts[1:], len(places)] - 1
        np.maximum.at(scores, owners[starts], (ends - starts + 1) ** 2 / (places[ends] - places[starts] + 1))
    return _joined([scores])


def _products(vectors: sparse.csr_array) -> Iterator[Floats]:
    count = vectors.shape[0]
    for rows in np.array_split(np.arange(count), -(-count // STRETCH)) if count else ():
        stretch = vectors[rows[0] : rows[-1] + 1]
        yield (stretch @ stretch.T).toarray()


def _pagerank(weights: Floats) -> Floats:
    share = ratio(1.0, weights.sum(axis=1))
    scores = np.ones(len(weights))
    for _ in range(_ITERATIONS):
        scores = (1 - DAMPING) + DAMPING * ((scores * share) @ weights)
    return scores


def _joined(stretches: list[Floats]) -> Floats:
    return np.concatenate([np.zeros(0), *(ratio(each, each.mean()) for each in stretches if len(each))])
