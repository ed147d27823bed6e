"""A step's work goes by what it changed, and the promises hold however long the state is."""

import asyncio
import copy
import gc
import operator
import sys
from dataclasses import dataclass
from typing import Annotated

import pytest
from langchain_core.messages import AIMessage, AnyMessage, RemoveMessage
from langgraph.graph import END, START, StateGraph, add_messages
from langgraph.graph.message import REMOVE_ALL_MESSAGES
from langgraph.types import Overwrite, Send
from pydantic import (
    AfterValidator,
    BaseModel,
    Field,
    create_model,
    field_validator,
    model_validator,
)
from typing_extensions import TypedDict

import paraph.state
from paraph import Workflow
from paraph.engine import schema
from paraph.state import merge_by_id
from tests.workflows.graphs import chain, writes


class Note(BaseModel):
    id: int
    words: list[str] = []


class Line(TypedDict):
    id: int


def typed_dict(**fields):
    return TypedDict("State", fields)


def model(**fields):
    return create_model("State", **fields)


def checked_model(**fields):
    whole = model_validator(mode="after")(lambda self: self)
    return create_model("State", __validators__={"whole": whole}, **fields)


def checked_dataclass(**fields):
    members = {"__annotations__": fields, "__post_init__": lambda self: None}
    return dataclass(type("State", (), members))


STATES = [typed_dict, model, checked_model, checked_dataclass]


def read(state, name):
    return state[name] if isinstance(state, dict) else getattr(state, name)


def loop(state, speak, turns=None):
    def again(state):
        return "speak" if len(read(state, "log")) < (turns or read(state, "turns")) else END

    return chain(state, speak=speak).add_conditional_edges("speak", again, ["speak", END])


def fan_out(state, each):
    graph = StateGraph(state).add_node("each", each)
    return graph.add_conditional_edges(
        START, lambda state: [Send("each", item) for item in read(state, "items")], ["each"]
    )


def calls_in_a_run(app, given):
    """Count the calls of the functions that copy, validate, reduce and compare the state."""
    folders = (paraph.state.__path__[0], schema.__file__.removesuffix("schema.py"))
    count, loop = 0, app._engine.threads.loop.asyncio

    def note(frame, event, _):
        nonlocal count
        name = frame.f_code.co_filename
        count += event == "call" and name.startswith(folders) and not name.endswith("codec.py")

    loop.call_soon_threadsafe(sys.setprofile, note)
    run = app.start("w", given)
    loop.call_soon_threadsafe(sys.setprofile, None)
    assert run.status == "done", run.error
    return count


@pytest.mark.parametrize("state", STATES)
@pytest.mark.parametrize(
    ("item", "reducer", "make"),
    [
        (Line, operator.add, lambda n: {"id": n}),
        (Note, operator.add, lambda n: Note(id=n)),
        (AnyMessage, add_messages, lambda n: AIMessage(str(n))),
    ],
    ids=["dicts", "models", "messages"],
)
def test_a_step_calls_no_more_as_the_conversation_grows(open_app, state, item, reducer, make):
    async def speak(state):
        return {"log": [make(len(read(state, "log")))]}

    kind = state(turns=int, log=Annotated[list[item], Field(max_length=999), reducer])
    app = open_app(Workflow("w", loop(kind, speak)))
    short, middle, long = (calls_in_a_run(app, {"turns": n, "log": []}) for n in (40, 80, 120))
    assert long - middle < 1.15 * (middle - short)


