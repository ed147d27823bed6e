"""What the record holds about a review's deviations: who was asked, and what they said.

An answer is read from the approver's gate, so it counts from the moment that it is given, whether
or not a worker has carried its run on.
"""

import json
from collections.abc import Iterator
from dataclasses import dataclass
from datetime import datetime
from typing import Any

from paraph.engine.cancelling import end_run
from paraph.engine.children import child_id
from paraph.errors import NotFound
from paraph.gates.queries import gates
from paraph.gates.types import Gate
from paraph.reviews.deviations.types import DEVIATION, Referral
from paraph.reviews.findings import Finding
from paraph.reviews.state import SIGN_OFF, WORKFLOW
from paraph.runs.events.gates import DecisionMade
from paraph.runs.queries import attachments, events, runs
from paraph.runs.queries.children import children_of
from paraph.runs.queries.runs import RunRow
from paraph.state.codec import untagged
from paraph.state.sign_offs import Actor
from paraph.storage.database import Transaction

MOOT = "The findings no longer have this deviation."


@dataclass(frozen=True)
class Asked:
    """One run of `paraph.deviation`."""

    run: RunRow
    referral: Referral
    gate: Gate | None
    """None until the run has reached it."""

    @property
    def outcome(self) -> str | None:
        """The right role's decision. It stands even if someone then cancels its run."""
        gate = self.gate
        if gate is None or gate.status != "decided":
            return None
        return gate.outcome if gate.role == self.referral.role else None

    @property
    def is_pending(self) -> bool:
        return self.run.status in runs.UNFINISHED and self.outcome is None


def has_approvers(pinned_playbook: bytes) -> bool:
    """Whether a playbook may give rise to deviations. Most cannot, and this spares parsing them."""
    return b'"approver":' in pinned_playbook or b'"waivable":' in pinned_playbook


def is_enforced(run: RunRow) -> bool:
    """In version 1 of the review, approvers are only advice."""
    return run.workflow == WORKFLOW and run.version > 1


def pinned(tx: Transaction, run: RunRow, sha256: str) -> bytes:
    if (content := attachments.read(tx, run.id, sha256)) is None:
        raise NotFound(
            f"Thread '{run.thread_id}' no longer has its files. It may have been erased."
        )
    return content


def asked_in(tx: Transaction, review: RunRow, before: datetime | None = None) -> list[Asked]:
    """Return the review's own, oldest first. An erased one counts for nothing.

    With `before`, leave out those that were asked or answered after that moment.
    """
    found = []
    for child in children_of(tx, review.thread_id, DEVIATION):
        standing = (row.gate for row in gates.of_run(tx, child.id) if row.status != "superseded")
        gate = next(standing, None)
        latest = gate.votes[-1].at if gate and gate.votes else child.started_at
        if before and latest > before:
            continue
        if child.status != "erased" and (shown := gate.shows if gate else _input(tx, child)):
            found.append(Asked(child, Referral.model_validate(shown["referral"]), gate))
    return found


def replacement_of(tx: Transaction, gate: Gate) -> Asked | None:
    """Return the later request, about the same words, that has taken this one's place."""
    referral = Referral.model_validate(gate.shows["referral"])
    asked = [] if gate.forked_from else asked_in(tx, runs.require(tx, referral.review))
    same = [each for each in asked if each.referral.key == referral.key]
    return same[-1] if same and same[-1].run.thread_id != gate.thread_id else None


def free_id(tx: Transaction, referral: Referral) -> str:
    """Two people who ask at once get the same id, and so start one run between them."""
    first = thread_id = child_id(referral.review, "deviation", referral.key[:6])
    attempt = 1
    while runs.find(tx, thread_id):
        attempt += 1
        thread_id = child_id(first, attempt)
    return thread_id


def rounds(tx: Transaction, run: RunRow) -> Iterator[RunRow]:
    """Yield a review and then the versions that it revises, as far back as none is erased."""
    seen = set[str]()
    found: RunRow | None = run
    while found and found.status != "erased" and found.thread_id not in seen:
        yield found
        seen.add(found.thread_id)
        revises = _input(tx, found).get("revises")
        found = runs.find(tx, revises["thread_id"]) if revises else None


def sign_off_of(tx: Transaction, run: RunRow) -> Gate | None:
    """Return the review's latest sign-off, unless that was superseded."""
    found = [row.gate for row in gates.of_run(tx, run.id) if row.gate.node == SIGN_OFF]
    return found[-1] if found and found[-1].status != "superseded" else None


def gate_of(tx: Transaction, name: str) -> Gate | None:
    """Return a gate by its id, or the latest of a thread."""
    if not name.isprintable():
        return None
    run = runs.find(tx, name)
    found = gates.of_run(tx, run.id) if run else gates.select(tx, "gates.id = %(id)s", id=name)
    return found[-1].gate if found else None


def withdraw_pending(tx: Transaction, review: RunRow, actor: Actor | None, reason: str) -> None:
    """Take all that waits for an approver out of their queue. The review must be locked."""
    by = actor or Actor(name=WORKFLOW, identified_by="workflow")
    for child in children_of(tx, review.thread_id, DEVIATION):
        # The lock keeps out a decision, which would otherwise be cancelled with its run.
        run = runs.get(tx, child.id, lock=True)
        rows = gates.of_run(tx, run.id)
        if run.status in runs.UNFINISHED and not any(row.status == "decided" for row in rows):
            end_run(tx, run, by, reason)


def findings_replaced(tx: Transaction, run: RunRow) -> list[Finding]:
    """Return each finding as it was before a person changed it, oldest first."""
    edits = (event.content for event in events.of_run(tx, run.id, DecisionMade))
    return [
        Finding.model_validate(before)
        for said in edits
        if said and "findings" in said["edits"]
        for before in said["before"]["findings"]["value"] or ()
        if before not in said["edits"]["findings"]["value"]
    ]


def _input(tx: Transaction, run: RunRow) -> dict[str, Any]:
    return untagged(json.loads(runs.input_of(tx, run.id) or "{}")) or {}
