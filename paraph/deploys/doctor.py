"""Finds the runs that will not get anywhere without help."""

from collections.abc import Iterator
from functools import partial
from shlex import quote
from typing import Literal

from pydantic import BaseModel

from paraph import wording
from paraph.accounts.queries import users
from paraph.deploys import queries
from paraph.deploys.queries import Unfinished
from paraph.engine.engine import Engine
from paraph.engine.queries.ledger import UNDO
from paraph.errors import InvalidWorkflow
from paraph.gates import authority
from paraph.gates.queries import gates
from paraph.runs.position import Position
from paraph.runs.queries import runs, stalls
from paraph.runs.queries.runs import RunRow
from paraph.runs.queries.stalls import Stall
from paraph.storage.database import Transaction

Kind = Literal[  # noqa: RUF041 (two lines in place of nine)
    Literal["no_code", "unreadable", "failed", "abandoned", "unclaimed", "stalled", "locked"],
    Literal["in_doubt", "no_decider"],
]

# A cancelled run takes no decision, so nothing else would ever take it off the list.
_DAYS_AFTER_CANCEL = 30


class Diagnosis(BaseModel, frozen=True):
    tenant: str
    thread_id: str
    workflow: str
    version: int
    kind: Kind
    message: str
    """The cause, and the next step."""


def problems(engine: Engine, tenant: str, patience: float | None) -> Iterator[Diagnosis]:
    if patience is None:
        patience = engine.settings.lease_seconds * stalls.PATIENCE_IN_LEASES
    found_still = engine.database.run(tenant, partial(stalls.find, patience=patience))
    after, still = "", {stall.thread_id: stall for stall in found_still}
    while page := engine.database.run(tenant, partial(queries.unfinished, after=after)):
        for each in page:
            run = engine.database.run(tenant, partial(runs.get, key=each.id))
            if found := _unresumable(engine, run, each) or _stuck(
                run, each, still.get(run.thread_id)
            ):
                yield _diagnosis(run, *found)
        after = page[-1].thread_id
    for run, message in engine.database.run(tenant, _without_deciders):
        yield _diagnosis(run, "no_decider", message)
    ended = partial(queries.ended_in_doubt, days_after_cancel=_DAYS_AFTER_CANCEL)
    for call in engine.database.run(tenant, ended):
        run = engine.database.run(tenant, partial(runs.get, key=call["run_id"]))
        name = Position.parse(call["position"]).name
        what = f"the outcome of '{name}' is unknown"
        if call["kind"] == UNDO:
            what = f"undoing '{name}' was given up, with any older undos"
        message = f"It is {run.status}, but {what}. Ask the receiver about the key {call['key']}."
        yield _diagnosis(run, "in_doubt", message)


def _without_deciders(tx: Transaction) -> list[tuple[RunRow, str]]:
    """Find the gates that a separation of duties keeps from too many of those with their role."""
    people, found = users.everyone(tx), []
    for row in gates.select(tx, "gates.status = 'open' and barred <> '{}'") if people else ():
        gate = row.gate
        if sum(authority.may_decide(user, gate) for user in people) < gate.quorum:
            message = (
                f"Too few people are left who may decide '{gate.node}', as `distinct_from` bars "
                f"{wording.names(gate.barred)}. Give someone else the role "
                f"{' or '.join(authority.roles_for(gate))}."
            )
            found.append((runs.get(tx, row.run_id), message))
    return found


def _diagnosis(run: RunRow, kind: Kind, message: str) -> Diagnosis:
    where = run.summary().model_dump(include={"thread_id", "workflow", "version"})
    return Diagnosis(tenant=run.tenant, **where, kind=kind, message=message)


def _unresumable(engine: Engine, run: RunRow, each: Unfinished) -> tuple[Kind, str] | None:
    move = f"Or move it: paraph move {quote(run.thread_id)}"
    try:
        program = engine.catalog.require(run)
    except InvalidWorkflow as error:
        return "no_code", f"{error} {move}"
    try:
        for stored in each.values:
            program.codec.loads(stored)
    except (InvalidWorkflow, ValueError) as error:  # ValueError: an enum has lost the member.
        return "unreadable", f"{str(error).rstrip('.')}. {move}"
    return None


def _stuck(run: RunRow, each: Unfinished, stall: Stall | None) -> tuple[Kind, str] | None:
    resume = f"paraph resume {quote(run.thread_id)}"
    if run.status == "failed":
        return "failed", f"{(run.error or '').rstrip('.')}. Mend the cause, then: {resume}"
    if stall:
        return stall.reason, _explained(stall, run, resume)
    if each.in_doubt:
        show = f"paraph show {quote(run.thread_id)}"
        return "in_doubt", f"The outcome of an effect or an undo is unknown. See: {show}"
    return None


def _explained(stall: Stall, run: RunRow, resume: str) -> str:
    waited = f"{stall.seconds:.0f} s"
    match stall.reason:
        case "locked":
            return (
                f"It has not moved for {waited}, and a database session holds its row. If that "
                f"session is stuck too, end it: select pg_terminate_backend({stall.locked_by})"
            )
        case "abandoned":
            return f"Its driver ({run.driver}) is gone. Start a worker, or: {resume}"
        case "unclaimed":
            return (
                f"No worker has taken it for {waited}. Start one, or see in their logs whether "
                f"they have stopped taking runs, or: {resume}"
            )
        case "stalled":
            return (
                f"It has not moved for {waited}. It {stall.activity or 'has just been taken'}, on "
                f"{run.driver}. If that is too long, stop that process and set a timeout."
            )
