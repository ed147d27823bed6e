"""The workflows that wait: a customer's onboarding, and a screening that schedules start.

Only Paraph runs them, as stock LangGraph has no timers, signals, schedules or undo.
"""

from datetime import timedelta
from itertools import pairwise

from langgraph.graph import START, StateGraph
from pydantic import BaseModel

from benchmarks.chaos.common import PARAPH
from benchmarks.chaos.witness import report
from paraph import Workflow
from paraph.nodes import approval, current, effect, sleep, wait_for

COOLING_OFF, TIMEOUT, DUE = 1.5, 2.0, 3.0
CALLING = 0.15
EFFECTS = ("open", "reserve", "activate")
"""They act in this order, and each has an undo. Only `reserve` may be repeated with its key."""


class Customer(BaseModel):
    name: str
    trail: list[str] = []
    passport: str | None = None


class Screening(BaseModel):
    name: str
    occurrence: str = ""


def undo_of(node: str) -> str:
    return f"undo {node}"


def _sender(node: str):
    return lambda state, key: report(PARAPH, node, state, takes=CALLING, key=key)


def _onboarding() -> StateGraph:
    graph = StateGraph(Customer)

    def add_effect(node: str, **options) -> None:
        graph.add_node(node, effect(_sender(node), undo=_sender(undo_of(node)), **options))

    def add_step(node: str) -> None:
        graph.add_node(node, lambda state: report(PARAPH, node, state, key=state.passport))

    add_effect("open", after=None)
    add_effect("reserve", after=None, idempotent=True)
    add_effect("activate", after="accept")
    for node in ("tired", "woken", "came", "timed_out", "lapsed"):
        add_step(node)
    graph.add_node("cool_off", sleep(timedelta(seconds=COOLING_OFF)))
    patience = {"timeout": timedelta(seconds=TIMEOUT), "on_timeout": "timed_out"}
    graph.add_node("wait", wait_for("passport", into="passport", then="came", **patience))
    deadline = {"due": timedelta(seconds=DUE), "on_due": "lapsed"}
    graph.add_node("accept", approval(show=["name", "trail"], approve="activate", **deadline))
    for edge in pairwise([START, "open", "reserve", "tired", "cool_off", "woken", "wait"]):
        graph.add_edge(*edge)
    return graph.add_edge("came", "accept").add_edge("timed_out", "accept")


def _screen(state: Screening, key: str) -> None:
    """The witness counts the calls for each schedule and occurrence, whichever run makes them."""
    caller = Customer(name=current().thread_id, trail=[state.name, state.occurrence])
    report(PARAPH, "screen", caller, takes=CALLING, key=key)


ONBOARDING = Workflow("onboarding", _onboarding())
SCREENING = Workflow(
    "screening",
    StateGraph(Screening).add_node("screen", effect(_screen, after=None)).add_edge(START, "screen"),
)
