"""Everyone's manuscripts, oldest first."""

from collections.abc import Callable, Iterable, Sequence
from functools import partial

import streamlit as st

from pages.editor.filters import filter_bar, state_choice
from pages.widgets.desk import Office, current_office
from pages.widgets.listing import row, when
from pages.widgets.markup import Html, badge, counted, heading, nothing_yet, show, tag
from pages.widgets.places import REVIEW
from paper_highlights.exporting import Approved, approved_csv, approved_jats
from paper_highlights.journals import all_journals
from paper_highlights.workflow import queue, reviews
from paper_highlights.workflow.queue import Filters
from paper_highlights.workflow.summaries import Summary
from paper_highlights.workflow.terms import State

_DOWNLOADS = (
    ("CSV", approved_csv, "approved-highlights.csv", "text/csv"),
    ("JATS", approved_jats, "approved-highlights.xml", "application/xml"),
)


def page(office: Office) -> None:
    head = st.container(horizontal=True, vertical_alignment="center")
    filters = filter_bar(office)
    # Other filters begin at their own first page.
    paging = f"queue-page-{hash(filters)}"
    found = queue.page(office.db, office.user, filters, number=st.session_state.get(paging, 1))
    with head:
        heading("Queue")
        _downloads(office, filters, count=found.by_state[State.APPROVED])
    with st.container(horizontal=True, vertical_alignment="center"):
        state_choice(found.by_state)
        st.space("stretch")
        _selection(office, found.items)

    journals = {it.name: it.title for it in all_journals()}
    with st.container(key="list", gap=None):
        for it in found.items:
            details = (
                None if it.owner.is_local else it.owner.name,
                it.file_name if it.title else None,
                journals.get(it.journal, it.journal),
                when(it.updated_at),
                f"with {it.assignee.name}" if it.assignee else None,
            )
            with row(it, *details, marks=_checks(it), on_open=office.visit.goes(REVIEW, it.id)):
                st.checkbox("Select", key=_tick(office, it), label_visibility="collapsed")
    if not found.items:
        nothing_yet("No manuscripts here", "Loosen the filters, or import some.")
    with st.container(horizontal=True, vertical_alignment="center"):
        show(counted(found.total, "manuscript") if found.total else None, kind="muted")
        if found.pages > 1:
            st.pagination(found.pages, key=paging, persist_state="session")


def _checks(item: Summary) -> Html | None:
    if item.failed_checks:
        return badge(counted(item.failed_checks, "failed check"), "error")
    return tag("span", counted(item.bullets, "highlight"), kind="place") if item.bullets else None


def _tick(office: Office, item: Summary) -> str:
    """A tick is for one version: a draft that changes is no longer selected."""
    return f"{office.visit.key('selection')}-{item.id}-{item.version}"


def _selection(office: Office, items: Sequence[Summary]) -> None:
    selected = {it.id: it for it in items if st.session_state.get(_tick(office, it))}

    def approve() -> None:
        done = reviews.approve_clean(office.db, office.user, {it.id: it.version for it in selected.values()})
        office.visit.renew("selection")
        left = [f"{selected[it].label}: {reason}" for it, reason in done.skipped.items()]
        report = "\n".join([f"{counted(len(done.approved), 'draft')} approved.", *left])
        office.visit.tell(report, "warning" if left else "good")

    clean = {_tick(office, it): True for it in items if it.state is State.SUBMITTED and not it.failed_checks}
    st.button(
        "Select clean ones",
        type="tertiary",
        help="Those on this page that were sent for review and pass every check",
        disabled=not clean,
        on_click=st.session_state.update,
        args=(clean,),
    )
    label = f"Approve {len(selected)} selected" if selected else "Approve selected"
    st.button(label, key="approve-selected", disabled=not selected, on_click=office.visit.will(approve))


def _downloads(office: Office, filters: Filters, *, count: int) -> None:
    def file(write: Callable[[Iterable[Approved]], bytes]) -> bytes:
        journals = {it.name: it.title for it in all_journals()}
        return write(
            Approved(
                id=it.summary.id,
                title=it.summary.title,
                file_name=it.summary.file_name,
                journal=journals.get(it.summary.journal, it.summary.journal),
                approved_at=it.summary.approved_at or it.summary.updated_at,
                highlights=it.highlights,
            )
            for it in queue.approved(office.db, office.user, filters)
        )

    show(f"Highlights of {counted(count, 'approved manuscript')}", kind="muted", width="content")
    for label, write, name, media_type in _DOWNLOADS:
        st.download_button(
            label,
            partial(file, write),
            file_name=name,
            mime=media_type,
            icon=":material/download:",
            on_click="ignore",
            disabled=not count,
        )


page(current_office())
