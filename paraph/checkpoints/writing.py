"""Turns checkpoints and tasks' outputs into commits that hold only what the run has not stored."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import partial
from itertools import chain
from typing import Any, NamedTuple
from uuid import uuid4

from langgraph.checkpoint.base import ChannelVersions, Checkpoint, CheckpointMetadata
from langgraph.types import Send

from paraph.checkpoints import matching, pieces
from paraph.checkpoints.encoding import Encoder
from paraph.checkpoints.pieces import (
    PART,
    SHARED,
    SHORTEST_SOURCE,
    Address,
    Copy,
    Piece,
    StoredValue,
)
from paraph.checkpoints.queries import Write
from paraph.checkpoints.sends import Repeats
from paraph.runs.events.steps import CheckpointStored
from paraph.state.codec import Codec, digest, to_json

_LEAST_SAVING = 1024
"""Pieces are stored only if they save this many bytes."""
_MOST_READ = 3
"""A value is stored whole again before reading it costs this many times its length."""


class _Spelling(NamedTuple):
    spelled: list[Piece]
    cost: int


@dataclass
class _Graph:
    """What one instance of a graph holds at its latest checkpoint."""

    values: dict[str, StoredValue] = field(default_factory=dict)
    """Its large values, by channel."""
    shared: dict[str, tuple[str, Address]] = field(default_factory=dict)
    """The version and source of each value that has no row of its own."""
    listed_at: str | None = None
    """The version of the row that lists those."""
    encoders: dict[str, Encoder] = field(default_factory=dict)
    inner: dict[str, "_Graph"] = field(default_factory=dict)


@dataclass
class _Rows:
    """The rows of `checkpoint_blobs` that one commit adds."""

    namespace: str
    graphs: list[_Graph]
    """The graph that commits, and then those that it is within."""
    blobs: list[tuple[str, str, str]] = field(default_factory=list)
    digests: dict[str, str | None] = field(default_factory=dict)
    """What the log says of each."""
    sources: set[Address] = field(default_factory=set)
    parts: dict[str, Address] = field(default_factory=dict)
    """Where each large value that its Sends were handed is stored, by its JSON."""

    def held(self) -> Iterator[StoredValue]:
        return (value for graph in self.graphs for value in graph.values.values())

    def add(self, channel: str, version: str, stored: bytes) -> Address:
        self.blobs.append((channel, version, stored.decode()))
        self.digests[f"{PART}:{version}" if channel == PART else channel] = digest(stored)
        return self.namespace, channel, version

    def changes(self) -> dict[str, Any]:
        needs = {"sources": sorted(self.sources)} if self.sources else {}
        return {"ns": self.namespace, "blobs": self.blobs, **needs}


class Writer:
    """Remembers what a run has stored, for as long as one lease lasts.

    A commit may refer to any that was made before it, so they must be sent in the order made.
    The database refuses one whose sources it lacks. A redaction ends the lease.
    """

    def __init__(self, codec: Codec) -> None:
        self._codec = codec
        self._outermost = _Graph()
        self._newest: dict[str, StoredValue] = {}
        """The last large value of each channel, in whichever graph."""
        self._by_digest: dict[str, tuple[Address, int]] = {}
        """The address and cost of each large value that was loaded, or stored whole."""

    def loaded(
        self, namespace: str, versions: ChannelVersions, values: Mapping[str, StoredValue]
    ) -> None:
        """Take note of the checkpoint that a graph goes on from."""
        graph = self._graphs(namespace)[0]
        graph.values, graph.shared = {}, {}
        graph.listed_at = values[SHARED].address[2] if SHARED in values else None
        for name in values.keys() - {SHARED}:
            value, version = values[name], str(versions[name])
            if value.address != (namespace, name, version):
                graph.shared[name] = version, value.address
            if len(value.text) >= SHORTEST_SOURCE and value.text.isascii():
                graph.values[name] = value
                self._by_digest[digest(value.text.encode())] = value.address, value.cost

    def checkpoint(
        self,
        namespace: str,
        parent: str | None,
        checkpoint: Checkpoint,
        metadata: CheckpointMetadata,
        new_versions: ChannelVersions,
    ) -> tuple[CheckpointStored, dict[str, Any]]:
        """Return a checkpoint as the body of its event, and the changes that store it."""
        rows, values = _Rows(namespace, self._graphs(namespace)), checkpoint["channel_values"]
        graph = rows.graphs[0]
        new = {name: values[name] for name in new_versions if values.get(name) is not None}
        # Encoding can fail, so it is all done before anything is remembered as stored.
        sends = {name: self._codec.encode(it) for name, it in new.items() if _are_sends(it)}
        texts = {name: self._text(graph, name, it) for name, it in new.items() if name not in sends}
        shared = {name: it for name, it in graph.shared.items() if name not in new_versions}
        for name, text in texts.items():
            version = str(new_versions[name])
            if source := self._store(rows, name, version, text):
                shared[name], rows.digests[name] = (version, source), None
        for name, encoded in sends.items():
            spelled = Repeats(encoded, SHORTEST_SOURCE).pieces(encoded, partial(self._part, rows))
            rows.add(name, str(new_versions[name]), _stored(rows, spelled))
        for name in new_versions.keys() - texts.keys():
            graph.values.pop(name, None)
        if shared and shared != graph.shared:
            graph.listed_at = max(map(str, new_versions.values()))
            listed = {(name, version): source for name, (version, source) in shared.items()}
            rows.add(SHARED, graph.listed_at, pieces.dumps_shared(listed))
        graph.shared = shared
        graph.inner.clear()  # Its step is over, and so are the graphs that ran within it.
        inline = {name: None for name, value in values.items() if value is None}
        stored: dict[str, Any] = {**checkpoint, "channel_values": inline}
        if shared:
            stored["channel_versions"] = {**stored["channel_versions"], SHARED: graph.listed_at}
        body = CheckpointStored(
            namespace=namespace,
            checkpoint=checkpoint["id"],
            parent=parent,
            digest=digest(to_json([stored, metadata], sort_keys=True)),
            changes=rows.digests,
        )
        return body, rows.changes() | {"parent": parent, "checkpoint": stored, "metadata": metadata}

    def outputs(
        self, namespace: str, writes: Sequence[Write]
    ) -> tuple[list[tuple[str, str]], dict[str, Any]]:
        """Return the digests of a task's writes and of any parts, and the changes that store them.

        Nothing refers to a write, since a step's writes can be discarded.
        """
        rows = _Rows(namespace, self._graphs(namespace))
        encoded = [(name, isinstance(it, Send), self._codec.encode(it)) for name, it in writes]
        repeats = Repeats([data for _, is_send, data in encoded if is_send], SHORTEST_SOURCE)
        written = []
        for name, is_send, data in encoded:
            if is_send:
                spelled = repeats.pieces(data, partial(self._part, rows))
            elif isinstance(found := self._match(rows, name, to_json(data).decode()), _Spelling):
                spelled = found.spelled
            else:
                spelled = [Copy(found.address, 0, len(found.text))]
            written.append((name, _stored(rows, spelled)))
        digests = [(name, digest(stored)) for name, stored in written]
        digests += [(name, str(each)) for name, each in rows.digests.items()]
        return digests, rows.changes() | {"writes": [(name, it.decode()) for name, it in written]}

    def _graphs(self, namespace: str) -> list[_Graph]:
        graphs = [self._outermost]
        for name in namespace.split("|") if namespace else ():
            graphs.insert(0, graphs[0].inner.setdefault(name, _Graph()))
        return graphs

    def _text(self, graph: _Graph, name: str, value: Any) -> str:
        if name not in graph.encoders:
            graph.encoders[name] = Encoder(self._codec)
        return graph.encoders[name].text_of(value)

    def _store(self, rows: _Rows, name: str, version: str, text: str) -> Address | None:
        """Add a row for the value, or else return the address of one that has the same."""
        held = rows.graphs[0].values
        if len(text) < SHORTEST_SOURCE:
            rows.add(name, version, text.encode())
            held.pop(name, None)
            return None
        found = self._match(rows, name, text)
        if isinstance(found, StoredValue):
            held[name] = self._newest[name] = found
            rows.sources.add(found.address)
            return found.address
        address = rows.add(name, version, _stored(rows, found.spelled))
        held[name] = self._newest[name] = StoredValue(address, text, found.cost)
        if found.spelled == [text]:
            self._by_digest[str(rows.digests[name])] = address, found.cost
        return None

    def _match(self, rows: _Rows, name: str, text: str) -> StoredValue | _Spelling:
        """Return a stored value that is the same, or else the cheapest way to store this one."""
        if len(text) < SHORTEST_SOURCE:
            return _Spelling([text], 0)
        earlier = [*(graph.values.get(name) for graph in rows.graphs), self._newest.get(name)]
        bases = {each.address: each for each in earlier if each}.values()
        if same := next((each for each in chain(bases, rows.held()) if each.text == text), None):
            return same
        best, least = None, len(text) - _LEAST_SAVING
        for base in bases if least > 0 else ():
            spelled = matching.against(text, base)
            size = len(pieces.dumps(spelled))
            cost = pieces.cost_of(size, [base.cost])
            if size <= least and cost <= _MOST_READ * len(text):
                best, least = _Spelling(spelled, cost), size - _LEAST_SAVING
            if least < 0:
                break
        return best or self._known(text) or _Spelling([text], pieces.cost_of(len(text)))

    def _known(self, text: str) -> StoredValue | None:
        found = self._by_digest.get(digest(text.encode()))
        return found and StoredValue(found[0], text, found[1])

    def _part(self, rows: _Rows, text: str, is_repeated: bool) -> Copy | None:
        """Return where a Send can copy a value from. One that is repeated gets a row if need be."""
        if text not in rows.parts:
            same = next((each for each in rows.held() if each.text == text), None)
            if same := same or self._known(text):
                rows.parts[text] = same.address
            elif is_repeated:
                address = rows.parts[text] = rows.add(PART, uuid4().hex, text.encode())
                self._by_digest[digest(text.encode())] = address, pieces.cost_of(len(text))
            else:
                return None
        return Copy(rows.parts[text], 0, len(text))


def _are_sends(value: Any) -> bool:
    return type(value) is list and bool(value) and all(type(each) is Send for each in value)


def _stored(rows: _Rows, spelled: Sequence[Piece]) -> bytes:
    """Return the bytes of a row, and note the rows that it needs."""
    if len(spelled) == 1 and isinstance(spelled[0], str):
        return spelled[0].encode()
    rows.sources.update(each.source for each in spelled if isinstance(each, Copy))
    return pieces.dumps(spelled)
