"""Queries on checkpoints. Only a run's executor writes them, through `commits`."""

import json
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import partial
from typing import Any, NamedTuple, Self
from uuid import UUID

from paraph.checkpoints.pieces import MARK, SHARED, Address, StoredValue
from paraph.checkpoints.reading import Values
from paraph.storage.database import Transaction

Write = tuple[str, Any]
"""A channel, such as a field of the state, and a value for it."""


class StoredWrite(NamedTuple):
    task_id: str
    position: str
    channel: str
    value: Any


class Head(NamedTuple):
    """A checkpoint's own row, which has the versions of its values."""

    checkpoint: dict[str, Any]
    metadata: dict[str, Any]
    parent_id: str | None


@dataclass(frozen=True)
class StoredCheckpoint:
    """A checkpoint, and the writes of the tasks that have finished since. Values are encoded."""

    checkpoint: dict[str, Any]
    metadata: dict[str, Any]
    parent_id: str | None
    values: dict[str, Any]
    writes: list[StoredWrite]
    rows: Mapping[str, StoredValue]
    """Where each value is stored, so that the next checkpoint can build on it."""

    @classmethod
    def of(cls, head: Head, rows: Mapping[str, StoredValue], writes: list[StoredWrite]) -> Self:
        versions = {k: v for k, v in head.checkpoint["channel_versions"].items() if k != SHARED}
        values = {name: it.parsed() for name, it in rows.items() if name != SHARED}
        checkpoint = head.checkpoint | {"channel_versions": versions}
        values = checkpoint["channel_values"] | values
        return cls(checkpoint, head.metadata, head.parent_id, values, writes, rows)

    @property
    def state(self) -> dict[str, Any]:
        """The state's fields, which are under START until the graph has taken its input."""
        return fields_among(self.values.get("__start__") or self.values)


def fields_among(channels: Mapping[str, Any]) -> dict[str, Any]:
    """Leave out LangGraph's own channels, which are stored as __like_this or like:this."""
    return {k: v for k, v in channels.items() if not (k.startswith("__") or ":" in k)}


NEWEST_FIRST = """
    metadata -> 'step' desc,
    (select max(value collate "C") from jsonb_each_text(checkpoint -> 'channel_versions')) desc,
    checkpoint_id desc
"""
"""The id is last, as it comes from a clock. A move keeps the step, and raises every version."""


def _sources_of(rows: str) -> str:
    """Return SQL for an array of all the rows that are needed to read the column `blob` of `rows`.

    Each element has a namespace, a channel, a version and a blob.
    """
    return f"""array(
        with recursive needed (namespace, channel, version) as (
            select source.* from ({rows}) as given, paraph.sources_of(given.blob) as source
            union
            select source.* from needed, lateral ({_NEEDED}) b, paraph.sources_of(b.blob) as source
        )
        select array[convert_to(namespace, 'UTF8'), convert_to(channel, 'UTF8'),
                     convert_to(version, 'UTF8'), b.blob]
        from needed, lateral ({_NEEDED}) b
    )"""


# With `offset 0` each is one index probe, and never a scan of all the run's blobs.
_NEEDED = """
    select blob from paraph.checkpoint_blobs b
    where (b.thread_id, b.checkpoint_ns, b.channel, b.version)
        = (%(run)s, needed.namespace, needed.channel, needed.version)
    offset 0
"""
_BLOBS = """
    select b.* from jsonb_each_text(c.checkpoint -> 'channel_versions') as v,
    lateral (
        select checkpoint_ns, channel, version, blob from paraph.checkpoint_blobs
        where (thread_id, checkpoint_ns, channel, version)
            = (c.thread_id, c.checkpoint_ns, v.key, v.value)
        offset 0
    ) b
"""
_WRITES = """
    select * from paraph.checkpoint_writes w
    where (w.thread_id, w.checkpoint_ns, w.checkpoint_id)
        = (c.thread_id, c.checkpoint_ns, c.checkpoint_id)
"""
_SOURCES = _sources_of(f"select blob from ({_BLOBS}) b union all select blob from ({_WRITES}) w")


