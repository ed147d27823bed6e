import asyncio
from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta
from typing import TypedDict

import pytest
from langgraph.graph import END
from langgraph.runtime import get_runtime
from langgraph.types import Command, Overwrite, Send
from pydantic import BaseModel

from paraph import Conflict, Forbidden, InvalidInput, InvalidWorkflow, Workflow
from paraph.nodes import NotSent, approval, current, effect, undo, wait_for
from paraph.testing import crash_at
from tests.support import outside
from tests.support.cases import Case, acting, case, kinds, note, part, sound
from tests.support.graphs import decide, finished, graph, start
from tests.support.processes import wait_until
from tests.support.working import reaches


def opened(a=None, b=None, version=1):
    """Two effects with one that has no undo between them, and then a wait."""
    return case(
        *("START a", "a mail", "mail b", "b wait"),
        version=version,
        a=a or acting("a"),
        mail=effect(lambda state, key: outside.record("world", "mail"), after=None),
        b=b or acting("b"),
        wait=wait_for("go"),
    )


def cancel(app, **options):
    return app.cancel("t", actor="mo", reason="Withdrew.", undo=True, **options)


def plan(app):
    return [(step.node, step.status) for step in app.undo_plan("t")]


def undos():
    return [each for each in outside.seen("world") if each.startswith("undo")]


def failing(error, times=1):
    def reverse(state, key):
        outside.record("tries", key)
        if len(outside.seen("tries")) <= times:
            raise error
        outside.record("world", f"undo {state.account}")

    return reverse


def test_a_cancel_undoes_newest_first_once_each_with_the_state_of_the_time(open_app):
    app = open_app(opened())
    start(app)
    assert plan(open_app()) == [("b", "will_undo"), ("mail", "cannot_undo"), ("a", "will_undo")]
    assert cancel(app).status == cancel(app).status == app.resume("t").status == "cancelled"
    assert outside.seen("world") == ["a", "mail", "b", "undo b-3", "undo a-1"]
    assert len(set(outside.seen("keys"))) == 4
    assert plan(app) == [("b", "undone"), ("mail", "cannot_undo"), ("a", "undone")]
    last = app.events("t")[-1]
    assert (last.kind, last.content["reason"]) == ("run.cancelled", "Withdrew.")
    sound(app)


def test_a_plain_cancel_undoes_nothing_until_someone_asks(open_app):
    app = open_app(opened())
    start(app)
    assert (app.cancel("t", actor="mo").status, undos()) == ("cancelled", [])
    assert (cancel(app).status, undos()) == ("cancelled", ["undo b-3", "undo a-1"])
    sound(app)


def test_without_the_code_a_worker_undoes_and_the_graph_never_goes_on(open_app):
    app = open_app(opened())
    start(app)
    app.signal("t", "go", actor="portal")
    assert cancel(open_app()).status == app.cancel("t", actor="robot").status == "queued"
    with pytest.raises(Conflict, match="is cancelled"):
        app.signal("t", "go", actor="portal")
    with app.worker():
        reaches(app, "cancelled")
    assert undos() == ["undo b-3", "undo a-1"] and "wait.signalled" not in kinds(app)


def test_an_undo_has_its_own_key_sees_unsigned_fields_and_changes_the_state(open_app):
    def close(state, key):
        assert current().key == key
        return {"account": None, "notes": [f"closed {state.account} of {state.name}"]}

    app = open_app(
        case(
            *("START sign", "act wait"),
            sign=approval(show="days", approve="act"),
            act=acting("a", after="sign", undo=close),
            wait=wait_for("go"),
        )
    )
    start(app)
    decide(app)
    state = cancel(app).state
    assert (state.account, state.notes) == (None, ["closed a-1 of Ada"])


