"""How a line of text is shown: against the limit, against its source, and with its warnings."""

from collections.abc import Iterable

from pages.widgets.markup import Html, badge, tag
from paper_highlights.fitting.checks import Problem
from paper_highlights.fitting.differences import difference
from paper_highlights.journals import length_of

_ELEMENTS = {"kept": "span", "removed": "del", "added": "ins"}


def length_badge(text: str, limit: int) -> Html:
    length = length_of(text)
    if length > limit:
        return badge(f"{length} / {limit} · {length - limit} over", "error")
    return badge(f"{length} / {limit}", "good")


def differences(source: str, wording: str) -> Html:
    pieces: list[str] = []
    # That a highlight has no full stop is not worth a mark.
    for piece in difference(source.removesuffix("."), wording.removesuffix(".")):
        words = piece.text.lstrip()
        # Outside the mark, a leading space is not struck through.
        pieces += [piece.text.removesuffix(words), tag(_ELEMENTS[piece.change], words)]
    return tag("p", *pieces, kind="difference")


def place(section: str, page: int | None) -> str:
    return section if page is None else f"{section} · page {page}"


def remarks(problems: Iterable[Problem | str]) -> Html:
    """A breach of the journal's rule stands out from mere advice."""
    return tag(
        "ul",
        *(
            tag("li", it) if isinstance(it, str) else tag("li", it.message, kind="breach" * it.blocking)
            for it in problems
        ),
        kind="remarks",
    )
