"""The results of trying a playbook."""

from collections import Counter
from typing import Literal, Self, get_args

from paraph.reviews.findings import FAILURES, Evidence, Frozen, Outcome
from paraph.state.text import counted

Basis = Literal["signed", "corrected", "unsigned", "check", "reviewer", "facts", "removed"]
Verdict = Literal["newly_fails", "needs_reading", "changed", "still_fails"]
"""The first of these that is true of a contract."""

VERDICTS: dict[Verdict, str] = {
    "newly_fails": "Now fails",
    "needs_reading": "Needs a person's reading",
    "changed": "Changes otherwise",
    "still_fails": "Fails as before",
}
_BASES: dict[Basis, str] = {
    "signed": "The reading that was signed",
    "corrected": "A person's own reading",
    "unsigned": "The review's reading, which is not signed",
    "check": "Read now by the exact check",
    "reviewer": "Read now by the built-in reviewer",
    "facts": "By the facts that were given",
    "removed": "The requirement is gone",
}


class TriedFinding(Frozen):
    """What one requirement gave in the review, and what it would give now."""

    requirement: str
    """The playbook's own id, in a deal too."""
    title: str
    before: Outcome | None
    """None for a new requirement."""
    after: Outcome | None
    """None for one that is removed."""
    in_doubt: bool = False
    """Whether it would be met only by a reading which may be wrong, and which nobody accepted."""
    fallback_before: int | None = None
    fallback: int | None = None
    changed: bool
    """Whether the new playbook makes a difference to it."""
    newly_fails: bool = False
    """It fails and did not, or it has lost its fallback or its waiver, or the right to one."""
    basis: Basis
    rationale: str = ""
    evidence: tuple[Evidence, ...] = ()
    doubts: tuple[str, ...] = ()
    standing: str = ""
    """For a failure, which fallback it meets and who may accept it."""
    covered: bool | None = None
    """For a failure in the register, whether an open waiver covers it."""
    waiver: str = ""
    """Why it is covered or not."""

    @property
    def fails(self) -> bool:
        return self.after in FAILURES

    @property
    def needs_reading(self) -> bool:
        return self.after == "not_assessed" or self.in_doubt

    @property
    def was(self) -> str:
        return _in_words(self.before or "new", self.fallback_before)

    @property
    def would_be(self) -> str:
        return (
            "met, in doubt" if self.in_doubt else _in_words(self.after or "removed", self.fallback)
        )

    @property
    def source(self) -> str:
        return _BASES[self.basis]


class TriedContract(Frozen):
    thread_id: str
    """Its review's."""
    name: str
    verdict: Verdict
    findings: tuple[TriedFinding, ...] = ()
    problem: str | None = None
    """Why it could not be assessed at all."""


class PlaybookTrial(Frozen):
    """What a playbook makes of past reviews or of the register, as far as it has got."""

    playbook: str
    digest: str
    under: str
    """The playbook whose reviews it was tried on."""
    of: Literal["reviews", "register"]
    contracts: tuple[TriedContract, ...] = ()
    """Those with something to report."""
    checked: int = 0
    """How many were under that playbook, and so were tried."""
    looked_at: int = 0
    """How many were gone through to find those."""
    total: int | None = None
    """How many there are to go through, if that is known."""
    next: str | None = None
    """If it stopped early, the `after` with which to go on."""
    notes: tuple[str, ...] = ()

    def followed_by(self, later: Self) -> Self:
        """Join this result to that of the call which went on from it."""
        joined = ("contracts", "checked", "looked_at")
        return later.model_copy(update={k: getattr(self, k) + getattr(later, k) for k in joined})

    def with_verdict(self, verdict: Verdict) -> list[TriedContract]:
        return [each for each in self.contracts if each.verdict == verdict]

    def described(self) -> str:
        counts = Counter(each.verdict for each in self.contracts)
        parts = [f"{VERDICTS[v]}: {counts[v]:,}." for v in get_args(Verdict) if counts[v]]
        if rest := self.checked - len(self.contracts):
            parts.append(f"{'Unchanged' if self.of == 'reviews' else 'Passes'}: {rest:,}.")
        noun = "review" if self.of == "reviews" else "contract"
        end = ["It has not finished."] if self.next else []
        return " ".join(
            [f"Checked {counted(self.checked, noun)} under {self.under}.", *parts, *end]
        )


def _in_words(outcome: str, fallback: int | None) -> str:
    return outcome.replace("_", " ") + (f", at fallback {fallback}" if fallback else "")
