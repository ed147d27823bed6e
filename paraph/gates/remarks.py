"""What pages, commands and packs all say of an edited draft, or of an event, in the same words."""

from collections.abc import Iterable, Mapping
from typing import Any, get_args

from paraph.gates.queries.gates import GateRow
from paraph.runs.types import Event, Wait
from paraph.state.codec import TAG
from paraph.state.drafts import DraftStatus, Objection
from paraph.state.sign_offs import Decision
from paraph.state.text import counted

EDITED = "A person changed it after the critic saw it"


def is_draft(value: Any) -> bool:
    """Whether this JSON has the form of a `Draft`. At a gate, `drafts_at` knows if it is one."""
    match value:
        case {"value": _, "objections": list(objections), "round": int(), "status": str(status)}:
            return status in get_args(DraftStatus) and all(map(_is_objection, objections))
    return False


def _is_objection(value: Any) -> bool:
    fields = Objection.model_fields.keys()
    return isinstance(value, dict) and value.keys() == fields and isinstance(value["message"], str)


def drafts_at(row: GateRow) -> list[str]:
    """Return the names of the shown fields that are drafts.

    A dict may have a draft's keys, and a tool's arguments are whatever a model wrote.
    """
    if row.rules.tool_use:
        return []
    return [
        name
        for name, stored in row.encoded_shows.items()
        if is_draft(row.gate.shows.get(name)) and stored.get(TAG, "dict") != "dict"
    ]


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
