# ruff: noqa: F401, F811
import pytest

from paper_highlights.workflow.terms import Role
from tests.store.databases import db, kind, settings, sqlite
from tests.workflow.office import Desk, person


@pytest.fixture
def author(db):
    return person(db, "Author")


@pytest.fixture
def editor(db):
    return person(db, "Editor", Role.EDITOR)


@pytest.fixture
def desk(db, author):
    return Desk.upload(db, author)