def test_each_turn_of_a_loop_each_item_and_each_send_is_undone(open_app):
    def book(order, key):
        return {"notes": [order["seat"]]}

    def unbook(order, key):
        outside.record("world", f"undo {order['seat']} {order['notes']}")

    again = "pay", lambda state: "pay" if state.account == "pay-1" else END, ["pay", END]
    seats = "inner", lambda _: [Send("book", {"seat": "A1"})], ["book"]
    app = open_app(
        case(
            *("START inner", seats, "book wait"),
            inner=part("START pay", again, pay=acting("pay")),
            book=effect(book, after=None, undo=unbook),
            wait=wait_for("go"),
        )
    )
    start(app)
    cancel(app)
    assert undos() == ["undo A1 ['A1']", "undo pay-2", "undo pay-1"]
    sound(app)


@pytest.mark.parametrize("error", [ValueError("HTTP 500"), NotSent("refused")])
@pytest.mark.parametrize("found", ["confirm", "retry"])
def test_an_undo_that_fails_goes_to_a_person_before_any_older_one(open_app, error, found):
    app = open_app(opened(b=acting("b", undo=failing(error), idempotent=True, role="ops")))
    start(app)
    (gate,) = cancel(app).gates
    assert (gate.undoes, gate.role, gate.shows["content"]["account"]) == (True, "ops", "b-3")
    assert str(error) in gate.title and plan(app)[0] == ("b", "in_doubt")
    assert app.resume("t").gates == cancel(app).gates == [gate] and undos() == []
    assert [each.kind for each in app.deploys.doctor()] == ["in_doubt"]
    with pytest.raises(InvalidInput, match="takes no answer"):
        decide(app, "confirm", answer={"account": "x"})
    assert decide(app, found).status == "cancelled"
    assert undos() == ["undo b-3"] * (found == "retry") + ["undo a-1"]
    assert len(set(outside.seen("tries"))) == 1 and app.deploys.doctor() == []
    sound(app)


def test_a_stuck_undo_can_be_given_up_and_taken_up_again(open_app):
    app = open_app(opened(b=acting("b", undo=failing(ValueError()))))
    start(app)
    cancel(app)
    assert (app.cancel("t", actor="mo").status, app.queue(), undos()) == ("cancelled", [], [])
    assert cancel(app).gates[0].undoes
    assert (decide(app, "retry").status, len(undos())) == ("cancelled", 2)
    sound(app)


def unsure(state, key):
    raise ValueError("HTTP 400")


@pytest.mark.parametrize("found", ["confirm", "retry"])
def test_an_effect_in_doubt_is_undone_only_once_it_is_known_to_have_happened(open_app, found):
    app = open_app(opened(b=effect(unsure, after=None, undo=failing(None, times=0))))
    gates = start(app).gates
    assert (cancel(app).gates, undos()) == (gates, [])
    answer = {"account": "found"} if found == "confirm" else None
    assert decide(app, found, answer=answer).status == "cancelled"
    assert undos() == ["undo found"] * (found == "confirm") + ["undo a-1"]
    sound(app)


def test_an_effects_own_check_settles_its_doubt(open_app, paraph_database):
    app = open_app(opened(b=acting("b", check=lambda state, key: {"account": "looked up"})))
    with crash_at("effect.after_call", node="b"):
        start(app)
    paraph_database.advance(minutes=5)
    assert (cancel(app).status, undos()) == ("cancelled", ["undo looked up", "undo a-1"])


def test_a_doubt_with_no_undo_holds_up_nothing_and_stays_in_sight(open_app):
    app = open_app(opened(b=effect(unsure, after=None)))
    start(app)
    assert (cancel(app).status, undos()) == ("cancelled", ["undo a-1"])
    assert [each.kind for each in app.deploys.doctor()] == ["in_doubt"]


