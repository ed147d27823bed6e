"""The parts of LangGraph that Paraph uses and that LangGraph does not promise to keep.

If one of these fails after an upgrade, mend the module that its comment names.
"""

import asyncio
import dataclasses
import inspect
import operator
from typing import Annotated, TypedDict

import pytest
from langchain_core.runnables import RunnableLambda
from langgraph._internal import _constants as keys
from langgraph._internal._config import recast_checkpoint_ns
from langgraph.channels import BinaryOperatorAggregate, LastValue, LastValueAfterFinish
from langgraph.channels.binop import _get_overwrite
from langgraph.checkpoint.memory import InMemorySaver
from langgraph.config import get_config
from langgraph.errors import ParentCommand
from langgraph.graph import START, StateGraph
from langgraph.pregel._checkpoint import empty_checkpoint
from langgraph.pregel._loop import PregelLoop
from langgraph.types import Command, Overwrite, Send, interrupt

from paraph.engine.langgraph.answers import _variables_of
from paraph.engine.langgraph.channels import ROUTE
from paraph.engine.langgraph.graphs import ERROR_HANDLER
from tests.workflows.graphs import chain, parallel, writes


class State(TypedDict, total=False):
    word: str
    log: Annotated[list[str], operator.add]


class Spy(InMemorySaver):
    def __init__(self):
        super().__init__()
        self.calls, self.paths = [], []

    async def aput_writes(self, config, writes, task_id, task_path=""):
        self.paths.append(task_path)
        self.calls.append([channel for channel, _ in writes])
        await asyncio.sleep(0)
        self.calls.append("yielded")

    async def aput(self, config, checkpoint, metadata, new_versions):
        self.calls.append(f"checkpoint {metadata['step']}")
        return await super().aput(config, checkpoint, metadata, new_versions)


def drive(compiled, saver=None):
    config = {"configurable": {"thread_id": "t", keys.CONFIG_KEY_CHECKPOINTER: saver or Spy()}}
    return asyncio.run(compiled.ainvoke({"word": "given"}, config, durability="sync"))


def test_a_builder_shows_its_parts():  # graphs.py, and engine/program.py
    async def node(state):
        return None

    graph = parallel(State, a=node, b=node).add_node("c", node).add_edge(["a", "b"], "c")
    assert graph._all_edges == {(START, "a"), (START, "b"), ("a", "c"), ("b", "c")}
    assert graph.nodes["a"].runnable.afunc is node
    assert {"ends", "timeout", "retry_policy", "defer", "error_handler_node"} <= {
        field.name for field in dataclasses.fields(graph.nodes["a"])
    }
    # A new kind of default may need to be kept off subgraphs.
    defaults = {field.name for field in dataclasses.fields(graph._node_defaults)}
    assert defaults == {"retry_policy", "cache_policy", "error_handler", "timeout"}
    assert [type(each) for each in graph.channels.values()] == [LastValue, BinaryOperatorAggregate]
    assert (graph.compiled, graph.compile().builder.compiled) == (False, True)


def test_a_compiled_node_can_be_replaced_and_its_first_writer_applies_output():  # step.py
    compiled = chain(State, a=writes(word="original"), b=writes()).compile()
    node, sent = compiled.nodes["a"], []

    async def replacement(state, config):
        config["configurable"][keys.CONFIG_KEY_SEND] = sent.append
        for writer in node.writers:
            await writer.ainvoke([Command(update=[("word", "new")]), Command(goto="x")], config)

    node.node = RunnableLambda(replacement)
    assert drive(compiled)["word"] == "given"
    assert sent == [[("word", "new"), (f"{ROUTE}x", None)], [(f"{ROUTE}b", None)]]


def test_a_compiled_graph_takes_other_mappers_and_channels():  # sharing.py
    seen = []

    class Channel(BinaryOperatorAggregate):
        def update(self, values):
            seen.append(list(values))
            return super().update(values)

    graph = parallel(State, a=lambda state: {"log": [state["word"]]}, b=writes(log=["b"]))
    compiled = graph.compile()
    assert (compiled.nodes["a"].mapper, compiled.nodes["a"].channels) == (None, ["word", "log"])
    compiled.nodes["a"].mapper = lambda values: {"word": values["word"].upper()}
    compiled.channels["log"] = Channel(list, operator.add)
    assert drive(compiled)["log"] == ["GIVEN", "b"]
    assert [["GIVEN"], ["b"]] in seen


def test_a_task_knows_its_place_and_can_read_its_graph():  # step.py
    seen = []

    def look(state, config):
        internals, metadata = config["configurable"], config["metadata"]
        task = internals[keys.CONFIG_KEY_TASK_ID]
        assert internals["checkpoint_ns"] == f"look:{task}"
        assert recast_checkpoint_ns(internals["checkpoint_ns"]) == "look"
        values = internals[keys.CONFIG_KEY_READ](["word"], False)
        seen.append((metadata["langgraph_step"], *metadata["langgraph_path"][:2], values))

    graph = StateGraph(State).add_node(look)
    drive(graph.add_conditional_edges(START, lambda state: [Send("look", {})]).compile())
    assert seen == [(1, keys.PUSH, 0, {"word": "given"})]


