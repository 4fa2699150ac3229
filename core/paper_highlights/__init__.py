"""Journal highlights that fit the limit and say only what the paper says.

The names in `__all__` are the whole public API. They are imported on first use, so that the command
line and the PDF worker start without them.
"""

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from paper_highlights.api import fit, read, suggest
    from paper_highlights.errors import HighlightsError, ModelUnavailable, UnreadableManuscript
    from paper_highlights.fitting.base import Fit, Wording
    from paper_highlights.manuscript import Manuscript
    from paper_highlights.pipeline import Result, Suggestion
    from paper_highlights.reading import read_text

__all__ = [
    "Fit",
    "HighlightsError",
    "Manuscript",
    "ModelUnavailable",
    "Result",
    "Suggestion",
    "UnreadableManuscript",
    "Wording",
    "fit",
    "read",
    "read_text",
    "suggest",
]

_HOMES = {
    "api": ("fit", "read", "suggest"),
    "errors": ("HighlightsError", "ModelUnavailable", "UnreadableManuscript"),
    "fitting.base": ("Fit", "Wording"),
    "manuscript": ("Manuscript",),
    "pipeline": ("Result", "Suggestion"),
    "reading": ("read_text",),
}


def __getattr__(name: str) -> object:
    for module, names in _HOMES.items():
        if name in names:
            return getattr(import_module(f"{__name__}.{module}"), name)
    raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
