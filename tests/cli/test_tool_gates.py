"""What the command prints and takes at a gate about a tool's call."""

from typing import Any, TypedDict

from langchain_core.tools import tool

from paraph.nodes import approval
from paraph.tools import effect_tool
from tests.agents.kit import agent, flow, line, start


@tool
def pay(cap: int | None, memo: str, lines: list[str]) -> str:
    """Pay."""
    return "paid"


def test_every_argument_is_printed_in_full(open_app, command):
    args = {"cap": None, "memo": "Pay it", "lines": ["x" * 2000, "last"]}
    start(open_app(flow(agent([effect_tool(pay, title="Pay it")], [("pay", args)]))))
    printed = command("show", "t").stdout.partition("Thread t is waiting")[2]
    for each in ("cap: null", 'memo: "Pay it"', '"last"]'):
        assert each in printed


class Outer(TypedDict):
    urgent: Any


class Inner(Outer):
    cap: int | None


def test_an_approval_prints_what_the_state_lacks_or_has_otherwise(open_app, command):
    sign = approval(show=["cap", "urgent"], approve="__end__")
    inner = line(Inner, ("fill", lambda state: {"cap": None, "urgent": True}), ("sign", sign))
    start(open_app(flow(line(Outer, ("inner", inner.compile())))), {"urgent": 1})
    printed = command("show", "t").stdout.partition("Thread t is waiting")[2]
    assert ("cap: null" in printed, "urgent: true" in printed) == (True, True)
