"""The web app, put together."""

from fastapi import FastAPI

from paraph.app import Paraph
from paraph.web import pages, problems
from paraph.web.guard import Guard
from paraph.web.site import Site


def create_app(app: Paraph, site: Site | None = None) -> FastAPI:
    """The pages and the API for every tenant of `app`. Runs advance only where a worker runs."""
    web = FastAPI(docs_url=None, redoc_url=None, openapi_url=None, redirect_slashes=False)
    web.state.paraph, web.state.site = app, site or Site()
    web.state.stopping = False
    web.include_router(pages.router, include_in_schema=False)
    for kind in problems.EXPECTED:
        web.add_exception_handler(kind, problems.respond)
    web.add_middleware(Guard)
    return web
