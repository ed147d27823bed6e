"""What the API's routes share: parameters, pages of results, and JSON on its way out."""

import base64
import hashlib
import json
from collections.abc import Callable, Sequence
from typing import Annotated, Any, Generic, TypeVar
from urllib.parse import quote, unquote

from fastapi import APIRouter, Header, Path, Query, Response
from pydantic import AfterValidator, BaseModel, ConfigDict

from paraph.accounts.types import folded
from paraph.engine.types import Run
from paraph.errors import Conflict, InvalidInput, NotFound
from paraph.gates.types import Gate
from paraph.state.codec import canonical, plain, to_json
from paraph.web import problems
from paraph.web.callers import Caller

T = TypeVar("T")

PREFIX = "/api/v1"

# The guard leaves an API path's `%2F` and `%25` as they are, so that an id may hold a slash.
ThreadId = Annotated[str, Path(description="Percent-encoded."), AfterValidator(unquote)]
Limit = Annotated[int, Query(ge=1, le=200)]
Cursor = Annotated[str | None, Query(description="The `next` of the page before.")]
IdempotencyKey = Annotated[
    str | None,
    Header(min_length=1, max_length=255, description="The same key again gives the same run."),
]


class Body(BaseModel):
    """An unknown field is refused, so nobody believes that an `actor` was honoured."""

    model_config = ConfigDict(extra="forbid", use_attribute_docstrings=True)


class Page(BaseModel, Generic[T], use_attribute_docstrings=True):
    items: list[T]
    next: str | None
    """The `cursor` of the next page, or null on the last."""


def router_for(tag: str) -> APIRouter:
    problem = {
        "description": "The cause and the next step.",
        "content": {problems.MEDIA_TYPE: {"schema": problems.Problem.model_json_schema()}},
    }
    return APIRouter(prefix=PREFIX, tags=[tag], responses={"4XX": problem, "5XX": problem})


def as_json(value: Any) -> bytes:
    """A state may hold text that pydantic will not write. Numbers that JSON lacks become null."""
    data = to_json(plain(value))
    if b"NaN" in data or b"Infinity" in data:
        return to_json(json.loads(data, parse_constant=lambda _: None))
    return data


def reply(value: Any, status: int = 200) -> Response:
    return Response(as_json(value), status, media_type="application/json")


def page(found: Sequence[T], limit: int, key: Callable[[T], str]) -> Response:
    """`found` was asked for one more than `limit`, to learn whether a next page exists."""
    cursor = None
    if len(found) > limit:
        cursor = base64.urlsafe_b64encode(key(found[limit - 1]).encode()).decode().rstrip("=")
    return reply({"items": list(found[:limit]), "next": cursor})


def key_in(cursor: str | None) -> str | None:
    if cursor is None:
        return None
    try:
        return base64.b64decode(cursor + "=" * (-len(cursor) % 4), b"-_", validate=True).decode()
    except ValueError:
        raise InvalidInput("That is not a cursor. Pass the `next` of the page before.") from None


def thread_for(caller: Caller, thread_id: str | None, key: str | None) -> str | None:
    """A key becomes a thread id, which the runtime starts only once. So keys need no table."""
    if thread_id in (".", ".."):
        raise InvalidInput(f"The thread id {thread_id!r} cannot stand in a URL. Choose another.")
    if thread_id is not None or key is None:
        return thread_id
    return f"key-{hashlib.sha256(canonical([folded(caller.user.name), key])).hexdigest()[:24]}"


def accepted(caller: Caller, run: Run) -> Response:
    """For a run that the caller has asked for, which may be one that someone else began."""
    try:
        caller.view.summary(run.thread_id)
    except NotFound:
        raise Conflict(
            "Someone else has already submitted this. Give a thread id of your own."
        ) from None
    response = reply(run_for(caller, run), 202)
    response.headers["Location"] = f"{PREFIX}/runs/{quote(run.thread_id, safe='')}"
    return response


def run_for(caller: Caller, run: Run) -> Run:
    state = _without_precedent(caller, run.workflow, plain(run.state))
    return run.model_copy(
        update={"state": state, "gates": [gate_for(caller, g) for g in run.gates]}
    )


def gate_for(caller: Caller, gate: Gate) -> Gate:
    return gate.model_copy(update={"shows": _without_precedent(caller, gate.workflow, gate.shows)})


def _without_precedent(caller: Caller, workflow: str, fields: Any) -> Any:
    """A review's precedent quotes other people's documents."""
    if caller.sees_everything or workflow != "review" or "precedent" not in (fields or {}):
        return fields
    return fields | {"precedent": {}}
