"""A run stores what is new, and every checkpoint still reads back whole."""

import asyncio
import operator
from typing import Annotated, Any, TypedDict

import pytest
from langchain_core.messages import AIMessage, AnyMessage, RemoveMessage
from langgraph.graph import END, START, StateGraph
from langgraph.types import Send
from pydantic import BaseModel

from paraph import Workflow
from paraph.nodes import approval
from paraph.state.codec import Codec
from tests.checkpoints.cases import (
    Chat,
    Log,
    assert_all_agree,
    assert_stock_reads_the_same,
    every_checkpoint,
    looping,
    say,
    state_bytes,
    text,
    to_the_end,
)
from tests.workflows.graphs import chain

STEPS = 60
LINEAR = STEPS * 500 * 3
"""Storing the state whole at each step would take ten times this."""
DOC = text("doc", 50_000)


@pytest.mark.parametrize("state", [Log, Chat])
@pytest.mark.parametrize("where", ["outermost", "subgraph", "a subgraph for each step"])
@pytest.mark.parametrize("gate_every", [None, 7], ids=["unbroken", "resumed"])
def test_a_conversation_stores_each_message_about_once(
    open_app, sql, database_url, state, where, gate_every
):
    node = chain(state, say=say).compile() if "each" in where else say
    graph = looping(state, node, STEPS, gate_every=gate_every)
    app = open_app(Workflow("w", chain(state, s=graph.compile()) if where == "subgraph" else graph))
    end = to_the_end(app)
    said = end["said"] if state is Log else [message.content for message in end.said]
    assert said == [text(n) for n in range(STEPS)]
    assert state_bytes(sql) < LINEAR
    assert_all_agree(app, sql, database_url)


class Thread(BaseModel):
    turns: int = 0
    messages: list[AnyMessage] = []


class Growing(Chat):
    words: Annotated[str, operator.add] = ""
    table: Annotated[dict, operator.or_] = {}
    whole: list[str] = []
    thread: Thread = Thread()


def message(n, seed=None):
    return AIMessage(text(n if seed is None else seed), id=f"m{n}")


