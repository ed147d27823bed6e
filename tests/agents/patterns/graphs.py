"""The graph API: schemas, channels, control flow, subgraphs, config and interrupts."""

import operator
from dataclasses import dataclass, field
from typing import Annotated, Any, Literal

from langchain_core.documents import Document
from langchain_core.messages import AIMessage, AnyMessage
from langgraph.cache.memory import InMemoryCache
from langgraph.channels import (
    AnyValue,
    DeltaChannel,
    EphemeralValue,
    LastValueAfterFinish,
    NamedBarrierValue,
    Topic,
    UntrackedValue,
)
from langgraph.channels.transcript import TranscriptChannel
from langgraph.checkpoint.memory import InMemorySaver
from langgraph.config import get_store
from langgraph.graph import END, START, StateGraph
from langgraph.managed import IsLastStep, RemainingSteps
from langgraph.runtime import Runtime
from langgraph.store.memory import InMemoryStore
from langgraph.types import CachePolicy, Command, Overwrite, RetryPolicy, Send, interrupt
from pydantic import BaseModel
from typing_extensions import TypedDict

from tests.agents.kit import line, task
from tests.agents.patterns import Case, pattern
from tests.support import outside


class Log(TypedDict, total=False):
    log: Annotated[list, operator.add]
    value: Any


def says(name, **more):
    return name, lambda state: {"log": [name], **more}


def asks(state):
    return {"log": [interrupt("Go on?")]}


def sees(name):
    return f"sees_{name}", lambda state: {"log": [f"{name}: {state.get('value')}"]}


def holding(channel, kind=Any):
    return TypedDict(
        "Holding", {"log": Annotated[list, operator.add], "value": Annotated[kind, channel]}
    )


@pattern
def input_output_and_private_schemas():
    class In(TypedDict):
        question: str

    class Out(TypedDict):
        answer: str

    class Whole(In, Out):
        seen: str

    class Private(TypedDict):
        secret: str

    def think(state: In) -> Private:
        return {"secret": state["question"].upper(), "seen": "yes"}

    def reply(state: Private):
        return {"answer": state["secret"] + interrupt("More?")}

    return Case(
        line(Whole, think, reply, input_schema=In, output_schema=Out), {"question": "a"}, ["!"]
    )


@pattern
def pydantic_state():
    class State(BaseModel):
        amount: int
        notes: Annotated[list[str], operator.add] = []

    def double(state):
        return {"amount": state.amount * 2, "notes": ["doubled"]}

    return Case(line(State, double), {"amount": 2}, turns=[{"amount": 5, "notes": ["again"]}])


@pattern
def dataclass_state():
    @dataclass
    class State:
        amount: int
        notes: list[str] = field(default_factory=list)

    return Case(line(State, ("note", lambda it: {"notes": [str(it.amount)]})), {"amount": 1})


@pattern
def context_schema():
    @dataclass
    class Desk:
        region: str = "US"

    def inner(state, runtime: Runtime[Desk]):
        return {"log": [runtime.context.region]}

    call = "call", lambda state: line(Log, inner).compile().invoke({})
    graph = line(Log, asks, inner, call, context_schema=Desk)
    return Case(graph, {}, ["yes"], context={"region": "EU"})


@pattern
def with_config():
    def read(state, config):
        own = {name: config["configurable"].get(name) for name in ("region", "desk", "thread_id")}
        return {"value": [own, config["recursion_limit"], config["metadata"]["team"]]}

    inner = line(Log, read).compile().with_config(configurable={"desk": "KYC"})
    outer = line(Log, ("inner", inner)).compile()
    given = {"configurable": {"region": "EU"}, "metadata": {"team": "AML"}, "recursion_limit": 12}
    return Case(outer.with_config(given))


@pattern
def managed_values():
    class State(TypedDict):
        log: Annotated[list, operator.add]
        left: RemainingSteps
        last: IsLastStep

    builder = line(State, ("work", lambda state: {"log": [[state["left"], state["last"]]]}))
    builder.add_conditional_edges("work", lambda state: END if state["left"] <= 2 else "work")
    return Case(builder.compile().with_config(recursion_limit=5), varies_by_lease=True)


