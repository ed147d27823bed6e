"""Queries that search archival memory.

Filters apply before any ranking. An approximate index shared by all would rank first, and a small
tenant's or topic's entries would be crowded out before the filter saw them.
"""

from collections.abc import Mapping, Sequence
from dataclasses import asdict, dataclass
from typing import NamedTuple

from paraph.memory.queries.memory import LIVE, Vector
from paraph.storage.database import Transaction

_SHORTLIST = 500

_WITHIN = f"""
    entry.tenant = %(tenant)s and entry.shelf = any(%(shelves)s::text[]) and {LIVE}
    and (%(kind)s::text is null or entry.kind = %(kind)s)
    and (%(topic)s::text is null or entry.topic = %(topic)s)
"""


@dataclass(frozen=True)
class Scope:
    shelves: list[str]
    kind: str | None = None
    topic: str | None = None


class Candidate(NamedTuple):
    id: int
    terms: list[str]
    cosine: float | None


def pgvector_schema(tx: Transaction) -> str | None:
    """Return pgvector's schema, quoted, if the database has it and this role may use it."""
    row = tx.row(
        "select extnamespace::regnamespace::text as schema from pg_extension "
        "where extname = 'vector' and has_schema_privilege(extnamespace, 'usage')"
    )
    return row["schema"].replace("%", "%%") if row else None


def holds_any(tx: Transaction, scope: Scope, *, embedded: bool = False) -> bool:
    query = f"""
        select true from paraph.memory_entries entry
        where {_WITHIN} and (model is not null or not %(embedded)s) limit 1
    """
    return bool(tx.rows(query, embedded=embedded, **asdict(scope)))


def terms_of(tx: Transaction, words: Sequence[str]) -> list[list[str]]:
    query = "select paraph.terms(words) as terms from unnest(%(words)s::text[]) words"
    return [row["terms"] for row in tx.rows(query, words=list(words))]


def frequencies(tx: Transaction, shelves: list[str], terms: set[str]) -> tuple[int, dict[str, int]]:
    """Count the entries on the shelves, and how many of them have each term."""
    rows = tx.rows(
        """
        select wanted, (
            select count(*) from paraph.memory_terms
            where tenant = %(tenant)s and shelf = any(%(shelves)s::text[]) and term = wanted
        ) from unnest(%(terms)s::text[]) wanted
        union all
        select '', count(*) from paraph.memory_entries
        where tenant = %(tenant)s and shelf = any(%(shelves)s::text[])
        """,
        shelves=shelves,
        terms=list(terms),
    )
    counts = {row["wanted"]: row["count"] for row in rows}
    return counts.pop(""), counts


def by_words(tx: Transaction, scope: Scope, weights: Mapping[str, float], limit: int) -> list[int]:
    # `offset 0` keeps each lateral a probe of an index, however stale the statistics are.
    rows = tx.rows(
        f"""
        select entry_id from (
            select entry_id, sum(weight) as weight
            from unnest(%(terms)s::text[], %(weights)s::float8[]) as wanted (term, weight),
            lateral (
                select entry_id from paraph.memory_terms
                where tenant = %(tenant)s and shelf = any(%(shelves)s::text[])
                  and term = wanted.term and (%(topic)s::text is null or topic = %(topic)s)
                offset 0
            ) posting
            group by entry_id order by weight desc, entry_id desc
        ) ranked, lateral (
            select from paraph.memory_entries entry where id = entry_id and {_WITHIN} offset 0
        ) visible
        order by weight desc, entry_id desc limit %(limit)s
        """,
        terms=list(weights),
        weights=list(weights.values()),
        limit=limit,
        **asdict(scope),
    )
    return [row["entry_id"] for row in rows]


def by_meaning(tx: Transaction, scope: Scope, vector: Vector, schema: str, limit: int) -> list[int]:
    """Shortlist entries by the signs that agree, which is cheap, and rank by the true cosine."""
    rows = tx.rows(
        f"""
        select id from (
            select id from paraph.memory_entries entry where {_WITHIN} and model = %(model)s
            order by bit_count(signs # %(signs)s::varbit), id desc limit {_SHORTLIST}
        ) shortlist
        order by (
            select {_cosine(schema)} from paraph.memory_contents where entry_id = id
        ) desc, id desc limit %(limit)s
        """,
        limit=limit,
        **vector._asdict(),
        **asdict(scope),
    )
    return [row["id"] for row in rows]


def candidates(
    tx: Transaction, ids: Sequence[int], vector: Vector | None, schema: str | None
) -> list[Candidate]:
    cosine = "null::float8"
    if vector and schema:
        cosine = f"case when model = %(model)s then {_cosine(schema)} end"
    rows = tx.rows(
        f"""
        select id, terms, {cosine} as cosine
        from paraph.memory_entries entry join paraph.memory_contents on entry_id = id
        where entry.tenant = %(tenant)s and id = any(%(ids)s::bigint[])
        """,
        ids=list(ids),
        **(vector._asdict() if vector else {}),
    )
    return [Candidate(**row) for row in rows]


def _cosine(schema: str) -> str:
    """Return SQL for the cosine. Embeddings have unit length, so it is the inner product."""
    query = f"%(array)s::real[]::{schema}.vector"
    return f"{schema}.inner_product(embedding::{schema}.vector, {query})"
