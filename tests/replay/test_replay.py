"""A run comes out the same on its record, and a change to its code is found where it is."""

import asyncio
import operator
import time
from typing import Annotated

import pytest
from langchain_core.tools import tool
from langgraph.graph import END, MessagesState
from langgraph.types import Send, interrupt
from pydantic import BaseModel

from paraph import NotFound, Workflow, memory
from paraph.models import ModelUnavailable, consult
from paraph.nodes import approval, ask, critic, effect, generator, recorded, transaction
from paraph.state.drafts import Draft
from paraph.testing import crash_at
from paraph.testing.models import ScriptedModel, tool_call
from tests.support import outside
from tests.support.graphs import decide, filing, finished, flow, graph, open_at, send, start


def identical(app):
    result = app.replay("t")
    assert result.identical, (result.message, result.difference)
    return result


def step_of(app, node, occurrence=0):
    return [step.seq for step in app.history.steps("t") if node in step.nodes][occurrence]


def contents(sql):
    tables = sql("select tablename from pg_tables where schemaname = 'paraph'")
    return {name: sorted(sql(f"select t::text from paraph.{name} t")) for (name,) in tables}


def note(text):
    return lambda state: {"notes": [text]}


def test_nothing_is_called_or_stored_again(open_app, sql):
    @recorded
    def clock() -> int:
        outside.record("read")
        return time.time_ns()

    @tool
    def look_up(name: str) -> str:
        """Who it is."""
        outside.record("tool")
        return str(time.time_ns())

    model = ScriptedModel(tool_call("look_up", name="x"), '{"value": "Q4"}')

    async def think(state):
        await memory.note("The depot floods.")
        await memory.share([memory.Memo(text="The depot floods in May.", kind="fact")])
        found = await memory.search("depot floods")
        answer = await consult(model, str, system="Name it.", tools=[look_up])
        return {"report": answer.require(), "notes": [f"{len(found)}", await memory.history()]}

    def book(state, connection):
        outside.record("booked")
        return {"notes": [str(time.time_ns())]}

    app = open_app(
        flow(
            *("START read", "read think", "think sign", "send book"),
            read=lambda state: {"amount": clock()},
            think=think,
            sign=approval(show="report", approve="send", quorum=2),
            send=effect(send, after="sign"),
            book=transaction(book, after="sign"),
        )
    )
    start(app)
    assert "as far as it got (it is waiting)" in identical(app).message
    decide(app, edits={"report": "Q5"})
    assert finished(decide(app, actor="bob")).receipt == "for Q5"
    before = contents(sql)
    assert identical(app).steps == len(app.history.steps("t")) == 6
    assert contents(sql) == before
    assert [len(outside.seen(kind)) for kind in ("read", "tool", "sent", "booked")] == [1] * 4
    assert len(model.prompts) == 2


class Essay(BaseModel):
    text: Draft[str] = Draft()


def essay(prompt="Write."):
    writer = ScriptedModel(*({"value": f"draft {n}"} for n in range(9)))
    judge = ScriptedModel({"objections": [{"message": "Too short."}]}, {"objections": []})
    nodes = {
        "draft": generator(writer, prompt=prompt, reads=[], into="text"),
        "check": critic(judge, reads=[], of="text", revise="draft", then="sign"),
        "sign": approval(show="text", approve=END, revise="draft"),
    }
    return Workflow("flow", graph("START draft", "draft check", state=Essay, **nodes), max_steps=7)


def test_a_revise_loop_longer_than_one_drive_may_be_and_a_changed_prompt(open_app):
    app = open_app(essay())
    start(app)
    decide(app, "revise", comment="Longer.")
    assert finished(decide(app)).text.value == "draft 2"
    assert identical(open_app(essay())).steps == 9

    found = open_app(essay("Compose.")).replay("t").difference
    assert (found.step, found.field) == (step_of(app, "draft"), "(model request).messages[0].text")
    assert found.recorded.startswith("Write.") and found.replayed.startswith("Compose.")


class Item(BaseModel):
    report: str
    notes: Annotated[list[str], operator.add] = []