def test_a_call_under_way_is_waited_for_however_long_it_takes(
    open_app, paraph_database, monkeypatch
):
    def slow(state, key):
        outside.record("began")
        wait_until(lambda: outside.seen("go"))
        return {"account": "slow"}

    monkeypatch.setenv("PARAPH_LEASE_SECONDS", "1")
    app = open_app(opened(b=effect(slow, after=None, undo=failing(None, times=0))))
    with ThreadPoolExecutor() as pool:
        running = pool.submit(start, app)
        wait_until(lambda: outside.seen("began"))
        (wait,) = cancel(app).waits
        wait_until(lambda: paraph_database.now() > wait.until + timedelta(seconds=2))
        assert (wait.kind, app.resume("t").gates, undos()) == ("call", [], [])
        outside.record("go")
        assert running.result().status == "cancelled"
    assert undos() == ["undo slow", "undo a-1"]
    sound(app)


def test_a_call_whose_process_died_goes_to_a_person(open_app, paraph_database):
    app = open_app(opened())
    with crash_at("effect.after_call", node="b"):
        start(app)
    assert cancel(app).waits[0].kind == "call"
    paraph_database.advance(minutes=5)
    assert [gate.undoes for gate in app.resume("t").gates] == [False]


def test_a_version_that_lacks_the_undo_asks_a_person(open_app):
    start(open_app(opened()))
    app = open_app(opened(b=acting("b", undo=False), version=2))
    app.deploys.move("t", actor="root")
    assert "has no such undo" in cancel(app).gates[0].title


def test_a_what_if_and_a_finished_turn_undo_nothing(open_app):
    app = open_app(opened())
    start(app)
    app.fork("t", thread_id="w", actor="mo")
    assert (app.cancel("w", actor="mo", undo=True).status, undos()) == ("cancelled", [])
    app.signal("t", "go", actor="portal")
    finished(app.resume("t"))
    assert {status for _, status in plan(app)} == {"cannot_undo"}
    with pytest.raises(Conflict, match="nothing to cancel"):
        cancel(app)
    app.follow_up("t", {}, actor="analyst")
    cancel(app)
    assert undos() == ["undo b-6", "undo a-4"]
    assert "has finished" in app.undo_plan("t")[-1].reason


def saga(a=None, **terms):
    def card(state, key):
        raise NotSent("the scheme said no")

    handled = {"error_handler": lambda state: Command(goto="back"), "destinations": ("back",)}
    return case(
        *("START a", "a b", "b card"),
        a=a or acting("a"),
        b=acting("b"),
        card=(effect(card, after=None, undo=unsure), handled),
        back=undo(then="wait", **terms),
        wait=wait_for("go"),
    )


def test_a_failures_route_undoes_and_a_later_cancel_does_not_repeat_it(open_app):
    app = open_app(saga(acting("a", undo=lambda state, key: {"account": None, "notes": ["back"]})))
    state = start(app).state
    assert (state.account, state.notes, undos()) == (None, ["back"], ["undo b-2"])
    assert (cancel(app).state, undos()) == (state, ["undo b-2"])
    sound(app)


def test_a_route_can_undo_only_some_and_waits_for_a_person_too(open_app):
    app = open_app(saga(acting("a", undo=failing(ValueError())), only="a"))
    assert start(app).gates[0].undoes
    assert decide(app, "retry").waits[0].signal == "go" and undos() == ["undo a-1"]
    sound(app)
    cancel(app)
    assert undos() == ["undo a-1", "undo b-2"]
    sound(app)


def test_an_undo_in_an_item_covers_only_that_item(open_app):
    def pay(state, key):
        return {"account": state.name}

    route = "pay", lambda state: "back" if state.name == "bad" else END, ["back", END]
    paying = effect(pay, after=None, undo=failing(None, times=0))
    item = part("START pay", route, pay=paying, back=undo())
    items = "a", lambda _: [Send("item", {"name": name}) for name in ("good", "bad")], ["item"]

    app = open_app(case("START a", items, a=acting("a"), item=item))
    start(app)
    assert undos() == ["undo bad"]


