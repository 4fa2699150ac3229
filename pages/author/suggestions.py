"""The suggested sentences, each with its wordings."""

from collections.abc import Collection, Sequence

import streamlit as st

from pages.author.options import suggests_again
from pages.author.rewriting import explained
from pages.shell.services import quick_fitter
from pages.widgets.bullets import focuses
from pages.widgets.desk import Desk
from pages.widgets.markup import Html, badge, counted, nothing_yet, notice, show, tag
from pages.widgets.source import shows_source
from pages.widgets.wording import differences, length_badge, place, remarks
from paper_highlights.fitting.base import Wording
from paper_highlights.manuscript import Kind
from paper_highlights.workflow import drafts
from paper_highlights.workflow import suggestions as offering
from paper_highlights.workflow.offers import Offer
from paper_highlights.workflow.policies import Action
from paper_highlights.workflow.terms import Origin, Outcome

USUAL_COUNT = 5
MOST = 50
MORE = 3


def suggestions(desk: Desk) -> None:
    view = desk.view
    with st.container():
        _notices(desk)
        count, kinds = _choice(desk)
    leading, too_long = _visible(view.suggestions, count=count, kinds=kinds)
    offering.mark_shown(desk.db, desk.user, view.id, [it.id for it in (*leading, *too_long)])

    with st.container():
        for number, offer in enumerate(leading, start=1):
            card(desk, offer, number=number)
        if not leading and not too_long:
            nothing_yet(
                "Nothing to suggest here", "Choose other sections, search the paper, or write your own."
            )
    if desk.may(Action.EDIT) and count < MOST:
        st.button("More suggestions", icon=":material/add:", on_click=_more, args=(desk, count))
    if too_long:
        show(tag("div", "Also strong, but harder to shorten", kind="eyebrow"))
    for offer in too_long:
        card(desk, offer)


def card(desk: Desk, offer: Offer, *, number: int | None = None) -> None:
    where = tag("span", place(offer.section, offer.page), kind="place")
    head = tag("div", tag("span", str(number), kind="rank") if number else None, where, kind="card-head")
    if offer.outcome in (None, Outcome.IGNORED):
        with st.container(key=f"card-{offer.id}", gap="xsmall"):
            _open_card(desk, offer, head)
        return
    with st.container(key=f"settled-{offer.id}", horizontal=True, vertical_alignment="center", wrap=False):
        if offer.outcome is Outcome.REJECTED:
            show(head, tag("p", tag("del", offer.wording), kind="difference"))
            restore = desk.changes(drafts.restore, offer.id)
            disabled = not desk.may(Action.EDIT)
            st.button("Restore", key=f"restore-{offer.id}", size="small", on_click=restore, disabled=disabled)
        else:
            show(head, tag("p", offer.sentence, kind="difference"))
            show(badge("✓ In your draft", "good"), width="content")


def _open_card(desk: Desk, offer: Offer, head: Html) -> None:
    limit, disabled = desk.view.journal.max_length, not desk.may(Action.EDIT)
    lead = next((it for it in offer.options if it.text == offer.wording), None)
    unchanged = offer.wording.rstrip(".") == offer.sentence.rstrip(".")
    show(
        tag("div", head, length_badge(offer.wording, limit), kind="spread"),
        tag("p", offer.wording, kind="wording"),
        None if unchanged else differences(offer.sentence, offer.wording),
        remarks([*(lead.warnings if lead else ()), *([offer.reason] if offer.reason else [])]),
    )
    accept = desk.changes(drafts.accept, offer.id, text=offer.wording)

    def edit() -> None:
        accept()
        focuses(desk, offer.id)()

    with st.container(horizontal=True, vertical_alignment="center", gap="xsmall"):
        st.button("Accept", key=f"accept-{offer.id}", type="primary", on_click=accept, disabled=disabled)
        st.button("Edit", key=f"edit-{offer.id}", on_click=edit, disabled=disabled)
        reject = desk.changes(drafts.reject, offer.id)
        st.button("Reject", key=f"reject-{offer.id}", on_click=reject, disabled=disabled)
        st.space("stretch")
        source = shows_source(desk, [offer.index])
        icon = ":material/find_in_page:"
        st.button("Show in the paper", key=f"source-{offer.id}", type="tertiary", icon=icon, on_click=source)
    if others := [it for it in offer.options if it is not lead]:
        _other_wordings(desk, offer, others)


