"""A tool call's slot: its name within its node, from which its keys and gates are made.

A node that runs again may build another prompt, say with the time in it. Its agent then starts
afresh, and asks for the same call under a new id. That call takes over the slot of the abandoned
one, so the tool does not act twice and its approval is not asked for twice.

A slot is written `request.path.call`: what was asked, where, and which such call it was there.

An agent that has not been invoked yet may be abandoned, or only slower than its sibling. So slots
have generations, and a graph takes over only from a later one than its own. Siblings share theirs.
A graph that replaces others ends its slots in `+` and the next generation. While some of their
calls are still not taken over, it adds another `+`, and may take over from any generation.
"""

import json
from collections import defaultdict
from itertools import chain, takewhile
from typing import Any

from paraph.engine.context import NodeContext
from paraph.engine.langgraph.sites import Site, short_digest
from paraph.engine.queries import ledger
from paraph.engine.queries.ledger import TOOL_CALL, LedgerEntry
from paraph.errors import InvalidWorkflow
from paraph.state.codec import plain

GATE = "tool:"
"""Begins the key of a slot's gate."""
AFRESH = "afresh:"
"""Begins the key of a gate that asks whether a call repeats an abandoned one in other words."""

_MOST_WASTED_DECISIONS = 3


class _Slots:
    """The slots that a node has used, in all its attempts."""

    def __init__(self, context: NodeContext) -> None:
        self.by_request: defaultdict[str, list[str]] = defaultdict(list)
        self.graphs: set[str] = set()
        """The places of the graphs that they are in."""
        self.generations: dict[str, int] = {}
        """The generation of each of those that has no calls left to take over."""
        for said, _ in _calls_here(context):
            self.add(said["slot"])
        for row in context.gates.at(context.position):
            if row.key.startswith(GATE):
                self.add(row.key.split(":")[1])

    @classmethod
    def of(cls, context: NodeContext) -> "_Slots":
        return context.cached(f"slots {context.position}", lambda: cls(context))

    def add(self, slot: str) -> None:
        if slot not in (slots := self.by_request[request_of(slot)]):
            slots.append(slot)
            self.graphs.update(graphs := _path_of(slot)[1::2])
            for graph in () if slot.endswith("+") else graphs:
                self.generations[graph] = max(self.generations.get(graph, 0), _generation_of(slot))


def _calls_here(context: NodeContext) -> list[tuple[dict[str, Any], str]]:
    """Return the request and key of each call by this node that may act."""
    here = (str(context.position), TOOL_CALL)
    return [
        (json.loads(entry.request), entry.key)
        for entry in list(context.ledger.effects.values())
        if (entry.position, entry.kind) == here and entry.request
    ]


def _path_of(slot: str) -> list[str]:
    return slot.split(".")[1].split("-")


def _generation_of(slot: str) -> int:
    return int(slot.partition("+")[2].rstrip("+") or 0)


def request_of(slot: str) -> str:
    return slot.partition(".")[0]


def has_slots(context: NodeContext, graph: str) -> bool:
    return graph in _Slots.of(context).graphs


def taken_for_another(name: str) -> InvalidWorkflow:
    return InvalidWorkflow(
        f"one of its agents started afresh or came out of turn, so its call of '{name}' was taken "
        "for another's, and made once for both. Give the tool an argument that tells such calls "
        "apart, or give each agent a node"
    )


def slot_for(
    context: NodeContext, name: str, what: Any, call_id: str | None, *, acts: bool = True
) -> str:
    site, trail = Site.here(context), context.trail
    asked = short_digest(context.inside, name, plain(what))
    own = f"{asked}.{'-'.join(site.path)}.{short_digest(call_id, site.count((asked, call_id)))}"
    used = _Slots.of(context)
    with trail.lock:
        if own in trail.slots:
            return trail.slots[own]
        earlier = used.by_request[asked] if acts else []
        if slot := next((each for each in earlier if each.partition("+")[0] == own), None):
            if slot in trail.slots.values():
                raise taken_for_another(name)
        elif acts:
            slot = _take_over(context, site.path, earlier, name) or _new(context, site.path, own)
            used.add(slot)
        return trail.slots.setdefault(own, slot or own)


