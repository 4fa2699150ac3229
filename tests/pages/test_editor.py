from pages.widgets.places import QUEUE, REVIEW
from paper_highlights.workflow import drafts, reviews
from paper_highlights.workflow.terms import Role, State
from tests.pages.visiting import Visitor
from tests.workflow.office import Desk, person


def listed(visitor):
    return [title for title in ("Untouched", "Clean", "Faulty") if f"{title} roofs" in visitor.text]


def three(db, user):
    Desk.upload(db, user, "Untouched roofs", journal="agu")
    clean, faulty = Desk.upload(db, user, "Clean roofs").submitted(), Desk.upload(db, user, "Faulty roofs")
    faulty.drafted().do(drafts.write, "Moss fed 999 goats")
    faulty.do(reviews.submit)
    return clean, faulty


def test_the_queue_filters_by_state_checks_journal_and_assignee(db, user):
    clean, _ = three(db, user)
    clean.call(reviews.assign, user.id)
    assert listed(Visitor(QUEUE)) == ["Untouched", "Clean", "Faulty"]
    assert listed(Visitor(QUEUE).click("Submitted · 2")) == ["Clean", "Faulty"]
    assert listed(Visitor(QUEUE).set("selectbox", "Checks", True)) == ["Faulty"]
    assert listed(Visitor(QUEUE).set("selectbox", "Journal", "agu")) == ["Untouched"]
    assert listed(Visitor(QUEUE).set("selectbox", "Assignee", user.id)) == ["Clean"]
    assert listed(Visitor(QUEUE).set("selectbox", "Assignee", 0)) == ["Untouched", "Faulty"]


def test_approving_a_selection_leaves_out_what_is_not_clean_and_says_why(db, user):
    clean, faulty = three(db, user)
    visitor = Visitor(QUEUE)
    for tick in visitor.app.checkbox:
        tick.check()
    visitor.run().click("Approve 3 selected")
    assert "1 draft approved." in visitor.text
    assert "Faulty roofs: It does not pass every check" in visitor.text
    assert (clean.view.summary.state, faulty.view.summary.state) == (State.APPROVED, State.SUBMITTED)


def test_the_desk_shows_warnings_and_history_and_takes_an_assignee(db, user):
    _, faulty = three(db, user)
    visitor = Visitor(REVIEW, manuscript=faulty.id).set("selectbox", "Assignee", user.id)
    assert "999 is nowhere in the manuscript" in visitor.text
    assert "Local user sent the draft for review" in visitor.text
    assert faulty.view.summary.assignee == user


def test_a_return_needs_a_comment(db, user):
    desk = Desk.upload(db, user).submitted()
    visitor = Visitor(REVIEW, manuscript=desk.id).click("Return").click("Return and go on")
    assert "Add a comment" in visitor.text
    assert desk.view.summary.state is State.SUBMITTED


def test_empty_pages_say_that_they_are_empty():
    assert "No manuscripts here" in Visitor(QUEUE).text
    assert "Nothing waits for review" in Visitor(REVIEW).text
    assert "Nothing to chart yet" in Visitor("pages/editor/charts.py").text


def test_an_editor_hands_a_manuscript_to_its_author_who_decides_on_consent(db, monkeypatch):
    editor, author = person(db, "Editor", Role.EDITOR), person(db, "Author")
    desk = Desk.upload(db, editor)
    monkeypatch.setattr("pages.shell.signin.visitor", lambda: editor)
    visitor = Visitor(manuscript=desk.id)
    visitor.app.menu_button[0].click("Hand over to its author")
    address = ("text_input", "The e-mail address that the author signs in with")
    visitor.run().submit("Hand over", {address: author.email})
    assert desk.view.summary.owner == author
    assert not visitor.app.checkbox

    monkeypatch.setattr("pages.shell.signin.visitor", lambda: author)
    visitor = Visitor(manuscript=desk.id)
    for agreed in (True, False):
        visitor.app.checkbox[0].set_value(agreed)
        visitor.run()
        assert desk.view.summary.consent is agreed
