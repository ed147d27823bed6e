"""What came back from the other side. It is made on demand, and never stored."""

from collections import Counter
from typing import Literal, get_args

from paraph.reviews.findings import Evidence, Frozen
from paraph.state.text import counted

__stored_as__ = "paraph.state.revisions"

Fate = Literal["dropped", "altered", "unclear", "pending", "accepted"]
"""What became of one of our changes, worst first. `pending` is still only a tracked change."""

Tracking = Literal["tracked", "untracked", "unknown"]
"""Whether their file marks a change. It is `unknown` in a format that has no tracking."""


class Words(Frozen):
    """A stretch of a redline. Join them with spaces."""

    kind: Literal["kept", "removed", "added"]
    text: str


class Comment(Frozen):
    """A comment that the other side added to their file."""

    document: str
    author: str
    text: str
    about: Evidence | None
    """The paragraph that it stands beside, unless that is deleted."""


class OurChange(Frozen):
    """A change that we sent, and what their version makes of it."""

    requirement: str
    title: str
    document: str
    """Its name in the earlier version."""
    fate: Fate
    before: Evidence | None
    """The sentences that we changed, in the earlier version. None for a new paragraph."""
    ours: str
    """Those sentences as we asked for them. Empty if we deleted them."""
    theirs: tuple[Evidence, ...] = ()
    redline: tuple[Words, ...] = ()
    """From our wording to theirs."""
    tracking: Tracking | None = None
    """Of their edit to it. None if they made none."""
    rejected: bool = False
    """Whether it was dropped for the earlier version's own text."""
    notes: tuple[str, ...] = ()
    comments: tuple[Comment, ...] = ()

    @property
    def citation(self) -> str:
        if self.theirs:
            return self.theirs[0].citation
        return f"was {self.before.citation}" if self.before else "our new paragraph"

    @property
    def asked(self) -> str:
        """What we asked for, where there is no redline to show."""
        return self.ours or f"We deleted: {self.before.quote if self.before else ''}"

    @property
    def edit_tracking(self) -> Tracking | None:
        """As `tracking`, but None for a plain rejection, which never leaves a mark."""
        return None if self.rejected and self.tracking == "untracked" else self.tracking


class TheirChange(Frozen):
    """A difference between what we sent and what came back, outside our own changes."""

    kind: Literal["added", "removed", "reworded", "moved"]
    citation: str
    after: Evidence | None
    redline: tuple[Words, ...]
    tracking: Tracking
    untracked: tuple[Words, ...] = ()
    """Where a tracked edit and an untracked one share a passage, the words of the second."""


class Round(Frozen):
    ours: tuple[OurChange, ...] = ()
    """Our released changes, worst first."""
    theirs: tuple[TheirChange, ...] = ()
    """Everything else, in the order of reading, in the documents that both versions have."""
    comments: tuple[Comment, ...] = ()
    """Their comments, other than those beside our changes."""
    notes: tuple[str, ...] = ()
    """What could not be told, and why."""

    @property
    def alarm(self) -> str | None:
        """A notice of the edits that their file does not mark."""
        # Two requirements can share one change of ours.
        ours = {(e.before, e.ours) for e in self.ours if e.edit_tracking == "untracked"}
        count = len(ours) + sum(each.tracking == "untracked" for each in self.theirs)
        return f"This version has {counted(count, 'change')} NOT tracked." if count else None

    def tally(self) -> str:
        """Count the fates of our changes, as in "1 dropped, 2 accepted"."""
        counts = Counter(each.fate for each in self.ours)
        return ", ".join(f"{counts[fate]} {fate}" for fate in get_args(Fate) if counts[fate])
