"""A run's log, in pages or as server-sent events."""

import asyncio
import time
from collections.abc import AsyncIterator
from typing import Annotated, Literal

from fastapi import Header, Query, Request, Response
from fastapi.responses import StreamingResponse
from starlette.concurrency import run_in_threadpool

from paraph.errors import ParaphError
from paraph.runs.types import Event, RunStatus
from paraph.toolkit.pages import api
from paraph.toolkit.pages.api import Cursor, Limit, Page, ThreadId
from paraph.toolkit.pages.callers import Caller, NotSignedIn, SignedIn, identify

router = api.router_for("events")

_BATCH = 200
_LAST_SEQ = 2**31 - 1
# The stream polls, since LISTEN would not pass a transaction pooler. It slows for a quiet run.
_SHORTEST_PAUSE, _LONGEST_PAUSE = 0.05, 1.0
_KEEP_ALIVE_SECONDS = 15
_FINISHED = ("done", "cancelled", "erased")
_ENDS = {"end": _FINISHED, "stop": (*_FINISHED, "waiting", "failed")}
_MEDIA_TYPE = "text/event-stream"


@router.get("/runs/{thread_id}/events", response_model=Page[Event])
def list_events(
    caller: SignedIn, thread_id: ThreadId, cursor: Cursor = None, limit: Limit = 50
) -> Response:
    """Oldest first. `content` is null but for reviewers, auditors and administrators."""
    found, _ = _read(caller, thread_id, api.number_in(cursor), limit + 1)
    return api.page(found, limit, lambda event: str(event.seq))


@router.get(
    "/runs/{thread_id}/events/stream",
    response_class=Response,
    responses={
        200: {"content": {_MEDIA_TYPE: {}}},
        204: {"description": "The run has finished, and you have had every event."},
    },
)
def stream_events(
    request: Request,
    caller: SignedIn,
    thread_id: ThreadId,
    until: Annotated[
        Literal["end", "stop"],
        Query(description="`stop` also ends at a gate, a wait or a failure."),
    ] = "end",
    last_event_id: Annotated[int, Header(ge=0, le=_LAST_SEQ, description="Begin after it.")] = 0,
) -> Response:
    """Each event, with its `seq` as the id, and a `status` message whenever that has changed."""
    found, status = _read(caller, thread_id, last_event_id, 1)
    if status in _FINISHED and not found:  # A 204 tells an EventSource not to come back.
        return Response(status_code=204)
    messages = _follow(request, thread_id, last_event_id, _ENDS[until])
    return StreamingResponse(messages, media_type=_MEDIA_TYPE, headers={"X-Accel-Buffering": "no"})


async def _follow(
    request: Request, thread_id: str, after: int, ends: tuple[str, ...]
) -> AsyncIterator[bytes]:
    def look() -> tuple[list[Event], RunStatus]:
        # Identify the caller afresh, because a stream outlives a revoked token or role.
        if (caller := identify(request)) is None:
            raise NotSignedIn
        return _read(caller, thread_id, after, _BATCH)

    told, pause, last_sent = None, _SHORTEST_PAUSE, time.monotonic()
    while not request.app.state.stopping:
        try:
            found, status = await run_in_threadpool(look)
        except ParaphError:  # The client is told why when it reconnects.
            return
        for event in found:
            after, pause = event.seq, _SHORTEST_PAUSE
            yield b"id: %d\ndata: %b\n\n" % (event.seq, api.as_json(event))
        if len(found) == _BATCH:
            continue
        if status != told:
            told = status
            yield b"event: status\ndata: %b\n\n" % api.as_json({"status": status})
        if status in ends:
            return
        if time.monotonic() - last_sent > _KEEP_ALIVE_SECONDS:
            last_sent = time.monotonic()
            yield b":\n\n"
        await asyncio.sleep(pause)
        pause = min(pause * 1.5, _LONGEST_PAUSE)


def _read(caller: Caller, thread_id: str, after: int, limit: int) -> tuple[list[Event], RunStatus]:
    """Content can quote other runs and hidden fields, so only those who see everything get it."""
    found, status = caller.view.events(thread_id, after=after, limit=limit)
    if not caller.sees_everything:
        found = [event.model_copy(update={"content": None}) for event in found]
    return found, status
