"""Who may draft a redline of a review, and when."""

from paraph.accounts.types import ADMIN, REVIEWER
from paraph.gates.history import DecisionHistory
from paraph.reviews.state import SIGN_OFF, Review


def drafters_of(review: Review) -> tuple[str, ...]:
    """Return the roles that may draft a redline of the review."""
    return tuple(dict.fromkeys(filter(None, (review.signing.role, REVIEWER, ADMIN))))


def drafters_now(review: Review, history: DecisionHistory) -> tuple[str, ...]:
    """As `drafters_of`, or nobody while the thread can have no redline."""
    return () if why_no_redline(history) else drafters_of(review)


def why_no_redline(history: DecisionHistory) -> str | None:
    run = history.run
    if run.forked_from:
        return f"Thread '{run.thread_id}' is a what-if, which sends nothing. Use its source."
    if run.status in ("cancelled", "erased"):
        return f"Thread '{run.thread_id}' is {run.status}. Review the document again first."
    if not any(gate.node == SIGN_OFF for gate in history.gates):
        return f"Thread '{run.thread_id}' has no findings yet. Let a review reach its sign-off."
    return None
