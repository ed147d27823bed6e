"""A chat model that follows a script, for testing workflows without a provider."""

import json
import threading
from collections.abc import Sequence
from typing import Any

from langchain_core.language_models import BaseChatModel
from langchain_core.messages import AIMessage, BaseMessage
from langchain_core.outputs import ChatGeneration, ChatResult
from pydantic import PrivateAttr

from paraph.state.codec import plain

__all__ = ["ScriptedModel", "cut_off", "refusal", "tool_call"]


class ScriptedModel(BaseChatModel):
    """Gives its replies in order, and the last one from then on.

    A reply is text, a value to send as JSON, an AIMessage, an exception to raise, or a function
    from the messages to any of those. `prompts` has the messages of each call so far.
    """

    model_name: str = "model"
    _replies: Sequence[Any] = PrivateAttr()
    _prompts: list[list[BaseMessage]] = PrivateAttr(default_factory=list)
    _lock: threading.Lock = PrivateAttr(default_factory=threading.Lock)

    def __init__(self, first: Any, /, *rest: Any, **fields: Any) -> None:
        super().__init__(**fields)
        self._replies = [first, *rest]

    @property
    def prompts(self) -> list[list[BaseMessage]]:
        return list(self._prompts)

    @property
    def _llm_type(self) -> str:
        return "scripted"

    def bind_tools(self, tools: Sequence[Any], **kwargs: Any) -> "ScriptedModel":
        return self

    def _generate(self, messages: list[BaseMessage], *args: Any, **kwargs: Any) -> ChatResult:
        with self._lock:
            reply = self._replies[min(len(self._prompts), len(self._replies) - 1)]
            self._prompts.append(messages)
        reply = reply(messages) if callable(reply) else reply
        if isinstance(reply, Exception):
            raise reply
        if not isinstance(reply, AIMessage):
            reply = AIMessage(reply if isinstance(reply, str) else json.dumps(plain(reply)))
        return ChatResult(generations=[ChatGeneration(message=reply.model_copy(deep=True))])


def tool_call(tool: str, /, **args: Any) -> AIMessage:
    """A reply that calls a tool."""
    return AIMessage("", tool_calls=[{"id": f"call_{tool}", "name": tool, "args": args}])


def refusal(text: str = "I cannot help with that.") -> AIMessage:
    return AIMessage(text, response_metadata={"finish_reason": "refusal"})


def cut_off(text: str = '{"') -> AIMessage:
    return AIMessage(text, response_metadata={"finish_reason": "length"})
