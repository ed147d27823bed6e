"""Moves a paused run to another version of its workflow, as one recorded change.

The new checkpoint keeps the step's number. Positions, and so the ledger's keys, stay as they were.
"""

import json
from collections.abc import Callable, Iterable, Mapping
from contextlib import suppress
from functools import partial
from typing import Any

from paraph.accounts import permissions
from paraph.accounts.types import ADMIN
from paraph.checkpoints import queries as checkpoints
from paraph.deploys import queries, undos
from paraph.engine.advance import new_driver
from paraph.engine.engine import Engine
from paraph.engine.langgraph.checkpoints import checkpoint_before
from paraph.engine.launching import wait_to_start
from paraph.engine.program import Program
from paraph.engine.queries import commits
from paraph.engine.queries.ledger import TOOL_CALL
from paraph.engine.stops import ResumePoint
from paraph.engine.user_code import explain
from paraph.engine.waits.entries import carry_over
from paraph.errors import Conflict, InvalidInput, InvalidWorkflow, NotFound, ParaphError
from paraph.gates.queries import gates
from paraph.gates.queries.gates import GateRow, close_gates
from paraph.runs.events.steps import CheckpointStored
from paraph.runs.events.threads import RunMoved
from paraph.runs.position import Position
from paraph.runs.queries import events, runs
from paraph.runs.queries.runs import RunRow
from paraph.state.checking import InvalidState
from paraph.state.codec import Unstorable, canonical, untagged
from paraph.state.sign_offs import Actor
from paraph.storage.database import Transaction

Rewrite = Callable[[dict[str, Any]], Any]


def move(
    engine: Engine,
    tenant: str,
    thread_id: str,
    actor: Actor,
    version: int | None,
    rewrite: Rewrite | None,
    renamed: Mapping[str, str],
) -> None:
    def look(tx: Transaction) -> tuple[RunRow, ResumePoint]:
        run = runs.require(tx, thread_id)
        _require_movable(tx, run, actor)
        return run, ResumePoint.of(tx, run)

    seen, point = engine.database.run(tenant, look, snapshot=True)
    program = _target(engine, seen, version)
    if engine.catalog.find(seen) is program and not (rewrite or renamed):
        return
    step = next_step(point)
    _refuse_to_repeat_effects(seen, point, program, step, renamed)
    _refuse_to_undo_rejections(seen, point.gates, step)
    is_rewritten = False

    def noting_changes(old: dict[str, Any]) -> Any:
        nonlocal is_rewritten
        before = canonical(old)  # The function may work in place.
        new = dict(rewrite(old)) if rewrite else old
        is_rewritten = canonical(new) != before
        return new

    body, changes = new_checkpoint(program, point, rewrite and noting_changes, renamed)
    event = RunMoved(
        **vars(body),
        actor=actor,
        from_={"version": seen.version, "fingerprint": seen.fingerprint},
        to={"version": program.version, "fingerprint": program.fingerprint},
        renamed=dict(renamed),
    )

    def work(tx: Transaction) -> None:
        run = runs.require(tx, thread_id, lock=True)
        if checkpoints.latest(tx, run.id, checkpoint_id=event.checkpoint):
            return  # This is a retry, and the first attempt committed.
        _require_movable(tx, run, actor)
        # The new checkpoint and every refusal were worked out before the lock was held.
        now = ResumePoint.of(tx, run)
        _refuse_to_undo_rejections(run, now.gates, step)
        if run.fence != seen.fence or not now.is_as(point):
            raise Conflict(
                f"Thread '{thread_id}' went on, or was decided, during the move. Try again."
            )
        queries.pin(tx, run.id, program.version, program.fingerprint)
        reason = f"moved to version {program.version}"
        hold_back = partial(undos.hold_back, tx, program=program, rewritten=is_rewritten)
        start_step_again(tx, engine, run, step, changes, event, reason, renamed, hold_back)

    engine.database.run(tenant, work)


def next_step(point: ResumePoint) -> int:
    return point.checkpoint.metadata["step"] + 1 if point.checkpoint else 0


def start_step_again(
    tx: Transaction,
    engine: Engine,
    locked: RunRow,
    step: int,
    changes: dict[str, Any],
    event: CheckpointStored,
    reason: str,
    renamed: Mapping[str, str] = {},
    alongside: Callable[[RunRow], None] = lambda leased: None,
) -> None:
    """Store a `new_checkpoint` with its event, supersede the step's gates and queue the run.

    The step's waits keep the time that they have served. A run that was submitted for later stays
    asleep until then. `alongside` is called with the run while this holds its lease.
    """
    is_waiting = locked.status == "waiting"
    later = [w for w in events.waits_of(tx, locked.id) if w.kind == "start"] if is_waiting else []
    rows = gates.of_run(tx, locked.id)
    _refuse_to_undo_rejections(locked, rows, step)
    run = runs.take_lease(tx, locked, new_driver(), engine.settings.lease_seconds)
    commits.send(tx.connection, [commits.fenced_commit(run, event, changes)])
    close_gates(tx, _standing_at(step, rows), "superseded", reason)
    carry_over(tx, run, step, renamed)
    alongside(run)
    if later and later[0].until:
        wait_to_start(tx, run, later[0].until)
    else:
        runs.set_status(tx, run.id, "queued")


