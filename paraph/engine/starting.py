"""Making a run, once for each thread id."""

import json
from collections.abc import Callable, Iterable
from typing import Any
from uuid import UUID, uuid4

from pydantic import BaseModel

from paraph.accounts import permissions
from paraph.engine.advance import LeasedRun, new_driver
from paraph.engine.engine import Engine
from paraph.engine.program import Program
from paraph.engine.stops import ResumePoint
from paraph.errors import Conflict, InvalidInput, InvalidWorkflow
from paraph.runs import failpoints
from paraph.runs.events.threads import RunStarted
from paraph.runs.queries import attachments, events, runs
from paraph.runs.queries.runs import RunRow
from paraph.state.checking import InvalidState, require_readable
from paraph.state.codec import Unstorable, canonical, digest, untagged
from paraph.state.sign_offs import Actor
from paraph.storage.database import Transaction


def create(
    engine: Engine,
    tenant: str,
    name: str,
    given: Any,
    *,
    thread_id: str,
    actor: Actor | None,
    contents: Iterable[bytes],
    priority: int = 0,
    inline: bool,
    alongside: Callable[[Transaction], None] | None = None,
) -> RunRow | LeasedRun:
    """A new run, leased to this process if `inline`; or the thread's, if it has this input.

    `alongside` is called in the transaction that makes a new run. If it raises, there is no run.
    """
    program = engine.catalog.newest(name)
    run_id, driver = uuid4(), new_driver() if inline else None
    attached = {digest(content): content for content in contents}
    try:
        require_readable(given)  # First, as working out its digest would fail on it.
    except InvalidState as error:
        raise _invalid(name, error) from None
    # As given, because a default such as the time differs from one call to the next.
    stated = given.model_dump(exclude_unset=True) if isinstance(given, BaseModel) else given
    input_digest = digest(canonical(stated))
    stored: bytes | InvalidInput
    try:
        stored = program.codec.dumps(program.graph.schema.accept(given))
    except (InvalidState, Unstorable) as error:
        # Not yet: the input may be that of a thread which an earlier version started.
        stored = _invalid(name, error)

    def work(tx: Transaction) -> RunRow:
        submitter = permissions.require_submitter(tx, actor)
        if (run := runs.find(tx, thread_id)) is None:
            if isinstance(stored, InvalidInput):
                raise stored
            _refuse_changed_graph(tx, program)
            run = runs.insert(
                tx,
                id=run_id,
                thread_id=thread_id,
                workflow=name,
                version=program.version,
                fingerprint=program.fingerprint,
                input=stored,
                input_digest=input_digest,
                submitter=submitter,
                priority=priority,
                driver=driver,
                lease_seconds=engine.settings.lease_seconds,
            )
            if run is None:  # another process got there first, and has committed
                return work(tx)
            if attached:
                attachments.attach(tx, run_id, attached)
            record_start(tx, run, actor, digest(stored), sorted(attached))
            if alongside:
                alongside(tx)
        elif run.status != "erased" and (
            run.workflow != name
            or not (run.input_digest == input_digest or _has_input(tx, run.id, stored))
        ):
            raise Conflict(
                f"Thread '{thread_id}' already exists, with other input. Choose another thread id."
            )
        return run

    run = engine.database.run(tenant, work)
    failpoints.reach("run.started")
    if driver and run.driver == driver and isinstance(stored, bytes):
        return LeasedRun(run, program, ResumePoint(input=stored))
    return run


def _invalid(workflow: str, error: Exception) -> InvalidInput:
    return InvalidInput(f"The input of '{workflow}' is invalid: {error}. Correct it.")


def record_start(
    tx: Transaction, run: RunRow, actor: Actor | None, input_digest: str, attached: list[str]
) -> None:
    events.append(
        tx,
        run.id,
        RunStarted(
            tenant=run.tenant,
            thread_id=run.thread_id,
            workflow=run.workflow,
            version=run.version,
            fingerprint=run.fingerprint,
            actor=actor,
            driver=run.driver,
            input=input_digest,
            attachments=attached,
        ),
    )


def _refuse_changed_graph(tx: Transaction, program: Program) -> None:
    if other := runs.on_another_graph(tx, program.name, program.version, program.fingerprint):
        raise InvalidWorkflow(
            f"The graph of '{program.name}' has changed, but it is still version "
            f"{program.version}, on which thread '{other}' is unfinished. Raise the version, "
            "or finish or cancel the runs of the old graph."
        )


def _has_input(tx: Transaction, run_id: UUID, stored: bytes | InvalidInput) -> bool:
    first = runs.input_of(tx, run_id)
    if first is None or isinstance(stored, InvalidInput):
        return False
    return canonical(untagged(json.loads(first))) == canonical(untagged(json.loads(stored)))
