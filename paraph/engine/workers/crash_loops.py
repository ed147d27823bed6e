"""Runs that may be what kills their workers, as by exhausting memory or crashing a library.

A death counts against every run that the worker held, so the guilty one is found by degrees. A
worker takes only one suspected run at a time, beside its ordinary ones. A run that dies even so
is run with no other beside it, and only a death then can park it. One committed step clears it.
"""

from paraph.runs.events.threads import RunStopped
from paraph.runs.queries import events, runs
from paraph.runs.queries.jobs import SUSPECTED_AFTER
from paraph.runs.queries.runs import RunRow
from paraph.storage.database import Transaction

ALONE_AFTER = SUSPECTED_AFTER + 1
PARKED_AFTER = ALONE_AFTER + 1


def park(tx: Transaction, seen: RunRow) -> bool:
    """Fail the run, unless something has become of it since it was seen."""
    run = runs.get(tx, seen.id, lock=True)
    if not run.lapsed or run.deaths < PARKED_AFTER:
        return False
    error = (
        f"The process driving this run died or froze {run.deaths} times at the same step, last "
        f"{run.driver}. Look in that process's log for a crash or a lack of memory, then resume."
    )
    runs.set_status(tx, run.id, "failed", error)
    events.append(tx, run.id, RunStopped("failed", error, details=None))
    return True
