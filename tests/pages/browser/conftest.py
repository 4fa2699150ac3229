import os

import pytest

from tests.pages.browser.serving import Server, chromium, chromium_path, new_window


@pytest.fixture(scope="module")
def browser():
    if chromium_path() is None:
        advice = "The browser tests need Chromium on PATH: apt-get install chromium"
        pytest.fail(advice) if os.environ.get("CI") else pytest.skip(advice)
    with chromium() as running:
        yield running


@pytest.fixture
def open_tab(browser):
    """Opens a link in a window of its own."""
    windows = []

    def open_tab(url):
        windows.append(new_window(browser))
        tab = windows[-1].new_page()
        tab.goto(url)
        return tab

    yield open_tab
    for window in windows:
        window.close()


@pytest.fixture
def server(browser, home):
    with Server(home) as running:
        yield running
    assert "Traceback" not in running.log.read_text()
