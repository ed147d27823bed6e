import pytest

from paraph.errors import InvalidInput
from paraph.playbooks import load_playbook
from paraph.reviews.playbooks.schema import parse_facts, validate_facts, why_not_applicable

DPA = load_playbook("gdpr-dpa")


def excused(*pairs):
    facts = validate_facts(DPA, parse_facts(pairs))
    return {r.id: why for r in DPA.requirements if (why := why_not_applicable(r, facts))}


def test_a_fact_excuses_the_requirements_that_depend_on_it_and_says_why():
    why = "It applies only when transfers is yes, and that was given as no."
    assert excused("transfers=no", "subprocessors=yes") == {"transfers-on-instructions": why}


def test_a_fact_that_was_not_given_excuses_nothing():
    assert excused() == {}


def test_facts_get_one_spelling_and_one_order():
    facts = validate_facts(DPA, {"Transfers": False, "subprocessors": " YES "})
    assert list(facts.items()) == [("subprocessors", "yes"), ("transfers", "no")]


@pytest.mark.parametrize(
    ("pairs", "cause"),
    [
        (["transfers"], "NAME=VALUE"),
        (["transfers="], "NAME=VALUE"),
        (["transfer=no"], "Give one of: subprocessors, transfers"),
        (["transfers=maybe"], "Give one of: yes, no"),
        (["transfers=yes", "transfers=no"], "two values"),
        (["transfers=yes", "TRANSFERS=no"], "two values"),
    ],
)
def test_a_mistaken_fact_is_refused(pairs, cause):
    with pytest.raises(InvalidInput, match=cause):
        excused(*pairs)
