"""The web app, put together."""

from fastapi import FastAPI

from paraph.app import Paraph
from paraph.web import api, monitoring, pages, problems
from paraph.web.guard import Guard
from paraph.web.site import Site


def create_app(app: Paraph, site: Site | None = None) -> FastAPI:
    """The pages and the API for every tenant of `app`. Runs advance only where a worker runs."""
    web = FastAPI(
        title="Paraph",
        version="1",
        summary="Runs, documents, gates and decisions.",
        openapi_url=f"{api.PREFIX}/openapi.json",
        docs_url=None,  # these two pages load their scripts from a CDN
        redoc_url=None,
        redirect_slashes=False,
        generate_unique_id_function=lambda route: route.name,
    )
    web.state.paraph, web.state.site = app, site or Site()
    web.state.stopping, web.state.traffic = False, monitoring.Traffic()
    web.include_router(api.router)
    web.include_router(monitoring.router)
    web.include_router(pages.router, include_in_schema=False)
    for kind in problems.EXPECTED:
        web.add_exception_handler(kind, problems.respond)
    web.add_middleware(Guard)
    return web
