"""What the command prints and takes at a gate about a tool's call."""

import shlex
from typing import Any, TypedDict

import pytest
from langchain.agents.middleware import HumanInTheLoopMiddleware
from langchain_core.tools import tool

from paraph.nodes import approval
from paraph.tools import effect_tool
from tests.agents.kit import SCREEN, WIRE, acts, agent, flow, line, screen, start, wire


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


def test_a_request_for_several_calls_says_how_to_decide_each(open_app, command):
    allowed = {"wire": ["approve", "reject"], "screen": ["approve"]}
    asks = HumanInTheLoopMiddleware({n: {"allowed_decisions": it} for n, it in allowed.items()})
    app = open_app(flow(agent([screen, wire], [WIRE, SCREEN], middleware=[asks])))
    start(app)
    printed = command("show", "t").stdout
    assert "Call 1, of wire, allows: approve, reject." in printed
    _, *blank = shlex.split(printed.splitlines()[-1])
    assert "approve, reject" in command(*blank, code=2).stderr
    command(*(word.replace("approve|", "") for word in blank))
    assert (app.resume("t").status, acts()) == ("done", ["screen Acme"])


@pytest.mark.parametrize(
    ("typed", "told"),
    [("It went through", "It went through"), ('"Quoted"', "Quoted"), ("1.10", "1.10")],
)
def test_a_call_in_doubt_is_confirmed_with_plain_text(open_app, command, typed, told):
    def send() -> str:
        """Send."""
        raise TimeoutError

    app = open_app(flow(agent([effect_tool(send, approval=False)], [("send", {})])))
    start(app)
    command("confirm", "t", "--result", typed)
    assert app.resume("t").output["messages"][-2].text == told
