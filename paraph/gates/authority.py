"""Who may do what. Every front end comes through these rules, inside the change's transaction.

A registered user is held to their roles, however they were identified. Any other name has only
been asserted, by a caller who holds the database's keys anyway. It may do what needs no role of
a workflow's own, and until the tenant registers its first user, that too.
"""

from dataclasses import dataclass

from paraph.errors import Conflict, Forbidden
from paraph.state.runs import Action, Actor, Gate
from paraph.state.users import ADMIN, AUDITOR, REVIEWER, SUBMITTER, User, same_person
from paraph.storage import users
from paraph.storage.database import Transaction
from paraph.storage.gates import GateRow
from paraph.storage.runs import RunRow


@dataclass(frozen=True)
class Terms:
    """Who may decide on a gate's content, and how many of them must approve."""

    role: str | None
    quorum: int
    escalate_to: str | None
    alone_may_sign: bool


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
        raise _lacks(user.name, deed, roles)
    return user.name


def require_submitter(tx: Transaction, actor: Actor | None) -> str | None:
    return require_role(tx, actor, "start a run", SUBMITTER, ADMIN)


def require_control(tx: Transaction, actor: Actor | None, run: RunRow, deed: str) -> str | None:
    """To cancel, retry or fork a run. Returns the actor's name, as registered if it is."""
    own = actor is not None and same_person(actor.name, run.submitter)
    roles = (REVIEWER, ADMIN, SUBMITTER) if own else (REVIEWER, ADMIN)
    return require_role(tx, actor, f"{deed} thread '{run.thread_id}'", *roles)


def roles_for(gate: Gate) -> tuple[str, ...]:
    """The roles that may decide a gate now."""
    own: tuple[str, ...] = (gate.role,) if gate.role else (REVIEWER,)
    if not gate.role and gate.kind == "unknown_outcome":
        own += (ADMIN,)
    return (*own, gate.escalate_to) if gate.overdue and gate.escalate_to else own


def may_decide(user: User, gate: Gate) -> bool:
    asked_of_them = gate.kind == "question" and same_person(user.name, gate.submitter)
    return user.has(*roles_for(gate)) or (asked_of_them and not gate.role and user.has(SUBMITTER))


def sees_everything(user: User) -> bool:
    """Others see what they submitted, and the runs that have had a gate for one of their roles."""
    return user.has(REVIEWER, AUDITOR, ADMIN)


def require_decider(tx: Transaction, actor: Actor, gate: Gate) -> str:
    """Returns the actor's name, as registered if it is."""
    user = user_of(tx, actor)
    if not may_decide(user, gate) if user else gate.role and users.everyone(tx, limit=1):
        raise _lacks(actor.name, f"decide gate {gate.id}", roles_for(gate))
    return user.name if user else actor.name


def require_unclaimed(gate: Gate, name: str) -> None:
    if gate.claimed_by and not same_person(gate.claimed_by, name):
        raise Conflict(
            f"{gate.claimed_by} has claimed gate {gate.id} until "
            f"{gate.claimed_until:%Y-%m-%d %H:%M %Z}. Have them release it, or have it reassigned."
        )


def check_decision(
    tx: Transaction, row: GateRow, actor: Actor, action: Action, *, embedded: bool
) -> bool:
    """Raise unless the actor may decide so. True if they approve their own submission."""
    gate = row.gate
    require_decider(tx, actor, gate)
    require_unclaimed(gate, actor.name)
    if action != "approve" or not same_person(actor.name, gate.submitter):
        return False
    if row.rules.alone_may_sign and embedded:
        others = [u for u in users.everyone(tx) if not same_person(u.name, actor.name)]
        if all(user.disabled for user in others):
            return True
    raise Forbidden(
        f"{actor.name} submitted thread '{gate.thread_id}', and so cannot approve it. "
        "Someone else has to."
    )


def _lacks(name: str, deed: str, roles: tuple[str, ...]) -> Forbidden:
    return Forbidden(
        f"{name} may not {deed}: that takes the role {' or '.join(roles)}. "
        "An administrator can grant it with `paraph users`."
    )
