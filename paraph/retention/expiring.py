"""Applies a tenant's maximum ages. Workers do it by the clock."""

from functools import partial
from uuid import UUID

from paraph.accounts import permissions
from paraph.accounts.types import ADMIN
from paraph.engine.engine import Engine
from paraph.errors import Forbidden, Unavailable
from paraph.retention import erasing, redacting
from paraph.retention.queries import retention
from paraph.retention.types import Due
from paraph.runs.queries import runs
from paraph.state.sign_offs import Actor
from paraph.storage.database import Transaction

_POLICY = Actor(name="retention policy", identified_by="policy")


def expire(engine: Engine, tenant: str, actor: Actor = _POLICY) -> list[Due]:
    """Remove what is due, and return it. A transaction for each thread keeps locks short."""
    database, removed, failures = engine.database, [], []
    for seen in database.run(tenant, retention.due):
        try:
            done = not seen.kept and database.run(tenant, partial(_expire, engine, seen, actor))
        except (Forbidden, Unavailable):
            raise
        except Exception as error:  # One workflow's hooks must not keep the others' threads.
            failures.append(error)
            continue
        if done:
            run_id, due = done
            removed.append(due)
            if due.what == "thread":
                erasing.add_to_journal(engine.settings.home, tenant, run_id)
    database.run(tenant, retention.expire_unowned)
    erasing.sweep_reports(engine, tenant)
    if failures:
        raise failures[0]
    return removed


def _expire(engine: Engine, seen: Due, actor: Actor, tx: Transaction) -> tuple[UUID, Due] | None:
    erasing.lock(tx)
    if actor is not _POLICY:
        permissions.require_role(tx, actor, "apply retention", ADMIN)
    run = erasing.lock_family(tx, runs.require(tx, seen.thread_id))
    # A hold, a change of policy or another worker may have come first.
    due = next(iter(retention.due(tx, run_id=run.id)), None)
    if due is None or due.kept:
        return None
    if due.what == "thread":
        erasing.erase(tx, engine.catalog, run, actor, "It was past its maximum age.")
    else:
        redacting.expire_transcripts(tx, run.id)
    return run.id, due
