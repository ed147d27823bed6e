"""Errors as responses: problem+json (RFC 9457) for programs, and a page for people."""

import json
from http import HTTPStatus
from urllib.parse import urlencode

from fastapi.exceptions import RequestValidationError
from starlette.exceptions import HTTPException
from starlette.requests import ClientDisconnect, Request
from starlette.responses import RedirectResponse, Response
from starlette.routing import Match

from paraph import errors
from paraph.accounts.passwords import Throttled
from paraph.state.text import one_line
from paraph.toolkit.pages.api import PROBLEM_TYPE, Problem
from paraph.toolkit.pages.callers import NotSignedIn
from paraph.toolkit.pages.rendering import render
from paraph.toolkit.pages.site import METHODS

EXPECTED = (errors.ParaphError, HTTPException, RequestValidationError, ClientDisconnect)

_STATUSES = {
    NotSignedIn: 401,
    Throttled: 429,
    errors.Forbidden: 403,
    errors.NotFound: 404,
    errors.Conflict: 409,
    errors.InvalidWorkflow: 409,
    errors.InvalidInput: 422,
}
_HEADINGS = {403: "You may not do that", 404: "Not found", 409: "It has changed meanwhile"}
_PLAINER = {
    "Not Found": "There is nothing at this address. Check it.",
    "Method Not Allowed": "This address does not take that method. Use one from `Allow`.",
}


def respond(request: Request, error: Exception) -> Response:
    status, detail, headers = _describe(error)
    if status == 405:  # The router names only the first route's methods.
        headers["Allow"] = ", ".join(method for method in METHODS if _takes(request, method))
    path = request.scope["path"]
    if path.startswith("/api/") or path in ("/api", "/healthz", "/metrics"):
        return problem(status, detail, headers)
    if isinstance(error, NotSignedIn):
        # Coming back is a GET, which a form's address may not take.
        here = request.scope["raw_path"].decode("latin-1") if request.method == "GET" else "/"
        if request.method == "GET" and (query := request.scope["query_string"]):
            here += f"?{query.decode('latin-1')}"
        return RedirectResponse(f"/sign-in?{urlencode({'next': here})}", 303)
    heading = _HEADINGS.get(status, "That cannot be done" if status < 500 else "Something failed")
    page = render(request, "error", status, heading=heading, message=detail)
    page.headers.update(headers)
    return page


def problem(status: int, detail: str, headers: dict[str, str] | None = None) -> Response:
    body = Problem(title=HTTPStatus(status).phrase, status=status, detail=detail)
    return Response(json.dumps(dict(body)), status, headers, PROBLEM_TYPE)


def status_of(error: Exception | None) -> int:
    """Return the status of a form's page that shows this error, or none."""
    return _describe(error)[0] if error else 200


def _takes(request: Request, method: str) -> bool:
    scope = {"type": "http", "method": method, "path": request.scope["path"], "headers": []}
    return any(route.matches(scope)[0] is Match.FULL for route in request.app.routes)


def _describe(error: Exception) -> tuple[int, str, dict[str, str]]:
    if isinstance(error, HTTPException):
        detail = _PLAINER.get(error.detail, error.detail)
        return error.status_code, one_line(detail), dict(error.headers or {})
    if isinstance(error, RequestValidationError):
        faults = [f"{'.'.join(map(str, e['loc']))}: {e['msg']}" for e in error.errors()[:5]]
        return 422, one_line(f"The request is invalid ({'; '.join(faults)}). Correct it."), {}
    if isinstance(error, ClientDisconnect):
        return 400, "The request broke off. Send it again.", {}
    if isinstance(error, errors.Unavailable):  # Its own message names the database's host.
        return 503, "The database cannot be reached. Try again shortly.", {"Retry-After": "5"}
    for kind, status in _STATUSES.items():
        if isinstance(error, kind):
            headers = {"WWW-Authenticate": "Bearer"} if status == 401 else {}
            if isinstance(error, Throttled):
                headers["Retry-After"] = str(error.seconds)
            return status, one_line(str(error)), headers
    return 500, "Something went wrong in Paraph. The server's log has the cause.", {}
