"""How a workflow adds to what people read of its threads in an audit pack."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from paraph.gates.history import DecisionHistory

Cell = str | int | float | None


@dataclass(frozen=True)
class ExportedThread:
    """A thread whose rows have just been verified."""

    history: DecisionHistory
    """Its run, gates and log."""
    state: Any
    """Its last state, as JSON. None once it is erased."""
    attachments: Mapping[str, bytes]
    """By digest."""


@dataclass(frozen=True, kw_only=True)
class PackPart:
    """What a workflow adds for one thread. Text is escaped, unless it is Jinja's `Markup`."""

    title: str | None = None
    """Heads the thread's page in place of its id, and is its subject in the index."""
    outcome: str = ""
    """What became of it, for the index. It links to the file `report.html`, if there is one."""
    details: str = ""
    """More `<dt>` and `<dd>` elements for the list at the top of the thread's page."""
    body: str | None = None
    """Stands on that page in place of the state."""
    files: Mapping[str, str | bytes] = field(default_factory=dict)
    """By path within the folder of the thread. They cannot replace the files of Paraph."""
    findings: Sequence[Mapping[str, Cell]] = ()
    """Rows for the pack's findings sheet, each by the titles of the sheet's columns."""


class ExportHooks:
    def describe(self, thread: ExportedThread) -> PackPart:
        """Return the workflow's part of the pack. It is not called for a thread with a problem."""
        return PackPart()
