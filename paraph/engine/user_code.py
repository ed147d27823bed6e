"""Calling users' code, which may block, exit or raise anything, on a loop that all runs share."""

import asyncio
import inspect
from collections.abc import Awaitable, Callable, Iterator
from contextlib import contextmanager, suppress
from typing import Any

from paraph.engine.node_threads import on_thread
from paraph.errors import ParaphError
from paraph.runs import failpoints
from paraph.state.checking import InvalidState


async def call(
    function: Callable[..., Any],
    *args: Any,
    on_start: Callable[[], None] = lambda: None,
    on_return: Callable[[Any], None] = lambda result: None,
) -> Any:
    """Call a user's function, sync or async, without holding up the loop."""

    def start() -> Any:
        on_start()
        if not inspect.isawaitable(result := function(*args)):
            on_return(result)
        return result

    with no_exit():
        result = start() if inspect.iscoroutinefunction(function) else await on_thread(start)
        if inspect.isawaitable(result):
            on_return(result := await result)
        return result


@contextmanager
def no_exit() -> Iterator[None]:
    """Make sys.exit() or a library's panic fail the node, and not the loop that all runs share."""
    try:
        yield
    except (Exception, asyncio.CancelledError, GeneratorExit, failpoints.Died):
        raise
    except BaseException as error:
        raise RuntimeError(f"it raised {error!r}") from error


async def in_own_task(work: Callable[[], Awaitable[None]]) -> None:
    """Keep users' code from ending the task that executes it, which would look like a shutdown."""

    async def guarded() -> None:
        try:
            with no_exit():
                await work()
        except GeneratorExit as error:
            if asyncio._get_running_loop() is None or asyncio.current_task() is not task:
                raise  # The coroutine is really being closed.
            raise RuntimeError("it raised GeneratorExit") from error

    task = asyncio.create_task(guarded())
    try:
        await task
    except asyncio.CancelledError as error:
        if (waiter := asyncio.current_task()) and waiter.cancelling():
            raise
        raise RuntimeError(
            "its task was cancelled from inside. To limit its time, use timeout= or asyncio.timeout"
        ) from error


def explain(error: BaseException) -> str:
    """Return an error as text for a person, with its type unless it is one of Paraph's."""
    if isinstance(error, InvalidState | ParaphError):
        return str(error)
    with suppress(Exception):  # Its own __str__ may be faulty, and the run must still fail.
        return f"{type(error).__name__}: {error}".removesuffix(": ")
    return type(error).__name__
