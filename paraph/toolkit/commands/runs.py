"""Runs and gates, for a terminal or as JSON.

Whatever came from a document or a person goes through `text`, so it is never markup or an escape.
"""

import json
import shlex
from collections.abc import Iterable, Sequence
from datetime import UTC, datetime
from typing import Any

import typer
from rich.console import Console
from rich.table import Table
from rich.text import Text

from paraph import Paraph
from paraph.cli.common import FAILED, print_json, warn
from paraph.engine.types import Run
from paraph.gates.history import DecisionHistory
from paraph.gates.remarks import EDITED, edited_drafts, with_edits_marked
from paraph.gates.types import Gate
from paraph.reviews.findings import FAILURES
from paraph.reviews.state import SIGN_OFF, Review
from paraph.state.codec import plain
from paraph.state.sign_offs import Decision
from paraph.state.text import one_line

console = Console(highlight=False)

_ARGUMENTS = {"answer": " VALUE", "revise": ' --comment "..."'}


def text(content: object, style: str = "", limit: int = 2000) -> Text:
    return Text(one_line(str(content), limit), style)


def run_json(run: Run, app: Paraph | None = None) -> dict[str, Any]:
    """A review's fields stand at the top, where `state` would. With `app`, so do its changes."""
    data: dict[str, Any] = plain(run)
    if review := _review_in(run):
        if app:
            review = review.as_decided(_history(app, run))
        data |= data.pop("state") | review.documents_json()
        data |= {"warnings": review.warnings, "findings": review.findings_json()}
        del data["precedent"]  # each finding has its own
        if app:
            data["newer_versions"] = app.reviews.newer_versions(run.thread_id)
        if review.revises:
            comparison = app and app.reviews.comparison(run.thread_id)
            changes = plain(comparison.changes) if comparison else None
            data["revises"] = {"thread_id": review.revises.thread_id, "changes": changes}
        for gate in data["gates"]:
            if gate["node"] == SIGN_OFF:
                del gate["shows"]
    return data


def _history(app: Paraph, run: Run) -> DecisionHistory:
    from paraph.office import Office  # the commands that only list start faster without it

    return Office(app).decisions(run.thread_id)


def _review_in(run: Run) -> Review | None:
    return run.state.as_shown(run.gates) if isinstance(run.state, Review) else None


def report(app: Paraph, run: Run, as_json: bool, *, in_full: bool = True) -> None:
    """Print where a run has got to, and exit with 1 if it failed."""
    if as_json:
        print_json(run_json(run, app))
    else:
        print_run(app, run, in_full=in_full)
    if run.status == "failed":
        warn(f"{run.error} Mend the cause, then: paraph resume {shlex.quote(run.thread_id)}")
        raise typer.Exit(FAILED)


def print_run(app: Paraph, run: Run, *, in_full: bool = True, every_quote: bool = False) -> None:
    from paraph.cli.findings import print_review

    history = _history(app, run)
    if in_full and isinstance(run.state, Review):
        print_review(app, run.thread_id, run.state.as_decided(history), every_quote=every_quote)
    elif in_full and run.state is not None:
        _print_fields(plain(run.state), run.decisions)
    console.print(text(f"Thread {run.thread_id} is {run.status}.", "bold"), soft_wrap=True)
    for notice in app.retention.notices(run.thread_id):
        console.print(text(notice, "yellow"), soft_wrap=True)
    for newer in app.reviews.newer_versions(run.thread_id) if _review_in(run) else ():
        console.print(text(f"A newer version is in thread {newer}.", "yellow"), soft_wrap=True)
    if run.forked_from:
        what_if = f"It is a what-if of thread {run.forked_from}, so nothing is sent or learned."
        console.print(text(what_if, "yellow"), soft_wrap=True)
    if run.error:
        console.print(text(run.error, "red"))
    _print_decisions(run, history)
    if isinstance(run.state, Review) and run.state.report:
        console.print(text(f"Report: {run.state.report}"), soft_wrap=True)
    for gate in run.gates:
        _print_gate(run, gate)
    if run.status == "queued":
        console.print("A worker will take it up. Without one:")
        _print_command(f"paraph resume {shlex.quote(run.thread_id)}")


