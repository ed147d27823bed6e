"""Setting and ending the session cookie.

These functions wait on the database, so call them from a plain `def` route. A refusal is
`SignInFailed`, `Throttled` or, for a weak new password, `InvalidInput`.
"""

from starlette.requests import Request
from starlette.responses import Response

from paraph.accounts.secrets import tenant_of
from paraph.accounts.signing_in import SESSION_LASTS, Sessions
from paraph.accounts.types import User
from paraph.toolkit.pages.callers import Caller, cookie_name, sessions_of
from paraph.toolkit.pages.site import is_secure, paraph_of

LINK_PATH = "/sign-in/link"


def link_url(base: str, token: str) -> str:
    return f"{base.rstrip('/')}{LINK_PATH}?token={token}"


def sign_in(
    request: Request, response: Response, name: str, password: str, tenant: str | None = None
) -> None:
    """With no `tenant`, sign in to the server's own."""
    sessions = _sessions(request, (tenant or "").strip())
    _set(request, response, sessions.with_password(name, password, address=_address(request)))


def link_user(request: Request, token: str) -> User | None:
    """Return the user whom a one-time link would sign in, without using it up."""
    identity = _sessions(request, tenant_of(token)).identify("link", token)
    return identity.user if identity else None


def sign_in_with_link(request: Request, response: Response, token: str) -> None:
    _set(request, response, _sessions(request, tenant_of(token)).with_link(token))


def sign_out(request: Request, response: Response, caller: Caller) -> None:
    sessions_of(caller.app).end(caller.identity)
    response.delete_cookie(cookie_name(request), secure=is_secure(request), httponly=True)


def change_password(
    request: Request, response: Response, caller: Caller, current: str, new: str
) -> None:
    """This also signs the user out everywhere else."""
    secret, sessions = request.cookies.get(cookie_name(request), ""), sessions_of(caller.app)
    fresh = sessions.change_password(secret, current, new, address=_address(request))
    _set(request, response, fresh)


def safe_next(target: str | None) -> str:
    """Return where to go after signing in: a path of this site, or else its front page."""
    if not target or not target.isprintable() or "\\" in target:
        return "/"
    return target if target.startswith("/") and not target.startswith("//") else "/"


def _sessions(request: Request, tenant: str | None) -> Sessions:
    app = paraph_of(request)
    return sessions_of(app.for_tenant(tenant or app.tenant))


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
