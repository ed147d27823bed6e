"""`ToolNode`, the ways to write a tool, and models that a node calls by itself."""

import asyncio
import warnings
from typing import Annotated, Literal

from langchain.agents import AgentState
from langchain.tools import InjectedState, InjectedStore, ToolRuntime
from langchain_core.documents import Document
from langchain_core.language_models import FakeListLLM
from langchain_core.messages import AIMessage, ToolMessage
from langchain_core.output_parsers import StrOutputParser
from langchain_core.prompts import ChatPromptTemplate
from langchain_core.tools import BaseTool, InjectedToolCallId, StructuredTool, ToolException, tool
from langgraph.graph import START, MessagesState, StateGraph
from langgraph.prebuilt import ToolNode, create_react_agent, tools_condition
from langgraph.store.base import BaseStore
from langgraph.store.memory import InMemoryStore
from langgraph.types import Command, interrupt
from pydantic import BaseModel, Field

from tests.agents.kit import SCREEN, WIRE, Streaming, agent, heard, line, screen, script, task, wire
from tests.agents.patterns import Case, pattern
from tests.support import outside


def looping(tools, *steps, **options):
    model = script(*steps, heard)
    builder = StateGraph(MessagesState)
    builder.add_node("model", lambda state: {"messages": [model.invoke(state["messages"])]})
    builder.add_node("tools", ToolNode(tools, **options))
    builder.add_edge(START, "model").add_edge("tools", "model")
    return builder.add_conditional_edges("model", tools_condition)


@pattern
def tool_node_with_parallel_calls():
    return Case(looping([screen, wire], [SCREEN, WIRE, WIRE]), task())


@pattern
def unknown_tool_and_invalid_arguments():
    return Case(looping([wire], [("nothing", {}), ("wire", {"amount": "much"})]), task())


@tool
def refusing(reason: str) -> str:
    """Fail."""
    outside.record("tool", "refusing")
    raise ValueError(reason)


@pattern
def tool_node_handles_errors():
    return Case(
        looping([refusing], [("refusing", {"reason": "no"})], handle_tool_errors=True), task()
    )


@pattern
def tool_handles_its_own_exception():
    def look(name: str) -> str:
        """Look."""
        raise ToolException(f"{name} is unknown")

    made = StructuredTool.from_function(look, handle_tool_error=True)
    return Case(agent([made], [("look", {"name": "x"})]), task())


@pattern
def tool_that_raises_a_validation_error():
    class Reply(BaseModel):
        code: int

    @tool
    def parse(text: str) -> str:
        """Parse."""
        return str(Reply(code=text))

    return Case(agent([parse], [("parse", {"text": "x"})]), task())


@pattern
def async_tools():
    @tool
    async def slow(seconds: float) -> str:
        """Wait."""
        await asyncio.sleep(seconds)
        outside.record("tool", seconds)
        return f"after {seconds}"

    calls = [("slow", {"seconds": 0.05}), ("slow", {"seconds": 0})]
    return Case(looping([slow], calls), task(), is_async=True)


@tool
def confirm(what: str) -> str:
    """Ask first."""
    answer = interrupt(f"Allow {what}?")
    outside.record("tool", f"confirmed {what}")
    return answer


@pattern
def tool_that_asks():
    return Case(
        agent([confirm], [("confirm", {"what": "a"})], [("confirm", {"what": "a"})]),
        task(),
        ["yes", "no"],
    )


@pattern
def tool_that_asks_beside_one_that_acts():
    return Case(agent([confirm, wire], [WIRE, ("confirm", {"what": "a"})]), task(), ["yes"])


class Named(AgentState):
    name: str


@pattern
def tool_that_updates_the_state():
    @tool
    def rename(name: str, call: Annotated[str, InjectedToolCallId]) -> Command:
        """Rename."""
        return Command(update={"name": name, "messages": [ToolMessage("Done.", tool_call_id=call)]})

    return Case(agent([rename], [("rename", {"name": "Bo"})], state_schema=Named), task())


@pattern
def injected_state():
    @tool
    def count(messages: Annotated[list, InjectedState("messages")]) -> int:
        """Count."""
        return len(messages)

    return Case(looping([count], [("count", {})], [("count", {})]), task())


@pattern
def injected_store():
    @tool
    def remember(fact: str, store: Annotated[BaseStore, InjectedStore()]) -> str:
        """Remember."""
        store.put(("facts",), fact, {"fact": fact})
        return str(sorted(item.key for item in store.search(("facts",))))

    steps = [("remember", {"fact": "a"})], [("remember", {"fact": "b"})]
    return Case(agent([remember], *steps, store=InMemoryStore()), task(), varies_by_lease=True)


