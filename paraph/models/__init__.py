"""Language models: bounded prompts, validated answers, and every call on the record."""

from typing import TYPE_CHECKING

from paraph.exports import on_first_use
from paraph.models.conversation import escaped
from paraph.models.messages import Usage, count_tokens, first_tokens
from paraph.models.model import Model

# These import LangChain and LangGraph, which reading a transcript does not need.
if TYPE_CHECKING:
    from paraph.models.consulting import Answer, NoAnswer, consult
    from paraph.models.failures import ModelUnavailable
else:
    _HOMES = dict.fromkeys(("Answer", "NoAnswer", "consult"), "paraph.models.consulting")
    __getattr__ = on_first_use(__name__, _HOMES | {"ModelUnavailable": "paraph.models.failures"})

__all__ = [
    "Answer",
    "Model",
    "ModelUnavailable",
    "NoAnswer",
    "Usage",
    "consult",
    "count_tokens",
    "escaped",
    "first_tokens",
]
