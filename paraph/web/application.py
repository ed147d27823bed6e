"""The web app: the generic pages and API, with the review's added."""

from fastapi import FastAPI

from paraph.app import Paraph
from paraph.reviews.pages import STATIC, overview, sign_off, uploads
from paraph.reviews.pages import api as review_api
from paraph.toolkit.pages.api import PREFIX
from paraph.toolkit.pages.site import Site
from paraph.web import api, monitoring, pages, problems
from paraph.web.guard import Guard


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
    web.include_router(api.router_with(review_api.router, review_api.NewDecision))
    web.include_router(monitoring.router)
    for router in (pages.router_with(STATIC, overview.page), sign_off.router, uploads.router):
        web.include_router(router, include_in_schema=False)
    for kind in problems.EXPECTED:
        web.add_exception_handler(kind, problems.respond)
    web.add_middleware(Guard)
    return web
