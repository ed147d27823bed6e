"""Puts a node's use of memory in its run's ledger, under the tier that it came from."""

from collections.abc import Awaitable, Callable
from typing import Any, Literal, TypeVar

from paraph.engine.context import Context, running
from paraph.errors import InvalidWorkflow
from paraph.state.codec import Codec

T = TypeVar("T")

Tier = Literal["working", "archival", "episodic", "procedural", "document"]

_JSON = Codec()


def current() -> Context:
    if (context := running.get(None)) is None:
        raise InvalidWorkflow("A run's memory works only in a node. Elsewhere, use app.memory.")
    return context


async def on_record(
    tier: Tier, action: str, request: dict[str, Any], fetch: Callable[[], Awaitable[T]]
) -> T:
    """Return the result of `fetch`, which must be JSON. A node that runs again reads the ledger.

    `request` must hold all that the result depends on, and be the same at every attempt.
    """
    from paraph.engine.recording import Recording  # with LangGraph, which `app.memory` can spare

    asked = {"tier": tier, "action": action, "request": request}
    result: T = await Recording(current(), f"memory.{tier}", asked, _JSON).once(fetch)
    return result
