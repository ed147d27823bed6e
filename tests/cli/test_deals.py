"""`paraph review --deal`."""

import json

import pytest

from tests.reviews.deals.papers import BAA, DPA, files


@pytest.mark.slow
def test_a_script_must_confirm_the_playbooks_and_a_new_version_keeps_them(command, tmp_path):
    (folder := tmp_path / "walrus").mkdir()
    for name, content in files(dpa=DPA, baa=BAA):
        (folder / name).write_bytes(content)
    refused = command("review", folder, "--deal", code=2).stderr
    assert "baa.txt: hipaa-baa." in refused and "--accept-suggestions" in refused
    confirmed = "--assign", "dpa.txt=gdpr-dpa", "--accept-suggestions"
    first = json.loads(command("review", folder, "--deal", *confirmed, "--json").stdout)
    assert {(each["playbook"], *each["documents"]) for each in first["findings"]} == {
        ("gdpr-dpa", "dpa.txt"),
        ("hipaa-baa", "baa.txt"),
    }
    again = command("review", folder / "dpa.txt", "--revises", first["thread_id"]).stdout
    assert "baa.txt: It did not come back" in again
