"""A redline that was really released, and their answer to it, through each way in."""

import json

from tests.reviews.documents.samples import archive
from tests.reviews.redlines.negotiation import decided, drafted, parts_of, reviewed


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
