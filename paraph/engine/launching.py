"""Starting and resuming a run in the caller's process, for `Paraph` and for its groups.

LangGraph takes a second to import, and resuming a run that waits does not need it. So each
function imports what executes a graph only when it has one to execute.
"""

import json
from collections.abc import Callable, Iterable, Mapping
from datetime import datetime
from typing import TYPE_CHECKING, Any
from uuid import UUID, uuid4

from pydantic import BaseModel

from paraph.accounts import permissions
from paraph.engine import control
from paraph.engine.engine import Engine
from paraph.engine.stops import ResumePoint
from paraph.engine.types import Run
from paraph.engine.waits.times import end_of
from paraph.errors import Conflict, InvalidInput, InvalidWorkflow
from paraph.runs import failpoints
from paraph.runs.events.threads import ChildStarted, RunStarted, RunStopped
from paraph.runs.labels import checked_labels
from paraph.runs.queries import events, runs
from paraph.runs.queries.attachments import attach, by_digest
from paraph.runs.queries.runs import RunRow
from paraph.runs.types import Wait
from paraph.state.checking import InvalidState, require_readable
from paraph.state.codec import Unstorable, canonical, digest, untagged
from paraph.state.comparing import as_input
from paraph.state.sign_offs import Actor
from paraph.state.text import checked_name
from paraph.storage.database import Transaction

if TYPE_CHECKING:
    from paraph.engine.advance import LeasedRun
    from paraph.engine.program import Program


def create(
    engine: Engine,
    tenant: str,
    name: str,
    input: Any,
    *,
    thread_id: str | None,
    actor: str | Actor | None,
    attachments: Iterable[bytes],
    detach: bool,
    priority: int = 0,
    labels: Mapping[str, str] | None = None,
    at: datetime | None = None,
    alongside: Callable[[Transaction], None] | None = None,
    parent: str | None = None,
    own: bool = False,
) -> "RunRow | LeasedRun":
    """Make the run, or find the thread that already has this input. Pass the result to `carry`.

    With `detach` a new run is queued for a worker, or waits until `at`. Otherwise this process
    holds its lease.
    `alongside` is called in the transaction that makes a new run. If it raises, there is no run.
    With a `parent` the run is that thread's child, and has its submitter and labels. With
    `own`, the actor is its submitter instead.
    """
    from paraph.engine.advance import LeasedRun, new_driver

    if not detach:
        engine.threads.loop.refuse_own_thread()
    thread_id = str(uuid4()) if thread_id is None else checked_name(thread_id, "thread id")
    starter = _optional(actor)
    program = engine.catalog.newest(name)
    if parent is None:
        engine.catalog.refuse_child_only(name)
    run_id, driver = uuid4(), None if detach else new_driver()
    attached, labelled = by_digest(attachments), checked_labels(labels)
    if not isinstance(at, datetime | None):
        raise InvalidInput(f"`at=` takes a datetime with a time zone, not {type(at).__name__}.")
    try:
        require_readable(input)  # This comes first, as its digest would fail on it.
    except InvalidState as error:
        raise invalid_input(name, error) from None
    # The digest is of the input as stated, as a default such as the time differs at each call.
    stated = input.model_dump(exclude_unset=True) if isinstance(input, BaseModel) else input
    input_digest = digest(as_input(stated))
    stored: bytes | InvalidInput
    try:
        stored = program.stored_input(input)
    except (InvalidState, Unstorable) as error:
        # Do not raise it yet: an earlier version may have started the thread with this input.
        stored = invalid_input(name, error)

    def work(tx: Transaction) -> RunRow:
        above = None if parent is None else _locked_parent(tx, parent, starter)
        submitter = above.submitter if above else permissions.require_submitter(tx, starter)
        if own and starter:
            user = permissions.user_of(tx, starter)
            submitter = user.name if user else starter.name
        begins = at and end_of(at, runs.now(tx))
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
                labels=above.labels if above else labelled,
                parent=parent,
            )
            if run is None:  # Another process got there first, and has committed.
                return work(tx)
            if attached:
                attach(tx, run_id, attached)
            record_start(tx, engine, run, starter, digest(stored), sorted(attached))
            if above:
                events.append(tx, above.id, ChildStarted(thread_id, name, starter))
            if begins and begins > run.started_at:
                wait_to_start(tx, run, begins)
            if alongside:
                alongside(tx)
        elif run.parent != parent:
            whose = f"a child of '{run.parent}'" if run.parent else "no thread's child"
            raise Conflict(
                f"Thread '{thread_id}' already exists, and is {whose}. Choose another thread id."
            )
        elif run.status != "erased" and (
            run.workflow != name
            or not (run.input_digest == input_digest or _has_input(tx, run.id, stored))
        ):
            other = "other input" if run.workflow == name else "another workflow"
            raise Conflict(
                f"Thread '{thread_id}' already exists, with {other}. Choose another thread id."
            )
        elif run.status != "erased" and labelled and labelled != run.labels:
            raise Conflict(
                f"Thread '{thread_id}' already exists, with other labels. They are set only once."
            )
        return run

    run = engine.database.run(tenant, work)
    failpoints.reach("run.started")
    if driver and run.driver == driver and isinstance(stored, bytes):
        return LeasedRun(run, program, ResumePoint(input=stored))
    return run


