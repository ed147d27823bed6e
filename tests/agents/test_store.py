"""LangGraph's store on Paraph's database, and its cache."""

from datetime import UTC, datetime

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from langgraph.cache.memory import InMemoryCache
from langgraph.config import get_store
from langgraph.graph import MessagesState
from langgraph.store.base import GetOp, ListNamespacesOp, MatchCondition, PutOp, SearchOp
from langgraph.store.memory import InMemoryStore
from langgraph.types import CachePolicy, interrupt

from paraph import InvalidInput
from paraph.testing import every_crash
from tests.agents.kit import flow, line, said, start
from tests.agents.patterns.graphs import Log, asks
from tests.support.graphs import decide

NAMESPACES = st.lists(st.sampled_from(["a", "b", "é%"]), min_size=1, max_size=3).map(tuple)
KEYS, NUMBERS = st.sampled_from(["k", "l"]), st.integers(0, 3)
FILTERS = st.none() | NUMBERS.map(lambda n: {"n": n}) | NUMBERS.map(lambda n: {"n": {"$gt": n}})
OPS = st.one_of(
    st.builds(PutOp, NAMESPACES, KEYS, NUMBERS.map(lambda n: {"n": n, "text": "\0"})),
    st.builds(GetOp, NAMESPACES, KEYS),
    st.builds(SearchOp, NAMESPACES.map(lambda it: it[:-1]), FILTERS, st.just(100), st.just(0)),
    st.builds(
        ListNamespacesOp,
        st.tuples(st.builds(MatchCondition, st.sampled_from(["prefix", "suffix"]), NAMESPACES)),
        st.none() | st.integers(1, 2),
    ),
)


def gist(result):
    if isinstance(result, list):
        return sorted(map(gist, result), key=str)
    return (result.namespace, result.key, result.value) if hasattr(result, "key") else result


def test_it_answers_as_langgraphs_own_store_does(open_app):
    app, tenants = open_app(), iter(range(10**6))

    @settings(max_examples=40)
    @given(st.lists(OPS, min_size=8, max_size=20))
    def compare(ops):
        ours, theirs = app.for_tenant(f"t{next(tenants)}").store, InMemoryStore()
        for op in ops:
            found, expected = (gist(store.batch([op])[0]) for store in (ours, theirs))
            if isinstance(op, ListNamespacesOp):  # Theirs also lists those that were only read.
                expected = [it for it in expected if theirs.search(it)]
                assert set(found) <= set(expected)
            else:
                assert found == expected

    compare()


def count(state):
    store = get_store()
    visits = (item.value["n"] if (item := store.get(("desk",), "visits")) else 0) + 1
    store.put(("desk",), "visits", {"n": visits, "by": state.get("value"), "at": datetime.now(UTC)})
    return {"log": [visits, store.get(("desk",), "visits").value["n"]]}


def visits(app):
    return (item := app.store.get(("desk",), "visits")) and item.value["n"]


def test_runs_share_a_tenants_items_and_a_replay_reads_what_was_read(open_app):
    app = open_app(flow(line(Log, count)))
    assert [app.start("flow", {}, thread_id=it).output["log"] for it in "ab"] == [[1, 1], [2, 2]]
    assert app.for_tenant("other").start("flow", {}).output["log"] == [1, 1]
    assert (app.replay("a").identical, app.audit.verify("a").ok, visits(app)) == (True, True, 2)


@pytest.mark.parametrize("own", [None, InMemoryStore()], ids=["ours", "own"])
def test_a_what_if_and_a_node_that_runs_again_leave_the_items_alone(open_app, own):
    both = "both", lambda state: count(state) and asks(state)
    app = open_app(flow(line(Log, count, both).compile(store=own)))
    start(app, {"value": 1})
    decide(app, "answer", answer="yes")
    assert app.fork("t", actor="ann").output["log"] == ([3, 2] if own else [3, 3])
    assert app.replay("t").identical
    assert (own or app.store).get(("desk",), "visits").value["n"] == 2


def test_a_write_is_made_once_whatever_crashes(open_app, paraph_database):
    for crash in every_crash():
        app = open_app(flow(line(Log, count)), tenant=f"t{crash.number}")
        with crash:
            start(app, {"value": 1})
        paraph_database.advance(minutes=10)
        assert (start(app, {"value": 1}).output["log"], visits(app)) == ([1, 1], 1)


def test_search_finds_a_runs_items_and_erasure_removes_them(open_app):
    app = open_app(flow(line(Log, count)))
    app.store.put(("policy",), "limit", {"most": 5})
    start(app, {"value": "Jane Doe"})
    (mention,) = app.retention.search(["Jane Doe"])
    assert "store" in mention.places
    app.retention.erase("t", actor="root", reason="She asked.")
    assert [item.key for item in app.store.search(())] == ["limit"]


@pytest.mark.parametrize(
    ("key", "value"),
    [("k" * 3000, {}), ("\0", {}), ("\ud800", {}), ("k", {"v": object()})],
    ids=range(4),
)
def test_an_item_that_cannot_be_stored_is_refused(open_app, key, value):
    with pytest.raises(InvalidInput):
        open_app().store.put(("a",), key, value)


def test_a_cache_serves_one_tenant_and_a_hit_replays(open_app):
    calls = []
    costly = (
        "costly",
        lambda state: {"log": [calls.append(1) or len(calls)]},
        {"cache_policy": CachePolicy()},
    )
    graph = line(Log, costly).compile(cache=InMemoryCache())
    app = open_app(flow(graph))
    assert [app.start("flow", {}, thread_id=it).output["log"] for it in "ab"] == [[1], [1]]
    assert app.for_tenant("other").start("flow", {}).output["log"] == [2]
    graph.clear_cache()
    assert app.replay("b").identical
    assert app.start("flow", {}).output["log"] == [3]


def test_no_answer_is_served_from_the_cache(open_app):
    app = open_app(
        flow(
            line(Log, ("asks", asks, {"cache_policy": CachePolicy()})).compile(
                cache=InMemoryCache()
            )
        )
    )
    start(app, {"value": 1})
    decide(app, "answer", answer="yes")
    assert start(app, {"value": 1}, "other").status == "waiting"


def test_a_node_that_runs_again_with_another_value_writes_that_and_counts_once(open_app):
    values = iter(["garbage", "sound", "sound"])

    def work(state):
        store = get_store()
        store.put(("notes",), "last", {"text": next(values)})
        count = store.get(("notes",), "count")
        store.put(("notes",), "count", {"n": (count.value["n"] if count else 0) + 1})
        text = store.get(("notes",), "last").value["text"]
        interrupt("Go on?")
        return {"messages": [text]}

    app = open_app(flow(line(MessagesState, work)))
    start(app)
    assert said(decide(app, "answer", answer="yes")) == "sound"
    found = {item.key: item.value for item in app.store.search(("notes",))}
    assert found == {"last": {"text": "sound"}, "count": {"n": 1}}
    assert app.replay("t").identical
