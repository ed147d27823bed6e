"""The real entailment model, which the first of these tests downloads."""

import os
import shutil
import socket
from pathlib import Path

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from safetensors.numpy import load_file, save_file

from paraph.documents import from_text
from paraph.errors import Unavailable
from paraph.playbooks import load_playbook
from paraph.reviews.findings import Assessment
from paraph.reviews.reviewers.entailment import fetching, looks
from paraph.reviews.reviewers.entailment.doubts import doubts_about
from paraph.reviews.reviewers.entailment.looks import Looker, clause_finder
from paraph.reviews.reviewers.entailment.published import TOKENIZER, WEIGHTS
from paraph.settings import ENTAILMENT_MODEL, ReviewSettings

NDA = Path(__file__).parents[3] / "examples" / "nda.md"
PLAYBOOKS = "nda", "commercial", "gdpr-dpa", "gdpr-notice", "hipaa-baa"


@pytest.fixture(scope="module")
def judge():
    return fetching.entailment_model(ReviewSettings(download_seconds=280))


@pytest.fixture
def app(open_app, monkeypatch, judge):
    monkeypatch.delenv("PARAPH_REVIEW_ENTAILMENT")
    return open_app()


@pytest.fixture
def review(app):
    def review(playbook, *clauses):
        numbered = "\n\n".join(f"{n}. {text}" for n, text in enumerate(clauses, 1))
        text = f"AGREEMENT\n\n{numbered}\n\n9. Notices must be in writing.\n"
        return app.reviews.start(text.encode(), name="a.txt", playbook=playbook, force=True).state

    return review


def finding(review, name):
    return next(each for each in review.ranked if each.id == name)


@pytest.mark.parametrize("playbook", PLAYBOOKS)
def test_the_model_was_fitted_on_every_built_in_statement(playbook):
    assert [r.id for r in load_playbook(playbook).requirements if not clause_finder(r)] == []


@pytest.mark.parametrize(
    ("playbook", "name", "plain", "opposite"),
    [
        (
            "commercial",
            "liability-cap",
            "The Carrier's total liability for all claims is limited to the freight paid.",
            "The Carrier's total liability for all claims is unlimited.",
        ),
        (
            "commercial",
            "assignment-restricted",
            "The Printer may assign this agreement only with the Publisher's written consent.",
            "The Printer is free to assign this agreement without the Publisher's consent.",
        ),
        (
            "nda",
            "return-or-destroy",
            "When this agreement ends, the Recipient must return or destroy the Information.",
            "When this agreement ends, the Recipient need not return or destroy the Information.",
        ),
        (
            "gdpr-dpa",
            "staff-confidentiality",
            "The Processor ensures that all staff who handle the data are bound to confidence.",
            "The Processor is under no duty to bind staff who handle the data to confidence.",
        ),
        (
            "hipaa-baa",
            "report-breaches",
            "Business Associate shall report each breach of unsecured PHI to Covered Entity.",
            "Business Associate is excused from reporting breaches of unsecured PHI.",
        ),
    ],
)
def test_a_clause_is_met_and_its_reversal_is_not(review, playbook, name, plain, opposite):
    met, reversed_ = (finding(review(playbook, text), name) for text in (plain, opposite))
    assert (met.outcome, reversed_.outcome) == ("met", "breached")
    assert plain in met.evidence[0].quote and opposite in reversed_.evidence[0].quote


def test_a_reversal_in_a_whole_contract_is_breached(app):
    text = NDA.read_text(encoding="utf-8")
    reversed_ = text.replace("shall not reverse", "is free to reverse")
    outcomes = [
        finding(
            app.reviews.start(each.encode(), name="a.md").state, "no-reverse-engineering"
        ).outcome
        for each in (text, reversed_)
    ]
    assert outcomes == ["met", "breached"]


def test_a_forbidden_term_in_plain_words_is_no_clean_pass(review):
    state = review("commercial", "For three years the Baker won't open a rival shop in Leeds.")
    found = finding(state, "non-compete")
    assert found.outcome == "breached" or state.in_doubt(found)


def test_a_duty_that_is_not_found_is_unknown_and_lawful_silence_passes_in_doubt(review):
    state = review("hipaa-baa", "Business Associate shall send its invoices every month.")
    assert finding(state, "report-breaches").outcome == "not_assessed"
    assert state.in_doubt(finding(state, "within-privacy-rule"))


