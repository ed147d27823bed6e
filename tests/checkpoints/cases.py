"""Workflows whose state grows, and ways to look at what they store."""

import operator
import random
from typing import Annotated, Any, TypedDict

import psycopg
from langchain_core.messages import AIMessage, AnyMessage
from langgraph.checkpoint.postgres import PostgresSaver
from langgraph.graph import END, START, StateGraph, add_messages
from psycopg.rows import dict_row
from pydantic import BaseModel

from paraph import Workflow
from paraph.checkpoints import queries
from paraph.nodes import approval
from paraph.settings import load_settings
from paraph.storage.database import Database


class Log(TypedDict):
    n: int
    said: Annotated[list, operator.add]


class Chat(BaseModel):
    n: int = 0
    said: Annotated[list[AnyMessage], add_messages] = []


def text(seed, size=500):
    """Text that Postgres cannot compress, and that is the same in a replay."""
    return random.Random(seed).randbytes(size // 2).hex()


def read(state, name):
    return state[name] if isinstance(state, dict) else getattr(state, name)


def looping(state, node, steps, *, gate_every=None):
    """Runs `node` until the state's `n` is `steps`."""

    def onward(now):
        n = read(now, "n")
        if n >= steps:
            return END
        return "gate" if gate_every and n % gate_every == 0 else "node"

    graph = StateGraph(state).add_node("node", node).add_edge(START, "node")
    if gate_every:
        graph.add_node("gate", approval(show="n", approve="node"))
    return graph.add_conditional_edges("node", onward, ["node", END, *["gate"][: gate_every or 0]])


def say(state):
    n = read(state, "n")
    return {"n": n + 1, "said": [text(n) if isinstance(state, dict) else AIMessage(text(n))]}


def conversation(steps, state=Log, **options):
    return Workflow("w", looping(state, say, steps, **options))


def to_the_end(app, given: Any = None, thread="t"):
    run = app.start("w", {"n": 0} | (given or {}), thread_id=thread)
    while run.status == "waiting":
        for gate in run.gates:
            app.decide(gate.id, "approve", actor="ann")
        run = app.resume(thread)
    assert run.status == "done", run.error
    return run.state


def state_bytes(sql):
    """The bytes in the rows of values and of tasks' outputs."""
    sums = "select coalesce(sum(length(blob)), 0) from paraph.checkpoint_"
    return sql(f"select ({sums}blobs) + ({sums}writes)")[0][0]


def every_checkpoint(sql):
    """Each of the only run's checkpoints, by namespace and id, oldest first."""
    rows = sql(
        "select thread_id, checkpoint_ns, checkpoint_id from paraph.checkpoints "
        "order by checkpoint_id"
    )
    database = Database(load_settings())
    try:
        return database.run(
            "default",
            lambda tx: {
                (ns, id): queries.latest(tx, run, ns, checkpoint_id=id) for run, ns, id in rows
            },
        )
    finally:
        database.close()


def by_the_stock_saver(url, schema="paraph_stock", tenant="default"):
    options = f"-c search_path={schema} -c paraph.tenant={tenant}"
    with psycopg.connect(url, autocommit=True, row_factory=dict_row, options=options) as connection:
        return list(PostgresSaver(connection).list(None))


def assert_all_agree(app, sql, url):
    """The run verifies and replays, and the stock saver reads what Paraph does."""
    assert app.audit.verify().problems == []
    replay = app.replay("t")
    assert replay.outcome == "identical", replay
    assert_stock_reads_the_same(sql, url)


def assert_stock_reads_the_same(sql, url):
    ours, theirs = every_checkpoint(sql), by_the_stock_saver(url)
    assert len(theirs) == len(ours)
    for each in theirs:
        stored = ours[each.config["configurable"]["checkpoint_ns"], each.checkpoint["id"]]
        assert each.checkpoint == stored.checkpoint | {"channel_values": stored.values}
        written = [(write.task_id, write.channel, write.value) for write in stored.writes]
        assert sorted(each.pending_writes, key=repr) == sorted(written, key=repr)
