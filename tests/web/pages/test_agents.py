"""An agent's calls, as an officer meets them in a browser."""

import pytest
from langchain.agents.middleware import HumanInTheLoopMiddleware
from playwright.sync_api import expect

from paraph.testing import crash_at
from paraph.tools import effect_tool
from tests.agents.kit import SCREEN, WIRE, acts, agent, flow, said, screen, task, wire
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


def test_each_call_of_a_request_gets_its_own_decision(serve, visit, tmp_path):
    asks = HumanInTheLoopMiddleware({"wire": True, "screen": {"allowed_decisions": ["approve"]}})
    calls = [WIRE, SCREEN, ("wire", {"amount": 5})]
    served = serve(flow(agent([screen, wire], calls, middleware=[asks])))
    served.app.accounts.change_roles("sam", grant=["reviewer"], actor="ada")
    (gate,) = served.app.start("flow", task(), thread_id="t", actor="sam").gates
    form = {f"decision:call_{number}": "approve" for number in (1, 2, 3)}
    form |= {"action": "answer", "revision": "1"}
    for name, fault, status in [
        ("sam", {}, 403),
        ("audrey", {}, 403),
        ("raj", {"decision:call_2": "reject"}, 422),
        ("raj", {"decision:call_1": "respond"}, 422),
        ("raj", {"comment:call_1": "Nobody would read this."}, 422),
    ]:
        assert served.api(name).post(f"/gates/{gate.id}", data=form | fault).status_code == status
    page = visit(served, "rita", f"/gates/{gate.id}")
    page.get_by_text("Edit call 3").click()
    page.locator("[name='field:call_3/amount']").fill("4")
    page.get_by_role("button", name="Decide each call").click()
    expect(page.get_by_label("Call 2: screen").locator("option")).to_have_text(
        ["Choose", "Approve"]
    )
    page.get_by_label("Call 1: wire").select_option("Reject")
    page.get_by_label("What the model is told of call 1").fill("Too much.")
    page.get_by_label("Call 2: screen").select_option("Approve")
    page.screenshot(path=tmp_path / "each.png")
    page.get_by_role("button", name="Sign these decisions").click()
    expect(page.get_by_role("alert")).to_contain_text("Call 3, of 'wire', has no decision")
    page.get_by_role("button", name="Decide each call").click()
    page.get_by_label("Call 3: wire").select_option("Approve")
    page.get_by_role("button", name="Sign these decisions").click()
    page.wait_for_url(lambda url: "/gates/" not in url)
    assert "Too much." in said(served.settled("t"))
    assert sorted(acts()) == ["screen Acme", "wire 4 Acme"]
    assert served.api("raj").post(f"/gates/{gate.id}", data=form).status_code == 409


@pytest.mark.parametrize("mode", ["batched", "per_call"])
def test_a_single_call_is_answered_in_the_tools_place(serve, mode):
    served = serve(flow(reviewed([WIRE], interrupt_mode=mode)))
    (gate,) = served.app.start("flow", task(), thread_id="t", actor="sam").gates
    form = {"decision:call_1": "respond", "comment:call_1": "Paid by hand."}
    served.api("rita").post(f"/gates/{gate.id}", data=form | {"action": "answer", "revision": "1"})
    assert ("Paid by hand." in said(served.settled("t")), acts()) == (True, [])


def test_whoever_gave_a_turn_is_a_submitter_on_the_page(serve):
    served = serve(flow(agent([effect_tool(wire)], "Hello.", [WIRE])), worker=False)
    app, raj = served.app, served.api("raj")
    app.accounts.change_roles("raj", grant=["submitter"], actor="ada")
    app.start("flow", task(), thread_id="t", actor="sam")
    (gate,) = app.follow_up("t", task(), actor="raj").gates
    address = f"/gates/{gate.id}"
    assert "You submitted this" in raj.get(address).text
    assert "You submitted this" not in served.api("rita").get(address).text
    app.gates.ask(gate.id, "Why?", actor="rita")
    mine = {name: app.gates.count(actor=name, view="mine") for name in ("sam", "raj", "ada")}
    assert mine == {"sam": 1, "raj": 1, "ada": 0}
    assert raj.get("/next?view=mine").headers["location"].startswith(address)
    assert "Your reply to rita" in raj.get(address).text
    reply = {"revision": "1", "comment:reply": "It is due.", "action": "reply"}
    assert served.api("ada").post(address, data=reply).status_code == 403
    app.accounts.change_roles("raj", grant=["admin"], revoke=["reviewer"], actor="ada")
    assert raj.post(f"{address}/draft", data=reply).status_code == 204
    assert raj.post(address, data=reply).status_code == 303
    last = app.gates.get(gate.id).messages[-1]
    assert (last.actor, last.text) == ("raj", "It is due.")
