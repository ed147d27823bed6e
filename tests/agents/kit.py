"""A model that needs no memory, a few tools, and the moves that tests make on agents."""

import json
from typing import Any
from uuid import uuid4

from langchain.agents import create_agent
from langchain_core.language_models import BaseChatModel
from langchain_core.messages import AIMessage, AIMessageChunk
from langchain_core.outputs import ChatGeneration, ChatGenerationChunk, ChatResult
from langchain_core.tools import tool
from langgraph.graph import START, MessagesState, StateGraph
from langgraph.types import RetryPolicy

from paraph import Workflow
from tests.support import outside

USAGE = {"input_tokens": 100, "output_tokens": 10, "total_tokens": 110}
RETRY = {"retry_policy": RetryPolicy(initial_interval=0, jitter=False, retry_on=Exception)}


class Script(BaseChatModel):
    """Goes by the replies that its prompt already has, so it is the same in any process.

    A step is text, a list of (tool, arguments), an exception, or a function of the messages.
    """

    steps: list[Any]

    @property
    def _llm_type(self):
        return "scripted"

    def bind_tools(self, tools, **options):
        return self.bind(tools=[{"name": getattr(each, "name", "tool")} for each in tools])

    def _generate(self, messages, stop=None, run_manager=None, **options):
        turn = sum(message.type == "ai" for message in messages)
        outside.record("model", turn)
        step = self.steps[min(turn, len(self.steps) - 1)]
        step = step(messages) if callable(step) else step
        if isinstance(step, Exception):
            raise step
        asked = [] if isinstance(step, str) else step
        calls = [{"name": n, "args": a, "id": f"c{turn}_{i}"} for i, (n, a) in enumerate(asked)]
        reply = AIMessage("" if asked else step, tool_calls=calls, usage_metadata=USAGE)
        return ChatResult(generations=[ChatGeneration(message=reply)])


class Fresh(Script):
    """Gives each tool call a random id, as providers do."""

    def _generate(self, *args, **options):
        result = super()._generate(*args, **options)
        for call in result.generations[0].message.tool_calls:
            call["id"] = uuid4().hex
        return result


class Streaming(Script):
    def _stream(self, messages, stop=None, run_manager=None, **options):
        reply = self._generate(messages).generations[0].message
        for word in reply.content.split(" ") if reply.content else ():
            yield ChatGenerationChunk(message=AIMessageChunk(f"{word} "))
        calls = [
            {"name": call["name"], "args": json.dumps(call["args"]), "id": call["id"], "index": n}
            for n, call in enumerate(reply.tool_calls)
        ]
        last = AIMessageChunk("", tool_call_chunks=calls, usage_metadata=USAGE)
        yield ChatGenerationChunk(message=last)


def script(*steps):
    return Script(steps=list(steps))


def heard(messages):
    """A step that repeats the prompt, so that a result shows what the model was sent."""
    return " | ".join(f"{each.type}:{each.text}" for each in messages if each.type != "system")


@tool
def screen(name: str) -> str:
    """Screen a name."""
    outside.record("tool", f"screen {name}")
    return f"{name} is clear"


@tool
def wire(amount: int, to: str = "Acme") -> str:
    """Send money."""
    outside.record("tool", f"wire {amount} {to}")
    return f"sent {amount}"


WIRE, SCREEN = ("wire", {"amount": 9000}), ("screen", {"name": "Acme"})


def task(text="Go."):
    return {"messages": [{"role": "user", "content": text}]}


def agent(tools, *steps, **options):
    return create_agent(script(*steps, heard), tools, **options)


def line(state, *nodes, **schemas):
    """A graph whose nodes, each a function or a (name, action), follow one another."""
    builder, last = StateGraph(state, **schemas), START
    for node in nodes:
        name, action, *options = node if isinstance(node, tuple) else (node.__name__, node)
        builder.add_node(name, action, **dict(*options)).add_edge(last, name)
        last = name
    return builder


def placed(made, where):
    """The agent as the workflow itself, as a subgraph, or called by a node."""

    async def call_async(state):
        return await made.ainvoke(state)

    if where == "top":
        return made
    action = {"subgraph": made, "invoke": lambda state: made.invoke(state), "ainvoke": call_async}
    return line(MessagesState, ("agent", action[where]))


PLACES = ("top", "subgraph", "invoke", "ainvoke")


def flow(made, where="top", **options):
    return Workflow("flow", placed(made, where), **options)


def start(app, given=None, thread="t"):
    return app.start("flow", given or task(), thread_id=thread, actor="analyst")


def acts():
    return outside.seen("tool")


def said(run):
    assert run.status == "done", (run.status, run.error, run.gates)
    return run.output["messages"][-1].text
