import pytest

from paraph.reviews import reviewer_selection
from tests.reviews.cases import findings, playbook, requirement, review

NOTICE = requirement(
    "notice", "Damage is reported in time.", check={"about": ["report"], "at_most": "48 hours"}
)
EXCUSED = (
    "1. The Borrower lends nothing.\n\n2. The Borrower need not report damage within 24 hours.\n"
)


@pytest.mark.parametrize(
    ("method", "result"),
    [(reviewer_selection.METHOD, ("unknown", 0, True)), (None, ("stated", 0.95, False))],
)
def test_a_review_of_the_first_release_keeps_that_releases_checks(app, monkeypatch, method, result):
    monkeypatch.setattr(reviewer_selection, "METHOD", method)
    finding = findings(review(app, EXCUSED, playbook=playbook(NOTICE)))["notice"]
    assert (finding.reading, finding.confidence, finding.exact) == result


def test_a_dossier_lends_its_definitions_to_a_check(app, tmp_path):
    texts = {
        "loan.txt": "The Borrower shall report damage within the Alert Time.",
        "terms.txt": '"Alert Time" means ten days.',
    }
    for name, text in texts.items():
        (tmp_path / name).write_text(text)
    run = app.reviews.start_dossier([tmp_path / name for name in texts], playbook=playbook(NOTICE))
    account = findings(run)["notice"].accounts[0]
    assert account.reading == "contradicted"
    assert [each.evidence.document for each in account.references] == ["terms.txt"]
