"""One search of the archive: by words and by meaning, with weak matches left out."""

from collections.abc import Sequence
from dataclasses import dataclass

from paraph.engine.engine import Engine
from paraph.errors import InvalidInput
from paraph.memory.embedding import NO_PGVECTOR, embedder_of
from paraph.memory.queries import memory, memory_search
from paraph.memory.queries.memory import Vector
from paraph.memory.queries.memory_search import Candidate, Scope
from paraph.memory.types import Match, Query
from paraph.memory.words import rarity, words
from paraph.settings import MemorySettings
from paraph.state.text import checked_name
from paraph.storage.database import Transaction

MEANING_WEIGHT = 0.7
_CANDIDATES = 50
_RAREST_TERMS = 12
"""How many of a query's terms fetch candidates. All of them count in the score."""
_LONGEST_QUERY = 8000
_SOURCES_LISTED = 5


def checked_queries(queries: Sequence[str | Query], limit: int) -> list[Query]:
    if type(limit) is not int or not 1 <= limit <= 1000:
        raise InvalidInput(f"The limit {limit!r} cannot be used. Give a number from 1 to 1000.")
    if isinstance(queries, str) or not all(isinstance(each, str | Query) for each in queries):
        raise InvalidInput("The queries are not a list of texts. Give texts or Query objects.")
    given = [Query(text=each) if isinstance(each, str) else each for each in queries]
    for query in given:
        check_labels(query.kind, query.topic)
    return given


def check_labels(kind: str | None, topic: str | None) -> None:
    for what, name in (("kind", kind), ("topic", topic)):
        if name is not None:
            checked_name(name, what)


@dataclass(frozen=True)
class _Asked:
    scope: Scope
    text: str


def search(
    engine: Engine, tenant: str, shelves: list[str], queries: list[Query], limit: int, embed: bool
) -> list[list[Match]]:
    """Return the matches of each query, best first."""
    asked = [
        _Asked(Scope(shelves, query.kind, query.topic), query.text[:_LONGEST_QUERY])
        for query in queries
    ]
    schema, vectors = _embedded(engine, tenant, asked) if embed else (None, {})

    def read(tx: Transaction) -> list[list[Match]]:
        terms = memory_search.terms_of(tx, [" ".join(words(each.text)) for each in asked])
        size, counts = memory_search.frequencies(tx, shelves, set().union(*terms))
        if not size:
            return [[] for _ in asked]
        scored = []
        for index, each in enumerate(asked):
            weights = {term: rarity(size, counts[term]) for term in terms[index]}
            rarest = sorted(filter(counts.get, weights), key=counts.__getitem__)[:_RAREST_TERMS]
            most, vector = max(limit, _CANDIDATES), vectors.get(index)
            ids = memory_search.by_words(tx, each.scope, {t: weights[t] for t in rarest}, most)
            if vector and schema:
                ids += memory_search.by_meaning(tx, each.scope, vector, schema, most)
            found = memory_search.candidates(tx, ids, vector, schema) if ids else []
            scored.append(_relevant(found, weights, engine.settings.memory)[:limit])
        entries = memory.entries(tx, [id for best in scored for id, _ in best], _SOURCES_LISTED)
        return [
            [Match(entry=entries[id], **scores) for id, scores in best if id in entries]
            for best in scored
        ]

    return engine.database.run(tenant, read, snapshot=True)


def _embedded(
    engine: Engine, tenant: str, asked: list[_Asked]
) -> tuple[str | None, dict[int, Vector]]:
    """Return pgvector's schema, and a vector for each query that has entries to compare with."""
    embedder = embedder_of(engine)
    if not embedder.wanted:
        return None, {}

    def look(tx: Transaction) -> tuple[str | None, list[int]]:
        schema = memory_search.pgvector_schema(tx)
        return schema, [
            index
            for index, each in enumerate(asked)
            if each.text.strip() and memory_search.holds_any(tx, each.scope, embedded=bool(schema))
        ]

    schema, indexes = engine.database.run(tenant, look)
    if indexes and not schema:
        embedder.notice(NO_PGVECTOR)
    if not indexes or not schema:
        return None, {}
    vectors = embedder.attempt([asked[index].text for index in indexes], queries=True)
    return schema, dict(zip(indexes, vectors, strict=True)) if vectors else {}


def _relevant(
    candidates: list[Candidate], weights: dict[str, float], settings: MemorySettings
) -> list[tuple[int, dict[str, float | None]]]:
    # Score as if the query had one more term that is never found, so short queries need more.
    whole = sum(weights.values()) * (1 + 1 / len(weights)) if weights else 1
    ranked = []
    for id, terms, cosine in candidates:
        score = share = sum(weights.get(term, 0) for term in terms) / whole
        if cosine is not None:
            score = MEANING_WEIGHT * cosine + (1 - MEANING_WEIGHT) * share
        if share >= settings.min_words or (cosine is not None and score >= settings.min_score):
            ranked.append((score, -len(terms), id, share, cosine))
    return [
        (id, {"score": score, "words": share, "meaning": cosine})
        for score, _, id, share, cosine in sorted(ranked, reverse=True)
    ]
