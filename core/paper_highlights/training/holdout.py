"""Which papers no training ever sees."""

import hashlib
import re

from paper_highlights.manuscript import Paper

HELD_OUT_SHARE = 0.2


def identity(paper: Paper) -> str:
    """The same for a paper under any id, file name or later revision of its body."""
    manuscript = paper.manuscript
    opening = manuscript.sentences[0].text if manuscript.sentences else paper.id
    return hashlib.sha256(re.sub(r"\W+", "", (manuscript.title or opening).casefold()).encode()).hexdigest()


def is_held_out(paper: Paper) -> bool:
    """Decided by a hash, so that the same papers stay out of every retraining."""
    return int(identity(paper)[:8], 16) < HELD_OUT_SHARE * 16**8
