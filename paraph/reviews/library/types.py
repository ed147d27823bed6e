"""What `app.playbooks` returns."""

from datetime import datetime
from typing import Literal

from paraph.reviews.findings import Frozen
from paraph.reviews.playbooks.schema import Playbook
from paraph.reviews.playbooks.source import Fault

Origin = Literal["published", "file", "built-in"]
"""Where a playbook is kept, in the order of precedence."""


class PlaybookVersion(Frozen):
    """One publication of a playbook, or its withdrawal. It never changes."""

    name: str
    number: int
    withdrawn: bool
    extends: str | None
    restores: int | None
    """The earlier version that this one publishes again."""
    comment: str
    by: str
    at: datetime

    @property
    def action(self) -> str:
        if self.withdrawn:
            return "Withdrawn"
        return f"Version {self.restores} again" if self.restores else "Published"


class ListedPlaybook(Frozen):
    """A name that the tenant knows, and what it means now."""

    name: str
    playbook: Playbook | None
    """None if it is not on offer. The notices say why."""
    origin: Origin | None
    latest: PlaybookVersion | None
    """Its last publication or withdrawal."""
    notices: tuple[str, ...]
    """Such as that it shadows a file."""


class CheckedDraft(Frozen):
    """A playbook's text, and all that its editor should know before publishing it."""

    text: str
    faults: tuple[Fault, ...] = ()
    playbook: Playbook | None = None
    """None if there are faults."""
    extends: str | None = None
    latest: PlaybookVersion | None = None
    """The last publication or withdrawal under its name, which publishing would replace."""
    warnings: tuple[str, ...] = ()
    compared_with: str | None = None
    """What `changes` are from: the playbook in use under its name, or else its parent."""
    changes: tuple[str, ...] = ()
    """What differs in the resolved playbook, in words."""
    difference: tuple[str, ...] = ()
    """The lines of a unified diff from the text in use under its name."""
