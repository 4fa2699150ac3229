"""What stands around every page: the look, what the last click led to, and any dialog."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import streamlit as st

from pages.shell.visit import Visit, current_visit
from pages.widgets import line_box
from pages.widgets.markup import notice, tag
from pages.widgets.places import HOME, linked_manuscript, open_page
from paper_highlights.errors import HighlightsError, NotFound

_LOGO = str(Path(__file__).with_name("logo.svg"))
_STYLE = Path(__file__).with_name("style.css")
# Dialogs lie outside the element that Streamlit tells whether the theme is light or dark.
_SHARE_THEME = """<script>{
const app = document.querySelector(".stApp")
const share = () => { document.body.style.colorScheme = getComputedStyle(app).colorScheme }
new MutationObserver(share).observe(app, { attributeFilter: ["class"] })
share()
}</script>"""
_ABOUT = "**paper-highlights** suggests journal highlights. Manuscripts stay on the computer that runs it."


@contextmanager
def frame() -> Iterator[Visit]:
    # The icon is a file because Streamlit would fetch a named one from a font service.
    st.set_page_config(page_icon=_LOGO, layout="wide", menu_items={"About": _ABOUT})
    st.logo(_LOGO)
    st.html(_STYLE)

    visit = current_visit()
    line_box.collect(visit)
    with (messages := st.container(key="messages")):
        st.html(_SHARE_THEME, unsafe_allow_javascript=True)
        visit.carry_out()

    yield visit

    with messages:
        if visit.dialog is None:
            _message(visit)
        line_box.show_strays(visit)
    _dialog(visit)


@contextmanager
def refusals_shown() -> Iterator[None]:
    try:
        yield
    except HighlightsError as error:
        notice(str(error), tone="error")
        if isinstance(error, NotFound):
            st.button("All manuscripts", icon=":material/arrow_back:", on_click=current_visit().goes(HOME))
        else:
            st.button("Try again", icon=":material/refresh:")


def go_on(visit: Visit, *, page: str) -> None:
    """Moves to where the last click led. A dialog and a refusal belong to the place where they arose."""
    if destination := visit.destination:
        visit.destination = None
        open_page(*destination)
    place = (page, linked_manuscript())
    if st.session_state.get("place") != place:
        visit.close()
        if visit.message and visit.message.tone != "good":
            visit.message = None
        st.session_state["place"] = place


def _message(visit: Visit) -> None:
    if (message := visit.message) is None:
        return
    if message.tone == "good":
        # Two alike in a row must differ, or the browser keeps the first, which has faded.
        visit.renew("message")
        st.html(tag("div", message.text, kind="notice good passing", role="status", id=visit.key("message")))
        visit.message = None
        return
    with st.container(key="refusal", horizontal=True, vertical_alignment="top", wrap=False):
        typed = tag("blockquote", message.typed) if message.typed.strip() else None
        notice(message.text, typed, tone=message.tone)
        st.button("Dismiss", type="tertiary", on_click=visit.will(lambda: None))


def _dialog(visit: Visit) -> None:
    if (dialog := visit.dialog) is None:
        return

    @st.dialog(
        dialog.title,
        width="medium",
        position="right" if dialog.drawer else "center",
        on_dismiss=visit.will(visit.close),
    )
    def draw() -> None:
        # A click in a dialog reruns the dialog alone, and only a whole run carries intents out.
        if visit.intents:
            st.rerun()
        with st.container(), refusals_shown():
            dialog.draw()
        _message(visit)

    draw()
