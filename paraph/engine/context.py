"""What a running node knows of its run."""

import hashlib
from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager
from contextvars import ContextVar
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any, TypeVar

from paraph.errors import InvalidWorkflow, NotFound, ParaphError
from paraph.runs.position import Position
from paraph.runs.queries import attachments
from paraph.runs.queries.runs import RunRow
from paraph.storage.database import Database

if TYPE_CHECKING:
    from paraph.engine.executor import RunExecutor
    from paraph.engine.program import Graph

T = TypeVar("T")


@dataclass(frozen=True)
class Context:
    """One attempt at one node. The run itself has one too, with an empty position."""

    drive: "RunExecutor"
    graph: "Graph"
    position: Position
    namespace: str = ""
    """Of the checkpoints of the graph instance that the node is in."""
    values: dict[str, Any] = field(default_factory=dict)
    """That graph's state. It is shared: copy before handing any of it to users' code."""
    timeout: float | None = None
    defaulted: frozenset[str] = frozenset()
    """The fields of a subgraph that began as its own defaults, not as its parent's values."""
    inside: str = ""
    """The key of the recorded read that is being fetched, if any."""
    calls: Counter[str] = field(default_factory=Counter)
    """How often each recorded request has been made in this attempt."""


running: ContextVar[Context] = ContextVar("paraph_context")
_attachment_reader: ContextVar[Callable[[str], bytes]] = ContextVar("paraph_attachments")


@contextmanager
def setting(variable: ContextVar[T], value: T) -> Iterator[None]:
    token = variable.set(value)
    try:
        yield
    finally:
        variable.reset(token)


def attachment(sha256: str) -> bytes:
    """Content that was attached to this run when it started. For nodes and gates' checks."""
    read = _attachment_reader.get(None)
    if read is None:
        raise InvalidWorkflow("attachment() works only in a node or in a gate's check.")
    return read(sha256)


def reading_attachments(database: Database, run: RunRow) -> AbstractContextManager[None]:
    return setting(_attachment_reader, lambda sha256: read_attachment(database, run, sha256))


def read_attachment(database: Database, run: RunRow, sha256: str) -> bytes:
    content = database.run(run.tenant, lambda tx: attachments.read(tx, run.id, sha256))
    if content is None:
        raise NotFound(f"The run has no attachment {sha256}. Pass it to start(attachments=...).")
    if hashlib.sha256(content).hexdigest() != sha256:
        raise ParaphError(f"The attachment {sha256} has been altered. Restore it from a backup.")
    return content
