"""What was read from the file, open to correction."""

import streamlit as st

from pages.author.start import READING
from pages.shell.services import quick_engine
from pages.widgets.desk import Desk
from pages.widgets.markup import counted, facts, show, tag
from paper_highlights.manuscript import Kind, Section
from paper_highlights.workflow import revisions
from paper_highlights.workflow.policies import Action
from paper_highlights.workflow.revisions import Correction

# A thesis has hundreds of sections, and a field for each would make the page crawl.
SECTIONS_A_PAGE = 40


def what_was_read(desk: Desk) -> None:
    view, manuscript = desk.view, desk.view.manuscript
    disabled, prefix = not desk.may(Action.EDIT), desk.key("read")
    sections = [(at, it) for at, it in enumerate(manuscript.sections) if it.kind is not Kind.ABSTRACT]
    pages = [sections[at : at + SECTIONS_A_PAGE] for at in range(0, len(sections), SECTIONS_A_PAGE)] or [[]]
    size = (counted(len(manuscript.sections), "section"), counted(len(manuscript.sentences), "sentence"))
    show(facts(*size, "Keywords: " + ", ".join(manuscript.keywords) if manuscript.keywords else None))
    listed = pages[st.pagination(len(pages), key=f"{prefix}-page") - 1 if len(pages) > 1 else 0]
    prefix += f"-{view.reading}"

    def correct() -> None:
        typed = st.session_state
        kinds = {at: typed[f"{prefix}-{at}"] for at, _ in listed}
        correction = Correction(view.reading, typed[f"{prefix}-title"], typed[f"{prefix}-abstract"], kinds)
        if revisions.correct(desk.db, desk.user, view.id, correction, engine=quick_engine()):
            desk.renew("tabs")
            desk.renew("read")
            desk.visit.tell("Here are new suggestions. Your draft is as it was.")
        else:
            desk.visit.tell("Nothing was changed.")

    with st.form(prefix, border=False, enter_to_submit=False):
        st.text_input("Title", manuscript.title, key=f"{prefix}-title", disabled=disabled)
        st.text_area(
            "Abstract",
            manuscript.abstract,
            key=f"{prefix}-abstract",
            placeholder="No abstract was found. Paste it here.",
            height=220,
            disabled=disabled,
        )
        with st.container(key="list", gap=None):
            for at, section in listed:
                _section(section, key=f"{prefix}-{at}", disabled=disabled)
        st.form_submit_button(
            "Save and suggest again",
            type="primary",
            on_click=desk.visit.will(correct, waiting=READING, typed=f"{prefix}-abstract"),
            disabled=disabled,
        )


def _section(section: Section, *, key: str, disabled: bool) -> None:
    with st.container(key=f"row-{key}", horizontal=True, vertical_alignment="top", wrap=False):
        size = tag("span", counted(len(section.sentences), "sentence"), kind="muted")
        text = tag("p", " ".join(sentence.text for sentence in section.sentences), kind="prose")
        folded = tag("details", tag("summary", section.label, " ", size), text)
        show(folded, kind=f"section level-{min(section.level, 3)}")
        st.selectbox(
            "Kind of section",
            list(Kind),
            index=list(Kind).index(section.kind),
            format_func=str.capitalize,
            key=key,
            label_visibility="collapsed",
            disabled=disabled,
            width=160,
        )
