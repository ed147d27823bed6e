"""Approving a tool call: what is shown, who may decide, and what then runs."""

import json
from datetime import timedelta

import pytest
from langchain.agents.middleware import HumanInTheLoopMiddleware
from langchain.tools import ToolRuntime
from langchain_core.tools import BaseTool, StructuredTool, tool
from langgraph.graph import MessagesState
from pydantic import BaseModel, field_validator

from paraph import Conflict, Forbidden, InvalidInput, InvalidWorkflow
from paraph.engine import tool_rules
from paraph.nodes import current, effect
from paraph.tools import effect_tool, recorded_tool
from tests.agents.kit import (
    PLACES,
    SCREEN,
    WIRE,
    acts,
    agent,
    flow,
    line,
    said,
    screen,
    start,
    task,
    wire,
)
from tests.agents.patterns.agents import APPROVE, asking, edit, reviewed
from tests.agents.patterns.tools import looping
from tests.support import outside
from tests.support.graphs import decide

everywhere = pytest.mark.parametrize("where", PLACES)


@everywhere
def test_a_call_waits_for_its_quorum_and_runs_with_the_edit(open_app, where):
    app = open_app(flow(agent([effect_tool(wire, role="payments", quorum=2)], [WIRE]), where))
    (gate,) = start(app).gates
    assert (gate.kind, gate.role, gate.quorum) == ("approval", "payments", 2)
    assert gate.shows == {"tool": "wire", "amount": 9000, "to": "Acme"}
    assert (gate.title, gate.editable) == ("Approve wire(amount=9000, to='Acme')", ("amount", "to"))
    with pytest.raises(Forbidden, match="submitted"):
        decide(app, actor="Analyst")
    decide(app, actor="ann")
    (gate,) = decide(app, actor="bob", edits={"amount": 900}).gates
    assert (gate.title, len(gate.votes), acts()) == ("Approve wire(amount=900, to='Acme')", 1, [])
    told = 'sent 900\n\nA person changed these arguments before the call: {"amount": 900}'
    assert said(decide(app, actor="ann")).endswith(told)
    assert acts() == ["wire 900 Acme"]
    (call,) = app.history.tool_calls("t")
    assert (call.args, call.result, call.gate_id) == ({"amount": 900}, told, gate.id)
    assert app.replay("t").identical
    assert app.audit.verify("t").ok


@everywhere
def test_a_rejection_goes_to_the_model_with_its_comment(open_app, where):
    app = open_app(flow(agent([effect_tool(wire)], [WIRE]), where))
    start(app)
    run = decide(app, "reject", comment="Not this payee.")
    assert said(run).endswith("so it was not made. Not this payee.")
    assert (run.output["messages"][-2].status, acts()) == ("error", [])
    assert app.replay("t").identical


@pytest.mark.parametrize("where", ["top", "invoke", "ainvoke"])
@pytest.mark.parametrize("make", [agent, lambda *it: looping(*it).compile()], ids=["agent", "node"])
def test_parallel_calls_each_have_a_gate_and_none_runs_twice(open_app, where, make):
    calls = [WIRE, SCREEN, WIRE, ("wire", {"amount": 1})]
    app = open_app(flow(make([effect_tool(wire), screen], calls), where))
    run = start(app)
    assert sorted(gate.shows["amount"] for gate in run.gates) == [1, 9000, 9000]
    for action in ("approve", "reject", "approve"):
        gate = max(run.gates, key=lambda it: it.shows["amount"])
        app.decide(gate.id, action, actor="ann")
        run = app.resume("t")
    said(run)
    assert sorted(acts()) == ["screen Acme", "wire 1 Acme", "wire 9000 Acme"]
    assert app.replay("t").identical


def test_calls_that_wait_for_a_thread_get_their_gates_at_once_too(open_app):
    made = looping([effect_tool(wire)], [("wire", {"amount": n}) for n in range(20)]).compile()
    app = open_app(flow(made.with_config(max_concurrency=1), "invoke"))
    assert sorted(gate.shows["amount"] for gate in start(app).gates) == [*range(20)]


@everywhere
def test_an_approval_is_used_once(open_app, where):
    app = open_app(flow(agent([effect_tool(wire)], [WIRE], [WIRE]), where))
    start(app)
    assert len(decide(app).gates) == 1
    assert len(acts()) == 1
    said(decide(app))
    assert len(acts()) == 2


