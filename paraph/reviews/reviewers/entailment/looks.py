"""The passages that the entailment model reads for one requirement, and what it makes of them."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass
from functools import cache, cached_property
from itertools import islice

from paraph.reviews.documents.passages import is_heading
from paraph.reviews.documents.types import Document
from paraph.reviews.findings import Evidence
from paraph.reviews.playbooks.schema import Requirement
from paraph.reviews.reviewers.base import quotes
from paraph.reviews.reviewers.entailment import premises
from paraph.reviews.reviewers.entailment.model import SHIPPED, Chances, Judge
from paraph.reviews.reviewers.features import Features, Floats, features_of
from paraph.reviews.reviewers.likeness import likeness, unlike_each_other
from paraph.reviews.reviewers.precedent import RELEVANT, FittedPrecedent, best_first
from paraph.reviews.reviewers.weights import Weights, shipped_files

WORTH_A_LOOK, ANY_LIKENESS = -0.75, -1.1
"""The least relevance of a passage that is read: where time is short, and where it is not."""
SHORT = 15
"""The most passages in a document that is little more than a few clauses."""
_FEWEST_WORDS = 3


@dataclass(frozen=True)
class Look:
    """One premise, and what it does to the requirement's statement."""

    passages: tuple[int, ...]
    chances: Chances
    relevance: float
    """The finder's best score among the passages. Above 0, it expects one to be evidence."""


@dataclass(frozen=True)
class Looker:
    """Shows the model one document's passages, with one requirement's statement."""

    judge: Judge
    document: Document
    requirement: Requirement
    finder: FittedPrecedent | None = None
    """A finder to use in place of the shipped one, such as a tenant has learned."""

    @cached_property
    def features(self) -> Features:
        """They are kept, as even finding them in their cache takes longer in a longer document."""
        return features_of(self.document)

    @cached_property
    def _relevance(self) -> Floats:
        features = self.features
        scores = likeness(features, self.requirement)
        if finder := self.finder or clause_finder(self.requirement):
            found: Floats = finder.passage_scores(features)[RELEVANT]
            return found + 0.5 * scores
        return scores - 1  # A finder's score for an unrelated passage is about -1.

    def together(self, indexes: Sequence[int]) -> Look:
        """Read passages as one premise, so that a rule is read with its exception."""
        where = self.document, self.features.lead_ins
        shown = premises.fitting(*where, indexes)
        chances = self.judge(premises.premise(*where, shown), self.requirement.statement)
        return Look(tuple(shown), chances, float(self._relevance[shown].max()))

    def singly(
        self, most: int, least: float = WORTH_A_LOOK, but: Collection[int] = ()
    ) -> list[Look]:
        """Read each of the `most` likeliest passages that score `least`, other than `but`."""
        # A heading says nothing, although the model would take it for a promise.
        order = (
            index
            for index in best_first(self._relevance).tolist()
            if self._relevance[index] > least and not self._is_heading(index)
        )
        chosen = islice(unlike_each_other(self.features, order), most)
        return [self.together([index]) for index in chosen if index not in but]

    def with_precedent(self, likeliest: Sequence[int]) -> list[Look]:
        """Read the precedent's passages, and then any others that may say it in unusual words."""
        first = self.together(likeliest)
        # In a short document there is time for more, and less else to go by.
        most, least = (
            (3, ANY_LIKENESS) if len(self.document.passages) <= SHORT else (2, WORTH_A_LOOK)
        )
        return [first, *self.singly(most, least, but=first.passages)]

    def quotes(self, looks: Sequence[Look]) -> tuple[Evidence, ...]:
        """Quote all that the model read. The words that open a list follow its first item."""
        first, *others = (index for look in looks for index in look.passages)
        lead_in = self.features.lead_ins[first]
        return quotes(self.document, [first, *([] if lead_in is None else [lead_in]), *others])

    def _is_heading(self, index: int) -> bool:
        features = self.features
        text = self.document.quote(self.document.passages[index]).quote
        if is_heading(text) and not text.isupper() and features.lead_ins[index] is None:
            return True
        return len(features.words[index] + features.lead_in_words(index)) < _FEWEST_WORDS


def clause_finder(requirement: Requirement) -> FittedPrecedent | None:
    """Return the finder that was fitted on written clauses for this statement.

    The entailment model was fitted on the same clauses, so it knows just these statements.
    """
    found = (weights.precedent_for(requirement) for weights in _clause_finders())
    return next((each for each in found if each and each.finds_only), None)


@cache
def _clause_finders() -> list[Weights]:
    return [*map(Weights.load, sorted(SHIPPED.glob("*.weights"))), *shipped_files()]
