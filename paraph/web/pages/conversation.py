"""An agent's model calls as one conversation, in which a message stands as often as it was said."""

from collections import Counter
from collections.abc import Hashable, Iterable, Iterator, Sequence
from typing import NamedTuple

from paraph.models.messages import Message
from paraph.models.transcripts import ModelCall

_SPEAKERS = {"system": "Instructions", "user": "User", "assistant": "Model"}


class Line(NamedTuple):
    speaker: str
    message: Message


def conversation(calls: Iterable[ModelCall]) -> Iterator[Line]:
    """Each request repeats what came before it, so only what is new in one is yielded."""
    heard, tools = _Heard(), dict[str | None, str]()
    for call in calls:
        if call.request is None or call.request.by != "node" or call.resent:
            continue
        reply = call.reply.message if call.reply else None
        for message in heard.new_in(call.request.messages, reply):
            tools |= {each.id: each.name for each in message.tool_calls}
            result = f"Result of {tools.get(message.tool_call_id, 'a tool')}"
            yield Line(_SPEAKERS.get(message.role, result), message)


class _Heard:
    """What has been said so far."""

    def __init__(self) -> None:
        self._times = Counter[Hashable]()
        self._last_from_user: Message | None = None
        self._answered: dict[Hashable, bool] = {}
        """Whether the model replied, by the last two messages of the request."""

    def new_in(self, sent: Sequence[Message], reply: Message | None) -> list[Message]:
        """A message is new if the request has it more often than it has been said."""
        times, new = Counter[Hashable](), []
        ending = tuple(map(_key, sent[-2:]))
        for place, message in enumerate(sent, 1):
            times[key := _key(message)] += 1
            if times[key] > self._times[key] or (place == len(sent) and self._again(sent, ending)):
                new.append(message)
                if message.role == "user":
                    self._last_from_user = message
        self._times |= times
        self._answered[ending] = reply is not None
        if reply:
            self._times[_key(reply)] += 1
            new.append(reply)
        return new

    def _again(self, sent: Sequence[Message], ending: Hashable) -> bool:
        """Whether the user repeats themselves, in a request whose history has been trimmed."""
        if sent[-1].role != "user" or self._answered.get(ending) is False:  # That is a retry.
            return False
        follows_a_reply = len(sent) > 1 and sent[-2].role == "assistant"
        is_new_reply = follows_a_reply and ending not in self._answered
        return is_new_reply or sent[-1] is not self._last_from_user


def _key(message: Message) -> Hashable:
    """A transcript's requests share equal messages, but a reply comes back as another object."""
    if message.role == "assistant":
        return message.text, *(call.id for call in message.tool_calls)
    return id(message)
