"""A chat model as the contract reviewer's generator, and another as its critic."""

from paraph.reviews.reviewers.chat.reviewer import ChatReviewer

__all__ = ["ChatReviewer"]
