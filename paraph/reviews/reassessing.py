"""Sends an unsigned review back to its first step with another reviewer, as one recorded change."""

from collections.abc import Sequence
from typing import Any

from paraph.accounts import permissions
from paraph.checkpoints import queries as checkpoints
from paraph.deploys.moving import new_checkpoint, next_step, start_step_again
from paraph.engine.engine import Engine
from paraph.engine.stops import ResumePoint
from paraph.errors import Conflict, InvalidWorkflow
from paraph.gates import authority
from paraph.gates.queries.gates import GateRow, still_open
from paraph.reviews.earlier import corrections_at
from paraph.reviews.findings import Finding
from paraph.reviews.reviewer_selection import ChosenReviewer
from paraph.reviews.state import SIGN_OFF
from paraph.runs.events.threads import RunReassessed
from paraph.runs.queries import attachments, runs
from paraph.runs.queries.runs import RunRow
from paraph.state.codec import digest, plain
from paraph.state.sign_offs import Actor
from paraph.storage.database import Transaction


def reassess(
    engine: Engine, tenant: str, thread_id: str, actor: Actor, chosen: ChosenReviewer
) -> None:
    def look(tx: Transaction) -> tuple[RunRow, ResumePoint]:
        run = runs.require(tx, thread_id)
        point = ResumePoint.of(tx, run)
        _require_reassessable(tx, run, point.gates, actor)
        return run, point

    seen, point = engine.database.run(tenant, look, snapshot=True)
    if (program := engine.catalog.find(seen)) is None:
        raise InvalidWorkflow(
            f"Thread '{thread_id}' began on another version of the review. Move it to this one."
        )
    contents = {digest(content): content for content in chosen.contents}
    record: dict[str, Any] = {"actor": actor, "attachments": sorted(contents)}

    def rewrite(state: dict[str, Any]) -> dict[str, Any]:
        stored = map(Finding.model_validate, state["findings"]["value"] or [])
        latest = {each.id: each for each in (*stored, *corrections_at(point.gates))}
        # A carried-over correction is worked out again, as this reviewer may quote new text.
        kept = [plain(f) for f in latest.values() if f.corrected_from and not f.carried_from]
        record["from_"], record["to"] = state["reviewer"], chosen.pointer.model_dump()
        record["kept"] = [finding["requirement"] for finding in kept]
        for row in still_open(point.gates):
            if "proposed_conditions" in row.gate.shows:
                state = state | {"proposed_conditions": row.gate.shows["proposed_conditions"]}
        return state | {"reviewer": record["to"], "findings": {"value": kept}, "precedent": {}}

    body, changes = new_checkpoint(program, point, rewrite, {}, enter="draft")
    event = RunReassessed(**vars(body), **record)

    def work(tx: Transaction) -> None:
        run = runs.require(tx, thread_id, lock=True)
        if checkpoints.latest(tx, run.id, checkpoint_id=event.checkpoint):
            return  # This is a retry, and the first attempt committed.
        now = ResumePoint.of(tx, run)
        _require_reassessable(tx, run, now.gates, actor)
        if run.fence != seen.fence or not now.is_as(point):
            raise Conflict(f"Thread '{thread_id}' changed meanwhile. Look at it, and try again.")
        attachments.attach(tx, run.id, contents)
        step, reason = next_step(point), f"reassessed by {chosen.pointer.identity}"
        start_step_again(tx, engine, run, step, changes, event, reason)

    engine.database.run(tenant, work)


def _require_reassessable(
    tx: Transaction, run: RunRow, rows: Sequence[GateRow], actor: Actor
) -> None:
    permissions.require_control(tx, actor, run, "reassess")
    if any(row.gate.node == SIGN_OFF and row.gate.outcome in ("approve", "reject") for row in rows):
        raise Conflict(
            f"Thread '{run.thread_id}' has been signed. Review its documents in a new thread."
        )
    if run.status not in ("waiting", "failed"):
        raise Conflict(
            f"Thread '{run.thread_id}' is {run.status}. "
            "Only a review that waits or has failed can be reassessed."
        )
    for row in still_open(rows):
        authority.require_unclaimed(row.gate, actor.name)
