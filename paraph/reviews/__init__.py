"""The review of documents against a playbook: an application of the engine."""

from typing import TYPE_CHECKING

from paraph.exports import on_first_use

# Loaded on first use, so that reading a document or a playbook does not load the reviewers.
if TYPE_CHECKING:
    from paraph.reviews.corrections import Correction
    from paraph.reviews.deals.suggesting import Suggestion
    from paraph.reviews.deviations.types import Condition, Consent, Deviation, Referral, Waiver
    from paraph.reviews.estimates import Estimate
    from paraph.reviews.group import is_sign_off
    from paraph.reviews.one_by_one import Started
    from paraph.reviews.redlines.types import Choice
    from paraph.reviews.reviewers import Weights
    from paraph.reviews.state import Review
    from paraph.reviews.submissions import DocumentRefused
else:
    __getattr__ = on_first_use(
        __name__,
        {
            "Choice": "paraph.reviews.redlines.types",
            "Condition": "paraph.reviews.deviations.types",
            "Consent": "paraph.reviews.deviations.types",
            "Deviation": "paraph.reviews.deviations.types",
            "Referral": "paraph.reviews.deviations.types",
            "Waiver": "paraph.reviews.deviations.types",
            "Correction": "paraph.reviews.corrections",
            "DocumentRefused": "paraph.reviews.submissions",
            "Estimate": "paraph.reviews.estimates",
            "Review": "paraph.reviews.state",
            "Started": "paraph.reviews.one_by_one",
            "Suggestion": "paraph.reviews.deals.suggesting",
            "Weights": "paraph.reviews.reviewers",
            "is_sign_off": "paraph.reviews.group",
        },
    )

__all__ = [
    "Choice",
    "Condition",
    "Consent",
    "Correction",
    "Deviation",
    "DocumentRefused",
    "Estimate",
    "Referral",
    "Review",
    "Started",
    "Suggestion",
    "Waiver",
    "Weights",
    "is_sign_off",
]
