"""No invalid state is stored, and a run that tried can be resumed once it is mended."""

import operator
from dataclasses import dataclass, field
from typing import Annotated, TypedDict

import pytest
import typing_extensions
from langgraph.graph import StateGraph
from langgraph.types import Command, Overwrite, Send
from pydantic import BaseModel, Field

from paraph import InvalidInput, Workflow
from tests.workflows.graphs import chain, parallel, writes


class Party(BaseModel):
    age: int = Field(ge=0)


class Stranger(Party):
    pass


@dataclass
class Place:
    city: str


class Terms(typing_extensions.TypedDict):
    days: int


Tags = Annotated[list[str], Field(max_length=2), operator.add]


class Model(BaseModel):
    count: int = 0
    tags: Tags = []
    party: Party | None = None
    place: Place | None = None
    terms: Terms | None = None


class Typed(TypedDict, total=False):
    count: int
    tags: Tags
    party: Party | None
    place: Place | None
    terms: Terms | None


@dataclass
class Data:
    count: int = 0
    tags: Tags = field(default_factory=list)
    party: Party | None = None
    place: Place | None = None
    terms: Terms | None = None


BAD_OUTPUTS = [
    ({"count": "BAD"}, "field 'count'"),
    ({"cuont": "BAD"}, "field 'cuont'"),
    (Command(update={"cuont": "BAD"}), "field 'cuont'"),
    ({"tags": ["BAD", None]}, "field 'tags.1'"),
    ({"tags": "BAD"}, "field 'tags'"),
    ({"tags": ["BAD"] * 3}, "field 'tags'"),
    ({"tags": Overwrite(["BAD", None])}, "field 'tags.1'"),
    ({"party": Party(age=1).model_copy(update={"age": "BAD"})}, "field 'party.age'"),
    ({"party": Party(age=1).model_copy(update={"aeg": "BAD"})}, "field 'party.aeg'"),
    ({"party": {"age": 1, "aeg": "BAD"}}, "field 'party.aeg'"),
    ({"party": Stranger(age=1)}, "field 'party': the type Stranger is not declared"),
    ({"place": Place(city=["BAD"])}, "field 'place.city'"),
    ({"place": {"city": "Oslo", "ctiy": "BAD"}}, "field 'place.ctiy'"),
    ({"terms": {"days": 1, "dyas": "BAD"}}, "field 'terms.dyas'"),
    ("BAD", "it returned a str"),
    (Command(goto="BAD"), "it routes to 'BAD'"),
    (Command(goto=Send("BAD", {})), "it routes to 'BAD'"),
]


def fields(state):
    return state if isinstance(state, dict) else vars(state)


def nested(graph):
    return chain(graph.state_schema, inner=graph.compile())


@pytest.mark.parametrize("inside", [False, True], ids=["outermost", "subgraph"])
@pytest.mark.parametrize("state", [Model, Typed, Data])
def test_bad_output_fails_naming_node_and_field_until_mended(open_app, sql, state, inside):
    outputs = iter([*(output for output, _ in BAD_OUTPUTS), {"tags": ["mended"]}])
    graph = chain(state, node=lambda state: next(outputs))
    app = open_app(Workflow("w", nested(graph) if inside else graph))
    app.submit("w", {"count": 1}, thread_id="t")
    for _, problem in BAD_OUTPUTS:
        run = app.resume("t")
        assert run.status == "failed", problem
        assert f"Node '{'inner/' * inside}node' failed: {problem}" in run.error
        assert fields(run.state)["count"] == 1
    for table in ("checkpoint_blobs", "checkpoint_writes"):
        assert not sql(f"select 1 from paraph.{table} where position('BAD'::bytea in blob) > 0")
    run = app.resume("t")
    assert (run.status, fields(run.state)["tags"]) == ("done", ["mended"])


@pytest.mark.parametrize("inside", [False, True], ids=["outermost", "subgraph"])
@pytest.mark.parametrize("state", [Model, Typed])
def test_a_bad_merge_fails_naming_nodes_and_field_until_mended(open_app, state, inside):
    output, later = {}, []
    graph = parallel(state, left=lambda state: output, right=lambda state: output)
    graph.add_node("later", later.append).add_edge(["left", "right"], "later")
    app = open_app(Workflow("w", nested(graph) if inside else graph))
    app.submit("w", {}, thread_id="t")
    for name, value in [("tags", ["a", "b"]), ("count", 7), ("tags", Overwrite(["a"]))]:
        output = {name: value}
        run = app.resume("t")
        assert run.status == "failed"
        assert f"left', '{'inner/' * inside}right' cannot be merged: field '{name}'" in run.error
        assert (fields(run.state)["tags"], later) == ([], [])
    output = {"tags": ["a"]}
    run = app.resume("t")
    assert (run.status, fields(run.state)["tags"]) == ("done", ["a", "a"])


def test_finished_subgraphs_that_clash_are_mended_by_an_output_schema(open_app):
    class TagsOnly(TypedDict):
        tags: Tags

    def app_with(output_schema):
        inner = chain(StateGraph(Typed, output_schema=output_schema), a=writes(count=1, tags=["a"]))
        return open_app(Workflow("w", parallel(Typed, left=inner.compile(), right=inner.compile())))

    run = app_with(Typed).start("w", {}, thread_id="t")
    assert "'left', 'right' cannot be merged: field 'count'" in run.error
    assert app_with(TagsOnly).resume("t").state == {"tags": ["a", "a"]}


def fails_until_mended(open_app, graph, output, mended):
    app = open_app(Workflow("w", graph))
    failed = app.start("w", {}, thread_id="t")
    output.update(mended)
    assert (failed.status, app.resume("t").status) == ("failed", "done")
    return failed.error


def test_a_dataclass_states_own_check_applies_before_it_is_stored(open_app):
    @dataclass
    class Checked:
        count: int = 0

        def __post_init__(self):
            if self.count < 0:
                raise ValueError("count is negative")

    output = {"count": -1}
    graph = chain(Checked, node=lambda state: output, later=writes())
    error = fails_until_mended(open_app, graph, output, {"count": 1})
    assert "'node' failed: count is negative" in error


def test_the_constraints_of_a_private_field_apply_before_it_is_stored(open_app):
    def reads(state: Party):
        return {"count": state.age}

    output = {"age": -1}
    graph = chain(Model, node=lambda state: output, reads=reads)
    assert "'node' failed: field 'age'" in fails_until_mended(open_app, graph, output, {"age": 1})


def test_a_conditional_edge_to_nowhere_fails_its_node(open_app):
    route = {"to": "nowhere"}
    graph = chain(Model, node=writes()).add_conditional_edges("node", lambda state: route["to"])
    error = fails_until_mended(open_app, graph, route, {"to": "__end__"})
    assert "'node' failed: it routes to 'nowhere'" in error


@pytest.mark.parametrize("state", [Model, Typed, Data])
def test_invalid_input_makes_no_thread(open_app, state):
    app = open_app(Workflow("w", chain(StateGraph(state), node=writes())))
    for given in [{"count": "x"}, {"cuont": 1}, {"tags": [None]}, {"party": {"age": -1}}]:
        with pytest.raises(InvalidInput, match=next(iter(given))):
            app.start("w", given)
    assert app.runs() == []
