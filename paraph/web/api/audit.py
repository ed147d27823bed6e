"""Verifying the record and taking packs of it, for auditors and administrators."""

from datetime import date

from fastapi import Response

from paraph.audit import Verdict
from paraph.toolkit.pages import api
from paraph.toolkit.pages.api import Body, ThreadId, reply
from paraph.toolkit.pages.callers import SignedIn
from paraph.web.auditing import pack_for, verdict_for

router = api.router_for("audit")


class Period(Body):
    """Whole days in UTC, on which the threads were started. Give either, or both."""

    since: date | None = None
    until: date | None = None


@router.get("/audit/verification", response_model=Verdict)
def verify_everything(caller: SignedIn) -> Response:
    """Check the tenant's whole record. It answers 200 whatever it finds, so read `ok`."""
    return reply(verdict_for(caller, None).model_dump(mode="json"))


@router.get("/runs/{thread_id}/verification", response_model=Verdict)
def verify_run(caller: SignedIn, thread_id: ThreadId) -> Response:
    """Check one thread against its log and the seals."""
    return reply(verdict_for(caller, thread_id).model_dump(mode="json"))


@router.post("/audit/pack", **api.A_FILE)
def export_period(caller: SignedIn, period: Period) -> Response:
    """A period's pack, as a ZIP file. The export goes on the tenant's log."""
    return pack_for(caller, None, period.since, period.until)


@router.post("/runs/{thread_id}/pack", **api.A_FILE)
def export_run(caller: SignedIn, thread_id: ThreadId) -> Response:
    """A thread's pack, as a ZIP file. The export goes on the tenant's log."""
    return pack_for(caller, thread_id)
