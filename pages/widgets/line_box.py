"""A box for one highlight: it counts as the person types, saves at each pause, and never loses a key.

Streamlit's own text field shows one line, and its text area reports only when it is left.
"""

import secrets
from collections.abc import Callable
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path
from typing import Any

import streamlit as st

from pages.shell.visit import Intent, Visit
from pages.widgets.markup import notice, tag
from paper_highlights.errors import Conflict

_HTML = """<div class="hl-box">
<div class="hl-field"><div class="hl-backdrop" aria-hidden="true"></div><textarea rows="1"></textarea></div>
<span class="hl-count"></span>
</div>"""
_SCRIPT = Path(__file__).with_suffix(".js").read_text(encoding="utf-8")
_CHANGED_MEANWHILE = "This highlight was changed elsewhere while you were typing, so your text was not saved."


@dataclass
class Box:
    """The server's side of one box. With `adds`, its text is saved only when it is entered."""

    save: Callable[[str], None]
    adds: bool
    # The text that the database had when the box was last drawn, and the last that the box saved.
    stored: str = ""
    saved: str | None = None
    unsaved: str | None = None
    # The serial of the last report from the browser that was dealt with.
    answered: str | None = None
    # Someone else's text is in the way, and typing on must not overwrite it.
    clash: bool = False
    drawn: bool = False
    # After a restart the browser repeats its last report, which may have been saved and undone since.
    token: str = field(default_factory=secrets.token_hex)

    def keep(self) -> None:
        if self.unsaved is None or not self.unsaved.strip():
            return
        try:
            self.save(self.unsaved)
        except Conflict:
            self.clash = not self.adds
            raise
        self.saved = self.unsaved
        self.discard()

    def discard(self) -> None:
        self.unsaved, self.clash = None, False

    def receive(self, *, base: str) -> None:
        """`base` is the stored text that the person began typing on."""
        ours = {text.strip() for text in (base, self.saved, self.unsaved) if text}
        if self.clash or self.stored not in ours:
            self.clash = True
            raise Conflict(_CHANGED_MEANWHILE)
        self.keep()


def line_box(
    key: str,
    *,
    label: str,
    limit: int,
    save: Callable[[str], None],
    stored: str | None = None,
    focus: str | None = None,
) -> Box:
    """Edits `stored`, or without it takes a new line. Each new value of `focus` puts the caret here."""
    box = _boxes().setdefault(key, Box(save, adds=stored is None))
    box.save, box.stored, box.drawn = save, stored or "", True
    # Not isolated, so that the style sheet applies and keyboard shortcuts see that a field is in use.
    mount = st.components.v2.component("line_box", html=_HTML, js=_SCRIPT, isolate_styles=False)
    text = box.stored if box.unsaved is None else box.unsaved
    data = {"text": text, "stored": box.stored, "answered": box.answered, "token": box.token}
    data_of_page = {"adds": box.adds, "label": label, "limit": limit, "focus": focus}
    mount(key=key, data=data | data_of_page, on_typed_change=lambda: None)
    return box


def collect(visit: Visit) -> None:
    """Puts what was typed ahead of the clicks that followed it."""
    for key, box in _boxes().items():
        box.drawn = False
        typed: dict[str, Any] | None = st.session_state.get(key, {}).get("typed")
        if typed is None or typed["token"] != box.token or typed["serial"] == box.answered:
            continue
        box.answered, box.unsaved = typed["serial"], typed["text"]
        if not box.adds:
            visit.intents.appendleft(Intent(partial(box.receive, base=typed["base"])))
        elif typed["entered"]:
            visit.intents.appendleft(Intent(box.keep))


def offer_choice(visit: Visit, box: Box, *, key: str) -> None:
    """Under a box whose text was refused: the saved text, and the choice between the two."""
    if box.unsaved is None:
        return
    notice("Your text is not saved. The draft has:", tag("blockquote", box.stored), tone="warning")
    with st.container(horizontal=True):
        st.button("Save mine", key=f"mine-{key}", size="small", on_click=visit.will(box.keep))
        st.button("Keep the saved one", key=f"theirs-{key}", size="small", on_click=visit.will(box.discard))


def show_strays(visit: Visit) -> None:
    """Unsaved text whose box is gone, because its highlight was removed or the page could not be drawn."""
    boxes = _boxes()
    for key, box in [(key, box) for key, box in boxes.items() if not box.drawn]:
        if not (box.unsaved and box.unsaved.strip()):
            del boxes[key]
        else:
            with st.container(key=f"refusal-{key}", horizontal=True, wrap=False):
                notice("You typed this, and it is not saved:", tag("blockquote", box.unsaved), tone="warning")
                st.button("Discard", key=f"discard-{key}", type="tertiary", on_click=visit.will(box.discard))


def _boxes() -> dict[str, Box]:
    boxes: dict[str, Box] = st.session_state.setdefault("boxes", {})
    return boxes
