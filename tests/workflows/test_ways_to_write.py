"""State is validated however a node writes it."""

import operator
from typing import Annotated, TypedDict

import pytest
from langgraph._internal._constants import CONFIG_KEY_SEND
from langgraph.errors import ParentCommand
from langgraph.graph import END
from langgraph.types import Command
from pydantic import BaseModel, Field

from tests.support.graphs import finished, flow, graph, start


class Case(BaseModel):
    limit: int = Field(0, le=100)
    tags: Annotated[dict[str, object], operator.or_] = {}


class Inner(TypedDict, total=False):
    n: int


def handing_off(update):
    command = Command(graph=Command.PARENT, update=update)
    return graph("START hand", state=Inner, hand=lambda state: command).compile()


def invoked(update):
    return flow("START node", state=Case, node=lambda state: handing_off(update).invoke({}))


def awaited(update):
    async def node(state):
        return await handing_off(update).ainvoke({})

    return flow("START node", state=Case, node=node)


def invoked_in_a_subgraph(update):
    inner = graph("START node", state=Case, node=lambda state: handing_off(update).invoke({}))
    return flow("START outer", state=Case, outer=inner.compile())


def raised(update):
    def node(state):
        raise ParentCommand(Command(graph="node", update=update))

    return flow("START node", state=Case, node=node)


def sent(update):
    def node(state, config):
        config["configurable"][CONFIG_KEY_SEND](list(update.items()))

    return flow("START node", state=Case, node=node)


def sent_by_an_edge(update):
    def route(state, config):
        config["configurable"][CONFIG_KEY_SEND](list(update.items()))
        return END

    return flow("START node", ("node", route, [END]), state=Case, node=lambda state: None)


WAYS = [invoked, awaited, invoked_in_a_subgraph, raised, sent, sent_by_an_edge]


@pytest.mark.parametrize("way", WAYS)
def test_an_invalid_write_fails_its_node(open_app, way):
    run = start(open_app(way({"limit": 10**6})))
    assert (run.status, run.state.limit) == ("failed", 0)
    assert "node' failed: field 'limit'" in run.error
    assert finished(open_app(way({"limit": "7"})).resume("t")).limit == 7


def test_a_field_written_both_ways_fails_before_it_is_stored(open_app):
    def node(state, config):
        config["configurable"][CONFIG_KEY_SEND]([("limit", 1)])
        return {"limit": 2}

    run = start(open_app(flow("START node", state=Case, node=node)))
    assert ("written twice" in run.error, run.state.limit) == (True, 0)


def test_an_edge_cannot_hand_off(open_app):
    def route(state):
        return handing_off({"limit": 10**6}).invoke({})

    app = open_app(flow("START node", ("node", route, [END]), state=Case, node=lambda state: None))
    run = start(app)
    assert ("Invoke that in a node" in run.error, run.state.limit) == (True, 0)


@pytest.mark.parametrize("update", [{"__overwrite__": 5}, {"type": "__overwrite__", "value": 5}])
def test_an_overwrite_spelt_as_a_dict_is_validated_as_one(open_app, update):
    run = start(open_app(flow("START node", state=Case, node=lambda state: {"tags": update})))
    assert ("field 'tags'" in run.error, run.state.tags) == (True, {})
