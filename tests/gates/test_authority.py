"""Roles, four eyes, claims and deadlines, which hold for every front end."""

from datetime import timedelta
from pathlib import Path

import pytest

from paraph import Conflict, Forbidden, InvalidInput, InvalidWorkflow, Paraph
from paraph.accounts.queries import users
from paraph.accounts.types import User
from paraph.nodes import approval, ask
from paraph.state.sign_offs import Actor
from paraph.storage.embedded import EmbeddedPostgres
from tests.support.graphs import decide, filing, finished, flow, start

DAY = timedelta(days=1)
NDA = Path(__file__).parents[2] / "examples" / "nda.md"


def register(app, disabled=(), **roles):
    for name, held in roles.items():
        user = User(name=name, roles=frozenset(held.split()), disabled=name in disabled)
        app._engine.database.run(app.tenant, lambda tx, user=user: users.save(tx, user))


@pytest.fixture
def office(open_app):
    """`office(**options)` gives an app with users, and its one open gate's id."""

    def opened(**options):
        app = open_app(filing(**options))
        register(app, ann="reviewer", bob="reviewer", cat="credit", dan="auditor", root="admin")
        register(app, analyst="submitter reviewer", eve="reviewer", disabled=["eve"], max="manager")
        return app, start(app).gates[0].id

    return opened


@pytest.mark.parametrize("name", ["analyst", "ANALYST", "ａnalyst"])
def test_the_submitter_cannot_approve_but_may_reject(open_app, name):
    app = open_app(filing())
    start(app)
    with pytest.raises(Forbidden, match="cannot approve"):
        decide(app, actor=name)
    assert decide(app, "reject", actor=name).status == "done"


def test_a_change_of_case_is_no_second_vote(open_app):
    app = open_app(filing(quorum=2))
    start(app)
    decide(app, actor="ann")
    with pytest.raises(Conflict, match="already approved"):
        decide(app, actor="Ann")


@pytest.mark.slow
def test_only_the_lone_user_of_the_embedded_database_signs_their_own_review(
    open_app, monkeypatch, home
):
    def sign_own(app, thread):
        run = app.reviews.start(NDA, thread_id=thread, actor="solo")
        app.decide(run.gates[0].id, "approve", actor="solo", comment="Mine.")
        return app.resume(thread)

    with pytest.raises(Forbidden):
        sign_own(open_app(), "on a server")
    monkeypatch.delenv("PARAPH_DATABASE_URL")
    try:
        with Paraph() as app:
            run = sign_own(app, "alone")
            assert run.decisions[0].own_submission
            assert "submitted it themselves" in Path(run.state.report).read_text()
            assert [
                e.content["own_submission"] for e in app.events("alone") if e.kind == "decision"
            ]
            register(app, solo="submitter reviewer", colleague="reviewer")
            with pytest.raises(Forbidden):
                sign_own(app, "in company")
    finally:
        EmbeddedPostgres(home).stop()


@pytest.mark.parametrize(
    ("role", "allowed", "refused"),
    [
        (None, "ann", ["cat", "dan", "root", "eve", Actor(name="ghost", identified_by="token")]),
        ("credit", "CAT", ["ann", "root", "a stranger"]),
    ],
)
def test_a_gate_takes_its_role(office, role, allowed, refused):
    app, gate = office(role=role)
    for actor in refused:
        for action in ("approve", "reject"):
            with pytest.raises(Forbidden):
                app.decide(gate, action, actor=actor)
    assert app.decide(gate, "approve", actor=allowed).outcome == "approve"


def test_starting_cancelling_and_retrying_take_a_role(open_app):
    app = open_app(flow("START fail", fail=lambda state: 1 / 0))
    register(app, analyst="submitter", other="submitter", dan="auditor")
    assert start(app).status == "failed"
    with pytest.raises(Forbidden, match="start a run"):
        app.start("flow", {}, actor="dan")
    for deed in (app.resume, app.cancel):
        with pytest.raises(Forbidden):
            deed("t", actor="other")
    assert app.cancel("t", actor="analyst").status == "cancelled"


def test_a_claim_keeps_others_out_until_it_is_released(office):
    app, gate = office()
    assert app.gates.claim(gate, actor="ANN").claimed_by == "ann"
    for deed in (app.gates.claim, app.gates.release, lambda g, actor: decide(app, actor=actor)):
        with pytest.raises(Conflict, match="ann has claimed"):
            deed(gate, actor="bob")
    assert app.gates.release(gate, actor="ann").claimed_by is None
    finished(decide(app, actor="bob"))
    assert {"gate.claimed", "gate.released"} <= {event.kind for event in app.events("t")}


