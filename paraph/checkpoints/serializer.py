"""The codec for checkpoints: a workflow's own types, and the few of LangGraph's that they hold."""

from collections.abc import Iterable
from typing import Any

from langchain_core.messages import AnyMessage, RemoveMessage
from langgraph.types import Overwrite, Send, TimeoutPolicy

from paraph.state.codec import Codec, Form

_SEND = Form(
    Send,
    lambda send: [send.node, send.arg, send.timeout],
    lambda parts: Send(parts[0], parts[1], timeout=parts[2]),
)


def checkpoint_codec(hints: Iterable[Any]) -> Codec:
    return Codec([*hints, AnyMessage, RemoveMessage, Overwrite, TimeoutPolicy], [_SEND])
