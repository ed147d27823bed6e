"""A faulty graph is refused when it is defined, and the message names the node."""

import operator
from typing import Annotated

import pytest
from langgraph.graph import END, START
from pydantic import BaseModel, Field

from paraph import InvalidWorkflow, Workflow
from paraph.nodes import approval, critic, effect, generator
from paraph.state.drafts import Draft
from tests.workflows.graphs import chain, parallel, writes


class State(BaseModel):
    text: str = ""
    log: Annotated[list[str], operator.add] = []
    draft: Draft[str] = Draft()


def nothing(*args):
    return None


def sets_text(state):
    return {"text": "x", "log": ["x"]}


def gate(**changes):
    return approval(**{"show": "text", "approve": END} | changes)


FAULTS = {
    "lost' cannot be reached": lambda: chain(State, a=nothing).add_node("lost", nothing),
    "sign' routes to 'snd'": lambda: chain(State, sign=gate(approve="snd")),
    "a' routes to 'b'": lambda: chain(State, a=nothing).add_edge("a", "b"),
    "a' routes to 'c'": lambda: chain(State, a=nothing).add_conditional_edges("a", nothing, ["c"]),
    "sign' chooses its own route": lambda: chain(State, sign=gate(), then=nothing),
    "send' comes after 'a'": lambda: chain(State, a=nothing, send=effect(nothing, after="a")),
    "send' comes after 'no'": lambda: chain(State, send=effect(nothing, after="no")),
    "sign' names the field 'txet'": lambda: chain(State, sign=gate(show="txet")),
    "b' writes 'text' in parallel with 'a'": lambda: parallel(State, a=sets_text, b=sets_text),
    "g' works on 'text'": lambda: chain(State, g=generator(nothing, reads=[], into="text")),
    "g' names the field 'x'": lambda: chain(State, g=generator(nothing, reads="x", into="draft")),
}


@pytest.mark.parametrize("fault", FAULTS)
def test_a_fault_names_its_node(fault):
    with pytest.raises(InvalidWorkflow, match=f"node '{fault}"):
        Workflow("w", FAULTS[fault]())


def test_a_fault_in_a_subgraph_names_its_path():
    inner = chain(State, sign=gate(show="txet")).compile()
    with pytest.raises(InvalidWorkflow, match="node 'inner/sign' names the field 'txet'"):
        Workflow("w", chain(State, inner=inner))


def test_writers_that_meet_further_down_their_branches_are_found():
    graph = parallel(State, a=nothing, b=nothing).add_node("c", sets_text).add_node("d", sets_text)
    with pytest.raises(InvalidWorkflow, match="node 'd' writes 'text' in parallel with 'c'"):
        Workflow("w", graph.add_edge("a", "c").add_edge("b", "d"))


def test_what_follows_a_deferred_node_is_not_in_parallel(open_app):
    graph = chain(State, a=nothing, b=sets_text).add_node("late", nothing, defer=True)
    graph.add_node("c", sets_text).add_edge(START, "late").add_edge("late", "c")
    assert open_app(Workflow("w", graph)).start("w", {}).state.log == ["x", "x"]


def test_an_alias_that_would_hide_a_field_from_nodes_is_refused(open_app):
    class Aliased(BaseModel):
        my_count: int = Field(0, alias="myCount")

    class ByName(Aliased, populate_by_name=True):
        pass

    with pytest.raises(InvalidWorkflow, match="'my_count' of the graph has an alias"):
        Workflow("w", chain(Aliased, a=nothing))
    graph = chain(ByName, a=lambda state: {"my_count": state.my_count + 1})
    assert open_app(Workflow("w", graph)).start("w", {"myCount": 5}).state.my_count == 6


@pytest.mark.parametrize("change", [{"rounds": 0}, {"rounds": True}, {"then": []}, {"reads": [1]}])
def test_a_bad_argument_is_named_where_it_is_given(change):
    arguments = {"reads": [], "of": "draft", "revise": "a", "then": "b"} | change
    with pytest.raises(InvalidWorkflow, match=f"`{next(iter(change))}=`"):
        critic(nothing, **arguments)


def test_the_users_graph_still_runs_by_itself():
    graph = chain(State, a=writes(log=["a"], unknown=1))
    Workflow("w", graph)
    assert graph.compile().invoke({"log": []})["log"] == ["a"]


def test_the_fingerprint_follows_the_shape_and_not_the_code():
    graphs = chain(State, a=nothing), chain(State, a=sets_text), chain(State, b=nothing)
    first, mended, renamed = (Workflow("w", graph).fingerprint for graph in graphs)
    assert first == mended != renamed
