"""The receiving side of an NDA, and financial promotions."""

import pytest

from paraph.playbooks import load_playbook
from paraph.reviews.documents.reading import from_text
from paraph.reviews.findings import outcome_of
from paraph.reviews.playbooks.checks import check_requirement
from paraph.reviews.playbooks.kinds import why_unsuited
from paraph.reviews.reviewers import shipped_weights
from tests.reviews.cases import NDA, findings


def test_the_recipient_has_the_same_readings_and_its_own_outcomes(app):
    playbook = load_playbook("nda-recipient")
    assert all(map(shipped_weights(playbook).precedent_for, playbook.requirements))
    discloser, recipient = (
        findings(app.reviews.start(NDA, playbook=name)) for name in ("nda", "nda-recipient")
    )
    assert {n: f.reading for n, f in recipient.items()} == {
        n: f.reading for n, f in discloser.items()
    }
    assert [each["sharing-with-employees"].outcome for each in (discloser, recipient)] == [
        "noted",
        "met",
    ]


def outcome(requirement, text):
    found = check_requirement(from_text(text, "advert.txt"), requirement)
    return outcome_of(found.reading, requirement.position)


CHECKED = {each.id: each for each in load_playbook("marketing").requirements if each.check}


@pytest.mark.parametrize("name", CHECKED)
def test_a_promotion_with_all_our_own_wording_passes_each_check(name):
    text = "\n\n".join(each.suggested_wording for each in load_playbook("marketing").requirements)
    assert outcome(CHECKED[name], text) == "met"


@pytest.mark.parametrize(
    ("name", "text", "expected"),
    [
        ("words-of-safety", "Earn 9% a year, guaranteed.", "breached"),
        ("words-of-safety", "A RISK-FREE way to save!", "breached"),
        ("words-of-safety", "You can’t lose with our bond.", "breached"),
        ("words-of-safety", "There is no risk to your savings.", "breached"),
        ("words-of-safety", "We guarantee you 8% a year.", "breached"),
        ("words-of-safety", "Your money is safe with us.", "breached"),
        ("words-of-safety", "Past performance does not guarantee future results.", "met"),
        ("words-of-safety", "Returns are not guaranteed.", "met"),
        ("capital-at-risk", "Grow your savings with us.", "missing"),
        ("capital-at-risk", "Capital at risk.", "met"),
        ("capital-at-risk", "Investments can go down as well as up.", "met"),
        ("capital-at-risk", "There is no capital at risk.", "breached"),
        ("capital-at-risk", "We eliminate the risk of loss.", "missing"),
        ("capital-at-risk", "Interest rates can go down as well as up.", "missing"),
        ("capital-at-risk", "Cash can lose money to inflation.", "missing"),
        ("regulator-endorses", "This bond has FCA approval.", "breached"),
        ("regulator-endorses", "Our FCA-approved bond pays monthly.", "breached"),
        ("regulator-endorses", "We are authorised and regulated by the FCA.", "met"),
        ("past-performance-warning", "Past performance is no guarantee of future results.", "met"),
        ("past-performance-warning", "Our past performance speaks for itself.", "missing"),
        (
            "high-risk-warning",
            "Don’t invest unless you’re prepared to lose all the money you invest.",
            "met",
        ),
        ("high-risk-warning", "Only invest what you can afford to lose.", "missing"),
    ],
)
def test_the_checks_on_a_promotion(name, text, expected):
    assert outcome(CHECKED[name], text) == expected


def test_a_contract_about_investments_is_not_refused_as_a_promotion():
    text = "The adviser manages the portfolio, and reports the investments and their returns. " * 9
    text = "This agreement is between the adviser and the client. " + text
    assert why_unsuited(from_text(text, "mandate.txt"), load_playbook("commercial")) is None
