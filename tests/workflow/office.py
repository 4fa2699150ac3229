"""Builders for tests that need manuscripts in a database. The paper is made up."""

from dataclasses import replace
from functools import cache

from paper_highlights.engine import load_engine
from paper_highlights.workflow import drafts, manuscripts, people, reviews, revisions, suggestions, workspace
from paper_highlights.workflow.manuscripts import Intake
from paper_highlights.workflow.terms import Role

ISSUER = "https://login.example.org"
PAPER = """{title}

Abstract

Flat roofs shed rain quickly. We covered twelve roofs with moss for two summers. \
Moss cut roof runoff by 41% in summer storms. Covered roofs stayed 6 degrees cooler at noon. \
Moss mats survived nine weeks without rain.

Introduction

City drains overflow in heavy storms. Deep soil is too heavy for most old buildings.

Methods

Gauges under each gutter logged the flow every minute. Thermometers were glued beneath the felt.

Results

Peak flow came twenty minutes later from covered roofs. Wet mats weighed less than snow does.

Conclusion

Thin living covers suit buildings that cannot carry soil.
"""
TITLE = "Moss on flat roofs"
RUNOFF = "Moss cut roof runoff by 41% in summer storms"
COOLER = "Covered roofs stayed 6 degrees cooler at noon"
DROUGHT = "Moss mats survived nine weeks without rain"


def paper(title=TITLE):
    return PAPER.format(title=title).encode()


class _Remembering:
    """The real rules. Every test uploads the same sentences, so each is only fitted once."""

    notices = ()

    def __init__(self, rules):
        self.rules, self.known = rules, {}

    def fit(self, sentences, *, limit, manuscript=None):
        key = (tuple(sentences), limit)
        if key not in self.known:
            self.known[key] = self.rules.fit(sentences, limit=limit, manuscript=manuscript)
        return self.known[key]


@cache
def engine():
    real = load_engine(ranker="abstract-end", fit="rules")
    return replace(real, fitter=_Remembering(real.fitter))


def person(db, name, role=Role.AUTHOR):
    email = f"{name.lower()}@example.org"
    user = people.sign_in(db, issuer=ISSUER, subject=name, email=email, name=name)
    return user if role is Role.AUTHOR else people.grant(db, people.local_user(db), user.id, role)


class Desk:
    """One person at one manuscript, who always acts on the version that is there now."""

    def __init__(self, db, user, manuscript_id):
        self.db, self.user, self.id = db, user, manuscript_id

    @classmethod
    def upload(cls, db, user, title=TITLE, *, data=None, name="moss.txt", **options):
        intake = Intake(engine(), **options)
        return cls(
            db, user, manuscripts.add_file(db, user, data or paper(title), name=name, intake=intake).id
        )

    def seen_by(self, user):
        return Desk(self.db, user, self.id)

    @property
    def view(self):
        return workspace.view(self.db, self.user, self.id)

    def suggestion(self, words):
        return next(it for it in self.view.suggestions if words in it.sentence)

    def bullet(self, words):
        return next(it for it in self.view.bullets if words in it.text)

    def call(self, function, *arguments, **options):
        return function(self.db, self.user, self.id, *arguments, **options)

    def do(self, function, *arguments, **options):
        return self.call(function, *arguments, version=self.view.version, **options)

    def accept(self, words, text=None):
        return self.do(drafts.accept, self.suggestion(words).id, text=text)

    def reject(self, words):
        return self.do(drafts.reject, self.suggestion(words).id)

    def edit(self, words, text):
        return self.do(drafts.edit, self.bullet(words).id, text)

    def drafted(self):
        for words in (RUNOFF, COOLER, DROUGHT):
            self.accept(words)
        return self

    def submitted(self):
        self.drafted().do(reviews.submit)
        return self


def busy_office(db):
    """Rows in every table: a reviewed manuscript with a revision, and one that nobody has opened."""
    author, editor = person(db, "Author"), person(db, "Editor", Role.EDITOR)
    desk = Desk.upload(db, author, consent=True).drafted()
    desk.call(suggestions.mark_shown, [it.id for it in desk.view.suggestions])
    desk.reject("Flat roofs")
    desk.do(drafts.write, "Moss weighs ≤ 5 kg/m² when wet 🌱")
    desk.call(revisions.revise, paper("Moss on old flat roofs"), name="moss-2.txt", engine=engine())
    desk.do(reviews.submit)
    review = desk.seen_by(editor)
    review.call(reviews.assign, editor.id)
    review.edit("cooler", "Mossy roofs stayed 6 degrees cooler at noon")
    review.do(reviews.approve, comment="Thank you.")
    Desk.upload(db, editor, "Lichen on flat roofs", name="lichen.txt")
    return desk
