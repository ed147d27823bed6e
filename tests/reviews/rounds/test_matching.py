import pytest

from paraph.documents import from_text
from paraph.reviews import Correction
from paraph.reviews.rounds.matching import matched
from tests.reviews.cases import AMENDMENT, LOAN, LOANS, findings, reader, review, sign
from tests.reviews.documents.samples import docx, lines, para, pdf
from tests.reviews.test_dossiers import ANNEX, dossier

SITE = "1. The site is {}.\n\n2. The fee is {} a month, paid in advance on the first working day.\n"
LEEDS, YORK, HULL = SITE.format("Leeds", 100), SITE.format("York", 200), SITE.format("Hull", 300)
EDITED = LOAN.replace("three", "four")


@pytest.mark.parametrize(
    ("earlier", "later", "expected"),
    [
        ({"a": LOAN, "b": ANNEX}, {"y": ANNEX, "x": EDITED}, {"y": "b", "x": "a"}),
        ({"a": LOAN, "b": ANNEX}, {"a": ANNEX, "b": EDITED}, {"a": "b", "b": "a"}),
        ({"a": LOAN, "b": ANNEX}, {"a": LOAN, "c": YORK}, {"a": "a"}),
        ({"a": LEEDS, "b": YORK}, {"a": YORK + "Or later.", "b": HULL}, {"a": "b", "b": "a"}),
        ({"a": LEEDS, "b": YORK, "c": HULL}, {"a": LEEDS, "b": HULL}, {"a": "a", "b": "c"}),
        ({"a.x": YORK, "b.x": YORK}, {"b.y": YORK, "a.y": YORK}, {"a.y": "a.x", "b.y": "b.x"}),
        ({"a": LOAN}, {"a": ANNEX, "b": EDITED}, {"b": "a"}),
        ({"a": LOAN, "b": ANNEX}, {"a": LOAN, "b": YORK}, {"a": "a", "b": "b"}),
        ({"a": LOAN}, {"b": YORK}, {"b": "a"}),
    ],
    ids=[
        "renamed and reordered",
        "names swapped",
        "one removed and another added",
        "like annexes, edited",
        "like annexes, renumbered",
        "names break a tie",
        "one becomes a dossier",
        "rewritten under its name",
        "the only one, rewritten",
    ],
)
def test_documents_are_matched_by_content(earlier, later, expected):
    sides = ([from_text(text, name) for name, text in side.items()] for side in (earlier, later))
    assert matched(*sides) == expected


def test_a_correction_follows_its_document_into_a_dossier_and_through_a_swap_of_names(app):
    mine = {"insured": Correction("stated", "Inspection is our cover.", clause="4")}
    first = sign(app, review(app), "approve", mine)
    second = dossier(app, first.thread_id, loan=YORK, terms=LOAN)
    third = dossier(app, second.thread_id, loan=EDITED, terms=YORK)
    assert findings(second)["insured"].evidence[0].citation == "terms.txt, clause 4"
    assert findings(third)["insured"].evidence[0].citation == "loan.txt, clause 4"
    grown, swapped = (app.reviews.comparison(each.thread_id) for each in (second, third))
    assert [each.described() for each in grown.documents] == [
        "loan.txt is new. Read all of it.",
        "loan.txt is now terms.txt.",
    ]
    assert ([each.whole_document for each in grown.changes], grown.round.theirs) == ([True], ())
    assert [each.citation for each in swapped.changes] == ["loan.txt, clause 1"]


def test_a_failure_whose_document_was_left_out_is_not_fixed(app):
    first = dossier(app, site=YORK, amendment=AMENDMENT)
    second = dossier(app, first.thread_id, site=YORK, loan=LOAN + "\n5. Robots are insured.\n")
    depot, insured = (findings(second)[each] for each in ("depot", "insured"))
    assert (depot.outcome, second.state.progress_of(depot)) == ("met", None)
    assert "was left out of this version" in second.state.caveats_to(depot)[-1]
    assert second.state.progress_of(insured) == "fixed"
    assert app.replay(second.thread_id).identical


def test_a_docx_that_comes_back_as_a_pdf_keeps_its_corrections(app):
    clauses = LOAN.strip().split("\n\n")
    mine = {"insured": Correction("stated", "Inspection is our cover.", clause="4")}
    options = {"playbook": LOANS, "model": reader()}
    first = app.reviews.start(docx("".join(map(para, clauses))), name="loan.docx", **options)
    sign(app, first, "reject", mine)
    printed = pdf(lines(*clauses[:3], *clauses[3].replace(" on ", "\non ").splitlines()))
    second = app.reviews.start(printed, name="scan.pdf", revises=first.thread_id, **options)
    assert findings(second)["insured"].carried_from == first.thread_id
    assert app.reviews.comparison(second.thread_id).changes == ()
