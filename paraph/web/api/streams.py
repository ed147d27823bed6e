"""Runs that execute in the server while their chunks go out as server-sent events."""

import asyncio
from collections.abc import AsyncIterator, Callable
from functools import partial
from typing import Any, Literal
from uuid import uuid4

from fastapi import Request, Response
from fastapi.responses import StreamingResponse
from pydantic import Field, JsonValue
from starlette.concurrency import run_in_threadpool

from paraph.engine.streams import Stream
from paraph.engine.types import Run
from paraph.errors import Conflict, Forbidden, NotFound, ParaphError, RunFailed
from paraph.toolkit.pages import api
from paraph.toolkit.pages.api import Body, IdempotencyKey, ThreadId
from paraph.toolkit.pages.callers import Caller, SignedIn, identify
from paraph.web.api.runs import require_input_for

router = api.router_for("runs")

_MEDIA_TYPE = "text/event-stream"
_ROUTE: dict[str, Any] = {
    "response_class": Response,
    "responses": {200: {"content": {_MEDIA_TYPE: {}}}},
}
_KEEP_ALIVE_SECONDS = 15
_LOOK_SECONDS = 1
"""How often an open stream checks that its caller is still signed in, and the server running."""


class Streamed(Body):
    stream_mode: list[Literal["updates", "values", "messages", "custom"]] = Field(
        ["updates"], min_length=1
    )
    subgraphs: bool = False


class StreamedRun(Streamed):
    workflow: str
    input: dict[str, JsonValue] = {}
    thread_id: str | None = None
    labels: dict[str, str] = {}


class StreamedTurn(Streamed):
    input: dict[str, JsonValue] | None = None
    """The input of another turn. Without it, the run is resumed."""


@router.post("/streams", **_ROUTE)
async def stream_new_run(
    request: Request, caller: SignedIn, new: StreamedRun, idempotency_key: IdempotencyKey = None
) -> Response:
    """Start a run and stream it. Each event is named for its mode, and the last is the `run`."""
    require_input_for(caller, new.workflow)
    thread_id = api.thread_for(caller, new.thread_id, idempotency_key) or str(uuid4())

    def start() -> Run:
        if not caller.may_see(thread_id) and _exists(caller, thread_id):
            raise Conflict("Someone else has already submitted this. Give a thread id of your own.")
        return caller.app.start(
            new.workflow, new.input, thread_id=thread_id, actor=caller.actor, labels=new.labels
        )

    return await _streamed(request, caller, new.workflow, thread_id, new, start)


@router.post("/runs/{thread_id}/stream", **_ROUTE)
async def stream_run(
    request: Request,
    caller: SignedIn,
    thread_id: ThreadId,
    turn: StreamedTurn | None = None,
    idempotency_key: IdempotencyKey = None,
) -> Response:
    """Resume a run, or give a finished one another turn, and stream it."""
    turn, app = turn or StreamedTurn(), caller.app
    workflow = (await run_in_threadpool(caller.view.summary, thread_id)).workflow

    def resume() -> Run:
        app.resume(thread_id, actor=caller.actor, detach=True)  # This refuses whoever may not.
        return app.resume(thread_id, actor=caller.actor)

    drive: Callable[[], Run] = resume
    if turn.input is not None:
        require_input_for(caller, workflow)
        drive = partial(
            app.follow_up, thread_id, turn.input, actor=caller.actor, key=idempotency_key
        )
    return await _streamed(request, caller, workflow, thread_id, turn, drive)


def _exists(caller: Caller, thread_id: str) -> bool:
    try:
        caller.app.get(thread_id)
    except NotFound:
        return False
    return True


async def _streamed(
    request: Request,
    caller: Caller,
    workflow: str,
    thread_id: str,
    asked: Streamed,
    drive: Callable[[], Run],
) -> Response:
    if caller.hidden_fields(workflow):  # They could show in any chunk, as in a model's words.
        raise Forbidden(
            f"The workflow '{workflow}' hides some fields from you, so you cannot stream it. "
            "Follow its events."
        )
    chunks = _Chunks(Stream(drive, asked.stream_mode, asked.subgraphs))
    # A refusal comes before the run has begun, so it can still be the reply's status.
    await chunks.begun()

    def is_allowed() -> bool:
        now = identify(request)
        return now is not None and now.may_see(thread_id) and not now.hidden_fields(workflow)

    async def events() -> AsyncIterator[bytes]:
        loop = asyncio.get_running_loop()
        looked = sent = loop.time()
        try:
            while not request.app.state.stopping:
                chunk = await chunks.following(_LOOK_SECONDS)
                if loop.time() - looked >= _LOOK_SECONDS:
                    looked = loop.time()
                    if not await run_in_threadpool(is_allowed):
                        return
                if chunk is _END:
                    run = await run_in_threadpool(lambda: caller.shown_run(caller.run(thread_id)))
                    yield _event("run", run)
                    return
                if chunk is not None:
                    *namespace, mode, data = chunk
                    sent = loop.time()
                    yield _event(
                        mode, {"namespace": namespace[0] if namespace else [], "data": data}
                    )
                elif loop.time() - sent > _KEEP_ALIVE_SECONDS:
                    sent = loop.time()
                    yield b":\n\n"
        except ParaphError as error:
            yield _event("error", {"detail": str(error)})
        finally:
            chunks.leave()

    return StreamingResponse(events(), media_type=_MEDIA_TYPE, headers={"X-Accel-Buffering": "no"})


def _event(name: str, data: Any) -> bytes:
    return b"event: %b\ndata: %b\n\n" % (name.encode(), api.as_json(data))


_END = object()


class _Chunks:
    """A stream whose graph stays on Paraph's own loop, where no node can hold up the server's."""

    def __init__(self, stream: Stream) -> None:
        self._loop, self._queue = asyncio.get_running_loop(), asyncio.Queue[Any]()
        self._caller, self._outcome = stream.begin(self._put)
        self._outcome.add_done_callback(lambda _: self._put(_END))

    def _put(self, chunk: Any) -> None:
        if not self._loop.is_closed():
            self._loop.call_soon_threadsafe(self._queue.put_nowait, chunk)

    async def begun(self) -> None:
        """Return once the run executes. If it ends without having begun, raise what it raised."""
        for _ in range(100):
            if self._caller.has_begun:
                return
            if self._outcome.done():
                self._raise_any_error()
                return
            await asyncio.sleep(0.02)

    async def following(self, seconds: float) -> Any:
        """Return the next chunk, `_END`, or None if the time runs out."""
        try:
            chunk = await asyncio.wait_for(self._queue.get(), seconds)
        except TimeoutError:
            return None
        if chunk is _END:
            self._raise_any_error()
        return chunk

    def _raise_any_error(self) -> None:
        if not isinstance(self._outcome.exception(), RunFailed):  # The last event tells of that.
            self._outcome.result()

    def leave(self) -> None:
        """The run stops after its current step, and is queued for a worker."""
        self._caller.leave()
