"""Printing a run's outside actions: what would be undone, and what has been."""

import shlex
from collections.abc import Sequence
from typing import TYPE_CHECKING

from paraph.toolkit.commands.printing import console, print_command, print_line

if TYPE_CHECKING:
    from paraph.engine.types import Run
    from paraph.runs.types import UndoStep

_PLANNED = {
    "will_undo": "Will be undone",
    "in_doubt": "In doubt",
    "undone": "Already undone",
    "cannot_undo": "Cannot be undone",
}


def print_plan(steps: Sequence["UndoStep"]) -> None:
    """Print what cancelling with `--undo` does about each action."""
    if not steps:
        console.print("The run has done nothing outside, so there is nothing to undo.")
    for step in steps:
        needs_reason = step.status in ("in_doubt", "cannot_undo")
        _print_step(_PLANNED[step.status], step, step.reason if needs_reason else "")


def print_undoing(steps: Sequence["UndoStep"], run: "Run", undoing: bool) -> None:
    """Print how each action stands, if the run was cancelled or has undone any.

    `undoing` says that someone has cancelled the run with `--undo`.
    """
    from paraph.gates.remarks import standings_of_actions

    cancelled = run.status == "cancelled"
    if undoing and run.status not in ("cancelled", "erased"):
        print_line("It is being cancelled, and ends once its effects are undone.", "yellow")
    for step, standing in standings_of_actions(steps, run.status, undoing=undoing):
        _print_step(standing.words, step, standing.reason[:1].lower() + standing.reason[1:])
    if cancelled and any(step.status in ("will_undo", "in_doubt") for step in steps):
        console.print("To undo what can be undone:")
        print_command(f"paraph cancel {shlex.quote(run.thread_id)} --undo")


def _print_step(heading: str, step: "UndoStep", reason: str) -> None:
    if reason:
        print_line(f"{heading}: {step.node} ({reason})", "yellow")
    else:
        print_line(f"{heading}: {step.node}")
