"""Injected arguments, defaults and validators: the gate and the record see what the tool gets."""

import asyncio
import itertools
from typing import Annotated
from uuid import uuid4

import pytest
from langchain_core.messages import ToolMessage
from langchain_core.tools import BaseTool, InjectedToolArg, tool
from langgraph.graph import MessagesState
from langgraph.prebuilt import InjectedState
from langgraph.types import interrupt
from pydantic import BaseModel, Field, field_validator, model_validator

from paraph.errors import InvalidInput
from paraph.tools import effect_tool
from tests.agents.kit import PLACES, acts, agent, flow, line, said, start
from tests.support import outside
from tests.support.graphs import decide


class Payment(BaseModel):
    country: str
    state: Annotated[dict, InjectedState]
    reference: str = Field(default_factory=lambda: uuid4().hex)

    @field_validator("country")
    @classmethod
    def _in_capitals(cls, country):
        return country.upper()

    @model_validator(mode="after")
    def _is_a_code(self):
        if len(self.country) != 2:
            raise ValueError("a country has two letters")
        return self


class Asked(Payment):
    @model_validator(mode="after")
    def _was_asked_for(self):
        assert self.state["messages"]
        return self


def paying(open_app, country, schema=Payment, **options):
    @tool(args_schema=schema)
    def pay(country, state, reference):
        """Pay."""
        outside.record("tool", [country, reference])
        return "paid"

    return open_app(flow(agent([effect_tool(pay, **options)], [("pay", {"country": country})])))


def by_country(call):
    return 2 if call.country == "IR" else 1


@pytest.mark.parametrize("schema", [Payment, Asked])
def test_a_quorum_goes_by_the_validated_arguments(open_app, schema):
    (gate,) = start(paying(open_app, "ir", schema, quorum=by_country)).gates
    assert gate.quorum == 2


@pytest.mark.parametrize("schema", [Payment, Asked])
def test_so_does_the_quorum_after_an_edit(open_app, schema):
    app = paying(open_app, "fr", schema, quorum=by_country)
    start(app)
    assert ([gate.quorum for gate in decide(app, edits={"country": "ir"}).gates], acts()) == (
        [2],
        [],
    )


def test_an_edit_is_refused_by_a_validator_of_the_whole(open_app):
    app = paying(open_app, "fr")
    start(app)
    with pytest.raises(InvalidInput, match="a country has two letters"):
        decide(app, edits={"country": "France"})


def test_a_default_that_is_made_anew_is_shown_and_is_the_one_sent(open_app):
    app = paying(open_app, "fr")
    (gate,) = start(app).gates
    assert said(decide(app)).endswith("tool:paid")
    assert acts() == [["FR", gate.shows["reference"]]]
    assert app.replay("t").identical


def test_calls_by_hand_that_differ_only_in_an_injected_value_keep_their_results(open_app):
    attempts = itertools.count()

    @tool
    def balance(user: Annotated[str, InjectedToolArg]) -> str:
        """Read a balance."""
        return f"{user}'s balance"

    async def work(state):
        users = ["ann", "bob"] if next(attempts) else ["bob", "ann"]
        found = await asyncio.gather(*(balance.ainvoke({"user": user}) for user in users))
        interrupt("Go on?")
        return {"messages": [found[users.index("ann")]]}

    app = open_app(flow(line(MessagesState, work)))
    start(app)
    assert said(decide(app, "answer", answer="yes")) == "ann's balance"


class Pay(BaseTool):
    name: str = "pay"
    description: str = "Pay."

    def _run(self, amount: int):
        outside.record("tool", amount)
        return "paid"


class ByItself(Pay):
    def invoke(self, call, config=None):
        return ToolMessage(self._run(**call["args"]), tool_call_id=call["id"])

    async def ainvoke(self, call, config=None):
        return self.invoke(call)


class ThroughItsBase(Pay):
    def invoke(self, call, config=None):
        return super().invoke(call, config)


@pytest.mark.parametrize("where", PLACES)
@pytest.mark.parametrize("kind", [ByItself, ThroughItsBase])
def test_a_tool_with_its_own_invoke_is_recorded_once(open_app, where, kind):
    app = open_app(flow(agent([kind()], [("pay", {"amount": 1})]), where))
    assert said(start(app)) == said(app.fork("t", actor="ann"))
    assert (app.replay("t").identical, acts(), len(app.history.tool_calls("t"))) == (True, [1], 1)


def test_an_exception_keeps_its_data_after_a_pause(open_app):
    class Declined(Exception):
        def __init__(self):
            self.body, self.hint = {"codes": ["funds"]}, None

    @tool
    def pay() -> str:
        """Pay."""
        raise Declined

    def work(state):
        try:
            pay.invoke({})
        except Declined as error:
            return {"messages": [f"{error.body} {error.hint} {interrupt('Go on?')}"]}

    app = open_app(flow(line(MessagesState, work)))
    start(app)
    assert said(decide(app, "answer", answer="yes")) == "{'codes': ['funds']} None yes"