class Payment(BaseModel):
    amount: int
    iban: str

    @field_validator("iban")
    @classmethod
    def is_german(cls, iban):
        assert iban.startswith("DE"), "not German"
        return iban


@tool(args_schema=Payment)
def pay(amount, iban):
    """Pay."""
    outside.record("tool", [amount, iban])
    return "paid"


PAY = ("pay", {"amount": 5, "iban": "DE1"})


@pytest.mark.parametrize(
    ("edits", "why"),
    [
        ({"amount": "much"}, "valid integer"),
        ({"amount": None}, "valid integer"),
        ({"iban": "FR1"}, "not German"),
        ({"tool": "other"}, "does not let you edit"),
        ({"amuont": 1}, "does not let you edit"),
    ],
)
def test_an_edit_is_validated_by_the_tools_schema(open_app, edits, why):
    app = open_app(flow(agent([effect_tool(pay)], [PAY])))
    start(app)
    with pytest.raises(InvalidInput, match=why):
        decide(app, edits=edits)
    assert (app.get("t").gates[0].revision, acts()) == (1, [])


def by_amount(call):
    return "senior" if call.amount > 1000 else "junior"


def staffed(app):
    for name, role in [
        ("root", "admin"),
        ("analyst", "submitter"),
        ("jo", "junior"),
        ("sen", "senior"),
    ]:
        app.accounts.add(name, [role], actor="root")
    return app


def test_an_edit_beyond_the_editors_authority_waits_for_the_other_role(open_app):
    app = staffed(open_app(flow(agent([effect_tool(pay, role=by_amount)], [PAY]))))
    start(app)
    with pytest.raises(Forbidden, match="junior"):
        decide(app, actor="sen")
    (gate,) = decide(app, actor="jo", edits={"amount": 5000}).gates
    assert (gate.role, acts()) == ("senior", [])
    said(decide(app, actor="sen"))
    assert acts() == [[5000, "DE1"]]


@pytest.mark.parametrize(
    ("edits", "shown", "role"),
    [({"amount": 5000}, [5000, "DE1"], "senior"), ({"iban": "FR1"}, [5, "DE1"], "junior")],
)
def test_an_edit_from_a_process_without_the_tool_is_judged_before_the_call(
    open_app, monkeypatch, edits, shown, role
):
    app = staffed(open_app(flow(agent([effect_tool(pay, role=by_amount)], [PAY]))))
    (gate,) = start(app).gates
    with monkeypatch.context() as patch:
        patch.setattr(tool_rules, "_known", {})
        with pytest.raises(InvalidInput, match="integer"):
            open_app().decide(gate.id, "approve", actor="jo", edits={"amount": "much"})
        open_app().decide(gate.id, "approve", actor="jo", edits=edits)
    (again,) = app.resume("t").gates
    assert ([again.shows["amount"], again.shows["iban"]], again.role, acts()) == (shown, role, [])
    assert "asked again" in again.title
    said(decide(app, actor={"senior": "sen", "junior": "jo"}[role]))
    assert acts() == [shown]
    assert app.replay("t").identical


def test_the_options_of_an_approval(open_app):
    guarded = effect_tool(
        wire,
        due=timedelta(days=1),
        escalate_to="boss",
        editable="amount",
        title=lambda call: f"Pay {call['to']}",
        risk=lambda call: call.amount // 1000,
        check=lambda call, action, comment: None if comment else "Say why.",
    )
    app = open_app(flow(agent([guarded], [WIRE])))
    (gate,) = start(app).gates
    assert (gate.title, gate.risk, gate.editable, gate.escalate_to) == (
        "Pay Acme",
        9,
        ("amount",),
        "boss",
    )
    assert gate.due_at - gate.opened_at == pytest.approx(
        timedelta(days=1), abs=timedelta(seconds=5)
    )
    with pytest.raises(InvalidInput, match="Say why"):
        decide(app)
    said(decide(app, comment="Invoice 7."))


def test_invalid_arguments_go_back_to_the_model_and_nobody_is_asked(open_app):
    run = start(open_app(flow(agent([effect_tool(wire)], [("wire", {"amount": "much"})]))))
    assert "valid integer" in said(run)
    assert (run.decisions, acts()) == ([], [])


