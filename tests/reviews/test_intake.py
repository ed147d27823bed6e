"""Facts, exact checks, documents of the wrong kind, and the forms that a contract comes in."""

import textwrap
from html import escape

import pytest

from paraph import InvalidInput
from paraph.documents import read_file
from paraph.reviews import Correction, DocumentRefused
from tests.reviews.cases import (
    DEPOT,
    INSURED,
    LOAN,
    LOANS,
    NDA,
    findings,
    outcomes,
    playbook,
    reader,
    released,
    requirement,
    review,
    sign,
)
from tests.reviews.documents.samples import docx, lines, para, pdf, picture

ABROAD = playbook(
    DEPOT,
    INSURED | {"when": {"abroad": "yes"}},
    facts=[{"id": "abroad", "question": "Do the robots leave the country?"}],
)
PROMPT = requirement(
    "prompt", "Invoices are paid promptly.", check={"about": "invoice", "at_most": "45 days"}
)
RECIPE = b"Warm the milk with the butter, and stir in the flour until it is smooth. " * 5
SCAN = '<w:r><w:drawing><extent cx="6400800" cy="6400800"/><blip/></w:drawing></w:r>'


def test_a_fact_excuses_a_requirement_and_no_model_is_asked_about_it(app):
    model = reader()
    run = review(app, playbook=ABROAD, facts={"Abroad": "NO"}, model=model)
    assert outcomes(run) == {"depot": "met", "insured": "not_applicable"}
    assert "insured" not in repr(model.prompts)
    assert run.gates[0].shows["facts"] == {"abroad": "no"}
    assert "that was given as no" in released(sign(app, run, "approve", comment=""))[0]


def test_other_facts_are_another_review_and_a_revision_inherits_them(app):
    home, unsaid = (review(app, playbook=ABROAD, facts=f) for f in ({"abroad": "no"}, {}))
    assert (outcomes(unsaid)["insured"], len(app.runs())) == ("missing", 2)
    revised = review(app, playbook=None, revises=home.thread_id)
    assert outcomes(revised)["insured"] == "not_applicable"


def test_only_the_facts_decide_what_applies(app):
    run = review(app, playbook=ABROAD, facts={"abroad": "no"})
    with pytest.raises(InvalidInput, match="insured takes no reading"):
        sign(app, run, "approve", {"insured": Correction("stated")})
    for index, outcome, problem in [(0, "not_applicable", "makes it met"), (1, "met", "facts")]:
        edited = app.get(run.thread_id).gates[0].shows["findings"]["value"]
        edited[index]["outcome"] = outcome
        with pytest.raises(InvalidInput, match=problem):
            app.decide(run.gates[0].id, "approve", actor="officer", edits={"findings": edited})


def test_an_exact_check_takes_the_place_of_the_generator_and_the_critic(app):
    model, rules = reader(), playbook(PROMPT)
    met = review(app, playbook=rules, model=model)
    late = review(app, LOAN.replace("thirty (30)", "sixty (60)"), playbook=rules, model=model)
    assert (outcomes(met), outcomes(late)) == ({"prompt": "met"}, {"prompt": "breached"})
    assert (findings(late)["prompt"].evidence[0].clause, model.prompts) == ("3", [])


def test_a_lack_of_precedent_is_said_until_a_person_has_read_it(app):
    run = review(app, playbook=playbook(DEPOT, PROMPT), model=None)
    assert "no precedent for 1 of the playbook's 2" in run.state.warnings[0]
    assert findings(run)["depot"].evidence[0].clause == "2"
    signed = sign(app, run, "approve", {"depot": Correction("stated")}).state
    assert signed.warnings == signed.checks_not_made


def test_another_kind_of_document_is_refused_unless_forced_and_then_the_signer_is_told(app):
    with pytest.raises(DocumentRefused, match=r"sauce\.txt does not look like.*--force"):
        app.reviews.start(RECIPE, name="sauce.txt")
    assert app.runs() == []
    run = app.reviews.start(RECIPE, name="sauce.txt", force=True)
    assert "was forced" in app.reviews.shown(run.gates[0]).warnings[0]


def test_one_document_that_suits_will_do_for_a_dossier(app):
    with pytest.raises(DocumentRefused):
        app.reviews.start_dossier([("a.txt", RECIPE), ("b.txt", RECIPE)], detach=True)
    run = app.reviews.start_dossier([("a.txt", RECIPE), NDA], detach=True)
    assert (run.status, run.state.forced) == ("queued", None)


def paragraphs():
    return read_file(NDA).text.split("\n\n")


def pages_of(texts):
    rows = [row for text in texts for row in (*textwrap.wrap(text, 85), "")]
    return [lines(*rows[start : start + 40]) for start in range(0, len(rows), 40)]


@pytest.mark.slow
def test_the_same_contract_in_any_format_or_encoding_gives_the_same_findings(app):
    texts = paragraphs()
    plain = "\n\n".join(textwrap.fill(text, 60, break_on_hyphens=False) for text in texts)
    forms = {
        "utf-16.txt": plain.replace("\n", "\r\n").encode("utf-16"),
        "windows.txt": plain.replace("'s", "’s").encode("cp1252"),
        "page.html": f"<html>{''.join(f'<p>{escape(text)}</p>' for text in texts)}</html>".encode(),
        "word.docx": docx("".join(para(escape(text)) for text in texts)),
        "print.pdf": pdf(*pages_of(texts)),
    }

    def found(run):
        return {f.id: (f.reading, [each.clause for each in f.evidence]) for f in run.state.ranked}

    expected = found(app.reviews.start(NDA))
    for name, content in forms.items():
        assert found(app.reviews.start(content, name=name)) == expected, name


@pytest.mark.parametrize("form", ["pdf", "docx"])
def test_nothing_is_absent_beside_a_scan(app, form):
    texts = paragraphs()
    if form == "pdf":
        content = pdf(*pages_of(texts), picture("Print"))
    else:
        content = docx("".join(para(escape(text)) for text in texts) + para(SCAN))
    builtin = app.reviews.start(content)
    assert {"stated", "unknown"} <= {f.reading for f in builtin.state.ranked}
    assert "absent" not in {finding.reading for finding in builtin.state.ranked}
    assert "OCR" in findings(builtin)["notice-of-compelled-disclosure"].rationale

    banned = requirement("penalty", "A penalty.", position="forbidden", check={"phrase": "penalty"})
    rules = playbook(*LOANS.requirements, banned)
    run = app.reviews.start(content, playbook=rules, model=reader())
    assert set(outcomes(run).values()) == {"not_assessed"}


def test_a_word_file_that_is_only_a_scan_is_refused(app):
    with pytest.raises(DocumentRefused, match="no readable text"):
        app.reviews.start(docx(para(SCAN)), name="scan.docx")
