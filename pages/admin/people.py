"""Who works here, and in which role."""

from functools import partial

import streamlit as st

from pages.widgets.desk import Office, current_office
from pages.widgets.markup import counted, facts, heading, nothing_yet, show, tag
from paper_highlights.workflow import people
from paper_highlights.workflow.terms import Role, User

LISTED = 30
_ROLES = (
    "Authors see their own manuscripts. Editors see and review all of them. "
    "Admins also grant roles, export feedback and manage the models."
)


def page(office: Office) -> None:
    with st.container(key="narrow"):
        heading("People", _ROLES)
        if office.user.is_local:
            advice = "To work with others, set up sign-in as docs/office.md describes, and grant roles here."
            nothing_yet("It is just you, with every role", advice)
            return
        _invitation(office)
        search = st.text_input(
            "Search",
            type="search",
            placeholder="Search by name or address",
            live=True,
            label_visibility="collapsed",
        )
        everyone = [it for it in people.everyone(office.db, office.user) if not it.is_local]
        found = [it for it in everyone if search.strip().casefold() in f"{it.name} {it.email}".casefold()]
        with st.container(key="list", gap=None):
            for person in sorted(found, key=lambda it: it.role is Role.AUTHOR)[:LISTED]:
                _person(office, person)
        if len(found) > LISTED:
            show(f"Search to find {counted(len(found) - LISTED, 'more author')}.", kind="muted")


def _grant(office: Office, person: int | str, key: str) -> None:
    role = st.session_state[key]
    office.visit.renew("role")
    granted = people.grant(office.db, office.user, person, role)
    office.visit.tell(f"{granted.name} is now an {granted.role}.")


def _person(office: Office, person: User) -> None:
    key = f"{office.visit.key('role')}-{person.id}-{person.role}"
    with st.container(key=f"row-{person.id}", horizontal=True, vertical_alignment="center", wrap=False):
        details = facts(person.email if person.has_signed_in else "Has not signed in yet")
        show(tag("div", person.name, kind="row-title"), details)
        st.segmented_control(
            "Role",
            list(Role),
            default=person.role,
            required=True,
            format_func=str.capitalize,
            key=key,
            on_change=office.visit.will(partial(_grant, office, person.id, key)),
            disabled=person.id == office.user.id,
            label_visibility="collapsed",
        )


def _invitation(office: Office) -> None:
    address = office.visit.key("address")

    def invite() -> None:
        _grant(office, st.session_state[address], "invited-role")
        office.visit.renew("address")

    with st.form("invite", border=False), st.container(horizontal=True, vertical_alignment="bottom"):
        st.text_input("Give a role to an e-mail address, before or after it first signs in", key=address)
        st.selectbox("Role", list(Role), index=1, format_func=str.capitalize, key="invited-role", width=130)
        st.form_submit_button("Grant", type="primary", on_click=office.visit.will(invite))


page(current_office())
