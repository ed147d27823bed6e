"""The one object through which a running node reaches its run."""

import copy
import json
from collections import Counter
from collections.abc import Awaitable, Callable, Coroutine, Hashable, Iterable, Mapping, Sequence
from contextlib import AbstractContextManager
from contextvars import ContextVar
from functools import partial
from typing import TYPE_CHECKING, Any, NamedTuple, TypeVar

from paraph.checkpoints.queries import Write
from paraph.engine import children
from paraph.engine.node_threads import on_spare_thread
from paraph.engine.recording import Recording
from paraph.engine.trail import RunningTool, Trail
from paraph.engine.trail import running as running
from paraph.errors import InvalidWorkflow, NotFound, ParaphError
from paraph.gates.kinds import KINDS
from paraph.gates.queries.gates import GateRequest, Rules
from paraph.gates.types import Gate, GateKind
from paraph.runs.position import Position
from paraph.runs.queries import attachments, events, runs
from paraph.runs.queries.runs import RunRow
from paraph.runs.types import Event, RunStatus
from paraph.settings import Settings
from paraph.state.checking import InvalidState
from paraph.state.codec import Codec, Unstorable, canonical, digest, untagged
from paraph.state.comparing import signable
from paraph.state.memo import Memo
from paraph.state.sign_offs import Actor
from paraph.state.text import checked_name, one_line
from paraph.storage.database import Database, Transaction

if TYPE_CHECKING:
    from paraph.engine.doubts import Doubts
    from paraph.engine.engine import Engine
    from paraph.engine.executor import RunExecutor
    from paraph.engine.lease import Lease
    from paraph.engine.ledger import Ledger
    from paraph.engine.program import Graph
    from paraph.engine.schema import Schema
    from paraph.engine.waiting import RunGates

T = TypeVar("T")


class StoredThread(NamedTuple):
    status: RunStatus
    input: Any
    """What it was started with, as JSON. It is None once the thread has been erased."""
    events: list[Event]


class Current(NamedTuple):
    """The run that a node or tool is part of."""

    thread_id: str
    tenant: str
    workflow: str
    submitter: str | None
    labels: Mapping[str, str]
    key: str | None
    """In an effect, or a tool that may act: the key that is the same at every attempt."""


