"""The one way in which users, roles, passwords, links and tokens change."""

import logging
from collections.abc import Callable
from typing import Any

from paraph.errors import Conflict
from paraph.runtime.engine import Engine
from paraph.state.runs import Actor
from paraph.state.users import ADMIN
from paraph.storage import users
from paraph.storage.database import Transaction

logger = logging.getLogger("paraph.accounts")

Details = dict[str, Any]
"""What changed. Never a secret."""


def change(
    engine: Engine,
    tenant: str,
    kind: str,
    actor: Actor,
    apply: Callable[[Transaction], Details | None],
) -> bool:
    """`apply` checks the actor's right, and returns None if there was nothing to change."""

    def work(tx: Transaction) -> Details | None:
        users.lock(tx)
        had_admin = _has_admin(tx)
        details = apply(tx)
        if had_admin and not _has_admin(tx):
            raise Conflict(
                "That would leave no administrator. Give someone else the role admin first."
            )
        return details

    details = engine.database.run(tenant, work)
    if details is not None:
        logger.debug("%s in tenant %s, by %s: %s", kind, tenant, actor.name, details)
    return details is not None


def _has_admin(tx: Transaction) -> bool:
    return any(user.has(ADMIN) for user in users.everyone(tx))
