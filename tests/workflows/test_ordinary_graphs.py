"""What LangGraph's users already write runs as it is."""

import asyncio
import math
import operator
from collections import Counter
from dataclasses import dataclass, field
from typing import Annotated, ClassVar, Literal, NotRequired, TypedDict
from uuid import UUID, uuid4

import pytest
from langchain_core.messages import AIMessage, AnyMessage, HumanMessage, RemoveMessage
from langchain_core.runnables import RunnableConfig, RunnableLambda
from langgraph.errors import NodeError
from langgraph.func import task
from langgraph.graph import END, START, MessagesState, StateGraph, add_messages
from langgraph.managed import RemainingSteps
from langgraph.runtime import Runtime
from langgraph.store.memory import InMemoryStore
from langgraph.types import Command, Overwrite, RetryPolicy, Send, interrupt
from pydantic import BaseModel, Field

from paraph import Workflow
from tests.workflows.graphs import chain, parallel, writes


class Log(TypedDict, total=False):
    log: Annotated[list[str], operator.add]
    cost: Annotated[float, operator.add]
    score: float
    word: str


def logs(word):
    return writes(log=[word])


def asks(state):
    return {"word": interrupt("Which word?")}


def breaks(state):
    raise ConnectionError("down")


@pytest.fixture
def finish(open_app):
    """Runs a graph to its end, answering every question with "yes", and gives its state."""

    def run(graph, given=None):
        app = open_app(Workflow("w", graph))
        run = app.start("w", given or {})
        while run.status == "waiting":
            app.decide(run.gates[0].id, "answer", actor="ann", answer="yes")
            run = app.resume(run.thread_id)
        assert (run.status, run.error) == ("done", None)
        return run.state

    return run


@pytest.fixture
def failure(open_app):
    def run(graph):
        run = open_app(Workflow("w", graph)).start("w", {})
        assert run.status == "failed"
        return run.error

    return run


def test_a_dataclass_state_defined_in_a_function_comes_back_as_itself(finish):
    @dataclass
    class Party:
        name: str

    @dataclass
    class Deal:
        word: str = ""
        parties: Annotated[list[Party], operator.add] = field(default_factory=list)

    graph = chain(Deal, add=writes(parties=[{"name": "B"}]), ask=asks)
    assert finish(graph, Deal(parties=[Party("A")])) == Deal("yes", [Party("A"), Party("B")])


def test_typed_dicts_may_nest(finish):
    class Party(TypedDict):
        name: str
        city: "NotRequired[str]"

    class Deal(TypedDict):
        parties: list[Party]
        word: NotRequired[str]

    graph = chain(Deal, add=writes(parties=[{"name": "A"}]), ask=asks)
    assert finish(graph) == {"parties": [{"name": "A"}], "word": "yes"}


class Chat(BaseModel):
    messages: Annotated[list[AnyMessage], add_messages] = []


@pytest.mark.parametrize("state", [MessagesState, Chat])
def test_messages_may_take_any_shape_that_add_messages_takes(finish, state):
    call = {"name": "look", "args": {"q": 1}, "id": "c1"}
    graph = chain(
        state,
        think=writes(messages=AIMessage("", tool_calls=[call], id="a")),
        ask=lambda state: {"messages": [{"role": "user", "content": interrupt("Go on?")}]},
        note=writes(messages=[HumanMessage("forget me", id="x")]),
        forget=writes(messages=[RemoveMessage(id="x")]),
    )
    messages = dict(finish(graph, {"messages": [("user", "Hi")]}))["messages"]
    assert [(m.type, m.content) for m in messages] == [
        ("human", "Hi"),
        ("ai", ""),
        ("human", "yes"),
    ]
    assert messages[1].tool_calls[0]["args"] == {"q": 1}


