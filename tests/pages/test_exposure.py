import socket

import pytest
import streamlit as st

from pages.shell.exposure import sign_in_providers
from paper_highlights.errors import InvalidSetting
from tests.commands import highlights
from tests.pages.visiting import Visitor

SHARED = {"redirect_uri": "https://app.example.org/oauth2callback", "cookie_secret": "x"}
PROVIDER = {"client_id": "x", "client_secret": "x", "server_metadata_url": "https://login.example.org"}


@pytest.fixture
def secrets(tmp_path, monkeypatch):
    """Where `highlights app` looks for sign-in. Should it get past its refusals, it still starts nothing."""
    monkeypatch.setattr("pages.shell.server._run_streamlit", lambda options: pytest.fail("It started."))
    monkeypatch.setenv("STREAMLIT_SECRETS_FILES", str(tmp_path / "secrets.toml"))
    return tmp_path / "secrets.toml"


@pytest.mark.parametrize("host", ["127.0.0.1", "127.0.0.2", "localhost", "::1"])
def test_loopback_needs_no_sign_in(host):
    assert sign_in_providers(None, host=host) == []


@pytest.mark.parametrize("host", ["0.0.0.0", "::", "192.0.2.1", "localhost.example.org", "", None])
def test_any_other_address_does(host):
    with pytest.raises(InvalidSetting, match="without sign-in"):
        sign_in_providers(None, host=host)


def test_providers_are_found_in_both_of_streamlits_forms():
    assert sign_in_providers(SHARED | PROVIDER, host="0.0.0.0") == ["default"]
    assert sign_in_providers(SHARED | {"campus": PROVIDER}, host="0.0.0.0") == ["campus"]


@pytest.mark.parametrize("auth", [{}, "yes", SHARED, PROVIDER, SHARED | {"campus": {"client_id": "x"}}])
def test_half_a_sign_in_is_refused_even_on_loopback(auth):
    with pytest.raises(InvalidSetting, match="half set up"):
        sign_in_providers(auth, host="127.0.0.1")


def test_the_command_refuses_the_network_without_sign_in(secrets):
    result = highlights("app", "--host", "0.0.0.0", "--no-browser")
    assert (result.status, result.out) == (1, "")
    assert "will not listen on 0.0.0.0 without sign-in" in result.err


def test_the_command_refuses_secrets_that_it_cannot_read(secrets):
    secrets.write_text("[auth\n")
    result = highlights("app", "--no-browser")
    assert result.status == 1
    assert "secrets.toml cannot be read" in result.err


def test_the_command_names_a_port_that_is_taken(secrets):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        result = highlights("app", "--port", port, "--no-browser")
    assert result.status == 1
    assert f"Port {port} is in use" in result.err


def test_started_by_streamlit_on_the_network_the_app_shows_nothing(monkeypatch):
    option = st.get_option
    monkeypatch.setattr(
        st, "get_option", lambda name: "0.0.0.0" if name == "server.address" else option(name)
    )
    visitor = Visitor()
    assert "will not listen on 0.0.0.0 without sign-in" in visitor.text
    assert not visitor.app.file_uploader
