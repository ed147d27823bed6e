"""JSON bodies that may come with files: inside them as base64, or beside them in a form."""

from collections.abc import Callable, Coroutine
from typing import Annotated, Any

from fastapi import Depends, Request, Response
from fastapi.routing import APIRoute
from starlette.datastructures import FormData, UploadFile
from starlette.exceptions import HTTPException
from starlette.types import Message

from paraph.errors import InvalidInput
from paraph.toolkit.pages.site import BODY_BYTES, MEGABYTE

_FORM = "multipart/form-data"
_SCHEMA = {
    "type": "object",
    "additionalProperties": False,
    "properties": {
        "body": {"type": "string", "description": "The request's JSON. A form must have it."},
        "file": {"type": "array", "items": {"type": "string", "format": "binary"}},
    },
}


class RouteWithFiles(APIRoute):
    """A route that also takes its JSON as the part `body` of a form, beside parts named `file`.

    The limit on a JSON body is too low for a scanned document, and a form has that of an upload.
    """

    def __init__(self, path: str, endpoint: Callable[..., Any], **options: Any) -> None:
        options["openapi_extra"] = {"requestBody": {"content": {_FORM: {"schema": _SCHEMA}}}}
        super().__init__(path, endpoint, **options)

    def get_route_handler(self) -> Callable[[Request], Coroutine[Any, Any, Response]]:
        handle = super().get_route_handler()

        async def handle_either(request: Request) -> Response:
            if not request.headers.get("content-type", "").lower().startswith(_FORM):
                return await handle(request)
            async with request.form() as form:
                request.state.files, body = await _parts(form)
            return await handle(_with_json(request, body))

        return handle_either


async def _parts(form: FormData) -> tuple[list[bytes], bytes]:
    bodies, given = form.getlist("body"), form.getlist("file")
    files = [each for each in given if isinstance(each, UploadFile)]
    if len(bodies) != 1 or len(files) < len(given) or form.keys() - {"body", "file"}:
        raise InvalidInput(
            "A form takes its JSON in one part named `body`, and each file in a part named `file`."
        )
    (part,) = bodies
    body = part.encode() if isinstance(part, str) else await part.read(BODY_BYTES + 1)
    if len(body) > BODY_BYTES:
        limit = f"{BODY_BYTES / MEGABYTE:g} MB"
        raise HTTPException(413, f"The part `body` is over the limit of {limit}. Send less.")
    return [await each.read() for each in files], body


def _with_json(request: Request, body: bytes) -> Request:
    """Return the request as it would be with this body, for FastAPI to validate in its own way."""

    async def receive() -> Message:
        return {"type": "http.request", "body": body}

    kept = [pair for pair in request.scope["headers"] if not pair[0].startswith(b"content-")]
    headers = [*kept, (b"content-type", b"application/json")]
    return Request({**request.scope, "headers": headers}, receive)


def _files(request: Request) -> list[bytes]:
    files: list[bytes] = getattr(request.state, "files", [])
    return files


FormFiles = Annotated[list[bytes], Depends(_files)]
"""The files of a `RouteWithFiles`. There are none if the request is plain JSON."""
