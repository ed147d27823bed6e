"""Printing a run with its decisions and open gates. A workflow's display hooks have their say."""

import json
import shlex
import sys
from collections.abc import Iterator, Mapping, Sequence
from typing import TYPE_CHECKING, Any

import typer

from paraph.errors import InvalidWorkflow
from paraph.state.codec import canonical, plain
from paraph.toolkit.commands.options import FAILED
from paraph.toolkit.commands.printing import (
    console,
    print_command,
    print_json,
    print_line,
    text,
    warn,
)
from paraph.toolkit.commands.undoing import print_undoing
from paraph.toolkit.commands.waits import print_attachment, print_signals, print_waits
from paraph.wording import minute, names

if TYPE_CHECKING:
    from paraph.app import Paraph
    from paraph.engine.types import Run
    from paraph.gates.history import DecisionHistory
    from paraph.gates.queries.gates import GateRow
    from paraph.gates.tool_calls import ToolUse
    from paraph.gates.types import Gate
    from paraph.hooks.display import DisplayHooks, GateText, Occasion

_ARGUMENTS = {"answer": "VALUE", "revise": '--comment "..."'}


def carried_on(app: "Paraph", thread_id: str, actor: str, recorded: str) -> "Run":
    """Take a run to its next stop. Without its code, say that the `recorded` thing stands."""
    try:
        return app.resume(thread_id, actor=actor)
    except InvalidWorkflow as error:
        warn(f"The {recorded} is recorded, but the run was not carried on. {error}")
        return app.get(thread_id)


def report(
    app: "Paraph",
    run: "Run",
    as_json: bool,
    occasion: "Occasion | None" = "advanced",
    more_json: Mapping[str, Any] = {},
) -> None:
    """Print where a run has got to, and exit with 1 if it failed."""
    if as_json:
        print_json(run_json(app, run) | plain(dict(more_json)))
    else:
        print_run(app, run, occasion)
    if run.status == "failed":
        warn(f"{run.error} Mend the cause, then: paraph resume {shlex.quote(run.thread_id)}")
        raise typer.Exit(FAILED)


def run_json(app: "Paraph", run: "Run") -> dict[str, Any]:
    hooks, history = _hooks_and_history(app, run)
    return hooks.run_json(app, run, history, plain(run))


def print_run(app: "Paraph", run: "Run", occasion: "Occasion | None" = "advanced") -> None:
    """With no `occasion`, the state is left out."""
    from paraph.gates.remarks import edited_drafts, points_in_words

    hooks, history = _hooks_and_history(app, run)
    own = hooks.run_text(app, run, history, occasion or "decided")
    if occasion and own.state is not None:
        for line in own.state:
            if isinstance(line, str):
                print_line(line)
            else:
                console.print(line)
    elif occasion and run.state is not None:
        state = plain(run.state)
        _print_fields(state, edited_drafts(state, run.decisions))
    print_line(f"Thread {run.thread_id} is {run.status}.", "bold")
    if run.labels:
        print_line(f"Labels: {labels_in_words(run.labels)}")
    family = app.family(run.thread_id)
    if family.parent:
        print_line(f"It follows from thread {family.parent.thread_id}.")
    for child in family.children:
        print_line(f"Its child {child.thread_id} ({child.workflow}) is {child.status}.")
    for notice in (*app.retention.notices(run.thread_id), *own.warnings):
        print_line(notice, "yellow")
    if source := run.forked_from:
        print_line(f"It is a what-if of thread {source}, so nothing is sent or learned.", "yellow")
    if run.error:
        console.print(text(run.error, "red"))
    for vote in history.votes:
        decision = vote.decision
        what = f"{decision.action} at {decision.node}" + (f" ({vote.note})" if vote.note else "")
        said = f": {decision.comment}" if decision.comment else ""
        console.print(text(f"{decision.actor}, {minute(decision.at)}, {what}{said}"))
        if points := points_in_words(decision.accepted, decision.over_doubts):
            print_line(f"  {points}", "yellow" if decision.over_doubts else "")
        for digest in decision.attachments:
            print_attachment(digest)
    for gate in history.gates:
        if gate.status == "expired" and gate.due_at:
            print_line(f"The gate at {gate.node} expired at {minute(gate.due_at)}.")
    print_signals(app.signals(run.thread_id), run)
    undoing = any(event.kind == "run.undoing" for event in history.events)
    print_undoing(app.undo_plan(run.thread_id), run, undoing)
    if summary := hooks.run_summary(run, history):
        print_line(f"{summary}.")
    for result in own.results:
        print_line(result)
    if not own.explains_waits:
        print_waits(app, run)
    for gate in run.gates:
        _print_gate(run, gate, stored_gate(app, gate), hooks.gate_text(run, gate), undoing)
    if run.status == "queued":
        console.print("A worker will take it up. Without one:")
        print_command(f"paraph resume {shlex.quote(run.thread_id)}")


