"""Who may do what, and when. Every read, write and download in the workflow starts here."""

from collections.abc import Callable
from dataclasses import dataclass
from enum import Enum

from sqlalchemy import ColumnElement, exists, or_, select
from sqlalchemy.orm import Session, aliased

from paper_highlights.errors import InvalidAction, NotAllowed, NotFound
from paper_highlights.store.database import Database
from paper_highlights.store.tables import ManuscriptRow, UserRow
from paper_highlights.workflow.terms import LOCAL_SUBJECT, Role, State, User


class Action(Enum):
    """Each value completes the sentence "You may not ..."."""

    ADD = "add manuscripts"
    IMPORT = "import manuscripts"
    SEE_QUEUE = "see other people's manuscripts"
    SEE_PEOPLE = "see who works here"
    GRANT_ROLES = "grant roles"
    EXPORT = "export feedback"
    MANAGE_MODELS = "train or switch models"

    VIEW = "see this manuscript"
    COMMENT = "comment on this manuscript"
    EDIT = "change this manuscript or its draft"
    SUBMIT = "send this draft for review"
    REOPEN = "reopen this draft"
    APPROVE = "approve this draft"
    RETURN = "return this draft"
    ASSIGN = "assign this manuscript"
    HAND_OVER = "hand this manuscript over"
    CONSENT = "decide whether this manuscript is exported"
    DELETE = "delete this manuscript"


@dataclass(frozen=True, slots=True)
class Standing:
    """What a person is to one manuscript."""

    owner: bool
    editor: bool
    admin: bool
    # The local user owns what was imported on a server's command line, but cannot sign in there.
    unclaimed: bool


_EDITORS = (Role.EDITOR, Role.ADMIN)
_OPEN = (State.SUGGESTED, State.DRAFT, State.RETURNED)
_UNAPPROVED = (*_OPEN, State.SUBMITTED)

_BY_ROLE: dict[Action, tuple[Role, ...]] = {
    Action.ADD: tuple(Role),
    Action.IMPORT: _EDITORS,
    Action.SEE_QUEUE: _EDITORS,
    Action.SEE_PEOPLE: _EDITORS,
    Action.GRANT_ROLES: (Role.ADMIN,),
    Action.EXPORT: (Role.ADMIN,),
    Action.MANAGE_MODELS: (Role.ADMIN,),
}
_BY_STANDING: dict[Action, Callable[[Standing], bool]] = {
    Action.VIEW: lambda it: it.owner or it.editor,
    Action.COMMENT: lambda it: it.owner or it.editor,
    Action.EDIT: lambda it: it.owner or it.editor,
    Action.SUBMIT: lambda it: it.owner or it.editor,
    Action.REOPEN: lambda it: it.owner or it.editor,
    Action.APPROVE: lambda it: it.editor,
    Action.RETURN: lambda it: it.editor,
    Action.ASSIGN: lambda it: it.editor,
    Action.HAND_OVER: lambda it: it.admin or (it.editor and (it.owner or it.unclaimed)),
    Action.CONSENT: lambda it: it.owner or (it.editor and it.unclaimed),
    Action.DELETE: lambda it: it.owner or it.admin,
}
# The states in which an action is possible, for an author and for an editor. Any, where not listed.
_BY_STATE: dict[Action, tuple[tuple[State, ...], tuple[State, ...]]] = {
    Action.EDIT: (_OPEN, _UNAPPROVED),
    Action.SUBMIT: (_OPEN, _OPEN),
    Action.REOPEN: ((State.SUBMITTED,), (State.SUBMITTED, State.APPROVED)),
    Action.APPROVE: ((), _UNAPPROVED),
    Action.RETURN: ((), (State.DRAFT, State.SUBMITTED, State.APPROVED)),
}
_WHY_NOT = {
    State.SUGGESTED: "nobody has worked on it yet",
    State.DRAFT: "it has not been sent for review",
    State.SUBMITTED: "it has been sent for review",
    State.RETURNED: "it has been returned to its author",
    State.APPROVED: "it has been approved",
}


def may(user: User, action: Action) -> bool:
    """Whether to offer a page. For one manuscript's buttons there is `Workspace.allowed`."""
    return user.role in _BY_ROLE[action]


def check(db: Database, user: User, action: Action) -> None:
    """For what is done outside the database, such as training a model or switching to one."""
    with db.read() as session:
        require(session, user, action)


def require(session: Session, user: User, action: Action) -> None:
    if _role_now(session, user) not in _BY_ROLE[action]:
        raise NotAllowed(f"You may not {action.value}. Ask an admin if you need to.")


def manuscript_for(
    session: Session, user: User, action: Action, manuscript_id: str, *, lock: bool = False
) -> ManuscriptRow:
    """The manuscript, if `user` may do `action` to it now. `lock` keeps other writers off it."""
    row = session.get(ManuscriptRow, manuscript_id, with_for_update=lock or None)
    # Someone who may not see a manuscript does not learn that it exists.
    if row is None or not _BY_STANDING[Action.VIEW](it := standing(session, user, row)):
        raise NotFound("There is no manuscript of yours at this link. It may have been deleted.")
    if not _BY_STANDING[action](it):
        raise NotAllowed(f"You may not {action.value}.")
    if not _possible(action, it, row):
        raise InvalidAction(f"You cannot {action.value} now: {_WHY_NOT[State(row.state)]}.")
    return row


def allowed(session: Session, user: User, row: ManuscriptRow) -> frozenset[Action]:
    it = standing(session, user, row)
    return frozenset(
        action for action, rule in _BY_STANDING.items() if rule(it) and _possible(action, it, row)
    )


def standing(session: Session, user: User, row: ManuscriptRow) -> Standing:
    role = _role_now(session, user)
    return Standing(
        owner=row.owner_id == user.id,
        editor=role in _EDITORS,
        admin=role is Role.ADMIN,
        unclaimed=session.get_one(UserRow, row.owner_id).subject == LOCAL_SUBJECT,
    )


def exportable() -> ColumnElement[bool]:
    """Whose text may leave in a feedback export.

    The local user needs no consent for their own work, until someone signs in: from then on this is
    a server's database, and what was imported on its command line is other people's.
    """
    owner, other = aliased(UserRow), aliased(UserRow)
    local = ManuscriptRow.owner_id.in_(select(owner.id).where(owner.subject == LOCAL_SUBJECT))
    return or_(ManuscriptRow.consent, local & ~exists().where(other.subject != LOCAL_SUBJECT))


def _possible(action: Action, it: Standing, row: ManuscriptRow) -> bool:
    return action not in _BY_STATE or row.state in _BY_STATE[action][it.editor]


def _role_now(session: Session, user: User) -> Role:
    row = session.get(UserRow, user.id)
    if row is None:
        raise NotAllowed("You are not known here any more. Reload the page and sign in again.")
    return Role(row.role)