class NodeInternals:
    """The part of `NodeContext` that is for Paraph's own features, and is free to change."""

    inside = ""
    """The ledger key of the recorded call that is being made, if any."""
    tool: RunningTool | None = None
    """The innermost tool that is being called, unless some other recorded call is inside it."""
    undo_key: str | None = None
    """Set while an effect's undo is being called."""

    def __init__(
        self,
        executor: "RunExecutor",
        graph: "Graph",
        position: Position,
        namespace: str,
        values: dict[str, Any],
        timeout: float | None = None,
        defaulted: frozenset[str] = frozenset(),
        memo: Memo | None = None,
    ) -> None:
        self.executor, self.graph, self.position = executor, graph, position
        self.namespace = namespace
        """The checkpoint namespace of the graph instance that the node is in."""
        self.values = values
        """That graph's state. It is shared, so copy it before handing any of it to users' code."""
        self.timeout = timeout
        """The time limit in seconds, for a node that enforces its own (`Node.handles_timeout`)."""
        self.defaulted = defaulted
        """The fields of a subgraph that began as its own defaults, not as its parent's values."""
        self.memo = memo or Memo()
        """What is known of `values` from earlier steps of the same graph instance."""
        self.inner_memo = Memo()
        """The memo of the graph that runs under this context: the outermost one, or a subgraph."""
        self.calls: Counter[Hashable] = Counter()
        """How often each recorded request has been made in this attempt."""
        self.unfinished_waits: list[str] = []
        """The keys of the waits that raised in this attempt, which the node must not outlive."""
        self.trail = Trail()

    @property
    def engine(self) -> "Engine":
        """What all runs of one `Paraph` share."""
        return self.executor.engine

    @property
    def codec(self) -> Codec:
        """Converts the workflow's values to and from their stored form."""
        return self.executor.program.codec

    @property
    def lease(self) -> "Lease":
        return self.executor.lease

    @property
    def ledger(self) -> "Ledger":
        return self.executor.ledger

    @property
    def gates(self) -> "RunGates":
        return self.executor.gates

    @property
    def doubts(self) -> "Doubts":
        return self.executor.doubts

    @property
    def schema(self) -> "Schema":
        return self.graph.schema

    @property
    def in_effect(self) -> bool:
        """Whether the node is an effect or a transaction, which cannot stop halfway."""
        node = self.graph.nodes.get(self.position[-1].node) if self.position else None
        return bool(node and not node.may_wait)

    def request(
        self, kind: GateKind, key: str, title: str, shows: dict[str, Any], **terms: Any
    ) -> GateRequest:
        """Return the request for a gate at this node, to pass to `gates.outcome_of`."""
        return gate_request(kind, self.position, self.namespace, key, title, shows, **terms)

    def checked(self, writes: Sequence[Write]) -> list[Write]:
        """Return the writes as they may be stored, or raise InvalidState."""
        valid = self.graph.schema.check(self.values, writes, self.memo) if writes else []
        for name, value in valid:
            self.refuse_unstorable(name, value)
        return valid

    def refuse_unstorable(self, name: str, value: Any) -> None:
        try:
            if name in self.schema.open_fields:
                self.codec.adopted(value)
            elif name not in self.schema.untracked:
                self.codec.encode(value)
        except Unstorable as error:
            raise InvalidState((name,), str(error)) from None

    def cached(self, key: Hashable, make: Callable[[], T]) -> T:
        """Return the object that the run's nodes share under `key` until the run next stops."""
        cache = self.executor.cache
        found: T = cache[key] if key in cache else cache.setdefault(key, make())
        return found

    async def protect(self, work: Coroutine[Any, Any, T]) -> T:
        """Await `work`, which finishes under the lease even if the node is cancelled."""
        return await self.executor.protect(work)

    def count(self, request: bytes) -> tuple[str, int]:
        """Return a digest of a request where it is made, and how often it has now been made there.

        A graph that the node invokes resumes in its middle, where a count for the whole node would
        start again and find an earlier step's result.
        """
        place, counted = self.executor.site_of(self) if self.lease.run.edition > 1 else ("", None)
        asked = digest(place.encode() + request)
        self.calls[asked, counted] += 1
        return asked, self.calls[asked, counted]

    def within(
        self, key: str, calls: Counter[Hashable] | None = None
    ) -> AbstractContextManager[None]:
        """Key the block's recorded calls under the entry `key`, and count them in `calls`."""
        return self.changed(inside=key, tool=None, calls=self.calls if calls is None else calls)

    def changed(self, **attributes: Any) -> AbstractContextManager[None]:
        """Make a copy with these attributes the running context, for the length of a block."""
        other: Any = copy.copy(self)
        vars(other).update(attributes)
        return setting(running, other)


