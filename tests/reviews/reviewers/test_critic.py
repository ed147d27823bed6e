import pytest

from paraph.documents import from_text
from paraph.reviews.first_release.critic import FirstBuiltinReviewer, predicates
from paraph.reviews.reviewers.stemming import stems


@pytest.fixture
def objections(reviewer, requirements):
    """The first release's, which its waiting reviews must raise again when they are replayed."""
    reviewer = FirstBuiltinReviewer(reviewer.weights)

    def objections(document, name):
        assessment = reviewer.assess(document, requirements[name])
        return reviewer.challenge(document, requirements[name], assessment)

    return objections


def test_a_plainly_drafted_contract_draws_no_objection(objections, requirements, contract):
    assert [o for name in requirements for o in objections(contract(), name)] == []


@pytest.mark.parametrize(
    ("name", "old", "new", "message"),
    [
        ("return-or-destroy", "shall promptly return", "shall not return", "a negation"),
        ("return-or-destroy", "shall promptly return", "need not return", "a negation"),
        ("return-or-destroy", "shall promptly return", "is not required to return", "a negation"),
        ("no-reverse-engineering", "shall not reverse", "shall reverse", "no negation"),
        ("no-reverse-engineering", "shall not reverse", "may reverse", "no negation"),
        ("no-reverse-engineering", "shall not reverse", "is free to reverse", "no negation"),
    ],
)
def test_a_clause_reversed_by_a_word_is_disputed(objections, contract, name, old, new, message):
    [objection] = objections(contract(old, new), name)
    assert (objection.about, objection.by) == (name, "critic")
    assert f"There is {message} before “re" in objection.message


def test_an_exception_after_the_quote_is_pointed_out(objections, contract):
    exception = "to it. However, this does not prevent reverse engineering of the sensors."
    [objection] = objections(
        contract("lends to it.", f"lends {exception}"), "no-reverse-engineering"
    )
    assert "An exception follows" in objection.message
    assert "clause 3.5 (“However, this does not prevent" in objection.message


def test_a_later_conflicting_clause_is_pointed_out(objections, contract):
    ban = (
        "6.3 On request the Recipient shall return all Confidential Information and all copies "
        "of it, and shall not retain any copies. The law"
    )
    [objection] = objections(contract("6.3 The law", ban), "retention-allowed")
    assert "seems to contradict this: clause 6.3" in objection.message


@pytest.mark.parametrize(
    ("lead_in", "text", "denied"),
    [
        ("", "The Recipient shall copy it.", False),
        ("", "The Recipient won't copy it.", True),
        ("", "The Recipient agrees not to copy it.", True),
        ("", "Neither party may copy it.", True),
        ("", "The Recipient shall refrain from copying it.", True),
        ("", "The Recipient shall not refrain from copying it.", False),
        ("", "The Recipient shall, without limitation, copy it.", False),
        ("The Recipient shall not:", "(iv) copy it;", True),
        ("The Recipient shall:", "3.1.2 not copy it;", True),
    ],
)
def test_a_negation_is_found_however_it_is_drafted(lead_in, text, denied):
    [predicate] = predicates(stems(text), stems(lead_in))
    assert ([predicate.verb], predicate.denied) == (stems("copy"), denied)


def test_an_option_that_is_not_ticked_is_disputed(reviewer, requirements):
    requirement = requirements["no-reverse-engineering"]
    clause = "The Recipient shall not reverse engineer or decompile any Confidential Information."
    for box, disputed in (("☐", True), ("☒", False)):
        document = from_text(f"{box} {clause}", "form.txt")
        raised = reviewer.challenge(document, requirement, reviewer.assess(document, requirement))
        assert any("not ticked" in objection.message for objection in raised) == disputed
