import pytest

from paper_highlights.manuscript import Kind
from paper_highlights.workflow import drafts, reviews, statistics, suggestions
from tests.workflow.office import COOLER, DROUGHT, RUNOFF, Desk


def test_what_became_of_the_suggestions_that_were_shown(db, desk, editor):
    only_opened = Desk.upload(db, editor)
    only_opened.call(suggestions.mark_shown, [it.id for it in only_opened.view.suggestions])
    desk.accept(DROUGHT)
    desk.accept(COOLER, "Covered roofs stayed 6 degrees cooler by day")
    desk.reject(RUNOFF)
    desk.accept("twelve roofs")
    desk.do(drafts.undo)
    desk.do(drafts.write, "Moss is light")
    desk.do(reviews.submit)
    desk.seen_by(editor).do(reviews.approve)
    found = statistics.of_work(db, editor)
    assert found.by_rank == {1: {"accepted": 1}, 2: {"edited": 1}, 3: {"rejected": 1}, 4: {"ignored": 1}}
    each_once = {"accepted": 1, "edited": 1, "rejected": 1, "ignored": 1}
    assert (found.by_section, found.by_model) == ({Kind.ABSTRACT: each_once}, {"abstract-end": each_once})
    assert (found.written, found.edited_shares) == (1, (pytest.approx(0.25),))
    assert 0 < found.hours_in_review[0] < found.hours_to_approval[0]
    assert statistics.of_work(db, editor, journal="agu").by_rank == {}
