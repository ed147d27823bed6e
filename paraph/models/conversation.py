"""The messages of one consultation, kept in order and under a limit."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from paraph.models.messages import Message, count_tokens, first_tokens

_TAG = re.compile(r"<(?=\s*/?\s*data\b)", re.IGNORECASE)
_DROPPED = "[Removed to save space.]"
_CUT = "\n[The rest was cut to save space.]\n</data>"


def as_data(name: str, text: str) -> str:
    """Put text between <data> tags that nothing inside it can close."""
    label = re.sub(r'["<>\s]+', " ", name)
    return f'<data name="{label}">\n{escaped(text)}\n</data>'


def escaped(text: str) -> str:
    """Return text as it appears in a prompt's data, where it can open or close no tag."""
    return _TAG.sub("&lt;", text)


def sendable(text: str) -> str:
    """Replace lone surrogates, which no client could encode."""
    return text.encode(errors="replace").decode()


@dataclass
class _Turn:
    said: Message
    responses: list[Message]

    @property
    def tokens(self) -> int:
        return sum(message.tokens for message in (self.said, *self.responses))


class Conversation:
    """The turns after the system prompt and the task. A call is never parted from its result."""

    def __init__(self) -> None:
        self._turns: list[_Turn] = []

    def add_turn(self, said: Message, responses: Sequence[str]) -> None:
        """Add the model's message, and a result for each of its tool calls or else one remark."""
        texts = map(sendable, responses)
        if said.tool_calls:
            pairs = zip(said.tool_calls, texts, strict=True)
            ours = [Message(role="tool", text=text, tool_call_id=call.id) for call, text in pairs]
        else:
            (remark,) = texts
            ours = [Message(role="user", text=remark)]
        self._turns.append(_Turn(said.model_copy(update={"text": sendable(said.text)}), ours))

    def messages(
        self, system: str, task: str, limit: int, prefix: str = ""
    ) -> tuple[Message, ...] | None:
        """Fit the prompt in `limit` tokens. Return None if even its last turn cannot fit."""
        system, task = sendable(system), sendable(task)
        shared = [Message(role="user", text=sendable(prefix), is_prefix=True)] if prefix else []
        pinned = Message(role="system", text=system), *shared, Message(role="user", text=task)
        room = limit - sum(message.tokens for message in pinned)
        turns = [_Turn(turn.said, list(turn.responses)) for turn in self._turns]
        excess = sum(turn.tokens for turn in turns) - room
        for turn in turns[:-1]:
            for index, message in enumerate(turn.responses):
                stub = message.model_copy(update={"text": _DROPPED})
                if excess > 0 and message.role == "tool" and message.tokens > stub.tokens:
                    turn.responses[index] = stub
                    excess -= message.tokens - stub.tokens
        while excess > 0 and len(turns) > 1:
            excess -= turns.pop(0).tokens  # Drop whole turns, or a call would lose its result.
        if excess > 0 and turns:
            _shorten(turns[0], excess)
        if sum(turn.tokens for turn in turns) > room:
            return None
        return (*pinned, *(m for turn in turns for m in (turn.said, *turn.responses)))


def _shorten(turn: _Turn, excess: int) -> None:
    """Cut the last turn. Tool results share the room; a failed answer yields to our remark."""
    if not turn.said.tool_calls:
        kept = first_tokens(turn.said.text, count_tokens(turn.said.text) - excess - 2)
        turn.said = Message(role="assistant", text=f"{kept}…")
        return
    sizes = [count_tokens(message.text) for message in turn.responses]
    room = sum(sizes) - excess
    for done, index in enumerate(sorted(range(len(sizes)), key=sizes.__getitem__)):
        share, message = room // (len(sizes) - done), turn.responses[index]
        if sizes[index] > share:
            text = first_tokens(message.text, share - count_tokens(_CUT) - 2) + _CUT
            turn.responses[index] = message.model_copy(update={"text": text})
        room -= min(share, sizes[index])
