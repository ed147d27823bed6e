"""The gate at which people approve a call of a tool."""

import itertools
from collections.abc import Sequence
from datetime import datetime
from typing import Any, NamedTuple

from paraph.engine.context import NodeContext
from paraph.engine.node import STALE
from paraph.engine.tool_rules import KnownTool, title_of
from paraph.engine.tool_slots import GATE, refuse_to_ask_for_ever
from paraph.errors import InvalidInput
from paraph.gates.queries.gates import GateRequest, GateRow
from paraph.gates.tool_calls import QUESTION, TOOL, Call, CallTerms, ToolUse
from paraph.state.checking import InvalidState
from paraph.state.codec import TAG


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
    context: NodeContext,
    slot: str,
    asked: Sequence[Asked],
    *,
    begun: bool = False,
    now: datetime | None = None,
    **form: Any,
) -> Decided:
    """Return the decision on the calls, or raise AtGate. `form` is for `_request`.

    If the deciding process lacked a tool's code, an edit may prove invalid or call for other
    people. Another gate then opens. A call that has `begun` was cleared, and is not judged again.
    With the time `now`, an approval that has gone stale is asked for again too.
    """
    gates, objection = context.gates, ""
    for number in itertools.count(1):
        key = f"{GATE}{slot}:{number}"
        row = gates.find(context.position, key)
        if row is None and number == 1:
            refuse_to_ask_for_ever(context, asked[0].call.tool)
        if row is None or row.status != "decided":
            row = gates.outcome_of(_request(context, key, asked, objection, **form))
        assert row.rules.tool_use is not None
        calls = row.rules.tool_use.calls_in(context.codec.decode(row.encoded_shows))
        is_last = gates.find(context.position, f"{GATE}{slot}:{number + 1}") is None
        is_stale = bool(
            asked[0].known and (gate := asked[0].known.gate) and gate.is_stale(row, now)
        )
        if row.outcome != "approve" or (begun and is_last and not is_stale):
            return Decided(row, calls)
        edited = [each._replace(call=call) for each, call in zip(asked, calls, strict=True)]
        try:
            objection = _objection(row, edited) or (STALE if is_stale else "")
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
            code=tool.register(context.graph) if tool else "",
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
        title, deciders = known.gate.title(title, parsed), known.gate.opening(parsed, context)
        rules |= deciders.pop("rules")
    return context.request(
        "approval",
        key,
        f"{title}: asked again, as {objection}" if objection else title,
        context.codec.adopted(shows),
        rules=rules | {"answer_schema": answer_schema},
        **deciders,
    )
