import pytest

from paper_highlights.engine import Engine
from paper_highlights.errors import Conflict, InvalidAction, UnreadableManuscript
from paper_highlights.journals import add_journal
from paper_highlights.manuscript import Kind
from paper_highlights.ranking.base import Ranking
from paper_highlights.workflow import manuscripts, revisions
from paper_highlights.workflow.revisions import Correction
from tests.workflow.office import COOLER, DROUGHT, RUNOFF, Desk, engine, paper

REVISED = paper().replace(b"41%", b"14%")


class Newer:
    def score(self, manuscript):
        return Ranking(tuple(1 / (1 + at) for at in range(len(manuscript.sentences))), "gbdt", "newer")


def test_the_draft_stays_and_is_checked_against_a_revised_file(desk):
    desk.drafted()
    assert desk.view.summary.failed_checks == 0
    desk.call(revisions.revise, REVISED, name="second.txt", engine=Engine(Newer(), engine().fitter))
    view = desk.view
    assert view.highlights == [RUNOFF, COOLER, DROUGHT]
    assert [bool(it.check.problems) for it in view.bullets] == [True, False, False]
    assert view.summary.failed_checks > 0
    assert (view.bullets[0].source.sentence, view.bullets[0].source.model) == (f"{RUNOFF}.", "abstract-end")
    assert {it.model for it in view.suggestions} == {"newer"}
    assert desk.call(manuscripts.file_of).name == "second.txt"


def test_what_was_decided_is_not_offered_again(desk):
    desk.accept(COOLER)
    desk.reject(DROUGHT)
    desk.call(revisions.revise, REVISED, name="second.txt", engine=engine())
    offered = [it.sentence for it in desk.view.suggestions]
    assert "Moss cut roof runoff by 14% in summer storms." in offered
    assert not {f"{COOLER}.", f"{DROUGHT}."} & set(offered)


def test_either_version_of_the_file_opens_the_same_draft(db, desk):
    assert desk.call(revisions.revise, REVISED, name="second.txt", engine=engine())
    assert not desk.call(revisions.revise, REVISED, name="third.txt", engine=engine())
    assert Desk.upload(db, desk.user).id == Desk.upload(db, desk.user, data=REVISED).id == desk.id
    assert desk.call(revisions.revise, paper(), name="first-again.txt", engine=engine())


def test_a_revision_that_cannot_be_used_changes_nothing(db, desk):
    Desk.upload(db, desk.user, data=REVISED)
    before = desk.view
    with pytest.raises(UnreadableManuscript):
        desk.call(revisions.revise, b"", name="empty.docx", engine=engine())
    with pytest.raises(InvalidAction, match="a manuscript of its own"):
        desk.call(revisions.revise, REVISED, name="second.txt", engine=engine())
    assert desk.view == before


def test_a_corrected_abstract_gives_new_suggestions_and_keeps_the_draft(desk):
    desk.accept(RUNOFF)
    abstract = "Wet mats weighed less than snow does. Birds nested in the moss."
    correction = Correction(desk.view.reading, title="Birds", abstract=abstract, kinds={4: Kind.DISCUSSION})
    assert desk.call(revisions.correct, correction, engine=engine())
    view = desk.view
    assert (view.summary.title, view.manuscript.abstract, view.highlights) == ("Birds", abstract, [RUNOFF])
    assert view.manuscript.sections[-1].kind is Kind.DISCUSSION
    assert view.suggestions[0].sentence == "Birds nested in the moss."
    assert sum("Wet mats" in it.text for it in view.manuscript.sentences) == 1
    with pytest.raises(Conflict):
        desk.call(revisions.correct, correction, engine=engine())


def test_a_correction_that_changes_nothing_is_not_a_new_reading(desk):
    view = desk.view
    assert not desk.call(
        revisions.correct, Correction(view.reading, abstract=view.manuscript.abstract), engine=engine()
    )
    assert desk.view == view


def test_a_newer_model_can_suggest_again_and_the_draft_keeps_the_old_ones_name(desk):
    desk.accept(RUNOFF)
    assert not desk.call(revisions.rank_again, engine=engine())
    assert desk.call(revisions.rank_again, engine=Engine(Newer(), None))
    assert (desk.view.suggestions[0].model, desk.view.bullets[0].source.model) == ("newer", "abstract-end")


def test_another_journal_brings_its_limit_and_its_removal_loses_nothing(desk, home):
    terse = add_journal("Terse", min_count=1, max_count=3, max_length=40)
    desk.drafted().call(revisions.set_journal, terse.name, fitter=engine().fitter)
    view = desk.view
    assert (view.journal, len(view.check.blocking), view.summary.failed_checks) == (terse, 3, 3)
    assert all(it.fits == (it.length <= 40) for offer in view.suggestions for it in offer.options)
    (home / "journals.toml").unlink()
    assert (desk.view.journal.name, len(desk.view.bullets)) == ("elsevier", 3)
