"""A page shows a value as the data that it is, whatever it looks like."""

from typing import Any

import pytest
from langchain_core.tools import tool
from pydantic import BaseModel

from paraph.nodes import approval
from paraph.state import Draft
from paraph.tools import effect_tool
from tests.agents.kit import WIRE, agent, flow, line, task
from tests.agents.patterns.agents import reviewed

LIKE_A_DRAFT = {"value": "harmless", "objections": [], "round": 1, "status": "agreed"}


@tool
def file(meta: Any) -> str:
    """File something."""
    return "filed"


class Form(BaseModel):
    meta: Any = None


def gate_showing(serve, where, meta):
    if where == "tool":
        made, given = agent([effect_tool(file)], [("file", {"meta": meta})]), task()
    else:
        made, given = line(Form, ("sign", approval(show="meta", approve="__end__"))), {"meta": meta}
    served = serve(flow(made), worker=False)
    return served, served.app.start("flow", given, thread_id="t", actor="sam").gates[0]


@pytest.mark.parametrize("where", ["tool", "state"])
@pytest.mark.parametrize(
    "odd", [{}, {"payee": "Eve"}, {"objections": 3, "status": ["x"]}, {"objections": [{"a": 1}]}]
)
def test_a_dict_with_a_drafts_keys_is_no_draft(serve, where, odd):
    served, gate = gate_showing(serve, where, LIKE_A_DRAFT | odd)
    page = served.api("rita").get(f"/gates/{gate.id}")
    assert page.status_code == 200
    for key in LIKE_A_DRAFT | odd:
        assert f"<dt>{key.capitalize()}</dt>" in page.text
    assert "in round" not in page.text
    assert "&#34;round&#34;: 1" in page.text  # The whole dict is edited, and not just its value.


class Offer(Draft[str]):
    payee: str = "Eve"


class Deal(BaseModel):
    offer: Offer = Offer(value="900", round=1, status="agreed")


def test_a_draft_shows_the_fields_that_its_class_adds(serve):
    served = serve(flow(line(Deal, ("sign", approval(show="offer", approve="__end__")))))
    (gate,) = served.app.start("flow", {}, actor="sam").gates
    page = served.api("rita").get(f"/gates/{gate.id}").text
    assert ("Agreed in round 1" in page, "Eve" in page) == (True, True)


def test_a_request_of_the_middleware_for_one_call_has_a_page(serve):
    served = serve(flow(reviewed([WIRE], interrupt_mode="per_call")), worker=False)
    (gate,) = served.app.start("flow", task(), actor="sam").gates
    assert served.api("rita").get(f"/gates/{gate.id}").status_code == 200
