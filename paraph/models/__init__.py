"""Language models: bounded prompts, validated answers, and every call on the record."""

import importlib
from typing import TYPE_CHECKING, Any

from paraph.models.messages import Usage
from paraph.state.tokens import count_tokens

if TYPE_CHECKING:
    from paraph.models.consulting import Answer, NoAnswer, consult
    from paraph.models.wire import ModelUnavailable

__all__ = [
    "Answer",
    "ModelUnavailable",
    "NoAnswer",
    "Usage",
    "consult",
    "count_tokens",
]


def __getattr__(name: str) -> Any:
    """These import LangChain and LangGraph, which reading a transcript does not need."""
    if name not in __all__:
        raise AttributeError(name)
    module = "wire" if name == "ModelUnavailable" else "consulting"
    return getattr(importlib.import_module(f"paraph.models.{module}"), name)