def _require_movable(tx: Transaction, run: RunRow, actor: Actor) -> None:
    permissions.require_role(tx, actor, f"move thread '{run.thread_id}'", ADMIN)
    if run.status not in runs.UNFINISHED or (run.status == "running" and not run.lapsed):
        raise Conflict(f"Thread '{run.thread_id}' is {run.status}. Only a paused run can be moved.")


def _target(engine: Engine, run: RunRow, version: int | None) -> Program:
    newest = engine.catalog.newest(run.workflow)
    if program := engine.catalog.versions(run.workflow).get(version or newest.version):
        return program
    raise NotFound(
        f"This process has no version {version} of '{run.workflow}'. Add it to PARAPH_WORKFLOWS."
    )


def _refuse_to_repeat_effects(
    run: RunRow, point: ResumePoint, program: Program, step: int, renamed: Mapping[str, str]
) -> None:
    """Starting the step again is safe only if its effects will find their ledger entries."""
    refused = f"Thread '{run.thread_id}' cannot be moved"
    with_gates = {row.position for row in point.gates}
    for entry in point.effects:
        position = Position.parse(entry.position)
        if entry.status == "started":
            raise Conflict(
                f"{refused} while the outcome of '{position.name}' is in doubt. "
                f"Resume it on version {run.version}, and settle that first."
            )
        # A tool that raised, or that stopped to ask a person, may have acted before it did.
        began = entry.kind == TOOL_CALL and entry.status in ("invalid", "held")
        if not (began or entry.status == "done") or position[0].step != step:
            continue
        node = program.graph.nodes.get(position[0].node)
        kept = getattr(node, "kind", None) == entry.kind and position[0].node not in renamed
        if len(position) > 1 or not kept or entry.position in with_gates:
            acted = "may have acted" if began else "has acted"
            raise Conflict(
                f"{refused} now: '{position.name}' {acted} in the step that would start again. "
                f"Let that step finish on version {run.version} first."
            )


def _refuse_to_undo_rejections(run: RunRow, rows: Iterable[GateRow], step: int) -> None:
    for row in _standing_at(step, rows):
        if row.outcome == "reject" or row.status == "expired" or row.has_lapsed:
            what = "rejection" if row.outcome else "expiry"
            raise Conflict(
                f"Thread '{run.thread_id}' cannot be moved now, as that would undo the {what} "
                f"at '{row.gate.node}'. Resume it on version {run.version} first, or cancel it."
            )


def _standing_at(step: int, rows: Iterable[GateRow]) -> list[GateRow]:
    """Return the gates that starting this step again would supersede."""
    return [
        row
        for row in rows
        if row.status in ("open", "decided", "expired")
        if Position.parse(row.position)[0].step == step
    ]


def new_checkpoint(
    program: Program,
    point: ResumePoint,
    rewrite: Rewrite | None,
    renamed: Mapping[str, str],
    *,
    enter: str | None = None,
) -> tuple[CheckpointStored, dict[str, Any]]:
    """Return an event's body, and the changes to commit. With `enter`, only that node is next."""
    old, step = point.checkpoint, next_step(point)
    stored = old.state if old else json.loads(point.input or b"{}")
    try:
        values = _state(program, stored, rewrite)
        return checkpoint_before(program, step, values, old, renamed, enter)
    except (InvalidState, Unstorable) as error:
        raise InvalidInput(
            f"The run does not fit version {program.version}: {error}. "
            "Give a function that rewrites its state."
        ) from None


def _state(program: Program, stored: dict[str, Any], rewrite: Rewrite | None) -> dict[str, Any]:
    """Return the old state, rewritten and validated as the new version's."""
    values = untagged(stored)
    if rewrite:
        try:
            values = dict(rewrite(values))
        except ParaphError:
            raise
        except Exception as error:
            raise InvalidInput(
                f"Rewriting the state failed ({explain(error)}). Mend it."
            ) from error
    for name in values.keys() & stored.keys():
        # JSON alone would lose a subclass, or a date in an untyped field.
        if canonical(values[name]) == canonical(untagged(stored[name])):
            with suppress(InvalidWorkflow):
                values[name] = program.codec.decode(stored[name])
    return program.graph.schema.whole(values)