@pattern
def overwrite():
    replace = "replace", lambda state: {"log": Overwrite(["only"])}
    return Case(line(Log, says("a"), replace, asks), {"log": ["given"]}, ["yes"])


@pattern
def ephemeral_value():
    nodes = says("a", value=1), says("b", value=1), sees("first"), asks, sees("later")
    return Case(line(holding(EphemeralValue), *nodes), {}, ["yes"])


@pattern
def topic():
    builder = line(
        holding(Topic(str), list[str]), says("a", value="x"), sees("first"), sees("later")
    )
    builder.add_node(*says("b", value=["y", "z"])).add_edge(START, "b")
    return Case(builder)


@pattern
def accumulating_topic():
    state = holding(Topic(str, accumulate=True), list[str])
    nodes = says("a", value="x"), asks, says("b", value="x")
    return Case(
        line(state, *nodes), {"value": ["given"]}, ["yes", "again"], turns=[{"value": "more"}]
    )


@pattern
def any_value():
    builder = line(holding(AnyValue), says("a", value=1), sees("first"), sees("later"))
    return Case(builder.add_node(*says("b", value=1)).add_edge(START, "b"))


@pattern
def untracked_value():
    connect = "connect", lambda state: {"value": object()}
    uses = "uses", lambda state: {"log": [type(state.get("value")).__name__], "value": None}
    graph = line(
        holding(UntrackedValue), connect, uses, output_schema=TypedDict("Out", {"log": list})
    )
    return Case(graph, varies_by_lease=True)


@pattern
def barrier():
    state = holding(NamedBarrierValue(str, {"a", "b"}))
    has = "has", lambda state: {"log": ["value" in state]}
    return Case(line(state, says("a", value="a"), asks, says("b", value="b"), has), {}, ["yes"])


@pattern
def value_after_finish():
    return Case(
        line(holding(LastValueAfterFinish), says("a", value=1), asks, sees("early")), {}, ["yes"]
    )


def extended(value, updates):
    return [*value, *(item for update in updates for item in update)]


@pattern
def delta_channel():
    state = holding(DeltaChannel(extended, snapshot_frequency=2), list[int])
    reset = "reset", lambda state: {"value": Overwrite([*state["value"], 0])}
    nodes = says("a", value=[1]), asks, reset, says("b", value=[2])
    return Case(line(state, *nodes), {"value": [9]}, ["yes", "no"], turns=[{"value": [8]}])


@pattern
def delta_channel_in_an_invoked_graph():
    state = holding(DeltaChannel(extended), list[int])
    inner = line(state, says("a", value=[1]), asks, says("b", value=[2])).compile()
    return Case(line(Log, ("call", lambda state: inner.invoke({"value": [9]}))), {}, ["yes"])


@pattern
def transcript_channel():
    class State(TypedDict):
        messages: Annotated[list[AnyMessage], TranscriptChannel]

    def reply(state):
        return {"messages": [AIMessage(interrupt("Say what?"))]}

    inner = line(State, reply).compile()
    return Case(line(State, reply, ("call", lambda state: inner.invoke(state))), task(), ["a", "b"])


@pattern
def documents_in_the_state():
    class State(TypedDict, total=False):
        found: Annotated[list[Document], operator.add]
        loose: list
        log: Annotated[list, operator.add]

    def retrieve(state):
        found = [Document("Clause 1", id="d1", metadata={"page": 3}), Document("Clause 2")]
        return {"found": found, "loose": found}

    return Case(line(State, retrieve, asks), {}, ["yes"])


@pattern
def map_reduce():
    builder = StateGraph(Log).add_node("each", lambda item: {"log": [item["n"] ** 2]})
    builder.add_conditional_edges(START, lambda state: [Send("each", {"n": n}) for n in range(4)])
    return Case(builder)


@pattern
def deferred_join():
    builder = line(Log, says("a"), says("b"), (*says("end"), {"defer": True}))
    return Case(builder.add_node(*says("c")).add_edge(START, "c").add_edge("c", "end"))


@pattern
def command_routes():
    def choose(state) -> Command[Literal["left", "right"]]:
        return Command(update={"log": ["chose"]}, goto=interrupt("Which?"))

    return Case(line(Log, choose).add_node(*says("left")).add_node(*says("right")), {}, ["right"])


