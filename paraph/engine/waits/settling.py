"""A node's side of a wait: beginning it, and finding out whether and how it has ended."""

import asyncio
from collections.abc import Callable
from dataclasses import dataclass, replace
from datetime import datetime
from functools import partial
from typing import Any, NamedTuple

from paraph.engine.context import NodeContext
from paraph.engine.queries import ledger
from paraph.engine.queries.ledger import WAIT
from paraph.engine.user_code import call
from paraph.engine.waiting import AtGate, Withdrawn
from paraph.engine.waits import entries
from paraph.engine.waits.entries import Ending, Inbox, WaitState
from paraph.engine.waits.times import When, end_of
from paraph.runs import failpoints
from paraph.runs.position import Position
from paraph.runs.queries import runs, signals
from paraph.runs.queries.signals import SignalRow
from paraph.runs.types import Wait
from paraph.state.checking import InvalidState
from paraph.state.text import one_line
from paraph.storage.database import Transaction

_SKIPS_IN_A_WHAT_IF = 10
"""A what-if passes one timer this often. After that it sleeps, or a loop would never end."""


@dataclass(frozen=True)
class WaitTerms:
    """What a node waits for."""

    when: When | Callable[[Any], When | None] | None
    signal: str | None = None
    role: str | None = None
    check: Callable[[SignalRow], object] = lambda signal: None
    """Raises InvalidState for a signal that the node cannot take."""


class _Verdict(NamedTuple):
    """What the node's check made of a signal."""

    number: int
    objection: str | None


async def outcome_of(context: NodeContext, state: Any, terms: WaitTerms) -> SignalRow | None:
    """Return the signal that ended the wait, or None if its time did. Until then, stop the node."""
    entry = context.ledger.waits.get(context.key(WAIT))
    wait = entry and WaitState.of(entry)
    if not (wait and wait.ended):
        if context.gates.ended(context.position):
            if wait and wait.is_pending:
                await context.lease.read(partial(_withdraw, context, wait))
            raise Withdrawn
        if context.ledger.is_closed:  # In the run that is replayed, its graph left it behind.
            raise AtGate
        if not (wait and _is_quiet(context, wait)):
            wait = await _settled(context, state, terms, begun=bool(wait and wait.is_pending))
    if wait.ended is None:
        context.gates.sleep(_described(context.position, wait, terms))
    if wait.ended == "withdrawn":
        raise Withdrawn
    if wait.taken is None:
        return None
    received = await context.lease.read(lambda tx: signals.of_run(tx, context.run.id))
    return received[wait.taken - 1]


def _is_quiet(context: NodeContext, wait: WaitState) -> bool:
    """Whether the wait had no news when the lease began. The lease's end looks for any since."""
    start = context.executor.start
    if not (wait.is_pending and start.now) or context.run.forked_from:
        return False
    return context.position not in start.with_offers and not (
        wait.until and wait.until <= start.now
    )


async def _settled(context: NodeContext, state: Any, terms: WaitTerms, *, begun: bool) -> WaitState:
    """Users' code runs between the transactions, so that it never holds the run's lock."""
    if callable(terms.when):  # The end is fixed as the wait begins.
        terms = replace(terms, when=None if begun else await call(terms.when, state))
    verdict = None
    # Parallel waits for one name go in turn, or each would check every signal that another takes.
    async with context.cached((WAIT, terms.signal or context.position), asyncio.Lock):
        while True:
            turn = partial(_turn, context, terms, verdict)
            wait, offered, changed = await context.lease.read(turn)
            if changed:
                failpoints.reach("wait.after_commit", context.position[-1].node)
            if offered is None:
                return wait
            try:
                terms.check(offered)
                verdict = _Verdict(offered.number, None)
            except InvalidState as error:
                verdict = _Verdict(offered.number, one_line(str(error)))


