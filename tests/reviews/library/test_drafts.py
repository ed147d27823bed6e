"""What an editor is told of a draft."""

import pytest

from paraph import InvalidInput
from paraph.playbooks import FaultyPlaybook, builtin_names, load_playbook
from paraph.reviews.library.drafts import read_draft
from paraph.reviews.playbooks.loading import builtin_path
from tests.reviews.library.cases import STRICTER, VENDORS, publish

MANY = """\
name: Our Policy
version: 1
title: Ours
requirements:
  - id: a
    title: “Notice: in writing”
    statement: One.
  - id: b
    title: Policy #12
    statement: Two.
    position: needed
    severty: high
    when: {size: small}
  - id: c
    title: Three
\tstatement: Three.
  - id: b
    title: Four
    title: Four again
    statement: Four.
    position: required
    severity: low
    fallbacks:
      - approver: counsel
"""


def faults_in(text):
    with pytest.raises(FaultyPlaybook) as refusal:
        read_draft(text, {})
    return {each.line: each.message for each in refusal.value.faults}, len(refusal.value.faults)


def test_every_fault_is_given_once_with_its_line_even_past_faults_of_syntax():
    expected = {
        1: "lower-case",
        6: "Curly quotes",
        9: "'#' starts a comment",
        11: "cannot be 'needed'",
        12: "Did you mean 'severity'?",
        13: "no fact 'size'",
        16: "not tabs",
        17: "already used on line 8",
        19: "already given on line 18",
        24: "needs a 'statement'",
    }
    found, count = faults_in(MANY)
    assert list(found) == list(expected) and count == len(expected)
    assert all(words in found[line] for line, words in expected.items()), found


def test_what_only_follows_from_a_fault_is_left_out():
    unknown_parent = "name: a\nversion: 1\nextends: ndaa\nrequirements:\n  - {id: x, severity: hi}"
    assert list(faults_in(unknown_parent)[0]) == [3, 5]
    assert list(faults_in("name: a\nversion: 1\ntitle: A\nrequirements:\n  - id: a: b")[0]) == [5]


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_a_file_is_read_as_windows_saves_it(encoding):
    text = VENDORS.replace("Vendor agreements", "Société’s “vendors” – €")
    draft = read_draft(text.replace("\n", "\r\n").encode(encoding), {})
    assert (draft.text, draft.playbook.title) == (text, "Société’s “vendors” – €")


def test_curly_quotes_are_refused_where_they_would_match_nothing():
    found, _ = faults_in(VENDORS.replace("{phrase: may audit}", "{governing_law: [“England”]}"))
    assert list(found) == [17] and "Curly quotes" in found[17]


WORDING = "    fallbacks:\n      - wording: >\n          It may audit yearly.\n"


@pytest.mark.parametrize(
    ("typed", "line", "told"),
    [
        (WORDING + "          approver: cfo\n", 21, "'approver:' would be read as part"),
        (WORDING + "          # Never less, says Pia.\n", 21, "a redline would send"),
        ("    comment: |\n      We need this.  # A bluff.\n", 19, "a redline would send"),
        ("    comment: We need this.\n      guidance:A bluff.\n", 19, "'guidance:' would be"),
        ("    fallbacks:\n      1. Yearly\n      2. For cause\n", 19, "as one item"),
        ("    fallbacks:\n      – Yearly\n      – For cause\n", 19, "as one item"),
        ("    fallbacks: [Fees over 50,000, For cause]\n", 18, "a comma ends an item"),
        (WORDING + "        approver: “cfo”\n", 21, "Curly quotes"),
        (WORDING + "      • statement: For cause\n", 21, "a plain hyphen"),
        (WORDING + "        when: {Size: small}\n", 21, "'Size' must be"),
        (WORDING + "    condition: It is small.\n", 21, "belongs to a fallback"),
        ("    suggested_wording: [Customer] may audit.\n", 18, "goes in single quotes"),
        ('    suggested_wording: "Audit" means a visit.\n', 18, "goes in single quotes"),
        ("    fallback:\n      - Yearly\n", 18, "a list under 'fallbacks'"),
        ("    approver: [cfo, counsel]\n", 18, "takes one role"),
    ],
)
def test_a_slip_is_named_alike_in_a_draft_and_in_a_file(tmp_path, typed, line, told):
    (file := tmp_path / "vendors.yaml").write_text(VENDORS + typed, encoding="utf-8")
    for read in (lambda: read_draft(VENDORS + typed, {}), lambda: load_playbook(str(file))):
        with pytest.raises(FaultyPlaybook) as refusal:
            read()
        (fault,) = refusal.value.faults
        assert fault.line == line and told in fault.message


def test_what_only_looks_like_a_slip_is_taken():
    typed = """\
    comment: >  # Ours.
      See order #12.
    # A remark.
    suggested_wording: "On one
      condition: see box # 2."
    fallbacks: ["Fees over 50,000", 1.5 times the fees]
facts: [{id: seats, question: Seats, values: [100,250]}]
"""
    playbook = read_draft(VENDORS + typed, {}).playbook
    audit = playbook.requirements[1]
    assert (audit.comment, len(audit.fallbacks)) == ("See order #12.", 2)
    assert audit.suggested_wording == "On one condition: see box # 2."
    assert playbook.facts[0].values == ("100", "250")
    for name in builtin_names():
        assert read_draft(builtin_path(name).read_bytes(), {}).playbook == load_playbook(name)


def test_what_cannot_be_a_playbook_is_refused():
    for given, told in [(b"#" * 1_000_001, "over 1 MB"), ("\ud800", "not plain text")]:
        with pytest.raises(InvalidInput, match=told):
            read_draft(given, {})


def test_a_valid_draft_gets_its_differences_and_warnings(app):
    app.accounts.add("gail", ["general-counsel"], actor="setup")
    publish(app)
    draft = app.playbooks.check(STRICTER + "    approver: General Counsel\n", actor="pia")
    assert draft.changes == (
        "The playbook: version changed from '1' to '2'.",
        "The requirement 'cover': in its check, "
        "at_least changed from 'USD 1,000,000' to 'USD 2,000,000'.",
        "The requirement 'audit': approver added.",
    )
    assert "+    approver: General Counsel" in draft.difference
    (warning,) = draft.warnings
    assert "Nobody holds the role 'General Counsel'" in warning and "'general-counsel'?" in warning

    reworded = "name: a\nversion: 1\nextends: nda\nrequirements:\n- {id: no-solicitation, %s}"
    (warning,) = app.playbooks.check(reworded % "statement: No poaching.", actor="pia").warnings
    assert warning.startswith("'no-solicitation' loses its precedent")
    assert app.playbooks.check(reworded % "title: No poaching", actor="pia").warnings == ()