def _other_wordings(desk: Desk, offer: Offer, others: Sequence[Wording]) -> None:
    with st.expander(counted(len(others), "other wording"), key=f"others-{offer.id}", type="compact"):
        for number, it in enumerate(others):
            with st.container(horizontal=True, vertical_alignment="center", wrap=False):
                show(
                    tag("p", it.text, " ", length_badge(it.text, desk.view.journal.max_length), kind="other"),
                    differences(offer.sentence, it.text),
                    remarks(it.warnings),
                )
                st.button(
                    "Use this",
                    key=f"use-{offer.id}-{number}",
                    size="small",
                    on_click=desk.changes(drafts.accept, offer.id, text=it.text),
                    disabled=not desk.may(Action.EDIT),
                )


def _notices(desk: Desk) -> None:
    ranking = desk.view.ranking
    if ranking.notices and ranking.ranker != "gbdt":
        notice(" ".join(ranking.notices))
    elif ranking.notices:
        with st.container(horizontal=True, vertical_alignment="center", wrap=False):
            notice(explained("A simpler method than usual chose these.", ranking.notices))
            st.button("Suggest again", on_click=suggests_again(desk), disabled=not desk.may(Action.EDIT))


def _choice(desk: Desk) -> tuple[int, list[Kind]]:
    """How many suggestions are wanted, and from which sections."""
    ranked = sum(it.origin is Origin.RANKED for it in desk.view.suggestions)
    st.session_state.setdefault(desk.key("count"), min(MOST, max(USUAL_COUNT, ranked)))
    top_up = desk.visit.will(lambda: _top_up(desk), waiting="Finding more")
    present = {section.kind for section in desk.view.manuscript.sections if section.sentences}
    with st.container(horizontal=True, vertical_alignment="center", wrap=False):
        kinds = st.multiselect(
            "Sections",
            [kind for kind in Kind if kind in present],
            format_func=str.capitalize,
            placeholder="From all sections",
            key=desk.key("kinds"),
            on_change=top_up,
            label_visibility="collapsed",
            persist_state="session",
        )
        show("How many", kind="muted", width="content")
        count = st.number_input(
            "How many",
            min_value=1,
            max_value=MOST,
            key=desk.key("count"),
            on_change=top_up,
            label_visibility="collapsed",
            persist_state="session",
            width=130,
        )
    return count, kinds


def _more(desk: Desk, count: int) -> None:
    st.session_state[desk.key("count")] = min(MOST, count + MORE)
    desk.visit.will(lambda: _top_up(desk), waiting="Finding more")()


def _top_up(desk: Desk) -> None:
    count, kinds = st.session_state[desk.key("count")], st.session_state[desk.key("kinds")]
    missing = count - len(_ranked(desk.view.suggestions, kinds))
    if missing <= 0 or not desk.may(Action.EDIT):
        return
    if not offering.more(desk.db, desk.user, desk.view.id, fitter=quick_fitter(), k=missing, kinds=kinds):
        desk.visit.tell("There is nothing more to suggest here. Search the paper to take any sentence.")


def _ranked(offers: Sequence[Offer], kinds: Collection[Kind]) -> list[Offer]:
    return [it for it in offers if it.origin is Origin.RANKED and (not kinds or it.kind in kinds)]


def _visible(
    offers: Sequence[Offer], *, count: int, kinds: Collection[Kind]
) -> tuple[list[Offer], list[Offer]]:
    """The suggestions to show, and apart from them the better ones that no trim made fit.

    Those stay apart when the rewriter finds them a wording, so that no button moves under the pointer.
    """
    ranked = _ranked(offers, kinds)[:count]
    lowest = min((it.score for it in ranked), default=float("-inf"))
    passed_over = [
        it
        for it in offers
        if it.origin is Origin.TOO_LONG and it.score >= lowest and (not kinds or it.kind in kinds)
    ]
    return [*ranked, *(it for it in offers if it.origin is Origin.PICKED)], passed_over
