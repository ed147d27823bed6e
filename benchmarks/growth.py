"""Ten times the work should cost ten times the CPU: wide fan-outs, long conversations, many gates.

python -m benchmarks.growth [ROUNDS] [WORDS IN A TRIAL'S NAME]

Each figure is the median of the rounds, in CPU seconds of this process. "Held" is the most CPU
that the shared event loop spent at a stretch in the large run, while other runs had to wait.
"""

import gc
import operator
import re
import statistics
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from typing import Annotated, Any, NamedTuple

from langchain_core.messages import AIMessage, AnyMessage
from langgraph.graph import END, START, StateGraph, add_messages
from langgraph.types import Send
from pydantic import BaseModel, create_model
from typing_extensions import TypedDict

from benchmarks.harness import scratch_database
from paraph import Paraph, Workflow
from paraph.nodes import approval

TARGET = 15


class Trial(NamedTuple):
    name: str
    size: int
    graph: StateGraph
    given: Callable[[int], dict[str, Any]]
    """The input for a size."""

    @property
    def id(self) -> str:
        return re.sub(r"\W+", "-", self.name)


class Item(TypedDict):
    index: int


class Note(BaseModel):
    role: str
    text: str


class Batch(TypedDict):
    items: list[Item]
    results: Annotated[list[int], operator.add]
    by_index: Annotated[dict[str, int], operator.or_]


class BatchModel(BaseModel):
    items: list[Item]
    results: Annotated[list[int], operator.add] = []


@dataclass
class BatchData:
    items: list[Item]
    results: Annotated[list[int], operator.add] = field(default_factory=list)


class Part(Item):
    results: Annotated[list[int], operator.add]


def read(state: Any, name: str) -> Any:
    return state[name] if isinstance(state, dict) else getattr(state, name)


def listed(item: Item) -> dict[str, Any]:
    return {"results": [item["index"]]}


async def listed_async(item: Item) -> dict[str, Any]:
    return listed(item)


def keyed(item: Item) -> dict[str, Any]:
    return {"by_index": {str(item["index"]): 1}}


def alone(state: type, node: Any) -> Any:
    return StateGraph(state).add_node("node", node).add_edge(START, "node").compile()


def fan_out(name: str, state: type, node: Any, size: int = 200) -> Trial:
    graph = StateGraph(state).add_node("each", node)
    graph.add_conditional_edges(
        START, lambda state: [Send("each", item) for item in read(state, "items")], ["each"]
    )
    return Trial(name, size, graph, lambda size: {"items": [{"index": n} for n in range(size)]})


def conversation(name: str, item: Any, reducer: Any, say: Callable[[str], Any]) -> Iterator[Trial]:
    """One message of 500 bytes a step, in a loop that a conditional edge ends."""
    fields = {"turns": int, "messages": Annotated[list[item], reducer]}

    def speak(state):
        return {"messages": [say(f"{len(read(state, 'messages')):0500}")]}

    def again(state):
        return "speak" if len(read(state, "messages")) < read(state, "turns") else END

    states = {"TypedDict": TypedDict("Talk", fields), "pydantic": create_model("Talk", **fields)}
    for kind, state in states.items():
        graph = StateGraph(state).add_node(speak).add_edge(START, "speak")
        graph.add_conditional_edges("speak", again, ["speak", END])
        yield Trial(f"{name}, {kind}", 50, graph, lambda size: {"turns": size, "messages": []})


TRIALS = [
    fan_out("Send, async nodes, pydantic", BatchModel, listed_async),
    fan_out("Send, def nodes, TypedDict", Batch, listed),
    fan_out("Send, def nodes, dataclass", BatchData, listed),
    fan_out("Send, merging dicts", Batch, keyed),
    fan_out("Send to a subgraph, pydantic", BatchModel, alone(Part, listed)),
    *conversation("Messages as text", str, operator.add, str),
    *conversation("Messages as dicts", dict, operator.add, lambda t: {"role": "ai", "text": t}),
    *conversation("Messages as models", Note, operator.add, lambda t: Note(role="ai", text=t)),
    *conversation("add_messages", AnyMessage, add_messages, AIMessage),
    fan_out("Gates decided in turn", Batch, alone(Item, approval(show="index", approve=END)), 8),
]


@contextmanager
def watching(app: Paraph) -> Iterator[list[float]]:
    """Collect the CPU time that the event loop spends between turns of a 10 ms timer."""
    loop, stretches, ended = app._engine.threads.loop.asyncio, [0.0], False

    def turn(last: float | None = None) -> None:
        now = time.thread_time()
        stretches.append(now - (last or now))
        if not ended:
            loop.call_later(0.01, turn, now)

    loop.call_soon_threadsafe(turn)
    yield stretches
    ended = True


def cpu_of(app: Paraph, trial: Trial, size: int) -> float:
    given = trial.given(size)
    gc.collect()
    began = time.process_time()
    run = app.start(trial.id, given)
    if run.gates:
        began = time.process_time()
    for gate in run.gates:
        app.decide(gate.id, "approve", actor="officer")
        run = app.resume(run.thread_id)
    assert run.status == "done", run.error
    return time.process_time() - began


def measure(url: str, trial: Trial, rounds: int) -> str:
    with Paraph([Workflow(trial.id, trial.graph)], database_url=url) as app:
        cpu_of(app, trial, 2)
        sizes = (trial.size, 10 * trial.size)
        taken = [[cpu_of(app, trial, size) for size in sizes] for _ in range(rounds)]
        with watching(app) as stretches:  # The timer costs CPU, so it gets a run of its own.
            cpu_of(app, trial, sizes[1])
    small, large = map(statistics.median, zip(*taken, strict=True))
    return (
        f"{trial.name:32} {sizes[0]:4}: {small:5.2f} s {sizes[1]:5}: {large:5.2f} s  "
        f"{large / small:4.1f}x  held {max(stretches):.2f} s"
        + ("  MISSED" if large > TARGET * small else "")
    )


def main(rounds: str = "3", words: str = "") -> None:
    with scratch_database() as url:
        for trial in TRIALS:
            if words in trial.name:
                print(measure(url, trial, int(rounds)), flush=True)


if __name__ == "__main__":
    main(*sys.argv[1:])
