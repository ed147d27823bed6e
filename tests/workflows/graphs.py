"""Small graphs, for tests that care about their nodes and not their edges."""

from itertools import pairwise

from langgraph.graph import START, StateGraph


def chain(state, /, **nodes):
    graph = state if isinstance(state, StateGraph) else StateGraph(state)
    for name, node in nodes.items():
        graph.add_node(name, node)
    for source, target in pairwise([START, *nodes]):
        graph.add_edge(source, target)
    return graph


def parallel(state, /, **nodes):
    graph = StateGraph(state)
    for name, node in nodes.items():
        graph.add_node(name, node)
        graph.add_edge(START, name)
    return graph


def writes(**update):
    return lambda state: update
