from concurrent.futures import ThreadPoolExecutor

import pytest

from paper_highlights.errors import InvalidAction, NotAllowed
from paper_highlights.workflow import manuscripts, people, queue
from paper_highlights.workflow.terms import Role
from tests.workflow.office import ISSUER, Desk, person


def test_the_first_admin_is_named_in_the_settings_and_others_are_authors(db):
    def role(email):
        return people.sign_in(db, issuer=ISSUER, subject=email, email=email, admin="Boss@example.org").role

    assert (role("first@example.org"), role("boss@EXAMPLE.org")) == (Role.AUTHOR, Role.ADMIN)


def test_an_unverified_address_claims_neither_a_role_nor_a_manuscript(db, editor):
    address = "boss@example.org"
    Desk.upload(db, editor).call(manuscripts.hand_over, email=address)
    user = people.sign_in(db, issuer=ISSUER, subject="x", email=address, email_verified=False, admin=address)
    assert (user.role, manuscripts.mine(db, user)) == (Role.AUTHOR, [])


def test_people_are_known_by_their_subject_and_not_by_their_address(db, desk):
    renamed = people.sign_in(db, issuer=ISSUER, subject="Author", email="new@example.org", name="New")
    namesake = people.sign_in(db, issuer=ISSUER, subject="other", email="new@example.org")
    pretender = people.sign_in(db, issuer="", subject="local")
    assert (renamed.id, renamed.name) == (desk.user.id, "New")
    assert manuscripts.mine(db, namesake) == []
    assert (pretender.is_local, pretender.role) == (False, Role.AUTHOR)


def test_a_role_can_be_granted_ahead_and_is_gone_the_moment_it_is_taken(db):
    admin = person(db, "Admin", Role.ADMIN)
    people.grant(db, admin, "editor@example.org", Role.EDITOR)
    editor = person(db, "Editor")
    assert [it.name for it in people.editors(db, editor)] == ["Admin", "Editor"]
    people.grant(db, admin, editor.id, Role.AUTHOR)
    with pytest.raises(NotAllowed):
        queue.page(db, editor)


def test_an_office_cannot_lock_itself_out(db):
    admin = person(db, "Admin", Role.ADMIN)
    for whom in (admin, people.local_user(db)):
        with pytest.raises(InvalidAction):
            people.grant(db, admin, whom.id, Role.EDITOR)


def test_simultaneous_first_visits_make_one_user(db):
    with ThreadPoolExecutor(6) as pool:
        found = set(pool.map(lambda _: (people.local_user(db).id, person(db, "Author").id), range(6)))
    assert len(found) == 1
