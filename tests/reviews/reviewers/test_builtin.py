import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from paraph.documents import from_text
from paraph.playbooks import Requirement, load_playbook
from paraph.reviews.playbooks.checks import check_exactly
from paraph.reviews.reviewers import BuiltinReviewer, shipped_weights
from paraph.reviews.reviewers.features import features_of
from paraph.state.drafts import Objection

ROOT = Path(__file__).parents[3]
GOVERNING_LAW = Requirement(
    id="governing-law",
    title="Governing law",
    statement="The agreement names the law that applies to it.",
    examples=("This contract is governed by the laws of Ruritania.",),
    severity="low",
    position="required",
)


@pytest.mark.parametrize(
    ("name", "reading", "words"),
    [
        ("marking-required", "stated", "Confidential"),
        ("technical-information-only", "contradicted", "business, financial and technical"),
        ("use-limited-to-purpose", "stated", "solely for the Purpose"),
        ("independent-development", "stated", "independently developed"),
        ("return-or-destroy", "stated", "return or destroy"),
        ("retention-allowed", "stated", "archival copy"),
    ],
)
def test_a_clause_is_read_and_quoted_first(reviewer, requirements, contract, name, reading, words):
    assessment = reviewer.assess(contract(), requirements[name])
    assert assessment.reading == reading
    assert words in assessment.evidence[0].quote


def test_a_missing_clause_is_absent_and_quotes_nothing(reviewer, requirements, contract):
    assessment = reviewer.assess(contract(), requirements["notice-of-compelled-disclosure"])
    assert (assessment.reading, assessment.evidence) == ("absent", ())


def test_a_list_item_is_quoted_with_the_words_that_open_its_list(reviewer, requirements, contract):
    assessment = reviewer.assess(contract(), requirements["independent-development"])
    assert assessment.evidence[1].quote.endswith("do not apply to information that:")


def test_dropping_an_exception_reverses_the_reading(reviewer, requirements, contract):
    banned = contract(" except as is reasonably necessary\nfor the Purpose")
    assert reviewer.assess(contract(), requirements["copies-allowed"]).reading == "stated"
    assert reviewer.assess(banned, requirements["copies-allowed"]).reading == "contradicted"


def test_nothing_is_absent_while_a_page_is_unread(reviewer, requirements, contract):
    scanned = contract().model_copy(update={"unread_pages": (3,)})
    assessment = reviewer.assess(scanned, requirements["no-solicitation"])
    assert assessment.reading == "unknown"
    assert "OCR" in assessment.rationale
    assert reviewer.assess(scanned, requirements["return-or-destroy"]).reading == "stated"


@pytest.mark.parametrize(
    "text",
    [
        "",
        "Le destinataire s'engage à ne pas divulguer les informations confidentielles reçues. "
        "Il les restitue à la fin du présent accord.",
        "Der Empfänger verpflichtet sich, vertrauliche Informationen geheim zu halten.",
        "接收方应对保密信息予以保密。",
    ],
)
def test_a_document_that_it_cannot_read_passes_nothing(reviewer, nda, text):
    document = from_text(text, "other.txt")
    assert {reviewer.assess(document, r).reading for r in nda.requirements} == {"unknown"}


def test_without_precedent_it_offers_passages_and_no_reading(reviewer, contract):
    assessment = reviewer.assess(contract(), GOVERNING_LAW)
    assert (assessment.reading, assessment.confidence) == ("unknown", 0)
    assert "law of England and Wales" in assessment.evidence[0].quote
    assert reviewer.challenge(contract(), GOVERNING_LAW, assessment) == []


def test_a_heading_or_a_repeated_clause_does_not_crowd_out_other_passages(reviewer):
    repeated = "This contract is governed by the laws of Ruritania and nowhere else."
    other = "The annex is governed by the laws of Elbonia, whoever signs it."
    text = "\n\n".join(["7.1 Governing law.", repeated, repeated, f"(b) {repeated}", other])
    quotes = [each.quote for each in reviewer.assess(from_text(text, "a"), GOVERNING_LAW).evidence]
    assert quotes == [repeated, other, "7.1 Governing law."]


