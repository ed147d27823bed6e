"""The review queue in a browser, and the HTTP API."""

from paraph.web.application import create_app
from paraph.web.site import Site

__all__ = ["Site", "create_app"]