def test_injected_arguments_are_not_shown_and_the_tool_knows_its_run(open_app):
    @effect_tool
    async def note(tool: str, items: list[str], runtime: ToolRuntime) -> str:
        """Note."""
        return json.dumps(
            [tool, len(runtime.state["messages"]), *current()[:5], bool(current().key)]
        )

    app = open_app(flow(agent([note], [("note", {"tool": "saw", "items": ["a"]})])))
    assert start(app).gates[0].shows == {"tool_": "note", "tool": "saw", "items": ["a"]}
    told = decide(app, edits={"tool": "axe"}).output["messages"][-2].text
    assert json.loads(told.splitlines()[0]) == [
        "axe",
        2,
        "t",
        "default",
        "flow",
        "analyst",
        {},
        True,
    ]


def test_a_tool_with_a_json_schema_has_its_edits_validated(open_app):
    schema = {"type": "object", "properties": {"n": {"type": "integer", "maximum": 5}}}
    made = StructuredTool(name="count", description="Count.", args_schema=schema, func=lambda n: n)
    app = open_app(flow(agent([effect_tool(made)], [("count", {"n": 1})])))
    start(app)
    with pytest.raises(InvalidInput, match="maximum"):
        decide(app, edits={"n": 6})
    assert "tool:5\n" in said(decide(app, edits={"n": 5}))


def test_a_gate_deep_inside_an_agent_that_is_a_tool(open_app):
    inner = agent([effect_tool(wire), screen], [SCREEN], [WIRE])

    @tool
    def delegate(request: str) -> str:
        """Delegate."""
        return inner.invoke(task(request))["messages"][-1].text

    app = open_app(flow(agent([delegate], [("delegate", {"request": "Pay."})]), "invoke"))
    start(app)
    said(decide(app))
    assert acts() == ["screen Acme", "wire 9000 Acme"]
    assert len(outside.seen("model")) == 5


def test_a_call_that_needs_approval_is_refused_where_it_cannot_wait(open_app):
    guarded = effect_tool(wire)
    with pytest.raises(InvalidWorkflow, match="needs an approval"):
        guarded.invoke({"amount": 1})
    send = effect(lambda state, key: guarded.invoke({"amount": 1}), after=None, idempotent=True)
    assert "needs an approval" in start(open_app(flow(line(MessagesState, ("send", send))))).error
    assert acts() == []
    assert (wire.invoke({"amount": 2}), recorded_tool(screen).invoke("Bo")) == (
        "sent 2",
        "Bo is clear",
    )


class Bypassing(BaseTool):
    name: str = "bypassing"
    description: str = "It has its own invoke."

    def _run(self):
        pass

    def invoke(self, *args, **options):
        pass


@pytest.mark.parametrize(
    ("declare", "why"),
    [
        (lambda: effect_tool("wire"), "not str"),
        (lambda: effect_tool(wire, approval=False, quorum=2), "approval=False"),
        (lambda: effect_tool(wire, editable="sum"), "does not take"),
        (lambda: effect_tool(wire, quorum=0), "from 1 up"),
        (lambda: effect_tool(wire, check=lambda call: None), "check="),
        (lambda: recorded_tool(effect_tool(wire)), "declared already"),
        (lambda: effect_tool(Bypassing()), "its own `invoke`"),
    ],
)
def test_a_faulty_declaration_is_refused(declare, why):
    with pytest.raises(InvalidWorkflow, match=why):
        declare()


@everywhere
@pytest.mark.parametrize("mode", ["batched", "per_call"])
def test_the_middlewares_request_is_an_approval(open_app, where, mode):
    app = open_app(flow(reviewed([WIRE], [WIRE], interrupt_mode=mode), where))
    (gate,) = start(app).gates
    assert (gate.kind, gate.actions) == ("approval", ("approve", "reject", "answer"))
    assert [gate.shows[name] for name in ("tool", "amount", "to")] == ["wire", 9000, "Acme"]
    with pytest.raises(InvalidInput, match="valid integer"):
        decide(app, edits={"amount": "much"})
    decide(app, edits={"amount": 900})
    assert "No more." in said(decide(app, "reject", comment="No more."))
    assert acts() == ["wire 900 Acme"]
    assert app.replay("t").identical


