"""What a person does in the app, each step waiting until the app has answered."""

import time

from playwright.sync_api import expect

from tests.pages.browser.serving import PATIENCE_SECONDS


def button(scope, name):
    """A button by its words, whatever icon or shortcut key it shows beside them."""
    words = getattr(scope, "page", scope).get_by_text(name, exact=True)
    return scope.get_by_role("button").filter(has=words)


def settle(tab):
    expect(tab.get_by_test_id("stApp")).to_have_attribute("data-test-script-state", "notRunning")


def upload(tab, name, data):
    tab.locator("input[type=file]").set_input_files({"name": name, "mimeType": "text/plain", "buffer": data})


def card(tab, words):
    return tab.locator("[class*=st-key-card-]").filter(has_text=words)


def box(tab, number):
    return tab.get_by_role("textbox", name=f"Highlight {number}")


def expect_draft(tab, highlights):
    for number, text in enumerate(highlights, start=1):
        expect(box(tab, number)).to_have_value(text)
    expect(box(tab, len(highlights) + 1)).to_have_count(0)
    settle(tab)


def write_own(tab, text):
    own = tab.get_by_role("textbox", name="Write your own")
    own.fill(text)
    own.press("Enter")
    expect(own).to_have_value("")
    settle(tab)


def open_view(tab, name):
    tab.get_by_role("tab", name=name).click()


def choose(tab, field, option):
    tab.get_by_role("combobox", name=field).click()
    tab.get_by_role("option", name=option).click()


def from_menu(tab, item):
    button(tab, "Manuscript").click()
    tab.get_by_role("menuitem", name=item).click()


def close_dialog(tab):
    tab.get_by_role("dialog").get_by_role("button", name="Close").click()
    expect(tab.get_by_role("dialog")).to_have_count(0)
    settle(tab)


def download(tab, name):
    with tab.expect_download() as started:
        button(tab, name).click()
    return started.value.suggested_filename, started.value.path().read_bytes()


def eventually(look, expected):
    """For what is saved without a sign on the page."""
    deadline = time.monotonic() + PATIENCE_SECONDS
    while look() != expected and time.monotonic() < deadline:
        time.sleep(0.2)
    assert look() == expected
