"""Async callers, streams and further turns."""

import asyncio
import contextvars
import threading

import pytest
from langchain.agents import create_agent
from langchain_core.messages import HumanMessage
from langchain_core.messages.content import create_text_block
from langgraph.config import get_stream_writer
from langgraph.graph import END, START, MessagesState

from paraph import Conflict, Forbidden, InvalidInput, Paraph, RunFailed, Workflow
from paraph.nodes import approval, current, effect, recorded
from paraph.testing import crash_at
from paraph.tools import effect_tool
from tests.agents.engines import comparable, compiled
from tests.agents.kit import (
    SCREEN,
    WIRE,
    Streaming,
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
from tests.agents.patterns import PATTERNS, Case
from tests.agents.patterns.graphs import Log, asks, says
from tests.support.graphs import Filing, decide

desk = contextvars.ContextVar("desk", default="none")


def test_async_nodes_run_on_the_callers_loop_with_its_variables(database_url):
    async def main():
        loop, handed = asyncio.get_running_loop(), asyncio.Queue()

        async def look(state):
            return {"log": [asyncio.get_running_loop() is loop, desk.get(), await handed.get()]}

        graph = line(Log, look, asks, ("sync", lambda state: {"log": [desk.get()]}))
        async with Paraph([flow(graph)]) as app:
            desk.set("EU")
            loop.call_later(0.2, handed.put_nowait, "from the caller")
            run = await app.astart("flow", {}, thread_id="t", actor="analyst")
            await app.adecide(run.gates[0].id, "answer", actor="ann", answer="yes")
            desk.set("US")
            await app.aresume("t")
            await app.asubmit("flow", {}, thread_id="other")
            assert (await app.acancel("other", actor="ann")).status == "cancelled"
            return await app.aget("t")

    assert asyncio.run(main()).output == {"log": [True, "EU", "from the caller", "yes", "US"]}


def test_many_agents_and_sync_nodes_share_one_callers_loop(open_app):
    """There are more of them than the loop has threads, and each waits for the others."""
    together = threading.Barrier(40, timeout=30)
    meet = "meet", lambda state: {"messages": recorded(lambda: together.wait() * [])()}
    made = agent([screen, effect_tool(wire)], [SCREEN], [WIRE])
    app = open_app(flow(line(MessagesState, meet, ("agent", lambda it: made.invoke(it)))))

    async def case(number):
        run = await app.astart("flow", task(), thread_id=f"t{number}", actor="analyst")
        assert run.status == "waiting", run.error
        await app.adecide(run.gates[0].id, "approve", actor="ann")
        return said(await app.aresume(run.thread_id))

    async def main():
        return await asyncio.gather(*map(case, range(40)))

    assert len(set(asyncio.run(main()))) == 1
    assert len(acts()) == 80


def test_a_cancelled_caller_leaves_its_run_queued(open_app):
    async def main():
        reached = asyncio.Event()

        async def stall(state):
            if not reached.is_set():
                reached.set()
                await asyncio.Event().wait()

        app = open_app(flow(line(Log, says("a"), stall, says("b"))))
        started = asyncio.create_task(app.astart("flow", {}, thread_id="t"))
        await reached.wait()
        started.cancel()
        with pytest.raises(asyncio.CancelledError):
            await started
        assert app.get("t").status == "queued"
        return await app.aresume("t")

    assert asyncio.run(main()).output == {"log": ["a", "b"]}


def test_an_async_node_can_await_another_run(open_app):
    async def parent(state):
        return {"log": (await app.astart("child", {}, thread_id="c")).output["log"]}

    child = line(Log, ("who", lambda state: {"log": [current().thread_id]}))
    app = open_app(flow(line(Log, parent)), Workflow("child", child))
    assert app.start("flow", {}).output == {"log": ["c"]}


def streamed_agent():
    return Case(create_agent(Streaming(steps=[[SCREEN], "All is clear"]), [screen]), task())


def with_custom():
    def tell(state):
        get_stream_writer()("working")
        return {"value": 1}

    inner = line(Log, tell, ("same", lambda state: {"value": 1}), ("nothing", lambda state: None))
    return Case(
        line(Log, ("inner", inner.compile()), ("call", lambda it: inner.compile().invoke({})))
    )


def essence(chunk):
    """Leave out the ids of tasks, and the metadata that comes with a message."""
    *namespace, mode, data = chunk
    inside = [part.partition(":")[0] for part in sum(namespace, ()) if not part.isdigit()]
    return (
        inside,
        mode,
        comparable([data[0], data[1]["langgraph_node"]] if mode == "messages" else data),
    )


@pytest.mark.parametrize("subgraphs", [False, True])
@pytest.mark.parametrize("mode", ["updates", "values", "messages", "custom"])
@pytest.mark.parametrize(
    "make",
    [
        streamed_agent,
        with_custom,
        *map(PATTERNS.get, ["async_model_wrapper", "entrypoint_with_memory", "cached_task"]),
    ],
)
def test_a_stream_has_the_chunks_of_stock(open_app, make, mode, subgraphs):
    async def both():
        options = {"stream_mode": [mode], "subgraphs": subgraphs}
        stock = compiled(case := make()).astream(
            case.input, {"configurable": {"thread_id": "t"}}, **options
        )
        ours = open_app(flow(make().graph)).astream("flow", case.input, **options)
        return [[essence(chunk) async for chunk in each] for each in (stock, ours)]

    expected, found = asyncio.run(both())
    assert found == expected


def test_each_streamed_update_has_been_committed(open_app, sql):
    inner = line(Log, says("b"), says("c")).compile()
    graph = line(Log, says("a"), ("inner", inner)).add_node(*says("z")).add_edge(START, "z")
    app = open_app(flow(graph))
    sql("""
        create function slowly() returns trigger language plpgsql
        as 'begin perform pg_sleep(0.05); return new; end';
        create trigger slowly before insert on paraph.events for each row execute function slowly()
    """)
    seen = []
    for _, update in app.stream("flow", {}, thread_id="t", subgraphs=True):
        logged = [node for it in app.events("t") for node in it.content.get("nodes", ())]
        seen += [
            (name, any(it.split("|")[-1].startswith(f"{name}:") for it in logged))
            for name in update
        ]
    assert sorted(seen) == [(name, True) for name in ("a", "b", "c", "inner", "z")]


def test_an_update_comes_while_the_next_node_is_at_work(open_app):
    read = threading.Event()
    app = open_app(flow(line(Log, says("a"), ("b", lambda state: {"value": read.wait(30)}))))
    chunks = app.stream("flow", {})
    assert next(chunks) == {"a": {"log": ["a"]}}
    read.set()
    assert list(chunks) == [{"b": {"value": True}}]


def test_a_stream_ends_with_the_open_gates_and_resumes_with_no_input(open_app):
    app = open_app(flow(line(Log, says("a"), asks)))
    *_, last = app.stream("flow", {}, thread_id="t")
    (asked,) = last["__interrupt__"]
    assert asked.value == "Go on?"
    app.decide(asked.id, "answer", actor="ann", answer="yes")
    assert list(app.stream("flow", thread_id="t")) == [{"asks": {"log": ["yes"]}}]
    assert next(
        app.stream("t", {"value": 1}, actor="ann", follow_up=True, stream_mode="values")
    ) == {"log": ["a", "yes"], "value": 1}


def test_a_failure_ends_the_stream_and_its_update_is_never_sent(open_app):
    app, chunks = open_app(flow(line(Log, says("a"), says("b", log="text")))), []
    with pytest.raises(RunFailed, match="Node 'b' failed"):
        chunks.extend(app.stream("flow", {}))
    assert chunks == [{"a": {"log": ["a"]}}]
    with pytest.raises(InvalidInput, match="not a stream mode"):
        app.stream("flow", {}, stream_mode="tokens")


def test_closing_a_stream_leaves_the_run_queued(open_app):
    closing = threading.Event()
    app = open_app(
        flow(line(Log, says("a"), ("b", lambda state: closing.wait(30) and {}), says("c")))
    )
    chunks = app.stream("flow", {}, thread_id="t")
    next(chunks)
    threading.Timer(0.5, closing.set).start()
    chunks.close()
    assert app.get("t").status == "queued"
    assert app.resume("t").output == {"log": ["a", "c"]}


def follow(app, given, **options):
    return app.follow_up("t", given, **{"actor": "analyst"} | options)


def test_a_turn_with_a_key_is_taken_once_even_after_a_crash(open_app, paraph_database):
    app = open_app(flow(line(Log, says("a"))))
    start(app, {"log": ["one"]})
    with crash_at("run.started"):
        follow(app, {"log": ["two"]}, key="k")
    paraph_database.advance(minutes=10)
    for _ in range(2):
        assert follow(app, {"log": ["two"]}, key="k").output == {"log": ["one", "a", "two", "a"]}
    with pytest.raises(Conflict, match="other input"):
        follow(app, {"log": ["three"]}, key="k")
    assert start(app, {"log": ["one"]}).status == "done"
    assert app.audit.verify("t").ok


@pytest.mark.parametrize("given", [{"amount": "much"}, {"amuont": 1}, "text", None])
def test_an_invalid_turn_changes_nothing(open_app, given):
    app = open_app(flow(line(Filing, ("a", lambda state: {"notes": ["a"]}))))
    before = start(app, {"report": "Q4"})
    with pytest.raises(InvalidInput):
        follow(app, given)
    assert app.get("t") == before
    assert follow(app, Filing(amount=3)).state == Filing(report="Q4", amount=3, notes=["a", "a"])


def test_each_turn_needs_its_own_approval_from_someone_who_gave_no_turn(open_app):
    sent = []
    graph = line(Filing, ("sign", approval(show="report", approve="send", reject=END)))
    graph.add_node("send", effect(lambda state, key: sent.append(key), after="sign"))
    app = open_app(flow(graph))
    start(app, {"report": "Q3"})
    with pytest.raises(Conflict, match="is waiting"):
        follow(app, {})
    decide(app, "reject")
    for actor in ("bob", "cy"):
        assert follow(app, {}, actor=actor).status == "waiting"
        with pytest.raises(Forbidden, match="submitted"):
            decide(app, actor=actor)
        assert decide(app).status == "done"
    assert len(set(sent)) == 2
    assert app.replay("t").identical


@pytest.mark.parametrize("asked", [{}, {"input": task()}, {"input": task(), "follow_up": True}])
def test_a_stream_refuses_a_thread_of_another_workflow(open_app, asked):
    app = open_app(flow(agent([])), Workflow("other", agent([])))
    start(app)
    before = app.events("t")
    with pytest.raises(Conflict, match="workflow"):
        list(app.stream("other", thread_id="t", actor="analyst", **asked))
    assert app.events("t") == before


@pytest.mark.parametrize(
    "message",
    [HumanMessage, lambda text, **id: HumanMessage(content_blocks=[create_text_block(text)], **id)],
    ids=["text", "blocks"],
)
def test_a_message_that_is_made_again_is_the_same_input(open_app, message):
    app = open_app(flow(agent([])))

    def turn(given):
        return app.follow_up("t", {"messages": [given]}, actor="analyst", key="second")

    for give, count in ((lambda it: start(app, {"messages": [it]}), 2), (turn, 4)):
        for _ in range(2):
            assert len(give(message("Go.")).output["messages"]) == count
        for other in (message("Stop."), message("Go.", id="mine")):
            with pytest.raises(Conflict, match="other input"):
                give(other)
