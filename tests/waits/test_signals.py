import asyncio
import operator
from datetime import timedelta
from hashlib import sha256
from typing import Annotated

import pytest
from langgraph.cache.memory import InMemoryCache
from langgraph.graph import END, START, StateGraph
from langgraph.types import CachePolicy, Command, Send
from pydantic import BaseModel, model_validator

from paraph import Conflict, Forbidden, InvalidInput, InvalidWorkflow, NotFound, Workflow
from paraph.nodes import approval, attachment, current, effect, sleep, wait_for
from paraph.state.sign_offs import Actor
from tests.support import outside
from tests.support.cases import DAY, Case, awaiting, case, kinds, note, part, reminding, sound
from tests.support.graphs import decide, finished, graph, open_at, start
from tests.support.processes import wait_until
from tests.support.working import reaches

P1, P2 = {"number": "P1"}, {"number": "P2"}


class Matched(Case):
    @model_validator(mode="after")
    def _is_theirs(self):
        assert not self.passport or self.passport.number[0] == self.name[0], "not theirs"
        return self


class Notes(BaseModel):
    notes: Annotated[list[str], operator.add] = []


def send(app, value=P1, **options):
    return app.signal("t", "passport", value, **{"actor": "portal"} | options)


def statuses(app):
    return [signal.status for signal in app.signals("t")]


def test_a_signal_wakes_its_run_with_a_typed_value_and_its_files(open_app):
    wait = wait_for("passport", into="passport", attachments_into="scans", then="read")
    read = lambda state: {"notes": [attachment(each).decode() for each in state.scans]}  # noqa: E731
    app = open_app(case("START wait", wait=wait, read=read))
    (waiting,) = start(app).waits
    assert (waiting.kind, waiting.signal, waiting.until) == ("signal", "passport", None)
    with app.worker():
        sent = asyncio.run(
            app.asignal("t", "passport", P1, actor="portal", attachments=[b"front", b"back"])
        )
        state = reaches(app, "done").state
    assert (state.passport.number, state.notes) == ("P1", ["front", "back"])
    assert sent.attachments == (sha256(b"front").hexdigest(), sha256(b"back").hexdigest())
    (event,) = [each.content for each in app.events("t") if each.kind == "signal.received"]
    assert (event["actor"]["name"], event["value"], statuses(app)) == ("portal", P1, ["taken"])
    sound(app)


def test_a_callback_that_beats_its_own_request_is_kept(open_app):
    def request(state, key):
        app.signal(current().thread_id, "passport", P1, actor="portal")

    wait = wait_for("passport", into="passport")
    app = open_app(case("START ask", "ask wait", ask=effect(request, after=None), wait=wait))
    assert finished(start(app)).passport.number == "P1"
    sound(app)


def test_a_signal_that_comes_as_the_run_stops_is_not_missed(open_app):
    def beside(state):
        wait_until(lambda: "wait.began" in kinds(app))
        send(app)

    wait = wait_for("passport", into="passport")
    app = open_app(case("START wait", "START beside", wait=wait, beside=beside))
    assert finished(start(app)).passport.number == "P1"


def test_a_signal_is_kept_for_a_run_that_has_not_started_or_has_failed(open_app, paraph_database):
    def flaky(state):
        assert outside.seen("mended")

    wait = wait_for("passport", into="passport")
    app = open_app(case("START flaky", "flaky wait", flaky=flaky, wait=wait))
    app.submit("flow", {}, thread_id="t", at=paraph_database.now() + DAY)
    send(app)
    assert app.resume("t").waits[0].kind == "start"
    paraph_database.advance(days=1)
    assert app.resume("t").status == "failed"
    send(app, P2)
    assert app.get("t").status == "failed"
    outside.record("mended")
    assert finished(app.resume("t")).passport.number == "P1"
    assert statuses(app) == ["taken", "kept"]


