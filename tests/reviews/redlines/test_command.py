"""`paraph redline`."""

import json

from tests.reviews.redlines.negotiation import LAW, accepted, reviewed


def test_it_is_drafted_signed_and_saved(app, command, tmp_path):
    review = reviewed(app)
    assert f"Replaces: {LAW}" in command("redline", "options", review).stdout
    options = ["--fill", "state or country=Ireland", "--use", "cyber-cover=nothing"]
    options += ["--text", "pay-term=45 days", "--replace", "pay-term=10 days"]
    options += ["--use", "late-interest=comment", "--comment", "late-interest=Not our fallback."]
    shown = command("redline", "draft", review, *options, "--as", "rita").stdout
    assert f"- {LAW}" in shown and "--accept flag-1" in shown

    (record,) = json.loads(command("redline", "list", review, "--json").stdout)
    thread = record["thread_id"]
    assert "has not been released" in command("redline", "save", thread, tmp_path, code=2).stderr
    assert "Released to" in command("approve", thread, "--accept", "flag-1", "--as", "raj").stdout
    command("redline", "save", thread, tmp_path)
    text = " ".join(accepted((tmp_path / "terms (redline).docx").read_bytes()))
    assert "within 45 days, and late" in text and "Ireland" in text and "insurance" not in text
