"""The pages that people work in. They are thin: each calls what a library user would."""

from pathlib import Path

from fastapi import APIRouter, Request, Response

from paraph.toolkit.pages.rendering import STATIC, render
from paraph.web.pages import assets, audit, gates, overview, queue, runs, signing_in

_HEADINGS = {403: "You may not do that", 404: "Not found", 409: "It has changed meanwhile"}


def router_with(static: Path, own_overview: overview.OwnOverview) -> APIRouter:
    """Return the pages, with an application's own static files and its part of the overview."""
    router = APIRouter()
    router.include_router(assets.router_for(STATIC, static))
    router.include_router(overview.router_with(own_overview))
    for part in (signing_in, queue, gates, runs, audit):
        router.include_router(part.router)
    return router


def error_page(request: Request, status: int, message: str) -> Response:
    heading = _HEADINGS.get(status, "That cannot be done" if status < 500 else "Something failed")
    return render(request, "error", status, heading=heading, message=message)
