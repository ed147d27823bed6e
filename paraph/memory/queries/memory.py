"""Queries that keep archival memory: storing, listing, embedding and forgetting.

An entry lives for as long as one of its sources stands. Whatever changes sources ends in `_settle`.
"""

import json
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime
from typing import NamedTuple
from uuid import UUID

from paraph.memory.types import Entry, Memo, Source
from paraph.storage.database import Row, Transaction

SHARED = ""
"""The shelf of what a tenant's runs share. A run's own notes are on the shelf named by its id."""

LIVE = "live_until > (select paraph.now())"


class Vector(NamedTuple):
    """An embedding and the signs of its components, both as Postgres reads them."""

    model: str
    array: str
    signs: str


@dataclass(frozen=True)
class NewEntry:
    kind: str
    topic: str
    digest: bytes
    content: bytes
    words: str
    key: bytes | None
    source_digest: bytes
    source: bytes
    expires_at: datetime | None


@dataclass(frozen=True)
class StoredMemo:
    """One source of one entry."""

    entry_id: int
    source_digest: bytes
    shelf: str
    memo: Memo


def lock(tx: Transaction, shelf: str) -> None:
    """Admit one writer to a shelf at a time, so that merging and superseding see each other."""
    tx.rows(
        "select pg_advisory_xact_lock(hashtext(%(tenant)s), hashtext(%(shelf)s))::text", shelf=shelf
    )


def store(
    tx: Transaction, shelf: str, new: Sequence[NewEntry], run_id: UUID | None, write_id: str
) -> list[int]:
    """Store entries and return their ids, in order. The same `write_id` again changes nothing."""
    lock(tx, shelf)
    ids = _insert_entries(tx, shelf, new)
    sources: dict[tuple[int, bytes], NewEntry] = {}
    for id, each in zip(ids, new, strict=True):
        sources.pop((id, each.source_digest), None)  # A source given twice takes the later place.
        sources[id, each.source_digest] = each
    keys = [each.key for each in sources.values()]
    tx.rows(
        """
        insert into paraph.memory_sources as source
            (tenant, run_id, write_id, entry_id, digest, key, content, expires_at)
        select %(tenant)s, %(run)s, %(write)s, * from unnest(%(ids)s::bigint[],
            %(digests)s::bytea[], %(keys)s::bytea[], %(contents)s::bytea[],
            %(expiries)s::timestamptz[])
        on conflict (entry_id, digest) do update
        set seq = excluded.seq, at = excluded.at, expires_at = excluded.expires_at,
            write_id = excluded.write_id
        where source.write_id <> excluded.write_id
        """,
        run=run_id,
        write=write_id,
        ids=[id for id, _ in sources],
        digests=[digest for _, digest in sources],
        keys=keys,
        contents=[each.source for each in sources.values()],
        expiries=[each.expires_at for each in sources.values()],
    )
    _settle(tx, ids, keys)
    return ids


def _insert_entries(tx: Transaction, shelf: str, new: Sequence[NewEntry]) -> list[int]:
    distinct = list({each.digest: each for each in reversed(new)}.values())[::-1]
    rows = tx.rows(
        """
        with given as (
            select * from unnest(%(kinds)s::text[], %(topics)s::text[], %(digests)s::bytea[],
                %(contents)s::bytea[], %(words)s::text[]) as g (kind, topic, digest, content, words)
        ), entry as (
            insert into paraph.memory_entries (tenant, shelf, kind, topic, digest)
            select %(tenant)s, %(shelf)s, kind, topic, digest from given
            on conflict do nothing returning id, digest, topic
        ), content as (
            insert into paraph.memory_contents (tenant, entry_id, content, terms)
            select %(tenant)s, id, content, paraph.terms(words) from entry join given using (digest)
            returning entry_id as id, terms
        ), indexed as (
            insert into paraph.memory_terms
            select %(tenant)s, %(shelf)s, unnest(terms), topic, id
            from content join entry using (id)
        )
        select id, digest from entry
        union all
        select id, digest from paraph.memory_entries join given using (topic, digest)
        where tenant = %(tenant)s and shelf = %(shelf)s
        """,
        shelf=shelf,
        kinds=[each.kind for each in distinct],
        topics=[each.topic for each in distinct],
        digests=[each.digest for each in distinct],
        contents=[each.content for each in distinct],
        words=[each.words for each in distinct],
    )
    ids = {row["digest"]: row["id"] for row in rows}
    return [ids[each.digest] for each in new]


