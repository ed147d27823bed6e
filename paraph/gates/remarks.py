"""What pages, commands and packs all say of an edited draft, or of an event, in the same words."""

from collections.abc import Iterable, Mapping
from typing import Any

from paraph.runs.types import Event, Wait
from paraph.state.sign_offs import Decision
from paraph.state.text import counted

EDITED = "A person changed it after the critic saw it"


def is_draft(value: Any) -> bool:
    """Whether this JSON is a `Draft`."""
    return isinstance(value, dict) and {"value", "objections", "round", "status"} <= value.keys()


def edited_drafts(fields: Mapping[str, Any], decisions: Iterable[Decision]) -> list[str]:
    """The names of the fields, given as JSON, whose draft a person changed after its checks.

    The first release left an edited draft's status as it was, so the decisions are consulted too.
    """
    edits: list[dict[str, Any]] = []
    for decision in decisions:
        edits.append(decision.edits)
        if decision.action == "revise":  # the checks then see the draft again
            edits.clear()
    return [
        name
        for name, value in fields.items()
        if is_draft(value)
        and (value["status"] == "edited" or any(edit.get(name) == value for edit in edits))
    ]


def with_edits_marked(fields: Mapping[str, Any], edited: Iterable[str]) -> dict[str, Any]:
    """The fields for display, with no edited draft claiming the verdict on its earlier value."""
    return {**fields, **{name: fields[name] | {"status": "edited"} for name in edited}}


def particulars(event: Event) -> str | None:
    """Describe an event that has no comment or reason of its own, or return None."""
    said = event.content
    if said and event.kind == "run.traced":
        return f"Traces go to {', '.join(said['to'])}."
    if said and event.kind == "gate.terms_changed":
        role = f" from the role {said['role']}" if said["role"] else ""
        return f"The gate now needs {counted(said['quorum'], 'approval')}{role}."
    if said and said.get("waits"):
        return " ".join(Wait(**each).described() for each in said["waits"])
    if said and event.kind == "run.retried" and said.get("now"):
        return "The next attempt was brought forward."
    return None
