"""A page shows a value as the data that it is, whatever it looks like."""

import io
import zipfile
from typing import Any

import pytest
from langchain_core.tools import tool
from playwright.sync_api import expect
from pydantic import BaseModel

from paraph.nodes import approval
from paraph.state import Draft
from paraph.state.direction import with_controls_shown
from paraph.tools import effect_tool
from tests.agents.kit import WIRE, acts, agent, flow, line, task, wire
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


HEBREW = "שלום עולם!"
LEFT_EDGES = """element => {
    const text = [...element.childNodes].findLast(node => node.nodeType === Node.TEXT_NODE);
    return [...text.data].map((_, at) => {
        const range = new Range();
        range.setStart(text, at);
        range.setEnd(text, at + 1);
        return range.getBoundingClientRect().left;
    });
}"""


def test_controls_of_direction_are_spelled_out_and_reorder_nothing(serve, visit, tmp_path):
    meta = {"to\u2067": "DE\u202e123", "memo": "\u200f" + HEBREW}
    calls = [("wire", {"amount": 1, "to": meta["to\u2067"]})], [("file", {"meta": meta})]
    served = serve(flow(agent([effect_tool(wire), effect_tool(file)], *calls)))
    (gate,) = served.app.start("flow", task(), thread_id="t", actor="sam").gates
    page = visit(served, "rita", f"/gates/{gate.id}")
    page.get_by_text("Edit to").click()
    expect(page.locator("[name='field:to']")).to_have_value('"DE\\u202e123"')
    page.get_by_role("button", name="Approve", exact=True).click()
    page.get_by_role("dialog").get_by_label("Comment").fill("As\u202e is")
    page.get_by_role("button", name="Sign and approve").click()
    page.wait_for_url(lambda url: gate.id not in url.partition("?")[0])
    run = served.settled("t")
    assert (run.decisions[0].comment, acts()) == ("As\u202e is", ["wire 1 DE\u202e123"])
    for path in (f"/gates/{run.gates[0].id}", "/run?thread_id=t"):
        page.goto(served.url + path)
        page.screenshot(path=tmp_path / f"{path[1:4]}.png", full_page=True)
        assert not set(page.inner_text("main")) & set("\u202e\u2067\u200f")
        digits = page.locator("dd .said", has_text="DE\\u202e123").last.evaluate(LEFT_EDGES)
        letters = page.locator("dd .said", has_text=HEBREW).last.evaluate(LEFT_EDGES)
        assert (digits, letters) == (sorted(digits), sorted(letters, reverse=True))
    pack = zipfile.ZipFile(io.BytesIO(served.api("audrey").post("/api/v1/runs/t/pack").content))
    (record,) = (pack.read(name).decode() for name in pack.namelist() if "record.html" in name)
    assert ("\u202e" in record, "\\u202e" in record) == (False, True)


def test_what_a_form_sends_back_keeps_its_controls():
    kept = '<input value="\u202e"><textarea>\u202e</textarea><option value="\u202e">'
    assert with_controls_shown(f"<title>\u202e</title>{kept}\u202e</option>") == (
        f"<title>\\u202e</title>{kept}\\u202e</option>"
    )
