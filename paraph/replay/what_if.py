"""`app.fork`: checks what is asked for, and names the new thread."""

import secrets
from collections.abc import Mapping
from typing import TYPE_CHECKING, Any

from paraph.errors import InvalidInput
from paraph.replay.forking import fork, require_source
from paraph.state.sign_offs import Actor
from paraph.state.text import checked_name

if TYPE_CHECKING:
    from paraph.app import Paraph


def what_if(
    app: "Paraph",
    source: str,
    named: str | None,
    actor: Actor,
    step: int | None,
    changes: Mapping[str, Any],
    *,
    detach: bool,
) -> str:
    """Returns the id of the new thread, which is queued."""
    app._engine.database.run(app.tenant, lambda tx: require_source(tx, source, actor))
    if named is None:
        named = f"{str(source)[:160]}-what-if-{secrets.token_hex(3)}"
    thread_id, other = checked_name(named, "thread id"), None
    if any(value is not None for value in changes.values()):
        from paraph.reviews.what_if import Variation

        if step is not None:
            raise InvalidInput(
                "With another playbook, fact or reviewer, a review begins again. Give no step."
            )
        other = Variation(**changes).of(app, source, thread_id, detach=detach)
    fork(app._engine, app.tenant, source, thread_id, actor, step, other)
    return thread_id
