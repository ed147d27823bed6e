"""Reviews of what arrives in an e-mail or a zip file."""

import pytest

from paraph import Conflict, InvalidInput
from paraph.reviews import DocumentRefused
from tests.reviews.cases import (
    AMENDMENT,
    DEPOT,
    LOAN,
    LOANS,
    NDA,
    findings,
    outcomes,
    playbook,
    reader,
)
from tests.reviews.documents.parcels.mails import NOTE, TERMS, mail
from tests.reviews.documents.samples import archive

CONTRACT = ("loan.txt", LOAN.encode())
INSURANCE = ("cover.txt", b"1. The robots are insured.")
BROKEN = ("annex.pdf", b"%PDF-1.7 and nothing else")


def case(**more):
    return {"playbook": LOANS, "model": reader()} | more


def names(run):
    return [each.name for each in run.state.documents]


def test_a_mail_with_one_document_is_one_review_that_keeps_the_mail(app):
    data = mail(NOTE, CONTRACT)
    run = app.reviews.start(data, **case(name="m.eml"))
    assert (names(run), run.state.dossier) == (["loan.txt"], None)
    assert outcomes(run) == {"depot": "met", "insured": "missing"}
    assert "find the signed copy attached" in run.state.warnings[-1]
    assert app.reviews.original(run.thread_id) == LOAN.encode()
    assert app.reviews.original(run.thread_id, "m.eml") == data
    app.fork(run.thread_id, thread_id="if", actor="ann", playbook=playbook(DEPOT), model=reader())
    assert app.reviews.original("if", "m.eml") == data
    (again,) = app.reviews.start_each(data, **case(name="renamed.eml"))
    assert (again.name, again.run.thread_id) == ("renamed.eml/loan.txt", run.thread_id)


def test_an_unread_part_blocks_absence_even_if_the_document_was_reviewed_alone(app):
    data = mail(NOTE, CONTRACT, BROKEN)
    for thread_id in (None, "loan"):
        alone = app.reviews.start(LOAN.encode(), **case(thread_id=thread_id))
        assert outcomes(alone)["insured"] == "missing"
    for run in (
        app.reviews.start(data, **case(name="m.eml")),
        app.reviews.start_dossier([("a.txt", b"1. Fuel is free."), ("m.eml", data)], **case()),
    ):
        assert outcomes(run) == {"depot": "met", "insured": "not_assessed"}
        assert "may hold terms: annex.pdf is a damaged PDF" in " ".join(run.state.warnings)
    assert names(run) == ["a.txt", "m.eml/loan.txt"]
    with pytest.raises(Conflict):
        app.reviews.start(data, **case(thread_id="loan"))


def test_a_zip_is_a_dossier_or_is_reviewed_one_by_one(app):
    data = archive(dict([CONTRACT, INSURANCE, BROKEN]))
    run = app.reviews.start(data, **case(name="a.zip"))
    assert (run.state.dossier, names(run)) == ("a.zip", ["cover.txt", "loan.txt"])
    assert app.reviews.start_dossier([("a.zip", data)], **case()).thread_id == run.thread_id
    cover, loan, annex = app.reviews.start_each(data, **case(name="a.zip"))
    assert outcomes(cover.run) == {"depot": "missing", "insured": "met"}
    assert "It came in a.zip, and is reviewed apart from cover.txt." in loan.run.state.warnings
    assert annex.run is None and annex.refusal.startswith("a.zip/annex.pdf is a damaged PDF")


def test_a_mails_own_terms_are_read_with_each_attachment(app):
    started = app.reviews.start_each(mail(AMENDMENT + TERMS, CONTRACT, INSURANCE), **case())
    assert [names(each.run) for each in started] == [
        ["loan.txt", "message.eml"],
        ["cover.txt", "message.eml"],
    ]
    assert findings(started[0].run)["depot"].conflict


def test_a_cover_note_does_not_change_a_dossier(app):
    files = [CONTRACT, ("note.eml", mail("Thanks. The robots are insured, I hope."))]
    run = app.reviews.start_dossier(files, **case())
    assert (names(run), outcomes(run)["insured"]) == (["loan.txt"], "missing")
    assert "note.eml is a cover note" in run.state.warnings[-1]
    with pytest.raises(InvalidInput, match=r"not reviewed. m.eml holds no document"):
        app.reviews.start_dossier([CONTRACT, ("m.eml", mail(NOTE, BROKEN))], **case())


def test_a_short_mail_does_not_vouch_for_an_attachment_of_the_wrong_kind(app):
    recipe = b"Warm the milk with the butter, and stir in the flour until it is smooth. " * 5
    with pytest.raises(DocumentRefused, match=r"soup.txt does not look like"):
        app.reviews.start(mail(TERMS, ("soup.txt", recipe)))
    (soup,) = app.reviews.start_each(mail(NOTE, ("soup.txt", recipe)), name="m.eml")
    assert soup.refusal.startswith("m.eml/soup.txt does not look like")


def test_a_pass_is_in_doubt_if_the_mail_overrules_something(app):
    run = app.reviews.start(mail("Please disregard where the robots are kept.", CONTRACT), **case())
    (doubtful,) = run.state.doubtful_passes
    assert "disregard where" in run.state.doubts_about(doubtful)[0].reason


@pytest.mark.slow
def test_a_short_mail_with_terms_leaves_the_other_findings_assessed(app):
    alone = app.reviews.start(NDA)
    body = "Signed copy attached. We need it back within ten days."
    assert outcomes(app.reviews.start(mail(body, ("nda.md", NDA.read_bytes())))) == outcomes(alone)


def test_a_new_version_in_another_mail_is_compared_document_by_document(app):
    first = app.reviews.start(mail(NOTE, CONTRACT, INSURANCE), **case(name="v1.eml"))
    redraft = mail(NOTE, ("loan.txt", LOAN.replace("weekday", "Sunday").encode()), INSURANCE)
    (second,) = app.reviews.start_each(redraft, **case(name="v2.eml", revises=first.thread_id))
    (change,) = app.reviews.comparison(second.run.thread_id).changes
    assert "Sunday" in change.after.quote
