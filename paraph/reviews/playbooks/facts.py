"""Facts: what is known of a case at intake, which decides the requirements that apply to it."""

from collections.abc import Iterable, Mapping

from paraph.errors import InvalidInput
from paraph.reviews.playbooks.schema import Playbook, Requirement


def parse_facts(pairs: Iterable[str]) -> dict[str, str]:
    """Read facts from `NAME=VALUE` texts, as `--fact` takes them."""
    facts: dict[str, str] = {}
    for pair in pairs:
        name, _, value = (part.strip() for part in pair.partition("="))
        if not name or not value:
            raise InvalidInput(f"{pair!r} is not a fact. Write it as NAME=VALUE.")
        if facts.setdefault(name, value) != value:
            raise InvalidInput(f"The fact {name!r} is given two values. Give it once.")
    return facts


def validate_facts(playbook: Playbook, given: Mapping[str, object]) -> dict[str, str]:
    """The facts in the playbook's own spelling and order, fit to store and to hash.

    Any fact may be left out. Raise `InvalidInput` for a fact or a value that is not declared.
    """
    declared = {fact.id: fact for fact in playbook.facts}
    settled: dict[str, str] = {}
    for name, value in given.items():
        if (fact := declared.get(str(name).strip().lower())) is None:
            known = f"Give one of: {', '.join(declared)}." if declared else "It takes none."
            raise InvalidInput(f"The playbook {playbook.name!r} has no fact {name!r}. {known}")
        if (spelt := fact.spelling_of(str(value))) is None:
            raise InvalidInput(
                f"The fact {fact.id!r} cannot be {value!r}. Give one of: {', '.join(fact.values)}."
            )
        if settled.setdefault(fact.id, spelt) != spelt:
            raise InvalidInput(f"The fact {fact.id!r} is given two values. Give it once.")
    return {name: settled[name] for name in declared if name in settled}


def why_not_applicable(requirement: Requirement, facts: Mapping[str, str]) -> str | None:
    """The rationale of a `not_applicable` finding, or None if the requirement applies.

    `facts` come from `validate_facts`. A fact that was not given excuses no requirement.
    """
    for name, values in requirement.when.items():
        if name in facts and facts[name].casefold() not in map(str.casefold, values):
            return (
                f"It applies only when {name} is {' or '.join(values)}, "
                f"and that was given as {facts[name]}."
            )
    return None
