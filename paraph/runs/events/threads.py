"""Events of a thread as a whole, from its start to its erasure."""

from typing import Any, Literal

from paraph.runs.events.base import EventBody
from paraph.runs.events.steps import CheckpointStored
from paraph.runs.types import Wait
from paraph.state.sign_offs import Actor

StopStatus = Literal["queued", "waiting", "done", "failed"]


class _OfThread(EventBody):
    tenant: str
    thread_id: str
    workflow: str


class RunStarted(_OfThread, kind="run.started"):
    """The thread was created, with the input and attachments that have these digests."""

    version: int
    fingerprint: str
    actor: Actor | None
    driver: str | None
    input: str
    attachments: list[str]
    erasure_hooks: bool | None = None
    """True if only a process that has the workflow may erase the thread."""
    labels: dict[str, str] | None = None
    parent: str | None = None
    submitter: str | None = None
    """A child's submitter, which is usually its parent's. Any other thread's is its `actor`."""


class ChildStarted(EventBody, kind="child.started"):
    """Another thread was started as a child of this one."""

    thread_id: str
    workflow: str
    actor: Actor | None


class RunLeased(EventBody, kind="run.{}"):
    """A process took the lease of a run that was free, or whose last lease had lapsed."""

    variant: Literal["resumed", "taken_over"]
    driver: str
    actor: Actor | None


class RunTraced(EventBody, kind="run.traced"):
    """The run is about to send traces to these destinations."""

    to: list[str]


class RunStopped(EventBody, kind="run.{}"):
    """The run's lease ended, and left it with this status."""

    variant: StopStatus
    error: str | None
    details: str | None
    position: str | None = None
    waits: list[Wait] | None = None


class RunRetried(EventBody, kind="run.retried"):
    """A failed run was queued again. With `now`, a person ended its waits between attempts."""

    actor: Actor | None
    now: bool | None = None


class RunRestored(EventBody, kind="run.restored"):
    """The run was unfinished, or could still be undone, in a backup that has been restored."""

    actor: Actor


class RunCancelled(EventBody, kind="run.cancelled"):
    """Someone ended the run before it finished."""

    actor: Actor
    reason: str


class RunUndoing(EventBody, kind="run.undoing"):
    """Someone stopped the run, to have its effects undone. It is cancelled once they are."""

    actor: Actor
    reason: str


class RunMoved(CheckpointStored, kind="run.moved"):
    """The run was moved to another version of its workflow, where its step starts again."""

    actor: Actor
    from_: dict[str, Any]
    to: dict[str, Any]
    renamed: dict[str, str]


class RunReassessed(CheckpointStored, kind="run.reassessed"):
    """A review went back to its first step with another reviewer, keeping people's corrections."""

    actor: Actor
    attachments: list[str]
    from_: dict[str, Any]
    to: dict[str, Any]
    kept: list[str]


class RunFollowedUp(CheckpointStored, kind="run.followed_up"):
    """A finished thread began another turn. Its checkpoint has the input merged into the state."""

    actor: Actor
    step: int
    """The number of the turn's first step."""
    input: Any
    key: str | None


class VersionSubmitted(EventBody, kind="version.submitted"):
    """A newer version of this review's documents was submitted as another thread."""

    thread_id: str
    actor: Actor | None


EntryChange = Literal["made", "corrected", "ended", "replaced", "rolled"]


class EntryWritten(EventBody, kind="entry.{}"):
    """The run's entry in the register was stored. `rolled` means that only time had passed."""

    variant: EntryChange
    by: str | None
    number: int
    review: str
    next_notice: str | None
    term_ends: str | None
    indexed: str
    stored: str


class ForkMade(EventBody, kind="fork.made"):
    """Another thread was forked from this one."""

    thread_id: str
    actor: Actor
    step: int | None
    changed: dict[str, Any]


class RunForked(EventBody, kind="run.forked"):
    """This thread is a fork of `source`, whose earlier gates ended as `passed` says."""

    source: str
    passed: list[tuple[tuple[str, ...], str]]
    actor: Actor
    step: int | None
    changed: dict[str, Any]


class HoldChanged(EventBody, kind="hold.{}"):
    """A legal hold on the thread began or ended."""

    variant: Literal["placed", "lifted"]
    hold: str
    actor: Actor
    reason: str


class ErasureRefused(EventBody, kind="erasure.refused"):
    """Holds or a minimum age kept the thread from being erased."""

    actor: Actor
    reason: str
    holds: list[str]
    min_days: int | None


class ContentRedacted(EventBody, kind="content.redacted"):
    """Stored values were rewritten or emptied, each with its digests before and after."""

    cause: str
    source: str | None
    removed: tuple[dict[str, Any], ...]


class RunErased(_OfThread, kind="run.erased"):
    """The thread's content was deleted, along with that of every earlier event."""

    actor: Actor
    reason: str
    forks: list[str]
    redacted: list[str]
    held: list[str]
    documents_kept_by: list[str]
    refit: list[str]
    children: list[str] | None = None