def test_the_same_key_again_changes_nothing_even_after_the_end(open_app):
    app = open_app(awaiting())
    start(app)
    first = send(app, key="scan-1")
    assert send(app, key="scan-1") == first
    with pytest.raises(Conflict, match="another value"):
        send(app, P2, key="scan-1")
    finished(app.resume("t"))
    assert send(app, key="scan-1").status == "taken"
    with pytest.raises(Conflict, match="is done"):
        send(app, key="scan-2")
    assert kinds(app).count("signal.received") == 1


def test_signals_are_taken_in_order_and_one_by_each_wait(open_app):
    item = part("START wait", wait=wait_for("page", into="notes"))
    items = START, lambda _: [Send("item", {}) for _ in range(3)], ["item"]
    app = open_app(case(items, "item last", item=item, last=wait_for("page", into="notes")))
    start(app)
    for text in "ab":
        app.signal("t", "page", [text], actor="portal")
    assert len(app.resume("t").waits) == 1
    for text in "cd":
        app.signal("t", "page", [text], actor="portal")
    *first, last = finished(app.resume("t")).notes
    assert (sorted(first), last) == (["a", "b", "c"], "d")
    sound(app)


def test_a_signal_in_time_wins_however_late_the_run_is_driven(open_app, paraph_database):
    app = open_app(awaiting())
    start(app)
    paraph_database.advance(days=9)
    assert not send(app).late
    paraph_database.advance(days=300)
    assert finished(app.resume("t")).notes == ["got"]
    sound(app)


@pytest.mark.parametrize("driven", [False, True])
def test_a_signal_after_the_time_out_is_told_so(open_app, paraph_database, driven):
    wait = wait_for("passport", into="passport", then=END, timeout=DAY, on_timeout="sign")
    app = open_app(case("START wait", wait=wait, sign=approval(show="name", approve=END)))
    start(app)
    paraph_database.advance(days=2)
    if driven:
        app.resume("t")
    with pytest.raises(Conflict, match="stopped waiting for the signal 'passport' at 20"):
        send(app)
    assert (open_at(app.resume("t")), app.signals("t")) == (["sign"], [])
    sound(app)


def test_a_late_signal_is_kept_where_the_run_waits_again(open_app, paraph_database):
    app = open_app(reminding())
    start(app)
    paraph_database.advance(days=11)
    assert send(app).late
    state = finished(app.resume("t"))
    assert (state.notes, state.passport.number) == (["remind"], "P1")
    sound(app)


@pytest.mark.parametrize(
    ("name", "value", "options", "cause"),
    [
        ("pasport", P1, {}, "never waits for a signal named 'pasport'. Choose from 'passport'"),
        ("passport", {"number": ""}, {}, "passport.number"),
        ("passport", {"number": "P1", "nuber": 1}, {}, "nuber"),
        ("passport", "TIMEOUT", {}, "passport"),
        ("passport", None, {}, "has no value"),
        ("passport", P1, {"key": ""}, "key is empty"),
        ("passport", P1, {"attachments": b"%PDF"}, "list of bytes"),
        ("passport", P1, {"attachments": ["scan.pdf"]}, "list of bytes"),
    ],
)
def test_a_bad_signal_is_refused_and_the_run_goes_on_waiting(open_app, name, value, options, cause):
    app = open_app(awaiting())
    before = start(app), kinds(app)
    with pytest.raises(InvalidInput, match=cause):
        app.signal("t", name, value, actor="portal", **options)
    assert (app.get("t"), kinds(app)) == before


def test_a_signal_needs_a_live_thread_of_its_own_tenant_and_the_code(open_app):
    app = open_app(awaiting())
    start(app)
    with pytest.raises(NotFound):
        send(app.for_tenant("other"))
    with pytest.raises(InvalidWorkflow, match="PARAPH_WORKFLOWS"):
        send(open_app())
    app.cancel("t", actor="mo")
    with pytest.raises(Conflict, match="is cancelled"):
        send(app)