def fanning(prepare=lambda state: {"notes": [state.report]}):
    item = graph(
        *("START prepare", "prepare sign"),
        state=Item,
        prepare=prepare,
        sign=approval(show="report", approve="send"),
        send=effect(lambda state, key: {"notes": [key]}, after="sign"),
    )
    return flow(
        "START fan",
        ("fan", lambda state: [*(Send("item", {"report": n}) for n in "ab"), "aside"]),
        fan=note("fan"),
        aside=note("aside"),
        item=item.compile(),
    )


def test_parallel_subgraphs_at_every_stop_and_a_change_inside_one(open_app):
    app = open_app(fanning())
    for gate, action in zip(start(app).gates, ("reject", "approve"), strict=True):
        identical(app)
        app.decide(gate.id, action, actor="ann")
        identical(app)
        run = app.resume("t")
    finished(run)
    identical(app)

    changed = open_app(fanning(lambda state: {"notes": [state.report.replace("b", "B")]}))
    found = changed.replay("t").difference
    (step,) = [e.seq for e in app.events("t") if e.content.get("nodes") == ["item:2:1|prepare:1"]][
        -1:
    ]
    assert (found.step, found.nodes, found.field) == (step, ("item/prepare",), "notes[0]")
    assert (found.recorded, found.replayed) == ("b", "B")


def broken(state):
    raise ValueError("no")


def chain(b=lambda state: {"amount": 2}, route="c"):
    edges = "START a", "a b", ("b", lambda state: route, ["c", END])
    return flow(*edges, a=note("a"), b=b, c=note("c"))


def test_a_changed_node_is_reported_at_its_step(open_app):
    app = open_app(chain())
    start(app)
    for changed, *expected in [
        (chain(lambda state: {"amount": 3}), "amount", 2, 3),
        (chain(route=END), "(next)", "c", ""),
        (chain(broken), "(failure)", None, "ValueError: no"),
        (chain(lambda state: interrupt("?")), "(failure)", None, "it stopped at the gate 'b'"),
    ]:
        result = open_app(changed).replay("t")
        found = result.difference
        assert (result.outcome, result.steps) == ("differs", 2)
        assert (found.step, found.nodes) == (step_of(app, "b"), ("b",))
        assert [found.field, found.recorded, found.replayed] == expected
    fresh = recorded(lambda: outside.record("read"))
    assert open_app(chain(lambda state: fresh())).replay("t").difference.field == "(read request)"
    assert outside.seen("read") == []


def test_a_branch_that_finished_beside_an_open_gate_and_the_gate_are_compared(open_app):
    def both(text="a", question="How much?"):
        asking = ask(lambda shown: question, into="amount", then=END)
        return flow("START a", "START ask", a=note(text), ask=asking)

    app = open_app(both())
    start(app)
    identical(app)
    assert open_app(both("b")).replay("t").difference.field == "notes[0]"
    assert open_app(both(question="?")).replay("t").difference.field == "(gate).shows.question"
    assert finished(decide(app, "answer", answer=5)).amount == 5
    identical(app)


def test_plain_interrupts_get_their_answers_in_order_however_deep(open_app):
    inner = graph("START q", q=lambda state: {"report": interrupt("Inner?")}).compile()

    async def invoking(state):
        return {"report": (await inner.ainvoke({}))["report"]}

    twice = lambda state: {"notes": [interrupt("One?"), interrupt("Two?")]}  # noqa: E731
    app = open_app(flow("START twice", "twice deep", twice=twice, deep=invoking))
    start(app)
    for answer in "xyz":
        identical(app)
        run = decide(app, "answer", answer=answer)
    assert (finished(run).notes, run.state.report) == (["x", "y"], "z")
    identical(app)


def test_the_random_ids_of_messages_are_no_difference(open_app):
    chat = graph("START say", state=MessagesState, say=lambda s: {"messages": [("ai", "Hello")]})
    app = open_app(Workflow("flow", chat))
    start(app, messages=[("user", "Hi")])
    identical(app)


