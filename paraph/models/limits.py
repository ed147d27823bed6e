"""How much a model may be sent and may reply, where the settings do not say."""

import re
from collections.abc import Mapping
from typing import Any

from paraph.models.messages import Identity, Reply, count_tokens
from paraph.settings import Models

_REPLY = 8000
"""With the default prompt this fits a model of 16,000 tokens."""
_REPLY_WITH_REASONING = 32_000
"""Reasoning counts against the limit on a reply. OpenAI advises leaving at least 25,000."""
_REASONS = re.compile(
    r"gpt-([5-9]|[1-9]\d(?!-turbo))(?!.*-chat)|o[1-9]\b|claude-[a-z]+-\d|gemini-(2\.5|[3-9])"
)
_LEAST_REPLY, _MOST_REPLY = 4000, 64_000
_UNKNOWN_ROOM = 100_000
_OLLAMAS_WINDOW = 4096
"""The context that Ollama gives a model on most machines, unless the request names one."""
_MARGIN = 0.8
"""The share of a window that is used, since `count_tokens` is only an estimate."""


def reply_tokens(name: str, settings: Models) -> int:
    """Return the limit on a reply. It is part of a call's key, so no installed profile sets it."""
    if "reply_tokens" in settings.model_fields_set:
        return settings.reply_tokens
    provider, _, model = name.partition(":")
    reasons = provider != "ollama" and _REASONS.match(model.rpartition("/")[2])
    return _REPLY_WITH_REASONING if reasons else _REPLY


def with_longer_reply(identity: Identity, reply: Reply) -> Identity:
    """Raise a limit that Paraph chose, if reasoning used up most of it before the answer ended."""
    if not identity.reply_may_vary or reply.ending != "cut_off":
        return identity
    limit = identity.settings["max_tokens"]
    if count_tokens(reply.message.text.rpartition("</think>")[2]) > limit // 2:
        return identity
    return identity.with_settings(max_tokens=min(4 * limit, _MOST_REPLY))


def with_shorter_reply(identity: Identity) -> Identity | None:
    """Halve a limit that Paraph chose and the model refused. Return None if it can go no lower."""
    if not identity.reply_may_vary or identity.settings["max_tokens"] <= _LEAST_REPLY:
        return None
    return identity.with_settings(max_tokens=identity.settings["max_tokens"] // 2)


def concurrency(identity: Identity, settings: Models) -> int:
    """Ollama serves one request at a time, and those that wait in its queue would time out."""
    is_set = "concurrency" in settings.model_fields_set
    return 1 if identity.at_ollama and not is_set else settings.concurrency


def room(identity: Identity, settings: Models, profile: Mapping[str, Any]) -> int:
    """Return the most tokens that one request may hold."""
    # Ollama drops what does not fit without a word, so a prompt never exceeds its own setting.
    window = identity.settings.get("num_ctx")
    if "prompt_tokens" in settings.model_fields_set:
        return min(settings.prompt_tokens, window or settings.prompt_tokens)
    if identity.at_ollama and not window:
        return int(_OLLAMAS_WINDOW * _MARGIN)
    if window := window or profile.get("max_input_tokens"):
        reply = min(identity.reply_limit or _REPLY, window // 2)
        return max(1, int((window - reply) * _MARGIN))
    # These refuse a request that is too long, and the caller can then send less.
    refuses = identity.provider in ("openai", "anthropic", "scripted") or identity.hosted
    return _UNKNOWN_ROOM if refuses else settings.prompt_tokens
