from concurrent.futures import ThreadPoolExecutor

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from paper_highlights.errors import Conflict, InvalidAction, NotFound
from paper_highlights.store import open_database
from paper_highlights.workflow import drafts, history, people
from paper_highlights.workflow.terms import Act, Outcome, State
from tests.workflow.office import COOLER, DROUGHT, RUNOFF, Desk


def test_an_accepted_suggestion_is_there_after_a_restart(desk, settings):
    desk.accept(RUNOFF)
    with open_database(settings) as again:
        view = Desk(again, desk.user, desk.id).view
    assert view.highlights == [RUNOFF]
    assert view.summary.state is State.DRAFT
    assert view.bullets[0].source.section == "Abstract"


def test_accepted_means_an_offered_wording_unchanged(desk):
    desk.accept(RUNOFF)
    desk.edit("runoff", "Moss cut runoff by 41%")
    assert (desk.bullet("runoff").outcome, desk.bullet("runoff").suggested) == (Outcome.EDITED, RUNOFF)
    desk.edit("runoff", RUNOFF)
    assert desk.bullet("runoff").outcome is Outcome.ACCEPTED


def test_a_wording_changed_before_it_is_accepted_counts_as_edited(desk):
    desk.accept(RUNOFF, "Moss cut runoff")
    assert (desk.bullet("runoff").outcome, desk.bullet("runoff").suggested) == (Outcome.EDITED, RUNOFF)


def test_a_long_bullet_is_kept_whole_and_marked(desk):
    desk.do(drafts.write, "Moss " * 400 + "\r\n  ends here ")
    assert desk.view.highlights == ["Moss " * 400 + "ends here"]
    assert "length" in [problem.kind for problem in desk.view.bullets[0].check.problems]


def test_text_that_a_database_cannot_hold_is_mended(desk):
    desk.do(drafts.write, "a\0b \ud800 '; DROP TABLE entries; -- 🌱")
    assert desk.view.highlights == ["ab \ufffd '; DROP TABLE entries; -- 🌱"]


def test_an_empty_bullet_and_a_second_accept_are_refused(desk):
    desk.accept(RUNOFF)
    with pytest.raises(InvalidAction, match="cannot be empty"):
        desk.edit("runoff", " \n")
    with pytest.raises(InvalidAction, match="already"):
        desk.accept(RUNOFF)
    assert desk.view.highlights == [RUNOFF]


def test_bullets_keep_their_ids_when_moved_and_a_removed_one_is_open_again(desk):
    desk.reject("Flat roofs")
    ids = [bullet.id for bullet in desk.drafted().view.bullets]
    desk.do(drafts.move, ids[2], to=0)
    desk.do(drafts.move, ids[0], to=99)
    assert [bullet.id for bullet in desk.view.bullets] == [ids[2], ids[1], ids[0]]
    desk.do(drafts.remove, ids[1])
    assert desk.view.highlights == [DROUGHT, RUNOFF]
    assert desk.suggestion(COOLER).outcome is Outcome.IGNORED
    assert desk.suggestion("Flat roofs").outcome is Outcome.REJECTED


def test_a_rejection_can_be_taken_back_or_turned_into_an_acceptance(desk):
    desk.accept(RUNOFF)
    desk.reject(RUNOFF)
    desk.reject(COOLER)
    assert desk.view.highlights == []
    desk.do(drafts.restore, desk.suggestion(RUNOFF).id)
    desk.accept(COOLER)
    assert [desk.suggestion(it).outcome for it in (RUNOFF, COOLER)] == [Outcome.IGNORED, Outcome.ACCEPTED]


def test_undoing_everything_leaves_a_manuscript_that_nobody_has_acted_on(desk):
    desk.accept(RUNOFF)
    desk.reject(COOLER)
    assert desk.view.undoable is Act.REJECTED
    desk.do(drafts.undo)
    desk.do(drafts.undo)
    assert (desk.view.highlights, desk.view.summary.state, desk.view.undoable) == ([], State.SUGGESTED, None)
    with pytest.raises(InvalidAction, match="nothing to undo"):
        desk.do(drafts.undo)
    acts = [event.act for event in desk.call(history.of)]
    assert acts == [Act.ADDED, Act.ACCEPTED, Act.REJECTED, Act.UNDONE, Act.UNDONE]


