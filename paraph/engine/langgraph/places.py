"""Names a graph that a node invokes, so that it meets its own checkpoints and calls again.

Its place goes into the keys of its calls, and its number into the namespace of its checkpoints.
With the same place and a new number, it begins again and gets its calls from the record.
"""

from typing import Any

from langgraph._internal._scratchpad import PregelScratchpad

from paraph.engine.context import NodeContext
from paraph.engine.langgraph.answers import answering, fingerprint
from paraph.engine.langgraph.sites import Site, short_digest
from paraph.engine.replies import count_set_aside
from paraph.engine.trail import Invoked


def invoked_at(
    context: NodeContext,
    site: Site,
    nodes: list[str],
    given: Any,
    pad: PregelScratchpad | None,
    *,
    is_stored: bool,
) -> Invoked:
    """`pad` is the caller's scratchpad, which a graph with a `thread_id` of its own lacks."""
    content = fingerprint(nodes, given)
    asked = short_digest(site.place, context.inside, content)
    # The same input after a failure is a retry or a fallback in the caller's own code.
    with context.trail.lock:
        failed = site.scope.failed.get((asked, site.attempt)) if context.run.edition > 1 else None
        if earlier := failed.pop() if failed else None:
            context.trail.leave(earlier.place)
            return earlier._replace(reruns=earlier.reruns + 1)
    place = short_digest(asked, site.count(asked))
    if pad is None:
        return Invoked(asked, place, 0)
    if not site.place:
        answers = answering.get()
        number = answers.number_graph(content) if answers.numbers_graphs else pad.subgraph_counter()
        return Invoked(asked, place, number)
    number = _number_below(context, site) if context.run.edition > 1 else pad.subgraph_counter()
    if not is_stored:
        return Invoked(asked, place, number)
    # Below the node's own code a graph resumes by its number, whatever its input is now.
    numbered = short_digest(site.place, context.inside, number)
    return Invoked(asked, site.scope.first_places.setdefault(place, numbered), number)


def _number_below(context: NodeContext, site: Site) -> int:
    """Count within the recorded call or the attempt that invokes the graph, not within its task.

    A call that has finished does not invoke its graph again, and after a pause a task may not fail
    again. With LangGraph's numbers, the next graph would then resume another's checkpoints.
    """
    order = site.count(("graph", context.inside))
    if context.inside:
        return _number(context.inside, order)
    uses = site.scope.count(("graph", site.place, order))
    return order - 1 if uses == 1 else _number(order, uses)


def number_of(context: NodeContext, site: Site, invoked: Invoked) -> int:
    """Return its first number, or a new one if it must not go on from those checkpoints."""
    again = invoked.reruns, count_set_aside(context, invoked.place)
    if not any(again):
        return invoked.number
    number = _number(invoked.number, *again)
    if not site.place:
        answering.get().renumber(invoked.number, number)
    return number


def _number(*parts: Any) -> int:
    return int(short_digest(*parts)[:15], 16)
