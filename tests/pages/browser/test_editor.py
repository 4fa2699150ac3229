import csv
import io

from playwright.sync_api import expect

from paper_highlights.workflow import people
from paper_highlights.workflow.terms import State
from tests.pages.browser import steps
from tests.pages.browser.steps import box, button, card, expect_draft
from tests.workflow.office import COOLER, DROUGHT, RUNOFF, Desk, paper, person


def reviewing(tab, title):
    expect(tab.get_by_role("heading", name=title)).to_be_visible()
    expect(button(tab, "Approve")).to_be_enabled()
    steps.settle(tab)


def test_an_editor_reviews_by_keyboard_and_the_author_sees_why(server, open_tab, db):
    author = person(db, "Author")
    first, second, third = (Desk.upload(db, author, f"Roof study {it}").submitted() for it in "ABC")

    # Straight after a start, too, a link leads to its page.
    tab = open_tab(f"{server.url}/review")
    reviewing(tab, "Roof study A")
    expect(tab.get_by_text(f"{RUNOFF}.", exact=True)).to_be_visible()
    tab.keyboard.press("a")
    reviewing(tab, "Roof study B")
    assert first.view.summary.state is State.APPROVED

    tab.keyboard.press("e")
    expect(box(tab, 1)).to_be_focused()
    tab.keyboard.type(" and banana")  # In a box, these letters are no shortcuts.
    tab.keyboard.press("Enter")
    expect(tab.get_by_text("Changed by the editor")).to_be_visible()
    steps.settle(tab)
    tab.keyboard.press("b")
    expect(tab.get_by_role("textbox", name="What should the author change?")).to_be_focused()
    tab.keyboard.type("Name the season")
    tab.keyboard.press("Control+Enter")
    reviewing(tab, "Roof study C")
    tab.keyboard.press("q")

    button(tab, "Select clean ones").click()
    button(tab, "Approve 1 selected").click()
    expect(button(tab, "Approved · 2")).to_be_visible()
    assert third.view.summary.state is State.APPROVED
    _, file = steps.download(tab, "CSV")
    rows = list(csv.DictReader(io.StringIO(file.decode("utf-8-sig"))))
    assert [(it["title"], it["highlight"]) for it in rows] == [
        (f"Roof study {name}", text) for name in "AC" for text in (RUNOFF, COOLER, DROUGHT)
    ]

    tab.goto(f"{server.url}/?manuscript={second.id}")
    expect(tab.get_by_role("alert")).to_contain_text("Name the season")
    expect(tab.locator(".st-key-draft ins")).to_have_text("and banana")


def test_an_editor_imports_files_and_drafts_for_their_author(server, open_tab, db):
    Desk.upload(db, people.local_user(db), "Known roofs", name="known.txt")
    files = {"new.txt": paper("New roofs"), "again.txt": paper("Known roofs"), "blank.pdf": b""}
    tab = open_tab(f"{server.url}/imports")
    tab.locator("input[type=file]").set_input_files(
        [{"name": name, "mimeType": "text/plain", "buffer": data} for name, data in files.items()]
    )
    button(tab, "Import 3 files").click()
    expect(tab.get_by_text("1 imported, 1 duplicate, 1 error")).to_be_visible()
    expect(tab.get_by_role("row").filter(has_text="again.txt")).to_contain_text("The same as known.txt")
    expect(tab.get_by_role("row").filter(has_text="Error")).to_contain_text("blank.pdf is empty")

    tab.get_by_role("link", name="Open the queue").click()
    tab.get_by_role("searchbox").fill("new")
    expect(tab.get_by_text("1 manuscript", exact=True)).to_be_visible()
    steps.settle(tab)
    button(tab, "Open").click()
    expect(tab.get_by_text("Nobody has worked on this manuscript yet")).to_be_visible()
    expect(button(tab, "Approve")).to_be_disabled()
    button(tab, "Open the workbench").click()
    button(card(tab, RUNOFF), "Accept").click()
    expect_draft(tab, [RUNOFF])

    tab.goto(f"{server.url}/charts")
    expect(tab.locator(".js-plotly-plot")).to_have_count(5)
    expect(tab.locator(".hl-figures")).to_contain_text("Suggestions taken20%")
