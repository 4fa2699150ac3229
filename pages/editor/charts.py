"""What became of the suggestions, how much was edited, and how long approval took."""

from bisect import bisect_right
from collections import Counter
from collections.abc import Mapping, Sequence
from statistics import median

import plotly.graph_objects as go
import streamlit as st

from pages.widgets import plots
from pages.widgets.desk import Office, current_office
from pages.widgets.journal import journal_filter
from pages.widgets.markup import heading, nothing_yet, show, tag
from paper_highlights.workflow import statistics
from paper_highlights.workflow.statistics import Statistics
from paper_highlights.workflow.terms import Outcome, State

# In the order of the charts' colours: green, amber, red. What was ignored is grey.
_DECIDED = (Outcome.ACCEPTED, Outcome.EDITED, Outcome.REJECTED)
_GREY = "rgba(138, 143, 147, 0.35)"
_HEIGHT = 250
_LAST_RANK = 10
# Each band's name, and the value at which the next begins.
_EDITED_BANDS = {"Under 10%": 0.1, "10–25%": 0.25, "25–50%": 0.5, "50–75%": 0.75, "Over 75%": float("inf")}
_HOUR_BANDS = {"An hour": 1.0, "A day": 24.0, "3 days": 72.0, "A week": 168.0, "Longer": float("inf")}


def page(office: Office) -> None:
    with st.container(horizontal=True, vertical_alignment="center"):
        heading("Charts", "Suggestions that were shown, in manuscripts that someone has worked on.")
        work = statistics.of_work(office.db, office.user, journal=journal_filter(key="charts-journal"))
    _headlines(work)
    if not work.by_model and not work.hours_to_approval:
        nothing_yet("Nothing to chart yet", "The charts fill as people accept, edit and reject suggestions.")
        return

    ranks: dict[str, Counter[Outcome]] = {}
    for rank, outcomes in work.by_rank.items():
        ranks.setdefault(str(rank) if rank < _LAST_RANK else f"{_LAST_RANK}+", Counter()).update(outcomes)
    hours = {"From upload": work.hours_to_approval, "From sending for review": work.hours_in_review}
    rows = (
        {
            "By rank": _outcomes(ranks),
            "By section": _outcomes({kind.capitalize(): it for kind, it in work.by_section.items()}),
        },
        {
            "By model": _outcomes(work.by_model),
            "Words changed in an edited suggestion": _bands(
                {"Suggestions": work.edited_shares}, _EDITED_BANDS
            ),
            "Approved within": _bands(hours, _HOUR_BANDS),
        },
    )
    for charts in rows:
        for column, (title, chart) in zip(st.columns(len(charts)), charts.items(), strict=True):
            with column, st.container(key=f"card-{title}", gap=None):
                show(tag("h3", title))
                st.plotly_chart(chart, key=title, config=plots.CONFIG, alt=title)


def _headlines(work: Statistics) -> None:
    outcomes: Counter[Outcome] = sum(work.by_model.values(), Counter())
    taken = outcomes[Outcome.ACCEPTED] + outcomes[Outcome.EDITED]
    figures = {
        "Waiting for review": f"{work.by_state[State.SUBMITTED]:,}",
        "Approved": f"{work.by_state[State.APPROVED]:,} of {sum(work.by_state.values()):,}",
        "Suggestions taken": f"{taken / outcomes.total():.0%}" if outcomes else "–",
        "Written from scratch": f"{work.written:,}",
        "Median time to approval": _duration(median(work.hours_to_approval))
        if work.hours_to_approval
        else "–",
    }
    show(
        *(tag("div", tag("span", name), tag("strong", value)) for name, value in figures.items()),
        kind="figures",
    )


def _duration(hours: float) -> str:
    if hours < 1:
        return f"{max(1, round(hours * 60))} min"
    return f"{hours:.1f} hours" if hours < 48 else f"{hours / 24:.1f} days"


def _outcomes(groups: Mapping[str, Counter[Outcome]]) -> go.Figure:
    chart = plots.figure(height=_HEIGHT, barmode="stack", hovermode="x unified")
    chart.update_xaxes(type="category")
    for outcome in (*_DECIDED, Outcome.IGNORED):
        chart.add_bar(
            name=outcome.capitalize(),
            x=[plots.literal(name) for name in groups],
            y=[counts[outcome] for counts in groups.values()],
            marker_color=_GREY if outcome is Outcome.IGNORED else None,
        )
    return _in_whole_numbers(chart, most=max((it.total() for it in groups.values()), default=0))


def _bands(series: Mapping[str, Sequence[float]], bands: Mapping[str, float]) -> go.Figure:
    chart = plots.figure(height=_HEIGHT, showlegend=len(series) > 1, hovermode="x unified")
    for name, values in series.items():
        counts = Counter(bisect_right(list(bands.values()), value) for value in values)
        chart.add_bar(name=name, x=list(bands), y=[counts[band] for band in range(len(bands))])
    return _in_whole_numbers(chart, most=max(map(len, series.values())))


def _in_whole_numbers(chart: go.Figure, *, most: int) -> go.Figure:
    """Left alone, the axis of a small count would be marked in halves."""
    return chart.update_yaxes(rangemode="tozero", dtick=1 if most <= 6 else None, tickformat=",d")


page(current_office())
