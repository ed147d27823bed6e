"""Who may do what. Every front end comes through these rules, inside the change's transaction.

A registered user is held to their roles, however they were identified. Any other name has only
been asserted, by a caller who holds the database's keys anyway. Such a name may do whatever needs
only a built-in role. Until the tenant registers its first user, it may act in any other role too.
"""

from paraph.accounts.queries import users
from paraph.accounts.types import (
    ADMIN,
    AUDITOR,
    PERSONAL,
    REVIEWER,
    SUBMITTER,
    User,
    holders_of,
    same_person,
)
from paraph.errors import Forbidden
from paraph.runs.queries.runs import RunRow
from paraph.state.sign_offs import Actor
from paraph.storage.database import Transaction


def user_of(tx: Transaction, actor: Actor) -> User | None:
    """Return the actor's active account, or None for an asserted name that is nobody's."""
    user = users.find(tx, actor.name)
    if user is None and actor.identified_by == "assertion":
        return None
    if user is None or user.disabled:
        raise Forbidden(f"{actor.name} has no active account. Ask an administrator.")
    return user


def require_role(tx: Transaction, actor: Actor | None, deed: str, *roles: str) -> str | None:
    """Raise Forbidden if a registered actor has none of the roles. Return their registered name."""
    if actor is None:
        return None
    if (user := user_of(tx, actor)) is None:
        return actor.name
    if not user.has(*roles):
        raise lacks_role(user.name, deed, roles)
    return user.name


def require_submitter(tx: Transaction, actor: Actor | None) -> str | None:
    return require_role(tx, actor, "start a run", SUBMITTER, ADMIN)


def require_control(tx: Transaction, actor: Actor | None, run: RunRow, deed: str) -> str | None:
    """As `require_role`, for the roles that may cancel, retry or fork this run."""
    own = actor is not None and same_person(actor.name, run.submitter)
    roles = (REVIEWER, ADMIN, SUBMITTER) if own else (REVIEWER, ADMIN)
    return require_role(tx, actor, f"{deed} thread '{run.thread_id}'", *roles)


def sees_everything(user: User) -> bool:
    """Whether the user sees all runs, and not only their own and those with a gate for them."""
    return user.has(REVIEWER, AUDITOR, ADMIN)


def lacks_role(name: str, deed: str, roles: tuple[str, ...]) -> Forbidden:
    if roles and roles[0].startswith(PERSONAL):
        return Forbidden(f"{name} may not {deed}: it is for {holders_of(roles)}. Ask them.")
    return Forbidden(
        f"{name} may not {deed}: that takes the role {' or '.join(roles)}. "
        "An administrator can grant it with `paraph users`."
    )
