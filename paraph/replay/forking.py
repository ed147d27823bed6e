"""Makes a what-if: a new thread that begins with another's input, or with its state at a step."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any
from uuid import uuid4

from paraph.accounts import permissions
from paraph.checkpoints import queries as checkpoints
from paraph.checkpoints.writing import Writer
from paraph.engine.advance import new_driver
from paraph.engine.engine import Engine
from paraph.engine.launching import invalid_input, record_start
from paraph.engine.program import Program
from paraph.engine.queries import commits
from paraph.errors import Conflict, InvalidInput, NotFound
from paraph.gates import kinds
from paraph.gates.queries import gates
from paraph.hooks.forks import ForkHooks, ForkInput, ForkRequest
from paraph.replay import queries
from paraph.runs.events import KINDS
from paraph.runs.events.steps import CheckpointStored, StepCopied
from paraph.runs.events.threads import ForkMade, RunForked
from paraph.runs.position import Path, Position
from paraph.runs.queries import attachments, events, runs, signals
from paraph.runs.queries.runs import RunRow
from paraph.runs.types import Event
from paraph.state.checking import InvalidState
from paraph.state.codec import Unstorable, digest
from paraph.state.sign_offs import Actor
from paraph.storage.database import Transaction


def _require_source(tx: Transaction, thread_id: str, actor: Actor, *, lock: bool = False) -> RunRow:
    source = runs.require(tx, thread_id, lock=lock)
    permissions.require_control(tx, actor, source, "fork")
    if source.status == "erased":
        raise Conflict(f"Thread '{thread_id}' has been erased, so there is nothing to fork.")
    return source


def fork(engine: Engine, request: ForkRequest, actor: Actor, step: int | None) -> None:
    """Queue the new thread. All is copied under the source's lock, so no erasure can miss it."""
    tenant, source_id, thread_id = request.app.tenant, request.source, request.thread_id

    def look(tx: Transaction) -> tuple[RunRow, list[Event]]:
        source = _require_source(tx, source_id, actor)
        return source, events.of_run(tx, source.id)

    source, log = engine.database.run(tenant, look, snapshot=True)
    run_id, other = uuid4(), None
    if request.changes:
        if step is not None:
            raise InvalidInput("With changes to its input, a what-if begins again. Give no step.")
        other = engine.catalog.hooks(source.workflow, ForkHooks).vary(request)
    contents = {digest(content): content for content in other.attachments} if other else {}
    before = _until(log, step, source_id)
    program = _program(engine, source, log[len(before) :], other)

    def work(tx: Transaction) -> None:
        _require_source(tx, source_id, actor, lock=True)
        if runs.find(tx, run_id):
            return  # a second try, and the first got through
        given = runs.input_of(tx, source.id) or b""
        if other:
            try:
                given = program.codec.dumps(program.graph.schema.accept(other.state))
            except (InvalidState, Unstorable) as error:
                raise invalid_input(source.workflow, error) from None
        run = runs.insert(
            tx,
            id=run_id,
            thread_id=thread_id,
            workflow=source.workflow,
            version=program.version,
            fingerprint=program.fingerprint,
            input=given,
            input_digest=digest(given),
            submitter=permissions.require_control(tx, actor, source, "fork"),
            priority=0,
            driver=new_driver(),
            lease_seconds=engine.settings.lease_seconds,
            forked_from=source.thread_id,
            labels=source.labels,
        )
        if run is None:
            raise Conflict(f"Thread '{thread_id}' already exists. Choose another thread id.")
        if other:
            attachments.attach(tx, run.id, contents)
        attached = contents if other else queries.share_attachments(tx, source.id, run.id)
        record_start(tx, engine, run, actor, digest(given), sorted(attached))
        changed = other.changed if other else {}
        events.append(tx, source.id, ForkMade(thread_id, actor, step, changed))
        passed = _passed(tx, source, before) if step else {}
        events.append(tx, run.id, RunForked(source_id, [*passed.items()], actor, step, changed))
        if step:
            _copy_state(tx, program, source, run, before)
            queries.copy_notes(tx, source.id, run.id, before[-1].at)
            _copy_kept_signals(tx, source, run, before)
        runs.set_status(tx, run.id, "queued")

    engine.database.run(tenant, work)


