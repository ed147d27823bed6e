"""The review's part of the overview: recent uploads, and where people overrule the reviewer."""

from collections import Counter
from dataclasses import dataclass
from datetime import timedelta
from typing import Any

from paraph.gates.queries import figures
from paraph.hooks.display import Template
from paraph.reviews.pages import TEMPLATES
from paraph.reviews.state import WORKFLOW
from paraph.reviews.uploads import Uploads, findings_in, shown
from paraph.storage.database import Transaction
from paraph.toolkit.pages.callers import Caller, database_of

SAMPLE = 300
"""Overrides are counted in at most this many of the latest signed reviews."""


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


def page(caller: Caller, period: timedelta) -> Template:
    app = caller.app
    values = {
        "overrides": database_of(app).run(app.tenant, lambda tx: overrides(tx, period)),
        "sample": SAMPLE,
        "batches": Uploads(app).batches(actor=caller.actor),
    }
    return Template(TEMPLATES / "review_overview.html", values)


def overrides(tx: Transaction, period: timedelta) -> list[Overrides]:
    """The most often changed come first."""
    signed: Counter[tuple[str, str]] = Counter()
    changes: dict[tuple[str, str], Counter[tuple[str, str]]] = {}
    latest: dict[tuple[str, str], str] = {}
    for row in figures.signed(tx, WORKFLOW, period, SAMPLE):
        shows = shown(row)
        for finding in findings_in(shows):
            key = _as_written(shows["playbook"], finding["requirement"])
            was = finding.get("corrected_from") or finding["reading"]
            if was == "unknown":  # The reviewer gave no reading to overrule.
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


def _as_written(playbook: dict[str, Any], requirement: str) -> tuple[str, str]:
    """Count a deal's finding under its own playbook, with those of ordinary reviews."""
    prefix, _, own_id = requirement.partition(".")
    names = {each["prefix"]: each["name"] for each in playbook.get("parts", ())}
    return (names[prefix], own_id) if prefix in names else (playbook["name"], requirement)
