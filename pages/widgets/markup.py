"""The one way that a page shows text from a manuscript or a person.

Streamlit's elements read their text as Markdown, labels and toasts included, and fetch its images. Here
every string is escaped unless it is `Html`, which only this module makes.
"""

from html import escape
from typing import Literal

import streamlit as st

Tone = Literal["plain", "info", "good", "warning", "error"]


class Html(str):
    """Markup that is safe to show."""


def tag(name: str, *children: str | None, kind: str = "", **attributes: str) -> Html:
    """An element whose CSS classes are `kind`. Children that are None are left out."""
    if kind:
        attributes["class"] = " ".join(f"hl-{each}" for each in kind.split())
    opening = "".join(f' {key}="{escape(value)}"' for key, value in attributes.items())
    inside = "".join(child if isinstance(child, Html) else escape(child) for child in children if child)
    return Html(f"<{name}{opening}>{inside}</{name}>")


def show(*children: str | None, kind: str = "", width: Literal["stretch", "content"] = "stretch") -> None:
    st.html(tag("div", *children, kind=kind), width=width)


def badge(text: str, tone: Tone = "plain") -> Html:
    return tag("span", text, kind=f"badge {tone}")


def facts(*items: str | None) -> Html:
    """Small print in a row, set apart by dots."""
    return tag("span", *(tag("span", item) for item in items if item), kind="facts")


def heading(title: str, *below: str | None) -> None:
    show(tag("h1", title), tag("div", *below, kind="byline") if below else None, kind="heading")


def notice(*children: str | None, tone: Tone = "info") -> None:
    role = "alert" if tone in ("warning", "error") else "status"
    st.html(tag("div", *children, kind=f"notice {tone}", role=role))


def nothing_yet(title: str, advice: str) -> None:
    show(tag("strong", title), tag("span", advice), kind="empty")


def counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}" + ("" if number == 1 else "s")
