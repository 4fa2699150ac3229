"""Importing many files at once. Each is stored and reported as it is done."""

from collections import Counter, deque
from collections.abc import Iterator
from dataclasses import dataclass, field

import streamlit as st

from pages.shell.services import quick_engine
from pages.widgets.desk import Office, current_office
from pages.widgets.journal import journal_picker
from pages.widgets.markup import Html, Tone, badge, counted, heading, show, tag
from pages.widgets.places import QUEUE
from paper_highlights.journals import DEFAULT_JOURNAL, load_journal
from paper_highlights.workflow.importing import Imported, Status, import_files
from paper_highlights.workflow.manuscripts import Intake

_TONES: dict[Status, Tone] = {Status.IMPORTED: "good", Status.DUPLICATE: "plain", Status.ERROR: "error"}
# Every error and duplicate is listed, but of a corpus's thousands of successes only the latest.
_SUCCESSES_LISTED = 50


@dataclass
class Batch:
    """Kept in the session, so that a click, which ends the run, does not end the import."""

    waiting: deque[tuple[str, bytes]]
    total: int
    reports: list[Imported] = field(default_factory=list)
    rest: Iterator[Imported] = field(default_factory=lambda: iter(()))

    def files(self) -> Iterator[tuple[str, bytes]]:
        while self.waiting:
            yield self.waiting[0]
            self.waiting.popleft()


def page(office: Office) -> None:
    with st.container(key="narrow"):
        heading("Import", "What you import is yours until you hand it over to its author.")
        _form(office)
        if batch := st.session_state.get("batch"):
            _run(batch)


def _form(office: Office) -> None:
    visit, key = office.visit, office.visit.key("import")
    journal = load_journal(st.session_state.get("import_journal", DEFAULT_JOURNAL))
    with st.container(key="dropzone"):
        files = st.file_uploader("Drop manuscripts here, in any format", accept_multiple_files=True, key=key)
    with st.container(horizontal=True, vertical_alignment="center"):
        journal_picker(visit, journal, choose=lambda name: st.session_state.update(import_journal=name))
        agreed = not office.user.is_local and st.checkbox("Their authors agreed to their use for training")

        def begin() -> None:
            batch = Batch(deque((file.name, file.getvalue()) for file in files), total=len(files))
            intake = Intake(quick_engine(), journal=journal.name, consent=agreed)
            batch.rest = import_files(office.db, office.user, batch.files(), intake=intake)
            st.session_state["batch"] = batch
            visit.renew("import")

        st.space("stretch")
        label = f"Import {counted(len(files), 'file')}" if files else "Import"
        st.button(label, key="begin-import", type="primary", disabled=not files, on_click=visit.will(begin))


def _run(batch: Batch) -> None:
    progress, results = st.empty(), st.empty()
    while True:
        done = batch.total - len(batch.waiting)
        progress.progress(done / batch.total, text=f"{done} of {counted(batch.total, 'file')} done")
        with results.container():
            _results(batch.reports)
        if (report := next(batch.rest, None)) is None:
            break
        batch.reports.append(report)
    counts = Counter(it.status for it in batch.reports)
    with progress.container(horizontal=True, vertical_alignment="center"):
        totals = (
            f"{counts[Status.IMPORTED]:,} imported, {counted(counts[Status.DUPLICATE], 'duplicate')}, "
            f"{counted(counts[Status.ERROR], 'error')}"
        )
        stopped = f"It stopped with {counted(len(batch.waiting), 'file')} to go. Import them again."
        show(tag("h3", totals), badge(stopped, "warning") if batch.waiting else None)
        st.page_link(QUEUE, label="Open the queue", icon=":material/arrow_forward:", icon_position="right")


def _results(reports: list[Imported]) -> None:
    stored = [it for it in reports if it.status is Status.IMPORTED][-_SUCCESSES_LISTED:]
    others = [it for it in reports if it.status is not Status.IMPORTED]
    if reports:
        show(tag("table", *map(_line, [*others, *stored])), kind="table")


def _line(report: Imported) -> Html:
    detail = f"The same as {report.duplicate_of}" if report.duplicate_of else report.error
    status = badge(report.status.capitalize(), _TONES[report.status])
    return tag("tr", tag("td", status), tag("td", report.name, tag("div", detail, kind="muted")))


page(current_office())
