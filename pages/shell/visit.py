"""One browser tab's visit: what the person has asked for, and what they are yet to be told.

Streamlit abandons a run at any of its own calls as soon as the next click arrives. So a widget's callback
only notes an `Intent`, and the next run carries them all out, in order, before it draws anything.
Nothing here needs to last: the database is the state.
"""

from collections import Counter, deque
from collections.abc import Callable
from contextlib import nullcontext
from dataclasses import dataclass, field

import streamlit as st

from pages.widgets.markup import Tone
from paper_highlights.errors import HighlightsError

Callback = Callable[[], None]


@dataclass(frozen=True, slots=True)
class Intent:
    """`action` may read Streamlit's state before it writes, but never after, or it could run twice.

    `waiting` is shown while it works. `typed` names a field whose text is shown again if it is refused.
    """

    action: Callable[[], object]
    waiting: str | None = None
    typed: str | None = None


@dataclass(frozen=True, slots=True)
class Message:
    text: str
    tone: Tone
    typed: str = ""


@dataclass(frozen=True, slots=True)
class Dialog:
    """`title` is read as Markdown, so it is never someone's own text."""

    title: str
    draw: Callback
    drawer: bool = False


@dataclass
class Visit:
    intents: deque[Intent] = field(default_factory=deque)
    message: Message | None = None
    dialog: Dialog | None = None
    # The version of each draft that this tab last showed or made.
    seen: dict[str, int] = field(default_factory=dict)
    # A page's file and the manuscript to open there, once the intents are carried out.
    destination: tuple[str, str | None] | None = None
    _renewals: Counter[str] = field(default_factory=Counter)

    def will(
        self, action: Callable[[], object], *, waiting: str | None = None, typed: str | None = None
    ) -> Callback:
        """The callback for a widget that asks for `action`."""
        return lambda: self.intents.append(Intent(action, waiting, typed))

    def opens(self, title: str, draw: Callback, *, drawer: bool = False) -> Callback:
        return self.will(lambda: setattr(self, "dialog", Dialog(title, draw, drawer)))

    def goes(self, page: str, manuscript_id: str | None = None) -> Callback:
        return self.will(lambda: self.go(page, manuscript_id))

    def go(self, page: str, manuscript_id: str | None = None) -> None:
        self.destination = (page, manuscript_id)
        self.close()

    def close(self) -> None:
        self.dialog = None

    def tell(self, text: str, tone: Tone = "good") -> None:
        self.message = Message(text, tone)

    def key(self, name: str) -> str:
        """The key of a field that `renew` empties."""
        return f"{name}-{self._renewals[name]}"

    def renew(self, name: str) -> None:
        self._renewals[name] += 1

    def carry_out(self) -> None:
        """Stops at a refusal: what was asked for after it counted on its success."""
        if self.intents:
            self.message = None
        while self.intents:
            intent = self.intents[0]
            typed = st.session_state.get(intent.typed, "") if intent.typed else ""
            with st.spinner(intent.waiting, show_time=True) if intent.waiting else nullcontext():
                try:
                    intent.action()
                except Exception as error:
                    self.intents.clear()
                    if not isinstance(error, HighlightsError):
                        raise
                    self.message = Message(str(error), "error", typed)
                else:
                    self.intents.popleft()


def current_visit() -> Visit:
    visit: Visit = st.session_state.setdefault("visit", Visit())
    return visit