def _settle(tx: Transaction, ids: Sequence[int], keys: Sequence[bytes | None]) -> None:
    """Work out again which sources of these keys stand, and how long their entries live."""
    changed = tx.rows(
        """
        with keyed as (
            select entry_id, digest, key, seq,
                   first_value(entry_id) over (partition by key order by seq desc) as latest
            from paraph.memory_sources where tenant = %(tenant)s and key = any(%(keys)s::bytea[])
        ), due as (
            select entry_id, digest, seq <= coalesce(
                max(seq) filter (where entry_id <> latest) over (partition by key), 0) as superseded
            from keyed
        )
        update paraph.memory_sources source set superseded = due.superseded from due
        where (source.entry_id, source.digest) = (due.entry_id, due.digest)
          and source.superseded <> due.superseded
        returning source.entry_id
        """,
        keys=[key for key in keys if key],
    )
    tx.rows(
        """
        update paraph.memory_entries entry set live_until = (
            select coalesce(max(coalesce(expires_at, 'infinity')), '-infinity')
            from paraph.memory_sources where entry_id = entry.id and not superseded)
        where tenant = %(tenant)s and id = any(%(ids)s::bigint[])
        """,
        ids=[*ids, *(row["entry_id"] for row in changed)],
    )


def set_vectors(tx: Transaction, ids: Sequence[int], vectors: Sequence[Vector]) -> None:
    tx.rows(
        """
        with entry as (
            update paraph.memory_entries entry set model = given.model, signs = given.signs::varbit
            from unnest(%(ids)s::bigint[], %(models)s::text[], %(arrays)s::text[],
                        %(signs)s::text[]) as given (id, model, embedding, signs)
            where tenant = %(tenant)s and entry.id = given.id
              and entry.model is distinct from given.model
            returning entry.id, given.embedding
        )
        update paraph.memory_contents set embedding = entry.embedding::real[]
        from entry where tenant = %(tenant)s and entry_id = entry.id
        """,
        ids=list(ids),
        models=[vector.model for vector in vectors],
        arrays=[vector.array for vector in vectors],
        signs=[vector.signs for vector in vectors],
    )


def unembedded(tx: Transaction, model: str, after: int, limit: int) -> dict[int, str]:
    """Return the texts, by id, of entries on any shelf that have no vector of this model."""
    rows = tx.rows(
        """
        select id, content from paraph.memory_entries entry
        join paraph.memory_contents on entry_id = id
        where entry.tenant = %(tenant)s and id > %(after)s and model is distinct from %(model)s
        order by id limit %(limit)s
        """,
        model=model,
        after=after,
        limit=limit,
    )
    return {row["id"]: json.loads(row["content"])["text"] for row in rows}


def newest(
    tx: Transaction,
    run_id: UUID | None,
    kind: str | None,
    topic: str | None,
    live_only: bool,
    before: int | None,
    limit: int,
) -> list[Entry]:
    """Return the shared entries or, given a run, all that it is a source of."""
    rows = tx.rows(
        f"""
        select id from paraph.memory_entries
        where tenant = %(tenant)s
          and (%(run)s::uuid is null and shelf = '' or id in (
              select entry_id from paraph.memory_sources where run_id = %(run)s))
          and (%(kind)s::text is null or kind = %(kind)s)
          and (%(topic)s::text is null or topic = %(topic)s)
          and (%(before)s::bigint is null or id < %(before)s) and (not %(live)s or {LIVE})
        order by id desc limit %(limit)s
        """,
        run=run_id,
        kind=kind,
        topic=topic,
        live=live_only,
        before=before,
        limit=limit,
    )
    found = entries(tx, [row["id"] for row in rows])
    return [found[row["id"]] for row in rows if row["id"] in found]


def entries(tx: Transaction, ids: Sequence[int], sources: int | None = None) -> dict[int, Entry]:
    """Return the entries by id. `sources` limits each to that many of its newest sources."""
    rows = tx.rows(
        f"""
        select id, kind, nullif(topic, '') as topic, shelf = '' as shared, {LIVE} as live,
               body.content, source.*
        from paraph.memory_entries entry
        join paraph.memory_contents body on body.entry_id = id,
        lateral (
            select seq, at, expires_at, content as origin, count(*) over () as source_count,
                   (select thread_id from paraph.runs where runs.id = run_id)
            from paraph.memory_sources where entry_id = entry.id and (not {LIVE}
                or not superseded and coalesce(expires_at, 'infinity') > paraph.now())
            order by seq desc limit %(sources)s
        ) source
        where entry.tenant = %(tenant)s and id = any(%(ids)s::bigint[]) order by seq desc
        """,
        ids=list(ids),
        sources=sources,
    )
    found: dict[int, Entry] = {}
    for row in rows:
        if row["id"] not in found:
            found[row["id"]] = Entry(sources=[], **_part(row, Entry), **json.loads(row["content"]))
        found[row["id"]].sources.append(Source(**_part(row, Source), **json.loads(row["origin"])))
    return found


def _part(row: Row, of: type[Entry | Source]) -> Row:
    return {name: value for name, value in row.items() if name in of.model_fields}


