import threading

import pytest

from pages.shell import services
from paper_highlights.fitting.base import Fit, Wording
from paper_highlights.manuscript import Kind
from paper_highlights.models import hub
from paper_highlights.ranking.gbdt.ranker import GbdtRanker
from paper_highlights.workflow import drafts, manuscripts
from paper_highlights.workflow.terms import Outcome
from tests.pages.visiting import Visitor
from tests.workflow.office import COOLER, DROUGHT, RUNOFF, Desk, paper

PASTE_FIELD = ("text_area", "The whole paper, or just its abstract")


@pytest.fixture
def desk(db, user):
    return Desk.upload(db, user)


def paste(text):
    return Visitor().click("Paste text").submit("Suggest highlights", {PASTE_FIELD: text})


def open_view(visitor, desk, name):
    visitor.app.session_state[f"tabs-{desk.id}-0"] = name
    return visitor


def test_pasted_text_leads_to_its_suggestions_and_the_same_again_to_its_draft(db, user):
    visitor = paste(paper().decode())
    assert len(visitor.buttons("Accept")) == 5
    visitor.click("Accept")

    again = paste(paper().decode())
    assert "You have added this manuscript before" in again.text
    assert len(again.buttons("Accept")) == 4
    assert len(manuscripts.mine(db, user)) == 1


def test_pasting_nothing_is_refused_in_the_dialog(db, user):
    assert "The pasted text is empty" in paste("  ").text
    assert manuscripts.mine(db, user) == []


def test_an_earlier_manuscript_opens_from_the_list(desk):
    visitor = Visitor()
    assert "Moss on flat roofs" in visitor.text
    assert len(visitor.click("Open").buttons("Accept")) == 5
    assert visitor.click("All manuscripts").app.file_uploader


def test_a_link_to_nothing_says_so():
    visitor = Visitor(manuscript="m0")
    assert "There is no manuscript of yours at this link" in visitor.text
    assert visitor.click("All manuscripts").app.file_uploader


def test_no_click_ranks_again(desk, monkeypatch):
    monkeypatch.setattr(GbdtRanker, "score", lambda *_: pytest.fail("It ranked again."))
    visitor = Visitor(manuscript=desk.id)
    for label in ("Accept", "Reject", "Restore", "Undo", "More suggestions", "Remove"):
        visitor.click(label)
    visitor.set("selectbox", "Journal", "agu")
    assert (len(desk.view.suggestions), desk.view.journal.name) == (8, "agu")


def test_suggestions_can_be_fewer_or_from_some_sections_only(desk):
    visitor = Visitor(manuscript=desk.id)
    assert len(visitor.set("number_input", "How many", 2).buttons("Accept")) == 2
    visitor.set("multiselect", "Sections", [Kind.METHODS]).click("Accept").click("Accept")
    assert [it.source.kind for it in desk.view.bullets] == [Kind.METHODS, Kind.METHODS]


def test_only_what_is_drawn_counts_as_shown(db, user):
    desk = Desk.upload(db, user, k=3)
    assert {it.outcome for it in desk.view.suggestions} == {None}
    Visitor(manuscript=desk.id)
    assert {it.outcome for it in desk.view.suggestions} == {Outcome.IGNORED}


def test_correcting_the_abstract_gives_new_suggestions_and_keeps_the_draft(desk):
    desk.accept(RUNOFF)
    visitor = Visitor(manuscript=desk.id)
    open_view(visitor, desk, "What was read").run()
    open_view(visitor, desk, "What was read").submit(
        "Save and suggest again",
        {
            ("text_area", "Abstract"): "We found that lichen halved the cost of draining flat roofs.",
            ("selectbox", "Kind of section"): Kind.BACKGROUND,
        },
    )
    assert "lichen halved the cost" in visitor.text.lower()
    assert desk.view.manuscript.sections[1].kind is Kind.BACKGROUND
    assert desk.view.highlights == [RUNOFF]


def test_highlights_in_the_file_are_loaded(db, user):
    data = paper().replace(
        b"Abstract", f"Highlights\n\n• {RUNOFF}\n• {COOLER}\n• {DROUGHT}\n\nAbstract".encode()
    )
    visitor = Visitor(manuscript=Desk.upload(db, user, data=data).id)
    assert "The highlights that were in your file are loaded here" in visitor.text
    assert "Fits the journal" in visitor.text


