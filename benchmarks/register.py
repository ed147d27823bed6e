"""Filtering the register, with 100,000 contracts against 1,000.

python -m benchmarks.register [--export]

Two databases take turns, and are read through the application's own role. Each is filled with SQL
copies of two real entries. A copy has a name of its own, and one of 730 sets of dates, laws,
outcomes and waivers. `--export` also writes the whole of each as CSV and XLSX.
"""

import random
import resource
import statistics
import sys
import tempfile
import time
from contextlib import ExitStack
from datetime import UTC, date, datetime, timedelta
from pathlib import Path

import psycopg

from benchmarks.harness import scratch_database
from paraph import Paraph
from paraph.playbooks import Playbook
from paraph.reviews import Correction
from paraph.reviews.register.keys import keys_of
from paraph.reviews.register.types import EntryWaiver, RegisterEntry
from paraph.testing.databases import Database

SIZES, ROUNDS, VARIANTS = (1000, 100_000), 60, 730
NAME = "zznamezzname"
"""Stands for each copy's own name, which is as long so that quotes keep their offsets."""
LAWS = ["New York", "England and Wales", "Delaware", "California", "Germany"]
CONTRACT = """\
This Agreement is between Acme Ltd (the "Customer") and {name} Trading Inc. (the "Vendor").

1. This Agreement commences on 1 January 2020 and expires on 31 December 2020.

2. It renews automatically for successive periods of one year, unless either party gives ninety
(90) days' notice before the end of the then-current term.

3. This Agreement is governed by the laws of the State of New York.

4. The Vendor's total liability shall not exceed the fees paid in the twelve months before a claim.

5. The Vendor shall keep insurance, and shall allow an audit of its {kind} services.
"""
FILTERS = {
    "no filter": {},
    "common: kind": {"kind": "vendor"},
    "common: no liability cap": {"requirement": "liability-cap", "outcome": "missing"},
    "common: notice in 90 days": {"notice_within": 90},
    "common: open waivers": {"waivers": "open"},
    "common: text": {"text": "renews automatically"},
    "common: four at once": {
        "text": "liability",
        "kind": "vendor",
        "requirement": "liability-cap",
        "notice_within": 365,
    },
    "rare: counterparty": {"counterparty": "c4ca4238a0b9"},
    "rare: text, with a common word": {"text": "c4ca42 trading"},
    "rare: with a date": {"counterparty": "c4ca4238a0b9", "notice_within": 400},
    "a fuller page: notice today": {"notice_within": 0},
    "empty: text": {"text": "zeppelin"},
    "empty: two common filters": {"kind": "hosting", "requirement": "liability-cap"},
    "empty: two laws": {"governing_law": "york delaware"},
    "empty: three, with a date": {"kind": "hosting", "waivers": "open", "notice_within": 90},
    "empty: expired waivers": {"waivers": "expired"},
}


def real_entry(app: Paraph, kind: str) -> RegisterEntry:
    asked = {"liability-cap": "liability", "insurance": "insurance", "audit": "audit"}
    terms = {"position": "required", "severity": "high"}
    requirements = [
        {"id": name, "title": name, "statement": name, "check": {"phrase": word}, **terms}
        for name, word in asked.items()
    ]
    playbook = Playbook(name=kind, version="1", title=kind, requirements=requirements)
    text = CONTRACT.format(name=NAME, kind=kind).encode()
    run = app.reviews.start(text, name="terms.txt", playbook=playbook, party="Customer")
    gate = run.gates[0].id
    edits = app.reviews.edits(gate, {"liability-cap": Correction("stated", clause="4")})
    app.decide(gate, "approve", actor="officer", comment="Fine.", edits=edits)
    app.resume(run.thread_id)
    app.register.add(run.thread_id, actor="officer")
    proposed = app.register.proposed(run.thread_id).by_name()
    answers = {name: "confirmed" if term else "not_stated" for name, term in proposed.items()}
    party = f"{NAME} Trading Inc."
    answers["counterparty"] = {"how": "corrected", "value": party, "quote": party}
    return app.register.confirm(run.thread_id, answers, actor="officer")


