"""The review queue in a browser, and the HTTP API."""

from paraph.toolkit.pages.site import Site
from paraph.web.application import create_app

__all__ = ["Site", "create_app"]
