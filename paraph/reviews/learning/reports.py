"""The account that each version of a tenant's weights gives of itself."""

from datetime import datetime
from typing import Literal

from pydantic import BaseModel

__stored_as__ = "paraph.learning.reports"

FAILURES_FOUND = 0.8
"""By default, the share of held-out failures that a promoted reading must find."""


class Scores(BaseModel, frozen=True):
    """Counts of signed documents. Each was read by a fit that had not seen it."""

    documents: int
    right: int
    commonest_right: int
    failures: int
    """How many documents were signed as breached or missing."""
    failures_found: int
    compared: int
    """How many the weights in use had not seen either. The counts below are among these."""
    new_right: int
    old_right: int
    new_quotes: int
    """In how many the new fit's first quote is a signed one."""
    old_quotes: int


class Standing(BaseModel, frozen=True):
    requirement: str
    change: Literal["reading", "passages", "none"]
    """What the new fit takes over."""
    shortfall: str | None
    """Why the new fit does not take over the reading."""
    scores: Scores


class Report(BaseModel, frozen=True):
    documents: int = 0
    failures_found: float = FAILURES_FOUND
    standings: tuple[Standing, ...] = ()
    reads: dict[str, int] = {}
    """The requirements that the tenant's weights read, and the version in which each was fitted."""
    finds: dict[str, int] = {}
    """The same, for the requirements where the weights only choose the passages."""
    restores: int | None = None
    """The version that this one brought back. 0 is the shipped weights alone."""


class Version(BaseModel, frozen=True):
    playbook: str
    version: int
    sha256: str
    """The digest of the tenant's own weights. A review pins them with the shipped ones."""
    report: Report
    needs_refit: bool
    """True if a review that this version was fitted on has been erased."""
    made_by: str
    made_at: datetime
    threads: tuple[str, ...]
    """The reviews that it was fitted on."""


class Lesson(BaseModel, frozen=True):
    """What one fit showed."""

    report: Report
    stored: Version | None
    """None for a dry run, and where there was nothing to change."""