def print_in_brief(run: Run, name: str) -> None:
    """A review among many. Its warnings are what would explain a tally."""
    review = _review_in(run)
    tally = review.tally() if review else "no findings"
    console.print(text(f"{run.thread_id} {run.status} {name}: {tally}"), soft_wrap=True)
    for warning in review.warnings if review else ():
        console.print(" ", text(warning, "yellow"), soft_wrap=True)


def print_table(columns: Sequence[str], rows: Iterable[Sequence[object]]) -> None:
    """Ids are never cut short or wrapped, since they are there to be copied."""
    cells = [[text(cell) for cell in row] for row in rows]
    table = Table(box=None, pad_edge=False, header_style="dim")
    needed = 30
    for index, name in enumerate(columns[:-1]):
        table.add_column(name, no_wrap=True)
        needed += 2 + max(len(name), *(row[index].cell_len for row in cells))
    table.add_column(columns[-1], overflow="fold")
    for row in cells:
        table.add_row(*row)
    Console(highlight=False, width=max(console.width, needed)).print(table)


def age(moment: datetime) -> str:
    seconds = max((datetime.now(UTC) - moment).total_seconds(), 0)
    for unit, length in (("d", 86_400), ("h", 3600), ("min", 60)):
        if seconds >= length:
            return f"{seconds // length:.0f} {unit}"
    return f"{seconds:.0f} s"


def _print_decisions(run: Run, history: DecisionHistory) -> None:
    for vote in history.votes:
        decision = vote.decision
        when = f"{decision.at:%Y-%m-%d %H:%M %Z}"
        what = f"{decision.action} at {decision.node}" + (f" ({vote.note})" if vote.note else "")
        said = f": {decision.comment}" if decision.comment else ""
        console.print(text(f"{decision.actor}, {when}, {what}{said}"))
    if isinstance(run.state, Review) and (summary := history.summary(SIGN_OFF)):
        console.print(text(f"{summary}."), soft_wrap=True)


def _print_fields(fields: dict[str, Any], decisions: Sequence[Decision]) -> None:
    edited = edited_drafts(fields, decisions)
    for name, value in with_edits_marked(fields, edited).items():
        console.print(text(f"{name}:", "cyan"), text(json.dumps(value, ensure_ascii=False)))
        if name in edited:
            console.print(" ", text(f"{EDITED}.", "yellow"))
    console.print()


def _print_gate(run: Run, gate: Gate) -> None:
    arguments = dict(_ARGUMENTS)
    console.print()
    votes = f", {len(gate.votes)} of {gate.quorum} approvals" if gate.quorum > 1 else ""
    role = f", for {gate.role}" if gate.role else ""
    if gate.node == SIGN_OFF and (review := _review_in(run)):
        for line in () if run.forked_from else review.destinations.described():
            console.print(text(line))
        console.print(
            text(f"Sign the findings, and accept or refuse the {review.noun}{role}{votes}:")
        )
        arguments["approve"] = ""
        if review.with_outcome("not_assessed"):
            arguments["approve"] += " --set REQUIREMENT=READING ..."
        if review.with_outcome(*FAILURES):
            arguments["approve"] += ' --comment "why the failures are acceptable"'
    else:
        console.print(text(f"{gate.title} (gate {gate.id} at {gate.node}{role}{votes})"))
        state = plain(run.state) or {}
        # What is signed can differ from the state: after an edit, or in a subgraph.
        if differing := {
            n: v for n, v in gate.shows.items() if v not in (state.get(n), gate.title)
        }:
            _print_fields(differing, gate.decisions)
    # By gate, not by thread, so that the same command typed twice cannot decide the next gate.
    for action in gate.actions:
        _print_command(f"paraph {action} {gate.id}{arguments.get(action, '')}")


def _print_command(command: str) -> None:
    console.print(" ", text(command, "cyan"), soft_wrap=True)
