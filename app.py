"""The app: sign-in and navigation. `highlights app` serves it."""

import streamlit as st

from pages.shell import signin
from pages.shell.frame import frame, go_on, refusals_shown
from pages.shell.services import warm_up
from pages.widgets.places import BACK, HOME, QUEUE, REVIEW, linked_manuscript
from paper_highlights.errors import HighlightsError
from paper_highlights.settings import load_settings
from paper_highlights.workflow.policies import Action, may
from paper_highlights.workflow.terms import User

# Section, file, title, and what a person must be allowed to do to be offered the page.
PAGES = (
    ("", HOME, "My manuscripts", Action.ADD),
    ("", BACK, "My manuscripts", Action.ADD),
    ("Editors", QUEUE, "Queue", Action.SEE_QUEUE),
    ("Editors", REVIEW, "Review", Action.SEE_QUEUE),
    ("Editors", "pages/editor/imports.py", "Import", Action.IMPORT),
    ("Editors", "pages/editor/charts.py", "Charts", Action.SEE_QUEUE),
    ("Admin", "pages/admin/people.py", "People", Action.GRANT_ROLES),
    ("Admin", "pages/admin/feedback.py", "Feedback", Action.EXPORT),
    ("Admin", "pages/admin/models.py", "Models", Action.MANAGE_MODELS),
)


def navigation(user: User | None) -> st.Page:
    """Without a user every link is still known, so that it leads to its page once there is one."""
    sections: dict[str, list[st.Page]] = {}
    hidden = HOME if linked_manuscript() else BACK
    for section, file, title, action in PAGES:
        if user is None or may(user, action):
            page = st.Page(
                file, title=title, default=file == HOME, visibility="hidden" if file == hidden else "visible"
            )
            sections.setdefault(section, []).append(page)
    return st.navigation(sections, position="top" if user else "hidden")


with frame() as visit, refusals_shown():
    try:
        user = signin.visitor()
    except HighlightsError:
        navigation(None)
        raise
    page = navigation(user)
    if user is None:
        signin.invitation()
    else:
        st.session_state["user"] = user
        go_on(visit, page=page.url_path)
        warm_up(load_settings())
        if not user.is_local:
            signin.account(user)
        page.run()
