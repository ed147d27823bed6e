"""Whose queue a case goes to."""

from paraph.accounts import permissions
from paraph.accounts.queries import users
from paraph.accounts.types import REVIEWER, personal_role
from paraph.errors import InvalidInput
from paraph.reviews.cases.types import Case, Matter
from paraph.state.sign_offs import Actor
from paraph.state.text import checked_name
from paraph.storage.database import Transaction


def check_owner(tx: Transaction, owner: str) -> str:
    """Return the owner as registered, or raise InvalidInput if it is nobody.

    An owner is a role that an active user holds, or else an active user's name. A tenant that
    has no users may name anyone.
    """
    checked_name(owner, "owner")
    if not users.everyone(tx, limit=1) or users.anyone_holds(tx, owner):
        return owner
    user = users.find(tx, owner)
    if user and not user.disabled:
        return user.name
    problem = "is disabled" if user else "is neither a registered user nor a role that anyone holds"
    raise InvalidInput(
        f"The owner {owner!r} {problem}, so the case would reach nobody. "
        "Name an active user or their role."
    )


def role_for(tx: Transaction, matter: Matter) -> str:
    """Return the role of the matter's gate. The reviewers get one whose owner is nobody.

    A waiver stays with the role that granted it, as nobody else may extend it.
    """
    owner = matter.owner
    if not owner:
        return REVIEWER
    if matter.kind == "waiver" or users.anyone_holds(tx, owner):
        return owner
    if users.find(tx, owner):
        return personal_role(owner)
    return REVIEWER if users.everyone(tx, limit=1) else owner


def require_owner(tx: Transaction, case: Case, actor: Actor) -> None:
    """Raise Forbidden unless the actor could decide the gate of a case that has yet to open it."""
    role, user = role_for(tx, case), permissions.user_of(tx, actor)
    is_open_to_reviewers = role in users.roles_of_disabled(tx) or (
        case.overdue and case.kind != "waiver"
    )
    roles = tuple(dict.fromkeys([role, REVIEWER] if is_open_to_reviewers else [role]))
    if not (user.has(*roles) if user else not users.everyone(tx, limit=1)):
        raise permissions.lacks_role(actor.name, f"decide case '{case.thread_id}'", roles)