class NodeContext(NodeInternals):
    """One attempt at one node. `Node.run` is handed it, and `node_context()` returns it.

    A node runs again from its first line after a crash, a retry or a wait at a gate, and in a
    replay. So whatever it reads from outside the state, or changes there, goes through `record`.
    Its `position` says where in the run it executes, and is the same each time.
    """

    @property
    def run(self) -> RunRow:
        """The run, with its `thread_id`, `tenant`, `workflow`, `submitter` and `forked_from`."""
        return self.executor.lease.run

    @property
    def settings(self) -> Settings:
        """This process's settings. The process that resumes or replays the run may have others."""
        return self.executor.engine.settings

    def key(self, *more: object) -> str:
        """Return an id for this execution of the node that is the same at every attempt."""
        return self.ledger.key(self.position, *more)

    async def record(
        self,
        request: Any,
        fetch: Callable[[], Awaitable[T]],
        *,
        kind: str = "read",
        codec: Codec | None = None,
    ) -> T:
        """Await `fetch()` and put its result in the ledger, unless the ledger has it already.

        `request` names the call, holds all that the result depends on, and is the same at every
        attempt. A crash before the result is stored makes the call again, so it must be safe to
        repeat. A replay never makes it. `kind` and `codec` are for Paraph's own features.
        """
        # Inside another recorded call, the running context is a copy of this one that says so.
        current = running.get(self)
        context = current if current.unfinished_waits is self.unfinished_waits else self
        result: T = await Recording(context, kind, request, codec or self.codec).once(fetch)
        return result

    def wait(self, title: str, shows: Mapping[str, Any], *, role: str | None = None) -> Gate:
        """Return the gate at which a person has approved or rejected `shows`.

        Until there is a decision this stops the node by raising, and a node that catches that
        fails. A decision holds for one call and what it showed, so any other opens another gate.
        """
        if self.in_effect:
            raise InvalidWorkflow(
                "wait() cannot be called in an effect. Put an approval before it."
            )
        encoded = self.codec.encode(dict(shows))
        asked, number = self.count(canonical([self.inside, title, role, signable(encoded)]))
        key = f"wait:{asked[:32]}:{number}"
        role = None if role is None else checked_name(role, "role")
        self.trail.last_reply = None  # A person may be deciding on it.
        self.unfinished_waits.append(key)
        row = self.gates.outcome_of(self.request("approval", key, title, encoded, role=role))
        self.unfinished_waits.remove(key)
        return row.gate

    async def read(self, query: Callable[[Transaction], T]) -> T:
        """Return `query(tx)`, from a read-only transaction of the tenant. It is not recorded."""

        def read_only(tx: Transaction) -> T:
            tx.rows("set transaction read only")
            return query(tx)

        return await self.lease.read(read_only)

    async def transaction(self, work: Callable[[Transaction], T]) -> T:
        """Commit `work(tx)` only if this process still holds the run's lease.

        So a stale worker writes nothing for a run that was cancelled, erased or taken over. Call
        it inside `record`, as a replay refuses it. `work` may run again after a commit whose reply
        was lost, so it must recognise its own earlier result, for example by `key()`.
        """
        self.ledger.admit(self.position, "transaction")

        def fenced(tx: Transaction) -> T:
            result = work(tx)
            self.lease.lock_run(tx)  # Last, so that the run's row is locked only for the commit.
            return result

        return await self.lease.read(fenced)

    async def start_child(
        self, workflow: str, input: Any, *, thread_id: str, attachments: Iterable[bytes] = ()
    ) -> str | None:
        """Start a child of this run, bring it to its first stop, and return its `thread_id`.

        The id must be the same at every attempt, as it is what prevents a second child after a
        crash. A replay starts nothing. Nor does a what-if, which gets None.
        """
        start = partial(children.start_child, self.engine, self.run.tenant, self.run.thread_id)
        call = partial(start, workflow, input, thread_id=thread_id, attachments=attachments)
        request = {"start_child": workflow, "thread_id": thread_id}
        return await self._on_child(request, lambda **fenced: call(actor=None, **fenced).thread_id)

    async def cancel_child(self, thread_id: str, *, reason: str) -> bool:
        """Cancel a child that is no longer needed. Return False if it had finished.

        A replay cancels nothing. Nor does a what-if, which gets False.
        """
        cancel = partial(children.cancel_child, self.engine, self.run.tenant, self.run.thread_id)
        by = Actor(name=self.run.workflow, identified_by="workflow")
        call = partial(cancel, thread_id, actor=by, reason=reason)
        return bool(await self._on_child({"cancel_child": thread_id}, call))

    async def _on_child(self, request: Any, call: Callable[..., T]) -> T | None:
        def fenced() -> T:
            with self.lease.noting_outage():
                try:
                    return call(alongside=self.lease.lock_run)
                except ParaphError:
                    self.lease.read_blocking(self.lease.lock_run)  # The cause may be a lost lease.
                    raise

        async def fetch() -> T | None:
            # That thread has none of this node's context, so the child is a run of its own.
            return None if self.run.forked_from else await on_spare_thread(fenced)

        return await self.record(request, fetch)

    def attachment(self, sha256: str) -> bytes:
        """Return content that was attached to the run. This blocks while it reads the database."""
        return read_attachment(self.engine.database, self.run, sha256)

    def stored_thread(self, thread_id: str) -> StoredThread | None:
        """Return one of the tenant's threads as it is now, or None if there is no such thread.

        This blocks while it reads the database, works after a cancellation, and is not recorded.
        """

        def read(tx: Transaction) -> StoredThread | None:
            if not (thread_id.isprintable() and (run := runs.find(tx, thread_id))):
                return None
            given = untagged(json.loads(runs.input_of(tx, run.id) or "null"))
            return StoredThread(run.status, given, events.of_run(tx, run.id))

        return self.engine.database.read(self.run.tenant, read)

    def kept(self, key: Hashable, make: Callable[[], T]) -> T:
        """Return what all of one `Paraph`'s tenants share under `key`, such as a client.

        Two runs may both call `make`, and then both get the first result.
        """
        return self.engine.cached(key, make)

    def blocking(self, work: Coroutine[Any, Any, T]) -> T:
        """Wait for one of the async methods from a sync node's thread."""
        return self.executor.for_node(work, "await this, not pass it to blocking()")