def _until(log: list[Event], step: int | None, thread_id: str) -> list[Event]:
    if step is None:
        return []
    if type(step) is not int:
        raise InvalidInput(f"{step!r} is not a step. Give its number.")
    if not any(event.seq == step and event.kind == "step" and event.content for event in log):
        raise NotFound(
            f"Event {step} of thread '{thread_id}' is no step. "
            "`paraph show THREAD --events` lists the steps with their numbers."
        )
    return [event for event in log if event.seq <= step]


def _program(
    engine: Engine, source: RunRow, later: Sequence[Event], other: ForkInput | None
) -> Program:
    """Return the version that the source was on at that point, or the newest for other input."""
    if other:
        return engine.catalog.newest(source.workflow)
    moves = (e.content["from"] for e in later if e.kind == "run.moved" and e.content)
    return engine.catalog.require(replace(source, **next(moves, {})))


def _nodes_run(before: Sequence[Event]) -> set[str]:
    steps = (event.content for event in before if event.kind == "step")
    return {node for step in steps if step for node in step["nodes"]}


def _passed(tx: Transaction, source: RunRow, before: Sequence[Event]) -> dict[Path, str]:
    """An effect that follows one of these gates must not wait for it in the fork."""
    ran = _nodes_run(before)
    return gates.passed_before_fork(tx, source.id) | {
        row.rules.defined_at: row.outcome or row.status
        for row in gates.of_run(tx, source.id)
        if kinds.KINDS[row.gate.kind].signs and row.status in ("decided", "expired")
        if row.position in ran and Position.parse(row.position).path == row.rules.defined_at
    }


def _copy_kept_signals(
    tx: Transaction, source: RunRow, run: RunRow, before: Sequence[Event]
) -> None:
    """Signals that had come early belong to the state at that step. Later ones do not."""
    kept, ran = set[int](), _nodes_run(before)
    for event in before:
        if (said := event.content) and event.kind == "signal.received":
            kept.add(said["number"])
        elif said and "number" in said and said.get("position") in ran:
            kept.discard(said["number"])  # A wait in a step that had not ended runs again.
    early = (signal for signal in signals.of_run(tx, source.id) if signal.number in kept)
    for number, signal in enumerate(early, 1):
        signals.record(tx, run.id, replace(signal, number=number))


def _copy_state(
    tx: Transaction, program: Program, source: RunRow, run: RunRow, before: Sequence[Event]
) -> None:
    """The latest checkpoint of each graph that was under way.

    They keep their ids, from which LangGraph derives the namespaces of subgraphs.
    """
    latest: dict[str, str] = {}
    for event in before:
        if (said := event.content) and issubclass(KINDS.get(event.kind, object), CheckpointStored):
            inside = f"{said['namespace']}|".removeprefix("|")
            latest = {each: id for each, id in latest.items() if not each.startswith(inside)}
            latest[said["namespace"]] = said["checkpoint"]
    writer = Writer(program.codec)
    for namespace, wanted in latest.items():
        stored = checkpoints.latest(tx, source.id, namespace, checkpoint_id=wanted)
        if stored is None:
            raise NotFound(f"The state at event {before[-1].seq} is not kept. Choose another step.")
        values = program.codec.decode(stored.values)
        checkpoint: Any = stored.checkpoint | {"channel_values": values}
        metadata: Any = stored.metadata
        body, changes = writer.checkpoint(
            namespace, None, checkpoint, metadata, checkpoint["channel_versions"]
        )
        copied = commits.fenced_commit(run, StepCopied(**vars(body)), changes)
        commits.send(tx.connection, [copied])
