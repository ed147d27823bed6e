"""Working memory: a typed block that is always in the prompt, and never outgrows its limit."""

import asyncio
import json
from bisect import bisect_left
from typing import Any, ClassVar, Generic, NamedTuple, Self, TypeVar

from pydantic import BaseModel, ConfigDict, ValidationError, ValidationInfo, model_validator

from paraph.errors import InvalidInput, InvalidWorkflow
from paraph.memory.archival import keep, parts
from paraph.memory.records import on_record
from paraph.memory.storing import MemoBatch
from paraph.memory.types import Memo
from paraph.models.messages import count_tokens
from paraph.state.codec import plain
from paraph.state.text import one_line

__stored_as__ = "paraph.state.working"

_OVERFLOWING = object()


class BlockPiece(NamedTuple):
    """What leaves the block at a time: one item of a list, or the whole of another field."""

    field: str
    value: Any

    def __str__(self) -> str:
        return self.value if isinstance(self.value, str) else _json(self.value)


class Working(BaseModel):
    """Subclass it, give each field a default, and keep it in the workflow's state."""

    model_config = ConfigDict(frozen=True, extra="forbid")

    token_limit: ClassVar[int] = 1000

    write_order: tuple[str, ...] = ()
    """The field of each piece, oldest first."""
    moved_out: int = 0

    @staticmethod
    def count_tokens(text: str) -> int:
        """Count a text's tokens. Override this to use your model's own tokenizer."""
        return count_tokens(text)

    @classmethod
    def __pydantic_init_subclass__(cls, **options: Any) -> None:
        if required := [name for name, field in cls.model_fields.items() if field.is_required()]:
            raise InvalidWorkflow(
                f"{cls.__name__}.{required[0]} has no default. Give it one, for the field to "
                "hold when its content has moved to the notes."
            )

    @classmethod
    def own_fields(cls) -> list[str]:
        return [name for name in cls.model_fields if name not in Working.model_fields]

    @model_validator(mode="after")
    def _within_limit(self, info: ValidationInfo) -> Self:
        if info.context is not _OVERFLOWING and (size := self.tokens()) > self.token_limit:
            raise ValueError(
                f"it takes {size} tokens, and its limit is {self.token_limit}. "
                "Change it through a Desk, which moves the overflow to the run's notes"
            )
        return self

    def render(self) -> str:
        """Give a line of JSON for each field, so that no content can pass for another field."""
        lines = [f"{name}: {_json(getattr(self, name))}" for name in self.own_fields()]
        if self.moved_out:
            lines.append(f"({self.moved_out} more in your notes)")
        return "\n".join(lines)

    def tokens(self) -> int:
        return self.count_tokens(self.render())

    def changed(
        self, field: str, value: Any, *, add: bool = False
    ) -> tuple[Self, list[BlockPiece]]:
        """Return the block with a field set or an item added, and the pieces that left it."""
        if field not in self.own_fields():
            raise InvalidInput(
                f"The working block has no field {one_line(field, 40)!r}. "
                f"Use one of: {', '.join(self.own_fields())}."
            )
        if add and not self._is_list(field):
            raise InvalidInput(f"The field {field} is not a list. Set it instead.")
        given = {**dict(self), field: [*getattr(self, field), value] if add else value}
        new = self._validated(given, _OVERFLOWING)._pieces_of(field)
        kept = [piece for piece in self._pieces() if add or piece.field != field]
        return self._fitted([*kept, *(new[-1:] if add else new)])

    @classmethod
    def _validated(cls, values: dict[str, Any], context: object = None) -> Self:
        try:
            return cls.model_validate(values, context=context, by_name=True)
        except ValidationError as error:
            first = error.errors()[0]
            fault = one_line(f"{'.'.join(map(str, first['loc']))} {first['msg']}", 300)
            raise InvalidInput(f"The working block was not changed: {fault}.") from None

    @classmethod
    def _default(cls, field: str) -> Any:
        return cls.model_fields[field].get_default(call_default_factory=True)

    @classmethod
    def _is_list(cls, field: str) -> bool:
        return isinstance(cls._default(field), list | tuple)

    def _pieces_of(self, field: str) -> list[BlockPiece]:
        value = getattr(self, field)
        if self._is_list(field):
            return [BlockPiece(field, item) for item in value or ()]
        return [] if value == self._default(field) else [BlockPiece(field, value)]

    def _pieces(self) -> list[BlockPiece]:
        """List the pieces, oldest first. The initial content is older than any update."""
        held = {field: self._pieces_of(field) for field in self.own_fields()}
        dated = [held[field].pop() for field in reversed(self.write_order) if held.get(field)]
        return [*(piece for rest in held.values() for piece in rest), *reversed(dated)]

    def _values(self, pieces: list[BlockPiece], moved: int) -> dict[str, Any]:
        values: dict[str, Any] = {
            field: [] if self._is_list(field) else self._default(field)
            for field in self.own_fields()
        }
        for field, value in pieces:
            if self._is_list(field):
                values[field].append(value)
            else:
                values[field] = value
        order = tuple(piece.field for piece in pieces)
        return values | {"write_order": order, "moved_out": self.moved_out + moved}

    def _fitted(self, pieces: list[BlockPiece]) -> tuple[Self, list[BlockPiece]]:
        def fits(kept: list[BlockPiece]) -> bool:
            block = self.model_construct(**self._values(kept, len(pieces) - len(kept)))
            return block.tokens() <= self.token_limit

        kept, moved = pieces, []
        if not fits(pieces):
            # A piece too large for an empty block goes alone: moving the others would not help.
            moved = [piece for piece in pieces if not fits([piece])]
            small = [piece for piece in pieces if fits([piece])]
            cut = bisect_left(range(len(small)), True, key=lambda first: fits(small[first:]))
            kept, moved = small[cut:], small[:cut] + moved
        return self._validated(self._values(kept, len(moved))), moved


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


def _json(value: Any) -> str:
    text = json.dumps(plain(value), ensure_ascii=False)
    return text.encode(errors="backslashreplace").decode()  # a lone surrogate cannot be sent
