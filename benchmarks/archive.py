"""How often does archival search miss, or match falsely, and how fast is it at 100,000 entries?

    python -m benchmarks.archive ../shared/data/commercial [--only quality|speed]

It downloads the default embedding model. docs/memory.md explains the queries and the filler.
"""

import argparse
import gzip
import json
import os
import random
import statistics
import time
from collections.abc import Callable
from functools import partial
from pathlib import Path

import numpy as np
import psycopg

from benchmarks.harness import scratch_database
from paraph import Paraph
from paraph.memory import Match, Memo, Query, onnx
from paraph.memory.words import words
from paraph.settings import load_settings

Clause = tuple[str, str]  # its type and its text

# Types that often share a clause, such as the two on liability, are on the same side.
STORED = {
    "governing-law": "Which state's law governs the agreement?",
    "renewal": "Does the term renew automatically?",
    "non-compete": "Is a party barred from competing?",
    "exclusivity": "exclusive distributor in the territory",
    "no-solicitation-of-employees": "May a party hire the other's employees?",
    "termination-for-convenience": "termination without cause on notice",
    "change-of-control": "What happens on a merger or change of control?",
    "assignment-restricted": "Is consent needed to assign the agreement?",
    "audit-rights": "right to inspect books and records",
}
ABSENT = {
    "minimum-commitment": "minimum quantity to purchase each year",
    "ip-assignment": "Who owns inventions made under the agreement?",
    "uncapped-liability": "Is liability for gross negligence unlimited?",
    "liability-cap": "cap on total damages",
    "liquidated-damages": "Are liquidated damages payable for delay?",
    "insurance": "What insurance must be maintained?",
}
TOP = 5


def read(path: Path) -> list[dict]:
    with gzip.open(path) as lines:
        return list(map(json.loads, lines))


def clauses(documents, types) -> list[Clause]:
    """The first labelled passage of each type in each document."""
    found = [
        (type, " ".join(document["text"][slice(*label["evidence"][0])].split())[:2000])
        for document in documents
        for type, label in document["labels"].items()
        if type in types and label["evidence"]
    ]
    return [(type, text) for type, text in found if text]


def sample(documents, count: int) -> list[Clause]:
    pick = random.Random(0).sample
    return pick(clauses(documents, STORED), count) + pick(clauses(documents, ABSENT), count)


def errors(queries: list[Clause], results: list[list[Match]]) -> tuple[int, int]:
    """Answerable queries with no entry of their type in the top, and others with any match."""
    pairs = list(zip((type for type, _ in queries), results, strict=True))
    misses = sum(
        type in STORED and all(match.entry.topic != type for match in found[:TOP])
        for type, found in pairs
    )
    return misses, sum(type in ABSENT and bool(found) for type, found in pairs)


def calibrate(queries: list[Clause]) -> None:
    """Searches with no thresholds, and then tries each."""
    loose = {"PARAPH_MEMORY_MIN_SCORE": "0.001", "PARAPH_MEMORY_MIN_WORDS": "0.001"}
    os.environ.update(loose)
    with Paraph() as app:
        search = partial(app.memory.search_many, [text for _, text in queries], limit=100)
        by_words, hybrid = search(embed=False), search()
    for name in loose:
        del os.environ[name]
    min_words = load_settings().memory.min_words
    print(f"Calibration on {len(queries)} other queries, half answerable: (misses, false matches)")
    for level in np.arange(0.25, 0.71, 0.05):
        alone = [[m for m in found if m.words >= level] for found in by_words]
        both = [[m for m in found if m.score >= level or m.words >= min_words] for found in hybrid]
        print(f"  {level:.2f}  min_words {errors(queries, alone)}", end="")
        print(f"  min_score {errors(queries, both)}")


