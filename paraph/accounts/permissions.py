"""Who may do what. Every front end comes through these rules, inside the change's transaction.

A registered user is held to their roles, however they were identified. Any other name has only
been asserted, by a caller who holds the database's keys anyway. It may do what needs no role of
a workflow's own, and until the tenant registers its first user, that too.
"""

from paraph.accounts.queries import users
from paraph.accounts.types import ADMIN, AUDITOR, REVIEWER, SUBMITTER, User, same_person
from paraph.errors import Forbidden
from paraph.runs.queries.runs import RunRow
from paraph.state.sign_offs import Actor
from paraph.storage.database import Transaction


def user_of(tx: Transaction, actor: Actor) -> User | None:
    """None for a name that was asserted and is nobody's."""
    user = users.find(tx, actor.name)
    if user.disabled if user else actor.identified_by != "assertion":
        raise Forbidden(f"{actor.name} has no active account. Ask an administrator.")
    return user


def require_role(tx: Transaction, actor: Actor | None, deed: str, *roles: str) -> str | None:
    """Returns the actor's name, as registered if it is."""
    if actor is None or (user := user_of(tx, actor)) is None:
        return actor.name if actor else None
    if not user.has(*roles):
        raise lacks_role(user.name, deed, roles)
    return user.name


def require_submitter(tx: Transaction, actor: Actor | None) -> str | None:
    return require_role(tx, actor, "start a run", SUBMITTER, ADMIN)


def require_control(tx: Transaction, actor: Actor | None, run: RunRow, deed: str) -> str | None:
    """To cancel, retry or fork a run. Returns the actor's name, as registered if it is."""
    own = actor is not None and same_person(actor.name, run.submitter)
    roles = (REVIEWER, ADMIN, SUBMITTER) if own else (REVIEWER, ADMIN)
    return require_role(tx, actor, f"{deed} thread '{run.thread_id}'", *roles)


def sees_everything(user: User) -> bool:
    """Others see what they submitted, and the runs that have had a gate for one of their roles."""
    return user.has(REVIEWER, AUDITOR, ADMIN)


def lacks_role(name: str, deed: str, roles: tuple[str, ...]) -> Forbidden:
    return Forbidden(
        f"{name} may not {deed}: that takes the role {' or '.join(roles)}. "
        "An administrator can grant it with `paraph users`."
    )
