from pathlib import Path

import pytest

from paraph.documents import from_text, read_file
from paraph.playbooks import builtin_names, load_playbook
from paraph.reviews.playbooks.kinds import why_doubtful, why_unsuited

DOCUMENTS = Path(__file__).parents[4] / "shared/data/documents"
NDA = load_playbook("nda")
GERMAN = "Der Empfänger darf die Unterlagen nicht an Dritte geben und muss sie zurückgeben. " * 9
RECIPE = "Boil the water, add the salt and leave it to cool by the window. " * 9


def drafted(name):
    clauses = [example for each in load_playbook(name).requirements for example in each.examples]
    return from_text("\n\n".join(clauses), "draft.txt")


@pytest.mark.parametrize("name", builtin_names())
def test_a_document_of_the_kind_is_accepted(name):
    assert why_unsuited(drafted(name), load_playbook(name)) is None
    assert why_doubtful(drafted(name), load_playbook(name)) is None


def test_a_contract_with_a_confidentiality_clause_is_reviewed_as_an_nda_with_a_warning(open_app):
    clause = "The Recipient shall keep Confidential Information secret, and not disclose it.\n\n"
    sale = "The Seller shall deliver the goods to the Buyer, who shall pay for them.\n\n" * 30
    start = open_app().reviews.start
    (warning,) = start(f"{sale}{clause}".encode(), detach=True).state.warnings
    assert "may be the wrong kind of document for the playbook 'nda'" in warning
    assert start(f"{clause}{sale}".encode(), detach=True).state.warnings == []


@pytest.mark.parametrize("name", ["gdpr-dpa", "gdpr-notice", "hipaa-baa"])
def test_another_kind_is_refused_with_the_playbook_that_fits(name):
    assert f"Try the playbook {name!r}" in why_unsuited(drafted(name), NDA)


def test_an_ordinary_contract_is_sent_to_the_general_playbook():
    assert "'commercial'" in why_unsuited(drafted("commercial"), load_playbook("hipaa-baa"))


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (RECIPE, "No built-in playbook fits"),
        (GERMAN, "not in English (it looks German)"),
        ("接收方应对保密信息予以保密。" * 9, "not in English,"),
    ],
    ids=["recipe", "German", "Chinese"],
)
def test_what_is_no_english_contract_is_refused(text, cause):
    assert cause in why_unsuited(from_text(text, "a.txt"), NDA)


def test_in_doubt_nothing_is_refused():
    recipe = from_text(RECIPE, "a.txt")
    assert why_unsuited(from_text("Boil the water.", "a.txt"), NDA) is None
    assert why_unsuited(recipe.model_copy(update={"unread_pages": (2,)}), NDA) is None
    assert why_unsuited(recipe, NDA.model_copy(update={"keywords": ()})) is None
    assert why_unsuited(from_text(drafted("nda").text + GERMAN * 5, "both.txt"), NDA) is None


@pytest.mark.skipif(not DOCUMENTS.is_dir(), reason="../shared/data is absent")
def test_no_public_document_is_refused_by_its_own_playbook():
    kinds = {"nda": "nda", "dpa": "gdpr-dpa", "baa": "hipaa-baa", "privacy": "gdpr-notice"}
    for path in DOCUMENTS.iterdir():
        name = next((kinds[word] for word in kinds if word in path.name), "commercial")
        assert why_unsuited(read_file(path), load_playbook(name)) is None
