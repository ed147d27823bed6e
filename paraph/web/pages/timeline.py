"""A run's log as a list that a person can read."""

from collections.abc import Container, Iterator, Sequence
from dataclasses import dataclass, replace
from datetime import datetime

from langgraph.constants import END

from paraph.gates.history import DecisionHistory, votes_at
from paraph.gates.remarks import particulars
from paraph.history import Step
from paraph.runs.position import Position
from paraph.runs.types import Event
from paraph.wording import label, past

# Each event's tone and words. Another kind is shown by its name.
_TOLD = {
    "run.started": ("plain", "Started"),
    "run.resumed": ("quiet", "Carried on"),
    "run.taken_over": ("plain", "Taken over from a process that had stopped"),
    "run.reassessed": ("person", "Sent to another reviewer"),
    "run.forked": ("person", "Forked as a what-if"),
    "child.started": ("person", "A child run was started"),
    "fork.made": ("person", "A what-if was made"),
    "version.submitted": ("person", "A newer version was submitted"),
    "step.copied": ("quiet", "Took over the state"),
    "effect.skipped": ("quiet", "Left out:"),
    "transaction.skipped": ("quiet", "Left out:"),
    "run.traced": ("plain", "Traced"),
    "run.waiting": ("quiet", "Paused"),
    "run.retried": ("person", "Retried"),
    "run.erased": ("bad", "Erased"),
    "run.done": ("good", "Finished"),
    "run.failed": ("bad", "Failed"),
    "run.cancelled": ("bad", "Cancelled"),
    "gate.opened": ("person", "Waiting for a person at"),
    "gate.claimed": ("person", "Claimed"),
    "gate.released": ("person", "Released"),
    "gate.reassigned": ("person", "Reassigned"),
    "gate.question": ("person", "Question to the submitter"),
    "gate.answer": ("person", "Reply"),
    "gate.terms_changed": ("person", "An edit changed the terms of the gate"),
    "gate.withdrawn": ("quiet", "Gate withdrawn"),
    "gate.superseded": ("quiet", "Gate superseded"),
    "gate.escalated": ("bad", "Overdue, and escalated"),
    "entry.made": ("good", "Entered in the register"),
    "entry.corrected": ("person", "The entry was corrected"),
    "entry.ended": ("person", "Marked as ended"),
    "entry.replaced": ("plain", "Replaced by a later version"),
    "entry.rolled": ("quiet", "The entry's dates moved on"),
    "hold.placed": ("person", "Put on hold"),
    "hold.lifted": ("person", "Hold lifted"),
    "erasure.refused": ("bad", "Erasure refused"),
    "content.redacted": ("plain", "Content removed by retention"),
    "run.restored": ("bad", "Restored from a backup"),
    "read.done": ("quiet", "Looked something up in"),
    "tool.done": ("quiet", "Used a tool in"),
    "memory.archival.done": ("quiet", "Searched memory in"),
    "no_answer.done": ("bad", "No usable reply from the model in"),
    "effect.started": ("quiet", "Calling out from"),
    "effect.done": ("good", "Took effect:"),
    "effect.not_sent": ("bad", "Not sent:"),
    "effect.in_doubt": ("bad", "Outcome unknown:"),
    "tool.invalid": ("bad", "A tool raised in"),
    "tool_call.started": ("quiet", "Calling a tool in"),
    "tool_call.done": ("good", "A tool finished in"),
    "tool_call.invalid": ("bad", "A tool raised in"),
    "tool_call.not_sent": ("bad", "A tool did nothing in"),
    "tool_call.in_doubt": ("bad", "A tool's outcome is unknown in"),
    "tool_call.held": ("quiet", "A tool paused in"),
    "tool_call.skipped": ("quiet", "A tool was not called in"),
    "store.done": ("quiet", "Used the store in"),
    "cache.done": ("quiet", "Looked in the cache for"),
    "run.followed_up": ("person", "Given another turn"),
    "transaction.done": ("good", "Committed:"),
    "wait.began": ("plain", "Began to wait at"),
    "wait.elapsed": ("plain", "Woke at"),
    "wait.signalled": ("good", "Stopped waiting at"),
    "wait.timed_out": ("bad", "Timed out at"),
    "wait.refused": ("bad", "Refused a signal at"),
    "wait.skipped": ("quiet", "Skipped the wait at"),
    "wait.withdrawn": ("quiet", "Gave up waiting at"),
    "wait.moved": ("quiet", "Carried the wait over at"),
    "signal.received": ("person", "Signal sent"),
    "gate.reminded": ("plain", "Reminder of the deadline at"),
    "gate.expired": ("bad", "Expired at"),
    "run.undoing": ("bad", "Stopped, to be undone"),
    "undo.started": ("quiet", "Calling the undo of"),
    "undo.done": ("good", "Undone:"),
    "undo.not_sent": ("bad", "Undo not sent:"),
    "undo.in_doubt": ("bad", "Undo not known to have worked:"),
}
# These kinds repeat a neighbour, or are listed with the model calls.
_LEFT_OUT = ("run.waiting", "run.queued", "gate.decided", "model.", "resend.", "snapshot.")
_HAVE_OWN_EVENTS = ("timer", "signal")
"""These kinds of wait are told as they begin. Every later pause would only repeat that."""
_AT_A_GATE = ("gate.reminded", "gate.expired")