@pattern
def retry_policy():
    def flaky(state, runtime: Runtime):
        if runtime.execution_info.node_attempt < 2:
            raise ConnectionError
        return {"log": ["through"]}

    policy = RetryPolicy(initial_interval=0, jitter=False)
    return Case(line(Log, ("flaky", flaky, {"retry_policy": policy})))


@pattern
def error_handler():
    def fails(state):
        raise ValueError("no")

    return Case(line(Log, ("fails", fails, {"error_handler": lambda state: {"log": ["handled"]}})))


@pattern
def cache_policy():
    def costly(state):
        outside.record("tool", "costly")
        return {"log": [state["value"]]}

    policy = {"cache_policy": CachePolicy(key_func=lambda state: str(state["value"]))}
    graph = line(Log, ("costly", costly, policy)).compile(cache=InMemoryCache())
    return Case(graph, {"value": 1}, turns=[{"value": 1}, {"value": 2}], varies_by_lease=True)


@pattern
def own_store():
    def remember(state):
        get_store().put(("users", "ann"), "likes", {"drink": "tea"})
        return {
            "log": [get_store().get(("users", "ann"), "likes").value, get_store().list_namespaces()]
        }

    return Case(line(Log, remember).compile(store=InMemoryStore()))


class Own(TypedDict, total=False):
    value: Any


@pattern
def subgraph_with_its_own_checkpointer():
    inner = line(Own, ("asks", lambda state: {"value": interrupt("What?")}))
    return Case(line(Log, ("inner", inner.compile(InMemorySaver())), sees("it")), {}, ["yes"])


@pattern
def invoked_graph_with_no_checkpointer():
    inner = line(Log, says("a"), says("b")).compile(checkpointer=False)
    return Case(line(Log, ("call", lambda state: inner.invoke({}))))


@pattern
def subgraph_that_remembers():
    inner = line(Own, ("a", lambda state: {"value": 1})).compile(checkpointer=True)
    return Case(line(Log, ("inner", inner)), refused="checkpointer=True")


@pattern
def invoked_graph_that_remembers():
    inner = line(Log, says("a")).compile(checkpointer=True)
    return Case(line(Log, ("call", lambda state: inner.invoke({}))), refused="checkpointer=True")


@pattern
def breakpoints():
    graph = line(Log, says("a"), says("b"), says("c"), says("d"))
    return Case(graph.compile(interrupt_before=["b"], interrupt_after=["c"]), {}, [None, None])


@pattern
def breakpoint_at_the_end_of_a_subgraph():
    inner = line(Own, ("a", lambda state: {"value": 1})).compile(interrupt_after=["a"])
    return Case(line(Log, ("inner", inner), sees("it")), {}, [None])


@pattern
def breakpoint_in_an_invoked_graph():
    inner = line(Log, says("a")).compile(interrupt_before=["a"])
    graph = line(Log, ("call", lambda state: inner.invoke({})))
    return Case(graph, {}, [None], refused="has a breakpoint")


class Payment(BaseModel):
    amount: int


class Verdict(BaseModel):
    approved: bool


@pattern
def typed_interrupt():
    def review(state):
        verdict = interrupt(Payment(amount=3), response_schema=Verdict)
        return {"log": [type(verdict).__name__, verdict.approved]}

    return Case(line(Log, review), {}, [{"approved": True}])


@pattern
def question_asked_until_valid():
    def age(state):
        question = "Age?"
        while not isinstance(answer := interrupt(question), int):
            question = f"{answer!r} is no age."
        return {"value": answer}

    return Case(line(Log, age), {}, ["old", 40])


@pattern
def parallel_questions():
    builder = line(Log, asks).add_node("other", asks).add_edge(START, "other")
    return Case(builder, {}, ["yes", "yes"])


@pattern
def unknown_key():
    return Case(line(Log, says("a", valeu=1)), refused="has no such field")


@pattern
def wrong_type():
    graph = line(TypedDict("Typed", {"amount": int}), ("a", lambda state: {"amount": "much"}))
    return Case(graph, refused="valid integer")


@pattern
def state_that_is_one_list():
    graph = line(Annotated[list, operator.add], ("a", lambda state: ["a"]))
    return Case(graph, ["given"], refused="no typed fields")
