"""Taking any sentence of the paper, found by its words or on the map of scores."""

import re
from collections.abc import Sequence

import streamlit as st

from pages.author.suggestions import card
from pages.shell.services import quick_fitter
from pages.widgets import plots
from pages.widgets.desk import Desk
from pages.widgets.markup import Html, counted, nothing_yet, show, tag
from pages.widgets.wording import place
from paper_highlights.manuscript import Kind
from paper_highlights.workflow import suggestions
from paper_highlights.workflow.policies import Action

MOST_RESULTS = 15
# More bars than this would each be thinner than a pixel, so only the strongest are drawn.
MOST_BARS = 1500
# The weakest sentence still gets a bar that can be seen and clicked.
LOWEST_BAR = 0.03


def search(desk: Desk) -> None:
    query = st.text_input(
        "Search the paper",
        key=desk.key("search"),
        type="search",
        placeholder="Search the paper",
        live=True,
        label_visibility="collapsed",
        persist_state="session",
    )
    if not query.strip():
        nothing_yet("Any sentence can be a highlight", "Type a word or two from the finding that you miss.")
        return
    found = suggestions.search(desk.db, desk.user, desk.view.id, query)
    rest = f", of which these are the strongest {MOST_RESULTS}" if len(found) > MOST_RESULTS else ""
    show(counted(len(found), "sentence") + rest, kind="muted")
    for it in found[:MOST_RESULTS]:
        _sentence(desk, it.index, marked=query.split())


def score_map(desk: Desk) -> None:
    manuscript, scores = desk.view.manuscript, desk.view.ranking.scores
    show(
        "Each bar is a sentence. The taller it is, the likelier a highlight. Click one to take it.",
        kind="muted",
    )
    drawn = set(sorted(range(len(scores)), key=lambda index: -scores[index])[:MOST_BARS])
    low, span = min(scores), (max(scores) - min(scores)) or 1
    heights = [LOWEST_BAR + (1 - LOWEST_BAR) * (score - low) / span for score in scores]

    def label(index: int) -> str:
        sentence = manuscript.sentences[index]
        where = place(manuscript.section_of(index).label, sentence.page)
        return f"<b>{plots.literal(where)}</b><br>{plots.literal(sentence.text)}"

    chart = plots.figure(height=320, barmode="overlay", bargap=0.1, hovermode="x", clickmode="event+select")
    chart.update_xaxes(title="From the first sentence to the last", showticklabels=False)
    chart.update_yaxes(visible=False)
    for kind, colour in zip(Kind, plots.COLOURS, strict=True):
        if indices := [index for index in manuscript.indices_of(kind) if index in drawn]:
            chart.add_bar(
                name=kind.capitalize(),
                x=indices,
                y=[heights[index] for index in indices],
                width=0.9,
                marker_color=colour,
                unselected={"marker": {"opacity": 0.55}},
                hovertext=[label(index) for index in indices],
                hoverinfo="text",
            )
    offered = [it.index for it in desk.view.suggestions]
    chart.add_scatter(
        name="Suggested",
        x=offered,
        y=[heights[index] + 0.04 for index in offered],
        mode="markers",
        marker={"symbol": "triangle-down", "size": 9, "color": "#8a8f93"},
        hoverinfo="skip",
    )
    key = desk.key(f"map-{desk.view.reading}")
    event = st.plotly_chart(chart, key=key, on_select="rerun", selection_mode="points", config=plots.CONFIG)
    for point in event["selection"]["points"][:1]:
        _sentence(desk, int(point["x"]))


def _sentence(desk: Desk, index: int, *, marked: Sequence[str] = ()) -> None:
    """A sentence that is a suggestion already is shown as one."""
    view, sentence = desk.view, desk.view.manuscript.sentences[index]
    if offer := next((it for it in view.suggestions if it.index == index), None):
        suggestions.mark_shown(desk.db, desk.user, view.id, [offer.id])
        card(desk, offer)
        return

    def take() -> None:
        suggestions.pick(desk.db, desk.user, view.id, sentence.text, fitter=quick_fitter())

    with st.container(key=f"found-{index}", horizontal=True, vertical_alignment="center", wrap=False):
        where = tag("span", place(view.manuscript.section_of(index).label, sentence.page), kind="place")
        show(where, _marked(sentence.text, marked))
        disabled = not desk.may(Action.EDIT)
        st.button(
            "Take", key=f"take-{index}", size="small", on_click=desk.visit.will(take), disabled=disabled
        )


def _marked(text: str, words: Sequence[str]) -> Html:
    parts = re.split(f"({'|'.join(map(re.escape, words))})", text, flags=re.IGNORECASE) if words else [text]
    return tag("p", *(tag("mark", it) if at % 2 else it for at, it in enumerate(parts)), kind="prose")