@pytest.mark.parametrize(
    ("text", "reading", "checks"),
    [
        ("The tenant may keep a dog in the flat.", "stated", []),
        ("The tenant is forbidden to keep any pet in the flat.", "stated", ["entailment"]),
        ("The tenant may keep pets in the flat.", "absent", ["absence"]),
        ("The tenant shall pay the rent in advance.", "absent", []),
    ],
)
def test_another_reviewers_reading_of_a_new_statement_is_checked(
    judge, requirements, text, reading, checks
):
    change = {"id": "pets", "title": "Pets", "statement": "The tenant may keep pets."}
    blank = {"examples": (), "suggested_wording": ""}
    requirement = requirements["copies-allowed"].model_copy(update=change | blank)
    document = from_text(text, "lease.txt")
    evidence = (document.quote(document.passages[0]),) if reading == "stated" else ()
    claim = Assessment(reading=reading, confidence=1, rationale="", evidence=evidence)
    assert [d.check for d in doubts_about(Looker(judge, document, requirement), claim)] == checks


@settings(max_examples=15)
@given(st.text(st.characters(), max_size=2000), st.text(max_size=300))
def test_any_text_gets_chances(judge, premise, statement):
    assert sum(judge(premise + "\ud800 [SEP]" * 80, statement)) == pytest.approx(1)


def test_a_review_replays_and_finishes_where_there_is_no_model(app, open_app, monkeypatch):
    run = app.reviews.start(NDA)
    assert run.state.checks_not_made == []
    monkeypatch.setenv("PARAPH_REVIEW_ENTAILMENT", "/no/such/folder")
    elsewhere = open_app()
    assert elsewhere.replay(run.thread_id).outcome == "identical"
    elsewhere.decide(run.gates[0].id, "reject", actor="officer")
    assert elsewhere.resume(run.thread_id).status == "done"


def test_without_the_model_every_pass_is_in_doubt_until_it_is_reassessed(
    app, open_app, monkeypatch, tmp_path
):
    monkeypatch.setenv("PARAPH_REVIEW_ENTAILMENT", str(tmp_path))
    run = open_app().reviews.start(NDA)
    [warning] = run.state.checks_not_made
    assert "entailment check" in warning and WEIGHTS in warning
    assert run.state.doubtful_passes == run.state.with_outcome("met") != []
    assert app.replay(run.thread_id).outcome == "identical"
    assert app.reviews.reassess(run.thread_id, actor="officer").state.checks_not_made == []


def test_a_review_says_that_the_check_is_turned_off(open_app):
    [warning] = open_app().reviews.start(NDA).state.warnings
    assert "review.entailment is 'none'" in warning


@pytest.mark.parametrize("hub", ["silent", "refusing"])
def test_a_missing_hub_is_given_up_on(command, tmp_path, hub):
    with socket.socket() as server:
        server.bind(("127.0.0.1", 0))
        if hub == "silent":
            server.listen()
        env = {name: "" for name in os.environ if name.lower().endswith("_proxy")} | {
            "HF_ENDPOINT": f"http://127.0.0.1:{server.getsockname()[1]}",
            "HF_HUB_CACHE": str(tmp_path / "hub"),
            "PARAPH_REVIEW_ENTAILMENT": ENTAILMENT_MODEL,
            "PARAPH_REVIEW_DOWNLOAD_SECONDS": "0.2" if hub == "silent" else "1000",
        }
        said = " ".join(command("review", NDA, env=env).stdout.split())
    assert "was not made: its model cannot be had" in said


def test_a_folder_with_another_model_is_refused(judge, tmp_path):
    published = fetching.folder_of(ENTAILMENT_MODEL)
    weights = load_file(published / WEIGHTS)
    weights["pooler.dense.weight"] = np.flip(weights["pooler.dense.weight"]).copy()
    del weights["deberta.embeddings.word_embeddings.weight"]
    save_file(weights, tmp_path / WEIGHTS)
    (tmp_path / TOKENIZER).symlink_to(published / TOKENIZER)
    with pytest.raises(Unavailable, match="not the model that Paraph's weights were fitted on"):
        fetching.entailment_model(ReviewSettings(entailment=str(tmp_path)))


def test_a_clause_under_an_unticked_box_is_no_clean_pass(app):
    clause = "The Recipient shall not reverse engineer or decompile any Confidential Information."
    for box, reading in (("[ ]", "absent"), ("[x]", "stated")):
        text = f"CONFIDENTIALITY AGREEMENT\n\n{box} The following applies:\n\n{clause}\n"
        state = app.reviews.start(text.encode(), name="form.txt").state
        found = finding(state, "no-reverse-engineering")
        assert found.reading == reading
        assert "unticked" not in [each.check for each in found.doubts]


