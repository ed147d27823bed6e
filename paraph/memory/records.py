"""Puts a node's use of memory in its run's ledger, under the tier that it came from."""

from collections.abc import Awaitable, Callable
from typing import Any, Literal, TypeVar

from paraph.engine.context import NodeContext, in_node, node_context
from paraph.errors import InvalidWorkflow
from paraph.state.codec import Codec

T = TypeVar("T")

Tier = Literal["working", "archival", "episodic", "procedural", "document"]

_JSON = Codec()


def current() -> NodeContext:
    if not in_node():
        raise InvalidWorkflow("A run's memory works only in a node. Elsewhere, use app.memory.")
    return node_context()


async def on_record(
    tier: Tier, action: str, request: dict[str, Any], fetch: Callable[[], Awaitable[T]]
) -> T:
    """Return the result of `fetch`, which must be JSON. A node that runs again reads the ledger.

    `request` must hold all that the result depends on, and be the same at every attempt.
    """
    asked = {"tier": tier, "action": action, "request": request}
    return await current().record(asked, fetch, kind=f"memory.{tier}", codec=_JSON)
