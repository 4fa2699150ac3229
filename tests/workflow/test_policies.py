"""Every role against every function of the workflow."""

import importlib
import inspect
import pkgutil
from dataclasses import dataclass
from pathlib import Path

import pytest

from paper_highlights import workflow
from paper_highlights.errors import InvalidAction, NotAllowed, NotFound
from paper_highlights.journals import load_journal
from paper_highlights.manuscript import Paper
from paper_highlights.pipeline import suggest
from paper_highlights.reading import read_text
from paper_highlights.workflow import (
    drafts,
    feedback,
    history,
    importing,
    manuscripts,
    people,
    policies,
    queue,
    reviews,
    revisions,
    statistics,
    suggestions,
    workspace,
)
from paper_highlights.workflow.manuscripts import Intake
from paper_highlights.workflow.policies import Action
from paper_highlights.workflow.sources import Source
from paper_highlights.workflow.terms import Role
from tests.store.databases import rows
from tests.workflow.office import COOLER, RUNOFF, Desk, engine, paper, person

EVERYONE = {"owner", "stranger", "editor", "admin"}
INVOLVED = {"owner", "editor", "admin"}
STAFF = {"editor", "admin"}
TEXT = read_text("Moss is light. It holds rain.")


@dataclass
class Scene:
    """The person who acts, and the manuscript as its owner sees it."""

    actor: Desk
    owner: Desk
    folder: Path

    def anywhere(self, function, *arguments, **options):
        return function(self.actor.db, self.actor.user, *arguments, **options)

    def here(self, function, *arguments, **options):
        return self.actor.call(function, *arguments, **options)

    def on_draft(self, function, *arguments, **options):
        return self.here(function, *arguments, version=self.owner.view.version, **options)

    @property
    def offer(self):
        return self.owner.suggestion(COOLER).id

    @property
    def bullet(self):
        return self.owner.bullet(RUNOFF).id


def _store(it, function):
    result = suggest(TEXT, engine=engine(), journal=load_journal())
    it.anywhere(function, Source("b", b"b"), TEXT, result, journal=load_journal())


def _undo(it, function):
    if it.actor.user.name != "stranger":
        it.on_draft(drafts.write, "Mine to undo")
    it.on_draft(function)


RULES = {
    manuscripts.add: (
        EVERYONE,
        lambda it, f: it.anywhere(f, Source("a", b"a"), lambda: TEXT, Intake(engine())),
    ),
    manuscripts.add_file: (
        EVERYONE,
        lambda it, f: it.anywhere(f, paper(), name="a.txt", intake=Intake(engine())),
    ),
    manuscripts.add_text: (EVERYONE, lambda it, f: it.anywhere(f, "Moss is light.", intake=Intake(engine()))),
    manuscripts.add_paper: (
        EVERYONE,
        lambda it, f: it.anywhere(f, Paper("a", TEXT), intake=Intake(engine())),
    ),
    manuscripts.store: (EVERYONE, _store),
    manuscripts.mine: (EVERYONE, Scene.anywhere),
    workspace.view: (INVOLVED, Scene.here),
    history.of: (INVOLVED, Scene.here),
    manuscripts.file_of: (INVOLVED, Scene.here),
    suggestions.mark_shown: (INVOLVED, lambda it, f: it.here(f, [it.offer])),
    suggestions.more: (INVOLVED, lambda it, f: it.here(f, fitter=None, k=1)),
    suggestions.add_wordings: (INVOLVED, lambda it, f: it.here(f, fitter=engine().fitter)),
    suggestions.search: (INVOLVED, lambda it, f: it.here(f, "moss")),
    suggestions.pick: (
        INVOLVED,
        lambda it, f: it.here(f, "City drains overflow in heavy storms.", fitter=None),
    ),
    drafts.accept: (INVOLVED, lambda it, f: it.on_draft(f, it.offer)),
    drafts.reject: (INVOLVED, lambda it, f: it.on_draft(f, it.offer)),
    drafts.restore: (INVOLVED, lambda it, f: it.on_draft(f, it.offer)),
    drafts.write: (INVOLVED, lambda it, f: it.on_draft(f, "Moss is light")),
    drafts.edit: (INVOLVED, lambda it, f: it.on_draft(f, it.bullet, f"{RUNOFF}!")),
    drafts.move: (INVOLVED, lambda it, f: it.on_draft(f, it.bullet, to=1)),
    drafts.undo: (INVOLVED, _undo),
    revisions.set_journal: (INVOLVED, lambda it, f: it.here(f, "agu", fitter=None)),
    revisions.correct: (
        INVOLVED,
        lambda it, f: it.here(f, revisions.Correction(it.owner.view.reading, title="New"), engine=engine()),
    ),
    revisions.revise: (
        INVOLVED,
        lambda it, f: it.here(f, paper("Moss again"), name="b.txt", engine=engine()),
    ),
    revisions.rank_again: (INVOLVED, lambda it, f: it.here(f, engine=engine())),
    reviews.comment: (INVOLVED, lambda it, f: it.here(f, "A word")),
    reviews.submit: (INVOLVED, Scene.on_draft),
    reviews.reopen: (INVOLVED, Scene.here),
    reviews.assign: (STAFF, lambda it, f: it.here(f, None)),
    reviews.approve: (STAFF, Scene.on_draft),
    reviews.send_back: (STAFF, lambda it, f: it.on_draft(f, "Shorter, please")),
    reviews.approve_clean: (STAFF, lambda it, f: it.anywhere(f, {it.owner.id: it.owner.view.version})),
    drafts.remove: (INVOLVED, lambda it, f: it.on_draft(f, it.bullet)),
    queue.page: (STAFF, Scene.anywhere),
    queue.following: (STAFF, lambda it, f: it.anywhere(f, queue.EVERYTHING)),
    queue.approved: (STAFF, Scene.anywhere),
    statistics.of_work: (STAFF, Scene.anywhere),
    importing.import_files: (STAFF, lambda it, f: it.anywhere(f, [], intake=Intake(engine()))),
    importing.import_paths: (STAFF, lambda it, f: it.anywhere(f, [], intake=Intake(engine()))),
    people.everyone: (STAFF, Scene.anywhere),
    people.editors: (STAFF, Scene.anywhere),
    people.find: (STAFF, lambda it, f: it.anywhere(f, "owner@example.org")),
    people.grant: ({"admin"}, lambda it, f: it.anywhere(f, "new@example.org", Role.EDITOR)),
    feedback.export: ({"admin"}, lambda it, f: it.anywhere(f, it.folder / "out.jsonl")),
    feedback.preview: ({"admin"}, Scene.anywhere),
    feedback.since: ({"admin"}, lambda it, f: it.anywhere(f, None)),
    policies.check: ({"admin"}, lambda it, f: it.anywhere(f, Action.MANAGE_MODELS)),
    manuscripts.set_consent: ({"owner"}, lambda it, f: it.here(f, True)),
    manuscripts.hand_over: ({"admin"}, lambda it, f: it.here(f, email="new@example.org")),
    manuscripts.delete: ({"owner", "admin"}, Scene.here),
}


