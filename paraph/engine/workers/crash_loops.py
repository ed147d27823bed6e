"""Runs that may be what kills their workers, as by exhausting memory or crashing a library.

A death counts against every run that the worker held. So a run that has seen a few is run with
no other beside it, and only deaths from then on can park it. One committed step clears it.
"""

from paraph.runs.events.threads import RunStopped
from paraph.runs.queries import events, runs
from paraph.runs.queries.runs import RunRow
from paraph.storage.database import Transaction

ALONE_AFTER = 2
PARKED_AFTER = 5


def deaths(run: RunRow) -> int:
    """Since the run's last step. `crashes` counts a lapsed lease only once it is taken over."""
    return run.crashes + run.lapsed


def park(tx: Transaction, seen: RunRow) -> bool:
    """Fail the run, unless something has become of it since it was seen."""
    run = runs.get(tx, seen.id, lock=True)
    if not run.lapsed or deaths(run) < PARKED_AFTER:
        return False
    error = (
        f"The process driving this run died or froze {deaths(run)} times at the same step, last "
        f"{run.driver}. Look in that process's log for a crash or a lack of memory, then resume."
    )
    runs.set_status(tx, run.id, "failed", error)
    events.append(tx, run.id, RunStopped("failed", error, details=None))
    return True
