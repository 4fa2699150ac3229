"""Who works here, and in which role."""

import re

from sqlalchemy import select
from sqlalchemy.orm import Session

from paper_highlights.errors import InvalidAction, NotFound
from paper_highlights.store.database import Database, take_turns
from paper_highlights.store.tables import UserRow
from paper_highlights.workflow.policies import Action, require
from paper_highlights.workflow.terms import LOCAL_SUBJECT, Role, User

LOCAL_NAME = "Local user"
_ADDRESS = re.compile(r"[^@\s]+@[^@\s]+")


def local_user(db: Database) -> User:
    """The one user of a machine without sign-in, and of the command line. Has every role."""
    with db.read() as session:
        if row := _with_subject(session, LOCAL_SUBJECT):
            return user_from(row)
    with db.write() as session:
        take_turns(session)
        row = _with_subject(session, LOCAL_SUBJECT)
        return user_from(row or _add(session, subject=LOCAL_SUBJECT, name=LOCAL_NAME, role=Role.ADMIN))


def sign_in(
    db: Database,
    *,
    issuer: str,
    subject: str,
    email: str | None = None,
    email_verified: bool = True,
    name: str | None = None,
    admin: str | None = None,
) -> User:
    """The user whom an OIDC provider vouches for: an author, unless `admin` is their address.

    An address that the provider marks as unverified is ignored, or anyone could claim the admin's
    role or the manuscripts that wait for someone else. Only reads when nothing has changed.
    """
    identity = f"{issuer} {subject}"
    address = email.strip().lower() if email and email_verified else None
    name = name or email or subject
    is_admin = address is not None and address == (admin or "").strip().lower()
    with db.read() as session:
        row = _with_subject(session, identity)
        if row and (row.email, row.name) == (address, name) and (row.role == Role.ADMIN or not is_admin):
            return user_from(row)
    with db.write() as session:
        take_turns(session)
        row = _with_subject(session, identity) or _invited(session, address) or _add(session, name=name)
        row.subject, row.email, row.name = identity, address, name
        if is_admin:
            row.role = Role.ADMIN
        return user_from(row)


def everyone(db: Database, user: User) -> list[User]:
    with db.read() as session:
        require(session, user, Action.SEE_PEOPLE)
        return sorted(map(user_from, session.scalars(select(UserRow))), key=lambda it: it.name.casefold())


def editors(db: Database, user: User) -> list[User]:
    """Those to whom a manuscript can be assigned."""
    staff = [it for it in everyone(db, user) if it.role is not Role.AUTHOR]
    return [it for it in staff if user.is_local or not it.is_local]


def find(db: Database, user: User, email: str) -> User:
    with db.read() as session:
        require(session, user, Action.SEE_PEOPLE)
        if row := _with_address(session, email.strip().lower()):
            return user_from(row)
    raise NotFound(f"Nobody here has the address {email}. Have them sign in once, then try again.")


def grant(db: Database, user: User, person: int | str, role: Role) -> User:
    """Gives a role to a user, named by id, or by an address that need not have signed in yet."""
    with db.write() as session:
        # Two admins who demote each other at once would otherwise leave none.
        take_turns(session)
        require(session, user, Action.GRANT_ROLES)
        row = find_or_invite(session, person) if isinstance(person, str) else session.get(UserRow, person)
        if row is None:
            raise NotFound("There is no such person. Reload the page.")
        if role is not Role.ADMIN and row.subject == LOCAL_SUBJECT:
            raise InvalidAction("The local user runs the command line, and always has every role.")
        if role is not Role.ADMIN and row.id == user.id:
            raise InvalidAction("You cannot give up your own admin role. Ask another admin to change it.")
        row.role = role
        return user_from(row)


def find_or_invite(session: Session, email: str) -> UserRow:
    """The person with this address. A new one becomes whoever first signs in with it."""
    address = email.strip().lower()
    if not _ADDRESS.fullmatch(address):
        raise InvalidAction(f"{email!r} is not an e-mail address. Give the one that they sign in with.")
    take_turns(session)
    return _with_address(session, address) or _add(session, email=address, name=address)


def user_from(row: UserRow) -> User:
    return User(
        id=row.id,
        name=row.name,
        email=row.email,
        role=Role(row.role),
        is_local=row.subject == LOCAL_SUBJECT,
        has_signed_in=row.subject is not None,
    )


def _with_subject(session: Session, subject: str) -> UserRow | None:
    return session.scalar(select(UserRow).where(UserRow.subject == subject))


def _with_address(session: Session, address: str) -> UserRow | None:
    # An address can pass to a new account, which is then the one that is meant.
    return session.scalar(select(UserRow).where(UserRow.email == address).order_by(UserRow.id.desc()))


def _invited(session: Session, address: str | None) -> UserRow | None:
    row = _with_address(session, address) if address else None
    return row if row and row.subject is None else None


def _add(
    session: Session,
    *,
    name: str,
    subject: str | None = None,
    email: str | None = None,
    role: Role = Role.AUTHOR,
) -> UserRow:
    row = UserRow(subject=subject, email=email, name=name, role=role)
    session.add(row)
    session.flush()
    return row
