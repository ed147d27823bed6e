"""Who may decide a gate. Every front end comes through these rules, in the change's transaction."""

from dataclasses import dataclass
from uuid import UUID

from paraph import wording
from paraph.accounts.permissions import lacks_role, user_of
from paraph.accounts.queries import users
from paraph.accounts.types import REVIEWER, SUBMITTER, User, folded, same_person
from paraph.errors import Conflict, Forbidden
from paraph.gates.kinds import KINDS
from paraph.gates.queries.gates import GateRow
from paraph.gates.types import Gate
from paraph.runs.events.threads import RunFollowedUp
from paraph.runs.queries import events, runs
from paraph.runs.queries.children import ancestors_of
from paraph.state.sign_offs import Action, Actor
from paraph.storage.database import Transaction


@dataclass(frozen=True)
class Terms:
    """Who may decide on a gate's content, and how many of them must approve."""

    role: str | None
    quorum: int
    escalate_to: str | None
    alone_may_sign: bool


def roles_for(gate: Gate) -> tuple[str, ...]:
    """The roles that may decide a gate now."""
    own = (gate.role,) if gate.role else KINDS[gate.kind].default_roles
    stand_ins = [REVIEWER if gate.unattended else None, gate.escalate_to if gate.overdue else None]
    return tuple(dict.fromkeys((*own, *filter(None, stand_ins))))


def is_barred(name: str, gate: Gate) -> bool:
    return folded(name) in gate.barred


def may_decide(user: User, gate: Gate) -> bool:
    if is_barred(user.name, gate):
        return False
    if user.has(*roles_for(gate)):
        return True
    if gate.role or not KINDS[gate.kind].submitter_may_decide:
        return False
    return user.has(SUBMITTER) and same_person(user.name, gate.submitter)


def require_decider(tx: Transaction, actor: Actor, gate: Gate) -> str:
    """Raise Forbidden unless the actor may decide the gate. Return their name as registered."""
    user = user_of(tx, actor)
    if is_barred(actor.name, gate):
        raise Forbidden(
            f"{actor.name} has already decided another gate of thread '{gate.thread_id}', and "
            f"'{gate.node}' needs a different person. Someone else has to take it."
        )
    if user and may_decide(user, gate):
        return user.name
    # A name that is nobody's holds no role, which matters once the tenant has any users.
    if user is None and not (gate.role and users.everyone(tx, limit=1)):
        return actor.name
    raise lacks_role(actor.name, f"decide gate {gate.id}", roles_for(gate))


def require_unclaimed(gate: Gate, name: str) -> None:
    if gate.claimed_by and gate.claimed_until and not same_person(gate.claimed_by, name):
        raise Conflict(
            f"{gate.claimed_by} has claimed gate {gate.id} until "
            f"{wording.minute(gate.claimed_until)}. Have them release it, or have it reassigned."
        )


def is_submitter(tx: Transaction, row: GateRow, name: str) -> bool:
    """Whoever gave the thread or an ancestor a further turn has submitted to it too."""
    if same_person(name, row.gate.submitter) or gave_a_turn(tx, row.run_id, name):
        return True
    above = ancestors_of(tx, runs.get(tx, row.run_id)) if row.parent else []
    return any(gave_a_turn(tx, each.id, name) for each in above)


def gave_a_turn(tx: Transaction, run_id: UUID, name: str) -> bool:
    turns = (turn.content for turn in events.of_run(tx, run_id, RunFollowedUp))
    return any(same_person(name, turn["actor"]["name"]) for turn in turns if turn)


def is_alone(tx: Transaction, name: str) -> bool:
    return all(user.disabled or same_person(user.name, name) for user in users.everyone(tx))


def check_decision(
    tx: Transaction, row: GateRow, actor: Actor, action: Action, *, embedded: bool
) -> bool:
    """Raise unless the actor may take this action. Return True if they approve their own run."""
    gate = row.gate
    require_decider(tx, actor, gate)
    require_unclaimed(gate, actor.name)
    # An answer at an approval gives the model a result in the tool's place.
    signs = action == "approve" or (action == "answer" and KINDS[gate.kind].signs)
    if not (signs and is_submitter(tx, row, actor.name)):
        return False
    if row.rules.alone_may_sign and embedded and is_alone(tx, actor.name):
        return True
    raise Forbidden(
        f"{actor.name} submitted thread '{gate.thread_id}', and so cannot approve it. "
        "Someone else has to."
    )
