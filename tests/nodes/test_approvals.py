import itertools
from datetime import UTC, datetime
from decimal import Decimal

import pytest
from langgraph.graph import END, START
from langgraph.types import Send
from pydantic import BaseModel

from paraph import Conflict, InvalidInput, InvalidWorkflow
from paraph.nodes import approval, effect
from paraph.state.sign_offs import SignOff
from tests.support import outside
from tests.support.graphs import Filing, decide, filing, finished, flow, graph, open_at, send, start

DEPARTMENTS = ["legal", "risk", "tax"]


def three_gates():
    return flow(
        *(f"START {name}" for name in DEPARTMENTS),
        **{name: approval(show="report", approve="send") for name in DEPARTMENTS},
        send=effect(send, after=DEPARTMENTS),
    )


def department():
    return graph("START sign", sign=approval(show="report", approve=END)).compile()


def two_departments():
    return flow(
        *("START legal", "START risk", "legal send", "risk send"),
        legal=department(),
        risk=department(),
        send=effect(send, after=["legal/sign", "risk/sign"]),
    )


class Batch(BaseModel):
    reports: list[str]


def batch():
    each = graph(
        "START sign", sign=approval(show="report", approve="send"), send=effect(send, after="sign")
    )
    fan_out = START, lambda state: [Send("each", {"report": r}) for r in state.reports], ["each"]
    return flow(fan_out, state=Batch, each=each.compile())


def test_a_rejection_sends_nothing(open_app):
    app = open_app(filing())
    start(app)
    assert finished(decide(app, "reject")).receipt is None
    assert outside.seen("sent") == []


def test_a_quorum_needs_different_people(open_app):
    app = open_app(filing(quorum=2))
    start(app)
    assert open_at(decide(app)) == open_at(decide(app)) == ["sign"]
    with pytest.raises(Conflict, match="ann has already approved"):
        decide(app, comment="and again")
    assert [each.actor for each in decide(app, actor="bob").decisions] == ["ann", "bob"]
    assert outside.seen("sent") == ["Q3"]


def test_one_rejection_closes_a_quorum_gate(open_app):
    app = open_app(filing(quorum=3))
    start(app)
    decide(app)
    assert finished(decide(app, "reject", actor="bob")).receipt is None


def test_an_edit_raises_the_revision_and_voids_earlier_votes(open_app):
    app = open_app(filing(quorum=2))
    start(app)
    decide(app, revision=1)
    for _ in range(2):
        (gate,) = decide(app, actor="bob", edits={"report": "Q4"}, revision=1).gates
        assert (gate.revision, gate.shows) == (2, {"report": "Q4"})
        assert [vote.actor for vote in gate.votes] == ["bob"]
    with pytest.raises(Conflict, match="revision 2, not 1: bob changed report"):
        decide(app, revision=1)
    assert finished(decide(app, revision=2)).report == "Q4"
    assert outside.seen("sent") == ["Q4"]


def test_an_edit_bypasses_the_reducer(open_app):
    app = open_app(filing(show=["report", "notes"]))
    start(app, notes=["a", "b"])
    assert finished(decide(app, edits={"notes": ["b"]})).notes == ["b"]


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"edits": {"amount": "lots"}}, "amount"),
        ({"edits": {"amount": object()}}, "amount"),
        ({"edits": {"receipt": "x"}}, "does not let you edit 'receipt'"),
        ({"answer": "yes"}, "takes no answer"),
        ({"action": "revise"}, "Choose from approve, reject"),
        ({"revision": "1"}, "whole number"),
        ({"actor": " "}, "actor"),
    ],
)
def test_a_faulty_decision_is_refused_and_leaves_no_trace(open_app, options, message):
    app = open_app(filing(show=["report", "amount"]))
    before = start(app)
    with pytest.raises(InvalidInput, match=message):
        decide(app, **options)
    assert app.get("t") == before


def test_any_text_survives_in_a_comment_and_an_edit(open_app):
    app, text = open_app(filing()), "nul \0 quote ' percent %s \x1b[2J 契約"
    start(app)
    run = decide(app, comment=text, edits={"report": text})
    assert run.decisions[0].comment == finished(run).report == text


def test_a_gates_own_check_sees_the_edit_and_can_refuse(open_app):
    app = open_app(filing(check=lambda shown, *_: "Name the year." * (shown.report == "Q3")))
    start(app)
    with pytest.raises(InvalidInput, match="Name the year"):
        decide(app)
    assert finished(decide(app, edits={"report": "Q3 2026"})).receipt == "for Q3 2026"


def test_a_check_that_raises_decides_nothing(open_app):
    app = open_app(filing(check=lambda *_: 1 / 0))
    before = start(app)
    with pytest.raises(InvalidWorkflow, match=r"check failed.*ZeroDivisionError"):
        decide(app)
    assert app.get("t") == before


def test_an_edit_that_clashes_with_a_parallel_node_is_asked_again(open_app):
    app = open_app(
        flow(
            *("START sign", "START other"),
            sign=approval(show="report", approve=END),
            other=lambda state: {"report": "theirs"},
        )
    )
    start(app)
    assert "cannot be merged" in decide(app, edits={"report": "mine"}).error
    assert open_at(app.resume("t")) == ["sign"]
    assert finished(decide(app)).report == "theirs"


