"""Moves a paused run to another version of its workflow, as one recorded change.

The new checkpoint keeps the step's number. Positions, and so the ledger's keys, stay as they were.
"""

import json
from collections.abc import Callable, Iterable, Mapping
from contextlib import suppress
from typing import Any

from langgraph._internal._constants import TASKS
from langgraph.channels import LastValueAfterFinish
from langgraph.checkpoint.base import CheckpointMetadata
from langgraph.graph import START
from langgraph.pregel._checkpoint import empty_checkpoint
from langgraph.types import Send

from paraph.accounts import permissions
from paraph.accounts.types import ADMIN
from paraph.checkpoints.saver import as_commit, next_version
from paraph.deploys import queries
from paraph.engine.advance import new_driver
from paraph.engine.engine import Engine
from paraph.engine.langgraph.channels import ROUTE
from paraph.engine.program import Program
from paraph.engine.queries import commits
from paraph.engine.stops import ResumePoint
from paraph.engine.user_code import explain
from paraph.errors import Conflict, InvalidInput, InvalidWorkflow, NotFound, ParaphError
from paraph.gates.closing import close_gates
from paraph.gates.queries import gates
from paraph.gates.queries.gates import GateRow
from paraph.runs.events.steps import CheckpointStored
from paraph.runs.events.threads import RunMoved
from paraph.runs.position import Position
from paraph.runs.queries import runs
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

    seen, progress = engine.database.run(tenant, look, snapshot=True)
    program = _target(engine, seen, version)
    if engine.catalog.find(seen) is program and not (rewrite or renamed):
        return
    step = next_step(progress)
    _refuse_to_repeat_effects(seen, progress, program, step, renamed)
    _refuse_to_undo_rejections(seen, progress.gates, step)
    body, changes = new_checkpoint(program, progress, rewrite, renamed)
    event = RunMoved(
        **vars(body),
        actor=actor,
        from_={"version": seen.version, "fingerprint": seen.fingerprint},
        to={"version": program.version, "fingerprint": program.fingerprint},
        renamed=dict(renamed),
    )

    def work(tx: Transaction) -> None:
        run = runs.require(tx, thread_id, lock=True)
        if queries.has_checkpoint(tx, run.id, changes["checkpoint"]["id"]):
            return  # a second try, and the first got through
        _require_movable(tx, run, actor)
        # The new checkpoint and every refusal were worked out before the lock was held.
        now = ResumePoint.of(tx, run)
        _refuse_to_undo_rejections(run, now.gates, step)
        if run.fence != seen.fence or not now.is_as(progress):
            raise Conflict(
                f"Thread '{thread_id}' went on, or was decided, during the move. Try again."
            )
        queries.pin(tx, run.id, program.version, program.fingerprint)
        reason = f"moved to version {program.version}"
        start_step_again(tx, engine, run, step, changes, event, reason)

    engine.database.run(tenant, work)


def next_step(progress: ResumePoint) -> int:
    return progress.checkpoint.metadata["step"] + 1 if progress.checkpoint else 0


def start_step_again(
    tx: Transaction,
    engine: Engine,
    locked: RunRow,
    step: int,
    changes: dict[str, Any],
    event: CheckpointStored,
    reason: str,
) -> None:
    """Store a `new_checkpoint` with its event, supersede the step's gates and queue the run."""
    rows = gates.of_run(tx, locked.id)
    _refuse_to_undo_rejections(locked, rows, step)
    run = runs.take_lease(tx, locked, new_driver(), engine.settings.lease_seconds)
    commits.send(tx.connection, [commits.fenced_commit(run, event, changes)])
    close_gates(tx, _standing_at(step, rows), "superseded", reason)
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
    run: RunRow, progress: ResumePoint, program: Program, step: int, renamed: Mapping[str, str]
) -> None:
    """The step starts again. That is safe only where its effects will find their ledger entries."""
    refused = f"Thread '{run.thread_id}' cannot be moved"
    with_gates = {row.position for row in progress.gates}
    for entry in progress.effects:
        position = Position.parse(entry.position)
        if entry.status == "started":
            raise Conflict(
                f"{refused} while the outcome of '{position.name}' is in doubt. "
                f"Resume it on version {run.version}, and settle that first."
            )
        if entry.status != "done" or position[0].step != step:
            continue
        node = program.graph.nodes.get(position[0].node)
        kept = getattr(node, "kind", None) == entry.kind and position[0].node not in renamed
        if len(position) > 1 or not kept or entry.position in with_gates:
            raise Conflict(
                f"{refused} now: '{position.name}' has acted in the step that would start again. "
                f"Let that step finish on version {run.version} first."
            )