@pytest.mark.parametrize("state", STATES)
@pytest.mark.parametrize(
    ("hint", "make"),
    [
        (Annotated[list[Line], operator.add], lambda item: [item]),
        (Annotated[list[Line], lambda old, new: old + new], lambda item: [item]),
        (Annotated[list[Note], merge_by_id], lambda item: [item]),
        (Annotated[dict[int, Line], operator.or_], lambda item: {item["id"]: item}),
        (Annotated[dict[int, Line], lambda old, new: old | new], lambda item: {item["id"]: item}),
    ],
    ids=["add", "own list reducer", "merge_by_id", "or", "own dict reducer"],
)
def test_a_task_calls_no_more_as_the_fan_out_widens(open_app, state, hint, make):
    async def each(item):
        return {"out": make(item)}

    app = open_app(Workflow("w", fan_out(state(items=list[Line], out=hint), each)))
    empty = type(make({"id": 0}))()
    narrow, wide = (
        calls_in_a_run(app, {"items": [{"id": n} for n in range(width)], "out": empty})
        for width in (20, 100)
    )
    assert wide < 5.3 * narrow


def test_a_wide_step_lets_the_loop_turn_and_still_runs_side_by_side(open_app):
    started, turns, threshold, all_in = [], [], gc.get_threshold(), asyncio.Event()

    async def each(item):
        started.append(item)
        asyncio.get_running_loop().call_soon(lambda: turns.append(len(started)))
        if len(started) == 300:
            all_in.set()
        await asyncio.wait_for(all_in.wait(), 60)

    app = open_app(Workflow("w", fan_out(typed_dict(items=list[int]), each)))
    assert app.start("w", {"items": list(range(300))}).status == "done"
    assert max(map(operator.sub, turns, [0, *turns])) <= 48
    assert gc.get_threshold() == threshold


@pytest.mark.parametrize("state", STATES)
def test_changes_in_place_to_a_long_list_do_not_affect_the_run(open_app, state):
    seen, kept = [], []

    def meddle(state):
        log = read(state, "log")
        seen.append(log == [Note(id=n) for n in range(len(log))])
        if len(log) > 40:
            log[3].words.append("changed")
            kept.append(log.pop(0))
        for note in kept:
            note.id = -1

    def speak(state):
        count = len(read(state, "log"))
        meddle(state)
        return {"log": [Note(id=count)]}

    def again(state):
        count = len(read(state, "log"))
        meddle(state)
        return "speak" if count < 45 else END

    graph = chain(state(log=Annotated[list[Note], operator.add]), speak=speak)
    app = open_app(Workflow("w", graph.add_conditional_edges("speak", again, ["speak", END])))
    run = app.start("w", {"log": []})
    assert (read(run.state, "log"), seen) == ([Note(id=n) for n in range(45)], [True] * 90)


def test_a_validator_that_changes_items_in_place_does_not_change_the_state(open_app):
    class State(BaseModel):
        turns: int
        log: Annotated[list[dict], operator.add] = []

        @model_validator(mode="before")
        @classmethod
        def stamp(cls, values):
            for item in values.get("log", ()):
                item["seen"] = True
            return values

    class Plain(TypedDict):
        log: Annotated[list[dict], operator.add]

    def look(state: Plain):
        seen.extend(state["log"])

    seen = []
    graph = chain(State, a=writes(log=[{"n": 1}]), b=writes(log=[{"n": 2}]), look=look)
    assert open_app(Workflow("w", graph)).start("w", {"turns": 0}).status == "done"
    assert seen == [{"n": 1}, {"n": 2}]


class Budget(BaseModel):
    limit: int = 40
    log: Annotated[list[Line], operator.add] = []

    @model_validator(mode="after")
    def within(self):
        if len(self.log) > self.limit:
            raise ValueError("over the limit")
        return self


class Unique(BaseModel):
    log: Annotated[list[Line], operator.add] = []

    @field_validator("log")
    @classmethod
    def unique(cls, log):
        if len({line["id"] for line in log}) < len(log):
            raise ValueError("an id is repeated")
        return log


def below_limit(line, info):
    if line["id"] >= info.data["limit"]:
        raise ValueError("an id is too high")
    return line


class Compared(BaseModel):
    limit: int = 40
    log: Annotated[list[Annotated[Line, AfterValidator(below_limit)]], operator.add] = []