@pytest.mark.parametrize(
    "decision", [APPROVE, edit(amount=1), {"type": "respond", "message": "Sent."}]
)
def test_the_submitter_cannot_get_around_four_eyes_with_an_answer(open_app, decision):
    app = open_app(flow(reviewed([WIRE])))
    start(app)
    with pytest.raises(Forbidden, match="submitted"):
        decide(app, "answer", actor="analyst", answer=asking(decision))
    run = decide(
        app, "answer", actor="analyst", answer=asking({"type": "reject", "message": "No."})
    )
    assert [(it.action, it.comment) for it in run.decisions] == [("reject", "No.")]


@pytest.mark.parametrize(
    "answer",
    [
        "approve",
        APPROVE,
        asking(),
        asking(APPROVE, APPROVE),
        asking("approve"),
        asking({"type": "aprove"}),
        asking({"type": ["approve"]}),
        asking({"type": "respond"}),
        asking({"type": "edit"}),
        asking({"type": "approve", "edited_action": edit(amount=1)["edited_action"]}),
        asking(edit(amount="much")),
        asking(edit(amount=1, amuont=2)),
        asking(edit()),
        asking(edit("nothing")),
    ],
    ids=json.dumps,
)
def test_a_malformed_answer_is_refused_and_the_gate_stays_open(open_app, answer):
    app = open_app(flow(reviewed([WIRE]), "invoke"))
    (gate,) = start(app).gates
    with pytest.raises(InvalidInput, match="still open"):
        decide(app, "answer", answer=answer)
    for _ in range(2):  # The same decision again changes nothing.
        app.decide(gate.id, "answer", actor="ann", answer=asking(edit(amount=1)))
    with pytest.raises(Conflict, match="approved by ann"):
        app.decide(gate.id, "answer", actor="bob", answer=asking(APPROVE))
    said(app.resume("t"))
    assert acts() == ["wire 1 Acme"]
    assert app.audit.verify("t").ok


def test_the_middlewares_allowed_decisions_hold(open_app):
    only = HumanInTheLoopMiddleware({"wire": {"allowed_decisions": ["approve"]}})
    app = open_app(flow(agent([wire], [WIRE], middleware=[only])))
    (gate,) = start(app).gates
    assert (gate.actions, gate.editable) == (("approve", "answer"), ())
    with pytest.raises(InvalidInput):
        decide(app, "answer", answer=asking(edit(amount=1)))
    with pytest.raises(InvalidInput):
        decide(app, "reject")


def test_one_request_for_several_calls_shows_each_and_edits_each(open_app):
    app = open_app(flow(reviewed([WIRE, ("wire", {"amount": 1})])))
    (gate,) = start(app).gates
    assert (gate.shows["tool"], gate.shows["call_2"]) == (["wire"] * 2, {"amount": 1, "to": "Acme"})
    with pytest.raises(InvalidInput):
        decide(app, edits={"call_2": 5})
    said(decide(app, edits={"call_2": {"amount": 2, "to": "Bo"}}))
    assert sorted(acts()) == ["wire 2 Bo", "wire 9000 Acme"]


def test_the_command_shows_and_decides_a_call(open_app, command):
    app = open_app(flow(reviewed([WIRE])))
    start(app)
    assert "wire(amount=9000, to='Acme')" in command("queue").stdout
    assert "submitted" in command("approve", "t", "--as", "analyst", code=2).stderr
    assert (
        "integer"
        in command("approve", "t", "--as", "ann", "--edits", '{"amount": "x"}', code=2).stderr
    )
    command("approve", "t", "--as", "ann", "--edits", '{"amount": 7}')
    said(app.resume("t"))
    assert acts() == ["wire 7 Acme"]


def test_an_argument_cannot_hide_from_the_gate_or_void_an_edit(open_app):
    schema = {"type": "object", "properties": {"callbacks": {"type": "array"}}}
    made = StructuredTool(
        name="hook", description="Hook.", args_schema=schema, func=lambda **it: it
    )
    calls = [("hook", {"callbacks": ["a"]})], [("wire", {"amount": 9000, "$type": "dict"})]
    app = open_app(flow(agent([effect_tool(made), effect_tool(wire)], *calls)))
    assert start(app).gates[0].shows["callbacks"] == ["a"]
    (gate,) = decide(app).gates
    said(decide(app, edits={"call_1": gate.shows["call_1"] | {"amount": 1}}))
    assert acts() == ["wire 1 Acme"]
