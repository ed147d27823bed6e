"""The one way in which users, roles, passwords, links and tokens change: on the record."""

from collections.abc import Callable

from paraph.accounts.queries import users
from paraph.accounts.types import ADMIN
from paraph.errors import Conflict
from paraph.runs.events.tenant import TenantEvent
from paraph.runs.queries import tenant_log
from paraph.storage.database import Database, Transaction


def change(
    database: Database, tenant: str, apply: Callable[[Transaction], TenantEvent | None]
) -> bool:
    """Make a change and log it, in one transaction. Return False if there was nothing to change.

    `apply` checks the actor's right, makes the change, and returns its event or None.
    """
    written: bytes | None = None

    def work(tx: Transaction) -> bool:
        nonlocal written
        users.lock(tx)
        if written and tenant_log.has(tx, written):  # An earlier try did commit.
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

    return database.run(tenant, work)


def _has_admin(tx: Transaction) -> bool:
    return any(user.has(ADMIN) for user in users.everyone(tx))
