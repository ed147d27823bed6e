"""An agent's calls, as an officer meets them in a browser."""

import pytest
from playwright.sync_api import expect

from paraph.testing import crash_at
from paraph.tools import effect_tool
from tests.agents.kit import SCREEN, acts, agent, flow, screen, task, wire
from tests.agents.patterns.agents import reviewed

MARKUP = "<img src=x onerror=alert(1)>"
CALLS = [SCREEN], [("wire", {"amount": 9000, "to": MARKUP})]


@pytest.mark.parametrize(
    "made",
    [agent([screen, effect_tool(wire)], *CALLS), reviewed(*CALLS)],
    ids=["declared", "middleware"],
)
def test_a_call_is_edited_approved_and_then_read_on_the_runs_page(serve, visit, made, tmp_path):
    served = serve(flow(made, "invoke"))
    (gate,) = served.app.start("flow", task("Pay the invoice."), thread_id="t", actor="sam").gates
    page = visit(served, "rita", f"/gates/{gate.id}")
    page.get_by_text("Edit amount").click()
    for typed in ("9.5", "900"):
        page.get_by_label("Amount", exact=True).fill(typed)
        page.screenshot(path=tmp_path / "gate.png", full_page=True)
        page.get_by_role("button", name="Approve", exact=True).click()
        expect(page.get_by_role("dialog")).to_contain_text("The tool wire is called once")
        page.get_by_role("button", name="Sign and approve").click()
        if typed == "9.5":
            expect(page.get_by_role("alert")).to_contain_text("valid integer")
    expect(page.get_by_role("status").first).to_contain_text("approved", ignore_case=True)
    assert (served.settled("t").status, acts()[-1]) == ("done", f"wire 900 {MARKUP}")
    page.goto(f"{served.url}/run?thread_id=t")
    page.screenshot(path=tmp_path / "run.png", full_page=True)
    speakers = page.get_by_label("The conversation").locator("> li > p:first-child")
    expect(speakers).to_have_text(
        ["User", "Model", "Result of screen", "Model", "Result of wire", "Model"]
    )
    expect(page.get_by_label("The tool calls")).to_contain_text(
        f"Amount 900 To {MARKUP}", use_inner_text=True
    )
    assert "Pay the invoice" not in served.api("sam").get("/run?thread_id=t").text


def test_a_call_in_doubt_is_confirmed_with_what_the_model_is_to_be_told(
    serve, visit, open_app, paraph_database
):
    workflow = flow(agent([wire], CALLS[1]))
    with crash_at("effect.after_call"):
        open_app(workflow).start("flow", task(), thread_id="t", actor="sam")
    paraph_database.advance(minutes=10)
    served = serve(workflow)
    page = visit(served, "rita", f"/gates/{served.app.resume('t').gates[0].id}")
    expect(page.get_by_role("heading", name="Did “wire” take effect?")).to_be_visible()
    page.get_by_text("If it happened").click()
    page.get_by_label("Result").fill("Receipt 7")
    page.get_by_role("button", name="It did happen").click()
    page.get_by_role("button", name="Confirm", exact=True).click()
    page.wait_for_url(lambda url: "/gates/" not in url)
    assert served.settled("t").output["messages"][-2].text == "Receipt 7"
