"""What each of LangGraph's channels means for the field that it holds."""

from collections.abc import Callable
from typing import Any

from langgraph.channels import (
    AnyValue,
    BaseChannel,
    BinaryOperatorAggregate,
    DeltaChannel,
    EphemeralValue,
    LastValue,
    UntrackedValue,
)
from langgraph.channels.transcript import TranscriptChannel
from langgraph.graph import add_messages
from langgraph.pregel._messages import _is_add_messages, ensure_message_ids

Channel = BaseChannel[Any, Any, Any]


def as_reducer(channel: Channel) -> BinaryOperatorAggregate[Any] | None:
    """Return the channel as an ordinary reducer, if it is one in effect.

    Two channels exist to store only what is new, which our saver does for any value.
    """
    if isinstance(channel, DeltaChannel):
        batch: Callable[[Any, list[Any]], Any] = channel.reducer
        return BinaryOperatorAggregate(channel.typ, lambda value, update: batch(value, [update]))
    if isinstance(channel, TranscriptChannel):
        return BinaryOperatorAggregate(list, add_messages)
    return channel if type(channel) is BinaryOperatorAggregate else None


def with_message_ids(channel: Channel, value: Any) -> Any:
    """Do what LangGraph does for a `DeltaChannel`, whose reducer gives its messages no ids."""
    if not isinstance(channel, DeltaChannel):
        return value
    writes = [("", value)]
    ensure_message_ids({"": channel}, writes)
    return writes[0][1]


def is_conversation(channel: Channel) -> bool:
    """Return whether the channel merges messages by their ids, so that none can be added twice."""
    reducer = as_reducer(channel)
    return reducer is not None and _is_add_messages(reducer.operator)


def is_plain(channel: Channel) -> bool:
    return type(channel) is LastValue


def holds_last_write(channel: Channel) -> bool:
    """Return whether the field's value is simply what was written, for however long it lasts."""
    return type(channel) in (LastValue, EphemeralValue, AnyValue)


def is_untracked(channel: Channel) -> bool:
    return isinstance(channel, UntrackedValue)