def test_an_early_signal_that_no_longer_fits_is_set_aside_and_jams_nothing(open_app):
    sign, wait = approval(show="name", approve="wait"), wait_for("passport", into="passport")
    app = open_app(Workflow("flow", graph("START sign", state=Matched, sign=sign, wait=wait)))
    start(app, name="Pat")
    send(app)
    assert decide(app, edits={"name": "Quinn"}).waits[0].signal == "passport"
    with pytest.raises(InvalidInput, match="not theirs"):
        send(app)
    send(app, {"number": "Q1"})
    assert finished(app.resume("t")).passport.number == "Q1"
    assert statuses(app) == ["refused", "taken"]
    sound(app)


def test_only_a_role_that_the_wait_names_may_send_through_the_server(open_app):
    app = open_app(awaiting(role="dms"))
    start(app)
    for name, roles in {"root": ["admin", "reviewer"], "portal": ["dms"]}.items():
        app.accounts.add(name, roles=roles, actor="setup")
    for actor in ("root", Actor(name="root", identified_by="token")):
        with pytest.raises(Forbidden, match="takes the role dms"):
            send(app, actor=actor)
    assert send(app, actor=Actor(name="portal", identified_by="token")).identified_by == "token"
    nameless = open_app(awaiting(version=2))
    nameless.start("flow", {}, thread_id="u")
    with pytest.raises(Forbidden, match="names no role"):
        nameless.signal("u", "passport", P1, actor=Actor(name="root", identified_by="token"))


def test_a_signal_that_changes_what_was_signed_needs_a_new_approval(open_app):
    app = open_app(
        case(
            "START sign",
            sign=approval(show="name", approve="wait"),
            wait=wait_for("rename", into="name", then="act"),
            act=effect(lambda state, key: outside.record("sent"), after="sign"),
        )
    )
    start(app)
    decide(app)
    app.signal("t", "rename", "Eve", actor="portal")
    assert app.resume("t").gates[0].shows == {"name": "Eve"} and not outside.seen("sent")


@pytest.mark.parametrize(
    ("make", "cause"),
    [
        (lambda: awaiting(into="signed"), "records a decision"),
        (lambda: awaiting(into="pasport"), "does not have"),
        (lambda: awaiting(on_timeout=None), "need each other"),
        (lambda: awaiting(timeout=-DAY), "negative"),
        (lambda: awaiting(then=()), "then="),
        (lambda: wait_for(""), "signal's name"),
        (
            lambda: case("START w", w=wait_for("go", then="e"), e=effect(print, after="w")),
            "not an approval gate",
        ),
        (
            lambda: case("START a", "a b", a=wait_for("go", role="x"), b=wait_for("go")),
            "different roles",
        ),
        (
            lambda: case(
                "START a", "a b", a=wait_for("go", into="name"), b=wait_for("go", into="days")
            ),
            "two types",
        ),
        (lambda: case("START a", "a b", a=sleep(DAY, then="b"), b=note("b")), "its own route"),
    ],
)
def test_a_faulty_wait_is_refused_when_it_is_defined(make, cause):
    with pytest.raises(InvalidWorkflow, match=cause):
        make()


def test_each_item_takes_the_signal_that_fits_it_even_an_early_one(open_app):
    wait = wait_for("passport", into="passport", then="tell")
    tell = lambda state: outside.record("pairs", [state.name, state.passport.number])  # noqa: E731
    item = graph("START wait", state=Matched, wait=wait, tell=tell)
    item = StateGraph(Matched, output_schema=Notes).add_node("in", item.compile())
    items = "sign", lambda _: [Send("item", {"name": name}) for name in "PQR"], ["item"]
    nodes = {"sign": wait_for("go"), "item": item.add_edge(START, "in").compile()}
    app = open_app(case("START sign", items, **nodes))
    start(app)
    for number in ("R1", "Q1"):
        send(app, {"number": number})
    app.signal("t", "go", actor="portal")
    assert len(app.resume("t").waits) == 1
    send(app)
    finished(app.resume("t"))
    assert sorted(outside.seen("pairs")) == [["P", "P1"], ["Q", "Q1"], ["R", "R1"]]
    assert set(statuses(app)) == {"taken"}
    sound(app)


