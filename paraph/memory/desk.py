"""A working block while a node changes it."""

import asyncio
from typing import Any, Generic, TypeVar

from paraph.memory.archival import keep, parts
from paraph.memory.records import on_record
from paraph.memory.storing import MemoBatch
from paraph.memory.types import Memo
from paraph.memory.working import Working

W = TypeVar("W", bound=Working)


class Desk(Generic[W]):
    """Make one in a node from the state's block, and return its `block` when the node ends."""

    def __init__(self, block: W) -> None:
        self.block = block
        self._turn = asyncio.Lock()

    def render(self) -> str:
        return self.block.render()

    async def set(self, field: str, value: Any) -> int:
        """Replace a field's content. Return how many pieces moved to the notes to make room."""
        return await self._change(field, value, add=False)

    async def add(self, field: str, item: Any) -> int:
        """Add an item to a list. Return how many pieces moved to the notes to make room."""
        return await self._change(field, item, add=True)

    async def _change(self, field: str, value: Any, *, add: bool) -> int:
        async with self._turn:  # a model may ask for several changes at once
            # The block is computed at every attempt. Only the move to the notes is made once.
            block, moved = self.block.changed(field, value, add=add)
            batch = MemoBatch(
                Memo(text=f"{piece.field}: {part}", kind="note", who="working block")
                for piece in moved
                for part in parts(str(piece))
            )
            request = {"field": field, "value": value, "moved": [each.text for each in batch.memos]}
            await on_record("working", "add" if add else "set", request, lambda: keep(batch))
            self.block = block
            return len(moved)
