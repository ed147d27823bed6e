"""Reviewers judge what a document says about a requirement. Policy is not their concern."""

from typing import TYPE_CHECKING, Any

from paraph.reviews.reviewers.builtin import BuiltinReviewer
from paraph.reviews.reviewers.protocol import Reviewer
from paraph.reviews.reviewers.weights import Weights, shipped_weights

if TYPE_CHECKING:
    from paraph.reviews.reviewers.chat import ChatReviewer

__all__ = ["BuiltinReviewer", "ChatReviewer", "Reviewer", "Weights", "shipped_weights"]


def __getattr__(name: str) -> Any:
    """It imports LangChain, which the built-in reviewer does not need."""
    if name != "ChatReviewer":
        raise AttributeError(name)
    from paraph.reviews.reviewers.chat import ChatReviewer

    return ChatReviewer
