import pytest
from lxml import html

from paraph import InvalidInput
from paraph.reviews import Correction
from tests.reviews.cases import (
    AMENDMENT,
    LOAN,
    LOANS,
    NDA,
    NOTICE,
    findings,
    outcomes,
    reader,
    released,
    sign,
)

ANNEX = "1. The robots shall be insured by the Borrower.\n"


def dossier(app, revises=None, **texts):
    files = [(f"{name}.txt", text.encode()) for name, text in texts.items()]
    return app.reviews.start_dossier(files, playbook=LOANS, model=reader(), revises=revises)


def test_a_requirement_is_met_in_any_document_and_the_evidence_names_it(app, tmp_path):
    folder = tmp_path / "walrus"
    (folder / "annexes").mkdir(parents=True)
    (folder / "nda.md").write_bytes(NDA.read_bytes())
    (folder / "annexes" / "a.txt").write_text(f"1. {NOTICE}\n")
    run = app.reviews.start_dossier(folder)
    notice = findings(run)["notice-of-compelled-disclosure"]
    assert (run.state.name, len(app.queue())) == ("walrus", 1)
    assert (notice.outcome, notice.evidence[0].citation) == ("met", "annexes/a.txt, clause 1")
    for quote in (quote for finding in run.state.ranked for quote in finding.evidence):
        text = app.reviews.document(run.thread_id, quote.document).text
        assert text[quote.start : quote.end] == quote.quote


def test_a_conflict_waits_for_a_person_and_is_reported_side_by_side(app):
    run = dossier(app, loan=LOAN, annex=ANNEX, amendment=AMENDMENT)
    assert outcomes(run) == {"depot": "not_assessed", "insured": "met"}
    with pytest.raises(InvalidInput, match=r"documents conflict \(depot\)"):
        sign(app, run, "approve")
    done = sign(app, run, "approve", {"depot": Correction("contradicted", "It is the later.")})
    assert [each.document for each in findings(done)["depot"].evidence] == ["amendment.txt"]
    (sides,) = html.fromstring(released(done)[0]).find_class("sides")
    assert [side.findtext(".//cite") for side in sides] == [
        "loan.txt, clause 2",
        "amendment.txt, clause 1",
    ]


def test_a_correction_names_the_document_of_its_clause(app):
    gate = dossier(app, loan=LOAN, amendment=AMENDMENT).gates[0].id
    with pytest.raises(InvalidInput, match=r"Name one of loan\.txt, amendment\.txt"):
        app.reviews.edits(gate, {"insured": Correction("stated", clause="2")})


def test_one_unreadable_document_refuses_the_whole_dossier(app):
    with pytest.raises(InvalidInput, match=r"not reviewed\. amendment\.txt is empty"):
        dossier(app, loan=LOAN, amendment="")
    assert app.runs() == []


@pytest.mark.slow
def test_an_amendment_reopens_what_a_person_had_settled(app):
    mine = {"depot": Correction("stated", clause="2", document="loan.txt")}
    first = sign(app, dossier(app, loan=LOAN, annex=ANNEX), "approve", mine)
    second = dossier(app, first.thread_id, loan=LOAN, annex=ANNEX, amendment=AMENDMENT)
    assert outcomes(second)["depot"] == "not_assessed"
    changes = app.reviews.comparison(second.thread_id).changes
    assert {(each.kind, each.after.document) for each in changes} == {("added", "amendment.txt")}