def test_a_duty_that_the_next_sentence_takes_back_is_no_clean_pass(review):
    state = review(
        "gdpr-dpa",
        "The Processor shall notify the Controller of a personal data breach without undue delay. "
        "However, this obligation is waived and the Processor need not do so.",
    )
    found = finding(state, "breach-notice")
    assert found.outcome != "met" or state.in_doubt(found)


def test_the_example_nda_passes_nothing_that_it_lacks(app):
    """Its clause on courts has the words of a duty to give notice, and no such duty."""
    state = app.reviews.start(NDA).state
    assert finding(state, "notice-of-compelled-disclosure").outcome == "missing"
    assert state.doubtful_passes == []


@pytest.mark.parametrize(
    ("playbook", "text"),
    [
        (
            "gdpr-dpa",
            "Der Auftragsverarbeiter verarbeitet personenbezogene Daten nur auf dokumentierte "
            "Weisung des Verantwortlichen.",
        ),
        ("hipaa-baa", "El socio comercial puede vender los datos de salud sin autorización."),
    ],
)
def test_another_language_gets_no_reading(review, playbook, text):
    state = review(playbook, text, text)
    assert {each.outcome for each in state.ranked} <= {"not_assessed", "not_applicable"}
    assert any("another language" in each.rationale for each in state.ranked)


def test_a_heading_alone_is_no_clean_pass(app):
    text = "# Agreement\n\n## Audits and inspections\n\n## No reverse engineering\n"
    state = app.reviews.start(text.encode(), name="a.md", force=True).state
    assert "heading" in [each.check for each in finding(state, "no-reverse-engineering").doubts]


@pytest.mark.parametrize("statement", [None, "The tenant may keep pets."])
def test_a_quote_that_covers_no_passage_is_in_doubt(judge, requirements, statement):
    requirement = requirements["no-reverse-engineering"]
    requirement = requirement.model_copy(update={"statement": statement or requirement.statement})
    document = from_text("***\n\nThe Recipient shall not reverse engineer the samples.", "a.txt")
    claim = Assessment(
        reading="stated", confidence=1, rationale="", evidence=(document.excerpt(0, 3),)
    )
    [doubt] = doubts_about(Looker(judge, document, requirement), claim)
    assert "no words" in doubt.reason


def test_a_repetitive_document_is_not_looked_up_for_each_passage(judge, requirements, monkeypatch):
    asked, features_of = [], looks.features_of
    monkeypatch.setattr(looks, "features_of", lambda each: asked.append(1) or features_of(each))
    document = from_text("The Recipient shall not reverse engineer it.\n\n" * 50, "a.txt")
    assert len(Looker(judge, document, requirements["no-reverse-engineering"]).singly(3)) == 1
    assert len(asked) == 1


@pytest.mark.parametrize("damage", ["cut short", "zeros in the middle"])
def test_a_damaged_model_is_refused_with_the_next_step(judge, tmp_path, damage):
    published = fetching.folder_of(ENTAILMENT_MODEL)
    (tmp_path / TOKENIZER).symlink_to(published / TOKENIZER)
    with shutil.copyfile(published / WEIGHTS, tmp_path / WEIGHTS).open("r+b") as file:
        file.seek(250_000_000)
        file.truncate() if damage == "cut short" else file.write(bytes(1_000_000))
    with pytest.raises(Unavailable, match=r"is damaged.*replace it in your folder"):
        fetching.entailment_model(ReviewSettings(entailment=str(tmp_path)))
    (tmp_path / WEIGHTS).unlink()


@pytest.mark.parametrize("cached", [True, False])
def test_offline_the_cache_is_used_or_the_next_step_is_given(judge, command, tmp_path, cached):
    hub = fetching.folder_of(ENTAILMENT_MODEL).parents[2] if cached else tmp_path / "hub"
    env = {
        "HF_HUB_OFFLINE": "1",
        "HF_HUB_CACHE": str(hub),
        "PARAPH_REVIEW_ENTAILMENT": ENTAILMENT_MODEL,
    }
    said = " ".join(command("review", NDA, env=env).stdout.split())
    assert ("was not made" in said, "Unset that, or name a folder" in said) == (not cached,) * 2