def labels_in_words(labels: Mapping[str, str]) -> str:
    return ", ".join(f"{name}={value}" for name, value in labels.items())


def stored_gate(app: "Paraph", gate: "Gate") -> "GateRow":
    """Return the gate's row, which says whether it is about a tool's call."""
    from paraph.gates.queries.gates import require_gate

    return app._engine.database.run(app.tenant, lambda tx: require_gate(tx, gate.id))


def _hooks_and_history(app: "Paraph", run: "Run") -> "tuple[DisplayHooks, DecisionHistory]":
    from paraph.gates.history import read_history
    from paraph.hooks.display import DisplayHooks

    hooks = app._engine.catalog.hooks(run.workflow, DisplayHooks)
    return hooks, read_history(app._engine.database, app.tenant, run.thread_id)


def _print_fields(fields: dict[str, Any], edited: Sequence[str], limit: int = 2000) -> None:
    from paraph.gates.remarks import EDITED, with_edits_marked

    for name, value in with_edits_marked(fields, edited).items():
        console.print(
            text(f"{name}:", "cyan"), text(json.dumps(value, ensure_ascii=False), limit=limit)
        )
        if name in edited:
            console.print(" ", text(f"{EDITED}.", "yellow"))
    console.print()


def _print_gate(
    run: "Run", gate: "Gate", row: "GateRow", own: "GateText | None", undoing: bool
) -> None:
    console.print()
    votes = f", {len(gate.votes)} of {gate.quorum} approvals" if gate.quorum > 1 else ""
    role = f", for {gate.role}" if gate.role else ""
    if own:
        for line in (*own.notes, f"{own.request}{role}{votes}:"):
            print_line(line)
    else:
        console.print(text(f"{gate.title} (gate {gate.id} at {gate.node}{role}{votes})"))
        _print_shown(run, gate, row)
    if row.has_lapsed and gate.due_at:
        print_line(f"It expired at {minute(gate.due_at)}, and takes no decision.", "yellow")
        console.print("A worker will carry the run on. Without one:")
        print_command(f"paraph resume {shlex.quote(run.thread_id)}")
        return
    for note in _notes_on(gate, undoing):
        print_line(note, "yellow")
    arguments = dict(_ARGUMENTS)
    if (use := row.rules.tool_use) and use.answers:
        _print_allowed(use)
        arguments["answer"] = _blank_answer(use)
    arguments |= own.arguments if own else {}
    # Name the gate and not the thread, so that a command typed twice cannot decide the next gate.
    for action in gate.actions:
        print_command(f"paraph {action} {gate.id} {arguments.get(action, '')}")


def _notes_on(gate: "Gate", undoing: bool) -> Iterator[str]:
    if gate.due_at and gate.expires:
        yield f"It expires at {minute(gate.due_at)}, and the run then goes on without a decision."
    elif gate.due_at:
        yield f"It {'was' if gate.overdue else 'is'} due at {minute(gate.due_at)}."
    if gate.barred:
        yield f"It needs someone other than {names(gate.barred)}, who decided another gate."
    if gate.undoes:
        yield "`confirm` says that it has been undone. `retry` calls the undo again."
    elif undoing and "confirm" in gate.actions:
        yield (
            "`confirm` says that it took effect, so that it is undone. "
            "`retry` says that it did not, and nothing is sent again."
        )


def _print_shown(run: "Run", gate: "Gate", row: "GateRow") -> None:
    from paraph.gates.remarks import drafts_at, edited_drafts

    if row.rules.tool_use:  # A call's arguments are no part of the state, and all are signed.
        _print_fields(gate.shows, (), limit=sys.maxsize)
        return
    # What is signed can differ from the state: after an edit, or in a subgraph.
    printed = plain(run.state) or {}
    if gate.shows.get("question") == gate.title:
        printed = printed | {"question": gate.title}
    differing = {
        name: value
        for name, value in gate.shows.items()
        if name not in printed or canonical(value) != canonical(printed[name])
    }
    if differing:
        drafts = {name: differing[name] for name in drafts_at(row) if name in differing}
        _print_fields(differing, edited_drafts(drafts, gate.decisions))


def _print_allowed(use: "ToolUse") -> None:
    for number, call in enumerate(use.calls, 1):
        print_line(f"Call {number}, of {call.tool}, allows: {', '.join(call.allowed)}.")
    print_line(
        'An answer gives each call one of these. To reject or respond, add a "message". '
        'To edit, add an "edited_action" with "name" and "args".'
    )


def _blank_answer(use: "ToolUse") -> str:
    """Return an answer in the middleware's format, in which a person has still to choose."""
    decisions = [{"type": "|".join(call.allowed)} for call in use.calls]
    return shlex.quote(json.dumps(use.answer_with(decisions)))
