"""Which passages a question needs, likeliest first, and the tools with which a model finds more."""

import asyncio
import re
from collections.abc import Callable, Iterable, Iterator, Sequence

import numpy as np
from langchain_core.tools import BaseTool, StructuredTool

from paraph.memory import on_record, rank
from paraph.nodes import in_node
from paraph.reviews.playbooks.schema import Requirement
from paraph.reviews.reviewers.base import cite
from paraph.reviews.reviewers.chat.excerpts import Excerpts
from paraph.reviews.reviewers.features import Floats
from paraph.reviews.reviewers.likeness import likeness
from paraph.reviews.reviewers.precedent import RELEVANT, FittedPrecedent, best_first
from paraph.state.drafts import Objection

_PRECEDENT_WEIGHT = 3
_LEADERS = 4
_REFERENCE = re.compile(
    r"\b(?:section|clause|article|paragraph)s?\s+(\d+(?:\.\d+)*)", re.IGNORECASE
)

_MOST_RESULTS = 8


def likeliest(
    excerpts: Excerpts, requirement: Requirement, precedent: FittedPrecedent | None
) -> list[int]:
    """Rank every passage. Precedent finds the usual wording, and likeness the playbook's own."""
    features = excerpts.features
    scores = _by_rank(likeness(features, requirement))
    if precedent:
        scores += _PRECEDENT_WEIGHT * _by_rank(precedent.passage_scores(features)[RELEVANT])
    order: list[int] = best_first(scores).tolist()
    return order


def in_context(excerpts: Excerpts, order: Sequence[int], first: Sequence[int] = ()) -> list[int]:
    """Order passages: `first` and the leaders, then what may qualify them, then the rest."""
    leaders = list(dict.fromkeys([*first, *order[:_LEADERS]]))
    following = [index + 1 for index in leaders if index + 1 < len(order)]
    referring = list(_referring_to(excerpts, leaders))[:3]
    return [*leaders, *order[: 2 * _LEADERS], *following, *referring, *order]


def objected_to(excerpts: Excerpts, objections: Iterable[Objection]) -> list[int]:
    """Return the passages that objections cite, and those worded like a person's comment."""
    found: list[int] = []
    for objection in objections:
        indexes = range(len(excerpts.texts))
        found += [i for i in indexes if cite(excerpts.document, i) in objection.message][:5]
        if objection.by == "person":
            for clause in _REFERENCE.findall(objection.message)[:3]:
                found += of_clause(excerpts, clause)[:3]
            found += [index for index, _ in rank(objection.message, excerpts.texts, limit=2)]
    return found


def of_clause(excerpts: Excerpts, clause: str) -> list[int]:
    """Return the passages of a clause and of its subclauses."""
    within = re.compile(rf"(?:\w+ )?{re.escape(clause)}(?!\w)", re.IGNORECASE)
    passages = enumerate(excerpts.document.passages)
    return [index for index, passage in passages if within.match(passage.clause or "")]


def _referring_to(excerpts: Excerpts, indexes: Sequence[int]) -> Iterator[int]:
    """Find passages that refer to these, as exceptions do: "Notwithstanding clause 5.1, ..."."""
    clauses = (excerpts.document.passages[index].clause or "" for index in indexes)
    numbers = {clause.partition("(")[0] for clause in clauses}
    for index, text in enumerate(excerpts.texts):
        if index not in indexes and numbers.intersection(_REFERENCE.findall(text)):
            yield index


def _by_rank(scores: Floats) -> Floats:
    """Return reciprocal ranks, which can be added where the scores themselves cannot."""
    return 1 / (5.0 + np.argsort(best_first(scores)))


def document_tools(excerpts: Excerpts, room: int) -> list[BaseTool]:
    """Make the tools for one document. Each result takes about `room` tokens at most."""

    async def shown(action: str, asked: object, find: Callable[[], list[int]], none: str) -> str:
        async def fetch() -> str:
            found = excerpts.fitting(await asyncio.to_thread(find), room)
            return excerpts.listed(found) if found else none

        if not in_node():
            return await fetch()
        request = {"document": excerpts.document.sha256, "asked": asked}
        return await on_record("document", action, request, fetch)

    async def search_document(query: str) -> str:
        """Find the passages of this document that have the query's words."""
        return await shown(
            "search",
            query,
            lambda: [index for index, _ in rank(query, excerpts.texts, limit=_MOST_RESULTS)],
            "No passage has those words.",
        )

    async def read_document(start: int = 0, clause: str = "") -> str:
        """Read on from the passage numbered `start`, or read a clause such as "7.2"."""
        count = len(excerpts.texts)
        if clause := clause.strip():
            none = "No clause has that number. Search for it instead."
            return await shown("read", clause, lambda: of_clause(excerpts, clause), none)
        none = f"The passages are numbered from 0 to {count - 1}."
        return await shown("read", start, lambda: list(range(max(0, start), count)), none)

    return [
        StructuredTool.from_function(coroutine=tool, metadata={"tier": "document"})
        for tool in (search_document, read_document)
    ]
