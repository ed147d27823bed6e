"""A tool call's identity within its node, and the gate at which people approve the call."""

import itertools
import json
from collections import defaultdict
from collections.abc import Sequence
from typing import Any, NamedTuple

from paraph.engine.context import NodeContext
from paraph.engine.langgraph.sites import Site, short_digest
from paraph.engine.queries.ledger import TOOL_CALL
from paraph.engine.tool_rules import KnownTool, title_of
from paraph.errors import InvalidInput
from paraph.gates.queries.gates import GateRequest, GateRow
from paraph.gates.tool_calls import QUESTION, TOOL, Call, CallTerms, ToolUse
from paraph.state.checking import InvalidState
from paraph.state.codec import TAG, plain

_GATE = "tool:"


class _Slots(defaultdict[tuple[str, str], list[str]]):
    """The slots that the run has used, by position and by what was called there."""

    def __init__(self, context: NodeContext) -> None:
        super().__init__(list)
        for entry in list(context.ledger.effects.values()):
            if entry.kind == TOOL_CALL and entry.request:
                self.add(entry.position, json.loads(entry.request)["slot"])
        for row in context.gates.rows:
            if row.key.startswith(_GATE):
                self.add(row.position, row.key.split(":")[1])

    def add(self, position: str, slot: str) -> None:
        if slot not in (slots := self[position, slot.partition(".")[0]]):
            slots.append(slot)


def slot_for(context: NodeContext, what: Any, call_id: str | None) -> str:
    """Return the name of this call within its node, from which its keys are made.

    A node that runs again may build another prompt, say with the time in it. Its agent then
    starts afresh, and asks for the same call under a new id. That call takes over the slot of the
    abandoned one, so the tool does not act twice and its approval is not asked for twice.
    """
    site, trail, position = Site.here(context), context.trail, str(context.position)
    asked, graph = short_digest(context.inside, site.origin, plain(what)), site.scope.graph
    own = f"{asked}.{graph}.{short_digest(site.place, call_id, site.count((asked, call_id)))}"
    used = context.cached(_Slots, lambda: _Slots(context))

    def is_abandoned(slot: str) -> bool:
        its_graph = slot.split(".")[1]
        left = its_graph not in trail.graphs if its_graph else trail.paid_model
        return left and slot not in trail.slots.values()

    with trail.lock:
        if own not in trail.slots:
            earlier = used[position, asked]
            trail.slots[own] = own if own in earlier else next(filter(is_abandoned, earlier), own)
            used.add(position, trail.slots[own])
    return trail.slots[own]


class Asked(NamedTuple):
    """A call that waits for approval."""

    call: Call
    known: KnownTool | None
    allowed: tuple[str, ...] = ("approve", "edit", "reject")


class Decided(NamedTuple):
    row: GateRow
    calls: list[Call]
    """As they were approved, with any edits."""


def decision_on(
    context: NodeContext, slot: str, asked: Sequence[Asked], *, begun: bool = False, **form: Any
) -> Decided:
    """Return the decision on the calls, or raise AtGate. `form` is for `_request`.

    If the deciding process lacked a tool's code, an edit may prove invalid or call for other
    people. Another gate then opens. A call that has `begun` was cleared, and is not judged again.
    """
    gates, objection = context.gates, ""
    for number in itertools.count(1):
        key = f"{_GATE}{slot}:{number}"
        row = gates.find(context.position, key)
        if row is None or row.status != "decided":
            row = gates.outcome_of(_request(context, key, asked, objection, **form))
        assert row.rules.tool_use is not None
        calls = row.rules.tool_use.calls_in(context.codec.decode(row.encoded_shows))
        is_last = gates.find(context.position, f"{_GATE}{slot}:{number + 1}") is None
        if row.outcome != "approve" or (begun and is_last):
            return Decided(row, calls)
        edited = [each._replace(call=call) for each, call in zip(asked, calls, strict=True)]
        try:
            objection = _objection(row, edited)
            asked = edited
        except InvalidState as error:
            objection = f"the edit was invalid ({error})"
        if is_last and not objection:
            return Decided(row, calls)
    raise AssertionError


def _objection(row: GateRow, asked: Sequence[Asked]) -> str:
    for call, known, _ in asked:
        if known is None or known.tool.name != call.tool or not (row.edited or known.gate):
            continue
        if known.gate is None:
            known.parsed(call.args)
            continue
        parsed = known.parsed(call.args) if row.edited else known.as_given(call.args)
        terms = known.gate.terms(parsed)
        if terms and (terms.role != row.gate.role or terms.quorum > row.gate.quorum):
            return "these arguments are for other people to approve"
        try:
            for vote in row.gate.votes:
                known.gate.validate(parsed, vote.action, vote.comment)
        except InvalidInput as refusal:
            return str(refusal)
    return ""


def _request(
    context: NodeContext,
    key: str,
    asked: Sequence[Asked],
    objection: str,
    *,
    question: Any = None,
    answer_schema: dict[str, Any] | None = None,
    **use_of: Any,
) -> GateRequest:
    """`question` is a middleware's own request, and `use_of` has further fields of `ToolUse`."""
    calls, known = [each.call for each in asked], asked[0].known
    terms = [
        CallTerms(
            tool=call.tool,
            allowed=allowed,
            parameters=(tool and tool.parameters()) or {"properties": {n: {} for n in call.args}},
            code=tool.register() if tool else "",
        )
        for call, tool, allowed in asked
    ]
    names = {*calls[0].args, *terms[0].parameters.get("properties", ())}
    label = next(each for n in itertools.count() if (each := TOOL + "_" * n) not in names)
    is_flat = len(calls) == 1 and TAG not in names and not (question and QUESTION in names)
    use = ToolUse(calls=tuple(terms), label=label, is_flat=is_flat, **use_of)
    shows = use.shows(calls) | ({QUESTION: question} if question else {})
    rules = {"actions": use.actions(), "editable": tuple(use.schemas()), "tool_use": use}
    title, deciders = title_of(calls), {}
    if known and known.gate:
        parsed = known.as_given(calls[0].args)
        title, deciders = known.gate.title(title, parsed), known.gate.opening(parsed)
        editable = deciders.pop("editable", rules["editable"])
        rules |= {"editable": editable, "needs_code": True}
        rules["alone_may_sign"] = deciders.pop("alone_may_sign")
    return context.request(
        "approval",
        key,
        f"{title}: asked again, as {objection}" if objection else title,
        context.codec.adopted(shows),
        rules=rules | {"answer_schema": answer_schema},
        **deciders,
    )
