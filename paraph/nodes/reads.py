"""Reads of the outside world that are made once, and then come from the ledger."""

import inspect
from collections.abc import Callable
from contextlib import suppress
from functools import lru_cache, partial, wraps
from typing import Any, ParamSpec, TypeVar, get_type_hints

from paraph.engine.context import in_node, node_context
from paraph.engine.loop import is_on
from paraph.engine.node_threads import on_thread
from paraph.errors import InvalidWorkflow
from paraph.state.codec import Codec

P = ParamSpec("P")
T = TypeVar("T")

# LangGraph hands these to a node that asks for them. They differ at every attempt.
_INJECTED = ("config", "runtime", "writer", "store")


def recorded(fetch: Callable[P, T]) -> Callable[P, T]:
    """Wrap a read, such as a credit score or the time, so that a node that runs again gets the
    same result without another call.

    Call it inside any node, or add it as a node. Outside a run it simply calls `fetch`. If the
    node fails validation, its reads stay on the record and are made afresh on resume.
    """
    name = getattr(fetch, "__qualname__", type(fetch).__name__)

    @lru_cache(maxsize=16)
    def with_result_type(codec: Codec) -> Codec:
        return codec.including(_return_type(fetch))

    async def once(args: Any, kwargs: dict[str, Any], call: Callable[[], Any]) -> Any:
        given = {key: value for key, value in kwargs.items() if key not in _INJECTED}
        context, request = node_context(), {"function": name, "args": args, "kwargs": given}
        return await context.record(request, call, codec=with_result_type(context.codec))

    @wraps(fetch)
    async def read_async(*args: Any, **kwargs: Any) -> Any:
        call: Any = partial(fetch, *args, **kwargs)
        return await (once(args, kwargs, call) if in_node() else call())

    @wraps(fetch)
    def read(*args: P.args, **kwargs: P.kwargs) -> T:
        if not in_node():
            return fetch(*args, **kwargs)
        context = node_context()
        if is_on(context.executor.loop):
            raise InvalidWorkflow(
                f"an async node called the sync recorded function {name}. "
                "Make that async too, or call it with asyncio.to_thread"
            )
        call = partial(on_thread, partial(fetch, *args, **kwargs))
        result: T = context.blocking(once(args, kwargs, call))
        return result

    wrapper: Any = read_async if inspect.iscoroutinefunction(fetch) else read
    typed: Callable[P, T] = wrapper
    return typed


def _return_type(fetch: Callable[..., Any]) -> Any:
    function = fetch.func if isinstance(fetch, partial) else fetch
    with suppress(NameError, TypeError):
        hinted = function if inspect.isroutine(function) else type(function).__call__
        return get_type_hints(hinted).get("return")
    return None
