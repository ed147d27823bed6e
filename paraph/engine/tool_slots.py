"""A tool call's slot: its name within its node, from which its keys and gates are made.

A node that runs again may build another prompt, say with the time in it. Its agent then starts
afresh, and asks for the same call under a new id. That call takes over the slot of the abandoned
one, so the tool does not act twice and its approval is not asked for twice.

A slot is written `request.path.call`: what was asked, where, and which such call it was there.
"""

import json
from collections import defaultdict
from itertools import takewhile
from typing import Any

from paraph.engine.context import NodeContext
from paraph.engine.langgraph.sites import Site, short_digest
from paraph.engine.queries.ledger import TOOL_CALL, LedgerEntry
from paraph.state.codec import plain

GATE = "tool:"
"""Begins the key of a slot's gate."""


class _Slots(defaultdict[tuple[str, str], list[str]]):
    """The slots that the run has used, by position and request."""

    def __init__(self, context: NodeContext) -> None:
        super().__init__(list)
        for entry in list(context.ledger.effects.values()):
            if entry.kind == TOOL_CALL and entry.request:
                self.add(entry.position, json.loads(entry.request)["slot"])
        for row in context.gates.rows:
            if row.key.startswith(GATE):
                self.add(row.position, row.key.split(":")[1])

    def add(self, position: str, slot: str) -> None:
        if slot not in (slots := self[position, request_of(slot)]):
            slots.append(slot)


def request_of(slot: str) -> str:
    return slot.partition(".")[0]


def slot_for(context: NodeContext, name: str, what: Any, call_id: str | None) -> str:
    site, trail, position = Site.here(context), context.trail, str(context.position)
    asked = short_digest(context.inside, name, plain(what))
    own = f"{asked}.{'-'.join(site.path)}.{short_digest(call_id, site.count((asked, call_id)))}"
    used = context.cached(_Slots, lambda: _Slots(context))
    with trail.lock:
        if own not in trail.slots:
            earlier = used[position, asked]
            taken = None if own in earlier else _take_over(context, site.path, earlier, name)
            trail.slots[own] = taken or own
            used.add(position, trail.slots[own])
    return trail.slots[own]


def _take_over(
    context: NodeContext, path: tuple[str, ...], earlier: list[str], name: str
) -> str | None:
    for slot in earlier:
        if _is_abandoned(context, path, slot):
            graphs = slot.split(".")[1].split("-")[1::2]
            context.trail.given_up |= {it: name for it in graphs if not context.trail.is_in(it)}
            return slot
    return None


def abandoned_calls(context: NodeContext, name: str) -> list[tuple[str, LedgerEntry]]:
    """Return the slot and entry of each abandoned call of the tool that may have acted."""
    trail, path = context.trail, Site.here(context).path
    with trail.lock:
        if trail.earlier_calls is None:
            here = (str(context.position), TOOL_CALL)
            trail.earlier_calls = [
                (json.loads(entry.request), entry.key)
                for entry in list(context.ledger.effects.values())
                if (entry.position, entry.kind) == here and entry.request
            ]
        found = [
            (said["slot"], context.ledger.effects[key])
            for said, key in trail.earlier_calls
            if (said["tool"], said.get("inside", "")) == (name, context.inside)
            if _is_abandoned(context, path, said["slot"])
        ]
    return [each for each in found if each[1].status in ("started", "invalid", "done")]


def _is_abandoned(context: NodeContext, path: tuple[str, ...], slot: str) -> bool:
    """Return whether this attempt at the node, having come to `path`, will not reach the slot."""
    trail, other = context.trail, slot.split(".")[1].split("-")
    if slot in trail.slots.values():
        return False
    pairs = zip(path, other, strict=False)
    shared = path[: len([*takewhile(lambda pair: pair[0] == pair[1], pairs)])]
    # Tasks and graphs alternate in a path, so one of odd length ends at a task.
    is_same_task, beyond = len(shared) % 2 == 1, other[len(shared) :]
    if is_same_task and beyond and not trail.is_in(beyond[0]):
        return True  # The task had invoked a graph with other input.
    # What runs again from its start may have been given new ids by a model since.
    again = [shared] if is_same_task and not beyond else []
    graphs = (shared[:end] for end in range(2, len(shared) + 1, 2))
    again += [each for each in graphs if trail.graphs[each[-1]].restarts]
    return any((context.inside, each) in trail.paid for each in again)
