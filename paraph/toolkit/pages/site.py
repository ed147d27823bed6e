"""Where a server is reached, and how much it accepts."""

from dataclasses import dataclass
from typing import TYPE_CHECKING
from urllib.parse import urlsplit

from starlette.requests import Request

from paraph.errors import InvalidInput
from paraph.settings.release import is_loopback

if TYPE_CHECKING:
    from paraph.app import Paraph

LINK_PATH = "/sign-in/link"
METHODS = ("GET", "HEAD", "POST", "PUT", "PATCH", "DELETE")
MOST_FIELDS = 20_000
"""In one form. A page can have several inputs for each of some hundred requirements."""
MEGABYTE = 1024 * 1024
BODY_BYTES = 2 * MEGABYTE
"""The limit for any request but a signed-in user's upload."""


@dataclass(frozen=True)
class Site:
    url: str | None = None
    """The address that users type, where a proxy stands in front."""
    any_host: bool = False
    """Without this, only loopback names and the host of `url` are served."""
    upload_bytes: int = 100 * MEGABYTE

    def __post_init__(self) -> None:
        if self.url is None:
            return
        try:
            parts = urlsplit(self.url)
            fine = parts.scheme in ("http", "https") and parts.hostname and parts.port != 0
        except ValueError:
            fine = False
        if not fine or self.url.rstrip("/").lower() != f"{parts.scheme}://{parts.netloc}".lower():
            raise InvalidInput(
                f"{self.url!r} cannot be the server's address. "
                "Write it as https://paraph.example.com, with no path."
            )

    @property
    def origin(self) -> str | None:
        return self.url and self.url.rstrip("/").lower()

    def serves(self, host: str) -> bool:
        """Check the Host header. Another site can point its name at us, but cannot forge this."""
        try:
            name = urlsplit(f"//{host}").hostname or ""
        except ValueError:
            return False
        return self.any_host or is_loopback(name) or name == urlsplit(self.url or "").hostname


def link_url(base: str, token: str) -> str:
    return f"{base.rstrip('/')}{LINK_PATH}?token={token}"


def site_of(request: Request) -> Site:
    site: Site = request.app.state.site
    return site


def paraph_of(request: Request) -> "Paraph":
    """Return the library for the server's own tenant. `Caller.app` is for the caller's."""
    app: Paraph = request.app.state.paraph
    return app


def is_secure(request: Request) -> bool:
    return request.scope["scheme"] == "https" or (site_of(request).origin or "").startswith("https")
