"""Who the visitor is: the one local user, or whoever the OIDC provider vouches for."""

import streamlit as st
from streamlit.errors import StreamlitSecretNotFoundError

from pages.shell.exposure import DEFAULT_PROVIDER, sign_in_providers
from pages.shell.services import database
from pages.widgets.markup import show, tag
from paper_highlights.errors import InvalidSetting
from paper_highlights.settings import load_settings
from paper_highlights.workflow import people
from paper_highlights.workflow.terms import User

# Streamlit returns from the provider to the first page, so the browser keeps the link that was opened.
_KEEP_LINK = '<script>if (location.search) sessionStorage.setItem("link", location.href)</script>'
_FOLLOW_LINK = """<script>{
const link = sessionStorage.getItem("link")
sessionStorage.removeItem("link")
if (link && link !== location.href) location.replace(link)
}</script>"""


def visitor() -> User | None:
    """None for someone who has to sign in first."""
    if not _providers():
        return people.local_user(database())
    if not st.user.get("is_logged_in"):
        return None
    return people.sign_in(
        database(),
        issuer=_claim("iss") or "",
        subject=str(st.user["sub"]),
        email=_claim("email"),
        # Some providers leave this claim out, and some send it as a string.
        email_verified=(_claim("email_verified") or "").lower() != "false",
        name=_claim("name"),
        admin=load_settings().admin,
    )


def invitation() -> None:
    with st.container(key="narrow", horizontal_alignment="center"):
        show(
            tag("h1", "Highlights for your paper"),
            tag("p", "Sign in to work on your manuscripts. Only you and the editors can see them."),
            kind="hero",
        )
        for provider in _providers():
            named = provider != DEFAULT_PROVIDER
            if st.button(f"Sign in with {provider.title()}" if named else "Sign in", type="primary"):
                st.login(provider if named else None)
        st.html(_KEEP_LINK, unsafe_allow_javascript=True)


def account(user: User) -> None:
    with st.container(key="account", horizontal=True, vertical_alignment="center", width="content"):
        show(user.name, kind="muted", width="content")
        if st.button("Sign out", size="small"):
            st.logout()
        st.html(_FOLLOW_LINK, unsafe_allow_javascript=True, width="content")


def _providers() -> list[str]:
    """Also refuses an app that `streamlit run` opened to the network, past `highlights app`."""
    try:
        auth = st.secrets.get("auth")
    except StreamlitSecretNotFoundError as error:
        if error.error_id != "no-secrets-found":
            raise InvalidSetting("secrets.toml cannot be read. Correct it and start the app again.") from None
        auth = None
    return sign_in_providers(auth, host=st.get_option("server.address"))


def _claim(name: str) -> str | None:
    value = st.user.get(name)
    return None if value is None else str(value)
