"""Child runs: threads that follow from another, and are cancelled, held and erased with it.

These functions check no role. The node or group that calls one has decided that the actor may.
"""

from collections.abc import Callable, Iterable
from typing import Any

from paraph.engine import cancelling, control, launching
from paraph.engine.engine import Engine
from paraph.engine.lease import wait_until_executors_know
from paraph.engine.types import Run
from paraph.errors import NotFound
from paraph.runs.queries import runs
from paraph.runs.queries.children import children_of, parent_of
from paraph.runs.queries.runs import RunRow
from paraph.state.codec import digest, to_json
from paraph.state.sign_offs import Actor
from paraph.state.text import one_line
from paraph.storage.database import Transaction

__all__ = ["cancel_child", "child_id", "children_of", "parent_of", "start_child"]

_LONGEST_ID = 200


def child_id(parent_thread_id: str, *parts: object) -> str:
    """Return a thread id such as `acme-waiver-2`. One that would be too long ends in a digest."""
    whole = "-".join([parent_thread_id, *(one_line(str(part)) for part in parts)])
    if len(whole) <= _LONGEST_ID:
        return whole
    return f"{whole[: _LONGEST_ID - 17]}-{digest(to_json(whole))[:16]}"


def start_child(
    engine: Engine,
    tenant: str,
    parent_thread_id: str,
    workflow: str,
    input: Any,
    *,
    thread_id: str,
    actor: str | Actor | None,
    attachments: Iterable[bytes] = (),
    detach: bool = False,
    own: bool = False,
    alongside: Callable[[Transaction], None] | None = None,
) -> Run:
    """Start a child and bring it to its first stop, or with `detach`, queue it for a worker.

    The same `thread_id` and input again carries on the same child. It has its parent's submitter
    and labels. A parent that is cancelled, erased or a what-if is a Conflict.
    With `own`, the child is the actor's own work: they are its submitter, and cannot approve it.
    `alongside` is called in the transaction that makes the child, with the parent's row locked.
    If it raises, there is no child.
    """
    made = launching.create(
        engine,
        tenant,
        workflow,
        input,
        thread_id=thread_id,
        actor=actor,
        attachments=attachments,
        detach=detach,
        alongside=alongside,
        parent=parent_thread_id,
        own=own,
    )
    if detach:
        return control.look(engine, tenant, thread_id)
    return launching.carry(engine, made, actor)


def cancel_child(
    engine: Engine,
    tenant: str,
    parent_thread_id: str,
    thread_id: str,
    *,
    actor: str | Actor,
    reason: str,
    alongside: Callable[[Transaction], None] | None = None,
) -> bool:
    """Cancel a child that is no longer needed, with its own unfinished descendants.

    Return whether it now stands cancelled. One that has finished is left as it is.
    `alongside` is called with the parent's row locked. If it raises, nothing is cancelled.
    """
    by = Actor.of(actor)

    def work(tx: Transaction) -> tuple[list[RunRow], bool]:
        runs.require(tx, parent_thread_id, lock=True)
        if alongside:
            alongside(tx)
        child = runs.require(tx, thread_id, lock=True)
        if child.parent != parent_thread_id:
            raise NotFound(
                f"Thread '{parent_thread_id}' has no child '{thread_id}'. `paraph show` lists them."
            )
        if child.status in ("done", "erased"):
            return [], False
        return cancelling.cancel_family(tx, engine, child, by, reason), True

    ended, cancelled = engine.database.run(tenant, work)
    wait_until_executors_know(ended)
    return cancelled
