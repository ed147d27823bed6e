"""A run's own event log, as lines that a model can search and read."""

import asyncio
import json
import re
from collections import Counter
from collections.abc import Iterator, Sequence
from typing import Any
from uuid import UUID

from paraph.memory.records import current, on_record
from paraph.memory.words import rank, words
from paraph.runs.queries.events import of_run
from paraph.runs.types import Event
from paraph.state.codec import displayed
from paraph.state.text import one_line
from paraph.storage.database import Transaction
from paraph.wording import minute

_LINE = 300
_RECENT = _NOTABLE = 8
_MOST_COUNTED = 12
_OPAQUE = re.compile(r"[0-9a-f-]{32,}")
_PLUMBING = {"checkpoint", "driver", "fingerprint", "identified_by", "namespace", "attempt"}
_FOR_VERIFYING = {"at", "parent", "rules", "stored", "task", "title"}
_NOTABLE_KINDS = ("decision", "run.failed", "run.cancelled", "effect.", "transaction.")


async def search_history(query: str, *, limit: int = 5) -> list[str]:
    """Return the events that match best, a line each. It searches events, never a digest."""

    async def fetch() -> list[str]:
        return await asyncio.to_thread(matching, await _events(), query, limit)

    return await on_record("episodic", "search", {"query": query, "limit": limit}, fetch)


async def history() -> str:
    """Return the run's events or, past `digest_after_events`, a digest and the latest ones."""
    most = current().settings.memory.digest_after_events

    async def fetch() -> str:
        return overview(await _events(), most)

    return await on_record("episodic", "overview", {}, fetch)


async def _events() -> list[Event]:
    context = current()
    log = await context.read(lambda tx: _with_results(tx, context.run.id))
    # Looking at the history is not part of it, so no digest is ever made from another.
    return [event for event in log if not event.kind.startswith("memory.episodic")]


def _with_results(tx: Transaction, run_id: UUID) -> list[Event]:
    """Return the run's log, with each digest of a result replaced by the ledger's content."""
    rows = tx.rows(
        """
        select key, request, result from paraph.ledger
        where tenant = %(tenant)s and run_id = %(run)s and status = 'done'
          and kind in ('effect', 'transaction', 'read')
        """,
        run=run_id,
    )
    calls = {row.pop("key"): row for row in rows}
    log = of_run(tx, run_id)
    for event in log:
        if event.content and event.kind.endswith(".done"):
            for name, stored in calls.get(event.content.get("key"), {}).items():
                event.content[name] = stored and displayed(json.loads(stored))
    return log


def matching(events: Sequence[Event], query: str, limit: int) -> list[str]:
    """Rank events, newest first among equals. A long event is shown where it matches."""
    newest = events[::-1]
    bodies = [_body(event) for event in newest]
    texts = [f"{event.kind} {body}" for event, body in zip(newest, bodies, strict=True)]
    return [
        _line(newest[index], _excerpt(bodies[index], query))
        for index, _ in rank(query, texts, limit=limit)
    ]


def overview(events: Sequence[Event], most: int) -> str:
    if len(events) <= most:
        return "\n".join(_line(event, _body(event)) for event in events)
    recent = min(_RECENT, most)
    return f"{_digest(events[:-recent])}\nLatest events:\n{overview(events[-recent:], most)}"


def _digest(events: Sequence[Event]) -> str:
    nodes = Counter(
        re.sub(r":[\d:]+", "", position).replace("|", "/")
        for event in events
        for position in (event.content or {}).get("nodes", ())
    )
    notable = [event for event in events if event.kind.startswith(_NOTABLE_KINDS)]
    return "\n".join(
        [
            f"Digest of events {events[0].seq} to {events[-1].seq}. Search them for details.",
            f"Kinds: {_counted(Counter(event.kind for event in events))}",
            f"Nodes: {_counted(nodes)}",
            f"Decisions, failures and effects: {len(notable)}",
            *(_line(event, _body(event)) for event in notable[-_NOTABLE:]),
        ]
    )


def _counted(counts: Counter[str]) -> str:
    listed = [f"{one_line(name, 60)} ×{n}" for name, n in counts.most_common(_MOST_COUNTED)]
    rest = len(counts) - len(listed)
    return ", ".join([*listed, *([f"and {rest} more"] if rest else [])]) or "none"


def _line(event: Event, body: str) -> str:
    line = f"#{event.seq} {minute(event.at, zone=False)} {event.kind} {body}"
    return one_line(line, _LINE)[:_LINE]


def _excerpt(body: str, query: str) -> str:
    width = _LINE - 60
    if len(body) <= width or not words(query):
        return body
    windows = [body[start : start + width] for start in range(0, len(body), width // 2)]
    index = next((index for index, _ in rank(query, windows, limit=1)), 0)
    return f"…{windows[index]}" if index else body


def _body(event: Event) -> str:
    if event.content is None:
        return "(erased)"
    content = {name: value for name, value in event.content.items() if name not in _FOR_VERIFYING}
    if event.kind.startswith("run."):
        content.pop("details", None)  # a traceback
    shown = ((name, " ".join(_said(value))) for name, value in content.items())
    return "; ".join(f"{name}: {said}" for name, said in shown if said and name not in _PLUMBING)


def _said(value: Any) -> Iterator[str]:
    """Yield a value's words, without the ids and digests that mean nothing to a reader."""
    if isinstance(value, dict):
        for name, item in value.items():
            if name not in _PLUMBING:
                said = " ".join(_said(item))
                yield f"{name}={said}" if said else str(name)
    elif isinstance(value, list):
        for item in value:
            yield from _said(item)
    elif value is not None and not _OPAQUE.fullmatch(str(value)):
        yield str(value)
