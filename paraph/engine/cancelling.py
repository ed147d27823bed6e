"""Cancelling a run, with or without undoing what it did. `nodes/undoing.py` does the undoing."""

import json
from collections.abc import Sequence
from datetime import timedelta

from paraph.accounts import permissions
from paraph.accounts.types import ADMIN, REVIEWER
from paraph.engine.engine import Engine
from paraph.engine.lease import wait_until_executors_know
from paraph.engine.queries import ledger
from paraph.engine.queries.ledger import SNAPSHOT, TOOL_CALL, UNDO, LedgerEntry, key_at
from paraph.engine.stops import first_step_of_turn
from paraph.errors import Conflict
from paraph.gates.authority import roles_for
from paraph.gates.kinds import KINDS
from paraph.gates.queries import gates
from paraph.gates.queries.gates import GateRow, close_gates
from paraph.gates.types import Gate
from paraph.runs import failpoints
from paraph.runs.events.threads import RunCancelled, RunStopped, RunUndoing
from paraph.runs.position import Position
from paraph.runs.queries import events, runs
from paraph.runs.queries.children import descendants_of
from paraph.runs.queries.runs import RunRow
from paraph.runs.types import UndoStep, Wait
from paraph.state.sign_offs import Actor
from paraph.storage.database import Transaction

_REASON = "the run was cancelled"


def cancel(
    engine: Engine, tenant: str, thread_id: str, actor: Actor, reason: str, *, undo: bool = False
) -> None:
    """Cancel a run. Once this returns, no node, effect, retry or handler starts in any process.

    With `undo`, a run that has anything to undo is left for an executor, which ends it afterwards.
    Its unfinished descendants are cancelled in the same way, in the same transaction.
    """

    def work(tx: Transaction) -> list[RunRow]:
        run = runs.require(tx, thread_id, lock=True)
        permissions.require_control(tx, actor, run, "cancel")
        _require_roles_of_children(tx, engine, run, actor)
        if run.status in ("done", "erased"):
            raise Conflict(f"Thread '{thread_id}' is {run.status}, so there is nothing to cancel.")
        if run.undoing and run.status != "cancelled" and (undo or not needs_help(run)):
            return [run]
        ended = cancel_family(tx, engine, run, actor, reason, undo=undo)
        failpoints.reach("cancel.before_commit")
        return ended

    before = engine.database.run(tenant, work)
    failpoints.reach("cancel.after_commit")
    wait_until_executors_know(before)


def _require_roles_of_children(tx: Transaction, engine: Engine, run: RunRow, actor: Actor) -> None:
    """A built-in child's own rule covers its descendants. Any other run must answer for each."""
    deed = f"cancel thread '{run.thread_id}'"
    if roles := engine.catalog.roles_to_cancel(run):
        permissions.require_role(tx, actor, deed, *roles)
        return
    for each in descendants_of(tx, run, lock=True) if run.status != "done" else ():
        roles = engine.catalog.roles_to_cancel(each, with_ancestor=True)
        if roles and each.status in runs.UNFINISHED:
            permissions.require_role(tx, actor, f"{deed}, and '{each.thread_id}' with it", *roles)


def cancel_family(
    tx: Transaction, engine: Engine, run: RunRow, actor: Actor, reason: str, *, undo: bool = False
) -> list[RunRow]:
    """Cancel a locked run and its unfinished descendants, and return their rows as they were."""
    _cancel_one(tx, engine, run, actor, reason, undo)
    why = f"Thread '{run.thread_id}' was cancelled" + (f": {reason}" if reason else ".")
    # A descendant that is being undone is left to finish that.
    below = [
        each
        for each in descendants_of(tx, run, lock=True)
        if each.status not in ("done", "erased") and not each.undoing
    ]
    for each in below:
        _cancel_one(tx, engine, each, actor, why, undo)
    return [run, *below]


def _cancel_one(
    tx: Transaction, engine: Engine, run: RunRow, actor: Actor, reason: str, undo: bool
) -> None:
    left = [it for it in plan(tx, run) if it.status in ("will_undo", "in_doubt")] if undo else []
    if left:
        _begin_undoing(tx, engine, run, {each.key for each in left}, RunUndoing(actor, reason))
    elif run.status != "cancelled":
        still_open = gates.open_of_run(tx, run.id)
        if roles := roles_to_give_up(run, [row.gate for row in still_open]):
            deed = f"give up the undoing of thread '{run.thread_id}'"
            permissions.require_role(tx, actor, deed, *roles)
        end_run(tx, run, actor, reason)


def end_run(tx: Transaction, run: RunRow, actor: Actor, reason: str) -> None:
    """Mark one locked run as cancelled, and withdraw its gates. This checks no role."""
    close_gates(tx, gates.open_of_run(tx, run.id), "withdrawn", _REASON)
    runs.set_status(tx, run.id, "cancelled")
    events.append(tx, run.id, RunCancelled(actor, reason))


