"""The overview: how much waits, for how long, and where people overrule the reviewer."""

from collections import Counter
from dataclasses import dataclass
from datetime import timedelta

from paraph.gates.queries import figures
from paraph.reviews.uploads.batches import findings_in, shown
from paraph.storage.database import Transaction

AGES = (timedelta(days=1), timedelta(days=3), timedelta(days=7), timedelta(days=30))
SAMPLE = 300
"""Overrides are counted in at most this many of the latest signed reviews."""


@dataclass(frozen=True)
class Pace:
    """The gates decided in the period, and how long they had been open."""

    workflow: str | None
    decided: int
    approved: int
    rejected: int
    sent_back: int
    median: timedelta | None
    slowest_tenth: timedelta | None
    """The 90th percentile."""


@dataclass(frozen=True)
class Overrides:
    """How often people changed the reading of one requirement."""

    playbook: str
    requirement: str
    changed: int
    signed: int
    commonest: tuple[str, str]
    """The reviewer's reading, and the person's."""
    thread_id: str
    """The latest review in which they did."""


@dataclass(frozen=True)
class Overview:
    open: int
    overdue: int
    claimed: int
    asked: int
    oldest: timedelta | None
    ages: list[int]
    """Open gates up to each of `AGES`, and beyond the last."""
    pace: Pace
    workflows: list[Pace]
    overrides: list[Overrides]
    """Most often changed first."""


def overview(tx: Transaction, period: timedelta) -> Overview:
    total, *workflows = (Pace(**row) for row in figures.pace(tx, period))
    return Overview(
        **figures.backlog(tx),
        ages=figures.ages(tx, AGES),
        pace=total,
        workflows=workflows,
        overrides=_overrides(tx, period),
    )


def _overrides(tx: Transaction, period: timedelta) -> list[Overrides]:
    signed: Counter[tuple[str, str]] = Counter()
    changes: dict[tuple[str, str], Counter[tuple[str, str]]] = {}
    latest: dict[tuple[str, str], str] = {}
    for row in figures.signed(tx, "review", period, SAMPLE):
        shows = shown(row)
        for finding in findings_in(shows):
            key = (shows["playbook"]["name"], finding["requirement"])
            was = finding.get("corrected_from") or finding["reading"]
            if was == "unknown":  # the reviewer gave no reading to overrule
                continue
            signed[key] += 1
            if was != finding["reading"]:
                changes.setdefault(key, Counter())[was, finding["reading"]] += 1
                latest.setdefault(key, row["thread_id"])
    counted = [
        Overrides(*key, kinds.total(), signed[key], kinds.most_common(1)[0][0], latest[key])
        for key, kinds in changes.items()
    ]
    return sorted(counted, key=lambda each: (-each.changed, each.playbook, each.requirement))
