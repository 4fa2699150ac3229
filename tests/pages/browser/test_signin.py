import re

import pytest
from playwright.sync_api import expect

from tests.pages.browser import steps
from tests.pages.browser.provider import oidc_provider
from tests.pages.browser.serving import Server
from tests.pages.browser.steps import button, card, expect_draft
from tests.workflow.office import RUNOFF, Desk, paper, person

SECRETS = """
[auth]
redirect_uri = "{app}/oauth2callback"
cookie_secret = "a-secret-that-only-these-tests-use-0123456789"
client_id = "highlights"
client_secret = "unchecked"
server_metadata_url = "{provider}/.well-known/openid-configuration"
"""
PEOPLE = {it: {"email": f"{it}@example.org", "name": it} for it in ("one", "two", "admin")}
PEOPLE["unverified"] = {"email": "admin@example.org", "email_verified": "false"}
PAGES = ("queue", "review", "imports", "charts", "people", "feedback", "models")


@pytest.fixture
def server(browser, home):
    app = Server(home, HIGHLIGHTS_ADMIN="admin@example.org", no_proxy="127.0.0.1")
    with oidc_provider(PEOPLE) as provider:
        (home / "secrets.toml").write_text(SECRETS.format(app=app.url, provider=provider.url))
        with app:
            yield app


def sign_in(tab, who):
    button(tab, "Sign in").click()
    tab.get_by_role("button", name=who, exact=True).first.click()
    expect(button(tab, "Sign out")).to_be_visible()
    return tab


def test_no_page_opens_signed_out_even_on_a_cold_start(server, open_tab, db):
    desk = Desk.upload(db, person(db, "Author"), "A confidential title").submitted()
    tab = open_tab("about:blank")
    for path in (*PAGES, "", "back", "__init__"):
        tab.goto(f"{server.url}/{path}?manuscript={desk.id}")
        expect(button(tab, "Sign in")).to_be_visible()
        steps.settle(tab)
        expect(tab.get_by_role("heading", level=1)).to_have_text(["Highlights for your paper"])
        expect(tab.get_by_text("confidential title")).to_have_count(0)


def test_a_manuscript_is_its_authors_alone_until_an_admin_makes_an_editor(server, open_tab, db):
    one = sign_in(open_tab(server.url), "one")
    steps.upload(one, "moss.txt", paper("A confidential title"))
    button(card(one, RUNOFF), "Accept").click()
    expect_draft(one, [RUNOFF])
    link = one.url
    expect(one.get_by_role("checkbox", name="may use my manuscript")).not_to_be_checked()

    # The link is followed through the sign-in, and leads nowhere.
    two = sign_in(open_tab(link), "two")
    expect(two.get_by_role("alert")).to_contain_text("There is no manuscript of yours at this link")
    two.goto(link.replace("/?", "/review?"))
    expect(two.get_by_text("Page not found")).to_be_visible()
    steps.settle(two)
    expect(two.get_by_text(re.compile("confidential|runoff"))).to_have_count(0)

    admin = sign_in(open_tab(server.url), "admin")
    admin.goto(f"{server.url}/people")
    admin.locator("[class*=st-key-row-]").filter(has_text="two@example.org").get_by_text("Editor").click()
    expect(admin.get_by_text("two is now an editor.")).to_be_visible()
    two.goto(link)
    expect_draft(two, [RUNOFF])

    button(one, "Sign out").click()
    expect(button(one, "Sign in")).to_be_visible()
    one.goto(link)
    expect(button(one, "Sign in")).to_be_visible()


def test_an_unverified_address_does_not_make_an_admin(server, open_tab):
    tab = sign_in(open_tab(server.url), "unverified")
    expect(button(tab, "Try a sample paper")).to_be_visible()
    expect(button(tab, "Admin")).to_have_count(0)
