"""The sentences that sum a manuscript up."""

from paper_highlights.manuscript import Kind, Manuscript

# With no abstract, the opening stands in for it; a text this short is taken to be a pasted abstract.
OPENING_SENTENCES = 8
ABSTRACT_ALONE = 25


def summary_indices(manuscript: Manuscript) -> list[int]:
    """The abstract's sentences, or those that stand in for them."""
    count = len(manuscript.sentences)
    stand_in = range(count if count <= ABSTRACT_ALONE else OPENING_SENTENCES)
    return manuscript.indices_of(Kind.ABSTRACT) or list(stand_in)
