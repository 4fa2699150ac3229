"""Where each sentence stands in its paper."""

from functools import cached_property

import numpy as np

from paper_highlights.manuscript import Kind, Manuscript
from paper_highlights.ranking.summary import summary_indices
from paper_highlights.ranking.terms import Flags, Terms, ratio

_EDGE_SHARE = 0.12


class Layout:
    """A manuscript's terms, with the zones that highlights tend to come from.

    `opening` and `closing` go by position alone, because headings are often missing or merged.
    """

    def __init__(self, manuscript: Manuscript) -> None:
        self.manuscript = manuscript
        count = len(manuscript.sentences)
        self.abstract: Flags = np.zeros(count, dtype=np.bool_)
        self.abstract[summary_indices(manuscript)] = True
        self.body = ~self.abstract
        self.in_abstract = ratio(np.cumsum(self.abstract), self.abstract.sum()) * self.abstract
        self.in_body = ratio(np.cumsum(self.body), self.body.sum()) * self.body
        self.opening = self.body & (self.in_body <= _EDGE_SHARE)
        self.closing = self.body & (self.in_body > 1 - _EDGE_SHARE)

        sizes = np.array([len(section.sentences) for section in manuscript.sections], dtype=np.int64)
        self._kinds = np.repeat([section.kind.value for section in manuscript.sections], sizes)

    @cached_property
    def terms(self) -> Terms:
        return Terms([sentence.text for sentence in self.manuscript.sentences])

    def of_kind(self, kind: Kind) -> Flags:
        return np.asarray(self._kinds == kind.value)
