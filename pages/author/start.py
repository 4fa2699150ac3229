"""Bringing a manuscript in, and returning to an earlier one."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

import streamlit as st

from pages.shell.services import getting_ready, quick_engine
from pages.widgets.desk import Office
from pages.widgets.journal import journal_picker
from pages.widgets.listing import row, when
from pages.widgets.markup import counted, show, tag
from pages.widgets.places import HOME
from pages.widgets.progress import watch
from paper_highlights.journals import Journal, all_journals, load_journal
from paper_highlights.workflow import manuscripts
from paper_highlights.workflow.manuscripts import Added, Intake

SAMPLE = Path(__file__).with_name("sample.pdf")
SAMPLE_NAME = "Sample paper (an invented study).pdf"
READING = "Reading the manuscript and choosing its strongest sentences"
LISTED = 8


def start(office: Office) -> None:
    where = "this computer" if office.user.is_local else "this server"
    promise = f"Short, faithful bullets, each traced to its sentence. Your manuscript never leaves {where}."
    with st.container(key="narrow"):
        show(
            tag("h1", "Find the ", tag("mark", "highlights"), " in your paper"),
            tag("p", promise),
            kind="hero",
        )
        _intake(office)
        with st.container():
            if getting_ready():
                watch(getting_ready)
        _earlier(office)


def _intake(office: Office) -> None:
    db, user, visit = office.db, office.user, office.visit
    journal, upload = _journal(office), visit.key("upload")

    def take(add: Callable[..., Added]) -> None:
        added = add(intake=Intake(quick_engine(), journal=journal.name))
        visit.go(HOME, added.id)
        if added.duplicate_of:
            visit.tell("You have added this manuscript before. Here is its draft.")

    def take_upload() -> None:
        if file := st.session_state.get(upload):
            visit.renew("upload")
            take(partial(manuscripts.add_file, db, user, file.getvalue(), name=file.name))

    def take_sample() -> None:
        take(partial(manuscripts.add_file, db, user, SAMPLE.read_bytes(), name=SAMPLE_NAME))

    def take_text() -> None:
        take(partial(manuscripts.add_text, db, user, st.session_state["pasted"]))

    def paste() -> None:
        with st.form("paste", border=False):
            st.text_area("The whole paper, or just its abstract", key="pasted", height=280)
            suggest = visit.will(take_text, waiting=READING)
            st.form_submit_button("Suggest highlights", type="primary", on_click=suggest)

    # Any type is taken: the reader goes by content, and says what to do with a file that it cannot use.
    with st.container(key="dropzone"):
        st.file_uploader(
            "Drop your manuscript here: PDF, Word, LaTeX (or its zip), XML, Markdown or text",
            key=upload,
            on_change=visit.will(take_upload, waiting=READING),
        )
    with st.container(horizontal=True, vertical_alignment="center"):
        st.button("Paste text", icon=":material/content_paste:", on_click=visit.opens("Paste text", paste))
        sample = visit.will(take_sample, waiting=READING)
        st.button("Try a sample paper", icon=":material/science:", on_click=sample)
        st.space("stretch")
        show("Journal", kind="muted", width="content")
        journal_picker(visit, journal, choose=lambda name: st.session_state.update(start_journal=name))


def _journal(office: Office) -> Journal:
    """The one just chosen, or else the one last written for."""
    last = [it.journal for it in manuscripts.mine(office.db, office.user, limit=1)]
    known = {it.name: it for it in all_journals()}
    wanted = (st.session_state.get("start_journal"), *last)
    return next((known[name] for name in wanted if name in known), None) or load_journal()


def _earlier(office: Office) -> None:
    search, wanted = st.session_state.get("mine-search", ""), st.session_state.get("mine-listed", LISTED)
    found = manuscripts.mine(office.db, office.user, search=search, limit=wanted + 1)
    if not found and not search:
        return
    st.space("small")
    with st.container(horizontal=True, vertical_alignment="center"):
        show(tag("h2", "Your manuscripts"))
        if search or len(found) > LISTED:
            st.text_input("Search", key="mine-search", type="search", live=True, label_visibility="collapsed")
    with st.container(key="list", gap=None):
        for it in found[:wanted]:
            details = (it.file_name, counted(it.bullets, "highlight"), when(it.updated_at))
            with row(it, *details, on_open=office.visit.goes(HOME, it.id)):
                pass
    if not found:
        show("None of your manuscripts has that in its title or file name.", kind="muted")
    if len(found) > wanted:
        st.button("Show older ones", on_click=lambda: st.session_state.update({"mine-listed": wanted * 3}))
