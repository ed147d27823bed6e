"""What every request passes on its way in, and every response on its way out."""

import logging
import time
from urllib.parse import unquote

from starlette.concurrency import run_in_threadpool
from starlette.datastructures import MutableHeaders
from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from paraph.errors import Forbidden
from paraph.toolkit.pages.callers import SAFE_METHODS, NotSignedIn, identify
from paraph.toolkit.pages.site import BODY_BYTES, MEGABYTE, is_secure, site_of
from paraph.web import problems
from paraph.web.monitoring import HEALTH_PATH

logger = logging.getLogger("paraph")

_HEADERS = {
    "Content-Security-Policy": (
        "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; "
        "font-src 'self'; connect-src 'self'; form-action 'self'; base-uri 'none'; "
        "frame-ancestors 'none'"
    ),
    "Cache-Control": "no-store",
    "Cross-Origin-Opener-Policy": "same-origin",
    "Cross-Origin-Resource-Policy": "same-origin",
    "Permissions-Policy": "camera=(), geolocation=(), microphone=()",
    "Referrer-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
    "X-Frame-Options": "DENY",
}


class Guard:
    def __init__(self, app: ASGIApp) -> None:
        self._app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            return await self._app(scope, receive, send)
        if scope["path"].startswith("/api/"):
            scope["path"] = _with_slashes_escaped(scope["raw_path"])
        request, started, began = Request(scope), False, time.perf_counter()

        async def send_with_headers(message: Message) -> None:
            nonlocal started
            if message["type"] == "http.response.start":
                started, headers = True, MutableHeaders(scope=message)
                for name, value in _HEADERS.items():
                    headers.setdefault(name, value)
                if is_secure(request):
                    headers.setdefault("Strict-Transport-Security", "max-age=31536000")
                seconds = time.perf_counter() - began
                request.app.state.traffic.record(scope, message["status"], seconds)
            await send(message)

        named = site_of(request).serves(request.headers.get("host", ""))
        if not named and scope["path"] != HEALTH_PATH:  # A probe knows only our address.
            detail = "This server does not go by that name. Start it with --url to give it one."
            return await problems.problem(421, detail)(scope, receive, send_with_headers)
        try:
            _refuse_other_sites(request)
            await self._app(scope, await _limited(request, receive), send_with_headers)
        except Exception as error:
            if started:
                raise
            if not isinstance(error, problems.EXPECTED):
                logger.exception("A request failed.")
            response = await run_in_threadpool(problems.respond, request, error)
            await response(scope, receive, send_with_headers)
        return None


def _with_slashes_escaped(raw_path: bytes) -> str:
    """The server decodes `%2F` before routing, which would cut a thread id such as `2026/7`."""
    parts = (unquote(part) for part in raw_path.split(b"/"))
    return "/".join(part.replace("%", "%25").replace("/", "%2F") for part in parts)


def _refuse_other_sites(request: Request) -> None:
    """This covers the forms that come before a session, and so have no CSRF token."""
    if request.method in SAFE_METHODS:
        return
    headers = request.headers
    if "sec-fetch-site" in headers:
        ours = headers["sec-fetch-site"] in ("same-origin", "none")
    else:
        own = f"{request.scope['scheme']}://{headers.get('host')}"
        ours = headers.get("origin") in (None, own, site_of(request).origin)
    if not ours:
        raise Forbidden("This request came from another site. Open Paraph and do it there.")


async def _limited(request: Request, receive: Receive) -> Receive:
    """Refuse a body by its declared length, and stop one that declares none at the limit."""
    declared = int(request.headers.get("content-length", 0))
    limit, received = BODY_BYTES, 0
    if request.headers.get("content-type", "").lower().startswith("multipart/form-data"):
        limit = site_of(request).upload_bytes
        # A body is parsed before its caller is known, and a stranger must not fill the disk.
        large = declared > BODY_BYTES or "transfer-encoding" in request.headers
        if large and await run_in_threadpool(identify, request) is None:
            raise NotSignedIn
    too_large = HTTPException(
        413, f"The request is over the limit of {limit / MEGABYTE:g} MB. Send less at a time."
    )
    if declared > limit:
        raise too_large

    async def counted() -> Message:
        nonlocal received
        message = await receive()
        received += len(message.get("body", b""))
        if received > limit:
            raise too_large
        return message

    return counted