def _new(context: NodeContext, path: tuple[str, ...], own: str) -> str:
    used = _Slots.of(context)
    graphs = path[1::2]
    slots = () if used.graphs.issubset(graphs) else chain.from_iterable(used.by_request.values())
    replaced = [slot for slot in slots if _has_replaced(context, path, slot)]
    generation = max(
        [0, *(used.generations.get(graph, 0) for graph in graphs)]
        + [_generation_of(slot) + 1 for slot in replaced]
    )
    owes = not {*context.trail.slots.values()}.issuperset(replaced)
    return f"{own}+{generation}{'+' * owes}" if generation else own


def _take_over(
    context: NodeContext, path: tuple[str, ...], earlier: list[str], name: str
) -> str | None:
    for slot in earlier:
        if _is_abandoned(context, path, slot):
            graphs = _path_of(slot)[1::2]
            context.trail.given_up |= {it: name for it in graphs if not context.trail.is_in(it)}
            return slot
    return None


def abandoned_calls(context: NodeContext, name: str) -> list[tuple[str, LedgerEntry]]:
    """Return the slot and entry of each abandoned call of the tool that may have acted."""
    trail, path = context.trail, Site.here(context).path
    with trail.lock:
        if trail.earlier_calls is None:
            trail.earlier_calls = _calls_here(context)
        found = [
            (said["slot"], context.ledger.effects[key])
            for said, key in trail.earlier_calls
            if (said["tool"], said.get("inside", "")) == (name, context.inside)
            if _is_abandoned(context, path, said["slot"])
        ]
    return [each for each in found if each[1].status not in ("not_sent", "skipped")]


def refuse_to_ask_for_ever(context: NodeContext, name: str) -> None:
    """Raise if decisions keep going unused, because the call is worded anew after each one."""
    trail, path, asked = context.trail, Site.here(context).path, set[str]()
    with trail.lock:
        for row in context.gates.at(context.position):
            if not (row.key.startswith((GATE, AFRESH)) and row.outcome not in (None, "reject")):
                continue
            slot, use = row.key.split(":")[1], row.rules.tool_use
            is_unused = row.key.startswith(AFRESH) or _is_abandoned(context, path, slot)
            if is_unused and use and use.calls[0].tool == name:
                asked.add(request_of(slot))
        asked -= {*map(request_of, trail.slots)}
    if len(asked) < _MOST_WASTED_DECISIONS:
        return
    wasted = len(asked) - sum(said["tool"] == name for said, _ in _calls_here(context))
    # Each failure allows more, so that a run can go on once its code is mended.
    failures = context.lease.read_blocking(lambda tx: ledger.failures(tx, context.run.id))
    if wasted >= _MOST_WASTED_DECISIONS * (1 + failures):
        raise InvalidWorkflow(
            f"its call of '{name}' has been worded anew each time that it ran, so {wasted} "
            "decisions went unused. Take whatever varies in its prompt, such as the time, from "
            "the state or from a recorded read"
        )


def _is_abandoned(context: NodeContext, path: tuple[str, ...], slot: str) -> bool:
    """Return whether this attempt at the node, having come to `path`, will not reach the slot."""
    trail, (shared, beyond) = context.trail, _parting(path, slot)
    if slot in trail.slots.values():
        return False
    # What runs again from its start may have been given new ids by a model since.
    again = [shared] if len(shared) % 2 and not beyond else []
    graphs = (shared[:end] for end in range(2, len(shared) + 1, 2))
    again += [each for each in graphs if trail.graphs[each[-1]].restarts]
    has_new_ids = any((context.inside, each) in trail.paid for each in again)
    return has_new_ids or _has_replaced(context, path, slot)


def _has_replaced(context: NodeContext, path: tuple[str, ...], slot: str) -> bool:
    """Return whether a task has invoked a graph in `path` instead of the one that has the slot."""
    shared, beyond = _parting(path, slot)
    if not (len(shared) % 2 and beyond and len(path) > len(shared)):
        return False
    own = _Slots.of(context).generations.get(path[len(shared)], -1)
    return _generation_of(slot) > own and not context.trail.is_in(beyond[0])


def _parting(path: tuple[str, ...], slot: str) -> tuple[tuple[str, ...], list[str]]:
    """Return what the path shares with the slot's, and the rest of the slot's.

    Tasks and graphs alternate in a path, so one of odd length ends at a task.
    """
    other = _path_of(slot)
    shared = len([*takewhile(lambda pair: pair[0] == pair[1], zip(path, other, strict=False))])
    return path[:shared], other[shared:]
