"""Who is calling, and what they may see. Only a session's cookie or an API token identifies."""

import hmac
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Annotated, Any

from fastapi import Depends, Request
from fastapi.security import HTTPBearer
from starlette.concurrency import run_in_threadpool

from paraph.accounts import permissions
from paraph.accounts.secrets import Kind, tenant_of
from paraph.accounts.signing_in import CredentialHolder, Sessions
from paraph.accounts.types import User
from paraph.engine.types import Run
from paraph.errors import Forbidden, NotFound, ParaphError
from paraph.gates import authority
from paraph.gates.history import DecisionHistory, read_history
from paraph.gates.kinds import KINDS
from paraph.gates.queries.gates import require_gate
from paraph.gates.types import Gate
from paraph.gates.visibility import VisibleRuns
from paraph.hooks.display import DisplayHooks
from paraph.hooks.visibility import VisibilityHooks
from paraph.state.codec import plain
from paraph.state.sign_offs import Actor, Decision
from paraph.storage.database import Database
from paraph.toolkit.pages.site import MOST_FIELDS, is_secure, paraph_of

if TYPE_CHECKING:
    from paraph.app import Paraph

SAFE_METHODS = ("GET", "HEAD", "OPTIONS")


class NotSignedIn(ParaphError):
    def __init__(self) -> None:
        super().__init__(
            "You are not signed in, or your session or token has ended. "
            "Sign in, or send a token as `Authorization: Bearer TOKEN`."
        )


@dataclass(frozen=True)
class Caller:
    """A signed-in user. It is the `Viewer` that display hooks get."""

    app: "Paraph"
    """The library, for the caller's tenant."""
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
        """If not, they must not be shown what one run has borrowed from another."""
        return permissions.sees_everything(self.user)

    @property
    def view(self) -> VisibleRuns:
        """Lists of runs, and their events, as far as this user may see them."""
        return VisibleRuns(database_of(self.app), self.app.tenant, self.user)

    def may_see(self, thread_id: str) -> bool:
        try:
            self.view.summary(thread_id)
        except NotFound:
            return False
        return True

    def run(self, thread_id: str) -> Run:
        """Return the run in full. Raise NotFound if this user may not see it."""
        self.view.summary(thread_id)
        return self.app.get(thread_id)

    def gate(self, gate_id: str) -> Gate:
        """Return the gate in full. Raise NotFound if this user may not see it."""
        return self.view.gate(gate_id)

    def submitted(self, gate: Gate) -> bool:
        """Return whether this user started the gate's thread, or gave it a turn."""
        return database_of(self.app).run(
            self.app.tenant,
            lambda tx: authority.is_submitter(tx, require_gate(tx, gate.id), self.user.name),
        )

    def history(self, thread_id: str) -> DecisionHistory:
        """Check first that this user may see the thread."""
        return read_history(database_of(self.app), self.app.tenant, thread_id)

    def display(self, workflow: str) -> DisplayHooks:
        return self.app._engine.catalog.hooks(workflow, DisplayHooks)

    def hidden_fields(self, workflow: str) -> Mapping[str, Any]:
        """Return the fields that the workflow hides from this user, with their stand-ins."""
        if self.sees_everything:
            return {}
        return self.app._engine.catalog.hooks(workflow, VisibilityHooks).hidden_fields()

    def shown_run(self, run: Run) -> Run:
        """Return the run as this user may see it, with its state as JSON."""
        hidden = self.hidden_fields(run.workflow)
        shown = {
            "state": _replaced(plain(run.state), hidden),
            "output": _replaced(plain(run.output), hidden),
            "gates": [self.shown_gate(gate) for gate in run.gates],
            "decisions": list(_decisions(run.decisions, hidden)),
        }
        return run.model_copy(update=shown)

    def shown_gate(self, gate: Gate) -> Gate:
        """Return the gate as this user may see it."""
        hidden = self.hidden_fields(gate.workflow)
        stand_ins = hidden
        if KINDS[gate.kind].form == "result":  # The state's fields are in the effect's input.
            stand_ins = {"content": _replaced(gate.shows.get("content"), hidden)}
        shows, decisions = _replaced(gate.shows, stand_ins), _decisions(gate.decisions, hidden)
        return gate.model_copy(update={"shows": shows, "decisions": decisions})

    def require(self, *roles: str) -> None:
        """Raise Forbidden unless the user has one of the roles."""
        if not self.user.has(*roles):
            raise Forbidden(
                f"That takes the role {' or '.join(roles)}, which {self.user.name} lacks. "
                "An administrator can grant it with `paraph users`."
            )


def _decisions(decisions: Iterable[Decision], hidden: Mapping[str, Any]) -> tuple[Decision, ...]:
    return tuple(d.model_copy(update={"edits": _replaced(d.edits, hidden)}) for d in decisions)


def _replaced(fields: Any, stand_ins: Mapping[str, Any]) -> Any:
    if not (stand_ins and isinstance(fields, dict)):
        return fields
    return {name: stand_ins.get(name, _in_edits(each, stand_ins)) for name, each in fields.items()}


def _in_edits(value: Any, stand_ins: Mapping[str, Any]) -> Any:
    """Replace the fields in the decisions that a value holds, as a `SignOff` does."""
    if isinstance(value, list):
        return [_in_edits(each, stand_ins) for each in value]
    if not isinstance(value, dict):
        return value
    if {"gate_id", "edits"} <= value.keys():
        return value | {"edits": _replaced(value["edits"], stand_ins)}
    return {name: _in_edits(each, stand_ins) for name, each in value.items()}


def identify(request: Request) -> Caller | None:
    """A request with a bearer token stands or falls by it, whatever its cookie."""
    scheme, _, token = request.headers.get("authorization", "").partition(" ")
    kind: Kind = "token" if scheme.lower() == "bearer" else "session"
    secret = token.strip() if kind == "token" else request.cookies.get(cookie_name(request), "")
    if (tenant := tenant_of(secret)) is None:
        return None
    app = paraph_of(request).for_tenant(tenant)
    if (identity := sessions_of(app).identify(kind, secret)) is None:
        return None
    return Caller(app, identity, csrf_token_of(secret))


def database_of(app: "Paraph") -> Database:
    """Return the library's database, for a page that has queries of its own."""
    return app._engine.database


def sessions_of(app: "Paraph") -> Sessions:
    return Sessions(database_of(app), app.tenant)


def cookie_name(request: Request) -> str:
    """The prefix keeps a neighbouring subdomain from planting a cookie of this name."""
    return "__Host-paraph_session" if is_secure(request) else "paraph_session"


def csrf_token_of(secret: str) -> str:
    return hmac.new(secret.encode(), b"csrf", "sha256").hexdigest()


_bearer = HTTPBearer(auto_error=False, description="From `paraph tokens create`.")


async def _signed_in(request: Request, _for_openapi: Annotated[object, Depends(_bearer)]) -> Caller:
    if (caller := await run_in_threadpool(identify, request)) is None:
        raise NotSignedIn
    request.state.caller = caller
    if caller.identity.credential.kind == "session" and request.method not in SAFE_METHODS:
        given: object = request.headers.get("x-csrf-token")
        given = given or (await request.form(max_fields=MOST_FIELDS)).get("csrf")
        if not (
            isinstance(given, str)
            and given.isascii()
            and hmac.compare_digest(given, caller.csrf_token)
        ):
            raise Forbidden("This form is from an earlier session. Reload the page and try again.")
    return caller


SignedIn = Annotated[Caller, Depends(_signed_in)]
"""This also leaves the caller in `request.state.caller`, for the page that shows an error."""
