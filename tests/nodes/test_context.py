"""What a node factory of a user's own can rely on."""

import asyncio
import itertools
import re
import runpy
from contextlib import suppress
from pathlib import Path

import pytest

from paraph import InvalidWorkflow
from paraph.models import Model
from paraph.nodes import effect, in_node, node_context
from tests.support.graphs import decide, finished, flow, start

DOCS = Path(__file__).parents[2] / "docs"


def test_the_manuals_factory_passes_the_manuals_test(paraph_database, tmp_path, monkeypatch):
    page = (DOCS / "extending.md").read_text().partition("\n## Hooks")[0]
    code = "".join(re.findall(r"^```python\n(.*?)^```", page, re.DOTALL | re.MULTILINE))
    public = re.findall(r"^\| `(paraph[.\w]*)` \|", (DOCS / "reference.md").read_text(), re.M)
    assert set(re.findall(r"^from (paraph\S*)", code, re.MULTILINE)) <= set(public)
    (tmp_path / "spending.py").write_text(code)
    names = runpy.run_path(str(tmp_path / "spending.py"))
    names["test_it_books_once_at_the_approved_rate"](paraph_database, tmp_path, monkeypatch)


def test_there_is_no_context_outside_a_node():
    assert not in_node()
    with pytest.raises(InvalidWorkflow, match="only in a node"):
        node_context()


def test_a_decision_holds_only_for_what_was_shown(open_app):
    shown = {"amount": 1}

    def pay(state):
        return {"report": node_context().wait("Pay?", shown).outcome}

    app = open_app(flow("START pay", pay=pay))
    start(app)
    shown["amount"] = 2
    run = decide(app)
    assert [gate.shows for gate in run.gates] == [{"amount": 2}]
    assert finished(decide(app, "reject")).report == "reject"


def test_a_transaction_is_rolled_back_once_the_run_is_cancelled(open_app, sql):
    def book(state):
        context = node_context()
        app.cancel("t", actor="ada")
        context.blocking(context.transaction(lambda tx: tx.rows("insert into booked values (1)")))

    app = open_app(flow("START book", book=book))
    sql("create table booked (n int); grant insert on booked to paraph_app")
    assert start(app).status == "cancelled"
    assert sql("select * from booked") == []


def test_a_replay_refuses_a_transaction_that_is_not_recorded(open_app):
    calls = []

    async def book(state):
        await node_context().transaction(calls.append)

    app = open_app(flow("START book", book=book))
    finished(start(app))
    assert (app.replay("t").outcome, len(calls)) == ("differs", 1)


def test_an_async_node_that_would_block_its_own_loop_fails(open_app):
    async def look(state):
        context = node_context()
        context.blocking(context.read(lambda tx: None))

    assert "an async node must await" in start(open_app(flow("START look", look=look))).error


def test_each_wait_needs_its_own_approval(open_app):
    def pay(state):
        return {"report": " ".join(node_context().wait("Pay?", {"euros": 9}).id for _ in "ab")}

    app = open_app(flow("START pay", pay=pay))
    start(app)
    assert decide(app).status == "waiting"
    assert len(set(finished(decide(app)).report.split())) == 2
    assert app.replay("t").identical


def test_a_node_that_catches_its_wait_fails_before_anything_follows(open_app):
    def pay(state):
        with suppress(Exception):
            node_context().wait("Pay?", {})

    sent = []
    send = effect(lambda state, key: sent.append(key), after=None)
    run = start(open_app(flow("START pay", "pay send", pay=pay, send=send)))
    assert (run.status, run.gates, sent) == ("failed", [], [])
    assert "caught its own wait()" in run.error


def test_an_effect_cannot_wait(open_app):
    send = effect(lambda state, key: node_context().wait("Pay?", {}), after=None, idempotent=True)
    run = start(open_app(flow("START send", send=send)))
    assert (run.status, run.gates) == ("failed", []) and "approval before it" in run.error


def test_a_call_inside_another_is_not_taken_for_a_later_one(open_app):
    ticks = itertools.count(1)

    async def count(state):
        context = node_context()

        def tick():
            return context.record("tick", lambda: asyncio.sleep(0, next(ticks)))

        counted = [await context.record("outer", tick), await tick()]
        context.wait("Go on?", {})
        return {"report": str(counted)}

    app = open_app(flow("START count", count=count))
    start(app)
    assert finished(decide(app)).report == "[1, 2]"


def test_a_read_cannot_write(open_app):
    async def tidy(state):
        await node_context().read(lambda tx: tx.rows("delete from paraph.holds"))

    assert "read-only" in start(open_app(flow("START tidy", tidy=tidy))).error


def test_a_node_reads_the_threads_of_its_own_tenant(open_app):
    seen = {}

    def look(state):
        names = ("t", "erased", "theirs", "absent", "nul\0")
        seen.update({name: node_context().stored_thread(name) for name in names})

    app = open_app(flow("START look", look=look))
    app.for_tenant("other").start("flow", {}, thread_id="theirs")
    app.start("flow", {"report": "secret"}, thread_id="erased")
    app.retention.erase("erased", actor="ada", reason="asked")
    finished(app.start("flow", {"report": "given"}, thread_id="t"))
    own, erased = seen.pop("t"), seen.pop("erased")
    assert (own.status, own.input["report"]) == ("running", "given")
    assert own.events == app.events("t")[: len(own.events)] != []
    assert (erased.status, erased.input, erased.events[0].content) == ("erased", None, None)
    assert seen == {"theirs": None, "absent": None, "nul\0": None}


def test_what_is_kept_is_shared_by_one_paraph_and_no_other(open_app):
    clients = []
    graph = flow("START use", use=lambda state: clients.append(node_context().kept("it", object)))
    first, second = open_app(graph), open_app(graph)
    for number, app in enumerate([first, first.for_tenant("other"), second]):
        finished(app.start("flow", {}, thread_id=f"t{number}"))
    assert clients[0] is clients[1] is not clients[2]


def test_a_public_class_is_free_to_use_as_a_key(open_app):
    def use(state):
        model = Model.of("ollama:unused")
        model.client()
        assert node_context().kept(Model, lambda: model) is model

    finished(start(open_app(flow("START use", use=use))))