def test_input_and_output_schemas_and_private_channels(finish):
    class In(BaseModel):
        question: str

    class Out(BaseModel):
        answer: str = ""

    class Whole(In, Out):
        word: str = ""

    class Private(BaseModel):
        hint: str

    def answer(state: Private):
        return {"answer": state.hint}

    graph = StateGraph(Whole, input_schema=In, output_schema=Out)
    chain(graph, think=writes(hint="42"), ask=asks, answer=answer)
    assert finish(graph, {"question": "?"}) == Whole(question="?", answer="42", word="yes")


def test_nodes_may_be_async_or_runnables_and_take_config_runtime_and_a_store(finish):
    async def waits(state, config: RunnableConfig):
        await asyncio.sleep(0)
        return {"log": [config["metadata"]["langgraph_node"]]}

    def remembers(state, runtime: Runtime):
        return {"log": [runtime.store.get(("notes",), "k").value["text"]]}

    store = InMemoryStore()
    store.put(("notes",), "k", {"text": "kept"})
    piped = RunnableLambda(lambda state: "piped") | RunnableLambda(lambda word: {"log": [word]})
    graph = chain(Log, waits=waits, remembers=remembers, piped=piped).compile(store=store)
    assert finish(graph)["log"] == ["waits", "kept", "piped"]


def test_remaining_steps_are_handed_to_nodes_and_subgraphs(finish):
    class Agent(BaseModel):
        remaining_steps: RemainingSteps = 0
        seen: bool = False

    inner = chain(Agent, look=lambda state: {"seen": state.remaining_steps > 0})
    assert finish(chain(Agent, whole=lambda state: state, inner=inner.compile())).seen


def test_send_join_and_defer(finish):
    graph = parallel(Log, a=logs("a"), b=logs("b"))
    graph.add_node("each", lambda item: {"log": [item["word"]]})
    graph.add_node("joined", logs("joined"))
    graph.add_node("last", logs("last"), defer=True)
    graph.add_edge(["a", "b"], "joined")
    graph.add_edge("a", "last")
    graph.add_conditional_edges("joined", lambda s: [Send("each", {"word": w}) for w in "xy"])
    graph.add_edge("each", "last")
    log = finish(graph)["log"]
    assert log == graph.compile().invoke({"log": []})["log"]
    assert (log[:3], log[-3:]) == (["a", "b", "joined"], ["x", "y", "last"])


def test_commands_route_in_their_own_graph_and_in_its_parent(finish):
    def first(state) -> Command[Literal["inner"]]:
        return Command(update={"log": ["first"]}, goto="inner")

    def leave(state):
        return Command(update={"log": ["left"]}, goto="after", graph=Command.PARENT)

    graph = chain(Log, first=first)
    graph.add_node("inner", chain(Log, leave=leave).compile(), destinations=("after",))
    graph.add_node("after", logs("after"))
    assert finish(graph)["log"] == ["first", "left", "after"]


def test_the_outermost_graph_has_no_parent_to_route_to(failure):
    graph = chain(Log, leave=lambda state: Command(goto="x", graph=Command.PARENT))
    assert "'leave' failed: it routes to Command.PARENT" in failure(graph)


def test_changes_made_in_place_by_nodes_edges_and_reducers_do_not_leak(finish):
    def extend(current, update):
        current.extend(update)
        return current

    class State(TypedDict):
        log: Annotated[list[str], extend]
        todo: list[str]

    def meddle(state):
        state["todo"].clear()
        return {"log": ["once"]}

    graph = chain(State, meddle=meddle)
    graph.add_node("count", lambda state: {"log": [str(len(state["todo"]))]})
    graph.add_conditional_edges("meddle", lambda state: state["todo"].pop())
    assert finish(graph, {"todo": ["count"]}) == {"log": ["once", "1"], "todo": ["count"]}


def test_a_default_that_the_input_schema_leaves_out_is_made_once(finish):
    class In(BaseModel):
        word: str = ""

    class Whole(In):
        id: UUID = Field(default_factory=uuid4)
        seen: Annotated[list[UUID], operator.add] = []

    def look(state):
        return {"seen": [state.id]}

    state = finish(chain(StateGraph(Whole, input_schema=In), a=look, ask=asks, b=look))
    assert state.seen == [state.id, state.id]


