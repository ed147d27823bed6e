"""What reaches Postgres, and when."""

import asyncio
import math
import operator
from typing import Annotated, Any, TypedDict

import psycopg
import pytest
from langgraph.checkpoint.postgres import PostgresSaver
from langgraph.graph import END, START, StateGraph
from langgraph.types import interrupt
from psycopg.rows import dict_row
from pydantic import BaseModel

from paraph import Workflow
from tests.workflows.graphs import chain, parallel, writes


class Note(BaseModel):
    text: str


class Model(BaseModel):
    text: str = ""
    score: float = 0
    note: Note | None = None
    count: int = 0


class Typed(TypedDict, total=False):
    text: str
    anything: Any
    log: Annotated[list[str], operator.add]


def test_each_step_is_committed_before_the_next_node_starts(open_app):
    def look(state):
        return {"count": app.get("t").state.count + 1}

    app = open_app(Workflow("w", chain(Model, a=look, b=look, c=look)))
    assert app.start("w", {"count": 10}, thread_id="t").state.count == 13


def test_a_slow_commit_holds_back_the_next_node_and_uses_none_of_its_time(open_app, sql):
    sql(
        "create function slow() returns trigger language plpgsql "
        "as 'begin perform pg_sleep(0.3); return new; end';"
        "create trigger slow before insert on paraph.checkpoints "
        "for each row execute function slow()"
    )

    async def look(state):
        return {"count": sql("select count(*) from paraph.checkpoints")[0][0]}

    for timeout in (None, 0.25):
        sql("delete from paraph.checkpoints")
        graph = StateGraph(Model).add_node("look", look, timeout=timeout).add_edge(START, "look")
        run = open_app(Workflow("w", graph)).start("w", {})
        assert (run.error, run.state.count) == (None, 1)


def test_a_commit_that_fails_stops_the_next_node(open_app, sql):
    sql("alter table paraph.checkpoints add check (metadata ->> 'step' <> '1')")
    started = []
    app = open_app(Workflow("w", chain(Model, a=started.append, b=started.append)))
    assert (app.start("w", {}).status, len(started)) == ("failed", 1)


def test_nul_lone_surrogates_and_nan_survive(open_app):
    odd = "a\x00b\ud800"
    graph = chain(
        Model,
        a=lambda state: {"note": Note(text=state.text), "score": math.nan},
        ask=lambda state: {"text": state.text + interrupt(odd)},
    )
    app = open_app(Workflow("w", graph))
    run = app.start("w", {"text": odd})
    app.decide(run.gates[0].id, "answer", actor="ann", answer=odd)
    state = app.resume(run.thread_id).state
    assert (state.text, state.note.text, math.isnan(state.score)) == (odd * 2, odd, True)


@pytest.mark.parametrize("inside", [False, True], ids=["outermost", "subgraph"])
def test_a_finished_sibling_does_not_run_again(open_app, inside):
    calls = []

    async def quick(state):
        calls.append("quick")
        return {"log": ["quick"]}

    async def flaky(state):
        while not calls:
            await asyncio.sleep(0.01)
        await asyncio.sleep(0.01)
        calls.append("flaky")
        if calls.count("flaky") == 1:
            raise ConnectionError
        return {"log": ["flaky"]}

    async def silent(state):
        calls.append("silent")

    graph = parallel(Typed, quick=quick, flaky=flaky, silent=silent)
    app = open_app(Workflow("w", chain(Typed, inner=graph.compile()) if inside else graph))
    assert app.start("w", {}, thread_id="t").status == "failed"
    assert app.resume("t").state["log"] == ["flaky", "quick"]
    assert sorted(calls) == ["flaky", "flaky", "quick", "silent"]


def test_a_large_input_is_not_stored_again_at_each_step(open_app, sql):
    def step(state):
        return state.model_copy(update={"count": state.count + 1})

    graph = chain(Model, step=step)
    graph.add_conditional_edges("step", lambda state: "step" if state.count < 40 else END)
    size = 5_000_000
    assert open_app(Workflow("w", graph)).start("w", {"text": "x" * size}).state.count == 40
    ((stored,),) = sql("""
        select (select sum(length(blob)) from paraph.checkpoint_blobs)
             + (select coalesce(sum(length(blob)), 0) from paraph.checkpoint_writes)
             + (select sum(length(checkpoint::text || metadata::text)) from paraph.checkpoints)
    """)
    assert stored // size == 1


def test_a_stored_type_that_is_no_longer_declared_is_refused_but_stays_readable(open_app):
    graph = chain(Typed, a=writes(anything=Note(text="x")), ask=lambda state: interrupt("?"))
    declared = open_app(Workflow("w", graph, types=[Note]))
    run = declared.start("w", {}, thread_id="t")
    declared.decide(run.gates[0].id, "answer", actor="ann", answer={"text": "done"})
    run = open_app(Workflow("w", graph)).resume("t")
    assert "The stored type Note is not one that the workflow declares" in run.error
    assert run.state["anything"] == {"text": "x"}
    assert declared.resume("t").status == "done"


def test_the_stock_saver_reads_a_runs_history(open_app, database_url, sql):
    graph = chain(Typed, a=writes(log=["a"], text="one"), b=writes(log=["b"], anything=None))
    open_app(Workflow("w", graph)).start("w", {"text": "zero"})
    ((run_id,),) = sql("select id::text from paraph.runs")
    options = {"autocommit": True, "row_factory": dict_row, "options": "-c search_path=paraph"}
    with psycopg.connect(database_url, **options) as connection:
        stock = graph.compile(checkpointer=PostgresSaver(connection))
        history = list(stock.get_state_history({"configurable": {"thread_id": run_id}}))
    assert [(each.values, each.next) for each in history[:3]] == [
        ({"text": "one", "anything": None, "log": ["a", "b"]}, ()),
        ({"text": "one", "log": ["a"]}, ("b",)),
        ({"text": "zero", "log": []}, ("a",)),
    ]
