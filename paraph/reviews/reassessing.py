"""Sends an unsigned review back to its first step with another reviewer, as one recorded change."""

from collections.abc import Sequence
from typing import Any

from paraph.deploys.moving import new_checkpoint, next_step, start_step_again
from paraph.errors import Conflict, InvalidWorkflow
from paraph.runtime import authority, threads
from paraph.runtime.closing import still_open
from paraph.runtime.engine import Engine
from paraph.runtime.release import Progress
from paraph.state.codec import digest
from paraph.state.runs import Actor
from paraph.storage import attachments, deploys, gates
from paraph.storage.database import Transaction
from paraph.storage.gates import GateRow
from paraph.storage.runs import RunRow
from paraph.workflows.review.staffing import Staff


def reassess(engine: Engine, tenant: str, thread_id: str, actor: Actor, chosen: Staff) -> None:
    def look(tx: Transaction) -> tuple[RunRow, Progress]:
        run = threads.require(tx, thread_id)
        progress = Progress.of(tx, run)
        _require_reassessable(tx, run, progress.gates, actor)
        return run, progress

    seen, progress = engine.database.run(tenant, look, snapshot=True)
    if (program := engine.catalog.find(seen)) is None:
        raise InvalidWorkflow(
            f"Thread '{thread_id}' began on another version of the review. Move it to this one."
        )
    contents = {digest(content): content for content in chosen.contents}
    record: dict[str, Any] = {"actor": actor.model_dump(), "attachments": sorted(contents)}

    def rewrite(state: dict[str, Any]) -> dict[str, Any]:
        # Corrections that wait for a quorum are on the gate, and not yet in the state.
        shown = [row.gate.shows for row in still_open(progress.gates) if _signs(row)]
        findings = (shown[0] if shown else state)["findings"]["value"] or []
        kept = [finding for finding in findings if finding["corrected_from"]]
        record["from"], record["to"] = state["reviewer"], chosen.pointer.model_dump()
        record["kept"] = [finding["requirement"] for finding in kept]
        return state | {"reviewer": record["to"], "findings": {"value": kept}, "precedent": {}}

    body, changes = new_checkpoint(program, progress, rewrite, {}, enter="draft")

    def work(tx: Transaction) -> None:
        run = threads.require(tx, thread_id, lock=True)
        if deploys.has_checkpoint(tx, run.id, changes["checkpoint"]["id"]):
            return  # a second try, and the first got through
        rows = gates.of_run(tx, run.id)
        _require_reassessable(tx, run, rows, actor)
        if run.fence != seen.fence or _revisions(rows) != _revisions(progress.gates):
            raise Conflict(f"Thread '{thread_id}' changed meanwhile. Look at it, and try again.")
        attachments.attach(tx, run.id, contents)
        step, reason = next_step(progress), f"reassessed by {chosen.pointer.identity}"
        start_step_again(tx, engine, run, step, changes, "run.reassessed", body | record, reason)

    engine.database.run(tenant, work)


def _require_reassessable(
    tx: Transaction, run: RunRow, rows: Sequence[GateRow], actor: Actor
) -> None:
    authority.require_control(tx, actor, run, "reassess")
    if any(_signs(row) and row.gate.outcome in ("approve", "reject") for row in rows):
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


def _signs(row: GateRow) -> bool:
    return row.gate.node == "sign_off"


def _revisions(rows: Sequence[GateRow]) -> dict[str, int]:
    return {row.gate.id: row.gate.revision for row in rows}