@dataclass(frozen=True)
class TimelineEntry:
    at: datetime
    tone: str
    words: str
    node: str | None = None
    actor: str | None = None
    note: str | None = None
    gate_id: str | None = None
    step: Step | None = None
    details: str | None = None
    """A failure's traceback."""
    void: str | None = None
    """Why a decision does not stand."""
    attachments: Sequence[str] = ()
    """A decision's. Those of a signal are listed with its value, or hidden with it."""


def timeline(
    history: DecisionHistory, hidden_signals: Container[str] = ()
) -> Iterator[TimelineEntry]:
    nodes = {gate.id: gate.node for gate in history.gates}
    # The log has a gate's decisions in the order in which the gate lists them.
    votes = {gate.id: iter(votes_at(gate)) for gate in history.gates}
    for event in history.events:
        if step := Step.of(event):
            if step.nodes or step.wrote:
                words, node = ("Ran" if step.nodes else "Took the input"), ", ".join(step.nodes)
                said = event.content or {}
                if not step.nodes and said["namespace"] and said["parent"]:
                    # It is a step of a graph that a node invoked, whose nodes have no positions.
                    words, node = "Took a step within", said["namespace"].partition(":")[0]
                yield TimelineEntry(event.at, "plain", words, node, step=step)
        elif event.kind == "node.finished" and event.content and not any(event.content["nodes"]):
            continue
        elif event.kind == "decision" and event.content:
            vote = next(votes.get(event.content["gate"], iter(())), None)
            files = event.content.get("attachments", ())
            note = "\n".join(filter(None, (event.content["comment"], particulars(event)))) or None
            void = vote.note if vote else None
            yield replace(_entry(event), note=note, void=void, attachments=files)
        elif event.kind in _AT_A_GATE and event.content:
            gate_id = event.content["gate"]
            yield replace(_entry(event), node=nodes.get(gate_id), gate_id=gate_id)
        elif event.kind == "wait.refused" and event.content:
            # The objection may quote the signal's value.
            why = None if event.content["signal"] in hidden_signals else event.content["error"]
            yield replace(_entry(event), note="\n".join(filter(None, (particulars(event), why))))
        elif event.kind == "undo.done":
            yield replace(_entry(event), note=particulars(event))
        elif event.content and "waits" in event.content:
            waits = [it for it in event.content["waits"] if it.get("kind") not in _HAVE_OWN_EVENTS]
            if waits:
                yield _entry(event.model_copy(update={"content": event.content | {"waits": waits}}))
        elif not event.kind.startswith(_LEFT_OUT):
            yield _entry(event)


def path_taken(events: Sequence[Event]) -> list[str]:
    """Return the nodes that the run has reached, in the order of first arrival."""
    reached: list[str] = []
    for event in events:
        content = event.content or {}
        positions = [*content.get("nodes", ()), content.get("position")]
        reached += [Position.parse(each).name for each in positions if each]
        if event.kind == "run.done":
            reached.append(END)
    return list(dict.fromkeys(reached))


def failed_node(events: Sequence[Event]) -> str | None:
    """Return where the last failure was, if one node was to blame."""
    last = next((event for event in reversed(events) if event.kind == "run.failed"), None)
    return _entry(last).node if last else None


def _entry(event: Event) -> TimelineEntry:
    said = event.content or {}
    tone, words = _TOLD.get(event.kind, ("quiet", label(event.kind.replace(".", " "))))
    if event.kind == "decision" and said:
        with_edits = bool(said["edits"]) and said["action"] != "edit"
        tone, words = "person", label(past(said["action"])) + " with edits" * with_edits
    if event.kind == "gate.reassigned" and said:
        words += f" to {said['to']}"
    actor, position = said.get("actor"), said.get("position")
    return TimelineEntry(
        event.at,
        tone,
        words,
        node=position and Position.parse(position).name,
        actor=f"{actor['name']} ({actor['identified_by']})" if isinstance(actor, dict) else None,
        note=said.get("comment") or said.get("reason") or said.get("error") or particulars(event),
        gate_id=said.get("gate") if event.kind in ("gate.opened", "decision") else None,
        details=said.get("details"),
    )