def test_a_reading_warning_is_shown(db, user):
    desk = Desk.upload(db, user, data=paper().replace(b"Abstract", b"Background"))
    assert desk.view.manuscript.warnings[0] in Visitor(manuscript=desk.id).text


def test_ones_own_journal_is_added_and_used(desk):
    visitor = Visitor(manuscript=desk.id).click("Rules")
    assert "Source: https://www.elsevier.com" in visitor.text
    visitor.submit(
        "Add and use it", {("text_input", "Name"): "Roof Letters", ("number_input", "Most characters"): 60}
    )
    assert "Roof Letters: 3 to 5 highlights of up to 60 characters" in visitor.text
    assert desk.view.journal.max_length == 60


def test_a_click_on_a_stale_page_is_refused_and_a_typed_note_stays(desk):
    desk.drafted()
    visitor = Visitor(manuscript=desk.id).click("Send for review")
    desk.do(drafts.write, "Written in another tab")
    visitor.submit("Send", {("text_area", "A note for the editor, if you like"): "Please be quick"})
    assert "changed in another tab" in visitor.text
    assert "Please be quick" in visitor.text
    assert desk.view.summary.submitted_at is None


def test_a_damaged_database_gets_a_plain_message(home):
    home.mkdir()
    (home / "highlights.db").write_bytes(b"not a database" * 100)
    assert "is damaged, or is not a database" in Visitor().text


class SlowRewriter:
    notices = ()

    def __init__(self):
        self.may_answer = threading.Event()

    def fit(self, sentences, *, limit, manuscript=None):
        self.may_answer.wait(120)
        return [Fit(it, (Wording("A late wording", "rewrite", True),)) for it in sentences]


def with_rewriter(monkeypatch, rewriter):
    fitters = {"auto": rewriter, "rules": services.quick_fitter()}
    monkeypatch.setenv("HIGHLIGHTS_FIT", "auto")
    monkeypatch.setattr(services, "load_fitter_by_name", fitters.get)


def once_rewritten(visitor, desk):
    visitor.app.session_state[f"rewriting-{desk.id}-0"].outcome.result(120)
    return visitor.run()


def test_sentences_come_at_once_and_rewrites_as_they_come(desk, monkeypatch):
    with_rewriter(monkeypatch, rewriter := SlowRewriter())
    visitor = Visitor(manuscript=desk.id).click("Accept")
    assert len(desk.view.bullets) == 1
    assert "Looking for more ways to say it" in visitor.text
    assert "A late wording" not in visitor.text

    rewriter.may_answer.set()
    assert "A late wording" in once_rewritten(visitor, desk).text
    assert "Looking for more" not in visitor.text


def test_without_the_rewriter_the_page_says_why(desk, monkeypatch):
    with_rewriter(monkeypatch, rewriter := SlowRewriter())
    rewriter.notices = ("Its base could not be downloaded.",)
    rewriter.may_answer.set()
    text = once_rewritten(Visitor(manuscript=desk.id), desk).text
    assert "Sentences were only trimmed" in text
    assert "Its base could not be downloaded." in text


def test_a_fallback_is_said_in_plain_words_with_its_reason(home, monkeypatch):
    (home / "models").mkdir(parents=True)
    (home / "models" / "active.json").write_text('{"thext": "lost"}')
    monkeypatch.setenv("HIGHLIGHTS_RANKER", "auto")
    text = paste(paper().decode()).text
    assert "A simpler method than usual chose these." in text
    assert "There is no model called 'lost'" in text


def test_suggesting_again_uses_the_model_that_is_active_now(desk):
    desk.accept(RUNOFF)
    visitor = Visitor(manuscript=desk.id)
    visitor.app.menu_button[0].click("Suggest again")
    assert "Here are new suggestions" in visitor.run().text
    assert (desk.view.ranking.model, desk.view.highlights) == ("shipped-gbdt", [RUNOFF])


def test_a_download_shows_its_progress(monkeypatch):
    download = hub.Download(hub.Base("some/base"), received=30_000_000, total=120_000_000)
    monkeypatch.setattr(hub, "downloads", lambda: [download])
    (progress,) = Visitor().app.get("progress")
    assert progress.proto.value == 25
    assert "30 of 120 MB" in progress.proto.text
