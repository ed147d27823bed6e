"""When an approver can be asked, and when they can take back what they accepted."""

import shlex
from collections.abc import Iterator

from paraph.errors import Conflict, InvalidInput
from paraph.gates import authority
from paraph.gates.types import Gate
from paraph.reviews.deviations import queries
from paraph.reviews.deviations.standing import Standings
from paraph.reviews.deviations.types import Deviation, Referral
from paraph.reviews.newer_versions import newer_than
from paraph.reviews.state import WORKFLOW
from paraph.runs.queries import runs
from paraph.state.sign_offs import Actor
from paraph.storage.database import Transaction


def open_sign_off(tx: Transaction, thread_id: str) -> Gate:
    run = runs.require(tx, thread_id)
    if run.workflow != WORKFLOW:
        raise InvalidInput(f"Thread '{thread_id}' does not hold the review of a document.")
    gate = queries.sign_off_of(tx, run)
    if gate is None or gate.status != "open":
        raise Conflict(
            f"Thread '{thread_id}' does not wait for its sign-off, so nobody can be asked. "
            "`paraph show` tells where it stands."
        )
    return gate


def require_askable(
    tx: Transaction, thread_id: str, by: Actor, again: frozenset[str], revision: int | None
) -> Gate:
    gate = open_sign_off(tx, thread_id)
    authority.require_unclaimed(gate, authority.require_decider(tx, by, gate))
    if gate.forked_from:
        raise InvalidInput(f"A what-if asks nobody. Ask in thread '{gate.forked_from}'.")
    if not queries.is_enforced(runs.require(tx, thread_id)):
        raise InvalidInput(on_version_1(thread_id, "has approvers only as advice"))
    if revision not in (None, gate.revision):
        raise Conflict(
            f"Gate {gate.id} is at revision {gate.revision}, not {revision}. "
            "Look at it again before you ask."
        )
    known = {each.requirement for each in Standings.at(tx, gate).deviations} if again else set()
    if unknown := sorted(map(str, again - known)):
        raise InvalidInput(f"{unknown[0]!r} has no deviation to ask about again. Check the id.")
    return gate


def on_version_1(thread_id: str, which: str) -> str:
    return (
        f"Thread '{thread_id}' is on version 1 of the review, which {which}. "
        "An administrator can bring it to the newest with `paraph move`."
    )


def why_nothing_to_ask(deviations: list[Deviation]) -> str:
    if refused := [each.requirement for each in deviations if each.status == "refused"]:
        return f"The approver has refused {', '.join(refused)}. Say which to ask again (--again)."
    if any(each.status == "not_acceptable" for each in deviations):
        return "The playbook allows no waiver of what is left, so there is nobody to ask."
    if deviations:
        return "Every deviation has been accepted, so there is nothing to ask."
    return "No finding is a deviation yet. Give your reading of the requirement that fails."


def to_revoke(tx: Transaction, accepted: Gate, by: Actor) -> dict[str, Referral]:
    """Return the referrals whose refusal takes an acceptance back, by thread id.

    A decision is never changed. So the review that asked gets a later one, and so does each
    version that waits for its sign-off with that acceptance carried over.
    """
    authority.require_decider(tx, by, accepted)
    if accepted.outcome != "approve" or accepted.forked_from:
        raise Conflict(
            f"Nothing was accepted in thread '{accepted.thread_id}', so there is nothing to revoke."
        )
    own = Referral.model_validate(accepted.shows["referral"])
    require_unsigned(tx, own.review, accepted)
    later = [require_unsigned(tx, each, accepted) for each in _later_versions(tx, own.review)]
    wanted = [each for each in later if each]
    if not (queries.replacement_of(tx, accepted) or runs.get(tx, own.review).status == "cancelled"):
        wanted.append(own)
    if not wanted:
        raise Conflict(
            "No review relies on that acceptance now. "
            f"`paraph deviations list {shlex.quote(own.review)}` tells how it stands."
        )
    return {queries.free_id(tx, each): each for each in wanted}


def require_unsigned(tx: Transaction, thread_id: str, accepted: Gate) -> Referral | None:
    """Raise Conflict if the review was approved with this acceptance.

    Return its own referral if its sign-off is open and relies on the acceptance.
    """
    gate = queries.sign_off_of(tx, runs.require(tx, thread_id))
    if gate is None or not (gate.status == "open" or gate.outcome == "approve"):
        return None
    found = Standings.at(tx, gate).found
    referral = next((it for each, it in found if each.gate_id == accepted.id), None)
    if referral and gate.outcome == "approve":
        raise Conflict(
            f"Thread '{thread_id}' has been approved with that acceptance, so it stands. "
            "If the waiver has a last day, end its case: "
            f"`paraph cases --thread {shlex.quote(thread_id)}`."
        )
    return referral


def _later_versions(tx: Transaction, thread_id: str) -> Iterator[str]:
    for each in newer_than(tx, thread_id):
        yield each
        yield from _later_versions(tx, each)
