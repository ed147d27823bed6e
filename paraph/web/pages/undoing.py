"""What a run's page says of its outside actions, and the ways in which it may be cancelled."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from paraph.engine.cancelling import needs_help
from paraph.errors import Conflict
from paraph.gates.remarks import Standing, standings_of_actions
from paraph.runs.queries.runs import UNFINISHED, RunRow
from paraph.runs.types import UndoStep


@dataclass(frozen=True)
class Cancellation:
    run: RunRow
    plan: Sequence[UndoStep]
    may_give_up: bool = True

    @property
    def under_way(self) -> bool:
        """Whether the run has been stopped, and has undos still to finish."""
        return self.run.undoing and self.run.status in UNFINISHED

    @property
    def stuck(self) -> bool:
        """Whether the undoing needs a person. Only then does a plain cancel give it up."""
        return self.under_way and needs_help(self.run)

    @property
    def undoable(self) -> list[UndoStep]:
        return [step for step in self.plan if step.status in ("will_undo", "in_doubt")]

    @property
    def lasting(self) -> list[UndoStep]:
        return [step for step in self.plan if step.status == "cannot_undo"]

    @property
    def standings(self) -> list[tuple[UndoStep, Standing]]:
        return standings_of_actions(self.plan, self.run.status, undoing=self.run.undoing)

    @property
    def offer(self) -> str | None:
        """Name the dialog that the page has: `cancel`, `give_up` or `undo_later`."""
        if self.under_way:
            return "give_up" if self.stuck and self.may_give_up else None
        if self.run.status == "cancelled":
            return "undo_later" if self.undoable else None
        return "cancel" if self.run.status in UNFINISHED else None

    def wants_undo(self, typed: Mapping[str, str]) -> bool:
        """Read the dialog. Raise Conflict if the run has moved on from what it told the person.

        A plain cancel is never refused because of newer effects, so a busy run can be stopped.
        """
        choice, listed = typed.get("undo"), typed.get("listed", "").split()
        if choice == "yes":
            if not self.under_way and any(step.key not in listed for step in self.undoable):
                raise Conflict(
                    "The run has done more since you looked, and that would be undone too. "
                    "Read the list again, and then choose."
                )
            return True
        if self.under_way and choice != "give_up":
            raise Conflict("The run has already been stopped, and its effects are being undone.")
        if self.under_way and not self.stuck:
            raise Conflict("The undoing has moved on since you looked, so it was not given up.")
        return False