def test_a_gate_is_reassigned_only_to_someone_who_can_decide_it(office):
    app, gate = office()
    app.gates.claim(gate, actor="ann")
    with pytest.raises(Forbidden, match="dan may not"):
        app.gates.reassign(gate, "dan", actor="root")
    with pytest.raises(InvalidInput, match="no user 'bobb'"):
        app.gates.reassign(gate, "bobb", actor="root")
    assert app.gates.reassign(gate, "bob", actor="root").claimed_by == "bob"


def test_a_vote_frees_a_quorum_gate_for_the_next_person(office):
    app, gate = office(quorum=2)
    app.gates.claim(gate, actor="ann")
    assert app.decide(gate, "approve", actor="ann").claimed_by is None


def test_when_the_assignee_has_left_the_claim_lapses_and_the_gate_escalates(
    office, paraph_database
):
    app, gate = office(role="credit", due=DAY, escalate_to="manager")
    app.gates.claim(gate, actor="cat")
    with pytest.raises(Forbidden):
        app.decide(gate, "approve", actor="max")
    assert app.gates.find(actor="max") == app.gates.find(view="overdue") == []
    paraph_database.advance(days=2)
    (late,) = app.gates.find(actor="max", view="roles")
    assert (late.overdue, late.claimed_by, app.resume("t").status) == (True, None, "waiting")
    finished(decide(app, actor="max"))


@pytest.mark.parametrize(
    "options", [{"due": 3}, {"due": -DAY}, {"escalate_to": "boss"}, {"role": ""}]
)
def test_a_faulty_deadline_is_refused_when_it_is_defined(options):
    with pytest.raises(InvalidWorkflow):
        approval(show="report", approve="send", **options)


def test_a_question_goes_to_the_submitter_and_the_case_comes_back(office):
    app, gate = office()
    with pytest.raises(Conflict, match="no question"):
        app.gates.reply(gate, "Yes.", actor="analyst")
    for _ in range(2):
        app.gates.ask(gate, "Is this final?\0", actor="ann")
    assert app.gates.count(actor="analyst", view="mine") == 1
    assert app.gates.count(actor="bob", view="roles") == 0
    with pytest.raises(Forbidden):
        app.gates.reply(gate, "Yes.", actor="bob")
    app.gates.reply(gate, "Yes.", actor="analyst")
    (back,) = app.gates.find(actor="ann", view="mine")
    assert [message.text for message in back.messages] == ["Is this final?\0", "Yes."]
    assert (back.asked, app.gates.count(actor="analyst", view="mine")) == (False, 0)


def test_a_submitter_sees_and_answers_only_their_own_runs(open_app):
    app = open_app(flow("START how", how=ask("How much?", into="amount", then="__end__")))
    register(app, analyst="submitter", other="submitter")
    (gate,) = start(app).gates
    assert (app.gates.find(actor="analyst"), app.gates.find(actor="other")) == ([gate], [])
    with pytest.raises(Forbidden):
        decide(app, "answer", actor="other", answer=1)
    assert finished(decide(app, "answer", actor="analyst", answer=2)).amount == 2


@pytest.mark.parametrize(
    ("order", "expected"), [("age", "abcd"), ("risk", "cabd"), ("deadline", "abcd")]
)
def test_the_queue_is_paged_in_each_order(open_app, order, expected):
    app = open_app(filing(show=["report", "amount"], risk=lambda shown: shown.amount))
    for name, amount in zip("abcd", (5, 5, 9, 1), strict=True):
        app.start("flow", {"amount": amount}, thread_id=name)
    found, after = "", None
    while page := app.gates.find(order=order, after=after, limit=1):
        found, after = found + page[0].thread_id, page[0].id
    assert found == expected


def test_a_search_is_text_and_not_a_pattern(open_app):
    app = open_app(filing(title=lambda shown: shown.report))
    for report in ("100% Cotton", "100 of cotton"):
        app.start("flow", {"report": report}, thread_id=f"t{len(report)}")
    assert [gate.title for gate in app.gates.find(search="0% cot")] == ["100% Cotton"]
    assert [app.gates.count(search=text) for text in ("cotton", "t13", "_", "\0")] == [2, 1, 0, 0]
