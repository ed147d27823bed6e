"""The one playbook that a deal is pinned to, made of the playbooks of its documents.

Requirements and facts get their playbook's name in front, as in `gdpr-dpa.breach-notice`. So an id
does not depend on which other playbooks the deal has, and is the same in every version of it.
"""

from collections.abc import Mapping, Sequence
from typing import Any

from paraph.errors import InvalidInput
from paraph.reviews.playbooks.schema import Playbook, Requirement, validate_facts
from paraph.state.codec import digest

NAME = "deal"
_LONGEST_ID, _LONGEST_PREFIX = 80, 40


class Combined(Playbook):
    """Several playbooks as one."""

    originals: tuple[Playbook, ...]


def prefix_of(playbook: str) -> str:
    """Return what stands before the first dot in the ids of a playbook's requirements and facts."""
    if "." in playbook or len(playbook) > _LONGEST_PREFIX:
        return _shortened(playbook.replace(".", "-"), playbook, _LONGEST_PREFIX)
    return playbook


def id_in_deal(playbook: str, own_id: str) -> str:
    """Return the id that a playbook's requirement or fact has in a deal."""
    joined = f"{prefix_of(playbook)}.{own_id}"
    return joined if len(joined) <= _LONGEST_ID else _shortened(joined, own_id, _LONGEST_ID)


def _shortened(slug: str, whole: str, length: int) -> str:
    """Cut a slug, and end it with a hash that tells it from others that begin alike."""
    mark = digest(whole.encode())[:8]
    return f"{slug[: length - len(mark) - 1].rstrip('-_.')}-{mark}"


def combined(playbooks: Sequence[Playbook]) -> Combined:
    facts = (
        fact.model_copy(update={"id": id_in_deal(playbook.name, fact.id)})
        for playbook in playbooks
        for fact in playbook.facts
    )
    return Combined(
        name=NAME,
        version=", ".join(f"{each.version} of {each.name}" for each in playbooks),
        title="; ".join(each.title for each in playbooks),
        facts=tuple(facts),
        requirements=tuple(_renamed(p.name, each) for p in playbooks for each in p.requirements),
        originals=tuple(playbooks),
    )


def _renamed(playbook: str, requirement: Requirement) -> Requirement:
    def conditions(when: Mapping[str, Any]) -> dict[str, Any]:
        return {"when": {id_in_deal(playbook, fact): values for fact, values in when.items()}}

    update = conditions(requirement.when) | {"id": id_in_deal(playbook, requirement.id)}
    fallbacks = (each.model_copy(update=conditions(each.when)) for each in requirement.fallbacks)
    return requirement.model_copy(update=update | {"fallbacks": tuple(fallbacks)})


def replacing_one(deal: Combined, playbook: Playbook) -> Combined:
    """Put a playbook in place of the deal's one of its name, or else of the one most like it."""
    if isinstance(playbook, Combined):
        return playbook
    asked = {(each.id, each.statement) for each in playbook.requirements}

    def likeness(other: Playbook) -> tuple[bool, int]:
        shared = sum((each.id, each.statement) in asked for each in other.requirements)
        return other.name == playbook.name, shared

    closest = max(deal.originals, key=likeness)
    if [likeness(each) for each in deal.originals].count(likeness(closest)) > 1 or not any(
        likeness(closest)
    ):
        names = ", ".join(each.name for each in deal.originals)
        raise InvalidInput(
            f"The playbook {playbook.name!r} is not a version of one of the deal's ({names}). "
            "Leave it out, or submit a deal in which a document is given this playbook."
        )
    return combined([playbook if each is closest else each for each in deal.originals])


def facts_in_deal(playbook: Combined, given: Mapping[str, str]) -> dict[str, str]:
    """Return facts under their ids in the deal.

    A fact's own name will do if every playbook that has it asks the same question. Otherwise one
    answer could excuse a requirement that it was not meant for. A full id overrides such a name.
    """
    full = {fact.id for fact in playbook.facts}
    exact = {name: value for name, value in given.items() if str(name).strip().lower() in full}
    shared: dict[str, str] = {}
    for name, value in given.items():
        if name in exact:
            continue
        asking = {
            id_in_deal(each.name, fact.id): fact
            for each in playbook.originals
            for fact in each.facts
            if fact.id == str(name).strip().lower()
        }
        if len({(fact.question, frozenset(fact.values)) for fact in asking.values()}) > 1:
            raise InvalidInput(
                f"The deal's playbooks ask different questions by the name {name!r}. "
                f"Answer each by itself, as {' and '.join(asking)}."
            )
        shared |= dict.fromkeys(asking or [name], value)
    return validate_facts(
        playbook, validate_facts(playbook, shared) | validate_facts(playbook, exact)
    )
