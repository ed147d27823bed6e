"""What a review would send to hosted models, worked out before anything is sent."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass

from paraph.reviews import reviewers
from paraph.reviews.documents.types import Document
from paraph.reviews.intake import Case
from paraph.reviews.reviewer_selection import ModelPair
from paraph.state.text import counted

__stored_as__ = "paraph.reviews"


@dataclass(frozen=True)
class Estimate:
    """What a review would send to hosted models."""

    destinations: tuple[str, ...]
    """The name and destination of each hosted model."""
    documents: int
    tokens: int
    """The tokens of one draft and its critique. Tools and further rounds take more."""

    def described(self) -> str:
        documents = counted(self.documents, "document")
        return (
            f"Text from {documents} will go to {' and '.join(self.destinations)}: about "
            f"{round(self.tokens, -2):,} tokens, and more if the model uses tools or drafts again."
        )


def estimate_of(
    work: Iterable[tuple[Case, Iterable[Document], bool]], models: ModelPair | None
) -> Estimate | None:
    """`work` has each playbook's case, its documents and whether those are read as a dossier."""
    hosted = [each.identity for each in models or () if each.identity.hosted]
    if not (models and hosted):
        return None
    tokens, read = 0, Counter[str]()
    for case, documents, dossier in work:
        reviewer = reviewers.ChatReviewer(*models, dossier=dossier)
        counts = [(d.sha256, reviewer.estimate(d, case.for_the_reviewer)) for d in documents]
        tokens += sum(count for _, count in counts)
        read |= Counter(sha256 for sha256, _ in counts)
    places = dict.fromkeys(f"{each.name} at {each.destination}" for each in hosted)
    return Estimate(tuple(places), read.total(), tokens)
