"""Plotly charts in the app's look."""

import html
import textwrap

# Plotly uses pandas as soon as it is in sys.modules, even while the thread that loads the models is
# still importing it. Importing it here waits for that.
import pandas  # noqa: F401
import plotly.graph_objects as go

CONFIG = {"displayModeBar": False}
# Each can be told from the others on both the light and the dark background.
COLOURS = ("#2a9d8f", "#e0a530", "#d2694f", "#6490cc", "#9b7cc4", "#7fa650", "#c7729b", "#8a8f93")
_LABEL_WIDTH = 60


def literal(text: str) -> str:
    """Plotly reads tags in every label, links among them, and wraps no line."""
    return "<br>".join(html.escape(line, quote=False) for line in textwrap.wrap(text, _LABEL_WIDTH))


def figure(*, height: int, **layout: object) -> go.Figure:
    chart = go.Figure()
    chart.update_layout(
        height=height,
        colorway=COLOURS,
        margin={"l": 0, "r": 0, "t": 30, "b": 0},
        legend={"orientation": "h", "x": 0, "y": 1, "yanchor": "bottom", "traceorder": "normal"},
        paper_bgcolor="rgba(0,0,0,0)",
        plot_bgcolor="rgba(0,0,0,0)",
        hoverlabel={"align": "left"},
        xaxis={"fixedrange": True},
        yaxis={"fixedrange": True},
    )
    chart.update_layout(**layout)
    return chart
