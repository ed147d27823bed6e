"""The one way in which users, roles, passwords, links and tokens change: on the record."""

from collections.abc import Callable

from paraph.accounts.queries import users
from paraph.accounts.types import ADMIN
from paraph.engine.engine import Engine
from paraph.errors import Conflict
from paraph.runs.events.tenant import TenantEvent
from paraph.runs.queries import tenant_log
from paraph.storage.database import Transaction


def change(engine: Engine, tenant: str, apply: Callable[[Transaction], TenantEvent | None]) -> bool:
    """`apply` checks the actor's right, and returns None if there was nothing to change."""
    written: bytes | None = None

    def work(tx: Transaction) -> bool:
        nonlocal written
        users.lock(tx)
        if written and tenant_log.has(tx, written):  # the reply to our commit was lost
            return True
        had_admin = _has_admin(tx)
        if (event := apply(tx)) is None:
            return False
        if had_admin and not _has_admin(tx):
            raise Conflict(
                "That would leave no administrator. Give someone else the role admin first."
            )
        written = tenant_log.append(tx, event)
        return True

    return engine.database.run(tenant, work)


def _has_admin(tx: Transaction) -> bool:
    return any(user.has(ADMIN) for user in users.everyone(tx))