def quality(train, dev) -> None:
    stored, spare = train[: len(train) // 2], train[len(train) // 2 :]
    with Paraph() as app:
        memos = [Memo(text=text, kind="clause", topic=t) for t, text in clauses(stored, STORED)]
        print(len(set(app.memory.add(memos, embed=False))), "entries")
        app.memory.embed()
        calibrate(sample(spare, 150))
        questions = list((STORED | ABSENT).items())
        for name, queries in (("50 + 50 clauses", sample(dev, 50)), ("9 + 6 questions", questions)):
            for mode, embed in (("hybrid", True), ("words alone", False)):
                found = app.memory.search_many([text for _, text in queries], embed=embed)
                print("{}, {}: {} missed, {} false".format(name, mode, *errors(queries, found)))


class Filler:
    """Embeds queries with the real model. An entry gets a mix of three real clauses' vectors."""

    def __init__(self, texts: list[str]) -> None:
        onnx.download(name := load_settings().memory.embeddings)
        self.embed_query = onnx.at_hand(name).embed_query
        self._real = np.array([self.embed_query(text) for text in texts])
        self._random = np.random.default_rng(0)

    def embed_documents(self, texts: list[str]) -> list[list[float]]:
        chosen = self._random.integers(len(self._real), size=(len(texts), 3))
        return (self._real[chosen] * np.array([[0.6], [0.3], [0.1]])).sum(axis=1).tolist()


def fill(app: Paraph, train, count: int) -> None:
    """Runs of 40 words from real contracts, spread over 17 topics."""
    texts = [document["text"].split() for document in train]
    runs = [" ".join(text[n : n + 40]) for text in texts for n in range(0, len(text) - 40, 20)]
    runs = random.Random(0).sample(sorted(set(runs)), count)
    for start in range(0, count, 2000):
        app.memory.add(
            Memo(text=text, kind="clause", topic=str(n % 17), data={"n": n})
            for n, text in enumerate(runs[start : start + 2000], start)
        )


def median_ms(search: Callable, queries) -> float:
    times = []
    for query in queries:
        began = time.perf_counter()
        search(query)
        times.append(time.perf_counter() - began)
    return statistics.median(times) * 1000


def speed(train, dev, url: str, count: int) -> None:
    queries = [text for _, text in sample(dev, 50)[::6]]
    model = Filler([text for _, text in sample(train, 150)])
    with Paraph(tenant="large") as app, psycopg.connect(url, autocommit=True) as plain:
        app.memory.use(model)
        fill(app, train, count)
        plain.execute(
            "create table plain as select entry_id as id, embedding::vector(384), "
            "array_to_tsvector(terms) as terms from paraph.memory_contents where tenant = 'large'"
        )
        plain.execute("create index on plain using gin (terms)")
        plain.execute("vacuum analyze")

        def nearest(query: str) -> list[int]:
            ordered = "select id from plain order by embedding <=> %s::real[]::vector limit %s"
            return [id for (id,) in plain.execute(ordered, [model.embed_query(query), TOP])]

        def baseline(query: str) -> None:
            nearest(query)
            plain.execute(
                "select id from plain, to_tsquery('english', %s) query where terms @@ query "
                "order by ts_rank(terms, query) desc limit %s",
                [" | ".join(words(query)), TOP],
            )

        search, many = app.memory.search, app.memory.search_many
        batch = [[Query(text=text, topic=str(n)) for n, text in enumerate(queries)]] * 3
        base = median_ms(baseline, queries)
        print(f"{count:,} entries, median of {len(queries)} clauses as queries")
        for name, took, size in (
            ("baseline: exact pgvector scan, and ts_rank over GIN", base, 1),
            ("hybrid", median_ms(search, queries), 1),
            ("words alone", median_ms(partial(search, embed=False), queries), 1),
            ("hybrid, one topic", median_ms(partial(search, topic="3"), queries), 1),
            ("17 topics at once, hybrid", median_ms(many, batch), 17),
            ("17 topics at once, words alone", median_ms(partial(many, embed=False), batch), 17),
        ):
            print(f"  {name}: {took:.0f} ms, {took / size / base:.2f} of the baseline a query")
        exact = {query: nearest(query) for query in queries}
    os.environ["PARAPH_MEMORY_MIN_SCORE"] = "0.001"
    with Paraph(tenant="large") as app:
        app.memory.use(model)
        kept = sum(
            len({match.entry.id for match in app.memory.search(query, limit=100)} & set(ids))
            for query, ids in exact.items()
        )
    print(f"  of the exact scan's nearest {TOP}, among the candidates: {kept}/{TOP * len(exact)}")


if __name__ == "__main__":
    parser = argparse.ArgumentParser()
    parser.add_argument("data", type=Path)
    parser.add_argument("--only", choices=["quality", "speed"])
    parser.add_argument("--entries", type=int, default=100_000)
    args = parser.parse_args()
    train, dev = (read(args.data / f"{name}.jsonl.gz") for name in ("train", "dev"))
    with scratch_database() as url:
        if args.only != "speed":
            quality(train, dev)
        if args.only != "quality":
            speed(train, dev, url, args.entries)