def variant(real: RegisterEntry, number: int, today: date) -> RegisterEntry:
    """Only vendors lack a cap or have a waiver, so that two common filters can share none."""
    chance, (kind,) = random.Random(number), real.playbooks
    expires = today + timedelta(number // 2)
    changed = {
        "expires": expires,
        "notice_by": expires - timedelta(90),
        "governing_law": chance.choice(LAWS),
    }
    values = {
        n: getattr(real.values, n).model_copy(update={"value": v}) for n, v in changed.items()
    }
    update = {"values": real.values.model_copy(update=values), "thread_id": f"t-{NAME}"}
    if kind == "vendor" and chance.random() < 0.4:
        update["outcomes"] = {kind: real.outcomes[kind] | {"liability-cap": "missing"}}
        said = {"requirement": "liability-cap", "title": "Cap", "why": "A small deal.", "by": "gc"}
        when = {"at": real.entered_at, "until": expires + timedelta(30)}
        update["waivers"] = (EntryWaiver(**said, **when, fallback=None, role="counsel"),)
    return real.model_copy(update=update).as_of(today)


def fill(app: Paraph, url: str, size: int) -> None:
    reals, today = (
        [real_entry(app, kind) for kind in ("hosting", "vendor")],
        datetime.now(UTC).date(),
    )
    with psycopg.connect(url, autocommit=True) as connection:
        connection.execute(
            "create temp table variants (v int, notice date, ends date, keys text, content text)"
        )
        for number in range(VARIANTS):
            each = variant(reals[number % 2], number, today)
            stored = "\n".join(keys_of(each)), each.model_dump_json()
            connection.execute(
                "insert into variants values (%s, %s, %s, %s, %s)",
                [number, each.next_notice, each.term_ends, *stored],
            )
        copies = size - len(reals)
        connection.execute(
            """
            insert into paraph.runs (id, tenant, thread_id, workflow, version, fingerprint, status,
                                     parent)
            select md5(n::text)::uuid, tenant, 'a' || n, workflow, version, fingerprint, status,
                   't-' || left(md5(n::text), 12)
            from generate_series(1, %s) n, paraph.runs where thread_id = %s
            """,
            [copies, reals[0].agreement],
        )
        for first in range(1, copies + 1, 2048):
            connection.execute(
                """
                insert into paraph.register_entries
                select 'default', md5(n::text)::uuid, n + 2, 't-' || name, notice, ends,
                       replace(keys, %(name)s, name),
                       convert_to(replace(content, %(name)s, name), 'UTF8')
                from generate_series(%(first)s::int, %(last)s::int) n
                join variants on v = n * 7919 %% %(variants)s, left(md5(n::text), 12) as name
                """,
                {"name": NAME, "first": first, "last": min(first + 2047, copies)}
                | {"variants": VARIANTS},
            )
        connection.execute("vacuum analyze")


def export(app: Paraph) -> None:
    with tempfile.TemporaryDirectory() as folder:
        for name in ("all.csv", "all.xlsx"):
            began = time.perf_counter()
            count = app.register.export(Path(folder, name), actor="officer")
            peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024
            taken = time.perf_counter() - began
            print(
                f"{name}: {count:,} contracts in {taken:.1f} s; the process peaked at {peak:.0f} MB"
            )


def compare(apps: dict[int, Paraph], filters: dict[str, dict]) -> None:
    for name, wanted in filters.items():
        times, rows = {size: [] for size in SIZES}, {}
        for _ in range(ROUNDS):
            for size, taken in times.items():
                began = time.perf_counter()
                rows[size] = len(apps[size].register.find(**wanted).entries)
                taken.append(time.perf_counter() - began)
                assert bool(rows[size]) != name.startswith("empty"), name
        few, many = (statistics.median(times[size]) * 1000 for size in SIZES)
        listed = " and ".join(str(rows[size]) for size in SIZES)
        print(f"{name:32} {few:6.1f} ms, then {many:6.1f} ms: {many / few:5.2f}x ({listed} rows)")


def main() -> None:
    with ExitStack() as stack:
        urls = {size: stack.enter_context(scratch_database()) for size in SIZES}
        apps = {size: stack.enter_context(Paraph(database_url=urls[size])) for size in SIZES}
        for size in SIZES:
            fill(apps[size], urls[size], size)
        compare(apps, FILTERS)
        for app in apps.values() if "--export" in sys.argv else ():
            export(app)
        for url in urls.values():
            Database(url).advance(days=400)
        compare(apps, {"empty: every waiver has lapsed": {"waivers": "open"}})


if __name__ == "__main__":
    main()
