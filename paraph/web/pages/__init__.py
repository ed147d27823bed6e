"""The pages that people work in. They are thin: each calls what a library user would."""

from fastapi import APIRouter, Request, Response

from paraph.web.pages import assets, audit, entrance, gates, overview, queue, runs, uploads
from paraph.web.pages.rendering import render

router = APIRouter(include_in_schema=False)
for _part in (assets, entrance, queue, gates, uploads, runs, overview, audit):
    router.include_router(_part.router)

_HEADINGS = {403: "You may not do that", 404: "Not found", 409: "It has changed meanwhile"}


def error_page(request: Request, status: int, message: str) -> Response:
    heading = _HEADINGS.get(status, "That cannot be done" if status < 500 else "Something failed")
    return render(request, "error", status, heading=heading, message=message)
