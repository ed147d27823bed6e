"""An agent's model calls as one conversation, in which each message stands once."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from paraph.models.messages import Message
from paraph.models.transcripts import ModelCall


class Line(NamedTuple):
    speaker: str
    message: Message


def conversation(calls: Iterable[ModelCall]) -> Iterator[Line]:
    """Each request repeats what came before it, so only what is new in one is yielded."""
    sent, replies, tools = set[int](), set[object](), dict[str | None, str]()

    def gist(message: Message) -> object:
        return message.text, *(call.id for call in message.tool_calls)

    for call in calls:
        if call.request is None or call.request.by != "node" or call.resent:
            continue
        new = [each for each in call.request.messages if id(each) not in sent]
        sent.update(map(id, new))  # A transcript's requests share their messages.
        said = [each for each in new if each.role != "assistant" or gist(each) not in replies]
        if call.reply:
            said.append(call.reply.message)
            replies.add(gist(call.reply.message))
        for message in said:
            tools |= {each.id: each.name for each in message.tool_calls}
            speakers = {"system": "Instructions", "user": "User", "assistant": "Model"}
            result = f"Result of {tools.get(message.tool_call_id, 'a tool')}"
            yield Line(speakers.get(message.role, result), message)
