"""Several agents together, and agents within larger graphs."""

import asyncio
import operator
from typing import Annotated

from deepagents import create_deep_agent
from deepagents.backends import CompositeBackend, StateBackend, StoreBackend
from langchain.agents import create_agent
from langchain.agents import middleware as m
from langchain.agents.structured_output import ToolStrategy
from langchain.tools import InjectedState, ToolRuntime, tool
from langchain_core.language_models import GenericFakeChatModel
from langchain_core.messages import AIMessage, AnyMessage, HumanMessage, RemoveMessage, ToolMessage
from langchain_core.runnables import RunnableLambda, RunnableParallel
from langgraph.func import entrypoint
from langgraph.func import task as as_task
from langgraph.graph import START, MessagesState, StateGraph, add_messages
from langgraph.graph.message import REMOVE_ALL_MESSAGES
from langgraph.prebuilt import ToolNode
from langgraph.store.memory import InMemoryStore
from langgraph.types import Command, Send, interrupt
from pydantic import BaseModel
from typing_extensions import TypedDict

from tests.agents.kit import SCREEN, WIRE, agent, heard, line, screen, script, task, wire
from tests.agents.patterns import Case, pattern
from tests.agents.patterns.agents import APPROVE, Risk, asking, deep, reviewed


@pattern
def an_agent_for_each_send():
    class State(TypedDict):
        results: Annotated[list[str], operator.add]

    made = reviewed([SCREEN], [WIRE])
    builder = StateGraph(State).add_conditional_edges(
        START, lambda _: [Send("each", task(n)) for n in "ab"]
    )
    builder.add_node("each", lambda given: {"results": [made.invoke(given)["messages"][-1].text]})
    return Case(builder, {}, [asking(APPROVE)] * 2)


@pattern
def send_to_an_agent_as_a_subgraph():
    builder = StateGraph(MessagesState).add_node("each", agent([screen], [SCREEN]))
    return Case(
        builder.add_conditional_edges(START, lambda _: [Send("each", task(n)) for n in "ab"])
    )


@pattern
def agents_side_by_side():
    builder = line(MessagesState, ("first", agent([screen], [SCREEN])))
    return Case(
        builder.add_node("second", reviewed([WIRE])).add_edge(START, "second"),
        task(),
        [asking(APPROVE)],
    )


@pattern
def agents_gathered_in_one_node():
    async def both(state):
        results = await asyncio.gather(*(agent([wire], [WIRE]).ainvoke(task(n)) for n in "aab"))
        return {"messages": [interrupt("Done?"), *(each["messages"][-1].text for each in results)]}

    return Case(line(MessagesState, both), {"messages": []}, ["yes"], is_async=True)


@pattern
def agents_in_a_parallel_runnable():
    both = RunnableParallel(a=agent([screen], [SCREEN]), b=agent([wire], [WIRE]))
    join = RunnableLambda(lambda found: {"messages": [found[n]["messages"][-1].text for n in "ab"]})
    return Case(line(MessagesState, ("both", both | join)), task())


@pattern
def structured_response_reaches_the_parent():
    class State(BaseModel):
        messages: Annotated[list[AnyMessage], add_messages]
        structured_response: Risk | None = None

    made = agent([], [("Risk", {"level": "low", "score": 1})], response_format=ToolStrategy(Risk))
    after = "after", lambda state: {"messages": [state.structured_response.level + interrupt("?")]}
    return Case(line(State, ("agent", made), after), {"messages": [HumanMessage("Go.")]}, ["!"])


@pattern
def subgraph_that_clears_the_conversation():
    @m.after_agent
    def keep_the_last(state, runtime):
        return {"messages": [RemoveMessage(id=REMOVE_ALL_MESSAGES), state["messages"][-1]]}

    return Case(
        line(MessagesState, ("agent", agent([screen], [SCREEN], middleware=[keep_the_last]))),
        task(),
    )


@pattern
def tool_node_in_a_pydantic_state():
    class State(BaseModel):
        chat: Annotated[list[AnyMessage], add_messages] = []
        customer: str = "C-1"

    @tool
    def whose(customer: Annotated[str, InjectedState("customer")]) -> str:
        """Name the customer."""
        return customer

    ask = "ask", lambda state: {"chat": [script([("whose", {})]).invoke("Go.")]}
    return Case(
        line(State, ask, ("tools", ToolNode([whose], messages_key="chat"))), {"customer": "C-2"}
    )


