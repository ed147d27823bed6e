"""`create_agent`, its middleware, and deep agents."""

import json
from dataclasses import dataclass
from typing import NotRequired

from deepagents import create_deep_agent
from langchain.agents import AgentState, create_agent
from langchain.agents import middleware as m
from langchain.agents.structured_output import ProviderStrategy, ToolStrategy
from langchain.tools import ToolRuntime, tool
from langchain_core.messages import AIMessage, RemoveMessage, ToolMessage
from langgraph.checkpoint.memory import InMemorySaver
from langgraph.graph import MessagesState
from pydantic import BaseModel
from typing_extensions import TypedDict

from tests.agents.kit import (
    PLACES,
    SCREEN,
    WIRE,
    agent,
    heard,
    line,
    placed,
    screen,
    script,
    task,
    wire,
)
from tests.agents.patterns import PATTERNS, Case, pattern
from tests.support import outside

APPROVE = {"type": "approve"}


def edit(name="wire", /, **args):
    return {"type": "edit", "edited_action": {"name": name, "args": args}}


def asking(*decisions):
    return {"decisions": list(decisions)}


def reviewed(*steps, **options):
    ask = m.HumanInTheLoopMiddleware({"wire": True, "screen": False}, **options)
    return agent([screen, wire], *steps, middleware=[ask])


def deep(*steps, **options):
    return create_deep_agent(script(*steps, heard), [screen, wire], **options)


def in_every_place(make):
    for where in PLACES:

        def case(where=where):
            made = make()
            made.graph, made.is_async = placed(made.graph, where), where == "ainvoke"
            return made

        PATTERNS[f"{make.__name__}_{where}"] = case


@in_every_place
def agent_with_tools():
    return Case(agent([screen, wire], [SCREEN], [SCREEN, WIRE]), task())


@in_every_place
def approved_then_edited():
    return Case(reviewed([WIRE], [SCREEN, WIRE]), task(), [asking(APPROVE), asking(edit(amount=5))])


@in_every_place
def deep_agent_that_pauses():
    made = deep([SCREEN], [WIRE], interrupt_on={"wire": True})
    return Case(made, task("Never call the customer."), [asking(APPROVE)])


@pattern
def agent_with_no_tools():
    return Case(agent([], system_prompt="Be brief."), {"messages": [("user", "Hello")]})


@pattern
def rejected_with_a_message():
    return Case(reviewed([WIRE]), task(), [asking({"type": "reject", "message": "Too much."})])


@pattern
def answered_in_the_tools_place():
    return Case(reviewed([WIRE]), task(), [asking({"type": "respond", "message": "By hand."})])


@pattern
def several_calls_in_one_request():
    calls = [WIRE, ("wire", {"amount": 1}), ("wire", {"amount": 2})]
    return Case(reviewed(calls), task(), [asking(APPROVE, {"type": "reject"}, edit(amount=3))])


@pattern
def edited_into_another_tool():
    return Case(reviewed([WIRE]), task(), [asking(edit("screen", name="Bo"))])


@pattern
def reviewed_call_by_call():
    made = reviewed([WIRE], [WIRE], interrupt_mode="per_call")
    return Case(made, task(), [edit(amount=7), {"type": "reject", "message": "No."}])


class Risk(BaseModel):
    level: str
    score: int


@dataclass
class RiskRecord:
    level: str


class RiskDict(TypedDict):
    level: str


@pattern
def structured_by_tool():
    steps = [SCREEN], [("Risk", {"level": "low"})], [("Risk", {"level": "low", "score": 2})]
    return Case(agent([screen], *steps, response_format=ToolStrategy(Risk)), task())


@pattern
def structured_by_provider():
    reply = json.dumps({"level": "high", "score": 9})
    return Case(agent([], reply, response_format=ProviderStrategy(Risk)), task())


@pattern
def structured_as_one_of_several():
    form = ToolStrategy(RiskRecord | RiskDict)
    return Case(agent([], [("RiskRecord", {"level": "low"})], response_format=form), task())


@pattern
def structured_inside_a_node():
    class Local(BaseModel):
        level: str

    class State(TypedDict, total=False):
        level: str

    ask = [m.HumanInTheLoopMiddleware({"wire": True})]
    steps = [WIRE], [("Local", {"level": "low"})]
    made = agent([wire], *steps, response_format=ToolStrategy(Local), middleware=ask)

    def assess(state):
        return {"level": made.invoke(task())["structured_response"].level}

    return Case(line(State, assess), {}, [asking(APPROVE)])


@dataclass
class Desk:
    officer: str


@pattern
def dynamic_prompt_from_context():
    @m.dynamic_prompt
    def prompt(request):
        return f"You work for {request.runtime.context.officer}."

    model = script(lambda messages: messages[0].text)
    made = create_agent(model, [], middleware=[prompt], context_schema=Desk)
    return Case(made, task(), context=Desk("Ann"))


@pattern
def sync_model_wrapper():
    @m.wrap_model_call
    def swap(request, handler):
        return handler(request.override(model=script("the other model")))

    return Case(agent([], middleware=[m.ModelRetryMiddleware(), swap]), task())


@pattern
def async_model_wrapper():
    @m.wrap_model_call
    async def twice(request, handler):
        await handler(request)
        return await handler(request)

    return Case(agent([screen], [SCREEN], middleware=[twice]), task(), is_async=True)


@tool
def faulty(name: str) -> str:
    """Fail."""
    outside.record("tool", "faulty")
    raise KeyError(name)