CHANGES = {
    "replaced by id": lambda s: {"said": [message(s.n), message(s.n // 2, -s.n)]},
    "removed": lambda s: {"said": [message(s.n), *[RemoveMessage(f"m{s.n // 2}")][: s.n % 4 == 3]]},
    "a window": lambda s: {"said": [message(s.n), *[RemoveMessage(f"m{s.n - 30}")][: s.n >= 30]]},
    "a string": lambda s: {"words": text(s.n)},
    "a dict": lambda s: {"table": {f"k{s.n}": text(s.n), "count": s.n}},
    "returned whole": lambda s: {"whole": [*s.whole, text(s.n)]},
    "put first": lambda s: {"whole": [text(s.n), *s.whole]},
    "in a model": lambda s: {
        "thread": Thread(turns=s.n, messages=[*s.thread.messages, message(s.n)])
    },
}


@pytest.mark.parametrize("change", CHANGES.values(), ids=CHANGES)
def test_other_changes_store_what_changed(open_app, sql, database_url, change):
    seen = []

    def node(state):
        seen.append(state)
        return {"n": state.n + 1} | change(state)

    app = open_app(Workflow("w", looping(Growing, node, STEPS, gate_every=25)))
    seen.append(to_the_end(app))
    assert state_bytes(sql) < LINEAR * 1.5
    codec = Codec([Growing])
    stored = {it.state["n"]: it.state for it in every_checkpoint(sql).values()}
    assert [*stored.values()] == [codec.encode(state)["value"] for state in seen]
    assert_all_agree(app, sql, database_url)


def test_a_reducer_that_changes_an_old_item_in_place_is_stored_as_it_left_it(open_app, sql):
    def counting(current, update):
        for item in current[:1]:
            item["seen"][0] = True if item["seen"][0] is not True else 1
        return current + update

    class State(TypedDict):
        n: int
        said: Annotated[list, counting]

    seen = []

    def node(state):
        seen.append(repr(state["said"]))
        return {"n": state["n"] + 1, "said": [{"text": text(state["n"]), "seen": [1]}]}

    to_the_end(open_app(Workflow("w", looping(State, node, 20))))
    assert [repr(it.state.get("said", [])) for it in every_checkpoint(sql).values()][:-1] == seen


def test_a_step_beside_a_slower_one_stores_what_it_changed(open_app, sql, database_url):
    async def quick(state):
        return {"whole": [*state.whole, text(state.n)]}

    async def slow(state):
        await asyncio.sleep(0.005)

    graph = StateGraph(Growing).add_node("quick", quick).add_node("slow", slow)
    graph.add_node("count", lambda state: {"n": state.n + 1}).add_edge(["quick", "slow"], "count")
    for source in (START, "count"):
        graph.add_conditional_edges(
            source, lambda s: ["quick", "slow"] if s.n < STEPS else END, ["quick", "slow", END]
        )
    app = open_app(Workflow("w", graph))
    to_the_end(app)
    assert sql("select count(*) from paraph.checkpoint_writes where channel = 'whole'") > [(10,)]
    assert state_bytes(sql) < LINEAR * 1.5
    assert_all_agree(app, sql, database_url)


class Case(TypedDict, total=False):
    n: int
    doc: str
    given: Any
    found: Annotated[list, operator.add]


def count(state):
    assert state["doc"] == DOC
    return {"n": state["n"] + 1}


def passes(kind):
    inner = chain(Case, count=count)
    if kind == "nested":
        inner = chain(Case, inner=inner.compile())
    elif kind == "resumed within":
        inner = StateGraph(Case).add_node("count", count).add_edge(START, "gate")
        inner.add_node("gate", approval(show="n", approve="count"))
    elif kind == "sent":
        graph = StateGraph(Case).add_node("s", inner.compile())
        graph.add_node("next", lambda state: None).add_edge("s", "next").add_edge(START, "next")
        return graph.add_conditional_edges(
            "next", lambda state: Send("s", state) if state["n"] < 20 else END, ["s", END]
        )
    return looping(Case, inner.compile(), 20, gate_every=3 if kind == "resumed" else None)


@pytest.mark.parametrize("kind", ["plain", "nested", "sent", "resumed", "resumed within"])
def test_an_unchanged_field_is_stored_once(open_app, sql, database_url, kind):
    app = open_app(Workflow("w", passes(kind)))
    assert to_the_end(app, {"doc": DOC})["n"] == 20
    assert sql("select count(*) from paraph.checkpoint_blobs where channel = 'doc'") == [(1,)]
    assert state_bytes(sql) // len(DOC) == 1
    assert all(it.state["doc"] == DOC for it in every_checkpoint(sql).values())
    assert sum("doc" in step.wrote for step in app.history.steps("t")) > 20
    assert_all_agree(app, sql, database_url)


@pytest.mark.parametrize("source", ["the state", "the router", "within a value"])
@pytest.mark.parametrize("target", ["node", "subgraph"])
@pytest.mark.parametrize("early", [False, True], ids=["alone", "beside a slower node"])
def test_what_each_send_is_handed_is_stored_once(
    open_app, sql, database_url, source, target, early
):
    def handed(n):
        if source == "within a value":
            return {"n": n, "given": {"number": n, "pages": [DOC]}}
        return {"n": n, "doc": DOC}

    def one(item):
        assert item | handed(item["n"]) == item
        return {"found": [item["n"]]}

    async def slow(state):
        await asyncio.sleep(0.05 * early)

    graph = StateGraph(Case).add_node("split", lambda state: None).add_edge(START, "split")
    graph.add_node("one", one if target == "node" else chain(Case, one=one).compile())
    graph.add_conditional_edges("split", lambda s: [Send("one", handed(n)) for n in range(20)])
    if early:
        graph.add_node("slow", slow).add_edge(START, "slow")
    app = open_app(Workflow("w", graph))
    assert to_the_end(app, {"doc": DOC} if source == "the state" else {})["found"] == [*range(20)]
    # The first subgraph stores a field of its own that only contains it, and the rest copy that.
    copies = 2 if (source, target) == ("within a value", "subgraph") else 1
    assert state_bytes(sql) // len(DOC) == copies
    assert_all_agree(app, sql, database_url)


def test_a_chain_of_small_changes_is_cut_before_it_costs_much_to_read(open_app, sql, database_url):
    def node(state):
        return {"n": state["n"] + 1, "given": {"doc": DOC[:3000], "n": state["n"]}}

    to_the_end(open_app(Workflow("w", looping(Case, node, 100, gate_every=10))))
    values = [it.rows["given"] for it in every_checkpoint(sql).values() if "given" in it.rows]
    assert 2 * 3000 < max(it.cost for it in values) <= 3 * len(values[-1].text)
    assert state_bytes(sql) < 100 * 300
    assert_stock_reads_the_same(sql, database_url)


def test_the_database_refuses_a_value_whose_source_it_lacks(open_app, sql):
    def node(state):
        if state["n"] == 10:
            sql("delete from paraph.checkpoint_blobs where channel = 'said'")
        return say(state)

    run = open_app(Workflow("w", looping(Log, node, 12))).start("w", {"n": 0})
    assert "is not stored, and a later value needs it" in run.error
    assert sql("select count(*) from paraph.checkpoint_blobs where channel = 'said'") == [(0,)]
