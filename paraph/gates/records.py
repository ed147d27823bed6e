"""Reading back what people decided and edited in a run."""

from dataclasses import dataclass
from datetime import datetime
from typing import Any

from paraph.gates.history import DecisionHistory
from paraph.gates.queries import gates
from paraph.runs.queries import events, runs
from paraph.storage.database import Database, Transaction


@dataclass(frozen=True)
class Edit:
    """What one decision replaced at a gate."""

    actor: str
    at: datetime
    revision: int
    """The revision that the edit made."""
    before: dict[str, Any]
    after: dict[str, Any]


def read_history(database: Database, tenant: str, thread_id: str) -> DecisionHistory:
    """Return who decided what in the thread, as one snapshot saw it."""

    def read(tx: Transaction) -> DecisionHistory:
        run = runs.require(tx, thread_id)
        every = [row.gate for row in gates.of_run(tx, run.id)]
        return DecisionHistory(run.summary(), every, events.of_run(tx, run.id))

    return database.run(tenant, read, snapshot=True)


def edits_at(history: DecisionHistory, gate_id: str) -> list[Edit]:
    """Return the edits that were made at the gate, oldest first."""
    return [
        Edit(said["actor"]["name"], event.at, said["revision"], said["before"], said["edits"])
        for event in history.events
        if event.kind == "decision" and (said := event.content)
        if said["gate"] == gate_id and said["edits"]
    ]
