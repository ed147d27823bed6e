"""Find the later versions of a review, which `earlier.note_newer` puts in its log."""

from collections.abc import Iterable

from paraph.runs.events.threads import VersionSubmitted
from paraph.runs.queries import events, runs
from paraph.storage.database import Transaction


def newer_than(tx: Transaction, thread_id: str) -> list[str]:
    """Return the threads that revise this one, less any that were cancelled or erased."""
    log = events.of_run(tx, runs.require(tx, thread_id).id, VersionSubmitted)
    noted = (each.content for each in log)
    found = (runs.find(tx, content["thread_id"]) for content in noted if content)
    return [run.thread_id for run in found if run and run.status not in ("cancelled", "erased")]


def outdated(tx: Transaction, thread_ids: Iterable[str]) -> set[str]:
    """Return those that have a newer version. One query rules out most of a page of the queue."""
    revised = events.threads_with(tx, VersionSubmitted, thread_ids)
    return {each for each in revised if newer_than(tx, each)}
