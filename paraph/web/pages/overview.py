"""How the work stands."""

from datetime import timedelta
from typing import Annotated

from fastapi import APIRouter, Query, Request, Response

from paraph.office.figures import AGES, SAMPLE
from paraph.web.callers import SignedIn
from paraph.web.pages.rendering import render

router = APIRouter()


@router.get("/overview")
def overview(
    request: Request, caller: SignedIn, days: Annotated[int, Query(ge=1, le=3650)] = 30
) -> Response:
    office = caller.office
    return render(
        request,
        "overview",
        figures=office.overview(actor=caller.actor, period=timedelta(days=days)),
        batches=office.batches(actor=caller.actor),
        days=days,
        bounds=[age.days for age in AGES],
        sample=SAMPLE,
    )