def _turn(
    context: NodeContext, terms: WaitTerms, verdict: _Verdict | None, tx: Transaction
) -> tuple[WaitState, SignalRow | None, bool]:
    """Take the wait as far as it can go. Also return a signal that the node has yet to check."""
    run, position, changed = context.run, context.position, False

    def write(change: Any, wait: WaitState, **particulars: Any) -> WaitState:
        nonlocal changed
        entries.write(tx, run, position, change, wait, **particulars)
        changed = True
        return wait

    context.lease.lock_run(tx)
    now, hurried = ledger.clock_and_hurries(tx, run.id) if run.forked_from else (runs.now(tx), 0)
    entry = ledger.find(tx, run.id, context.key(WAIT))
    wait = WaitState.of(entry) if entry else WaitState(since=now)
    if not (wait.ended or wait.is_pending):
        wait = wait if wait.is_moved else WaitState(since=now)
        if wait.is_moved or len(position) > 1:
            wait = _carried_over(tx, context, wait)
        until = end_of(terms.when, wait.since, required=terms.signal is None)
        begun = {"until": until, "signal": terms.signal, "namespace": context.namespace}
        wait = write("began", wait.but(**begun, hurried=hurried))
    offered = None
    while wait.signal and not wait.ended:
        offered = next(Inbox.of(tx, run.id).offers_to(position, wait), None)
        if offered is None or verdict is None or verdict.number != offered.number:
            break
        number, came_at, offered = offered.number, max(offered.at, wait.since), None
        if verdict.objection:
            refused = wait.but(refused=(*wait.refused, number))
            wait = write("refused", refused, number=number, error=verdict.objection)
        else:
            taken = wait.but(ended="signalled", taken=number, over_at=came_at)
            wait = write("signalled", taken, number=number)
    if not (wait.ended or offered) and (ending := _ending(tx, context, wait, now, hurried)):
        wait = write(ending, wait.but(ended=ending, over_at=min(wait.until or now, now)))
    if changed:
        failpoints.reach("wait.before_commit", position[-1].node)
    return wait, offered, changed


def _carried_over(tx: Transaction, context: NodeContext, wait: WaitState) -> WaitState:
    """Return a wait that is about to begin, with the time that it had served before any move.

    A subgraph starts again after a move, and may reach the wait at another step. It must never
    count from before a gate or a wait that now precedes it, such as an approval asked for anew.
    """
    here = context.position
    if not (wait.is_moved or context.cached(_carried_over, partial(_has_moved_waits, context))):
        return wait
    inbox = Inbox.of(tx, context.run.id)
    if not wait.is_moved:
        twins = ((at, it) for at, it in inbox.waits if it.is_moved and _site(at) == _site(here))
        if (twin := next(twins, None)) is None:
            return wait
        wait = twin[1]
        entries.write(tx, context.run, twin[0], "moved", WaitState(since=wait.since))

    def is_before(at: Position) -> bool:
        return at[0] == here[0] and at.precedes(here)

    gates = [row.gate for row in context.gates.rows if is_before(Position.parse(row.position))]
    ends = [decision.at for gate in gates for decision in gate.decisions]
    ends += [gate.due_at for gate in gates if gate.status == "expired" and gate.due_at]
    ends += [it.over_at for at, it in inbox.waits if it.over_at and is_before(at)]
    return WaitState(since=max([wait.since, *ends]), owed=len(inbox.signals))


def _has_moved_waits(context: NodeContext) -> bool:
    held = (entry for entry in context.ledger.waits.values() if entry.status == "held")
    return any(WaitState.of(entry).is_moved for entry in held)


def _site(position: Position) -> object:
    """Return what a wait's position keeps when the steps of its subgraph are numbered anew."""
    return position[0], [(hop.node, hop.send) for hop in position[1:]]


def _ending(
    tx: Transaction, context: NodeContext, wait: WaitState, now: datetime, hurried: int
) -> Ending | None:
    if wait.until is None:
        return None
    if wait.signal:  # A signal with the very time of the time-out is still in time.
        return "timed_out" if now > wait.until or hurried > wait.hurried else None
    if now >= wait.until:
        return "elapsed"
    if context.run.forked_from:
        here, waits = context.position, Inbox.of(tx, context.run.id).waits
        passed = sum(at.path == here.path and at.precedes(here) for at, _ in waits)
        if passed < _SKIPS_IN_A_WHAT_IF or hurried > wait.hurried:
            return "skipped"
    return None


def _withdraw(context: NodeContext, wait: WaitState, tx: Transaction) -> None:
    context.lease.lock_run(tx)
    entries.write(tx, context.run, context.position, "withdrawn", wait.but(ended="withdrawn"))


def _described(position: Position, wait: WaitState, terms: WaitTerms) -> Wait:
    return Wait(
        node=position.name,
        until=wait.until,
        reason=f"the signal '{wait.signal}' has not come" if wait.signal else "it sleeps",
        kind="signal" if wait.signal else "timer",
        signal=wait.signal,
        role=terms.role,
    )