def test_a_run_of_typing_is_one_edit_to_undo_and_in_the_history(desk):
    desk.accept(RUNOFF)
    for text in ("Moss cut", "Moss cut run", "Moss cut runoff"):
        desk.edit("Moss cut", text)
    edits = [event for event in desk.call(history.of) if event.act is Act.EDITED]
    assert [(event.who, event.before, event.text) for event in edits] == [
        ("Author", RUNOFF, "Moss cut runoff")
    ]
    desk.do(drafts.undo)
    assert desk.view.highlights == [RUNOFF]


def test_nobody_undoes_someone_elses_change(desk, editor):
    desk.accept(RUNOFF)
    desk.seen_by(editor).edit("runoff", "Moss cut runoff")
    with pytest.raises(InvalidAction, match="someone else's"):
        desk.do(drafts.undo)


def test_the_second_of_two_tabs_is_told_and_overwrites_nothing(desk, editor):
    seen = desk.accept(RUNOFF)
    bullet = desk.bullet("runoff").id
    desk.call(drafts.edit, bullet, "First tab", version=seen)
    with pytest.raises(Conflict, match="in another tab"):
        desk.call(drafts.edit, bullet, "Second tab", version=seen)
    with pytest.raises(Conflict, match="by Author"):
        desk.seen_by(editor).call(drafts.remove, bullet, version=seen)
    assert desk.view.highlights == ["First tab"]


def test_of_eight_simultaneous_writes_to_one_version_exactly_one_is_saved(desk):
    seen = desk.view.version

    def attempt(number):
        try:
            desk.call(drafts.write, f"Bullet {number}", version=seen)
        except Conflict:
            return None
        return f"Bullet {number}"

    with ThreadPoolExecutor(8) as pool:
        saved = [text for text in pool.map(attempt, range(8)) if text]
    assert len(saved) == 1
    assert desk.view.highlights == saved


def test_another_manuscripts_suggestion_cannot_be_accepted(db, desk, editor):
    foreign = Desk.upload(db, editor).suggestion(RUNOFF)
    with pytest.raises(NotFound):
        desk.do(drafts.accept, foreign.id)


_STEP = st.tuples(st.sampled_from(["accept", "reject", "write", "edit", "move", "remove"]), st.integers(0, 4))


@settings(max_examples=12, suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(st.lists(_STEP, max_size=8))
def test_undo_retraces_any_sequence_of_actions(sqlite, steps):
    desk = Desk.upload(sqlite, people.local_user(sqlite))

    def content():
        view = desk.view
        rejected = [it.id for it in view.suggestions if it.outcome is Outcome.REJECTED]
        return [(it.id, it.text, it.outcome) for it in view.bullets], rejected

    trail, typing_in = [], None
    for number, (step, place) in enumerate(steps):
        view, before = desk.view, content()
        offer = view.suggestions[place]
        bullet = view.bullets[place % len(view.bullets)].id if view.bullets else None
        if step == "accept" and offer.outcome not in (Outcome.ACCEPTED, Outcome.EDITED):
            desk.do(drafts.accept, offer.id)
        elif step == "reject":
            desk.do(drafts.reject, offer.id)
        elif step == "write":
            desk.do(drafts.write, f"Written {number}")
        elif step == "edit" and bullet:
            desk.do(drafts.edit, bullet, f"Edited {number}")
        elif step == "move" and bullet:
            desk.do(drafts.move, bullet, to=0)
        elif step == "remove" and bullet:
            desk.do(drafts.remove, bullet)
        if desk.view.version != view.version:
            if step != "edit" or typing_in != bullet:
                trail.append(before)
            typing_in = bullet if step == "edit" else None
    for expected in reversed(trail):
        desk.do(drafts.undo)
        assert content() == expected
    assert desk.view.undoable is None
