"""Starting and resuming a run in the caller's process, for `Paraph` and for its groups.

LangGraph takes a second to import, and resuming a run that waits does not need it. So each
function imports what executes a graph only when it has one to execute.
"""

from collections.abc import Callable, Iterable
from typing import TYPE_CHECKING, Any
from uuid import uuid4

from paraph.accounts import permissions
from paraph.engine import control
from paraph.engine.engine import Engine
from paraph.engine.types import Run
from paraph.runs.queries import runs
from paraph.runs.queries.runs import RunRow
from paraph.state.sign_offs import Actor
from paraph.state.text import checked_name
from paraph.storage.database import Transaction

if TYPE_CHECKING:
    from paraph.engine.advance import LeasedRun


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
    alongside: Callable[[Transaction], None] | None = None,
) -> "RunRow | LeasedRun":
    """Make the run, or find the thread that already has this input. Pass the result to `carry`.

    With `detach` a new run is queued for a worker. Otherwise this process holds its lease.
    """
    from paraph.engine import starting

    if not detach:
        engine.threads.loop.refuse_own_thread()
    return starting.create(
        engine,
        tenant,
        name,
        input,
        thread_id=str(uuid4()) if thread_id is None else checked_name(thread_id, "thread id"),
        actor=_optional(actor),
        contents=attachments,
        priority=priority,
        inline=not detach,
        alongside=alongside,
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
    elif (run := engine.database.run(tenant, look)).status in ("queued", "running", "failed"):
        from paraph.engine.advance import carry_on

        carry_on(engine, run, resumer, timeout)
    return control.look(engine, tenant, thread_id)


def _optional(actor: str | Actor | None) -> Actor | None:
    return None if actor is None else Actor.of(actor)
