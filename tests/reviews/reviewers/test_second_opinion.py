"""The built-in reviewer and the entailment model check what a chat model reads."""

import re

import pytest

from paraph.reviews.reviewers.entailment import fetching
from paraph.settings import ReviewSettings
from paraph.testing.models import ScriptedModel
from tests.reviews.cases import AGREED, NDA, findings, playbook, requirement

TEXT = NDA.read_text(encoding="utf-8")
BAN = "no-reverse-engineering"


@pytest.fixture
def without_entailment(open_app):
    return open_app()


@pytest.fixture
def with_entailment(open_app, monkeypatch):
    fetching.entailment_model(ReviewSettings(download_seconds=280))
    monkeypatch.delenv("PARAPH_REVIEW_ENTAILMENT")
    return open_app()


@pytest.fixture(params=["without_entailment", "with_entailment"])
def either(request):
    return request.getfixturevalue(request.param)


def review(app, text, book, about, reading, words=None):
    """Review with a sure model that reads one statement, by `words`, and a critic that agrees."""

    def reply(messages):
        prompt = messages[1].content
        if "The reading to attack" in prompt:
            return AGREED
        asked = re.search(r"^Requirement: .*\nStatement: .*", prompt, re.MULTILINE)[0]
        verdict = {"rationale": "Plainly.", "passages": [], "confidence": 0.99}
        if not re.search(about, asked, re.IGNORECASE):
            return verdict | {"reading": "unknown"}
        cited = re.findall(rf"^\[(\d+)\] .*{words}", prompt, re.MULTILINE) if words else []
        return verdict | {"reading": reading, "passages": [*map(int, cited[:1])]}

    run = app.reviews.start(
        text.encode(), name="a.md", playbook=book, model=ScriptedModel(reply), force=True
    )
    assert app.replay(run.thread_id).identical
    return run


def agreement(clause):
    return f"AGREEMENT\n\n1. {clause}\n\n2. Notices must be in writing.\n"


def checks(finding):
    return {doubt.check for doubt in finding.doubts}


def test_a_reading_that_both_reviewers_give_is_a_clean_pass(either):
    run = review(either, TEXT, "nda", "reverse", "stated", "reverse")
    found = findings(run)[BAN]
    assert (found.outcome, run.state.in_doubt(found)) == ("met", False)


def test_a_disagreement_is_a_doubt_with_the_other_quote_and_changes_no_reading(either):
    found = findings(review(either, TEXT, "nda", "reverse", "absent"))[BAN]
    (doubt,) = (each for each in found.doubts if each.check == "disagreement")
    assert found.reading == "absent" and "built-in reviewer as stated" in doubt.reason
    assert "shall not reverse" in doubt.evidence[0].quote


def test_a_pass_on_a_clause_that_is_not_there_is_in_doubt(either):
    text = "\n".join(line for line in TEXT.splitlines() if "reverse" not in line.lower())
    run = review(either, text, "nda", "reverse", "stated", "Recipient")
    assert "disagreement" in checks(findings(run)[BAN])
    assert [each.id for each in run.state.doubtful_passes] == [BAN]


def test_what_the_chat_model_cannot_tell_stays_not_assessed(either):
    run = review(either, TEXT, "nda", "reverse", "unknown")
    assert {each.outcome for each in run.state.ranked if not each.exact} == {"not_assessed"}


def test_without_precedent_there_is_nothing_to_disagree_with(either):
    book = playbook(requirement("pets", "The tenant may keep pets."))
    run = review(either, agreement("The tenant may keep pets."), book, "pets", "stated", "pets")
    assert (findings(run)["pets"].outcome, run.state.doubtful_passes) == ("met", [])


@pytest.mark.parametrize(
    ("book", "name", "about", "clause"),
    [
        (
            "commercial",
            "liability-cap",
            "liabil",
            "Nothing caps what the Haulier may owe in damages.",
        ),
        (
            "nda",
            BAN,
            "reverse",
            "The Recipient is welcome to take the samples apart and reverse engineer them.",
        ),
        (
            "gdpr-dpa",
            "staff-confidentiality",
            "confiden",
            "The Processor's staff need give no promise of confidentiality.",
        ),
        (
            "hipaa-baa",
            "report-breaches",
            "breach",
            "Business Associate need not tell Covered Entity of a breach of unsecured PHI.",
        ),
    ],
)
def test_a_reversed_clause_that_is_called_stated_is_no_clean_pass(
    with_entailment, book, name, about, clause
):
    run = review(with_entailment, agreement(clause), book, about, "stated", clause[:20])
    found = findings(run)[name]
    assert found.outcome == "met" and run.state.in_doubt(found)
    assert checks(found) & {"entailment", "disagreement"}


def test_a_reversal_is_caught_where_there_is_no_precedent(with_entailment):
    book = playbook(requirement("pets", "The tenant may keep pets."))
    text = agreement("The tenant must not keep any pets.")
    run = review(with_entailment, text, book, "pets", "stated", "pets")
    assert checks(findings(run)["pets"]) == {"entailment"}


def test_a_forbidden_term_that_is_called_absent_is_no_clean_pass(either):
    clause = (
        "During the term and for two years after it, the Distributor shall not sell any product "
        "that competes with the Products, or engage in any competing business in the Territory."
    )
    run = review(either, agreement(clause), "commercial", "compet", "absent")
    found = findings(run)["non-compete"]
    assert found.outcome == "met" and run.state.in_doubt(found)
    assert any(clause in quote.quote for doubt in found.doubts for quote in doubt.evidence)
