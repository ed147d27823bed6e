"""How the first release fitted a conversation under its limit, by rewriting earlier messages.

Its runs find their recorded calls only if they make the same requests, so this must not change.
"""

import json
from collections.abc import Sequence
from dataclasses import dataclass

from paraph.models.conversation import Brief, opening, sendable
from paraph.models.messages import Message, Reply, count_tokens, first_tokens

_DROPPED = "[Removed to save space.]"
_CUT = "\n[The rest was cut to save space.]\n</data>"


def _tokens(message: Message) -> int:
    """Unlike `Message.tokens`, this counts signatures."""
    said = (
        message.text if message.blocks is None else json.dumps(message.blocks, ensure_ascii=False)
    )
    asked = "".join(f"{call.id} {call.name} {call.args}" for call in message.tool_calls)
    return 8 + count_tokens(f"{said}{asked}{message.tool_call_id or ''}")


@dataclass
class _Turn:
    said: Message
    responses: list[Message]

    @property
    def tokens(self) -> int:
        return sum(_tokens(message) for message in (self.said, *self.responses))


class TrimmedConversation:
    """The turns after the system prompt and the task. A call is never parted from its result."""

    def __init__(self, system: str, prefix: str) -> None:
        self._system, self._prefix = system, prefix
        self._turns: list[_Turn] = []

    def add_results(self, said: Message, results: Sequence[str]) -> None:
        pairs = zip(said.tool_calls, map(sendable, results), strict=True)
        ours = [Message(role="tool", text=text, tool_call_id=call.id) for call, text in pairs]
        self._turns.append(_Turn(said.model_copy(update={"text": sendable(said.text)}), ours))

    def add_fault(self, reply: Reply, remark: str) -> None:
        text = sendable(reply.message.text.strip() or "(no answer)")
        ours = [Message(role="user", text=sendable(remark))]
        self._turns.append(_Turn(Message(role="assistant", text=text), ours))

    def messages(self, brief: Brief, limit: int) -> tuple[Message, ...] | None:
        """Fit the prompt in `limit` tokens. Return None if even its last turn cannot fit."""
        pinned = opening(self._system, self._prefix, brief.text)
        room = limit - sum(_tokens(message) for message in pinned)
        turns = [_Turn(turn.said, list(turn.responses)) for turn in self._turns]
        excess = sum(turn.tokens for turn in turns) - room
        for turn in turns[:-1]:
            for index, message in enumerate(turn.responses):
                stub = message.model_copy(update={"text": _DROPPED})
                if excess > 0 and message.role == "tool" and _tokens(message) > _tokens(stub):
                    turn.responses[index] = stub
                    excess -= _tokens(message) - _tokens(stub)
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
