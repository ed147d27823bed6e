"""A review's redlines, and which of them really went out."""

import json
from dataclasses import dataclass
from typing import Literal

from paraph.engine.children import children_of
from paraph.engine.engine import Engine
from paraph.engine.queries import ledger
from paraph.gates.queries import gates
from paraph.reviews.redlines.types import REDLINE, SIGN, Proposal, Redline
from paraph.runs.queries import runs
from paraph.runs.queries.runs import RunRow
from paraph.state.codec import untagged
from paraph.storage.database import Transaction

Stage = Literal[
    "draft",
    "sent_back",
    "rejected",
    "withdrawn",
    "approved",
    "failed",
    "in_doubt",
    "released",
    "what-if",
]
_IN_WORDS = {
    "draft": "waiting to be signed",
    "sent_back": "sent back",
    "approved": "signed and about to go out",
    "failed": "stopped by a failure, and not sent",
    "in_doubt": "signed, and may or may not have gone out",
    "released": "already released",
    "what-if": "a what-if, which sends nothing",
}


@dataclass(frozen=True)
class RedlineRecord:
    """A redline as it was drafted, and how far it has got."""

    thread_id: str
    stage: Stage
    """`approved` is signed and not yet out. `in_doubt` is an e-mail that may have gone."""
    by: str | None
    redline: Redline
    finished: bool
    gate_id: str | None = None
    """The gate that is open, if one is."""

    @property
    def described(self) -> str:
        """Words that can follow "it is"."""
        return _IN_WORDS.get(self.stage, self.stage)


def proposals_sent(engine: Engine, tenant: str, review_thread_id: str) -> list[Proposal]:
    """Return the changes of the review's released redlines, oldest first.

    Where several redlines dealt with one requirement, the last is what we asked for.
    """
    found = engine.database.run(tenant, lambda tx: redlines_of(tx, review_thread_id), snapshot=True)
    sent: list[Proposal] = []
    for proposals in (each.redline.proposals for each in found if each.stage == "released"):
        again = {each.requirement for each in proposals if each.text is not None}
        sent = [each for each in sent if each.requirement not in again] + list(proposals)
    return sent


def redlines_of(tx: Transaction, review_thread_id: str) -> list[RedlineRecord]:
    """Return a review's redlines, oldest first, less any that were erased."""
    children = children_of(tx, review_thread_id, REDLINE)
    return [record for run in children if (record := record_of(tx, run))]


def record_of(tx: Transaction, run: RunRow) -> RedlineRecord | None:
    """Read a redline from its input, which nobody can edit. Return None once it is erased."""
    if (stored := runs.input_of(tx, run.id)) is None:
        return None
    redline = Redline.model_validate(untagged(json.loads(stored)))
    its_gates = [row.gate for row in gates.of_run(tx, run.id)]
    signed = [gate.outcome for gate in its_gates if gate.node == SIGN]
    waits_at = next((gate.id for gate in its_gates if gate.status == "open"), None)
    stage = _stage(tx, run, signed[-1] if signed else None)
    finished = run.status in ("done", "cancelled")
    return RedlineRecord(run.thread_id, stage, run.submitter, redline, finished, waits_at)


def _stage(tx: Transaction, run: RunRow, outcome: str | None) -> Stage:
    if run.forked_from:
        return "what-if"
    # The ledger knows of a release that the state lacks, as when a person confirmed the e-mail.
    effects = {entry.status for entry in ledger.effects_of(tx, run.id)}
    if "done" in effects:
        return "released"
    if "started" in effects and run.status not in ("queued", "running"):
        return "in_doubt"
    if outcome == "reject":
        return "rejected"
    if outcome == "revise":
        return "sent_back"
    if run.status == "cancelled":
        return "withdrawn"
    if run.status == "failed":
        return "failed"
    return "approved" if outcome == "approve" else "draft"
