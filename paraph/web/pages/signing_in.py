"""Signing in and out, choosing a password, and the session's cookie."""

from fastapi import APIRouter, Request, Response

from paraph.accounts.passwords import SHORTEST, Throttled
from paraph.accounts.secrets import tenant_of
from paraph.accounts.signing_in import SESSION_LASTS, Sessions, SignInFailed
from paraph.errors import InvalidInput
from paraph.toolkit.pages.callers import Caller, SignedIn, cookie_name, sessions_of
from paraph.toolkit.pages.rendering import Typed, render, see
from paraph.toolkit.pages.site import LINK_PATH, is_secure, paraph_of
from paraph.web.problems import status_of

router = APIRouter()

_REFUSALS = (SignInFailed, Throttled, InvalidInput)


@router.get("/sign-in")
def sign_in_page(request: Request, next: str = "/") -> Response:
    return render(request, "sign_in", typed={"next": safe_next(next)}, problem=None)


@router.post("/sign-in")
def sign_in(request: Request, typed: Typed) -> Response:
    """With no tenant in the form, sign in to the server's own."""
    name, password = typed.get("name", ""), typed.get("password", "")
    try:
        sessions = _sessions(request, typed.get("tenant", "").strip())
        secret = sessions.with_password(name, password, address=_address(request))
    except _REFUSALS as error:
        page = render(request, "sign_in", status_of(error), typed=typed, problem=str(error))
        if isinstance(error, Throttled):
            page.headers["Retry-After"] = str(error.seconds)
        return page
    return _with_cookie(request, see(safe_next(typed.get("next"))), secret)


@router.get(LINK_PATH)
def link_page(request: Request, token: str = "") -> Response:
    """It takes a click to use the link up, since mail scanners and previews fetch links."""
    identity = _sessions(request, tenant_of(token)).identify("link", token)
    user = identity.user if identity else None
    return render(request, "link", 200 if user else 403, user=user, token=token)


@router.post(LINK_PATH)
def follow_link(request: Request, typed: Typed) -> Response:
    token = typed.get("token", "")
    secret = _sessions(request, tenant_of(token)).with_link(token)
    return _with_cookie(request, see("/account"), secret)


@router.post("/sign-out")
def sign_out(request: Request, caller: SignedIn) -> Response:
    sessions_of(caller.app).end(caller.identity)
    response = see("/sign-in")
    response.delete_cookie(cookie_name(request), secure=is_secure(request), httponly=True)
    return response


@router.get("/account")
def account(request: Request, caller: SignedIn, changed: bool = False) -> Response:
    return _account(request, caller, changed=changed)


@router.post("/account")
def change_password(request: Request, caller: SignedIn, typed: Typed) -> Response:
    """This also signs the user out everywhere else."""
    current, new = typed.get("current", ""), typed.get("new", "")
    secret, sessions = request.cookies.get(cookie_name(request), ""), sessions_of(caller.app)
    try:
        if new != typed.get("again"):
            raise InvalidInput("The two new passwords differ. Type them again.")
        fresh = sessions.change_password(secret, current, new, address=_address(request))
    except _REFUSALS as error:
        return _account(request, caller, error)
    return _with_cookie(request, see("/account", changed="yes"), fresh)


def _account(
    request: Request, caller: Caller, error: Exception | None = None, *, changed: bool = False
) -> Response:
    return render(
        request,
        "account",
        status_of(error),
        needs_current=sessions_of(caller.app).needs_current_password(caller.identity),
        shortest=SHORTEST,
        problem=error and str(error),
        changed=changed,
    )


def safe_next(target: str | None) -> str:
    """Return where to go after signing in: a path of this site, or else its front page."""
    if not target or not target.isprintable() or "\\" in target:
        return "/"
    return target if target.startswith("/") and not target.startswith("//") else "/"


def _sessions(request: Request, tenant: str | None) -> Sessions:
    app = paraph_of(request)
    return sessions_of(app.for_tenant(tenant or app.tenant))


def _with_cookie(request: Request, response: Response, secret: str) -> Response:
    response.set_cookie(
        cookie_name(request),
        secret,
        max_age=int(SESSION_LASTS.total_seconds()),
        secure=is_secure(request),
        httponly=True,
        samesite="lax",
    )
    return response


def _address(request: Request) -> str:
    return request.client.host if request.client else ""