@pytest.mark.parametrize("name", ["gdpr-dpa", "gdpr-notice", "hipaa-baa"])
def test_the_duties_of_a_regulation_find_their_own_clauses_among_the_others(name):
    playbook = load_playbook(name)
    reviewer = BuiltinReviewer(shipped_weights(playbook))
    document = from_text("\n\n".join(r.suggested_wording for r in playbook.requirements), "a.txt")
    missed = []
    for duty in playbook.requirements:
        # Without the clause itself to go by, which would find it at once.
        found = reviewer.assess(document, duty.model_copy(update={"suggested_wording": ""}))
        assert found.reading == "unknown"
        if not any(each.quote in duty.suggested_wording for each in found.evidence):
            missed.append(duty.id)
    assert len(missed) <= len(playbook.requirements) / 5, missed


def test_a_cover_page_is_named_as_the_reason_that_terms_are_absent(
    reviewer, requirements, contract
):
    text = "By signing this Cover Page, the parties agree to the terms of the standard agreement."
    cover = reviewer.assess(from_text(text, "cover.txt"), requirements["no-solicitation"])
    assert (cover.reading, "as a dossier" in cover.rationale) == ("absent", True)
    assert "dossier" not in reviewer.assess(contract(), requirements["no-solicitation"]).rationale


def test_precedent_follows_the_statement_and_not_the_policy(reviewer, requirements, contract):
    original = requirements["return-or-destroy"]
    retyped = original.statement.upper().rstrip(".")
    ours = original.model_copy(update={"position": "forbidden", "statement": retyped})
    assert reviewer.assess(contract(), ours) == reviewer.assess(contract(), original)


def test_an_id_with_another_statement_gets_no_precedent(reviewer, requirements, contract):
    original = requirements["return-or-destroy"]
    other = original.model_copy(update={"statement": original.statement.replace("must", "may")})
    assessment = reviewer.assess(contract(), other)
    assert assessment.reading == "unknown"
    assert "another statement" in assessment.rationale


def test_the_example_playbook_reuses_precedent_as_its_comments_say(contract):
    playbook = load_playbook(str(ROOT / "configs/playbook.yaml"))
    reviewer = BuiltinReviewer(shipped_weights(playbook))
    *judged, checked = playbook.requirements
    readings = [reviewer.assess(contract(), requirement).reading for requirement in judged]
    assert readings == ["stated", "stated", "stated", "absent", "unknown"]
    assert check_exactly(contract(), checked.check).reading == "stated"


def test_it_says_that_it_cannot_act_on_a_persons_comment(reviewer, requirements, contract):
    requirement = requirements["return-or-destroy"]
    comment = Objection(message="Look again.", by="person")
    elsewhere = Objection(message="Look again.", by="person", about="no-solicitation")
    assert "cannot weigh" in reviewer.assess(contract(), requirement, [comment]).rationale
    assert "cannot weigh" not in reviewer.assess(contract(), requirement, [elsewhere]).rationale


def test_parallel_assessments_share_one_extraction(reviewer, nda, contract):
    document = contract("2 March", "3 March")
    with ThreadPoolExecutor(8) as pool:
        extractions = list(pool.map(features_of, [document.model_copy() for _ in range(8)]))
        parallel = list(pool.map(lambda r: reviewer.assess(document, r), nda.requirements))
    assert len({id(features) for features in extractions}) == 1
    assert parallel == [reviewer.assess(document, r) for r in nda.requirements]


def test_every_quote_is_a_slice_and_every_verdict_has_one(reviewer, nda, contract):
    lines = contract().text.splitlines()

    @settings(derandomize=True, max_examples=25, deadline=None, database=None)
    @given(st.lists(st.sampled_from(lines) | st.text(max_size=12), max_size=25))
    def check(parts):
        document = from_text("\n".join(parts), "shuffled.txt")
        for requirement in (*nda.requirements, GOVERNING_LAW):
            assessment = reviewer.assess(document, requirement)
            assert assessment.evidence or assessment.reading in ("absent", "unknown")
            assert all(document.text[e.start : e.end] == e.quote for e in assessment.evidence)
            objections = reviewer.challenge(document, requirement, assessment)
            assert all(objection.about == requirement.id for objection in objections)

    check()


def test_reviewing_does_not_import_the_fitting_libraries():
    script = (
        "import sys\n"
        "from paraph.documents import from_text\n"
        "from paraph.playbooks import load_playbook\n"
        "from paraph.reviews.reviewers import BuiltinReviewer, shipped_weights\n"
        "nda = load_playbook('nda')\n"
        "reviewer = BuiltinReviewer(shipped_weights(nda))\n"
        "reviewer.assess(from_text('It is.', 'a'), nda.requirements[0])\n"
        "print({'scipy', 'sklearn'} & set(sys.modules))"
    )
    result = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True)
    assert result.stdout == "set()\n", result.stderr