def stored_by(tx: Transaction, run_id: UUID) -> list[StoredMemo]:
    """Return a run's notes, and its part in shared entries."""
    rows = tx.rows(
        """
        select id, source.digest, shelf, kind, nullif(topic, '') as topic, expires_at,
               body.content, source.content as origin
        from paraph.memory_sources source
        join paraph.memory_entries on id = source.entry_id
        join paraph.memory_contents body on body.entry_id = id
        where source.tenant = %(tenant)s and run_id = %(run)s order by seq
        """,
        run=run_id,
    )
    found = []
    for row in rows:
        fields = json.loads(row["content"]) | json.loads(row["origin"])
        memo = Memo(kind=row["kind"], topic=row["topic"], expires_at=row["expires_at"], **fields)
        found.append(StoredMemo(row["id"], row["digest"], row["shelf"], memo))
    return found


def replace_source(tx: Transaction, old: StoredMemo, new: NewEntry) -> None:
    """Replace a source. It keeps its time, its key and its place in the order of superseding."""
    (entry_id,) = _insert_entries(tx, old.shelf, [new])
    tx.rows(
        """
        insert into paraph.memory_sources
            (seq, tenant, entry_id, digest, run_id, key, content, write_id, at, expires_at)
        select seq, tenant, %(new)s, %(digest)s, run_id, key, %(content)s, write_id, at, expires_at
        from paraph.memory_sources
        where tenant = %(tenant)s and entry_id = %(old)s and digest = %(old_digest)s
        on conflict do nothing
        """,
        new=entry_id,
        digest=new.source_digest,
        content=new.source,
        old=old.entry_id,
        old_digest=old.source_digest,
    )
    forget_source(tx, old)
    _settle(tx, [entry_id], [])


def forget_source(tx: Transaction, stored: StoredMemo) -> None:
    which = "entry_id = %(entry)s and digest = %(digest)s"
    _forget(tx, which, entry=stored.entry_id, digest=stored.source_digest)


def forget_entries(tx: Transaction, ids: Sequence[int]) -> int:
    return _forget(tx, "entry_id = any(%(ids)s::bigint[])", ids=list(ids))


def forget_run(tx: Transaction, run_id: UUID) -> int:
    """Remove a run's notes and its part in shared entries. Call it before locking the run's row."""
    return _forget(tx, "run_id = %(run)s", run=run_id)


def forget_expired(tx: Transaction) -> int:
    """Delete expired sources, and those that they superseded, which would otherwise stand again."""
    return _forget(
        tx,
        """(expires_at <= paraph.now() or superseded and exists (
            select from paraph.memory_sources later
            where later.tenant = %(tenant)s and later.key = source.key and later.seq > source.seq
              and later.entry_id <> source.entry_id and later.expires_at <= paraph.now()))""",
    )


def _forget(tx: Transaction, which: str, **params: object) -> int:
    """Delete sources, and entries that are left with none. Counts the entries touched."""
    lock(tx, SHARED)
    gone = tx.rows(
        f"delete from paraph.memory_sources source where tenant = %(tenant)s and {which} "
        "returning entry_id, key",
        **params,
    )
    ids = list({row["entry_id"] for row in gone})
    tx.rows(
        """
        with entry as (
            delete from paraph.memory_entries entry
            where tenant = %(tenant)s and id = any(%(ids)s::bigint[])
              and not exists (select from paraph.memory_sources where entry_id = entry.id)
            returning id, shelf, topic
        )
        delete from paraph.memory_terms
        where tenant = %(tenant)s and (shelf, term, topic, entry_id) in (
            select shelf, unnest(terms) collate "C", topic, id
            from entry join paraph.memory_contents on entry_id = id)
        """,
        ids=ids,
    )
    _settle(tx, ids, [row["key"] for row in gone])
    return len(ids)


def note_quotes(tx: Transaction, run_id: UUID, ledger_key: str, threads: set[str]) -> bool:
    """Note for erasure that a run read these threads' entries. Return False if one is erased."""
    tx.rows("select pg_advisory_xact_lock_shared(hashtext(%(tenant)s), hashtext(''))::text")
    erased = tx.rows(
        """
        with source as (
            select id, status from paraph.runs
            where tenant = %(tenant)s and thread_id = any(%(threads)s::text[]) and id <> %(run)s
        ), noted as (
            insert into paraph.memory_quotes
            select %(tenant)s, id, %(run)s, %(key)s from source where status <> 'erased'
            on conflict do nothing
        )
        select id from source where status = 'erased'
        """,
        run=run_id,
        key=ledger_key,
        threads=list(threads),
    )
    return not erased


def quotes_of(tx: Transaction, run_id: UUID) -> list[tuple[UUID, str]]:
    """Return the runs that were shown this run's entries, each with the read's ledger key."""
    rows = tx.rows(
        "select run_id, ledger_key from paraph.memory_quotes "
        "where tenant = %(tenant)s and source_run = %(run)s",
        run=run_id,
    )
    return [(row["run_id"], row["ledger_key"]) for row in rows]
