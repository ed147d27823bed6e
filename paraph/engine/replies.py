"""A node that fails on a model's recorded reply would fail for ever, so the reply is set aside."""

import json
from dataclasses import replace

from langchain_core.exceptions import OutputParserException
from pydantic import ValidationError

from paraph.engine.context import NodeContext
from paraph.engine.queries import ledger
from paraph.engine.queries.ledger import SET_ASIDE, LedgerEntry
from paraph.runs.events.threads import RunStopped
from paraph.runs.queries import events
from paraph.state.checking import InvalidState

GRAPH = "graph"
"""In a reply's result, the place of the graph that got it, if the node's own code invoked that."""

_UNUSABLE_REPLY = (OutputParserException, ValidationError, json.JSONDecodeError, InvalidState)


async def after_failure(context: NodeContext, error: Exception) -> None:
    """Set the node's last reply aside if it may be why the node failed."""
    if isinstance(error, OSError):  # A lost connection or a time-out is no fault of the reply.
        return
    if context.ledger.is_closed or not (entry := await _last_reply(context)):
        return
    failed_on = context.cached(after_failure, set[str])
    is_to_blame = isinstance(error, _UNUSABLE_REPLY) or entry.key in failed_on
    failed_on.add(entry.key)
    if not is_to_blame:
        stops = await context.lease.read(lambda tx: events.of_run(tx, context.run.id, RunStopped))
        is_to_blame = entry.position in [it.content.get("position") for it in stops if it.content]
    if is_to_blame:
        set_aside(context, entry)


async def _last_reply(context: NodeContext) -> LedgerEntry | None:
    if context.trail.last_reply or not context.trail.graphs:
        return context.trail.last_reply
    # A graph that had finished gives its result from its checkpoints, and asks for no reply.
    run_id, position = context.run.id, str(context.position)
    entry = await context.lease.read(lambda tx: ledger.unused_reply(tx, run_id, position))
    return entry if entry and _graph_of(entry) in context.trail.graphs else None


def set_aside(context: NodeContext, entry: LedgerEntry) -> None:
    context.ledger.write_blocking(replace(entry, status="invalid", error=SET_ASIDE))


def count_set_aside(context: NodeContext, place: str) -> int:
    """Return how many of an invoked graph's replies were set aside. Its checkpoints hold them."""
    here, entries = str(context.position), list(context.ledger.set_aside.values())
    return sum(each.position == here and _graph_of(each) == place for each in entries)


def _graph_of(entry: LedgerEntry) -> str | None:
    place: str | None = json.loads(entry.result or "{}").get(GRAPH)
    return place