@pattern
def tool_runtime():
    @tool
    def where(runtime: ToolRuntime[dict]) -> str:
        """Say where."""
        runtime.stream_writer("looking")
        return f"{runtime.context['desk']} {runtime.tool_call_id} {len(runtime.state['messages'])}"

    return Case(agent([where], [("where", {})]), task(), context={"desk": "EU"})


@pattern
def hand_off_to_another_agent():
    @tool
    def transfer(runtime: ToolRuntime) -> Command:
        """Hand off."""
        reply = ToolMessage("Handed off.", tool_call_id=runtime.tool_call_id)
        update = {"messages": [*runtime.state["messages"], reply]}
        return Command(goto="payer", update=update, graph=Command.PARENT)

    builder = StateGraph(MessagesState).add_edge(START, "desk")
    builder.add_node("desk", agent([transfer], [("transfer", {})]), destinations=("payer",))
    return Case(builder.add_node("payer", agent([wire], "", [WIRE])), task())


class Hit(BaseModel):
    list_name: str


@pattern
def artifacts_and_documents():
    @tool(response_format="content_and_artifact")
    def search(query: str):
        """Search."""
        return "Two hits.", [Document("Acme Ltd", metadata={"page": 1}), Hit(list_name="OFAC")]

    # After a pause, the stock saver would give the artifacts back as dicts.
    steps = [("confirm", {"what": "it"})], [("search", {"query": "Acme"})]
    return Case(agent([search, confirm], *steps), task(), ["yes"])


@pattern
def return_direct():
    made = wire.model_copy(update={"return_direct": True})
    return Case(agent([made], [WIRE]), task())


@pattern
def tool_as_a_class_with_a_nested_schema():
    class Payee(BaseModel):
        name: str
        kind: Literal["firm", "person"] = "firm"

    class Arguments(BaseModel):
        payee: Payee
        amount: int = Field(gt=0)

    class Pay(BaseTool):
        name: str = "pay"
        description: str = "Pay."
        args_schema: type[BaseModel] = Arguments

        def _run(self, payee, amount):
            return {"paid": payee.name, "kind": payee.kind, "amount": amount}

    return Case(agent([Pay()], [("pay", {"payee": {"name": "Acme"}, "amount": 3})]), task())


@pattern
def tool_with_a_json_schema_and_content_blocks():
    schema = {"type": "object", "properties": {"text": {"type": "string"}}}
    made = StructuredTool(
        name="echo",
        description="Echo.",
        args_schema=schema,
        func=lambda text: [{"type": "text", "text": text}],
    )
    return Case(agent([made], [("echo", {"text": "Grüße"})]), task())


@pattern
def prebuilt_react_agent():
    with warnings.catch_warnings(action="ignore"):  # It is deprecated.
        made = create_react_agent(script([SCREEN, WIRE], heard), [screen, wire])
    return Case(made, task(), varies_by_lease=True)


@pattern
def loop_written_by_hand():
    model = script([SCREEN], [SCREEN], heard)

    def work(state):
        messages = list(state["messages"])
        while (reply := model.invoke(messages)).tool_calls:
            messages += [reply, *map(screen.invoke, reply.tool_calls)]
        return {"messages": [*messages, reply]}

    return Case(line(MessagesState, work), task())


@pattern
def chain_batch_and_fallback():
    model = script(ConnectionError("down")).with_fallbacks([script(heard)])
    chain = ChatPromptTemplate([("user", "Check {name}.")]) | model | StrOutputParser()

    def work(state):
        return {"messages": [*map(AIMessage, chain.batch([{"name": "A"}, {"name": "B"}]))]}

    return Case(line(MessagesState, work), task())


@pattern
def model_streamed_in_a_node():
    model = Streaming(steps=["one two three"])

    def whole(state):
        return {"messages": [AIMessage("/".join(chunk.text for chunk in model.stream("Count.")))]}

    async def begun(state):
        chunks = model.astream("Count.")
        first = await anext(chunks)
        await chunks.aclose()
        return {"messages": [AIMessage(first.text)]}

    return Case(line(MessagesState, whole, begun), task(), is_async=True)


@pattern
def sync_calls_in_an_async_node():
    async def careless(state):
        found = screen.invoke({"name": "Acme"})
        return {"messages": [script(heard).invoke(found)]}

    return Case(line(MessagesState, careless), task(), is_async=True)


@pattern
def completion_model():
    def complete(state):
        return {"messages": [AIMessage(FakeListLLM(responses=["and so on"]).invoke("Go on"))]}

    return Case(line(MessagesState, complete), task())
