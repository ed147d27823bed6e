"""What a replay reports."""

from dataclasses import dataclass
from typing import Any, Literal

from paraph.runs.types import RunStatus

Missing = Literal[
    "code", "thread", "steps", "transcript", "quotation", "attachment", "record", "migration"
]


@dataclass(frozen=True)
class Difference:
    step: int
    """The number of its event in the thread's log, as `app.history.steps` gives it."""
    nodes: tuple[str, ...]
    field: str
    """A path into the state, such as `findings.value[2].reading`, or a part in brackets."""
    recorded: Any
    replayed: Any


@dataclass(frozen=True)
class Replay:
    thread_id: str
    status: RunStatus
    """The run's status. An unfinished run is replayed as far as it got."""
    outcome: Literal["identical", "differs", "cannot_replay"]
    message: str
    steps: int = 0
    """How many steps came out as recorded, before any difference."""
    difference: Difference | None = None
    missing: Missing | None = None

    @property
    def identical(self) -> bool:
        return self.outcome == "identical"


class CannotReplay(Exception):
    def __init__(self, missing: Missing, reason: str) -> None:
        super().__init__(reason)
        self.missing = missing
