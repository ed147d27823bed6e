"""Signing in and out, and choosing a password."""

from fastapi import APIRouter, Request, Response

from paraph.accounts.passwords import SHORTEST, Throttled
from paraph.accounts.signing_in import SignInFailed
from paraph.errors import InvalidInput
from paraph.toolkit.pages import sessions
from paraph.toolkit.pages.callers import Caller, SignedIn, sessions_of
from paraph.toolkit.pages.rendering import Typed, render, see

router = APIRouter()

_REFUSALS = (SignInFailed, Throttled, InvalidInput)


@router.get("/sign-in")
def sign_in_page(request: Request, next: str = "/") -> Response:
    return render(request, "sign_in", typed={"next": sessions.safe_next(next)}, problem=None)


@router.post("/sign-in")
def sign_in(request: Request, typed: Typed) -> Response:
    response = see(sessions.safe_next(typed.get("next")))
    name, password = typed.get("name", ""), typed.get("password", "")
    try:
        sessions.sign_in(request, response, name, password, typed.get("tenant"))
    except _REFUSALS as error:
        page = render(request, "sign_in", _status(error), typed=typed, problem=str(error))
        if isinstance(error, Throttled):
            page.headers["Retry-After"] = str(error.seconds)
        return page
    return response


@router.get(sessions.LINK_PATH)
def link_page(request: Request, token: str = "") -> Response:
    """It takes a click to use the link up, since mail scanners and previews fetch links."""
    user = sessions.link_user(request, token)
    return render(request, "link", 200 if user else 403, user=user, token=token)


@router.post(sessions.LINK_PATH)
def follow_link(request: Request, typed: Typed) -> Response:
    response = see("/account")
    sessions.sign_in_with_link(request, response, typed.get("token", ""))
    return response


@router.post("/sign-out")
def sign_out(request: Request, caller: SignedIn) -> Response:
    response = see("/sign-in")
    sessions.sign_out(request, response, caller)
    return response


@router.get("/account")
def account(request: Request, caller: SignedIn, changed: bool = False) -> Response:
    return _account(request, caller, changed=changed)


@router.post("/account")
def change_password(request: Request, caller: SignedIn, typed: Typed) -> Response:
    response, new = see("/account", changed="yes"), typed.get("new", "")
    try:
        if new != typed.get("again"):
            raise InvalidInput("The two new passwords differ. Type them again.")
        sessions.change_password(request, response, caller, typed.get("current", ""), new)
    except _REFUSALS as error:
        return _account(request, caller, error)
    return response


def _account(
    request: Request, caller: Caller, error: Exception | None = None, *, changed: bool = False
) -> Response:
    return render(
        request,
        "account",
        _status(error) if error else 200,
        needs_current=sessions_of(caller.app).needs_current_password(caller.identity),
        shortest=SHORTEST,
        problem=error and str(error),
        changed=changed,
    )


def _status(error: Exception) -> int:
    return 429 if isinstance(error, Throttled) else 403 if isinstance(error, SignInFailed) else 422
