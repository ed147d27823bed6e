"""How a gate shows tool calls, and how LangChain's human-in-the-loop answers map onto it.

All of this works from what the gate has stored, so it needs none of the workflow's code.
"""

from collections.abc import Mapping, Sequence
from typing import Any, Literal, NamedTuple

from pydantic import BaseModel

from paraph.errors import InvalidInput
from paraph.state.sign_offs import Action

TOOL, QUESTION = "tool", "question"
"""The shown fields that hold the tool's name, and the middleware's request as it made it."""


class Call(NamedTuple):
    tool: str
    args: dict[str, Any]


class CallTerms(BaseModel, frozen=True):
    """What may be decided about one call."""

    tool: str
    allowed: tuple[str, ...] = ("approve", "edit", "reject")
    parameters: dict[str, Any] = {}
    """The JSON Schema of its arguments."""
    code: str = ""
    """What tells a process whether it has this very declaration of the tool."""


class ToolUse(BaseModel, frozen=True):
    calls: tuple[CallTerms, ...]
    label: str = TOOL
    """The field for the name. An argument may have taken the usual one."""
    is_flat: bool = True
    """True if each argument is a field of the gate. Otherwise each call is."""
    answers: Literal["batched", "per_call"] | None = None
    """The form of answer that the middleware which asks expects, if one does."""
    others: tuple[str, ...] = ()
    """The tools that an answer may have called instead."""

    @property
    def fields(self) -> list[str]:
        """Each call's field, unless the gate `is_flat`."""
        return [f"call_{number}" for number in range(1, len(self.calls) + 1)]

    def shows(self, calls: Sequence[Call]) -> dict[str, Any]:
        if self.is_flat:
            return {self.label: calls[0].tool, **calls[0].args}
        names = [call.tool for call in calls]
        return {self.label: names, **{f: c.args for f, c in zip(self.fields, calls, strict=True)}}

    def calls_in(self, shows: Mapping[str, Any]) -> list[Call]:
        """The reverse of `shows`."""
        if self.is_flat:
            own = {self.label, QUESTION} if self.answers else {self.label}
            return [Call(shows[self.label], {k: v for k, v in shows.items() if k not in own})]
        return [
            Call(*pair)
            for pair in zip(shows[self.label], map(shows.__getitem__, self.fields), strict=True)
        ]

    def schemas(self) -> dict[str, dict[str, Any]]:
        """Return the JSON Schema of each field that may be edited."""
        if not self.is_flat:
            pairs = zip(self.fields, self.calls, strict=True)
            return {field: call.parameters for field, call in pairs if "edit" in call.allowed}
        whole = self.calls[0].parameters if "edit" in self.calls[0].allowed else {}
        shared = {"$defs": whole["$defs"]} if "$defs" in whole else {}
        properties = whole.get("properties", {}).items()
        return {name: (it if isinstance(it, dict) else {}) | shared for name, it in properties}

    def actions(self) -> tuple[Action, ...]:
        offered: list[Action] = []
        if all({"approve", "edit"} & set(call.allowed) for call in self.calls):
            offered.append("approve")
        if all("reject" in call.allowed for call in self.calls):
            offered.append("reject")
        return (*offered, "answer") if self.answers else tuple(offered)

    def answer_with(self, decisions: list[dict[str, Any]]) -> Any:
        """Return the answer, in the middleware's format, that gives each call its decision."""
        return {"decisions": decisions} if self.answers == "batched" else decisions[0]

    def decisions_in(self, answer: Any) -> list[dict[str, Any]]:
        """Return the middleware's decision on each call, or raise InvalidInput."""
        example = '{"type": "approve"}'
        decisions: Any = [answer]
        if self.answers == "batched":
            example = f'{{"decisions": [{", ".join([example] * len(self.calls))}]}}'
            decisions = answer.get("decisions") if isinstance(answer, Mapping) else None
        fault: str | None = f"it needs one decision for each call, as in {example}"
        if isinstance(decisions, list | tuple) and len(decisions) == len(self.calls):
            fault = next(filter(None, map(self._fault_in, decisions, self.calls)), None)
        if fault:
            raise InvalidInput(f"The answer is invalid: {fault}. The gate is still open.")
        return [dict(each) for each in decisions]

    def _fault_in(self, decision: Any, call: CallTerms) -> str | None:
        if not isinstance(decision, Mapping) or decision.get("type") not in call.allowed:
            return f"the decision on '{call.tool}' needs a \"type\" of {', '.join(call.allowed)}"
        keys = {"approve": (), "edit": ("edited_action",)}.get(decision["type"], ("message",))
        if unknown := sorted(map(str, decision.keys() - {"type", *keys})):
            return f"a decision to {decision['type']} takes no {unknown[0]!r}"
        message, edit = decision.get("message"), decision.get("edited_action")
        if not isinstance(message, str) and (message is not None or decision["type"] == "respond"):
            return 'its "message" must be text'
        if decision["type"] != "edit":
            return None
        if not (isinstance(edit, Mapping) and isinstance(edit.get("args"), Mapping)):
            return 'an edit needs an "edited_action" with a "name" and "args"'
        if edit.get("name") not in (call.tool, *self.others):
            return f"the call of '{call.tool}' cannot become one of {edit.get('name')!r}"
        return None


def action_of(decisions: Sequence[Mapping[str, Any]]) -> Action:
    """An answer that lets any tool run is an approval, and is held to an approval's rules."""
    kinds = {decision["type"] for decision in decisions}
    if kinds & {"approve", "edit"}:
        return "approve"
    return "reject" if kinds == {"reject"} else "answer"
