"""Exporting what people did with the suggestions, as training data."""

from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

import streamlit as st

from pages.widgets.desk import Office, current_office
from pages.widgets.journal import journal_filter
from pages.widgets.markup import counted, heading, notice, show, tag
from paper_highlights.workflow import feedback

# A button's label, the file's name, whose suffix chooses the format, its type, and what it holds.
_FILES = (
    ("Everything", "feedback.zip", "application/zip", "The three files below, with their data card."),
    (
        "JSON Lines",
        "feedback.jsonl",
        "application/jsonl",
        "Each manuscript with its final highlights, for training.",
    ),
    ("CSV", "feedback.csv", "text/csv", "The pairs alone: each suggestion, and what became of it."),
    ("Parquet", "feedback.parquet", "application/vnd.apache.parquet", "The same pairs, with typed columns."),
)


def page(office: Office) -> None:
    with st.container(key="narrow"):
        heading("Feedback", "What people accepted, edited, rejected and wrote. An export names none of them.")
        with st.container(horizontal=True, vertical_alignment="bottom"):
            since = st.date_input("From", value=None, width=150)
            until = st.date_input("Until", value=None, width=150)
            journal = journal_filter(key="feedback-journal")
            with st.container(key="approved-only", width="content"):
                approved_only = st.toggle("Approved only")
        filters = feedback.Filters(approved_only=approved_only, journal=journal, since=since, until=until)
        counts = feedback.preview(office.db, office.user, filters)
        show(tag("h2", f"{counted(counts.manuscripts, 'manuscript')} to export"))
        if counts.withheld:
            notice(f"Left out for want of their owners' consent: {counted(counts.withheld, 'manuscript')}.")
        with st.container(key="list", gap=None):
            for label, name, media_type, holds in _FILES:
                with st.container(
                    key=f"row-{label}", horizontal=True, vertical_alignment="center", wrap=False
                ):
                    show(tag("div", name, kind="row-title"), tag("div", holds, kind="muted"))
                    st.download_button(
                        label,
                        partial(_file, office, name, filters),
                        file_name=name,
                        mime=media_type,
                        type="primary" if name.endswith(".zip") else "secondary",
                        icon=":material/download:",
                        on_click="ignore",
                        disabled=not counts.manuscripts,
                        width=150,
                    )
        show("A download passes through memory. For many thousands, use “highlights export”.", kind="muted")


def _file(office: Office, name: str, filters: feedback.Filters) -> bytes:
    with TemporaryDirectory() as folder:
        path = Path(folder, name)
        feedback.export(office.db, office.user, path, filters=filters)
        return path.read_bytes()


page(current_office())
