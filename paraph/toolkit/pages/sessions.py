"""The session cookie. These wait on the database, so call them from a plain `def` route.

A refusal is `SignInFailed`, `Throttled` or, for a weak new password, `InvalidInput`.
"""

from typing import TYPE_CHECKING

from starlette.requests import Request
from starlette.responses import Response

from paraph.accounts.secrets import tenant_of
from paraph.accounts.signing_in import SESSION_LASTS, Sessions
from paraph.accounts.types import User
from paraph.office import Office
from paraph.web.site import is_secure, paraph_of

if TYPE_CHECKING:
    from paraph.web.callers import Caller

LINK_PATH = "/sign-in/link"


def link_url(base: str, token: str) -> str:
    return f"{base.rstrip('/')}{LINK_PATH}?token={token}"


def sign_in(
    request: Request, response: Response, name: str, password: str, tenant: str | None = None
) -> None:
    """With no `tenant`, the server's own."""
    sessions = _sessions(request, (tenant or "").strip())
    _set(request, response, sessions.with_password(name, password, address=_address(request)))


def link_user(request: Request, token: str) -> User | None:
    """Whom a one-time link would sign in. This does not use it up."""
    identity = _sessions(request, tenant_of(token)).identify("link", token)
    return identity.user if identity else None


def sign_in_with_link(request: Request, response: Response, token: str) -> None:
    _set(request, response, _sessions(request, tenant_of(token)).with_link(token))


def sign_out(request: Request, response: Response, caller: "Caller") -> None:
    caller.office.sessions.end(caller.identity)
    response.delete_cookie(cookie_name(request), secure=is_secure(request), httponly=True)


def needs_current_password(caller: "Caller") -> bool:
    """Not if they have none, or have just come in by a link."""
    return caller.office.sessions.needs_current_password(caller.identity)


def change_password(
    request: Request, response: Response, caller: "Caller", current: str, new: str
) -> None:
    """Signs the user out everywhere else."""
    secret, sessions = request.cookies.get(cookie_name(request), ""), caller.office.sessions
    fresh = sessions.change_password(secret, current, new, address=_address(request))
    _set(request, response, fresh)


def safe_next(target: str | None) -> str:
    """Where to go after signing in: a path of this site, or else its front page."""
    if not target or not target.isprintable() or "\\" in target:
        return "/"
    return target if target.startswith("/") and not target.startswith("//") else "/"


def cookie_name(request: Request) -> str:
    """The prefix keeps a neighbouring subdomain from planting one."""
    return "__Host-paraph_session" if is_secure(request) else "paraph_session"


def _sessions(request: Request, tenant: str | None) -> Sessions:
    app = paraph_of(request)
    return Office(app.for_tenant(tenant or app.tenant)).sessions


def _set(request: Request, response: Response, secret: str) -> None:
    response.set_cookie(
        cookie_name(request),
        secret,
        max_age=int(SESSION_LASTS.total_seconds()),
        secure=is_secure(request),
        httponly=True,
        samesite="lax",
    )


def _address(request: Request) -> str:
    return request.client.host if request.client else ""
