import io
import json
import re
import sys

import docx
import psutil
import pytest
from playwright.sync_api import expect

from paper_highlights.workflow import manuscripts, people
from tests.commands import highlights
from tests.pages.browser import steps
from tests.pages.browser.steps import box, button, card, eventually, expect_draft
from tests.workflow.office import COOLER, DROUGHT, RUNOFF, Desk, paper

LONG = "Covered roofs stayed 6 degrees cooler at noon, which the people who lived under them all noticed"


def only_manuscript(db):
    user = people.local_user(db)
    (summary,) = manuscripts.mine(db, user)
    return Desk(db, user, summary.id)


def test_an_edited_draft_outlives_a_killed_server_and_is_in_the_export(server, open_tab, db, tmp_path):
    tab = open_tab(server.url)
    steps.upload(tab, "moss.txt", paper())
    expect(tab.get_by_role("button", name="Accept", exact=True)).to_have_count(5)
    button(card(tab, RUNOFF), "Accept").click()
    expect_draft(tab, [RUNOFF])
    expect(tab.get_by_role("button", name="Accept", exact=True)).to_have_count(4)
    box(tab, 1).fill("Moss cut roof runoff by 41%")
    eventually(lambda: only_manuscript(db).view.highlights, ["Moss cut roof runoff by 41%"])

    server.kill()
    server.start()
    tab.reload()

    expect_draft(tab, ["Moss cut roof runoff by 41%"])
    assert highlights("export", tmp_path / "feedback.jsonl").status == 0
    record = json.loads((tmp_path / "feedback.jsonl").read_text())
    assert record["highlights"] == ["Moss cut roof runoff by 41%"]
    assert sorted(pair["action"] for pair in record["pairs"]) == ["edited", *["ignored"] * 4]


def test_an_author_goes_from_a_file_to_the_journals_document(server, open_tab, db):
    tab = open_tab(server.url)
    steps.upload(tab, "empty.pdf", b"")
    expect(tab.get_by_role("alert")).to_contain_text("empty.pdf is empty")
    steps.upload(tab, "moss.txt", paper())

    button(card(tab, RUNOFF), "Accept").click()
    expect_draft(tab, [RUNOFF])
    button(card(tab, DROUGHT), "Reject").click()
    expect(button(tab, "Restore")).to_be_visible()
    button(card(tab, COOLER), "Edit").click()
    expect(box(tab, 2)).to_be_focused()
    tab.keyboard.type(LONG.removeprefix(COOLER))
    expect(tab.get_by_text("96 / 85 · 11 over")).to_be_visible()

    tab.get_by_role("textbox", name="Write your own").fill("Moss doubled 77 harvests")
    expect(tab.get_by_text(re.compile("77 is nowhere in the manuscript"))).to_be_visible()
    steps.write_own(tab, "Wet mats weighed less than snow")
    expect_draft(tab, [RUNOFF, LONG, "Wet mats weighed less than snow"])

    button(tab, "Download").click()
    expect(tab.get_by_role("dialog").get_by_role("alert")).to_contain_text("Highlight 2: 11 characters over")
    steps.close_dialog(tab)
    button(tab, "Undo").click()
    expect_draft(tab, [RUNOFF, LONG])
    button(tab, "Undo").click()
    expect_draft(tab, [RUNOFF, COOLER])

    steps.open_view(tab, "Search")
    tab.get_by_role("searchbox").fill("gauges")
    expect(tab.get_by_text("1 sentence", exact=True)).to_be_visible()
    button(tab, "Take").click()
    button(card(tab, "Gauges"), "Accept").click()
    gauges = "Gauges under each gutter logged the flow every minute"
    expect_draft(tab, [RUNOFF, COOLER, gauges])
    button(tab, "Move up").nth(2).click()
    expect_draft(tab, [RUNOFF, gauges, COOLER])

    steps.choose(tab, "Journal", "AGU")
    expect(tab.get_by_text("44 / 140")).to_be_visible()
    button(tab, "Download").click()
    name, file = steps.download(tab, "Word")
    assert name == "Highlights.docx"
    assert [it.text for it in docx.Document(io.BytesIO(file)).paragraphs[1:]] == [RUNOFF, gauges, COOLER]
    steps.close_dialog(tab)

    steps.from_menu(tab, "Upload a revised file")
    steps.upload(tab, "revised.txt", paper().replace(b"41%", b"38%"))
    expect(tab.get_by_text(re.compile("41.* is nowhere in the manuscript"))).to_be_visible()
    expect_draft(tab, [RUNOFF, gauges, COOLER])

    button(tab, "Send for review").click()
    button(tab, "Send").click()
    expect(tab.get_by_text("This draft is with the editors.")).to_be_visible()
    steps.from_menu(tab, "Delete this manuscript")
    button(tab, "Delete for good").click()
    expect(button(tab, "Try a sample paper")).to_be_visible()
    assert manuscripts.mine(db, people.local_user(db)) == []


