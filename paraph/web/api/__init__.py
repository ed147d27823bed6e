"""The HTTP API. Each route finds who is calling, and calls what a library user would."""

from fastapi import APIRouter, Response
from pydantic import BaseModel

from paraph.toolkit.pages import api
from paraph.toolkit.pages.callers import SignedIn
from paraph.web import audit
from paraph.web.api import attachments, events, gates, runs, schedules, signals, streams

_account = api.router_for("account")


class Me(BaseModel):
    name: str
    tenant: str
    roles: list[str]


@_account.get("/me", response_model=Me)
def who_am_i(caller: SignedIn) -> Response:
    """The user that your token acts as."""
    user = caller.user
    return api.reply(Me(name=user.name, tenant=caller.app.tenant, roles=sorted(user.roles)))


def routers_with(own: APIRouter, decision: type[api.DecisionBody]) -> list[APIRouter]:
    """Return the API with an application's own routes, and its form of a decision."""
    of_gates = (gates.finding, gates.deciding(decision), gates.arranging)
    of_runs = [runs.router, signals.sending, signals.listing, attachments.router]
    of_runs += [streams.router, events.router, schedules.router]
    return [*of_runs, own, *of_gates, audit.api_router, _account]