def test_a_repeated_decision_does_not_answer_the_same_node_next_time_round(open_app):
    app = open_app(
        flow(
            *("START draft", "draft sign"),
            draft=lambda state: {"report": state.report + "+"},
            sign=approval(show="report", approve="send", revise="draft"),
            send=effect(send, after="sign"),
        )
    )
    (first,) = start(app).gates
    (second,) = decide(app, "revise").gates
    app.decide(first.id, "revise", actor="ann")
    assert app.resume("t").gates == [second]
    assert finished(decide(app)).receipt == "for Q3++"


@pytest.mark.parametrize("order", list(itertools.permutations(DEPARTMENTS)))
def test_parallel_gates_keep_their_ids_and_hold_their_step_in_any_order(open_app, order):
    app = open_app(three_gates())
    gates = {gate.node: gate.id for gate in start(app).gates}
    for name in order:
        assert outside.seen("sent") == []
        del gates[name]
        assert {gate.node: gate.id for gate in decide(app, at=name).gates} == gates
    assert outside.seen("sent") == ["Q3"]


def test_a_rejection_to_end_withdraws_the_other_gates(open_app):
    app = open_app(three_gates())
    gates = {gate.node: gate.id for gate in start(app).gates}
    decide(app, at="legal")
    assert finished(decide(app, "reject", at="risk")).receipt is None
    with pytest.raises(Conflict, match="withdrawn"):
        app.decide(gates["tax"], "approve", actor="cy")


def test_an_edit_at_one_parallel_gate_is_shown_again_to_the_others(open_app):
    app = open_app(three_gates())
    start(app)
    decide(app, at="legal", edits={"report": "Q4"})
    with pytest.raises(Conflict, match="already edited at the gate 'legal'"):
        decide(app, at="risk", edits={"report": "Q5"})
    decide(app, at="risk")
    run = decide(app, at="tax")
    for name in ("risk", "tax"):
        assert [(gate.node, gate.shows) for gate in run.gates] == [(name, {"report": "Q4"})]
        run = decide(app)
    assert outside.seen("sent") == ["Q4"]


def test_each_subgraph_under_send_has_its_own_gate_and_effect(open_app):
    app = open_app(batch())
    gates = {gate.shows["report"]: gate.id for gate in start(app, reports=list("abc")).gates}
    app.decide(gates["c"], "approve", actor="ann", edits={"report": "C"})
    app.decide(gates["a"], "reject", actor="ann")
    assert [gate.id for gate in app.resume("t").gates] == [gates["b"]]
    assert outside.seen("sent") == ["C"]
    finished(decide(app, edits={"report": "B"}))
    assert outside.seen("sent") == ["C", "B"]
    assert len(set(outside.seen("key"))) == 2


def test_send_to_a_bare_gate_fails_the_run(open_app):
    app = open_app(
        flow(
            (START, lambda state: [Send("sign", state)], ["sign"]),
            sign=approval(show="report", approve=END),
        )
    )
    assert "sends to the gate 'sign'" in start(app).error
    assert app.queue() == []


@pytest.mark.parametrize(("last", "sent"), [("approve", ["Q3"]), ("reject", [])])
def test_an_effect_waits_for_gates_in_sibling_subgraphs(open_app, last, sent):
    app = open_app(two_departments())
    app.decide(start(app).gates[0].id, "approve", actor="bob")
    assert open_at(app.resume("t")) == ["sign"]
    finished(decide(app, last))
    assert outside.seen("sent") == sent


def test_gates_in_sibling_subgraphs_cannot_both_edit_a_shared_field(open_app):
    app = open_app(two_departments())
    app.decide(start(app).gates[0].id, "approve", actor="bob", edits={"report": "Q4"})
    with pytest.raises(Conflict, match="already edited"):
        decide(app, edits={"report": "Q5"})
    assert [gate.shows for gate in decide(app).gates] == [{"report": "Q4"}]
    assert finished(decide(app)).receipt == "for Q4"


def test_a_rejection_early_in_a_subgraph_skips_the_effect_of_its_later_gate(open_app):
    both = graph(
        "START first",
        first=approval(show="report", approve="second"),
        second=approval(show="report", approve=END),
    )
    app = open_app(
        flow("START both", "both send", both=both.compile(), send=effect(send, after="second"))
    )
    start(app)
    assert finished(decide(app, "reject")).receipt is None


class Terms(BaseModel):
    price: Decimal
    due: datetime
    tags: set[str]
    rates: dict[int, float]
    scan: bytes


class Deal(Filing):
    terms: Terms
    signed: SignOff | None = None


def test_typed_content_is_signed_once_and_reaches_the_effect_as_it_was(open_app):
    terms = Terms(
        price=Decimal("1.10"),
        due=datetime(2030, 1, 1, tzinfo=UTC),
        tags=set("paraph"),
        rates={10: 0.1, 2: 1.0},
        scan=b"\xff\0",
    )
    handed = []
    app = open_app(
        flow(
            "START sign",
            state=Deal,
            sign=approval(show="terms", approve="send", into="signed"),
            send=effect(lambda state, key: handed.append(state), after="sign"),
        )
    )
    start(app, terms=terms)
    finished(decide(app))
    assert [(each.terms, each.signed.decisions[0].actor) for each in handed] == [(terms, "ann")]
