"""The page that lists schedules, and its buttons."""

from fastapi import APIRouter, Request, Response

from paraph.schedules import may_control
from paraph.toolkit.pages.callers import SignedIn
from paraph.toolkit.pages.rendering import render, see
from paraph.web.api.schedules import require_visible, visible
from paraph.wording import minute

router = APIRouter()


@router.get("/schedules")
def schedules(request: Request, caller: SignedIn) -> Response:
    listed = [(each, may_control(caller.user, each)) for each in visible(caller)]
    return render(request, "schedules", schedules=listed, minute=minute)


@router.post("/schedules/pause")
def pause(caller: SignedIn, schedule: str) -> Response:
    require_visible(caller, schedule)
    caller.app.schedules.pause(schedule, actor=caller.actor)
    return see("/schedules")


@router.post("/schedules/resume")
def resume(caller: SignedIn, schedule: str) -> Response:
    require_visible(caller, schedule)
    caller.app.schedules.resume(schedule, actor=caller.actor)
    return see("/schedules")


@router.post("/schedules/delete")
def delete(caller: SignedIn, schedule: str) -> Response:
    require_visible(caller, schedule)
    caller.app.schedules.delete(schedule, actor=caller.actor)
    return see("/schedules")