def test_a_reducer_starts_from_its_fields_default(finish):
    class State(BaseModel):
        lowest: Annotated[int, lambda a, b: min(a, b)] = 100

    assert finish(chain(State, a=writes(lowest=5), b=writes(lowest=7))).lowest == 5


def test_a_reducer_that_takes_one_item_gives_typed_items_through_subgraphs(finish):
    class Party(BaseModel):
        name: str

    class State(TypedDict):
        parties: Annotated[list[Party], lambda a, b: [*a, b]]

    def adding(*names):
        return chain(State, **{name: writes(parties={"name": name}) for name in names}).compile()

    graph = parallel(State, left=adding("b", "c"), right=adding("d"))
    state = finish(graph, {"parties": {"name": "a"}})
    assert [party.name for party in state["parties"]] == ["a", "b", "c", "d"]


def test_a_node_may_return_a_model_that_has_more_than_fields(finish):
    class State(BaseModel):
        STEP: ClassVar[int] = 2
        _base: int = 3
        count: int = 0

    def whole(state):
        state.count = state._base + state.STEP
        return state

    assert finish(chain(State, whole=whole)).count == 5


def test_send_gives_each_subgraph_its_own_input(finish):
    class Item(BaseModel):
        word: str
        log: Annotated[list[str], operator.add] = []

    each = chain(Item, ask=lambda item: {"log": [item.word + interrupt("?")]}).compile()
    graph = StateGraph(Log).add_node("each", each)
    graph.add_conditional_edges(START, lambda s: [Send("each", Item(word=w)) for w in "ab"])
    assert finish(graph, {"log": ["given"]})["log"] == ["given", "ayes", "byes"]


def test_sorting_a_dict_is_a_change(finish):
    class State(TypedDict):
        ranks: dict[str, int]

    graph = chain(State, sort=lambda state: {"ranks": dict(sorted(state["ranks"].items()))})
    assert list(finish(graph, {"ranks": {"b": 1, "a": 2}})["ranks"]) == ["a", "b"]


def test_counters_add_up(finish):
    class State(TypedDict):
        seen: Annotated[Counter[str], operator.add]

    graph = chain(State, a=writes(seen=Counter("aa")), b=writes(seen=Counter("ab")))
    assert finish(graph)["seen"].most_common() == [("a", 3), ("b", 1)]


def handle(state, error: NodeError):
    return {"log": [f"{error.node} was {error.error}"]}


def test_an_error_handler_counts_once_beside_a_branch_that_waits(finish):
    graph = parallel(Log, ask=asks, again=lambda state: {"log": [interrupt("And?")]})
    graph.add_node("call", breaks, error_handler=handle)
    graph.add_edge(START, "call")
    assert sorted(finish(graph)["log"]) == ["call was down", "yes"]


@pytest.mark.parametrize("compiled", [False, True])
def test_a_default_error_handler_applies(finish, compiled):
    graph = chain(Log, call=breaks).set_node_defaults(error_handler=handle)
    assert finish(graph.compile() if compiled else graph)["log"] == ["call was down"]


def test_a_retry_policy_covers_errors_and_invalid_output(finish):
    tries = iter([breaks, writes(score="high"), logs("third")])
    graph = StateGraph(Log).add_edge(START, "call")
    policy = RetryPolicy(initial_interval=0.001, jitter=False)
    graph.add_node("call", lambda state: next(tries)(state), retry_policy=policy)
    assert finish(graph)["log"] == ["third"]


def test_a_time_out_names_its_node(failure):
    async def slow(state):
        await asyncio.sleep(30)

    graph = StateGraph(Log).add_node("slow", slow, timeout=0.05).add_edge(START, "slow")
    assert "'slow'" in failure(graph)


