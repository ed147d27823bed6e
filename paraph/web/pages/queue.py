"""The queue, the way from one case to the next, and the overview of how much waits."""

from dataclasses import dataclass, replace
from datetime import timedelta
from typing import Annotated, Any, get_args

from fastapi import APIRouter, Depends, Query, Request, Response

from paraph.accounts import permissions
from paraph.accounts.types import ADMIN, AUDITOR, REVIEWER, SUBMITTER, same_person
from paraph.gates.authority import may_decide
from paraph.gates.kinds import KINDS
from paraph.gates.queries import figures
from paraph.gates.queries.queue import Order, View
from paraph.gates.types import Gate
from paraph.hooks.display import QueueLine, queue_badges
from paraph.storage.database import Transaction
from paraph.toolkit.pages.callers import Caller, SignedIn
from paraph.toolkit.pages.rendering import render, see
from paraph.web.pages.labels import LabelFilter, labels_in
from paraph.web.problems import status_of

router = APIRouter()

PAGE = 25
_LOOK_AHEAD = 100
_COUNTED = 999
_AGES = (1, 3, 7, 30)
"""Open gates are counted up to each of these ages in days, and beyond the last."""


@dataclass(frozen=True)
class _Place:
    """The list that someone is working through. It goes with them from page to page."""

    view: View | None = None
    order: Order | None = None
    search: str = ""
    label: str = ""


Place = Annotated[_Place, Depends()]


@router.get("/")
def queue(
    request: Request,
    caller: SignedIn,
    place: Place,
    after: str | None = None,
    done: str | None = None,
) -> Response:
    view = place.view or ("roles" if caller.user.roles - {SUBMITTER, AUDITOR, ADMIN} else "all")
    wanted = LabelFilter.of(place.label)
    gates = [] if wanted.error else _find(caller, place, view, after, PAGE + 1)
    # With a search, or for someone who sees only a part, each count would read every open gate.
    counted = () if place.search else get_args(View) if caller.sees_everything else ("mine",)
    counts = {
        each: caller.app.gates.count(
            actor=caller.actor, view=each, limit=_COUNTED + 1, labels=wanted.labels
        )
        for each in (() if wanted.error else counted)
    }
    return render(
        request,
        "queue",
        status_of(wanted.error),
        wanted=wanted,
        lines=_lines(caller, gates[:PAGE]),
        kinds=KINDS,
        more=len(gates) > PAGE,
        after=after,
        any_waits=any(_waits_for(caller, gate) for gate in gates),
        view=view,
        place=vars(place),
        counts={each: f"{_COUNTED}+" if n > _COUNTED else n for each, n in counts.items()},
        done=done and with_line(caller, caller.gate(done)),
    )


@router.get("/next")
def next_case(
    caller: SignedIn, place: Place, after: str | None = None, done: str | None = None
) -> Response:
    """Go to the next gate that waits for the caller, wrapping round. With none, go to the queue."""
    for start in dict.fromkeys((after, None)):
        for gate in _find(caller, place, place.view or "roles", start, _LOOK_AHEAD):
            if gate.id != after and _waits_for(caller, gate):
                return see(f"/gates/{gate.id}", **vars(place), done=done)
    return see("/", **vars(place), done=done)


@router.get("/overview")
def overview(
    request: Request, caller: SignedIn, days: Annotated[int, Query(ge=1, le=3650)] = 30
) -> Response:
    """`state.overview` gives a template that adds an application's figures to `overview.html`."""
    app, period = caller.app, timedelta(days=days)

    def read(tx: Transaction) -> dict[str, Any]:
        permissions.require_role(tx, caller.actor, "see the overview", REVIEWER, AUDITOR, ADMIN)
        return summed_up(tx, period)

    found = app._engine.database.run(app.tenant, read, snapshot=True)
    template = request.app.state.overview(caller, period)
    return render(request, template, figures=found, days=days, bounds=_AGES)


def summed_up(tx: Transaction, period: timedelta) -> dict[str, Any]:
    """Return the backlog now, and the pace of the period's decisions in all and by workflow."""
    pace, *workflows = figures.pace(tx, period)
    ages = figures.ages(tx, [timedelta(days=days) for days in _AGES])
    return {**figures.backlog(tx), "ages": ages, "pace": pace, "workflows": workflows}


def with_line(caller: Caller, gate: Gate) -> tuple[Gate, QueueLine]:
    return gate, caller.display(gate.workflow).queue_line(gate)


def _lines(caller: Caller, gates: list[Gate]) -> list[tuple[Gate, QueueLine]]:
    further = queue_badges(caller.app, gates)
    return [
        (gate, replace(line, badges=[*line.badges, *further.get(gate.id, ())]))
        for gate, line in (with_line(caller, each) for each in gates)
    ]


def _find(caller: Caller, place: _Place, view: View, after: str | None, limit: int) -> list[Gate]:
    return caller.app.gates.find(
        actor=caller.actor,
        view=view,
        order=place.order or "risk",
        search=place.search,
        labels=labels_in(place.label),
        after=after,
        limit=limit,
    )


def has_lapsed(gate: Gate) -> bool:
    """Whether the gate has expired in all but name: it is open until a worker closes it."""
    return gate.expires and gate.overdue


def _waits_for(caller: Caller, gate: Gate) -> bool:
    name = caller.user.name
    if has_lapsed(gate):
        return False
    if gate.asked:
        return caller.submitted(gate)
    voted = any(same_person(name, vote.actor) for vote in gate.votes)
    free = gate.claimed_by is None or same_person(name, gate.claimed_by)
    return may_decide(caller.user, gate) and free and not voted