@pytest.mark.parametrize(
    ("make", "cause"),
    [
        (lambda: effect(print, after=None, undo="close"), "takes a function"),
        (lambda: saga(only="wait"), "no effect with `undo=`"),
        (lambda: case("START a", a=(note("a"), {"error_handler": undo()})), "handler's place"),
    ],
)
def test_a_faulty_undo_is_refused_when_it_is_defined(make, cause):
    with pytest.raises(InvalidWorkflow, match=cause):
        make()


@pytest.mark.parametrize("days", [2, 200])
def test_a_move_that_changes_the_state_has_a_person_look_first(open_app, days):
    start(open_app(opened()))
    app = open_app(opened(version=2))
    app.deploys.move("t", actor="root", state=lambda state: state | {"days": days})
    if days != 2:
        assert plan(app)[0] == ("b", "in_doubt")
        (gate,) = cancel(app).gates
        assert ("changed the run's state" in gate.title, gate.shows["content"]["days"]) == (True, 2)
        assert undos() == []
        decide(app, "retry")
        decide(app, "retry")
    assert (cancel(app).status, undos()) == ("cancelled", ["undo b-3", "undo a-1"])
    assert app.audit.verify().ok


def test_a_route_does_not_pass_over_an_effect_that_a_move_has_renamed(open_app):
    def version(number, name):
        nodes = {name: acting("a"), "wait": wait_for("go"), "back": undo(only=name)}
        return case(f"START {name}", f"{name} wait", "wait back", version=number, **nodes)

    start(open_app(version(1, "a")))
    app = open_app(version(2, "open"))
    app.deploys.move("t", actor="root")
    app.signal("t", "go", actor="portal")
    assert "has no such undo" in app.resume("t").gates[0].title


def test_after_a_restore_no_undo_runs_unasked_and_the_plan_warns(open_app):
    app = open_app(opened())
    start(app)
    app.cancel("t", actor="mo")
    app.audit.declare_restore(actor="root")
    assert "restored from a backup" in app.undo_plan("t")[0].reason
    assert "restored from a backup" in cancel(app).gates[0].title and undos() == []
    decide(app, "confirm")
    assert (decide(app, "retry").status, undos()) == ("cancelled", ["undo a-1"])


def test_a_decision_does_not_end_the_wait_for_a_call_under_way(open_app):
    def slow(state, key):
        outside.record("began")
        wait_until(lambda: outside.seen("go"))
        return {"account": "slow"}

    doubtful = effect(unsure, after=None, undo=lambda state, key: None)
    late = part(
        "START wait",
        "wait b",
        wait=wait_for("go"),
        b=effect(slow, after=None, undo=failing(None, 0)),
    )
    app = open_app(case("START a", "START late", a=doubtful, late=late))
    start(app)
    app.signal("t", "go", actor="portal")
    with ThreadPoolExecutor() as pool:
        running = pool.submit(app.resume, "t")
        wait_until(lambda: outside.seen("began"))
        cancel(app)
        run = decide(app, "confirm")
        outside.record("go")
        assert ([wait.kind for wait in run.waits], run.gates) == (["call"], [])
        assert (running.result().status, undos()) == ("cancelled", ["undo slow"])


def test_a_turn_with_no_result_is_not_undone_with_that_of_the_turn_before(open_app):
    def pay(state, key):
        if state.account:
            raise TimeoutError
        return {"account": "P1"}

    again = "count", lambda state: "pay" if len(state.notes) < 2 else "wait", ["pay", "wait"]
    paying = effect(pay, after=None, check=lambda state, key: True, undo=failing(None, times=0))
    app = open_app(
        case("START pay", "pay count", again, pay=paying, count=note("n"), wait=wait_for("go"))
    )
    start(app)
    assert "needs account" in cancel(app).gates[0].title
    assert "needs account" in decide(app, "retry").gates[0].title and undos() == []
    assert (decide(app, "confirm").status, undos()) == ("cancelled", ["undo P1"])
    sound(app)


