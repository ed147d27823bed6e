"""What people have signed, kept for later reviews and shown beside like clauses.

Both storing and searching go by words alone, so that no review waits for an embedding model.
"""

import asyncio
from collections.abc import Iterator, Mapping
from typing import Any

from pydantic import ValidationError

from paraph import memory
from paraph.gates.history import deciders, names
from paraph.memory import LONGEST_TEXT, Entry, Memo, Query
from paraph.nodes import node_context
from paraph.reviews.deals.parts import parts_of
from paraph.reviews.findings import Evidence, Finding
from paraph.reviews.playbooks.schema import Playbook, Requirement
from paraph.reviews.state import Review
from paraph.reviews.state_parts import Precedent
from paraph.reviews.workflow.correctors import correctors
from paraph.reviews.workflow.pinned import check_digest, playbook_of
from paraph.state.codec import digest
from paraph.storage.database import Connection

KIND = "precedent"
_SHOWN = 3


async def recall(state: Review) -> dict[str, Any]:
    playbook = await asyncio.to_thread(playbook_of, state.playbook)
    requirements = _as_written(state, playbook)
    asked = {
        finding.id: Query(text=quotes[0].quote, kind=KIND, topic=requirements[finding.id].id)
        for finding in state.findings.value or ()
        if (quotes := finding.evidence or finding.set_aside)
    }
    queries = list(asked.values())
    found = await memory.search_many(queries, within="shared", limit=2 * _SHOWN, embed=False)
    precedent = {}
    for name, matches in zip(asked, found, strict=True):
        requirement = requirements[name]
        decided = [each for match in matches if (each := _precedent(match.entry, requirement))]
        if decided:
            precedent[name] = tuple(decided[:_SHOWN])
    return {"precedent": precedent}


def remember(review: Review, connection: Connection) -> None:
    corrected_by = correctors(node_context().run.thread_id, review.ranked)
    memory.share_in(connection, list(_memos(review, corrected_by)), embed=False)


def _memos(review: Review, corrected_by: Mapping[str, str]) -> Iterator[Memo]:
    """A correction is credited to whoever made it, and any other reading to those who decided.

    A doubtful pass that none of them accepted is no precedent.
    """
    assert review.sign_off is not None
    decision, signed = review.sign_off.action, deciders(review.sign_off)
    requirements = _as_written(review, playbook_of(review.playbook))
    for finding in review.findings.value or ():
        if not (vouching := review.vouching_for(finding, signed)):
            continue
        statement = _statement(requirements[finding.requirement])
        for evidence in _clauses(finding):
            text = evidence.quote.strip()[:LONGEST_TEXT]
            yield Memo(
                text=text,
                kind=KIND,
                topic=requirements[finding.requirement].id,
                data={
                    "reading": finding.reading,
                    "decision": decision,
                    "statement": statement,
                    "check": check_digest(requirements[finding.requirement]),
                },
                key=digest(" ".join([statement, *text.casefold().split()]).encode()),
                who=corrected_by.get(finding.requirement) or names(vouching),
                details={
                    "document": evidence.document or review.name,
                    "corrected": finding.requirement in corrected_by,
                    "at": signed[-1].at.isoformat(),
                },
            )


def _as_written(review: Review, playbook: Playbook) -> dict[str, Requirement]:
    """Return each finding's requirement with its own id, so that deals share precedent with all."""
    parts = parts_of(review, playbook)
    return {part.id_of(each.id): each for part in parts for each in part.playbook.requirements}


def _clauses(finding: Finding) -> list[Evidence]:
    """Return each document's leading quote. A rejection signs no reading that was not assessed."""
    if finding.reading == "unknown":
        return []
    leading: dict[str | None, Evidence] = {}
    for evidence in finding.set_aside if finding.reading == "absent" else finding.evidence:
        if evidence.quote.strip():
            leading.setdefault(evidence.document, evidence)
    return list(leading.values())


def _precedent(entry: Entry, requirement: Requirement) -> Precedent | None:
    """Return None if another playbook means something else by this id, or no review stored it."""
    if entry.data.get("statement") != _statement(requirement) or not entry.sources:
        return None
    check = check_digest(requirement)
    if entry.data.get("check", check) != check:  # The first release stored none.
        return None
    latest = entry.sources[0]
    fields = {"thread_id": latest.thread_id, "by": latest.who, "quote": entry.text}
    fields |= {name: entry.data.get(name) for name in ("reading", "decision")}
    try:
        return Precedent.model_validate(latest.details | fields)
    except ValidationError:
        return None


def _statement(requirement: Requirement) -> str:
    return digest(requirement.statement.encode())[:12]