@pattern
def sync_tool_wrapper_that_handles_errors():
    @m.wrap_tool_call
    def forgive(request, handler):
        try:
            return handler(request)
        except KeyError as error:
            return ToolMessage(f"No {error} ({error!r})", tool_call_id=request.tool_call["id"])

    return Case(agent([faulty], [("faulty", {"name": "x"})], middleware=[forgive]), task())


@pattern
def hooks_with_state_of_their_own():
    class Counted(AgentState):
        turns: NotRequired[int]

    @m.before_model(state_schema=Counted)
    def count(state, runtime):
        return {"turns": state.get("turns", 0) + 1}

    @m.after_agent
    def sign(state, runtime):
        return {"messages": [AIMessage("Signed.")]}

    return Case(agent([screen], [SCREEN], middleware=[count, sign]), task())


@pattern
def hook_that_jumps_to_the_end():
    @m.before_model(can_jump_to=["end"])
    def enough(state, runtime):
        if len(state["messages"]) > 4:
            return {"messages": [AIMessage("Enough.")], "jump_to": "end"}
        return None

    return Case(agent([screen], *[[SCREEN]] * 5, middleware=[enough]), task())


@pattern
def hook_that_removes_messages():
    @m.after_agent
    def forget(state, runtime):
        return {"messages": [RemoveMessage(id=each.id) for each in state["messages"][1:3]]}

    return Case(agent([screen], [SCREEN], middleware=[forget]), task())


@pattern
def summarization():
    summary = m.SummarizationMiddleware(
        script("So far."), trigger=("messages", 3), keep=("messages", 1)
    )
    return Case(
        create_agent(script(heard), [], middleware=[summary]), task(), turns=[task("More.")] * 2
    )


@pattern
def model_call_limit():
    limit = m.ModelCallLimitMiddleware(run_limit=2, exit_behavior="end")
    made = agent([screen], *[[SCREEN]] * 5, middleware=[limit])
    return Case(made, task(), varies_by_lease=True)


@pattern
def tool_call_limit():
    limit = m.ToolCallLimitMiddleware(tool_name="screen", thread_limit=1)
    return Case(agent([screen], [SCREEN], [SCREEN], middleware=[limit]), task())


@pattern
def model_fallback():
    fallback = m.ModelFallbackMiddleware(script([SCREEN], heard))
    made = create_agent(script(ConnectionError("down")), [screen], middleware=[fallback])
    return Case(made, task())


@pattern
def model_retry():
    retry = m.ModelRetryMiddleware(max_retries=1, initial_delay=0, jitter=False)
    return Case(create_agent(script(ConnectionError("down")), [], middleware=[retry]), task())


@pattern
def tool_retry():
    retry = m.ToolRetryMiddleware(max_retries=2, initial_delay=0, jitter=False)
    return Case(agent([faulty], [("faulty", {"name": "x"})], middleware=[retry]), task())


@pattern
def personal_data_is_redacted():
    made = agent([], middleware=[m.PIIMiddleware("email", strategy="redact")])
    return Case(made, task("Write to ann@example.com."))


@pattern
def to_do_list():
    todos = [("write_todos", {"todos": [{"content": "Screen", "status": "pending"}]})]
    return Case(agent([], todos, middleware=[m.TodoListMiddleware()]), task())


@pattern
def context_editing():
    clear = m.ContextEditingMiddleware(edits=[m.ClearToolUsesEdit(trigger=1, keep=1)])
    return Case(agent([screen], [SCREEN], [SCREEN], middleware=[clear]), task())


@pattern
def emulated_tool():
    emulator = m.LLMToolEmulator(model=script("pretend"))
    return Case(agent([wire], [WIRE], middleware=[emulator]), task())


@pattern
def custom_state():
    class Customer(AgentState):
        customer: str

    @tool
    def whose(runtime: ToolRuntime) -> str:
        """Name the customer."""
        return runtime.state["customer"]

    return Case(
        agent([whose], [("whose", {})], state_schema=Customer), task() | {"customer": "C-1"}
    )


@pattern
def conversation_of_three_turns():
    made = agent([screen], [SCREEN], checkpointer=InMemorySaver())
    return Case(made, task("One."), turns=[task("Two."), task("Three.")])


@pattern
def agent_as_a_tool():
    inner = reviewed([WIRE])

    @tool
    def pay(request: str) -> str:
        """Have the payments agent do it."""
        return inner.invoke(task(request))["messages"][-1].text

    return Case(agent([pay], [("pay", {"request": "Pay."})]), task(), [asking(APPROVE)])


@pattern
def two_agents_in_turn():
    first, second = agent([screen], [SCREEN], name="first"), reviewed("", "", [WIRE])
    graph = line(MessagesState, ("first", first), ("second", second))
    return Case(graph, task(), [asking(APPROVE)])


@pattern
def breakpoint_before_tools():
    return Case(agent([wire], [WIRE], interrupt_before=["tools"]), task(), [None])


@pattern
def deep_agent_with_files():
    write = ("write_file", {"file_path": "/memo.md", "content": "Draft"})
    change = ("edit_file", {"file_path": "/memo.md", "old_string": "Draft", "new_string": "Final"})
    read = ("read_file", {"file_path": "/memo.md"})
    made = deep([write], [change], [WIRE], [read], interrupt_on={"wire": True})
    return Case(made, task(), [asking(APPROVE)], turns=[task("Again.")])


@pattern
def deep_agent_with_a_subagent():
    payer = {"name": "payer", "description": "Pays.", "system_prompt": "Pay.", "tools": [wire]}
    payer |= {"model": script([WIRE], heard), "interrupt_on": {"wire": True}}
    hand_over = ("task", {"description": "Pay Acme.", "subagent_type": "payer"})
    return Case(deep([hand_over], subagents=[payer]), task(), [asking(edit(amount=1))])
