"""Further attempts at an idempotent effect, over hours or days, during which its run sleeps.

Until the effect is done, the `result` of its ledger entry holds the `NextAttempt`. So a failure and
the time of the next attempt are one commit, and whoever executes the run next finds both.
"""

import asyncio
import random
from collections.abc import Sequence
from dataclasses import replace
from datetime import UTC, datetime, timedelta
from typing import TYPE_CHECKING

from pydantic import BaseModel

from paraph.accounts import permissions
from paraph.engine.queries import ledger
from paraph.engine.queries.ledger import WAIT, LedgerEntry
from paraph.runs.events.threads import RunRetried
from paraph.runs.queries import events, runs
from paraph.runs.types import Wait
from paraph.state.sign_offs import Actor
from paraph.storage.database import Transaction

if TYPE_CHECKING:
    from paraph.engine.context import NodeContext

_JITTER = 0.1
_LONGEST_RETRY_AFTER = timedelta(days=7)
# The first waits, if they are this short, pass in the process. A caller that has no worker then
# still rides out a dropped connection.
_WAITS_IN_PLACE, _LONGEST_IN_PLACE = 2, timedelta(seconds=2)


class Transient(Exception):
    """A failure that may pass, so that a later attempt is worth making."""

    retry_after: float = 0
    """The seconds that the receiver asked us to wait."""


class NextAttempt(BaseModel, frozen=True):
    follows: int
    """The number of the attempt that failed. Once another has begun, `at` no longer binds."""
    at: datetime
    waits_used: int
    hurried: int
    """How often a person had asked for an attempt at once. One more request ends the wait."""

    @classmethod
    def of(cls, entry: LedgerEntry) -> "NextAttempt | None":
        if entry.status == "done" or entry.result is None:
            return None
        return cls.model_validate_json(entry.result)


async def with_next_attempt(
    context: "NodeContext", entry: LedgerEntry, waits: Sequence[timedelta], retry_after: float
) -> LedgerEntry | None:
    """Return the failed entry with the time of its next attempt, or None if no wait is left."""
    now, hurried = await _look(context)
    last = NextAttempt.of(entry)
    used = last.waits_used if last else 0
    if last and now < last.at and used <= len(waits):
        # An attempt that a person brought forward uses up no wait, and puts off no other attempt.
        at = min(last.at, now + _jittered(waits[used - 1]))
    elif used < len(waits):
        at, used = now + _jittered(waits[used]), used + 1
    else:
        return None
    asked = now + timedelta(seconds=min(retry_after, _LONGEST_RETRY_AFTER.total_seconds()))
    planned = NextAttempt(
        follows=entry.attempt, at=max(at, asked), waits_used=used, hurried=hurried
    )
    return replace(entry, result=planned.model_dump_json())


async def wait_for_next_attempt(context: "NodeContext", entry: LedgerEntry) -> None:
    """Return if the next attempt may be made. Otherwise stop the node until its time."""
    if (planned := _pending(entry)) is None:
        return
    now, hurried = await _look(context)
    if now >= planned.at or hurried > planned.hurried:
        return
    if planned.waits_used > _WAITS_IN_PLACE or planned.at - now > _LONGEST_IN_PLACE:
        reason = f"attempt {entry.attempt} failed: {entry.error}"
        context.gates.sleep(Wait(node=context.position.name, until=planned.at, reason=reason))
    await asyncio.sleep((planned.at - now).total_seconds())


def hurry(tx: Transaction, thread_id: str, actor: Actor | None) -> None:
    """Queue a run whose effects wait for their next attempts, and let those be made at once.

    It ends the timers and time-outs of a what-if too. Those of a real run are never cut short.
    """
    run = runs.require(tx, thread_id, lock=True)
    permissions.require_control(tx, actor, run, "retry")
    paused = run.status in ("queued", "waiting", "failed") and not run.undoing
    waits = ledger.of_kinds(tx, run.id, WAIT) if run.forked_from else []
    is_waiting = any(entry.status == "started" for entry in waits)
    if paused and (is_waiting or any(map(_pending, ledger.effects_of(tx, run.id)))):
        runs.set_status(tx, run.id, "queued")
        events.append(tx, run.id, RunRetried(actor, now=True))


def _pending(entry: LedgerEntry) -> NextAttempt | None:
    planned = NextAttempt.of(entry) if entry.status == "started" else None
    return planned if planned and planned.follows == entry.attempt else None


async def _look(context: "NodeContext") -> tuple[datetime, int]:
    """Go by the database's clock, which wakes the run. This machine's may differ."""
    now, hurried = await context.lease.read(lambda tx: ledger.clock_and_hurries(tx, context.run.id))
    return now.astimezone(UTC), hurried


def _jittered(wait: timedelta) -> timedelta:
    """Spread out the runs that failed together, so that they do not come back together."""
    return wait * random.uniform(1, 1 + _JITTER)