@pattern
def tools_that_hand_off_by_send():
    @tool
    def assign(name: str, runtime: ToolRuntime) -> Command:
        """Assign."""
        return Command(goto=[Send("worker", task(name))], graph=Command.PARENT)

    calls = [("assign", {"name": name}) for name in "ab"]
    inner = line(
        MessagesState,
        ("ask", lambda it: {"messages": [script(calls).invoke("Go.")]}),
        ("tools", ToolNode([assign])),
    )
    builder = StateGraph(MessagesState).add_node("desk", inner.compile(), destinations=("worker",))
    return Case(builder.add_edge(START, "desk").add_node("worker", agent([])), task())


@pattern
def agent_streamed_inside_a_node():
    made = reviewed([WIRE])

    def follow(state):
        *_, last = made.stream(state, stream_mode="values")
        return last

    async def watch(state):
        kinds = {event["event"] async for event in agent([]).astream_events(task())}
        return {"messages": [str("on_chain_end" in kinds)]}

    return Case(line(MessagesState, follow, watch), task(), [asking(APPROVE)], is_async=True)


@pattern
def model_that_keeps_its_place():
    call = AIMessage("", tool_calls=[{"name": "wire", "args": {"amount": 1}, "id": "same"}])
    model = GenericFakeChatModel(messages=iter([call, call.model_copy(), "Done."]))
    object.__setattr__(model, "bind_tools", lambda *args, **options: model)
    return Case(create_agent(model, [wire]), task(), varies_by_lease=True)


@pattern
def tool_selector():
    selector = m.LLMToolSelectorMiddleware(
        model=script([("ToolSelectionResponse", {"tools": ["screen"]})])
    )
    return Case(agent([screen, wire], [SCREEN], middleware=[selector]), task())


@pattern
def middleware_that_answers_for_a_tool():
    @m.wrap_tool_call
    async def cached(request, handler):
        if request.tool_call["name"] == "screen":
            return ToolMessage("known", tool_call_id=request.tool_call["id"])
        return await handler(
            request.override(tool_call=request.tool_call | {"args": {"amount": 2}})
        )

    return Case(agent([screen, wire], [SCREEN, WIRE], middleware=[cached]), task(), is_async=True)


@pattern
def deep_agent_with_memories_in_the_store():
    backend = CompositeBackend(
        StateBackend(), {"/memories/": StoreBackend(namespace=lambda _: ("ann",))}
    )
    write = ("write_file", {"file_path": "/memories/a.md", "content": "Likes tea"})
    steps = [write], [("grep", {"pattern": "tea", "path": "/memories/"})]
    return Case(deep(*steps, backend=backend, store=InMemoryStore()), task(), varies_by_lease=True)


@pattern
def deep_agent_with_parallel_subagents_and_files():
    write = ("write_file", {"file_path": "/notes.md", "content": "Seen"})
    helper = {"name": "helper", "description": "Helps.", "system_prompt": "Help.", "tools": [wire]}
    helper |= {"model": script([write], [WIRE], heard), "interrupt_on": {"wire": True}}
    calls = [("task", {"description": name, "subagent_type": "helper"}) for name in "ab"]
    return Case(
        deep(calls, [("ls", {"path": "/"})], subagents=[helper]), task(), [asking(APPROVE)] * 2
    )


@pattern
def deep_agent_with_a_result_too_large_for_its_prompt():
    @tool
    def dump() -> str:
        """Dump."""
        return "row\n" * 30_000

    return Case(create_deep_agent(script([("dump", {})], "Done."), [dump]), task())


@pattern
def task_that_fails_and_is_caught():
    @as_task
    def inner(amount):
        raise ValueError(wire.invoke({"amount": amount}))

    @as_task
    def outer(amount):
        try:
            return inner(amount).result()
        except ValueError as error:
            return str(error)

    @entrypoint()
    def work(amount):
        return [outer(amount).result(), interrupt("Go on?")]

    return Case(work, 3, ["yes"])