Short = Annotated[list[Line], Field(max_length=40), operator.add]
Lines = Annotated[list[Line], operator.add]


@pytest.mark.parametrize(
    ("state", "last", "problem"),
    [
        (Budget, {"log": [{"id": 40}]}, "over the limit"),
        (Budget, {"limit": 39}, "over the limit"),
        (Unique, {"log": [{"id": 0}]}, "field 'log': an id is repeated"),
        (Compared, {"limit": 39}, "field 'log.39': an id is too high"),
        *(
            (state(log=hint), {"log": [line]}, problem)
            for state in STATES
            for hint, line, problem in [
                (Short, {"id": 40}, "field 'log': list should have at most 40 items"),
                (Lines, {"id": "x"}, "field 'log.40.id'"),
            ]
        ),
    ],
)
def test_a_long_state_is_still_validated_whole(open_app, state, last, problem):
    def speak(state):
        count = len(read(state, "log"))
        return {"log": [{"id": count}]} if count < 40 else last

    run = open_app(Workflow("w", loop(state, speak, turns=99))).start("w", {"log": []})
    assert f"Node 'speak' failed: {problem}" in run.error
    assert read(run.state, "log") == [{"id": n} for n in range(40)]


def test_one_of_many_sent_tasks_is_held_to_the_whole_state(open_app):
    class State(Budget):
        items: list[int]

    graph = fan_out(State, lambda item: {"log": [{"id": item}] * (41 if item == 30 else 0)})
    run = open_app(Workflow("w", graph)).start("w", {"items": list(range(50))})
    assert "Node 'each' failed: over the limit" in run.error


def extend_in_place(old, new):
    old[-1:] = [{**line, "id": line["id"] + 1} for line in old[-1:]]
    for line in old[:1]:
        line["id"] += 100
    return old + new


def edits(n):
    if n % 7 == 6:
        return [AIMessage("", id="x"), RemoveMessage("x"), AIMessage("edited", id=str(n - 2))]
    if n == 3:
        return [RemoveMessage(REMOVE_ALL_MESSAGES)]
    return AIMessage(str(n), id=str(n)) if n % 2 else [{"role": "ai", "content": "", "id": str(n)}]


@pytest.mark.parametrize(
    ("hint", "update"),
    [
        (Annotated[list[Line], extend_in_place], lambda n: [{"id": n}]),
        (Annotated[list[Line], operator.iadd], lambda n: [{"id": n}]),
        (Annotated[list[Line], lambda old, new: (old + new)[-35:]], lambda n: [{"id": n}]),
        (Lines, lambda n: Overwrite([{"id": 0}] * 33) if n == 40 else [{"id": n}]),
        (Annotated[list[Note], merge_by_id], lambda n: [Note(id=n * 7 % 45)]),
        (Annotated[dict[int, Line], operator.or_], lambda n: {n % 35: {"id": n}}),
        (Annotated[list[AnyMessage], add_messages], edits),
    ],
    ids=["in place", "iadd", "window", "overwrite", "merge_by_id", "or", "add_messages"],
)
@pytest.mark.parametrize("shape", ["in turn", "at once"])
def test_results_equal_those_of_stock_langgraph(open_app, hint, update, shape):
    state = typed_dict(turns=int, log=hint, items=list[int])

    def speak(state):
        return {"log": update(state["turns"]), "turns": state["turns"] + 1}

    if shape == "at once":
        graph = fan_out(state, lambda n: {"log": update(n)})
    else:
        # The edge has a node of its own, as LangGraph would repeat a change made in place for it.
        graph = chain(state, speak=speak, pause=writes())
        graph.add_conditional_edges("pause", lambda s: "speak" if s["turns"] < 45 else END)
    given = {"turns": 0, "items": list(range(45))}
    stock = graph.compile().invoke(copy.deepcopy(given), {"recursion_limit": 200})
    assert open_app(Workflow("w", graph)).start("w", given).state == stock
