"""Where a finding stands among a requirement's positions, and who may accept it there.

The positions are the preferred one, then the fallbacks in order, and then a waiver.
"""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, Literal

from paraph.reviews.findings import FAILURES, Finding
from paraph.reviews.playbooks.schema import Fallback, Playbook, Requirement

if TYPE_CHECKING:
    from paraph.reviews.state import Review

Level = Literal["preferred", "fallback", "none", "unknown"]


@dataclass(frozen=True)
class Standing:
    level: Level
    """`unknown` is for a finding that neither passes nor fails."""
    number: int | None = None
    fallback: Fallback | None = None
    role: str | None = None
    """Who must accept the deviation. With None, whoever signs the review may."""
    acceptable: bool = True
    """False where it meets no fallback and the playbook allows no waiver."""

    def described(self) -> str:
        if self.level == "unknown":
            return ""
        if self.level == "preferred":
            return "It meets the preferred position."
        if self.fallback:
            accepts = f" The role {self.role} must accept that." if self.role else ""
            return f"It meets fallback {self.number}: {_sentence(self.fallback.summary)}{accepts}"
        short = "It meets neither the preferred position nor, as far as is known, any fallback."
        if not self.acceptable:
            return f"{short} The playbook allows no waiver."
        return f"{short} Only the role {self.role} may waive it." if self.role else short

    def as_json(self) -> dict[str, Any]:
        return {
            "level": self.level,
            "fallback": self.number,
            "approver": self.role,
            "acceptable": self.acceptable,
        }


def has_positions(requirement: Requirement) -> bool:
    """Whether the playbook says anything about falling short of the requirement."""
    return bool(requirement.all_fallbacks or requirement.approver or not requirement.waivable)


def standing_of(requirement: Requirement, finding: Finding) -> Standing:
    if finding.outcome not in FAILURES:
        return Standing("preferred" if finding.outcome == "met" else "unknown")
    fallbacks, number = requirement.all_fallbacks, finding.fallback
    if number and 1 <= number <= len(fallbacks):
        return Standing("fallback", number, fallbacks[number - 1], approver_of(requirement, number))
    if not requirement.waivable:
        return Standing("none", acceptable=False)
    return Standing("none", role=approver_of(requirement, None))


def approver_of(requirement: Requirement, number: int | None) -> str | None:
    """Return the role that may accept a fallback or, for None, waive the requirement.

    Where the playbook names nobody, the role of the nearest better position applies. Otherwise a
    worse contract would need less authority than a better one.
    """
    named = [each.approver for each in requirement.all_fallbacks[:number]]
    own = named[-1] if number else ""
    return own or requirement.approver or next(filter(None, reversed(named)), None)


def fallbacks_for(requirement: Requirement, facts: Mapping[str, str]) -> list[tuple[int, Fallback]]:
    """Return the fallbacks on offer, with their numbers. A fact that was not given opens none."""
    return [
        (number, fallback)
        for number, fallback in enumerate(requirement.all_fallbacks, 1)
        if all(
            facts.get(name, "").casefold() in map(str.casefold, values)
            for name, values in fallback.when.items()
        )
    ]


def why_no_such_fallback(
    requirement: Requirement, finding: Finding, facts: Mapping[str, str]
) -> str | None:
    """Return why the finding cannot meet the fallback that it names, or None if it can."""
    number, fallbacks = finding.fallback, requirement.all_fallbacks
    if number is None:
        return None
    if not 1 <= number <= len(fallbacks):
        return f"the playbook has no fallback {number} for it"
    if finding.outcome not in FAILURES:
        return (
            f"only a failure can meet a fallback, and this is {finding.outcome.replace('_', ' ')}"
        )
    if number not in dict(fallbacks_for(requirement, facts)):
        return f"fallback {number} is on offer only when {_facts_needed(fallbacks[number - 1])}"
    return None


def reading_chosen(requirement: Requirement, choice: str) -> tuple[Any, int | None]:
    """Read a person's choice as a reading and a fallback. `fallback-2` fails, and meets that."""
    if named := re.fullmatch(r"fallback[- ]?([0-9]{1,3})", choice):
        return "stated" if requirement.position == "forbidden" else "contradicted", int(named[1])
    return choice, None


def with_standings(findings: list[dict[str, Any]], review: "Review", playbook: Playbook) -> None:
    """Add `standing` to the JSON of each finding whose requirement has fallbacks or an approver."""
    requirements = {each.id: each for each in playbook.requirements if has_positions(each)}
    found = {each.id: each for each in review.ranked}
    for each in findings:
        if requirement := requirements.get(each["requirement"]):
            each["standing"] = standing_of(requirement, found[requirement.id]).as_json()


def fallback_in_words(requirement: Requirement, number: int) -> str:
    """Say what a fallback is, when it is on offer and who may accept it."""
    fallback, role = requirement.all_fallbacks[number - 1], approver_of(requirement, number)
    parts = [
        _sentence(fallback.summary),
        fallback.when and f"Only when {_facts_needed(fallback)}.",
        fallback.condition and f"Condition: {_sentence(fallback.condition)}",
        role and f"The role {role} may accept it.",
    ]
    return " ".join(str(part) for part in parts if part)


def fallbacks_in_words(requirement: Requirement) -> list[str]:
    numbers = range(1, len(requirement.all_fallbacks) + 1)
    return [f"{number}. {fallback_in_words(requirement, number)}" for number in numbers]


def waiver_in_words(requirement: Requirement) -> str:
    if not requirement.waivable:
        return "Nobody may waive it."
    role = approver_of(requirement, None)
    return f"The role {role} may waive it." if role else ""


def _facts_needed(fallback: Fallback) -> str:
    return " and ".join(f"{name} is {' or '.join(each)}" for name, each in fallback.when.items())


def _sentence(text: str) -> str:
    return text if text.endswith((".", "!", "?")) else f"{text}."
