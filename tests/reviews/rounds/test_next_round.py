"""A redline that was really released, and their answer to it, through each way in."""

import json

from tests.reviews.documents.samples import archive
from tests.reviews.redlines.negotiation import (
    IRISH,
    POLICY,
    TERMS,
    decided,
    drafted,
    parts_of,
    reviewed,
)


def answered(app, redline):
    """They leave our changes in, but quietly change a figure of ours and a clause of their own."""
    (file,) = app.redlines.files(redline, draft=True)
    parts = parts_of(file.content)
    body = parts["word/document.xml"].replace(">30", ">13").replace("must be", "need not be")
    return archive(parts | {"word/document.xml": body})


def test_only_released_changes_are_followed_and_erasure_ends_it(app, command):
    first = reviewed(app)
    redline = drafted(app, first)
    second = reviewed(app, "second", answered(app, redline.thread_id), revises=first)
    assert app.reviews.comparison(second).round.ours == ()

    decided(app, redline)
    found = json.loads(command("show", second, "--json").stdout)["revises"]["round"]
    assert {each["requirement"]: (each["fate"], each["tracking"]) for each in found["ours"]} == {
        "pay-term": ("altered", "untracked"),
        "late-interest": ("altered", "untracked"),
        "home-law": ("pending", None),
        "cyber-cover": ("pending", None),
    }
    assert [(each["citation"], each["tracking"]) for each in found["theirs"]] == [
        ("clause 4", "untracked")
    ]
    assert found["comments"] == []
    shown = command("show", second).stdout
    assert "Our changes: 2 altered, 2 pending" in shown and "clause 4 [NOT TRACKED]" in shown
    assert "[-30-] {+13+}" in shown and "2 changes NOT tracked" in shown

    app.retention.erase(first, reason="On request.", actor="officer")
    assert json.loads(command("show", second, "--json").stdout)["revises"]["round"] is None


def test_a_second_copy_that_differs_is_pointed_out(app):
    first = reviewed(app)
    parts = parts_of(TERMS)
    body = parts["word/document.xml"].replace("must be", "need not be")
    for clean, told in {TERMS: 0, archive(parts | {"word/document.xml": body}): 1}.items():
        files = [("marked.docx", archive(parts | {"extra": ""})), ("clean.docx", clean)]
        second = app.reviews.start_dossier(files, name="v2", revises=first).thread_id
        found = app.reviews.comparison(second).round
        assert found.theirs == () and len(found.notes) == told
    assert found.notes[0].startswith("clean.docx is nearly the same as marked.docx, but not quite")


def test_our_changes_are_still_followed_when_a_deals_files_come_back_one_by_one(app):
    def deal(thread, files, **more):
        return app.reviews.start_deal(files, thread_id=thread, actor="samira", **more).thread_id

    prices = "The price of each robot is 400 a month, for as long as it is in use."
    files = [("terms.docx", TERMS), ("prices.txt", prices.encode())]
    first = deal("first", files, playbooks={"terms.docx": POLICY, "prices.txt": ()})
    irish = IRISH.model_copy(update={"requirement": "bilby.home-law"})
    redline = decided(app, drafted(app, first, irish, defaults=False))
    second = deal("second", [("prices.txt", prices.replace("400", "450").encode())], revises=first)
    (ours,) = app.reviews.comparison(second).round.ours
    assert ours.fate == "dropped" and "not have answered yet" in ours.notes[0]

    (file,) = app.redlines.files(redline.thread_id)
    found = app.reviews.comparison(deal("third", [tuple(file)], revises=second)).round
    assert [each.fate for each in found.ours] == ["pending"] and found.theirs == ()
