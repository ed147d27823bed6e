"""Who gave each reading that a person set, from the edits in the log.

The signatures cannot tell: a correction outlives its author's vote when a later edit voids that,
when the review is sent back or reassessed, and when a new version carries the correction over.
"""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import takewhile
from typing import Any

from paraph.nodes import node_context
from paraph.reviews.findings import Finding
from paraph.runs.types import Event
from paraph.wording import names

UNKNOWN = "someone no longer on record"
"""Stands for the author of a correction whose thread has been erased."""


@dataclass(frozen=True)
class _Change:
    """One decision's change to one finding, which is given as JSON."""

    actor: str
    before: Mapping[str, Any]
    after: Mapping[str, Any]


def correctors(thread_id: str, findings: Iterable[Finding]) -> dict[str, str]:
    """Return who gave each reading, by requirement. The reviewer's own findings are left out."""
    log, _ = _stored(thread_id)
    changes, found = list(_changes(log)), {}
    for finding in findings:
        authors = _authors(changes, finding.requirement, finding.reading, finding.carried_from)
        if not authors and finding.carried_from:
            authors = _earlier_authors(thread_id, finding)
        if authors or finding.corrected_from:
            found[finding.requirement] = names(authors) or UNKNOWN
    return found


def authors_in(log: Iterable[Event], findings: Iterable[Finding]) -> dict[str, list[str]]:
    """Return who gave each reading in this one log, by requirement, where a person did."""
    changes = list(_changes(log))
    found = {f.id: _authors(changes, f.id, f.reading, f.carried_from) for f in findings}
    return {name: authors for name, authors in found.items() if authors}


def _earlier_authors(thread_id: str, finding: Finding) -> list[str]:
    """Go back through the versions to the one in which a person gave this reading."""
    newer, earlier, seen = thread_id, finding.carried_from, {thread_id}
    while earlier and earlier not in seen:
        seen.add(earlier)
        log, revised = _stored(earlier)
        changes = list(_changes(_until_revised(log, newer)))
        # A deal may revise an ordinary review, whose ids lack their playbook's name.
        for name in (finding.id, finding.id.partition(".")[2]):
            if authors := _authors(changes, name, finding.reading, None):
                return authors
        newer, earlier = earlier, revised
    return []


def _authors(
    changes: Sequence[_Change], requirement: str, reading: str, carried_from: str | None
) -> list[str]:
    """Return whoever last changed the reading to this one, and any who have since amended it."""
    authors: list[str] = []
    last = None
    for change in changes:
        before, after = change.before, change.after
        if after["requirement"] != requirement:
            continue
        # A gate that was superseded takes its edits with it, so the next may not build on them.
        builds_on_last = last is not None and _reading(before) == _reading(last)
        if before["reading"] != after["reading"]:
            authors = [change.actor]
        elif builds_on_last and authors:
            authors.append(change.actor)
        else:
            authors = [change.actor] if after["corrected_from"] or _lifts_a_doubt(change) else []
        last = after
    if last is None or (last["reading"], last["carried_from"]) != (reading, carried_from):
        return []
    return list(dict.fromkeys(authors))


def _lifts_a_doubt(change: _Change) -> bool:
    """Whoever edits a doubt away has made the reading their own, whatever the edit claims."""
    before, after = (Finding.model_validate(each) for each in (change.before, change.after))
    return not set(before.caveats) <= set(after.caveats)


def _reading(finding: Mapping[str, Any]) -> tuple[Any, ...]:
    return finding["reading"], finding["corrected_from"], finding["carried_from"]


def _changes(log: Iterable[Event]) -> Iterator[_Change]:
    for event in log:
        said = event.content
        if event.kind == "decision" and said and "findings" in said["edits"]:
            before = {
                each["requirement"]: each for each in said["before"]["findings"]["value"] or ()
            }
            for after in said["edits"]["findings"]["value"] or ():
                if (was := before.get(after["requirement"], after)) != after:
                    yield _Change(said["actor"]["name"], was, after)


def _until_revised(log: Iterable[Event], newer: str) -> Iterator[Event]:
    """Cut the log where the newer version took its copy. Later corrections did not reach it."""
    submission = ("version.submitted", newer)
    return takewhile(lambda e: (e.kind, (e.content or {}).get("thread_id")) != submission, log)


def _stored(thread_id: str) -> tuple[list[Event], str | None]:
    """Return a thread's log, and the thread that it revises. An erased one revises none."""
    thread = node_context().stored_thread(thread_id)
    if thread is None:
        return [], None
    return thread.events, ((thread.input or {}).get("revises") or {}).get("thread_id")
