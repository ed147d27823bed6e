"""How much of a playbook the built-in reviewer can read, and what would let it read more."""

from collections.abc import Iterator
from typing import Literal

from paraph.reviews.playbooks import Playbook, Requirement
from paraph.reviews.reviewers.weights import Weights, shipped_files

Method = Literal["exact check", "precedent", "passages only"]


def method_for(requirement: Requirement, weights: Weights) -> Method:
    if requirement.check:
        return "exact check"
    return "precedent" if weights.precedent_for(requirement) else "passages only"


def advice_on(playbook: Playbook, weights: Weights) -> Iterator[str]:
    """Yield advice on what a playbook may do, but seldom means to."""
    shipped = {name for weights in shipped_files() for name in weights.precedents}
    for each in playbook.requirements:
        if method_for(each, weights) != "passages only":
            continue
        if each.id in shipped:
            yield (
                f"{each.id!r} has the id of a built-in requirement but another statement, so it "
                "has no precedent. To use that, restore the statement and reword the title."
            )
        elif not each.examples:
            yield f"{each.id!r} has no examples. Add two or three, to find its passages more often."
    used = {name for requirement in playbook.requirements for name in requirement.when}
    for fact in playbook.facts:
        if fact.id not in used:
            yield f"The fact {fact.id!r} decides nothing. Name it in a requirement's 'when'."