@pytest.mark.parametrize("action", ["confirm", "retry"])
def test_an_unknown_outcome_is_neither_looked_up_nor_sent_again(open_app, action):
    def flaky(state, key):
        outside.record("tried")
        return send(state, key) if outside.seen("checked") else broken(state)

    app = open_app(filing(effect(flaky, after="sign", check=lambda *_: outside.record("checked"))))
    start(app)
    assert open_at(decide(app)) == ["send"]
    identical(app)
    finished(decide(app, action))
    identical(app)
    assert len(outside.seen("checked")) == 1
    assert len(outside.seen("tried")) == 1 + (action == "retry")


def test_a_failed_run_and_its_second_try(open_app):
    @recorded
    def score() -> int | str:
        outside.record("read")
        return 7 if len(outside.seen("read")) > 1 else "seven"

    app = open_app(chain(lambda state: {"amount": score()}))
    assert start(app).status == "failed"
    assert identical(app).steps == 2
    assert finished(app.resume("t")).amount == 7
    assert (identical(app).steps, len(outside.seen("read"))) == (4, 2)


def test_a_crashed_run_and_a_cancelled_one_go_no_further(open_app, monkeypatch):
    monkeypatch.setenv("PARAPH_LEASE_SECONDS", "0.5")
    app = open_app(filing(effect(send, after="sign", idempotent=True)))
    start(app)
    with crash_at("effect.after_call"):
        decide(app)
    assert (identical(app).status, outside.seen("sent")) == ("running", ["Q3"])
    finished(app.resume("t"))
    identical(app)

    app.decide(app.start("flow", {}, thread_id="u").gates[0].id, "approve", actor="ann")
    app.cancel("u", actor="ann")
    assert app.replay("u").identical
    assert len(outside.seen("sent")) == 2


def test_a_refused_budget_is_refused_again_whatever_the_settings(open_app, monkeypatch):
    monkeypatch.setenv("PARAPH_MODELS_BUDGET_TOKENS", "1")
    model = ScriptedModel({"value": 1})

    async def asking(state):
        first = await consult(model, int, system="Count.")
        second = await consult(model, int, system="Count again.")
        return {"amount": first.require(), "notes": [second.reason]}

    app = open_app(flow("START ask", ask=asking))
    assert open_at(start(app)) == ["budget"]
    identical(app)
    assert finished(decide(app, "reject")).notes == ["budget"]
    monkeypatch.delenv("PARAPH_MODELS_BUDGET_TOKENS")
    identical(open_app(flow("START ask", ask=asking)))


def test_a_node_that_did_without_a_model_does_so_again(open_app, monkeypatch):
    monkeypatch.setenv("PARAPH_MODELS_RETRY_SECONDS", "0.001")
    model = ScriptedModel(ValueError("down"))

    async def asking(state):
        try:
            return {"amount": (await consult(model, int, system="Count.")).require()}
        except ModelUnavailable:
            return {"amount": -1}

    app = open_app(flow("START ask", ask=asking))
    assert finished(start(app)).amount == -1
    asked = len(model.prompts)
    identical(app)
    assert len(model.prompts) == asked


def test_what_is_missing_is_named(open_app, sql):
    second = Workflow("flow", filing().graph.builder, version=2)
    app = open_app(filing())
    app.submit("flow", {}, thread_id="t")
    assert app.replay("t").missing == "steps"
    app.resume("t")
    assert "which this process does not have" in open_app().replay("t").message
    assert open_app(chain()).replay("t").missing == "code"
    with pytest.raises(NotFound):
        app.replay("nothing")

    decide(app)
    sql("delete from paraph.ledger")
    assert "the effect result at 'send'" in app.replay("t").message
    app.retention.erase("t", reason="Asked.", actor="ann")
    assert (app.replay("t").outcome, app.replay("t").missing) == ("cannot_replay", "thread")

    app.start("flow", {}, thread_id="u")
    both = open_app(filing(), second)
    both.deploys.move("u", actor="ann")
    assert "from version 1 to version 2" in both.replay("u").message


def test_it_can_be_called_while_the_callers_loop_runs(open_app):
    app = open_app(chain())
    start(app)

    async def main():
        return app.replay("t")

    assert asyncio.run(main()).identical