@pytest.mark.parametrize("checkpointer", [None, False])
def test_nested_subgraphs_share_an_append_field_without_doubling(finish, checkpointer):
    inner = chain(Log, c=logs("c"), ask=asks).compile(checkpointer=checkpointer)
    middle = chain(Log, b=logs("b"), inner=inner).compile()
    state = finish(chain(Log, a=logs("a"), middle=middle, d=logs("d")))
    assert (state["log"], state["word"]) == (["a", "b", "c", "d"], "yes")


def test_parallel_subgraphs_add_their_own_share_and_leave_the_rest(finish):
    def branch(word, cost):
        asking = lambda state: {"log": [word + interrupt(word)], "cost": cost}  # noqa: E731
        return chain(Log, ask=asking).compile()

    graph = parallel(Log, left=branch("l-", 0.1), right=branch("r-", 0.7))
    state = finish(graph, {"log": ["given"], "cost": 0.2, "score": math.nan, "word": "kept"})
    assert state["log"] == ["given", "l-yes", "r-yes"]
    assert state["cost"] == pytest.approx(1.0)
    assert math.isnan(state["score"])


def test_a_subgraph_may_replace_a_shared_field(finish):
    inner = chain(Log, reset=writes(log=Overwrite(["fresh"]))).compile()
    assert finish(chain(Log, inner=inner), {"log": ["a", "b"]})["log"] == ["fresh"]


def test_a_subgraphs_result_reaches_its_parent_when_it_equals_the_default(finish):
    class Verdict(BaseModel):
        word: str = "pass"

    inner = chain(Verdict, judge=writes(word="pass")).compile()
    assert finish(chain(Log, inner=inner))["word"] == "pass"


def test_a_send_does_not_write_the_subgraphs_defaults_over_its_parent(open_app):
    class Order(BaseModel):
        item: str = ""
        amount: int = 0
        receipt: str | None = None

    graph = StateGraph(Order)
    graph.add_node("inner", chain(Order, work=writes(receipt=None)).compile())
    graph.add_conditional_edges(START, lambda state: [Send("inner", {"item": "pen"})], ["inner"])
    run = open_app(Workflow("flow", graph)).start("flow", {"amount": 7, "receipt": "old"})
    assert (run.state.amount, run.state.receipt) == (7, None)  # a node did write the receipt


def test_a_graph_invoked_in_a_function_resumes_where_it_stopped(finish):
    calls = []
    inner = chain(Log, once=lambda state: calls.append(1), ask=asks).compile()

    async def awaits(state):
        return {"log": [(await inner.ainvoke({}))["word"]]}

    graph = chain(Log, calls=lambda state: {"log": [inner.invoke({})["word"]]}, awaits=awaits)
    assert finish(graph)["log"] == ["yes", "yes"]
    assert len(calls) == 2


def test_a_graph_without_a_checkpointer_can_be_invoked_in_a_function(finish):
    inner = chain(Log, a=logs("a"), b=logs("b")).compile(checkpointer=False)
    assert finish(chain(Log, calls=lambda state: inner.invoke({})))["log"] == ["a", "b"]


def test_a_task_before_an_interrupt_runs_once(finish):
    calls = []

    @task
    async def fetch():
        calls.append(1)
        return "fetched"

    async def node(state):
        return {"log": [await fetch(), interrupt("Go on?")]}

    assert finish(chain(Log, node=node))["log"] == ["fetched", "yes"]
    assert len(calls) == 1


def test_a_swallowed_interrupt_fails_its_node(failure):
    def swallow(state):
        try:
            return asks(state)
        except Exception:
            return {"word": "assumed"}

    assert "'swallow' failed: RuntimeError: it caught its own" in failure(
        chain(Log, swallow=swallow)
    )


def test_an_interrupt_in_a_conditional_edge_does_not_end_the_run_as_done(failure):
    graph = chain(Log, a=logs("a")).add_conditional_edges("a", lambda s: interrupt("?") and END)
    assert "Ask in a node" in failure(graph)