def test_an_undo_has_the_workflows_context_on_a_cancel(open_app):
    reverse = lambda state, key: outside.record("world", get_runtime().context["bank"])  # noqa: E731
    built = graph("START a", "a wait", state=Case, a=acting("a", undo=reverse), wait=wait_for("go"))
    app = open_app(Workflow("flow", built, context={"bank": "undo at B"}))
    start(app)
    assert (cancel(app).status, undos()) == ("cancelled", ["undo at B"])


def test_an_undo_of_a_sent_model_has_the_effects_result(open_app):
    class Seats(TypedDict, total=False):
        receipt: str

    class Order(BaseModel):
        seat: str

    def unbook(order, key):
        outside.record("world", f"undo {order.seat} {order.receipt}")

    book = effect(lambda order, key: {"receipt": "R1"}, after=None, undo=unbook)
    seats = "a", lambda _: [Send("book", Order(seat="A1"))], ["book"]
    nodes = {"a": lambda state: None, "book": book, "wait": wait_for("go")}
    built = graph("START a", seats, "book wait", state=Seats, **nodes)
    app = open_app(Workflow("flow", built, types=[Order]))
    start(app)
    assert (cancel(app).status, undos()) == ("cancelled", ["undo A1 R1"])


def test_undos_updates_are_merged_in_turn_and_survive_a_cancel_in_their_route(open_app):
    def noting(value):
        return lambda state, key: {"notes": value}

    def flow(first):
        nodes = {"a": acting("a", undo=first), "b": acting("b", undo=noting(Overwrite(["b"])))}
        return case("START a", "a b", "b back", back=undo(), **nodes)

    assert finished(start(open_app(flow(noting(["a"]))))).notes == ["b", "a"]
    assert finished(start(open_app(flow(noting(Overwrite([]))), tenant="two"))).notes == []
    app = open_app(flow(unsure), tenant="three")
    start(app)
    assert cancel(app).state.notes == decide(app, "confirm").state.notes == ["b"]


def test_an_undo_nodes_time_limit_holds_for_each_undo(open_app):
    async def hang(state, key):
        await asyncio.sleep(60)

    app = open_app(
        case("START a", "a back", a=acting("a", undo=hang), back=(undo(), {"timeout": 0.1}))
    )
    assert "no answer within 0.1 s" in start(app).gates[0].title


@pytest.mark.parametrize("reads", [True, False])
def test_an_undo_cannot_read_a_result_that_was_never_learned(open_app, paraph_database, reads):
    by_key = lambda state, key: outside.record("world", f"undo for {state.name}")  # noqa: E731
    app = open_app(opened(b=acting("b", undo=reads or by_key)))
    with crash_at("effect.after_call", node="b"):
        start(app)
    paraph_database.advance(minutes=5)
    cancel(app)
    run = decide(app, "confirm")
    assert undos() == ([] if reads else ["undo for Ada", "undo a-1"])
    assert [gate.undoes for gate in run.gates] == [True] * reads
    assert app.audit.verify().ok


@pytest.mark.parametrize("asker", ["cancel", "route"])
def test_only_who_may_settle_a_stuck_undo_gives_it_up_and_it_stays_in_sight(open_app, asker):
    stuck = acting("a", undo=failing(NotSent("closed")), role="ops")
    app = open_app(saga(stuck) if asker == "route" else opened(stuck))
    for name, role in {"analyst": "submitter", "mo": "reviewer", "olga": "admin"}.items():
        app.accounts.add(name, roles=[role], actor="setup")
    start(app)
    if asker == "cancel":
        cancel(app)
    for name in ("analyst", "mo"):
        with pytest.raises(Forbidden, match=r"give up .* ops or admin"):
            app.cancel("t", actor=name)
    assert app.cancel("t", actor="olga").status == "cancelled"
    (found,) = app.deploys.doctor()
    assert "undoing 'a' was given up" in found.message
