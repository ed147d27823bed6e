"""A decision on each call that `HumanInTheLoopMiddleware` asks about, as the answer that it takes.

Approve and Reject decide all of a gate's calls alike, and are offered only if all allow it.
"""

from collections.abc import Mapping
from typing import Any, NamedTuple

from paraph.errors import InvalidInput
from paraph.gates.tool_calls import CallTerms, ToolUse

_WORDS = {"approve": "Approve", "reject": "Reject", "respond": "Answer in the tool's place"}


class CallChoice(NamedTuple):
    field: str
    """It names the call's inputs, which are `decision:FIELD` and `comment:FIELD`."""
    tool: str
    options: dict[str, str]
    """The words for each decision that the call allows."""


def choices(use: ToolUse | None) -> list[CallChoice]:
    """Return nothing where Approve and Reject already say all that can be said."""
    if not (use and use.answers) or (len(use.calls) == 1 and "respond" not in use.calls[0].allowed):
        return []
    pairs = zip(use.fields, use.calls, strict=True)
    return [CallChoice(field, call.tool, _options(call)) for field, call in pairs]


def _options(call: CallTerms) -> dict[str, str]:
    options = {kind: words for kind, words in _WORDS.items() if kind in call.allowed}
    if "edit" in call.allowed and "approve" not in call.allowed:
        return {"approve": "Approve with your edit"} | options
    return options


def answer_of(
    use: ToolUse, shows: Mapping[str, Any], edits: Mapping[str, Any], typed: Mapping[str, str]
) -> Any:
    """Return the answer that was chosen. An approved call takes the form's edits along."""
    calls = use.calls_in({**shows, **edits})
    decisions: list[dict[str, Any]] = []
    for number, (field, terms) in enumerate(zip(use.fields, use.calls, strict=True)):
        kind, message = typed.get(f"decision:{field}"), typed.get(f"comment:{field}", "").strip()
        subject = f"Call {number + 1}, of '{terms.tool}',"
        if kind not in _options(terms):
            raise InvalidInput(f"{subject} has no decision. Choose one for each call.")
        if kind == "respond" and not message:
            raise InvalidInput(f"{subject} needs your answer. Write what the model is told.")
        if kind != "approve":
            decisions.append({"type": kind} | ({"message": message} if message else {}))
        elif message:
            raise InvalidInput(
                f"{subject} is approved, so the model is told its result and not your words. "
                "Move them to the comment."
            )
        elif field in edits or (use.is_flat and edits):
            edited = {"name": calls[number].tool, "args": calls[number].args}
            decisions.append({"type": "edit", "edited_action": edited})
        elif "approve" in terms.allowed:
            decisions.append({"type": "approve"})
        else:
            raise InvalidInput(f"{subject} can be approved only with an edit.")
    return use.answer_with(decisions)
