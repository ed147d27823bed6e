"""The auditor's page, and the run page's panel."""

from datetime import date
from typing import Annotated

from fastapi import APIRouter, Form, Request, Response

from paraph.accounts.types import ADMIN, AUDITOR
from paraph.toolkit.pages.callers import SignedIn
from paraph.toolkit.pages.rendering import render
from paraph.web.auditing import pack_for, verdict_for

router = APIRouter()

Day = Annotated[date | None, Form()]


@router.get("/audit")
def audit(request: Request, caller: SignedIn, verify: bool = False) -> Response:
    caller.require(AUDITOR, ADMIN)
    return render(request, "audit", verdict=verdict_for(caller, None) if verify else None)


@router.post("/audit/pack")
def period_pack(caller: SignedIn, since: Day = None, until: Day = None) -> Response:
    return pack_for(caller, None, since, until)


@router.get("/run/verdict")
def run_verdict(request: Request, caller: SignedIn, thread_id: str) -> Response:
    return render(request, "verdict", verdict=verdict_for(caller, thread_id))


@router.get("/run/replay")
def run_replay(request: Request, caller: SignedIn, thread_id: str) -> Response:
    caller.view.summary(thread_id)
    caller.require(AUDITOR, ADMIN)
    return render(request, "replay", replay=caller.app.replay(thread_id))


@router.post("/run/pack")
def run_pack(caller: SignedIn, thread_id: str) -> Response:
    return pack_for(caller, thread_id)
