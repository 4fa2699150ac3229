import pytest

from paper_highlights.store import open_database
from paper_highlights.workflow import people


@pytest.fixture(autouse=True)
def quick_models(monkeypatch):
    monkeypatch.setenv("HIGHLIGHTS_RANKER", "gbdt")
    monkeypatch.setenv("HIGHLIGHTS_FIT", "rules")
    # Its thread would outlast the test, and find the next one's data folder.
    monkeypatch.setattr("pages.shell.services.warm_up", lambda settings: None)


@pytest.fixture
def db(home):
    """The app's database, to set a scene and to see what was stored."""
    database = open_database()
    yield database
    database.close()


@pytest.fixture
def user(db):
    return people.local_user(db)
