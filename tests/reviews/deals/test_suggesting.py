from pathlib import Path

import pytest

from paraph.playbooks import load_playbook
from paraph.reviews.deals.suggesting import suggestion_for
from paraph.reviews.documents.reading import read_contents
from paraph.reviews.playbooks.loading import playbooks_of
from tests.reviews.cases import LOAN, NDA, playbook, requirement
from tests.reviews.deals.papers import BAA, DPA, PRICES, TERMS

BUILT_IN = list(playbooks_of(Path("nowhere"), "default").values())
AMENDMENT = (
    "Amendment No. 1\n\n1. Clause 4 of the Agreement is deleted.\n\n" + TERMS.split("\n\n")[6]
)


def suggested(text, *own):
    return suggestion_for(read_contents(text.encode(), "a.md"), [*own, *BUILT_IN])


@pytest.mark.parametrize(
    ("text", "playbooks", "told"),
    [
        (TERMS, ("commercial",), "reads as a contract"),
        (DPA, ("gdpr-dpa",), "heading “Data Processing Addendum”"),
        (BAA, ("hipaa-baa",), "often says “business associate”"),
        (NDA.read_text(), ("nda",), "Non-disclosure agreement"),
        (f"{TERMS * 30}\n{DPA * 4}", ("commercial", "gdpr-dpa"), "Data Processing Addendum"),
        (f"Mutual NDA\n\n{TERMS[27:]} It is confidential.", ("nda",), "heading “Mutual NDA”"),
        (PRICES, (), "too short"),
        (AMENDMENT, (), "reads as an amendment"),
        ("Der Vertrag und die Anlage sind nicht von dem Kunden zu ändern. " * 9, (), "language"),
    ],
    ids=["terms", "dpa", "baa", "nda", "both", "cover", "prices", "amendment", "german"],
)
def test_a_document_is_told_by_its_title_and_its_words(text, playbooks, told):
    suggestion = suggested(text)
    assert suggestion.playbooks == playbooks
    assert told in suggestion.reason


def test_the_tenants_own_comes_first_and_only_one_of_a_kind_is_ticked():
    ours = load_playbook("nda").model_copy(update={"name": "our-nda"})
    suggestion = suggested(NDA.read_text(), ours)
    assert suggestion.playbooks == ("our-nda",)
    assert "Choose nda " in suggestion.reason


def test_a_playbook_without_keywords_goes_by_its_title():
    loans = playbook(requirement("depot", "The robots stay at the depot."))
    assert suggested(f"Loan Agreement\n\n{LOAN * 2}", loans).playbooks == ("loans",)
    assert suggested(TERMS, loans).playbooks == ("commercial",)
