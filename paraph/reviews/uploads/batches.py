"""Documents that were uploaded together, and how far their reviews have come."""

import json
from dataclasses import dataclass, field
from datetime import datetime
from typing import Any

from paraph.reviews.findings import Outcome
from paraph.runs.types import RunStatus
from paraph.state.codec import displayed
from paraph.state.sign_offs import Action
from paraph.storage.database import Row


@dataclass(frozen=True)
class Batch:
    id: str
    uploader: str
    playbook: str
    at: datetime
    size: int
    first_name: str


@dataclass(frozen=True)
class Upload:
    name: str
    problem: str | None = None
    """Why it was refused, or why its run failed."""
    thread_id: str | None = None
    status: RunStatus | None = None
    gate_id: str | None = None
    """Of its latest approval."""
    decision: Action | None = None
    outcomes: dict[str, Outcome] = field(default_factory=dict)
    """By requirement, as that gate shows them."""


def upload_of(row: Row, visible: bool) -> Upload:
    if row["refusal"]:
        return Upload(row["name"], row["refusal"])
    if not visible:
        return Upload(row["name"], "Someone else has already submitted this document.")
    outcomes = {each["requirement"]: each["outcome"] for each in findings_in(shown(row))}
    place = (row["thread_id"], row["status"], row["gate_id"], row["outcome"])
    return Upload(row["name"], row["error"], *place, outcomes)


def shown(row: Row) -> dict[str, Any]:
    """Empty where there is no gate yet, or it has been erased."""
    return displayed(json.loads(row["shows"] or "{}")) or {}


def findings_in(shows: dict[str, Any]) -> list[dict[str, Any]]:
    draft = shows.get("findings")
    return (draft.get("value") or []) if isinstance(draft, dict) and "playbook" in shows else []
