import json
from concurrent.futures import ThreadPoolExecutor

import pytest

from paper_highlights.errors import InvalidAction, NotFound, UnreadableManuscript
from paper_highlights.workflow import manuscripts
from paper_highlights.workflow.manuscripts import Intake
from paper_highlights.workflow.terms import State
from tests.store.databases import rows
from tests.workflow.office import COOLER, DROUGHT, RUNOFF, TITLE, Desk, busy_office, engine, paper, person


def test_the_file_what_was_read_and_every_score_are_stored(desk):
    view = desk.view
    assert (view.summary.title, view.summary.state, view.summary.consent) == (TITLE, State.SUGGESTED, False)
    assert len(view.ranking.scores) == len(view.manuscript.sentences) == 12
    assert [it.rank for it in view.suggestions] == [1, 2, 3, 4, 5]
    assert desk.call(manuscripts.file_of).data == paper()


def test_the_same_content_under_another_name_opens_its_draft_for_the_same_person_only(db, desk, editor):
    desk.accept(RUNOFF)
    again = manuscripts.add_file(db, desk.user, paper(), name="final.txt", intake=Intake(engine()))
    assert (again.id, again.duplicate_of) == (desk.id, "moss.txt")
    assert Desk.upload(db, editor).view.highlights == []


def test_simultaneous_uploads_of_one_file_make_one_manuscript(db, author):
    with ThreadPoolExecutor(4) as pool:
        ids = {desk.id for desk in pool.map(lambda _: Desk.upload(db, author), range(4))}
    assert ids == {it.id for it in manuscripts.mine(db, author)}
    assert len(ids) == 1


def test_nothing_of_an_unreadable_file_is_stored(db, author):
    before = rows(db)
    with pytest.raises(UnreadableManuscript, match=r"blank.pdf"):
        manuscripts.add_file(db, author, b"", name="blank.pdf", intake=Intake(engine()))
    assert rows(db) == before


def test_pasted_text_and_names_may_hold_anything(db, author):
    text = "Moss\0 cut runoff by half \udc80 in storms. Roofs stayed cool all summer."
    pasted = Desk(db, author, manuscripts.add_text(db, author, text, intake=Intake(engine())).id)
    assert pasted.view.summary.label == "Pasted text"
    assert pasted.view.manuscript.sentences[1].text == "Roofs stayed cool all summer."
    assert Desk.upload(db, author, name="../m\udcff\0.txt").view.summary.file_name == "../m\ufffd.txt"


def test_highlights_in_the_file_start_the_draft_but_are_nobodys_action(db, author):
    record = {"title": TITLE, "abstract": f"{RUNOFF}. {COOLER}.", "highlights": [RUNOFF, "Moss " * 20]}
    view = Desk.upload(db, author, data=json.dumps(record).encode(), name="moss.jsonl").view
    assert [(it.from_file, bool(it.check.problems)) for it in view.bullets] == [(True, False), (True, True)]
    assert (view.summary.state, view.undoable) == (State.SUGGESTED, None)
    assert view.summary.failed_checks >= 2


def test_ones_own_manuscripts_are_listed_last_worked_on_first(db, desk, editor):
    other = Desk.upload(db, desk.user, "Lichen on flat roofs", name="lichen.txt")
    Desk.upload(db, editor)
    desk.accept(DROUGHT)
    assert [it.id for it in manuscripts.mine(db, desk.user)] == [desk.id, other.id]
    assert [it.id for it in manuscripts.mine(db, desk.user, search="LICHEN")] == [other.id]


def test_a_manuscript_can_be_handed_to_someone_who_has_yet_to_sign_in(db, editor):
    imported = Desk.upload(db, editor)
    imported.call(manuscripts.hand_over, email=" Newcomer@Example.org")
    assert [it.id for it in manuscripts.mine(db, person(db, "Newcomer"))] == [imported.id]
    assert manuscripts.mine(db, editor) == []


def test_handing_over_refuses_a_duplicate_and_a_bad_address(db, desk, editor):
    imported = Desk.upload(db, editor)
    with pytest.raises(InvalidAction, match=r"Author already has this manuscript, as moss.txt"):
        imported.call(manuscripts.hand_over, email="author@example.org")
    with pytest.raises(InvalidAction, match="not an e-mail address"):
        imported.call(manuscripts.hand_over, email="author")


def test_deleting_takes_all_that_came_from_a_manuscript_and_nothing_else(db):
    desk = busy_office(db)
    desk.call(manuscripts.delete)
    with pytest.raises(NotFound):
        _ = desk.view
    counts = {table: len(found) for table, found in rows(db).items() if table != "wordings"}
    assert counts == {
        "users": 3,
        "manuscripts": 1,
        "files": 1,
        "readings": 1,
        "suggestions": 5,
        "fittings": 5,
        "events": 1,
        "drafts": 1,
        "entries": 0,
    }
