"""Verifying the record and taking packs of it: the API's routes, and the auditor's pages."""

import tempfile
from collections.abc import Iterator
from datetime import date
from pathlib import Path
from typing import Annotated

from fastapi import APIRouter, Form, Request, Response

from paraph.accounts.types import ADMIN, AUDITOR
from paraph.audit import Verdict
from paraph.audit.packs import pack_name
from paraph.toolkit.pages import api
from paraph.toolkit.pages.api import Body, ThreadId, reply
from paraph.toolkit.pages.callers import Caller, SignedIn
from paraph.toolkit.pages.rendering import download, render

api_router, page_router = api.router_for("audit"), APIRouter()

Day = Annotated[date | None, Form()]


class Period(Body):
    """Whole days in UTC, on which the threads were started. Give either, or both."""

    since: date | None = None
    until: date | None = None


@api_router.get("/audit/verification", response_model=Verdict)
def verify_everything(caller: SignedIn) -> Response:
    """Check the tenant's whole record. It answers 200 whatever it finds, so read `ok`."""
    return reply(_verdict(caller, None).model_dump(mode="json"))


@api_router.get("/runs/{thread_id}/verification", response_model=Verdict)
def verify_run(caller: SignedIn, thread_id: ThreadId) -> Response:
    """Check one thread against its log and the seals."""
    return reply(_verdict(caller, thread_id).model_dump(mode="json"))


@api_router.post("/audit/pack", **api.A_FILE)
def export_period(caller: SignedIn, period: Period) -> Response:
    """A period's pack, as a ZIP file. The export goes on the tenant's log."""
    return _pack(caller, None, period.since, period.until)


@api_router.post("/runs/{thread_id}/pack", **api.A_FILE)
def export_run(caller: SignedIn, thread_id: ThreadId) -> Response:
    """A thread's pack, as a ZIP file. The export goes on the tenant's log."""
    return _pack(caller, thread_id)


@page_router.get("/audit")
def audit(request: Request, caller: SignedIn, verify: bool = False) -> Response:
    caller.require(AUDITOR, ADMIN)
    return render(request, "audit", verdict=_verdict(caller, None) if verify else None)


@page_router.post("/audit/pack")
def period_pack(caller: SignedIn, since: Day = None, until: Day = None) -> Response:
    return _pack(caller, None, since, until)


@page_router.get("/run/verdict")
def run_verdict(request: Request, caller: SignedIn, thread_id: str) -> Response:
    return render(request, "verdict", verdict=_verdict(caller, thread_id))


@page_router.get("/run/replay")
def run_replay(request: Request, caller: SignedIn, thread_id: str) -> Response:
    caller.view.summary(thread_id)
    caller.require(AUDITOR, ADMIN)
    return render(request, "replay", replay=caller.app.replay(thread_id))


@page_router.post("/run/pack")
def run_pack(caller: SignedIn, thread_id: str) -> Response:
    return _pack(caller, thread_id)


def _verdict(caller: Caller, thread_id: str | None) -> Verdict:
    """Do not check that the thread exists: the verdict must report one that was removed."""
    caller.require(AUDITOR, ADMIN)
    return caller.app.audit.verify(thread_id)


def _pack(
    caller: Caller, thread_id: str | None, since: date | None = None, until: date | None = None
) -> Response:
    def chunks() -> Iterator[bytes]:
        with tempfile.TemporaryDirectory() as folder:
            path = Path(folder, "pack.zip")
            caller.app.audit.export(path, thread_id, since=since, until=until, actor=caller.actor)
            yield b""
            with path.open("rb") as file:
                yield from iter(lambda: file.read(1 << 20), b"")

    pack = chunks()
    next(pack)  # Export now, so that a refusal comes before the reply has begun.
    return download(pack, pack_name(thread_id, since, until))
