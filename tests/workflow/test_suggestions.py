import pytest

from paper_highlights.errors import NotFound
from paper_highlights.fitting.base import Fit, Wording
from paper_highlights.journals import load_journal
from paper_highlights.manuscript import Kind, Manuscript, Section, Sentence
from paper_highlights.pipeline import Result, Suggestion
from paper_highlights.ranking.base import Ranking
from paper_highlights.workflow import drafts, history, manuscripts, suggestions
from paper_highlights.workflow.sources import Source
from paper_highlights.workflow.terms import Act, Origin, Outcome, State
from tests.workflow.office import RUNOFF, Desk, engine, paper


class FirstWords:
    """A second fitter, whose wordings are told from the rules' at a glance."""

    notices = ()

    def fit(self, sentences, *, limit, manuscript=None):
        return [Fit(it, (Wording(" ".join(it.split()[:3]), "rewrite", True),)) for it in sentences]


def test_being_shown_is_recorded_once_and_is_not_work(db, desk, editor):
    ids = [it.id for it in desk.view.suggestions]
    foreign = Desk.upload(db, editor)
    desk.call(suggestions.mark_shown, ids[:2])
    desk.call(suggestions.mark_shown, [*ids[:3], foreign.suggestion(RUNOFF).id])
    assert [it.outcome for it in desk.view.suggestions] == [Outcome.IGNORED] * 3 + [None] * 2
    assert [it.act for it in desk.call(history.of, with_shown=True)] == [Act.ADDED] + [Act.SHOWN] * 3
    assert desk.view.summary.state is State.SUGGESTED


def test_more_suggestions_follow_the_first_until_the_paper_runs_out(desk):
    first = desk.view.suggestions
    assert desk.call(suggestions.more, fitter=engine().fitter, k=2) >= 2
    assert desk.view.suggestions[:5] == first
    while desk.call(suggestions.more, fitter=engine().fitter):
        pass
    found = desk.view.suggestions
    assert [it.rank for it in found] == list(range(1, 13))
    assert len({it.sentence for it in found}) == 12


def test_a_repeat_of_an_earlier_suggestion_comes_only_when_nothing_else_is_left(db, author):
    repeat = "In summer storms, moss cut the roof runoff by 41%."
    desk = Desk.upload(db, author, data=paper() + repeat.encode())
    desk.call(suggestions.more, fitter=None, k=20)
    assert repeat not in [it.sentence for it in desk.view.suggestions]
    desk.call(suggestions.more, fitter=None, k=20)
    assert desk.suggestion(repeat).rank > 10


def test_more_suggestions_can_be_limited_to_sections(desk):
    assert desk.call(suggestions.more, fitter=None, kinds=[Kind.METHODS]) == 2
    assert [it.section for it in desk.view.suggestions[5:]] == ["Methods", "Methods"]


def test_late_wordings_are_added_once_behind_the_one_that_was_on_show(desk):
    seen = desk.view.version
    assert desk.call(suggestions.add_wordings, fitter=FirstWords()) == 5
    assert desk.call(suggestions.add_wordings, fitter=FirstWords()) == 0
    offer = desk.suggestion(RUNOFF)
    assert [it.text for it in offer.options] == [RUNOFF, "Moss cut roof"]
    desk.call(drafts.accept, offer.id, text="Moss cut roof", version=seen)
    assert desk.bullet("Moss cut roof").outcome is Outcome.ACCEPTED


def test_suggestions_go_on_waiting_while_the_rewriter_cannot_be_had(desk):
    fallen_back = FirstWords()
    fallen_back.notices = ("Still downloading.",)
    assert desk.call(suggestions.add_wordings, fitter=fallen_back) == 0
    assert desk.suggestion(RUNOFF).awaits_wordings


def test_any_sentence_can_be_found_and_taken(desk):
    (found,) = desk.call(suggestions.search, "GUTTER gauges")
    picked = desk.call(suggestions.pick, found.sentence, fitter=engine().fitter)
    assert desk.call(suggestions.pick, found.sentence, fitter=None) == picked
    desk.do(drafts.accept, picked)
    source = desk.bullet("Gauges").source
    assert (source.origin, source.rank, source.section) == (Origin.PICKED, None, "Methods")
    with pytest.raises(NotFound):
        desk.call(suggestions.pick, "Not in the paper.", fitter=None)


def test_a_ready_result_is_stored_with_the_sentences_that_were_too_long(db, author):
    long, short = "Moss " * 30 + "grows.", "Moss is light."
    manuscript = Manuscript(sections=(Section("", Kind.OTHER, (Sentence(long, 2), Sentence(short))),))
    result = Result(
        Ranking((0.9, 0.5), "gbdt", "spring"),
        suggestions=(
            Suggestion(1, 0.5, 1, short, "Text", None, (Wording(short, "whole", True),), short, None),
        ),
        too_long=(Suggestion(1, 0.9, 0, long, "Text", 2, (), None, "Nothing can go."),),
        notices=(),
    )
    added = manuscripts.store(db, author, Source("a", b"a"), manuscript, result, journal=load_journal())
    desk = Desk(db, author, added.id)
    assert [(it.origin, it.model, it.page, it.reason) for it in desk.view.suggestions] == [
        (Origin.RANKED, "spring", None, None),
        (Origin.TOO_LONG, "spring", 2, "Nothing can go."),
    ]
    desk.accept("grows")
    assert desk.view.highlights == [long]
