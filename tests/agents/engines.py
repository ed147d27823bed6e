"""Runs a pattern on stock LangGraph or on Paraph, and gives results that can be compared."""

import asyncio
import os
import sys
from dataclasses import is_dataclass
from pathlib import Path

from langchain_core.messages import BaseMessage
from langgraph.checkpoint.memory import InMemorySaver
from langgraph.graph import StateGraph
from langgraph.types import Command
from pydantic import BaseModel

from paraph import Paraph, Workflow
from paraph.engine.advance import advance, take
from paraph.runs.queries import runs
from tests.agents.patterns import PATTERNS
from tests.support import outside


def comparable(value):
    """Leave out only what is made at random or by the clock: messages' ids and files' times."""
    if isinstance(value, BaseMessage):
        return comparable(dict(value) | {"id": bool(value.id)})
    if isinstance(value, BaseModel) or is_dataclass(value):
        return [type(value).__name__, comparable(vars(value))]
    if isinstance(value, dict):
        return {
            k: comparable(v) for k, v in value.items() if k not in ("created_at", "modified_at")
        }
    return [*map(comparable, value)] if isinstance(value, list | tuple) else value


def calls():
    return sorted(map(str, outside.seen("tool"))), len(outside.seen("model"))


def compiled(case):
    graph = case.graph.compile() if isinstance(case.graph, StateGraph) else case.graph
    return graph.copy({"checkpointer": InMemorySaver()})


def on_stock(name):
    """Return the output, with the tools' acts and the number of calls to the model."""
    case = PATTERNS[name]()
    graph, config, answers = compiled(case), {"configurable": {"thread_id": name}}, case.answers

    def invoke(given):
        if case.is_async:
            return asyncio.run(graph.ainvoke(given, config, context=case.context))
        return graph.invoke(given, config, context=case.context)

    for given in [case.input, *case.turns]:
        output = invoke(given)
        while answers and (state := graph.get_state(config)).tasks:
            answer = answers.pop(0)
            asked = (output or {}).get("__interrupt__") or state.interrupts
            output = invoke(None if answer is None else Command(resume={asked[0].id: answer}))
    assert not answers
    return comparable(output), calls()


def workflow_of(name):
    case = PATTERNS[name]()
    return case, Workflow(name, case.graph, context=case.context)


def prompt(app, name, case):
    """Do what the thread needs from outside. Return False once it needs nothing more."""
    run = app.get(name)
    turns = sum(event.kind == "run.followed_up" for event in app.events(name))
    if run.status == "waiting":
        answer = case.answers[len(run.decisions)]
        action = "approve" if answer is None else "answer"
        app.decide(run.gates[0].id, action, actor="officer", answer=answer)
    elif run.status == "done" and turns < len(case.turns):
        app.follow_up(name, case.turns[turns], actor="analyst", detach=True)
    return app.get(name).status == "queued"


def on_paraph(app, name, case):
    app.start(name, case.input, thread_id=name, actor="analyst")
    while prompt(app, name, case):
        app.resume(name)
    return app.get(name)


def one_round(homes, how, *names):
    """Take each thread to its next gate, or through one step. Print those that are unfinished."""
    for name in names:
        os.environ["PARAPH_HOME"] = str(Path(homes) / name)
        case, workflow = workflow_of(name)
        with Paraph([workflow]) as app:
            app.submit(name, case.input, thread_id=name, actor="analyst")
            row = app._engine.database.run(app.tenant, lambda tx, it=name: runs.require(tx, it))
            advance(app._engine, take(app._engine, row), one_step=how == "step")
            if prompt(app, name, case):
                print(name)


if __name__ == "__main__":
    one_round(*sys.argv[1:])
