"""A tool call's slot: its name within its node, from which its keys and gates are made.

A node that runs again may build another prompt, say with the time in it. Its agent then starts
afresh, and asks for the same call under a new id. That call takes over the slot of the abandoned
one, so the tool does not act twice and its approval is not asked for twice.

A slot is written `request.path.call`: what was asked, where, and which such call it was there.
Each takeover is stored, so that an agent that resumes does not take the same slot for another call.

An agent that has not been invoked yet may be abandoned, or only slower than its sibling. So a graph
that replaces another ends its slots in `+`. A graph with a slot that lacks the sign replaced none,
and takes over only slots that have it.
"""

import json
from collections import defaultdict
from dataclasses import replace
from itertools import chain, takewhile
from typing import Any

from paraph.engine.context import NodeContext
from paraph.engine.langgraph.sites import Site, short_digest
from paraph.engine.queries import ledger
from paraph.engine.queries.ledger import TAKES, TOOL_CALL, LedgerEntry
from paraph.errors import InvalidWorkflow
from paraph.state.codec import canonical, plain

GATE = "tool:"
"""Begins the key of a slot's gate."""
AFRESH = "afresh:"
"""Begins the key of a gate that asks whether a call repeats an abandoned one in other words."""

_LATER = "+"
_MOST_WASTED_DECISIONS = 3


class _Slots:
    """The slots that a node has used, in all its attempts."""

    def __init__(self, context: NodeContext) -> None:
        self.by_request: defaultdict[str, list[str]] = defaultdict(list)
        self.graphs: set[str] = set()
        """The places of the graphs that they are in."""
        self.original: set[str] = set()
        """Those of the graphs that replaced no other."""
        self.taken: dict[str, str] = {}
        """The slot that a call took over, by the one that it would have had."""
        self.takers: defaultdict[str, list[str]] = defaultdict(list)
        for said, _ in _entries_here(context):
            if TAKES in said:
                self.add_takeover(said["slot"], said[TAKES])
            else:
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
            self.original.update(() if slot.endswith(_LATER) else graphs)

    def add_takeover(self, own: str, slot: str) -> None:
        self.taken[own] = slot
        self.takers[slot].append(own + _LATER)
        self.graphs.update(_path_of(own)[1::2])

    def holders(self, slot: str) -> list[str]:
        return [slot, *self.takers.get(slot, ())]


def _calls_here(context: NodeContext) -> list[tuple[dict[str, Any], str]]:
    """Return the request and key of each call by this node that may act."""
    return [each for each in _entries_here(context) if TAKES not in each[0]]


def _entries_here(context: NodeContext) -> list[tuple[dict[str, Any], str]]:
    here = (str(context.position), TOOL_CALL)
    return [
        (json.loads(entry.request), entry.key)
        for entry in list(context.ledger.effects.values())
        if (entry.position, entry.kind) == here and entry.request
    ]


def _path_of(slot: str) -> list[str]:
    return slot.split(".")[1].split("-")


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
    with trail.lock:
        if own in trail.slots:
            return trail.slots[own]
        if not acts:
            return trail.slots.setdefault(own, own)
        used = _Slots.of(context)
        earlier = used.by_request[asked]
        had = next((each for each in (own, own + _LATER) if each in earlier), None)
        if slot := used.taken.get(own, had):
            if slot in trail.slots.values():
                raise taken_for_another(name)
            return trail.slots.setdefault(own, slot)
        slot = next((each for each in earlier if _is_abandoned(context, site.path, each)), None)
        if slot is None:
            used.add(slot := _new(context, site.path, own))
            return trail.slots.setdefault(own, slot)
        trail.slots[own] = slot
    take_over(context, name, own, slot)
    return slot


def _new(context: NodeContext, path: tuple[str, ...], own: str) -> str:
    used = _Slots.of(context)
    is_alone = used.graphs.issubset(path[1::2])
    slots = () if is_alone else chain.from_iterable(used.by_request.values())
    return own + _LATER * any(_has_replaced(context, path, slot) for slot in slots)


def take_over(context: NodeContext, name: str, own: str, slot: str) -> None:
    """Let the abandoned call in `slot` stand for the one in `own`, from now on."""
    trail, used, own = context.trail, _Slots.of(context), own.removesuffix(_LATER)
    with trail.lock:
        graphs = {graph for each in used.holders(slot) for graph in _path_of(each)[1::2]}
        trail.given_up |= {graph: name for graph in graphs if not trail.is_in(graph)}
        trail.slots[own] = slot
        used.add_takeover(own, slot)
    if not context.ledger.is_closed:
        key, request = context.key(TAKES, own), canonical({"tool": name, "slot": own, TAKES: slot})
        entry = LedgerEntry(key, str(context.position), TOOL_CALL, "skipped")
        reason = "an earlier call stands for it"
        context.ledger.write_blocking(replace(entry, request=request.decode(), error=reason))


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
    holders = _Slots.of(context).holders(slot)
    is_in_use = slot in context.trail.slots.values()
    return not is_in_use and all(_is_behind(context, path, each) for each in holders)


def _is_behind(context: NodeContext, path: tuple[str, ...], slot: str) -> bool:
    trail, (shared, beyond) = context.trail, _parting(path, slot)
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
    may_take = slot.endswith(_LATER) or path[len(shared)] not in _Slots.of(context).original
    return may_take and not context.trail.is_in(beyond[0])


def _parting(path: tuple[str, ...], slot: str) -> tuple[tuple[str, ...], list[str]]:
    """Return what the path shares with the slot's, and the rest of the slot's.

    Tasks and graphs alternate in a path, so one of odd length ends at a task.
    """
    other = _path_of(slot)
    shared = len([*takewhile(lambda pair: pair[0] == pair[1], zip(path, other, strict=False))])
    return path[:shared], other[shared:]
