"""The way from a review to its newer versions, which is kept in its own log."""

from paraph.runtime import threads
from paraph.state.runs import Actor
from paraph.storage import events, runs
from paraph.storage.database import Transaction
from paraph.storage.runs import RunRow

_NOTED = "version.submitted"


def note_newer(tx: Transaction, earlier: str, newer: str, actor: Actor | None) -> None:
    """Once, however often the same version is submitted."""
    run = threads.require(tx, earlier, lock=True)
    if run.status != "erased" and newer not in _noted(tx, run):
        events.append(tx, run.id, _NOTED, thread_id=newer, actor=actor)


def newer_than(tx: Transaction, thread_id: str) -> list[str]:
    found = (runs.find(tx, each) for each in _noted(tx, threads.require(tx, thread_id)))
    return [run.thread_id for run in found if run and run.status not in ("cancelled", "erased")]


def _noted(tx: Transaction, run: RunRow) -> list[str]:
    log = events.of_run(tx, run.id)
    return [event.content["thread_id"] for event in log if event.kind == _NOTED and event.content]
