import json

import pytest

from paper_highlights.errors import Conflict, InvalidAction
from paper_highlights.workflow import drafts, history, people, reviews
from paper_highlights.workflow.terms import Act, State
from tests.workflow.office import COOLER, DROUGHT, RUNOFF, Desk, paper


def test_from_the_author_to_the_editor_and_back(desk, editor):
    review = desk.submitted().seen_by(editor)
    review.edit("runoff", "Moss cut runoff by 41%")
    review.do(drafts.remove, review.bullet("cooler").id)
    review.do(drafts.write, "Wet mats weighed less than snow")
    review.do(reviews.send_back, "Please check\nthe first.")
    view = desk.view
    assert [(it.text, it.author_text, it.changed_by_editor) for it in view.bullets] == [
        ("Moss cut runoff by 41%", RUNOFF, True),
        (DROUGHT, DROUGHT, False),
        ("Wet mats weighed less than snow", None, True),
    ]
    assert (view.summary.state, view.struck) == (State.RETURNED, (COOLER,))
    assert [(it.who, it.text) for it in view.comments] == [("Editor", "Please check\nthe first.")]
    desk.edit("runoff", "Moss cut storm runoff by 41%")
    assert not desk.bullet("runoff").changed_by_editor
    desk.do(reviews.submit)
    review.do(reviews.approve)
    assert [(it.who, it.act) for it in desk.call(history.of)[-4:]] == [
        ("Editor", Act.RETURNED),
        ("Author", Act.EDITED),
        ("Author", Act.SUBMITTED),
        ("Editor", Act.APPROVED),
    ]


def test_the_local_user_is_the_editor_of_their_own_submitted_draft(db):
    desk = Desk.upload(db, people.local_user(db)).submitted()
    desk.edit("runoff", "Moss cut runoff")
    assert desk.bullet("runoff").author_text == RUNOFF


def test_an_approved_draft_changes_only_after_it_is_reopened(desk, editor):
    review = desk.submitted().seen_by(editor)
    review.do(reviews.approve)
    with pytest.raises(InvalidAction, match="it has been approved"):
        review.edit("runoff", "Changed")
    review.call(reviews.reopen)
    desk.edit("runoff", "Changed")
    assert (desk.view.summary.state, desk.view.summary.approved_at) == (State.DRAFT, None)


def test_suggestions_alone_can_be_neither_submitted_nor_approved(desk, editor):
    for who, action in ((desk, reviews.submit), (desk.seen_by(editor), reviews.approve)):
        with pytest.raises(InvalidAction, match="empty"):
            who.do(action)


def test_returning_needs_a_reason(desk, editor):
    with pytest.raises(InvalidAction, match="Add a comment"):
        desk.submitted().seen_by(editor).do(reviews.send_back, "  ")


def test_an_editor_cannot_approve_text_that_they_have_not_seen(desk, editor):
    seen = desk.submitted().view.version
    desk.call(reviews.reopen)
    desk.edit("runoff", "Moss ends all floods")
    desk.do(reviews.submit)
    with pytest.raises(Conflict, match="by Author"):
        desk.seen_by(editor).call(reviews.approve, version=seen)


def test_approving_a_selection_takes_only_the_clean_ones(db, author, editor):
    clean, short, moved_on = (Desk.upload(db, author, f"Moss on {it} roofs") for it in ("red", "old", "tin"))
    record = {"abstract": paper().decode(), "highlights": [RUNOFF, COOLER, DROUGHT]}
    unseen = Desk.upload(db, author, data=json.dumps(record).encode(), name="a.jsonl")
    clean.submitted()
    short.accept(RUNOFF)
    short.do(reviews.submit)
    selection = {it.id: it.view.version for it in (clean, short, unseen, moved_on)} | {"gone": 1}
    moved_on.submitted()
    done = reviews.approve_clean(db, editor, selection)
    assert done.approved == (clean.id,)
    assert "every check" in done.skipped[short.id]
    assert "Nobody has looked" in done.skipped[unseen.id]
    assert "was changed" in done.skipped[moved_on.id]
    assert [it.view.summary.state for it in (clean, short)] == [State.APPROVED, State.SUBMITTED]


def test_only_an_editor_can_be_assigned(desk, editor):
    review = desk.seen_by(editor)
    review.call(reviews.assign, editor.id)
    with pytest.raises(InvalidAction, match="only be given to an editor"):
        review.call(reviews.assign, desk.user.id)
    assert desk.view.summary.assignee == editor
