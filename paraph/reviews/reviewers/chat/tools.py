"""The tools with which a model looks beyond the passages that it was given."""

import asyncio
from collections.abc import Callable

from langchain_core.tools import BaseTool, StructuredTool

from paraph.memory import on_record, rank
from paraph.nodes import in_node
from paraph.reviews.reviewers.chat.excerpts import Excerpts
from paraph.reviews.reviewers.chat.retrieval import of_clause

_MOST_RESULTS = 8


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