def _refuse_to_undo_rejections(run: RunRow, rows: Iterable[GateRow], step: int) -> None:
    for row in _standing_at(step, rows):
        if row.gate.outcome == "reject":
            raise Conflict(
                f"Thread '{run.thread_id}' cannot be moved now, as that would undo the rejection "
                f"at '{row.gate.node}'. Resume it on version {run.version} first, or cancel it."
            )


def _standing_at(step: int, rows: Iterable[GateRow]) -> list[GateRow]:
    """The gates that starting this step again would supersede."""
    return [
        row
        for row in rows
        if row.gate.status in ("open", "decided") and Position.parse(row.position)[0].step == step
    ]


def new_checkpoint(
    program: Program,
    progress: ResumePoint,
    rewrite: Rewrite | None,
    renamed: Mapping[str, str],
    *,
    enter: str | None = None,
) -> tuple[CheckpointStored, dict[str, Any]]:
    """An event's body, and the changes to commit. With `enter`, only that node is next."""
    old, step = progress.checkpoint, next_step(progress)
    stored = old.state if old else json.loads(progress.input or b"{}")
    version = next_version(max(old.checkpoint["channel_versions"].values()) if old else None)
    metadata: CheckpointMetadata = {"source": "update", "step": step - 1, "parents": {}}
    checkpoint = empty_checkpoint()
    try:
        values = _state(program, stored, rewrite)
        if old and step:
            values |= (
                {ROUTE + enter: None} if enter else _pending_work(program, old.values, renamed)
            )
        else:
            values = {START: values}
        checkpoint["channel_values"] = values
        checkpoint["channel_versions"] = dict.fromkeys(values, version)
        checkpoint["updated_channels"] = sorted(values)
        parent = old.checkpoint["id"] if old else None
        return as_commit(
            program.codec, "", parent, checkpoint, metadata, checkpoint["channel_versions"]
        )
    except (InvalidState, Unstorable) as error:
        raise InvalidInput(
            f"The run does not fit version {program.version}: {error}. "
            "Give a function that rewrites its state."
        ) from None


def _state(program: Program, stored: dict[str, Any], rewrite: Rewrite | None) -> dict[str, Any]:
    """The old state, rewritten and validated as the new version's."""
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


def _pending_work(
    program: Program, channels: dict[str, Any], renamed: Mapping[str, str]
) -> dict[str, Any]:
    """The routes, Sends and half-met joins that say what the run does next."""
    graph, unused = program.graph, dict(renamed)

    def target(name: str) -> str:
        unused.pop(name, None)
        if (new := renamed.get(name, name)) not in graph.builder.nodes:
            raise InvalidWorkflow(
                f"The run is about to enter '{new}', which version {program.version} lacks. "
                f"Say where it should go, as nodes={{'{name}': ...}} or --node {name}=..."
            )
        return new

    pending: dict[str, Any] = {}
    for channel, stored in channels.items():
        if channel.startswith(ROUTE):
            route = ROUTE + target(channel.removeprefix(ROUTE))
            if not isinstance(graph.compiled.channels[route], LastValueAfterFinish):
                pending[route] = None
            else:  # a deferred node, which is ready unless it was deferred before
                pending[route] = program.codec.decode(stored) or (None, True)
        elif channel == TASKS:
            sends = program.codec.decode(stored)
            pending[TASKS] = [Send(target(s.node), s.arg, timeout=s.timeout) for s in sends]
        elif channel.startswith("join:"):
            arrived = program.codec.decode(stored)
            if channel in graph.compiled.channels:
                pending[channel] = arrived
            elif arrived if isinstance(arrived, set) else arrived[0]:
                raise InvalidWorkflow(
                    f"The run is half-way through {channel}, which version {program.version} "
                    "lacks. Let it pass that join first."
                )
    for name in unused:
        raise InvalidInput(f"The run is not about to enter '{name}'. Leave that name out.")
    return pending
