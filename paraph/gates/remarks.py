"""What pages, commands and packs all say of a draft, an event, a signal or an undo."""

from collections.abc import Iterable, Mapping, Sequence
from datetime import datetime
from typing import Any, NamedTuple, get_args

from paraph.gates.queries.gates import GateRow
from paraph.runs.queries.runs import UNFINISHED
from paraph.runs.types import Event, RunStatus, Signal, UndoStep, Wait
from paraph.state.codec import TAG
from paraph.state.drafts import DraftStatus, Objection
from paraph.state.sign_offs import Decision
from paraph.state.text import counted
from paraph.wording import in_utc

EDITED = "A person changed it after the critic saw it"
LATE = "It came after a time-out, and was kept for a later wait"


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


def points_in_words(accepted: Sequence[str], over_doubts: Sequence[str]) -> str:
    """Say what a decision accepted, and which doubts it approved over. It may be nothing."""
    said = {"Accepted": accepted, "Approved over the doubt on": over_doubts}
    return " ".join(f"{words} {', '.join(ids)}." for words, ids in said.items() if ids)


def particulars(event: Event) -> str | None:
    """Describe an event that has no comment or reason of its own, or return None."""
    said = event.content
    if said and event.kind == "decision":
        return points_in_words(said.get("accepted", ()), said.get("over_doubts", ())) or None
    if said and event.kind == "run.traced":
        return f"Traces go to {', '.join(said['to'])}."
    if said and event.kind == "gate.terms_changed":
        role = f" from the role {said['role']}" if said["role"] else ""
        return f"The gate now needs {counted(said['quorum'], 'approval')}{role}."
    if said and said.get("waits"):
        return " ".join(Wait(**each).described() for each in said["waits"])
    if said and event.kind == "run.retried" and said.get("now"):
        return "The next attempt, or the end of a wait in a what-if, was brought forward."
    if said and event.kind.startswith("wait."):
        return _of_a_wait(event.kind, said)
    if said and event.kind == "signal.received":
        files = counted(len(said["attachments"]), "file")
        came = f"The signal '{said['name']}' came" + f" with {files}" * bool(said["attachments"])
        return f"{came}. {LATE}." if said["late"] else f"{came}."
    if said and event.kind == "gate.reminded" and said["due_at"]:
        return f"A decision is due by {_moment(said['due_at'])}."
    if said and event.kind == "undo.done" and said["error"]:
        # Only a person's word ends an undo that has an error on record.
        return "A person confirmed that it is undone."
    return None


def _of_a_wait(kind: str, said: Mapping[str, Any]) -> str | None:
    """Never quote a signal's value, which a workflow may hide from the reader."""
    signal, until = said.get("signal"), said.get("until") and _moment(said["until"])
    match kind:
        case "wait.began" if signal:
            limit = f" until {until}" if until else ", with no time limit"
            return f"It waits for the signal '{signal}'{limit}."
        case "wait.began":
            return f"It sleeps until {until}."
        case "wait.elapsed":
            return f"Its sleep ended at {until}."
        case "wait.signalled":
            return f"It took the signal '{signal}'."
        case "wait.timed_out":
            return f"The signal '{signal}' did not come in time."
        case "wait.refused":
            return f"The signal '{signal}' no longer fitted the state, so the wait went on."
        case "wait.skipped":
            return f"A what-if does not sleep. A real run would have slept until {until}."
        case "wait.withdrawn":
            return "A rejection ended this part of the run."
        case "wait.moved":
            return "The new version works out its end from when it first began."
    return None


def _moment(stored: str) -> str:
    return f"{in_utc(datetime.fromisoformat(stored))} UTC"


class Standing(NamedTuple):
    """How a signal or an outside action stands."""

    state: str
    """A name for it, which chooses the look of a badge."""
    words: str
    reason: str


def standing_of_signal(signal: Signal, status: RunStatus) -> Standing:
    """Say what became of a signal, in a run that has this status."""
    if signal.status == "taken":
        return Standing("taken", "Taken", "")
    if signal.status == "refused":
        return Standing("refused", "Refused", "It no longer fitted the state")
    if status in UNFINISHED:
        return Standing("kept", "Kept", "No wait has taken it yet")
    return Standing("unused", "Kept", "The run ended without taking it")


def _standing_of_action(step: UndoStep, *, undoing: bool) -> Standing:
    """Say whether an outside action is in force. `undoing` is whether undos are under way."""
    if step.status == "undone":
        return Standing("undone", "Undone", "")
    if step.status == "cannot_undo":
        return Standing("stays", "Stays in force", _capitalised(step.reason))
    if step.status == "will_undo":
        if undoing:
            return Standing("queued", "To be undone", "")
        return Standing("stays", "Stays in force", "It has an undo, which has not been run")
    if undoing:
        return Standing("in_doubt", "In doubt", _capitalised(step.reason))
    return Standing("in_doubt", "May be in force", "It, or its undo, was left unsettled")


def standings_of_actions(
    plan: Iterable[UndoStep], status: RunStatus, *, undoing: bool
) -> list[tuple[UndoStep, Standing]]:
    """Say how each action of `undo_plan` stands, if the run was cancelled or has undone any.

    `undoing` is the run's own flag, which stays set once it is cancelled.
    """
    steps, cancelled = list(plan), status == "cancelled"
    if not (undoing or cancelled or any(step.status == "undone" for step in steps)):
        return []
    return [(step, _standing_of_action(step, undoing=undoing and not cancelled)) for step in steps]


def _capitalised(words: str) -> str:
    return words[:1].upper() + words[1:]
