"""The HTTP API. Each route finds who is calling, and calls what a library user would."""

from fastapi import APIRouter, Response
from pydantic import BaseModel

from paraph.web.api import audit, common, documents, events, gates, runs
from paraph.web.api.common import PREFIX
from paraph.web.callers import SignedIn

__all__ = ["PREFIX", "router"]

_account = common.router_for("account")


class Me(BaseModel):
    name: str
    tenant: str
    roles: list[str]


@_account.get("/me", response_model=Me)
def who_am_i(caller: SignedIn) -> Response:
    """The user that your token acts as."""
    user = caller.user
    return common.reply(Me(name=user.name, tenant=caller.app.tenant, roles=sorted(user.roles)))


router = APIRouter()
for _part in (runs.router, events.router, documents.router, gates.router, audit.router, _account):
    router.include_router(_part)