def roles_to_give_up(run: RunRow, still_open: Sequence[Gate]) -> tuple[str, ...]:
    """Return who may end a run whose undoing has stuck, or nothing if it has no such undoing.

    That leaves an effect in force which someone wanted undone, so it is not for the submitter.
    """
    if asking := [gate for gate in still_open if run.undoing or gate.undoes]:
        return tuple(dict.fromkeys((*roles_for(asking[0]), ADMIN)))
    return (REVIEWER, ADMIN) if run.undoing else ()


def needs_help(run: RunRow) -> bool:
    """Undoing can be given up only where it has stuck. A repeated cancel must not cut it short."""
    return run.status in ("failed", "waiting") and not run.awaits_call


def _begin_undoing(
    tx: Transaction, engine: Engine, run: RunRow, keys: set[str], event: RunUndoing
) -> None:
    entries = ledger.effects_of(tx, run.id)
    positions = {entry.position for entry in entries if entry.key in keys}

    def is_needed(row: GateRow) -> bool:
        return KINDS[row.gate.kind].form == "result" and row.position in positions

    rows = gates.of_run(tx, run.id)
    close_gates(tx, [r for r in gates.still_open(rows) if not is_needed(r)], "withdrawn", _REASON)
    # An earlier cancel has withdrawn these questions, and now they must be asked again.
    withdrawn = [row for row in rows if row.status == "withdrawn" and is_needed(row)]
    close_gates(tx, withdrawn, "superseded", "the run's effects are to be undone")
    runs.begin_undoing(tx, run.id)
    events.append(tx, run.id, event)
    calling = [e for e in entries if e.status == "started" and e.error is None]
    may_be_at_work = run.status == "cancelled" or (run.status == "running" and not run.lapsed)
    if not (calling and may_be_at_work):
        runs.set_status(tx, run.id, "queued")
        return
    # The process that makes the call puts this time off while it lives, and queues the run once
    # the call has returned. Until then nobody could say truly whether the call took effect.
    until = runs.now(tx) + timedelta(seconds=engine.settings.lease_seconds)
    node = Position.parse(calling[-1].position).name
    wait = Wait(node=node, until=until, reason="its call is under way", kind="call")
    runs.set_status(tx, run.id, "waiting", wake_at=until)
    events.append(tx, run.id, RunStopped("waiting", None, None, waits=[wait]))


def plan(tx: Transaction, run: RunRow) -> list[UndoStep]:
    """List what the run has done or may have done outside, newest first. It needs no code."""
    entries = ledger.effects_of(tx, run.id)
    by_key = {entry.key: entry for entry in entries}
    undoable = ledger.positions_with(tx, run.id, SNAPSHOT)
    turn_began = first_step_of_turn(tx, run.id)
    unknown = []
    if run.restored_at:
        reason = "the database was restored from a backup, so nothing is known of what it did since"
        unknown = [UndoStep(node="", key="", status="cannot_undo", reason=reason)]
    return unknown + [
        _step(
            entry,
            undo,
            entry.position in undoable,
            position[0].step >= turn_began and run.status != "done",
        )
        for entry in reversed(_acts(entries))
        for position in [Position.parse(entry.position)]
        for undo in [by_key.get(key_at(run.id, position, UNDO))]
    ]


def _acts(entries: Sequence[LedgerEntry]) -> list[LedgerEntry]:
    """A tool that raised, or that stopped to ask a person, may have acted before it did."""
    return [
        entry
        for entry in entries
        if entry.kind != UNDO
        if entry.status in ("started", "done")
        or (entry.kind == TOOL_CALL and entry.status in ("invalid", "held") and _tool_of(entry))
    ]


def _tool_of(entry: LedgerEntry) -> str | None:
    name: str | None = json.loads(entry.request or "{}").get("tool")
    return name


def _step(
    entry: LedgerEntry, undo: LedgerEntry | None, undoable: bool, this_turn: bool
) -> UndoStep:
    node, happened = Position.parse(entry.position).name, entry.status == "done"
    if entry.kind == TOOL_CALL:
        status, reason = "cannot_undo", f"it called the tool '{_tool_of(entry)}', which has no undo"
    elif undo and undo.status == "done":
        status, reason = "undone", "its undo has run"
    elif not undoable:
        doubt = "" if happened else ", and whether it took effect is unknown"
        status, reason = "cannot_undo", f"it has no undo{doubt}"
    elif not this_turn:
        status, reason = "cannot_undo", "it belongs to a run or a turn that has finished"
    elif undo and undo.status == "not_sent":
        status, reason = "in_doubt", f"a person is asked first, as {undo.error}"
    elif undo:
        status, reason = "in_doubt", "its undo has begun and is not known to have worked"
    elif not happened:
        status, reason = "in_doubt", "it is undone only if it turns out to have taken effect"
    else:
        status, reason = "will_undo", "it has an undo"
    return UndoStep.model_validate(
        {"node": node, "key": entry.key, "status": status, "reason": reason}
    )