def _latest(more_columns: str = "") -> str:
    return f"""
        select checkpoint, metadata, parent_checkpoint_id,
            array(
                select array[convert_to(checkpoint_ns, 'UTF8'), convert_to(channel, 'UTF8'),
                             convert_to(version, 'UTF8'), blob]
                from ({_BLOBS}) b
            ) as blobs,
            array(
                select array[convert_to(task_id, 'UTF8'), convert_to(task_path, 'UTF8'),
                             convert_to(channel, 'UTF8'), blob]
                from ({_WRITES}) w order by task_path, idx
            ) as writes
            {more_columns}
        from (
            select * from paraph.checkpoints
            where tenant = %(tenant)s and thread_id = %(run)s and checkpoint_ns = %(namespace)s
              and (%(id)s::text is null or checkpoint_id = %(id)s)
            order by {NEWEST_FIRST} limit 1
        ) c
    """


def latest(
    tx: Transaction, run_id: UUID, namespace: str = "", *, checkpoint_id: str | None = None
) -> StoredCheckpoint | None:
    read = partial(tx.row, run=str(run_id), namespace=namespace, id=checkpoint_id)
    row = read(_latest())
    if row and any(blob.startswith(MARK) for *_, blob in (*row["blobs"], *row["writes"])):
        # All is read again in one statement, so that no redaction can come between its rows.
        row = read(_latest(f", {_SOURCES} as sources"))
    if row is None:
        return None
    values = Values(_by_address([*row["blobs"], *row.get("sources", ())]))
    written = values.whole([blob for *_, blob in row["writes"]])
    writes = [
        StoredWrite(task.decode(), position.decode(), channel.decode(), json.loads(text))
        for (task, position, channel, _), text in zip(row["writes"], written, strict=True)
    ]
    head = Head(row["checkpoint"], row["metadata"], row["parent_checkpoint_id"])
    return StoredCheckpoint.of(head, values.of(namespace, head.checkpoint), writes)


def head(tx: Transaction, run_id: UUID, namespace: str, checkpoint_id: str | None) -> Head | None:
    row = tx.row(
        """
        select checkpoint, metadata, parent_checkpoint_id as parent_id from paraph.checkpoints
        where tenant = %(tenant)s and thread_id = %(run)s
          and checkpoint_ns = %(namespace)s and checkpoint_id = %(id)s
        """,
        run=str(run_id),
        namespace=namespace,
        id=checkpoint_id,
    )
    return Head(**row) if row else None


def last_step(tx: Transaction, run_id: UUID) -> int:
    """Return the number of the outermost graph's last finished step, or -1 if it has none."""
    row = tx.row(
        f"""
        select metadata -> 'step' as step from paraph.checkpoints
        where tenant = %(tenant)s and thread_id = %(run)s and checkpoint_ns = ''
        order by {NEWEST_FIRST} limit 1
        """,
        run=str(run_id),
    )
    return row["step"] if row else -1


def every_row(tx: Transaction, run_id: UUID) -> dict[Address, bytes]:
    """Return the rows of all the values that a run has had, as they are stored."""
    rows = tx.rows(
        """
        select checkpoint_ns, channel, version, blob from paraph.checkpoint_blobs
        where tenant = %(tenant)s and thread_id = %(run)s order by 1, 2, 3
        """,
        run=str(run_id),
    )
    return {(row["checkpoint_ns"], row["channel"], row["version"]): row["blob"] for row in rows}


def whole(tx: Transaction, run_id: UUID, stored: Sequence[bytes]) -> list[str]:
    """Return the JSON of the values that some of a run's rows hold or share, in any order."""
    rows: dict[Address, bytes] = {}
    if referring := [each for each in stored if each.startswith(MARK)]:
        query = f"select {_sources_of('select unnest(%(stored)s::bytea[]) as blob')} as sources"
        rows = _by_address(tx.rows(query, run=str(run_id), stored=referring)[0]["sources"])
    return Values(rows).within(stored)


def _by_address(rows: Iterable[Sequence[bytes]]) -> dict[Address, bytes]:
    return {(ns.decode(), name.decode(), version.decode()): it for ns, name, version, it in rows}


def discard_writes(tx: Transaction, run_id: UUID, namespace: str, checkpoint_id: str) -> None:
    """Forget what a step's tasks wrote, so that they run again."""
    tx.rows(
        """
        delete from paraph.checkpoint_writes
        where tenant = %(tenant)s and thread_id = %(run)s
          and checkpoint_ns = %(namespace)s and checkpoint_id = %(id)s
        """,
        run=str(run_id),
        namespace=namespace,
        id=checkpoint_id,
    )
