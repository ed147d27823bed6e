"""Events of a run at work: its checkpoints, its nodes' outputs and its calls."""

from typing import Literal

from paraph.runs.events.base import EventBody
from paraph.state.sign_offs import Actor

CallOutcome = Literal[  # noqa: RUF041 (a line for each group of calls)
    Literal["effect.started", "effect.in_doubt", "effect.done", "effect.not_sent"],
    Literal["effect.held", "effect.skipped"],
    Literal["transaction.done", "transaction.held", "transaction.skipped"],
    Literal["model.started", "model.done", "model.invalid", "tool.done", "no_answer.done"],
    Literal["tool_call.started", "tool_call.in_doubt", "tool_call.done", "tool_call.invalid"],
    Literal["tool_call.not_sent", "tool_call.held", "tool_call.skipped", "tool.invalid"],
    Literal["store.done", "cache.done"],
    Literal["snapshot.done", "undo.started", "undo.in_doubt", "undo.done", "undo.not_sent"],
    Literal["read.done", "memory.working.done", "memory.archival.done", "memory.episodic.done"],
    Literal["memory.procedural.done", "memory.document.done"],
]


class CheckpointStored(EventBody):
    """The fields of any event that comes with a checkpoint: its digest, and its new values'."""

    namespace: str
    checkpoint: str
    parent: str | None
    digest: str
    changes: dict[str, str | None]
    """By channel. None is for a value that is stored already, and so has no row of its own."""


class _ByNodes(EventBody):
    only_json = True
    nodes: list[str]


class StepFinished(CheckpointStored, _ByNodes, kind="step"):
    """The nodes of one step have run, and their outputs are merged in a checkpoint."""


class StepCopied(CheckpointStored, kind="step.copied"):
    """A fork received one of its source's checkpoints."""


class NodeFinished(_ByNodes, kind="node.finished"):
    """A node's output was stored while other nodes of its step were still at work."""

    writes: list[tuple[str, str]]
    """Each write's channel and digest. Then come any parts that its Sends share."""
    namespace: str
    parent: str
    task: str


class StepDiscarded(EventBody, kind="step.discarded"):
    """The outputs stored after a checkpoint were deleted, so that their nodes run again."""

    namespace: str
    checkpoint: str


class LedgerWritten(EventBody):
    """The fields of any event that writes a ledger entry. `request` and `result` are digests."""

    key: str
    position: str
    kind: str
    status: str
    attempt: int
    approvals: tuple[str, ...]
    request: str | None
    result: str | None
    error: str | None


class CallRecorded(LedgerWritten, kind="{}"):
    """A node's call to a model, to memory or to the outside began, ended or was not made."""

    only_json = True
    variant: CallOutcome


class CallResent(LedgerWritten, kind="resend.{}"):
    """A person sent a model call again, outside the run."""

    variant: Literal["started", "done", "invalid"]
    actor: Actor
    of: str
    message: int | None
    traced_to: list[str] | None = None


class ReadInvalidated(EventBody, kind="read.invalid"):
    """A recorded result will not be used again, because its node failed validation."""

    key: str
    position: str
