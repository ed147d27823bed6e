"""The web app: the generic pages and API, with the review's added."""

import hashlib

from fastapi import FastAPI, Request, Response
from starlette.exceptions import HTTPException

from paraph.app import Paraph
from paraph.reviews import pages as review_pages
from paraph.reviews.cases import api as cases_api
from paraph.reviews.cases import pages as cases_pages
from paraph.reviews.deals import api as deals_api
from paraph.reviews.deals import pages as deals_pages
from paraph.reviews.deviations import api as deviations_api
from paraph.reviews.deviations import pages as deviations
from paraph.reviews.library import api as library_api
from paraph.reviews.library import pages as library_pages
from paraph.reviews.pages import api as review_api
from paraph.reviews.pages import overview, sign_off, uploads
from paraph.reviews.redlines import pages as redline_pages
from paraph.reviews.redlines.pages import api as redline_api
from paraph.reviews.redlines.pages import choosing, showing
from paraph.reviews.register.pages import api as register_api
from paraph.reviews.register.pages import routes as register_pages
from paraph.toolkit.pages import rendering
from paraph.toolkit.pages.api import PREFIX
from paraph.toolkit.pages.site import Site
from paraph.web import api, audit, monitoring, problems
from paraph.web.guard import Guard
from paraph.web.pages import gates, queue, runs, schedules, signing_in

_TYPES = {".css": "text/css", ".js": "text/javascript", ".svg": "image/svg+xml"}
_ASSETS = {
    path.name: path
    for path in (
        *rendering.STATIC.iterdir(),
        *review_pages.STATIC.iterdir(),
        *redline_pages.STATIC.iterdir(),
    )
    if path.suffix in _TYPES
}


def create_app(app: Paraph, site: Site | None = None) -> FastAPI:
    """Serve the pages and the API for every tenant of `app`. It takes a worker to advance runs."""
    web = FastAPI(
        title="Paraph",
        version="1",
        summary="Runs, documents, gates and decisions.",
        openapi_url=f"{PREFIX}/openapi.json",
        docs_url=None,  # This page and ReDoc's load their scripts from a CDN.
        redoc_url=None,
        redirect_slashes=False,
        generate_unique_id_function=lambda route: route.name,
    )
    web.state.paraph, web.state.site = app, site or Site()
    web.state.stopping, web.state.traffic = False, monitoring.Traffic()
    web.state.overview = overview.page
    for router in (*api.routers_with(review_api.router, review_api.NewDecision), monitoring.router):
        web.include_router(router)
    web.include_router(deviations_api.router)
    web.include_router(deviations.router, include_in_schema=False)
    web.get("/static/{name}", include_in_schema=False)(asset)
    for module in (signing_in, queue, gates, runs, schedules, sign_off, uploads):
        web.include_router(module.router, include_in_schema=False)
    web.include_router(cases_api.router)
    web.include_router(cases_pages.router, include_in_schema=False)
    web.include_router(library_api.router)
    web.include_router(library_pages.router, include_in_schema=False)
    web.include_router(redline_api.router)
    for module in (choosing, showing):
        web.include_router(module.router, include_in_schema=False)
    web.include_router(register_api.router)
    web.include_router(register_pages.router, include_in_schema=False)
    web.include_router(deals_api.router)
    web.include_router(deals_pages.router, include_in_schema=False)
    web.include_router(audit.page_router, include_in_schema=False)
    for kind in problems.EXPECTED:
        web.add_exception_handler(kind, problems.respond)
    web.add_middleware(Guard)
    return web


def asset(request: Request, name: str) -> Response:
    """Serve the pages' own styles, scripts and icon. They are public."""
    if (path := _ASSETS.get(name)) is None:
        raise HTTPException(404)
    content = path.read_bytes()
    tag = f'"{hashlib.sha256(content).hexdigest()[:16]}"'
    headers = {"ETag": tag, "Cache-Control": "no-cache"}
    if request.headers.get("if-none-match") == tag:
        return Response(status_code=304, headers=headers)
    return Response(content, headers=headers, media_type=_TYPES[path.suffix])
