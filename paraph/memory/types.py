"""Archival memory, as callers give it and get it back."""

from datetime import datetime
from typing import Any

from pydantic import BaseModel

__stored_as__ = "paraph.state.memories"


class Memo(BaseModel, frozen=True, extra="forbid"):
    """Something to remember. Memos alike in text, kind, topic and data become one entry."""

    text: str
    """The text that is searched. Case and spacing do not tell two texts apart."""
    kind: str
    topic: str | None = None
    data: dict[str, Any] = {}
    """JSON that belongs to the entry, such as a verdict. It is not searched."""
    key: str | None = None
    """A later memo with the same key, kind and topic supersedes this one."""
    who: str | None = None
    details: dict[str, Any] = {}
    """JSON that belongs to this source alone, such as a file's name or a comment."""
    expires_at: datetime | None = None


class Source(BaseModel, frozen=True, extra="forbid"):
    """One occasion on which an entry was stored."""

    thread_id: str | None
    who: str | None
    details: dict[str, Any]
    key: str | None
    at: datetime
    expires_at: datetime | None


class Entry(BaseModel, frozen=True, extra="forbid"):
    id: int
    text: str
    kind: str
    topic: str | None
    data: dict[str, Any]
    shared: bool
    """False for a run's own note."""
    live: bool
    """False once every source has expired or been superseded. No search finds it then."""
    sources: list[Source]
    """The sources, newest first. A live entry lists only those that still stand."""
    source_count: int
    """How many sources there are. A search lists only the newest few."""


class Match(BaseModel, frozen=True, extra="forbid"):
    entry: Entry
    score: float
    words: float
    """From 0 to 1: how much of the query's wording the entry has, rare words counting most."""
    meaning: float | None
    """The cosine of the two embeddings, where both exist and are of one model."""


class Query(BaseModel, frozen=True, extra="forbid"):
    text: str
    kind: str | None = None
    topic: str | None = None