def test_a_parent_command_is_addressed_to_the_subgraphs_node():  # step.py
    inner = chain(State, leave=lambda state: Command(graph=Command.PARENT)).compile()

    async def outer(state, config):
        with pytest.raises(ParentCommand) as raised:
            await inner.ainvoke(state, config)
        return {"word": recast_checkpoint_ns(raised.value.args[0].graph)}

    assert drive(chain(State, outer=outer).compile())["word"] == "outer"


def test_an_overwrite_silences_later_writes_in_its_step():  # channels.py
    graph = parallel(State, a=writes(log=Overwrite(["a"])), b=writes(log=["b"]))
    assert drive(graph.compile())["log"] == ["a"]


def test_a_dict_can_be_an_overwrite():  # channels.py
    assert _get_overwrite({"__overwrite__": 1}) == _get_overwrite(Overwrite(1)) == (True, 1)


def test_a_steps_checkpoint_follows_its_last_writes_at_once():  # checkpoints/saver.py
    saver = Spy()
    drive(chain(State, a=writes(word="a")).compile(), saver)
    assert saver.calls[-3:] == [["word"], "checkpoint 1", "yielded"]
    assert saver.paths[0].endswith(START)


def test_errors_and_their_handlers_are_marked():  # checkpoints/saver.py
    saver = Spy()
    graph = StateGraph(State).add_edge(START, "a")
    drive(graph.add_node("a", lambda s: 1 / 0, error_handler=writes(word="x")).compile(), saver)
    assert [spec.is_error_handler for spec in graph.nodes.values()].count(True) == 1
    assert [ERROR_HANDLER in path for path in saver.paths] == [False, False, True]
    assert any(keys.ERROR in call for call in saver.calls if isinstance(call, list))


@pytest.mark.parametrize("invoked", [False, True])
def test_a_scratchpad_can_answer_and_see_the_question(invoked):  # answers.py
    def answer(consume):
        call = _variables_of(interrupt.__code__)
        assert {"scratchpad", "adapter", "response_schema", "conf"} <= call.keys()
        return f"{call['idx']} {call['value']}"

    def ask(state):
        return {"log": [interrupt("a?"), interrupt("b?")]}

    def node(state):
        internals = get_config()["configurable"]
        internals[keys.CONFIG_KEY_SCRATCHPAD] = dataclasses.replace(
            internals[keys.CONFIG_KEY_SCRATCHPAD], get_null_resume=answer
        )
        return chain(State, ask=ask).compile().invoke({}) if invoked else ask(state)

    assert drive(chain(State, node=node).compile())["log"] == ["0 a?", "1 b?"]


def test_a_scratchpad_numbers_an_invoked_graph_and_can_see_its_input():  # answers.py
    def number():
        loop = _variables_of(inspect.unwrap(PregelLoop.__init__).__code__)
        return len(loop["input"]["word"]) if "look" in loop["nodes"] else 0

    def look(state, config):
        return {"word": config["configurable"]["checkpoint_ns"].split("|")[-2]}

    def node(state):
        internals = get_config()["configurable"]
        internals[keys.CONFIG_KEY_SCRATCHPAD] = dataclasses.replace(
            internals[keys.CONFIG_KEY_SCRATCHPAD], subgraph_counter=number
        )
        return chain(State, look=look).compile().invoke(state)

    assert drive(chain(State, node=node).compile())["word"] == "5"


def test_a_checkpoint_made_by_hand_says_what_runs_next():  # checkpoints.py
    graph = StateGraph(State).add_edge(START, "a")
    for name in ("a", "b", "sent", "joined", "deferred"):
        graph.add_node(name, writes(log=[name]), defer=name == "deferred")
    compiled = graph.add_edge(["a", "b"], "joined").compile(InMemorySaver())
    assert isinstance(compiled.channels[f"{ROUTE}deferred"], LastValueAfterFinish)
    values = {
        f"{ROUTE}b": None,
        f"{ROUTE}deferred": (None, True),
        keys.TASKS: [Send("sent", {})],
        "join:a+b:joined": {"a"},
    }
    versions = dict.fromkeys(values, compiled.checkpointer.get_next_version(None, None))
    checkpoint = empty_checkpoint() | {
        "channel_values": values,
        "channel_versions": versions,
        "updated_channels": sorted(values),
    }
    config = {"configurable": {"thread_id": "t", "checkpoint_ns": ""}}
    metadata = {"source": "update", "step": 1, "parents": {}}
    compiled.checkpointer.put(config, checkpoint, metadata, versions)
    assert compiled.invoke(None, config)["log"] == ["b", "deferred", "sent", "joined"]
