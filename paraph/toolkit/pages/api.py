"""What the API's routes share: parameters, pages of results, and JSON on its way out."""

import base64
import hashlib
import json
from collections.abc import Callable, Sequence
from contextlib import suppress
from typing import Annotated, Any, Generic, TypeVar
from urllib.parse import quote, unquote

from fastapi import APIRouter, Header, Path, Query, Response
from fastapi.routing import APIRoute
from pydantic import (
    AfterValidator,
    BaseModel,
    ConfigDict,
    Field,
    JsonValue,
    PlainValidator,
    StrictInt,
    WithJsonSchema,
)

from paraph.accounts.types import folded
from paraph.engine.types import Run
from paraph.errors import Conflict, InvalidInput
from paraph.gates.types import Gate
from paraph.state.codec import canonical, plain, to_json
from paraph.state.sign_offs import Action
from paraph.toolkit.pages.callers import Caller

T = TypeVar("T")

PREFIX = "/api/v1"
PROBLEM_TYPE = "application/problem+json"
A_FILE: dict[str, Any] = {
    "response_class": Response,
    "responses": {200: {"content": {"application/octet-stream": {}}}},
}
"""The options of a route that returns a download."""

# The guard leaves an API path's `%2F` and `%25` as they are, so that an id may hold a slash.
ThreadId = Annotated[str, Path(description="Percent-encoded."), AfterValidator(unquote)]
Limit = Annotated[int, Query(ge=1, le=200)]
Cursor = Annotated[str | None, Query(description="The `next` of the page before.")]
IdempotencyKey = Annotated[
    str | None,
    Header(min_length=1, max_length=255, description="The same key again changes nothing."),
]
LabelFilter = Annotated[
    list[str] | None, Query(description="NAME=VALUE. Repeatable: a run must have them all.")
]


def _decoded(given: object) -> bytes:
    """Pydantic's own base64 type skips foreign characters, and so would store a damaged file."""
    with suppress(ValueError):
        if isinstance(given, str):
            return base64.b64decode("".join(given.split()), validate=True)
    raise ValueError("it is not base64")


Attachments = list[
    Annotated[
        bytes,
        PlainValidator(_decoded),
        WithJsonSchema({"type": "string", "contentEncoding": "base64"}),
    ]
]


class Body(BaseModel):
    """An unknown field is refused, so nobody believes that an `actor` was honoured."""

    model_config = ConfigDict(extra="forbid", use_attribute_docstrings=True)


class Page(BaseModel, Generic[T], use_attribute_docstrings=True):
    items: list[T]
    next: str | None
    """The `cursor` of the next page, or null on the last."""


class Problem(BaseModel):
    title: str
    status: int
    detail: str
    """The cause, then the next step."""


class DecisionBody(Body):
    action: Action
    revision: StrictInt = Field(ge=1)
    """The gate's, as you saw it. If it has been edited since, the decision is refused."""
    comment: str = ""
    edits: dict[str, JsonValue] = {}
    """New values for the gate's `editable` fields."""
    answer: JsonValue = None
    """For `answer`; or for `confirm`, the fields that the effect would have returned."""
    attachments: Attachments = []
    """Files, each in base64."""
    accept: list[str] = []
    """The gate's points that you accept one by one. For a review, requirements' ids."""

    def edits_at(self, caller: Caller, gate: Gate) -> dict[str, Any]:
        """A subclass may make the edits from fields of its own."""
        return self.edits


def router_for(tag: str, route_class: type[APIRoute] = APIRoute) -> APIRouter:
    problem = {
        "description": "The cause and the next step.",
        "content": {PROBLEM_TYPE: {"schema": Problem.model_json_schema()}},
    }
    responses: dict[int | str, Any] = {"4XX": problem, "5XX": problem}
    return APIRouter(prefix=PREFIX, tags=[tag], responses=responses, route_class=route_class)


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


def number_in(cursor: str | None) -> int:
    """Read the cursor of a list whose items are numbered. The first page begins after 0."""
    after = key_in(cursor) or "0"
    if not (after.isascii() and after.isdigit() and len(after) < 10):
        raise InvalidInput("That cursor is another list's. Begin at the first page.")
    return int(after)


def labels_in(pairs: Sequence[str] | None) -> dict[str, str]:
    """Read a `LabelFilter`."""
    labels: dict[str, str] = {}
    for pair in pairs or ():
        name, equals, value = pair.partition("=")
        if not equals or labels.setdefault(name, value) != value:
            raise InvalidInput(
                "`label` takes each name once, with a value. Write label=NAME=VALUE."
            )
    return labels


def thread_for(caller: Caller, thread_id: str | None, key: str | None) -> str | None:
    """A key becomes a thread id, which the engine starts only once, so keys need no table."""
    if thread_id in (".", ".."):
        raise InvalidInput(f"The thread id {thread_id!r} cannot stand in a URL. Choose another.")
    if thread_id is not None or key is None:
        return thread_id
    return f"key-{hashlib.sha256(canonical([folded(caller.user.name), key])).hexdigest()[:24]}"


def accepted(caller: Caller, run: Run) -> Response:
    """Reply with a run that the caller has asked for. Someone else may have begun it."""
    if not caller.may_see(run.thread_id):
        raise Conflict("Someone else has already submitted this. Give a thread id of your own.")
    response = reply(caller.shown_run(run), 202)
    response.headers["Location"] = f"{PREFIX}/runs/{quote(run.thread_id, safe='')}"
    return response