def _locked_parent(tx: Transaction, thread_id: str, starter: Actor | None) -> RunRow:
    """The lock orders a child's start against its parent's cancellation and erasure."""
    parent = runs.require(tx, thread_id, lock=True)
    if starter:
        permissions.user_of(tx, starter)  # This refuses an account that is disabled.
    if parent.forked_from:
        raise Conflict(
            f"Thread '{thread_id}' is a what-if, so nothing can follow from it. "
            f"Use thread '{parent.forked_from}'."
        )
    if parent.status in ("cancelled", "erased") or parent.undoing:
        status = "erased" if parent.status == "erased" else "cancelled"
        raise Conflict(f"Thread '{thread_id}' is {status}, so nothing more can follow from it.")
    return parent


def check_priority(priority: int) -> None:
    if type(priority) is not int or abs(priority) > 1000:
        raise InvalidInput("The priority must be a whole number from -1000 to 1000.")


def wait_to_start(tx: Transaction, run: RunRow, until: datetime) -> None:
    wait = Wait(node="", until=until, reason="it was submitted for then", kind="start")
    runs.set_status(tx, run.id, "waiting", wake_at=until)
    events.append(tx, run.id, RunStopped("waiting", None, None, waits=[wait]))


def require_workflow(run: RunRow, name: str) -> None:
    if run.workflow != name:
        raise Conflict(
            f"Thread '{run.thread_id}' belongs to the workflow '{run.workflow}', not {name!r}. "
            "Check the name and the thread id."
        )


def carry(engine: Engine, made: "RunRow | LeasedRun", actor: str | Actor | None) -> Run:
    """Bring what `create` returned to its next stop."""
    from paraph.engine.advance import advance, carry_on

    run = made if isinstance(made, RunRow) else made.run
    if isinstance(made, RunRow):
        carry_on(engine, made, _optional(actor), None)
    elif advance(engine, made) in ("queued", "running"):
        return resume(engine, run.tenant, run.thread_id, actor)
    return control.look(engine, run.tenant, run.thread_id)


def resume(
    engine: Engine,
    tenant: str,
    thread_id: str,
    actor: str | Actor | None,
    *,
    timeout: float | None = None,
    detach: bool = False,
) -> Run:
    """Do what `Paraph.resume` describes."""
    resumer = _optional(actor)

    def look(tx: Transaction) -> RunRow:
        run = runs.require(tx, thread_id)
        if run.status == "failed":  # Anyone may carry a run on, but not try a failed one again.
            permissions.require_control(tx, resumer, run, "retry")
        return run

    if detach:
        engine.database.run(tenant, lambda tx: control.retry(tx, thread_id, resumer))
    elif (run := engine.database.run(tenant, look)).is_free or run.status in ("running", "failed"):
        from paraph.engine.advance import carry_on

        carry_on(engine, run, resumer, timeout)
    return control.look(engine, tenant, thread_id)


def _optional(actor: str | Actor | None) -> Actor | None:
    return None if actor is None else Actor.of(actor)


def invalid_input(workflow: str, error: Exception) -> InvalidInput:
    return InvalidInput(f"The input of '{workflow}' is invalid: {error}. Correct it.")


def record_start(
    tx: Transaction,
    engine: Engine,
    run: RunRow,
    actor: Actor | None,
    input_digest: str,
    attached: list[str],
) -> None:
    started = RunStarted(
        tenant=run.tenant,
        thread_id=run.thread_id,
        workflow=run.workflow,
        version=run.version,
        fingerprint=run.fingerprint,
        actor=actor,
        driver=run.driver,
        input=input_digest,
        attachments=attached,
        erasure_hooks=engine.catalog.needed_to_erase(run.workflow) or None,
        labels=run.labels or None,
        parent=run.parent,
        submitter=run.submitter if run.parent else None,
    )
    events.append(tx, run.id, started)


def _refuse_changed_graph(tx: Transaction, program: "Program") -> None:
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