def test_the_sample_shows_a_sentence_on_its_page_and_any_sentence_from_the_map(server, open_tab):
    tab = open_tab(server.url)
    button(tab, "Try a sample paper").click()
    button(tab, "Show in the paper").first.click()
    page = tab.get_by_role("dialog").get_by_role("img", name="the sentence marked").first
    expect(page).to_have_js_property("naturalHeight", 1400)
    steps.close_dialog(tab)

    steps.open_view(tab, "Map")
    tab.locator(".barlayer .point path").first.click(force=True)
    expect(tab.locator(".hl-prose, .hl-difference, .hl-wording").first).to_contain_text("People who wait")

    tab.get_by_role("link", name="My manuscripts").click()
    expect(tab.get_by_role("heading", name="Your manuscripts")).to_be_visible()


def test_the_second_of_two_tabs_is_told_and_keeps_what_was_typed(server, open_tab, db):
    desk = Desk.upload(db, people.local_user(db)).drafted()
    first, second = (open_tab(f"{server.url}/?manuscript={desk.id}") for _ in range(2))
    expect_draft(second, [RUNOFF, COOLER, DROUGHT])
    box(first, 1).fill("The first tab's text")
    eventually(lambda: desk.view.highlights[0], "The first tab's text")

    box(second, 1).fill("The second tab's text")
    expect(second.get_by_text("changed in another tab or window")).to_be_visible()
    box(second, 1).press_sequentially(", continued")
    expect(second.get_by_text("changed elsewhere while you were typing")).to_be_visible()
    expect(box(second, 1)).to_have_value("The second tab's text, continued")
    assert desk.view.highlights[0] == "The first tab's text"
    button(second, "Save mine").click()
    eventually(lambda: desk.view.highlights[0], "The second tab's text, continued")

    expect(button(second, "Save mine")).to_have_count(0)
    button(second, "Remove").nth(2).click()
    expect_draft(second, ["The second tab's text, continued", COOLER])
    box(first, 3).fill("Typed into a highlight that is gone")
    stray = first.get_by_role("alert").filter(has_text="it is not saved")
    expect(stray).to_contain_text("Typed into a highlight that is gone")


@pytest.mark.skipif(sys.platform != "linux", reason="Only Linux can limit a running process's files.")
def test_a_full_disk_leaves_the_typed_text_on_the_screen(server, open_tab, db):
    desk = Desk.upload(db, people.local_user(db)).drafted()
    tab = open_tab(f"{server.url}/?manuscript={desk.id}")
    expect_draft(tab, [RUNOFF, COOLER, DROUGHT])
    process = psutil.Process(server.process.pid)
    roomy = process.rlimit(psutil.RLIMIT_FSIZE)

    process.rlimit(psutil.RLIMIT_FSIZE, (1, roomy[1]))
    box(tab, 1).fill("Typed while the disk was full")
    expect(tab.get_by_role("alert").filter(has_text="disk")).to_be_visible()
    expect_draft(tab, ["Typed while the disk was full", COOLER, DROUGHT])

    process.rlimit(psutil.RLIMIT_FSIZE, roomy)
    button(tab, "Save mine").click()
    eventually(lambda: desk.view.highlights[0], "Typed while the disk was full")


def test_what_is_typed_while_the_server_is_down_is_saved_when_it_is_back_and_nothing_twice(
    server, open_tab, db
):
    desk = Desk.upload(db, people.local_user(db))
    tab = open_tab(f"{server.url}/?manuscript={desk.id}")
    steps.write_own(tab, "Entered before")
    server.kill()
    box(tab, 1).fill("Typed meanwhile")
    expect(tab.get_by_text("not saved yet")).to_be_visible()

    server.start()
    expect(tab.get_by_text("not saved yet")).to_have_count(0)
    button(card(tab, RUNOFF), "Accept").click()
    expect_draft(tab, ["Typed meanwhile", RUNOFF])
    assert desk.view.highlights == ["Typed meanwhile", RUNOFF]


def test_clicks_in_quick_succession_are_all_acted_on(server, open_tab, db):
    tab = open_tab("about:blank")
    for gap in (2, 6, 15, 40):
        desk = Desk.upload(db, people.local_user(db), f"Clicks {gap} ms apart")
        tab.goto(f"{server.url}/?manuscript={desk.id}")
        accept = tab.get_by_role("button", name="Accept", exact=True)
        expect(accept).to_have_count(5)
        steps.settle(tab)
        accept.evaluate_all(f"all => all.forEach((it, at) => setTimeout(() => it.click(), {gap} * at))")
        expect(box(tab, 5)).to_be_visible()
