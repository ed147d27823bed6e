"""A node whose agent calls one tool: undeclared, an effect, or an effect behind an approval."""

import json
from dataclasses import dataclass
from types import SimpleNamespace
from typing import Annotated

from langchain_core.tools import tool
from langgraph.types import RetryPolicy
from pydantic import Field

from paraph.nodes import NotSent, current
from paraph.tools import effect_tool
from tests.agents.kit import agent, task
from tests.promises import case
from tests.promises.blocks import Block
from tests.promises.case import mark


@dataclass
class Tool(Block):
    kind: str = ""
    idempotent: bool = False
    script: tuple = ()
    retries: bool = False
    is_async: bool = False
    weight = 4
    # The model of a gate reads these, as it does of a `Gate`.
    show, signed_fields, checks, opaque = ("amount",), (), False, True

    def draw(self, dice, scope):
        self.kind = dice.choice(["undeclared", "effect", "approved", "approved"])
        self.idempotent = self.kind != "undeclared" and dice.random() < 0.4
        self.script = tuple(dice.choices(["lost", "down", "not sent"], k=dice.choice([0, 0, 1, 2])))
        self.retries, self.is_async = dice.random() < 0.4, dice.random() < 0.5

    @property
    def after(self):
        return (self,) if self.kind == "approved" else ()

    def terms(self, amount):
        return case.role_for(amount), case.quorum_for(amount)

    def wire(self, graph, world, then):
        @tool
        def pay(lane: str, lap: str, amount: Annotated[int, Field(ge=0, le=case.MOST)]) -> str:
            """Pay."""
            place = SimpleNamespace(lane=lane, lap=lap)
            trouble, sent = world.trouble(self, place), {"amount": amount}
            world.work("call", self, place, key=current().key, content=sent, trouble=trouble)
            if trouble:
                raise NotSent("refused") if trouble == "not sent" else ConnectionError("no reply")
            return "paid"

        if self.kind == "effect":
            pay = effect_tool(pay, approval=False, idempotent=self.idempotent)
        elif self.kind == "approved":
            pay = effect_tool(
                pay,
                idempotent=self.idempotent,
                editable="amount",
                role=lambda call: case.role_for(call.amount),
                quorum=lambda call: case.quorum_for(call.amount),
            )
        made = agent([pay], lambda messages: [("pay", json.loads(messages[0].text))])

        def given(state):
            return task(state.model_dump_json(include={"lane", "lap", "amount"}))

        def invoking(state):
            made.invoke(given(state))
            return {"trail": [mark(self.name, state)]}

        async def awaiting(state):
            await made.ainvoke(given(state))
            return {"trail": [mark(self.name, state)]}

        quickly = RetryPolicy(0.001, max_attempts=2, jitter=False, retry_on=Exception)
        node = awaiting if self.is_async else invoking
        graph.add_node(self.name, node, retry_policy=quickly if self.retries else None)
        graph.add_edge(self.name, then)
        return self.name
