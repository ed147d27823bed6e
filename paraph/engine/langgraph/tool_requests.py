"""Turns the `interrupt()` of LangChain's `HumanInTheLoopMiddleware` into an approval."""

from collections.abc import Mapping
from typing import TYPE_CHECKING, Any

from langchain_core.tools import BaseTool

from paraph.engine.langgraph.sites import Site
from paraph.engine.tool_gates import Asked, Decided, decision_on
from paraph.engine.tool_rules import KnownTool
from paraph.engine.tool_slots import slot_for
from paraph.errors import InvalidInput
from paraph.gates.tool_calls import Call, CallTerms, ToolUse
from paraph.state.codec import canonical

if TYPE_CHECKING:
    from paraph.engine.context import NodeContext

_DECISIONS = ("approve", "edit", "reject", "respond")


class ToolRequest:
    """The calls that one `interrupt()` asks about."""

    def __init__(self, value: Any, schema: dict[str, Any] | None, calls: list[Asked]) -> None:
        self._value, self._schema, self._calls = value, schema, calls
        self._is_batched = "action_requests" in value

    @classmethod
    def of(cls, value: Any, schema: dict[str, Any] | None) -> "ToolRequest | None":
        """Return None for any other question, and for one whose answer lets no tool run."""
        match value:
            case {"action_requests": [_, *_] as actions, "review_configs": [*configs]}:
                allowed = [
                    _known(isinstance(c, Mapping) and c.get("allowed_decisions")) for c in configs
                ]
            case {"type": "tool_approval", "tool_call_id": _} if schema:
                actions, allowed = [value], [_types_in(schema)]
            case _:
                return None
        calls = []
        for action, kinds in zip(actions, allowed, strict=False):
            match action:
                case {"name": str(name), "args": dict(args)} if kinds:
                    calls.append(Asked(Call(name, args), None, kinds))
        may_run = any({"approve", "edit"} & set(each.allowed) for each in calls)
        return cls(value, schema, calls) if may_run and len(calls) == len(actions) else None

    def accepts(self, answer: Any) -> bool:
        """Return whether an answer, which an earlier release took unchecked, is well formed."""
        terms = tuple(CallTerms(tool=each.call.tool, allowed=each.allowed) for each in self._calls)
        try:
            ToolUse(calls=terms, answers=self._form).decisions_in(answer)
        except InvalidInput:
            return False
        return True

    @property
    def _form(self) -> Any:
        return "batched" if self._is_batched else "per_call"

    def answer(self, context: "NodeContext") -> Any:
        """Return the decision in the middleware's format, or raise AtGate."""
        scope = Site.here(context).scope
        found = scope.tools if scope.path else context.graph.tools
        tools = {name: KnownTool(it) for name, it in found.items() if isinstance(it, BaseTool)}
        asked = [_as_shown(each, tools.get(each.call.tool)) for each in self._calls]
        calls = [each.call for each in self._calls]
        decided = decision_on(
            context,
            slot_for(context, calls[0].tool, ["request", calls], self._value.get("tool_call_id")),
            asked,
            question=self._value,
            answer_schema=self._schema,
            answers=self._form,
            others=tuple(tools) if self._is_batched else (),
        )
        return self._answer_from(context, asked, decided)

    def _answer_from(self, context: "NodeContext", shown: list[Asked], decided: Decided) -> Any:
        row, use = decided.row, decided.row.rules.tool_use
        assert use is not None
        if row.stored_answer is not None:
            given = use.decisions_in(context.codec.decode(row.stored_answer))
        elif row.outcome == "reject":
            comment = row.gate.votes[-1].comment
            given = [{"type": "reject"} | ({"message": comment} if comment else {})] * len(
                use.calls
            )
        else:
            given = [{"type": "approve"}] * len(use.calls)
        # What runs is what the gate showed last, whether the edit came in an answer or not.
        decisions = [
            {"type": "edit", "edited_action": {"name": call.tool, "args": call.args}}
            if each["type"] == "approve" and canonical(call) != canonical(asked.call)
            else each
            for each, call, asked in zip(given, decided.calls, shown, strict=True)
        ]
        return use.answer_with(decisions)


def _as_shown(asked: Asked, known: KnownTool | None) -> Asked:
    """Add the fixed defaults. One that a function makes could be passed on only as an edit."""
    if known is None:
        return asked
    name, args = asked.call
    made = known.made_defaults.keys() - args.keys()
    shown = {key: value for key, value in known.with_defaults(args).items() if key not in made}
    return asked._replace(call=Call(name, shown), known=known)


def _known(given: Any) -> tuple[str, ...]:
    return tuple(each for each in _DECISIONS if isinstance(given, list | tuple) and each in given)


def _types_in(schema: dict[str, Any]) -> tuple[str, ...]:
    """Read the allowed decisions from the schema of one, or of a union of them."""
    only = schema.get("properties", {}).get("type", {}).get("const")
    return _known([only, *schema.get("discriminator", {}).get("mapping", ())])
