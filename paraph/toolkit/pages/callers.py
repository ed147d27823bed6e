"""Who is calling. Identity comes from a session's cookie or an API token, and nothing else."""

import hmac
from dataclasses import dataclass, field
from typing import Annotated

from fastapi import Depends, Request
from fastapi.security import HTTPBearer
from starlette.concurrency import run_in_threadpool

from paraph.accounts import permissions
from paraph.accounts.secrets import Kind, tenant_of
from paraph.accounts.signing_in import CredentialHolder
from paraph.accounts.types import User
from paraph.app import Paraph
from paraph.engine.types import Run
from paraph.errors import Forbidden, ParaphError
from paraph.gates.types import Gate
from paraph.gates.visibility import VisibleRuns
from paraph.office import Office
from paraph.state.sign_offs import Actor
from paraph.web.sessions import cookie_name
from paraph.web.site import paraph_of

SAFE_METHODS = ("GET", "HEAD", "OPTIONS")


class NotSignedIn(ParaphError):
    def __init__(self) -> None:
        super().__init__(
            "You are not signed in, or your session or token has ended. "
            "Sign in, or send a token as `Authorization: Bearer TOKEN`."
        )


@dataclass(frozen=True)
class Caller:
    app: Paraph
    """For the caller's tenant."""
    identity: CredentialHolder
    csrf_token: str = field(repr=False)

    @property
    def user(self) -> User:
        return self.identity.user

    @property
    def actor(self) -> Actor:
        return self.identity.actor

    @property
    def sees_everything(self) -> bool:
        """Of their tenant. Others must not be shown what a run has borrowed from another."""
        return permissions.sees_everything(self.user)

    @property
    def office(self) -> Office:
        return Office(self.app)

    @property
    def view(self) -> VisibleRuns:
        """Lists of runs, and their events, as far as this user may see them."""
        return self.office.view(self.user)

    def run(self, thread_id: str) -> Run:
        """NotFound for one that this user may not see."""
        self.view.summary(thread_id)
        return self.app.get(thread_id)

    def gate(self, gate_id: str) -> Gate:
        """NotFound for one that this user may not see."""
        return self.view.gate(gate_id)

    def require(self, *roles: str) -> None:
        """Any of them."""
        if not self.user.has(*roles):
            raise Forbidden(
                f"That takes the role {' or '.join(roles)}, which {self.user.name} lacks. "
                "An administrator can grant it with `paraph users`."
            )


def identify(request: Request) -> Caller | None:
    """A request with a bearer token stands or falls by it, whatever its cookie."""
    scheme, _, token = request.headers.get("authorization", "").partition(" ")
    kind: Kind = "token" if scheme.lower() == "bearer" else "session"
    secret = token.strip() if kind == "token" else request.cookies.get(cookie_name(request), "")
    if (tenant := tenant_of(secret)) is None:
        return None
    app = paraph_of(request).for_tenant(tenant)
    if (identity := Office(app).sessions.identify(kind, secret)) is None:
        return None
    return Caller(app, identity, csrf_token_of(secret))


def csrf_token_of(secret: str) -> str:
    return hmac.new(secret.encode(), b"csrf", "sha256").hexdigest()


_bearer = HTTPBearer(auto_error=False, description="From `paraph tokens create`.")


async def _signed_in(request: Request, _for_openapi: Annotated[object, Depends(_bearer)]) -> Caller:
    if (caller := await run_in_threadpool(identify, request)) is None:
        raise NotSignedIn
    request.state.caller = caller
    if caller.identity.credential.kind == "session" and request.method not in SAFE_METHODS:
        given = request.headers.get("x-csrf-token") or (await request.form()).get("csrf")
        if not (
            isinstance(given, str)
            and given.isascii()
            and hmac.compare_digest(given, caller.csrf_token)
        ):
            raise Forbidden("This form is from an earlier session. Reload the page and try again.")
    return caller


SignedIn = Annotated[Caller, Depends(_signed_in)]
"""Leaves the caller in `request.state.caller` too, for the page that shows an error."""
