"""Reviewers judge what a document says about a requirement. Policy is not their concern."""

from paraph.reviewers.builtin import BuiltinReviewer
from paraph.reviewers.protocol import Reviewer
from paraph.reviewers.weights import Weights, shipped_weights

__all__ = ["BuiltinReviewer", "Reviewer", "Weights", "shipped_weights"]
