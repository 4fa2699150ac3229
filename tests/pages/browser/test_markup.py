"""Text that looks like markup, through every page that shows it."""

from playwright.sync_api import expect

from paper_highlights.journals import add_journal
from paper_highlights.workflow import drafts, people, reviews, revisions
from paper_highlights.workflow.revisions import Correction
from tests.pages.browser import steps
from tests.pages.browser.steps import button
from tests.workflow.office import ISSUER, Desk, engine, paper

# The browser of these tests resolves no name, so even a failing run would send nothing.
MARKUP = '![x](//x.invalid/a) <img src="//x.invalid/b"> <a href="//x.invalid/c">**bold**</a> $x^2$ :smile:'
RENDERED = "[src*=invalid], a[*|href*=invalid], .katex, strong:text-is('bold')"


def scene(db):
    author = people.sign_in(db, issuer=ISSUER, subject="author", name=f"Name {MARKUP}")
    text = paper().decode().replace("Flat roofs", f"Flat {MARKUP} roofs")
    text = text.replace("by 41%", f"by 41% {MARKUP}")
    desk = Desk.upload(db, author, data=text.encode(), name=f"File {MARKUP}.txt")
    desk.call(revisions.correct, Correction(desk.view.reading, title=f"Title {MARKUP}"), engine=engine())
    journal = add_journal(f"J {MARKUP}"[:100], min_count=3, max_count=5, max_length=85, source=MARKUP)
    desk.call(revisions.set_journal, journal.name, fitter=None)
    desk.do(drafts.accept, desk.view.suggestions[0].id)
    desk.do(drafts.write, f"Bullet {MARKUP}")
    desk.call(reviews.comment, f"Comment {MARKUP}")
    return desk


def test_markup_stays_text_and_the_browser_asks_for_nothing_outside(server, open_tab, db):
    desk, asked = scene(db), []
    tab = open_tab("about:blank")
    tab.on("request", lambda request: asked.append(request.url))

    def shows(text):
        expect(tab.get_by_text(text).locator("visible=true").first).to_be_visible()
        steps.settle(tab)
        expect(tab.locator(RENDERED)).to_have_count(0)

    tab.goto(server.url)
    steps.upload(tab, "![x](x.invalid) **bold**.pdf", b"")
    shows("![x](x.invalid) **bold**.pdf is empty")

    tab.goto(f"{server.url}/?manuscript={desk.id}")
    for text in ("Title", "Name", "File", "Comment"):
        shows(f"{text} {MARKUP}")
    for opener in (button(tab, "Rules"), button(tab, "Download"), button(tab, "Show in the paper").last):
        opener.click()
        expect(tab.get_by_role("dialog")).to_contain_text('<img src="//x.invalid/b">')
        expect(tab.locator(RENDERED)).to_have_count(0)
        steps.close_dialog(tab)
    steps.open_view(tab, "Search")
    tab.get_by_role("searchbox").fill("flat <img")
    shows(f"Flat {MARKUP} roofs")
    steps.open_view(tab, "Map")
    tab.locator(".barlayer .point path").first.hover(force=True)
    expect(tab.locator(".hoverlayer")).to_contain_text("<img")
    expect(tab.locator(RENDERED)).to_have_count(0)
    steps.open_view(tab, "What was read")
    expect(tab.get_by_role("textbox", name="Title")).to_have_value(f"Title {MARKUP}")
    steps.open_view(tab, "History")
    shows("wrote a highlight")

    for path, text in (
        ("queue", f"Title {MARKUP}"),
        (f"review?manuscript={desk.id}", f"Comment {MARKUP}"),
        ("charts", "Rejected"),
        ("feedback", "to export"),
        ("models", "shipped-gbdt"),
    ):
        tab.goto(f"{server.url}/{path}")
        shows(text)
    assert asked
    assert [url for url in asked if not url.startswith((server.url, "data:", "blob:"))] == []
