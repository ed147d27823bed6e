"""How much a model's requests and replies may hold, where the settings do not say."""

import re
from collections.abc import Mapping
from typing import Any

from paraph.models.messages import Identity
from paraph.settings import Models

REPLY_OPTIONS = ("max_tokens", "max_output_tokens", "num_predict")
"""The names that LangChain's classes give to the limit on a reply."""

_REPLY = 8000
"""With the default prompt this fits a model of 16,000 tokens."""
_REPLY_WITH_REASONING = 32_000
"""Reasoning counts against the limit on a reply. OpenAI advises leaving at least 25,000."""
_REASONS = re.compile(
    r"gpt-([5-9]|[1-9]\d(?!-turbo))(?!.*-chat)|o[1-9]\b|claude-[a-z]+-\d|gemini-(2\.5|[3-9])"
)
_UNKNOWN_ROOM = 100_000
_MARGIN = 0.8
"""The share of a window that is used, since `count_tokens` is only an estimate."""


def reply_tokens(name: str, settings: Models) -> int:
    """Return the limit on a reply. It is part of a call's key, so no installed profile sets it."""
    if "reply_tokens" in settings.model_fields_set:
        return settings.reply_tokens
    provider, _, model = name.partition(":")
    reasons = provider != "ollama" and _REASONS.match(model.rpartition("/")[2])
    return _REPLY_WITH_REASONING if reasons else _REPLY


def room(identity: Identity, settings: Models, profile: Mapping[str, Any]) -> int:
    """Return the most tokens that one request may hold."""
    if "prompt_tokens" in settings.model_fields_set:
        return settings.prompt_tokens
    if window := identity.settings.get("num_ctx") or profile.get("max_input_tokens"):
        limit = max(identity.settings.get(name) or 0 for name in REPLY_OPTIONS)
        reply = min(limit if limit > 0 else _REPLY, window // 2)
        return max(1, int((window - reply) * _MARGIN))
    # These refuse a request that is too long. Ollama would drop some of it without a word.
    refuses = identity.provider in ("openai", "anthropic", "scripted") or identity.hosted
    return _UNKNOWN_ROOM if refuses and identity.provider != "ollama" else settings.prompt_tokens
