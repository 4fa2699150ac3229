"""Takes the guides' screenshots from the running app: `python -m docs.images.capture`."""

import argparse
import tempfile
from pathlib import Path

from playwright.sync_api import expect

from paper_highlights.settings import Settings
from paper_highlights.store import open_database
from paper_highlights.workflow import drafts, people, reviews
from tests.pages.browser import steps
from tests.pages.browser.serving import Server, chromium, new_window
from tests.pages.browser.steps import box, button
from tests.workflow.office import Desk

FOLDER = Path(__file__).parent
# Invented, like the sample paper.
OTHER_TITLES = (
    "Moss on flat roofs: runoff over two summers",
    "Thin living covers for buildings that cannot carry soil",
    "How long does a moss mat survive without rain?",
    "Peak flow from covered and bare roofs in heavy storms",
    "Noon temperatures beneath felt-grown moss",
)


def fill_queue(home):
    with open_database(Settings(home=home, database_url=None)) as db:
        user = people.local_user(db)
        approved, clean, faulty, begun, _ = (
            Desk.upload(db, user, title, name=f"sample-{number}.txt")
            for number, title in enumerate(OTHER_TITLES, start=1)
        )
        approved.submitted().do(reviews.approve)
        clean.submitted()
        faulty.drafted().do(drafts.write, "Moss cut runoff by 90%")
        faulty.do(reviews.submit)
        begun.accept("runoff")


def capture(tab, name):
    steps.settle(tab)
    tab.mouse.move(0, 0)
    # Long enough for Streamlit's own transitions, which end without a sign.
    tab.wait_for_timeout(1500)
    tab.screenshot(path=FOLDER / f"{name}.png")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--ranker", default="auto")
    models = {"HIGHLIGHTS_RANKER": parser.parse_args().ranker, "HIGHLIGHTS_FIT": "auto"}
    with tempfile.TemporaryDirectory() as home, Server(Path(home), **models) as server, chromium() as browser:
        tab = new_window(browser).new_page()
        tab.goto(server.url)
        button(tab, "Try a sample paper").click()
        for number, place in enumerate((0, 1), start=1):
            button(tab, "Accept").nth(place).click()
            expect(box(tab, number)).to_be_visible()
            steps.settle(tab)
        expect(tab.locator(".hl-pulse")).to_have_count(0)
        steps.write_own(tab, "Moss roofs offer cities a low-cost way to protect passengers from heat")
        tab.evaluate("document.activeElement.blur(); document.querySelector('.stMain').scrollTo(0, 0)")
        capture(tab, "workbench")
        button(tab, "Show in the paper").first.click()
        expect(tab.locator(".hl-page img").first).to_be_visible()
        capture(tab, "source")
        steps.close_dialog(tab)
        button(tab, "Send for review").click()
        button(tab, "Send").click()
        expect(tab.get_by_text("This draft is with the editors.")).to_be_visible()

        fill_queue(server.home)
        tab.goto(f"{server.url}/queue")
        expect(tab.get_by_text("6 manuscripts")).to_be_visible()
        capture(tab, "queue")
        tab = new_window(browser, color_scheme="dark").new_page()
        tab.goto(f"{server.url}/review")
        expect(button(tab, "Approve")).to_be_visible()
        capture(tab, "review")


if __name__ == "__main__":
    main()
