"""One search of the archive: by words and by meaning, with weak matches left out."""

from collections.abc import Sequence

from paraph.engine.engine import Engine
from paraph.errors import InvalidInput
from paraph.memory.embedding import NO_PGVECTOR, embedder_of
from paraph.memory.queries import memory, memory_search
from paraph.memory.queries.memory import Vector
from paraph.memory.queries.memory_search import Candidate, Scope
from paraph.memory.types import Match, Query
from paraph.memory.words import rarity, words
from paraph.settings import MemorySettings
from paraph.state.text import check_names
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
        check_names(kind=query.kind, topic=query.topic)
    return given


def search(
    engine: Engine, tenant: str, shelves: list[str], queries: list[Query], limit: int, embed: bool
) -> list[list[Match]]:
    """Return the matches of each query, best first."""
    texts = [query.text[:_LONGEST_QUERY] for query in queries]
    scopes = [Scope(shelves, query.kind, query.topic) for query in queries]
    schema, vectors = _embedded(engine, tenant, texts, scopes) if embed else (None, {})

    def read(tx: Transaction) -> list[list[Match]]:
        terms = memory_search.terms_of(tx, [" ".join(words(text)) for text in texts])
        size, counts = memory_search.frequencies(tx, shelves, set().union(*terms))
        if not size:
            return [[] for _ in queries]
        scored = []
        for index, scope in enumerate(scopes):
            weights = {term: rarity(size, counts[term]) for term in terms[index]}
            rarest = sorted(filter(counts.get, weights), key=counts.__getitem__)[:_RAREST_TERMS]
            most, vector = max(limit, _CANDIDATES), vectors.get(index)
            ids = memory_search.by_words(tx, scope, {t: weights[t] for t in rarest}, most)
            if vector and schema:
                ids += memory_search.by_meaning(tx, scope, vector, schema, most)
            found = memory_search.candidates(tx, ids, vector, schema) if ids else []
            scored.append(_relevant(found, weights, engine.settings.memory)[:limit])
        entries = memory.entries(tx, [id for best in scored for id, _ in best], _SOURCES_LISTED)
        return [
            [Match(entry=entries[id], **scores) for id, scores in best if id in entries]
            for best in scored
        ]

    return engine.database.run(tenant, read, snapshot=True)


def _embedded(
    engine: Engine, tenant: str, texts: list[str], scopes: list[Scope]
) -> tuple[str | None, dict[int, Vector]]:
    """Return pgvector's schema, and a vector for each query that has entries to compare with."""
    embedder = embedder_of(engine)
    if not embedder.wanted:
        return None, {}

    def look(tx: Transaction) -> tuple[str | None, list[int]]:
        schema = memory_search.pgvector_schema(tx)
        return schema, [
            index
            for index, scope in enumerate(scopes)
            if texts[index].strip() and memory_search.holds_any(tx, scope, embedded=bool(schema))
        ]

    schema, indexes = engine.database.run(tenant, look)
    if indexes and not schema:
        embedder.notice(NO_PGVECTOR)
    if not indexes or not schema:
        return None, {}
    vectors = embedder.attempt([texts[index] for index in indexes], queries=True)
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
