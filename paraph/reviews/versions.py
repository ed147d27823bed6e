"""The way from a review to its newer versions, which is kept in its own log."""

from paraph.errors import InvalidInput
from paraph.gates.queries import gates
from paraph.reviews.earlier import Earlier
from paraph.runs.events.threads import VersionSubmitted
from paraph.runs.queries import events, runs
from paraph.runs.queries.runs import RunRow
from paraph.state.sign_offs import Actor
from paraph.storage.database import Transaction

_NOTED = "version.submitted"


class EarlierVersionChanged(Exception):
    """Someone decided on the earlier version after it was read, so it must be read again."""


def note_newer(tx: Transaction, earlier: Earlier, newer: str, actor: Actor | None) -> None:
    """Call it in the transaction that makes the newer thread, so that neither stands alone.

    The earlier thread's lock keeps out decisions and erasure until that commits.
    """
    run = runs.require(tx, earlier.thread_id, lock=True)
    if run.status == "erased":
        raise InvalidInput(
            f"Thread '{run.thread_id}' has just been erased. Review this version by itself."
        )
    if sum(len(row.gate.decisions) for row in gates.of_run(tx, run.id)) != earlier.decisions:
        raise EarlierVersionChanged
    events.append(tx, run.id, VersionSubmitted(newer, actor))


def newer_than(tx: Transaction, thread_id: str) -> list[str]:
    found = (runs.find(tx, each) for each in _noted(tx, runs.require(tx, thread_id)))
    return [run.thread_id for run in found if run and run.status not in ("cancelled", "erased")]


def _noted(tx: Transaction, run: RunRow) -> list[str]:
    log = events.of_run(tx, run.id)
    return [event.content["thread_id"] for event in log if event.kind == _NOTED and event.content]