def test_no_use_case_is_missing_from_the_table():
    found = pkgutil.walk_packages(workflow.__path__, f"{workflow.__name__}.")
    use_cases = {
        function
        for module in found
        for name, function in inspect.getmembers(importlib.import_module(module.name), inspect.isfunction)
        if not name.startswith("_") and list(inspect.signature(function).parameters)[:2] == ["db", "user"]
    }
    assert use_cases == RULES.keys()


@pytest.mark.parametrize("who", sorted(EVERYONE))
def test_every_role_against_every_action(db, who, tmp_path):
    """The table's order is one in which each action is possible, so only the role can stand in its way."""
    owner = Desk.upload(db, person(db, "owner"))
    owner.accept(RUNOFF)
    actor = person(db, who, Role(who) if who in STAFF else Role.AUTHOR)
    scene = Scene(owner.seen_by(actor), owner, tmp_path)
    for function, (permitted, act) in RULES.items():
        if who in permitted:
            act(scene, function)
            continue
        before = rows(db)
        with pytest.raises((NotAllowed, NotFound), match=r"You may not|no manuscript of yours"):
            act(scene, function)
        assert rows(db) == before, function.__name__


def test_someone_elses_link_looks_like_one_that_never_was(db, desk):
    messages = []
    for manuscript_id in (desk.id, "m0", "\0'\ud800"):
        with pytest.raises(NotFound) as refusal:
            workspace.view(db, person(db, "Stranger"), manuscript_id)
        messages.append(str(refusal.value))
    assert len(set(messages)) == 1


def test_an_author_cannot_change_a_draft_under_review_or_take_back_an_approval(desk, editor):
    desk.submitted()
    assert desk.view.allowed == {Action.VIEW, Action.COMMENT, Action.REOPEN, Action.CONSENT, Action.DELETE}
    with pytest.raises(InvalidAction, match="sent for review"):
        desk.edit("runoff", "Changed")
    desk.seen_by(editor).do(reviews.approve)
    with pytest.raises(InvalidAction, match="approved"):
        desk.call(reviews.reopen)


def test_editors_look_after_what_was_imported_on_the_command_line(db, editor):
    imported = Desk.upload(db, people.local_user(db)).seen_by(editor)
    imported.call(manuscripts.set_consent, True)
    imported.call(manuscripts.hand_over, email="author@example.org")
    assert not {Action.CONSENT, Action.HAND_OVER, Action.DELETE} & imported.view.allowed
