import re
from pathlib import Path

import pytest

from paraph.errors import InvalidInput
from paraph.playbooks import Playbook, load_playbook

HEAD = "name: ours\nversion: 2\nextends: gdpr-dpa\n"
CHANGES = """\
remove: [audits]
requirements:
  - id: extra
    title: Extra
    statement: It says more.
    position: optional
    severity: low
    when: {transfers: no}
  - id: breach-notice
    severity: low
    check: {about: [breach], at_most: 48 hours}
  - id: subprocessor-terms
    when:
"""


@pytest.fixture
def load(tmp_path):
    def load(text, name="ours.yaml"):
        (tmp_path / name).write_text(text)
        return load_playbook(str(tmp_path / name))

    return load


def test_only_the_keys_that_are_given_change(load):
    parent, ours = load_playbook("gdpr-dpa"), load(HEAD + CHANGES)
    before, after = ({r.id: r for r in each.requirements} for each in (parent, ours))
    assert list(after) == [*(name for name in before if name != "audits"), "extra"]
    assert after["breach-notice"].check.at_most == "48 hours"
    restored = after["breach-notice"].model_copy(update={"severity": "critical", "check": None})
    assert restored == before["breach-notice"]
    assert after["subprocessor-terms"].when == {}
    assert (ours.name, ours.title, ours.facts) == ("ours", parent.title, parent.facts)
    assert Playbook.model_validate_json(ours.model_dump_json()) == ours


def test_a_path_starts_at_the_extending_file_and_a_change_there_changes_the_digest(load):
    child = "name: team\nversion: 1\nextends: ours.yaml\n"
    load(HEAD)
    digest = load(child, "team.yaml").digest
    load(HEAD + CHANGES)
    assert load(child, "team.yaml").digest != digest


@pytest.mark.parametrize(
    ("text", "line", "cause"),
    [
        (HEAD.replace("gdpr-dpa", "gdpr"), 3, "there is no playbook"),
        (HEAD.replace("gdpr-dpa", "ours.yaml"), 3, "in a circle"),
        (HEAD.replace("gdpr-dpa", "[nda, commercial]"), 3, "takes one playbook"),
        (HEAD.replace("extends", "extend"), 3, "Did you mean 'extends'?"),
        (HEAD.replace("version: 2\n", ""), 1, "has no 'version'"),
        ("name: ours\nremove: [audits]\n", 2, "Name one with 'extends'"),
        (HEAD + "remove:\n  - audits\n  - audit\n", 6, "Did you mean 'audits'?"),
        (HEAD + CHANGES.replace("id: extra", "id: audits"), 6, "also under 'remove'"),
        (HEAD + CHANGES.replace("breach-notice", "breach-notise"), 12, "'breach-notice'?"),
        (HEAD + CHANGES.replace("    title: Extra\n", ""), 6, "has no 'title'"),
        (HEAD + CHANGES.replace("48 hours", "soon"), 14, "must be a period"),
        (HEAD + CHANGES.replace("at_most", "atmost"), 14, "Did you mean 'at_most'?"),
        (HEAD + CHANGES.replace("about: [breach], ", ""), 14, "needs 'about'"),
        (HEAD + CHANGES.replace("[breach]", "['breach |']"), 14, "must hold a word"),
        (HEAD + CHANGES.replace("hours}", "hours, at_least: 3 days}"), 14, "Swap them"),
        (HEAD + CHANGES.replace("hours}", "hours, phrase: now}"), 14, "takes one of"),
        (HEAD + CHANGES.replace("transfers: no", "abroad: no"), 11, "no fact 'abroad'"),
        (HEAD + CHANGES.replace("transfers: no", "transfers: false"), 11, "It can be: yes, no"),
        (HEAD + CHANGES.replace("{transfers: no}", "transfers"), 11, "'fact: value' lines"),
        (HEAD + "facts:\n  - {id: size, question: Size, values: [big]}\n", 5, "two or more"),
    ],
    ids=lambda value: str(value)[-24:],
)
def test_a_fault_is_named_with_its_line_in_the_extending_file(load, text, line, cause):
    with pytest.raises(InvalidInput) as caught:
        load(text)
    assert f"ours.yaml, line {line}: " in str(caught.value)
    assert cause in str(caught.value)


@pytest.mark.parametrize(("name", "count"), [("playbooks.md", 5), ("checks.md", 2)])
def test_the_manuals_playbooks_are_valid(load, name, count):
    page = (Path(__file__).parents[3] / "docs" / name).read_text(encoding="utf-8")
    blocks = re.findall(r"^```yaml\n(.*?)^```", page, re.DOTALL | re.MULTILINE)
    assert len({load(block).name for block in blocks}) == count
