"""The overview: how much waits, for how long, and how fast people decide."""

from collections.abc import Callable
from datetime import timedelta
from typing import Annotated, Any

from fastapi import APIRouter, Query, Request, Response

from paraph.accounts import permissions
from paraph.accounts.types import ADMIN, AUDITOR, REVIEWER
from paraph.gates.queries import figures
from paraph.hooks.display import Template
from paraph.storage.database import Transaction
from paraph.toolkit.pages.callers import Caller, SignedIn
from paraph.toolkit.pages.rendering import render

OwnOverview = Callable[[Caller, timedelta], Template]
"""Gives a template that extends `overview.html`, with an application's figures for the period."""

_AGES = (1, 3, 7, 30)
"""Open gates are counted up to each of these ages in days, and beyond the last."""


def router_with(own: OwnOverview) -> APIRouter:
    router = APIRouter()

    @router.get("/overview")
    def overview(
        request: Request, caller: SignedIn, days: Annotated[int, Query(ge=1, le=3650)] = 30
    ) -> Response:
        app, period = caller.app, timedelta(days=days)

        def read(tx: Transaction) -> dict[str, Any]:
            permissions.require_role(tx, caller.actor, "see the overview", REVIEWER, AUDITOR, ADMIN)
            return summed_up(tx, period)

        found = app._engine.database.run(app.tenant, read, snapshot=True)
        return render(request, own(caller, period), figures=found, days=days, bounds=_AGES)

    return router


def summed_up(tx: Transaction, period: timedelta) -> dict[str, Any]:
    """Return the backlog now, and the pace of the period's decisions in all and by workflow."""
    pace, *workflows = figures.pace(tx, period)
    ages = figures.ages(tx, [timedelta(days=days) for days in _AGES])
    return {**figures.backlog(tx), "ages": ages, "pace": pace, "workflows": workflows}
