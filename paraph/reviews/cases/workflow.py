"""`paraph.case`: a timer and then a gate, and again after each postponement.

A waiver's gate is an approval, so that its submitter cannot extend it. The others are questions,
since whoever submitted a contract often owns its conditions.
"""

import asyncio
from contextlib import suppress
from datetime import UTC, date, datetime, time
from typing import Any, Literal, Self

from langgraph.graph import END, START, StateGraph
from langgraph.types import Command
from pydantic import model_validator

from paraph.accounts.types import REVIEWER
from paraph.engine.children import parent_of
from paraph.engine.context import NodeContext, node_context
from paraph.engine.waits import sending
from paraph.errors import Conflict
from paraph.nodes import approval, ask, wait_for
from paraph.reviews.cases import owners, subjects
from paraph.reviews.cases.hooks import HOOKS
from paraph.reviews.cases.types import CASE, CHANGED, DATE_WORDS, OPEN, Matter, Resolution, fault_in
from paraph.runs.queries import runs
from paraph.state.sign_offs import Action, Actor
from paraph.state.text import one_line
from paraph.storage.database import Transaction
from paraph.workflows.workflow import Workflow

# The engine's timers reach back to 1970, and forward by a century.
_FIRST_DAY, _LAST_DAY = date(1970, 1, 1), date(2125, 1, 1)
_SHOWN = ["kind", "title", "detail", "due", "owner", "requirement", "about", "role", "opened_on"]


class Proceeding(Matter, frozen=True):
    """The state of a case."""

    postponements: int = 0
    woken_after: int | None = None
    """How many postponements the sender of the latest signal had seen."""
    about: str = ""
    """The name of the contract."""
    role: str = REVIEWER
    opened_on: date = _FIRST_DAY
    answer: Resolution | None = None
    until: date | None = None
    """The date to which a waiver is extended."""

    @model_validator(mode="after")
    def _answer_fits(self) -> Self:
        if self.answer and (fault := fault_in(self, self.answer, self.opened_on)):
            raise ValueError(fault)
        return self


def _opening_time(case: Proceeding) -> datetime | None:
    if case.opens_on > _LAST_DAY:
        return None
    return datetime.combine(max(case.opens_on, _FIRST_DAY), time.min, UTC)


def _heed(state: Proceeding) -> Command[Literal["open", "sleep"]]:
    """A signal that lost a race with the timer is kept, and must not cut a later sleep short."""
    return Command(goto="open" if state.woken_after == state.postponements else "sleep")


async def _open(state: Proceeding) -> Command[Literal["resolve", "extend"]]:
    context = node_context()

    def read(tx: Transaction) -> dict[str, Any]:
        about = subjects.of_threads(tx, [context.run.thread_id]).get(context.run.thread_id)
        return {
            "about": about.name if about else "",
            "role": owners.role_for(tx, state),
            "opened_on": runs.now(tx).date(),
        }

    found = await context.record("opening", lambda: context.read(read))
    return Command(update=found, goto="extend" if state.kind == "waiver" else "resolve")


def _title(case: Proceeding) -> str:
    about = f" ({one_line(case.about, 100)})" if case.about else ""
    return f"{DATE_WORDS[case.kind]} {case.due}: {one_line(case.title, 200)}{about}"


def _deadline(case: Proceeding) -> datetime:
    return datetime.combine(case.due, time.max, UTC)


def _reason_to_refuse(case: Proceeding, action: Action, comment: str) -> str | None:
    if not comment.strip():
        return "The record needs a comment that says why. Write one."
    if action != "approve":
        return "A waiver that is closed takes no new date. Leave it out." if case.until else None
    if case.until is None:
        return "An extension needs the waiver's new last day. Give it as `until`."
    extension = Resolution(outcome="postponed", comment=comment, until=case.until)
    fault = fault_in(case, extension, case.opened_on)
    return fault and f"{fault}. Give another date."


def _tell_parent(context: NodeContext) -> None:
    """The register acts on a notice that was given, and would otherwise sleep until its date."""
    engine, run = context.engine, context.run
    parent = context.lease.read_blocking(lambda tx: parent_of(tx, run.thread_id))
    if parent and (program := engine.catalog.find(parent)) and CHANGED in program.receivers:
        signal = CHANGED, None, context.key(), Actor(name=CASE, identified_by="workflow"), ()
        with suppress(Conflict):  # The parent has ended.
            sending.send(engine, run.tenant, parent.thread_id, *signal, authorise=lambda tx: None)


async def _settle(state: Proceeding) -> Command[str]:
    until = state.answer.until if state.answer else state.until
    if until is None:
        context = node_context()
        await context.record("tell the parent", lambda: asyncio.to_thread(_tell_parent, context))
        return Command(goto=END)
    anew = {"answer": None, "until": None, "postponements": state.postponements + 1}
    return Command(update={**state.moved_to(until), **anew}, goto="sleep")


_graph = StateGraph(Proceeding, input_schema=Matter)
_graph.add_node(
    "sleep",
    wait_for(OPEN, into="woken_after", then="heed", timeout=_opening_time, on_timeout="open"),
)
_graph.add_node("heed", _heed)
_graph.add_node("open", _open)
_graph.add_node(
    "resolve",
    ask(
        _title,
        show=_SHOWN,
        into="answer",
        then="settle",
        role=lambda case: case.role,
        due=_deadline,
        escalate_to=REVIEWER,
    ),
)
_graph.add_node(
    "extend",
    approval(
        show=[*_SHOWN, "until"],
        editable="until",
        title=_title,
        role=lambda case: case.role,
        due=_deadline,
        alone_may_sign=True,
        check=_reason_to_refuse,
        approve="settle",
        reject=END,
    ),
)
_graph.add_node("settle", _settle, destinations=("sleep", END))
_graph.add_edge(START, "sleep")

CASES = Workflow(CASE, _graph, hooks=HOOKS, traced=False)
