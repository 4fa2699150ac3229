import pytest

from paper_highlights.workflow import drafts, queue, reviews
from paper_highlights.workflow.queue import Filters
from paper_highlights.workflow.terms import State
from tests.workflow.office import COOLER, DROUGHT, RUNOFF, Desk, person


@pytest.fixture
def ids(db, author, editor):
    untouched = Desk.upload(db, author, "Moss on 100% of the roofs")
    short = Desk.upload(db, person(db, "Ödön"), "Moss on flat Élysée roofs", journal="agu")
    short.do(drafts.write, "x" * 150)
    sent = Desk.upload(db, author, "Moss on tin roofs", name="tin_2.txt").submitted()
    sent.seen_by(editor).call(reviews.assign, editor.id)
    done = Desk.upload(db, author, "Moss on old roofs").submitted()
    done.seen_by(editor).do(reviews.approve)
    return [it.id for it in (untouched, short, sent, done)]


def test_filters_and_search(db, editor, ids):
    def found(**filters):
        return [ids.index(it.id) for it in queue.page(db, editor, Filters(**filters)).items]

    assert found() == [0, 1, 2, 3]
    assert found(states=[State.SUGGESTED, State.SUBMITTED]) == [0, 2]
    assert found(journal="agu") == found(failed_checks=True) == [1]
    assert found(assignee_id=editor.id) == [2]
    assert found(unassigned=True, failed_checks=False) == [0, 3]
    assert found(search="éLYSÉE moss") == found(search="ödÖn") == [1]
    assert (found(search="%"), found(search="_"), found(search="' OR 1=1 \0\ud800")) == ([0], [2], [])


def test_paging(db, editor, ids):
    last = queue.page(db, editor, number=9, size=3)
    assert ([it.id for it in last.items], last.number, last.pages, last.total) == (ids[3:], 2, 2, 4)
    assert list(last.by_state.values()) == [1, 1, 1, 0, 1]


def test_the_next_manuscript_follows_one_that_has_left_the_selection(db, editor, ids):
    waiting = Filters(states=[State.DRAFT, State.SUBMITTED])
    following = [queue.following(db, editor, waiting, after=it) for it in (None, *ids)]
    assert following == [ids[1], ids[1], ids[2], ids[1], ids[1]]
    assert queue.following(db, editor, Filters(states=[State.DRAFT]), after=ids[1]) is None


def test_only_approved_highlights_are_downloaded(db, editor, ids):
    found = [(it.summary.id, it.highlights) for it in queue.approved(db, editor)]
    assert found == [(ids[3], (RUNOFF, COOLER, DROUGHT))]
