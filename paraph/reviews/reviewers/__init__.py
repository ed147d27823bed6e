"""Reviewers judge what a document says about a requirement. Policy is not their concern."""

from typing import TYPE_CHECKING

from paraph.exports import on_first_use
from paraph.reviews.reviewers.base import Reviewer

# These load on first use, as they import numpy, and the chat reviewer LangChain too.
if TYPE_CHECKING:
    from paraph.reviews.reviewers.builtin import BuiltinReviewer
    from paraph.reviews.reviewers.chat.reviewer import ChatReviewer
    from paraph.reviews.reviewers.checked import CheckedReviewer
    from paraph.reviews.reviewers.weights import Weights, shipped_weights
else:
    _HOMES = dict.fromkeys(("Weights", "shipped_weights"), f"{__name__}.weights")
    _HOMES["BuiltinReviewer"] = f"{__name__}.builtin"
    _HOMES["CheckedReviewer"] = f"{__name__}.checked"
    _HOMES["ChatReviewer"] = f"{__name__}.chat.reviewer"
    __getattr__ = on_first_use(__name__, _HOMES)

__all__ = [
    "BuiltinReviewer",
    "ChatReviewer",
    "CheckedReviewer",
    "Reviewer",
    "Weights",
    "shipped_weights",
]