def test_signals_that_are_invalid_together_are_refused_and_waited_for_again(open_app):
    waits = {"a": wait_for("passport", into="passport"), "b": wait_for("name", into="name")}
    app = open_app(Workflow("flow", graph("START a", "START b", state=Matched, **waits)))
    start(app, name="Pat")
    send(app)
    app.signal("t", "name", "Quinn", actor="portal")
    assert (app.resume("t").status, statuses(app)) == ("failed", ["refused", "refused"])
    assert len(app.resume("t").waits) == 2
    send(app)
    app.signal("t", "name", "Paul", actor="portal")
    assert finished(app.resume("t")).name == "Paul"
    sound(app)


def test_a_subgraph_with_a_wait_is_not_cached(open_app):
    inner = part("START wait", wait=wait_for("passport", into="passport"))
    built = graph("START inner", state=Case, inner=(inner, {"cache_policy": CachePolicy()}))
    app = open_app(Workflow("flow", built.compile(cache=InMemoryCache())))
    start(app)
    send(app)
    finished(app.resume("t"))
    assert app.start("flow", {}).waits[0].signal == "passport"


@pytest.mark.parametrize("how", ["handler", "hand-off"])
def test_a_wait_in_a_subgraph_that_is_left_does_not_hold_the_run(open_app, how):
    def leave(state):
        wait_until(lambda: "wait.began" in kinds(app))
        if how == "handler":
            raise ValueError
        return Command(graph=Command.PARENT, goto="after")

    inner = part("START wait", "START leave", wait=wait_for("passport"), leave=leave)
    terms = {"error_handler": lambda _: Command(goto="after")} if how == "handler" else {}
    nodes = {"inner": (inner, terms | {"destinations": ("after",)}), "after": note("after")}
    app = open_app(case("START inner", **nodes))
    assert finished(start(app)).notes == ["after"]
    sound(app)


def test_a_time_out_of_an_earlier_turn_refuses_nothing(open_app, paraph_database):
    app = open_app(awaiting())
    start(app)
    paraph_database.advance(days=11)
    finished(app.resume("t"))
    app.follow_up("t", {}, actor="analyst", detach=True)
    assert not send(app).late
    assert finished(app.resume("t")).notes == ["late", "got"]


def test_the_second_of_two_parallel_waits_can_be_too_late(open_app, paraph_database):
    waits = {name: wait_for("go", then=END, timeout=DAY, on_timeout=END) for name in "ab"}
    app = open_app(case("START a", "START b", **waits))
    start(app)
    app.signal("t", "go", actor="portal")
    paraph_database.advance(days=2)
    with pytest.raises(Conflict, match="too late"):
        app.signal("t", "go", actor="portal")


def test_a_fixed_deadline_holds_before_the_run_reaches_its_wait(open_app, paraph_database):
    app = open_app(awaiting(timeout=paraph_database.now() + timedelta(hours=1)))
    app.submit("flow", {}, thread_id="t")
    paraph_database.advance(hours=2)
    with pytest.raises(Conflict, match="too late"):
        send(app)


def test_a_signal_is_not_refused_for_a_clash_between_other_nodes(open_app):
    def naming(name):
        return lambda state: {} if outside.seen("mended") else dict(name=name)  # noqa: C408

    nodes = {"wait": wait_for("passport", into="passport"), "a": naming("A"), "b": naming("B")}
    app = open_app(case("START wait", "START a", "START b", **nodes))
    app.submit("flow", {}, thread_id="t")
    send(app)
    assert (app.resume("t").status, statuses(app)) == ("failed", ["taken"])
    outside.record("mended")
    assert finished(app.resume("t")).passport.number == "P1"