_attachment_reader: ContextVar[Callable[[str], bytes]] = ContextVar("paraph_attachments")


def gate_request(
    kind: GateKind,
    position: Position,
    namespace: str,
    key: str,
    title: str,
    shows: dict[str, Any],
    rules: Mapping[str, Any] = {},
    **terms: Any,
) -> GateRequest:
    """Fill in a request from the gate's kind and position. `rules` has fields of `Rules`."""
    usual = {"actions": KINDS[kind].actions, "defined_at": position.path, "namespace": namespace}
    made = Rules(**{**usual, **rules})
    node = made.defined_at[-1]
    return GateRequest(str(position), key, node, kind, one_line(title), shows, made, **terms)


def node_context() -> NodeContext:
    """Return the context of the node that is running, or raise InvalidWorkflow if none is."""
    if (context := running.get(None)) is None:
        raise InvalidWorkflow("node_context() works only in a node of a running workflow.")
    return context


def current() -> Current:
    """Return the run that the calling node or tool is part of."""
    if (context := running.get(None)) is None:
        raise InvalidWorkflow("current() works only in a node or a tool of a running workflow.")
    run, key = context.run, context.undo_key or (context.key() if context.in_effect else None)
    if context.tool and context.tool.acts:
        key = context.inside
    return Current(run.thread_id, run.tenant, run.workflow, run.submitter, dict(run.labels), key)


def recording_node() -> NodeContext | None:
    """Return the node on whose record a model's or tool's call goes, if there is one."""
    context = running.get(None)
    return context if context and context.position and not context.lease.disowned else None


def in_node() -> bool:
    """Return whether a node is running, for code that also works outside a run."""
    return running.get(None) is not None


class setting(AbstractContextManager[None]):
    """Set a variable for a block. Every step does so, and a class is faster than a generator."""

    def __init__(self, variable: ContextVar[T], value: T) -> None:
        self._variable, self._value = variable, value

    def __enter__(self) -> None:
        self._token = self._variable.set(self._value)

    def __exit__(self, *error: object) -> None:
        self._variable.reset(self._token)


def attachment(sha256: str) -> bytes:
    """Return content that was attached to this run. It works in nodes and gates' checks."""
    read = _attachment_reader.get(None)
    if read is None:
        raise InvalidWorkflow("attachment() works only in a node or in a gate's check.")
    return read(sha256)


def reading_attachments(database: Database, run: RunRow) -> AbstractContextManager[None]:
    return setting(_attachment_reader, lambda sha256: read_attachment(database, run, sha256))


def read_attachment(database: Database, run: RunRow, sha256: str) -> bytes:
    content = database.read(run.tenant, lambda tx: attachments.read(tx, run.id, sha256))
    if content is None:
        raise NotFound(f"The run has no attachment {sha256}. Pass it to start(attachments=...).")
    if digest(content) != sha256:
        raise ParaphError(f"The attachment {sha256} has been altered. Restore it from a backup.")
    return content
