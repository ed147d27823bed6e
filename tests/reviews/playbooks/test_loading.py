import codecs

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from pydantic import ValidationError

from paraph.errors import InvalidInput, NotFound
from paraph.playbooks import Playbook, builtin_names, load_playbook

GOOD = """\
name: supply
version: 1
title: Café “supplies”
requirements:
  - id: payment
    title: Payment
    statement: Invoices are paid within a month.
    severity: high
    position: required
"""


@pytest.fixture
def load(tmp_path):
    def load(content):
        path = tmp_path / "policy.yaml"
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return load_playbook(str(path))

    return load


@pytest.mark.parametrize("name", builtin_names())
def test_a_builtin_playbook_explains_every_requirement(name):
    playbook = load_playbook(name)
    assert playbook.name == name
    assert all(r.guidance and r.examples and r.suggested_wording for r in playbook.requirements)


def test_the_nda_playbook_survives_being_stored_as_json():
    playbook = load_playbook("nda")
    restored = Playbook.model_validate(playbook.model_dump(mode="json"))
    assert len(playbook.requirements) == 17
    assert (restored, restored.digest) == (playbook, playbook.digest)


def test_a_stored_playbook_with_a_repeated_id_is_refused(load):
    stored = load(GOOD).model_dump(mode="json")
    with pytest.raises(ValidationError, match="share an id"):
        Playbook.model_validate(stored | {"requirements": stored["requirements"] * 2})


def test_the_digest_follows_content_and_not_layout(load):
    rewrapped = GOOD.replace("Invoices are paid", ">\n      Invoices are\n      paid")
    assert load("# Ours\n" + rewrapped).digest == load(GOOD).digest
    assert load(GOOD.replace("high", "low")).digest != load(GOOD).digest


@pytest.mark.parametrize(
    "saved",
    [
        codecs.BOM_UTF8 + GOOD.encode(),
        GOOD.replace("\n", "\r\n").encode(),
        GOOD.replace("\n", "\r").encode(),
        GOOD.replace("\n", "\r\n").encode("utf-16"),
        codecs.BOM_UTF16_BE + GOOD.encode("utf-16-be"),
        GOOD.encode("utf-16-le"),
        GOOD.encode("cp1252"),
        GOOD.replace("  ", "\N{NO-BREAK SPACE} ").encode(),
        GOOD.replace("é", "e\N{COMBINING ACUTE ACCENT}").encode(),
        GOOD.replace("high", "High").replace("required", "REQUIRED").encode(),
    ],
    ids=range(10),
)
def test_a_playbook_reads_the_same_however_it_was_saved(load, saved):
    assert load(saved) == load(GOOD)


@pytest.mark.parametrize("typed", ["1.10", "no", "010", "2026-01-02", "1e3", "12:30", "null"])
def test_a_value_is_kept_as_typed(load, typed):
    assert load(GOOD.replace("version: 1", f"version: {typed}")).version == typed


def test_an_optional_key_may_be_left_blank(load):
    assert load(GOOD + "    guidance:\n    examples:\n") == load(GOOD)


@pytest.mark.parametrize(
    ("text", "line", "cause"),
    [
        ("", 1, "has no 'name'"),
        ("Just a sentence.", 1, "Start it with 'name:'"),
        (GOOD + "    severity: low\n", 10, "'severity' is already given on line 8"),
        (GOOD + GOOD.split("requirements:\n")[1], 10, "'payment' is already used on line 5"),
        (GOOD.replace("severity", "severty"), 8, "Did you mean 'severity'?"),
        (GOOD.replace("requirements", "Requirements"), 4, "Did you mean 'requirements'?"),
        (GOOD + "    check: {about: [fee], at_most: $2,000,000}\n", 10, "Put it in quotes"),
        (GOOD + "colour: red\n", 10, "A playbook takes: name, version"),
        (GOOD.replace("required", "no"), 9, "cannot be 'no'. Write 'required', 'forbidden'"),
        (GOOD.replace("    severity: high\n", ""), 5, "this requirement has no 'severity'"),
        (GOOD.replace("id: payment", "id: Pay Now"), 5, "lower-case"),
        (GOOD.replace("title: Payment", "title:"), 6, "must not be empty"),
        (GOOD.replace("title: Payment", 'title: "\\e[2J"'), 6, "control characters"),
        (GOOD.replace("title: Payment", "title: Term: a month"), 6, "in quotes"),
        (GOOD.replace("title: Payment", "title: Rule #4"), 6, "would be lost"),
        (GOOD.replace("title: Payment", 'title: "Payment'), 6, "not valid YAML"),
        (GOOD.replace("    title: P", "\ttitle: P"), 6, "not tabs"),
        (GOOD + "    examples:\n      - Term: a month\n", 11, "'examples' takes text"),
        (GOOD + "    examples: Pay monthly.\n", 10, "takes a list"),
        (GOOD + "    examples: &loop [*loop]\n", 10, "alias"),
        (GOOD + '    source: "C:\\U99999999"\n', 10, "single quotes"),
        (GOOD + "  - late fees\n", 10, "Start it with 'id:'"),
        (GOOD.split("  - ")[0], 4, "takes a list"),
        (GOOD + "---\n" + GOOD, 10, "one playbook in each file"),
        (f"```yaml\n{GOOD}```\n", 1, "Remove any ``` lines"),
        ("- " * 2000, 1, "nested too deeply"),
        (b"%PDF-1.7\n\x01\x02", 2, "not plain text"),
    ],
    ids=lambda value: str(value)[-24:],
)
def test_a_fault_is_named_with_its_file_and_line(load, text, line, cause):
    with pytest.raises(InvalidInput) as caught:
        load(text)
    assert f"policy.yaml, line {line}: " in str(caught.value)
    assert cause in str(caught.value)


def test_an_oversized_file_is_refused(load):
    with pytest.raises(InvalidInput, match="too large"):
        load(GOOD + "#" * 1_000_000)


@pytest.mark.parametrize("name", ["ndas", "", "missing/policy.yaml", "a\0b"])
def test_an_unknown_playbook_lists_the_builtin_ones(name):
    with pytest.raises(NotFound, match=r"built-in name: .*nda"):
        load_playbook(name)


def test_any_slip_of_the_hand_gives_a_playbook_or_a_line_number(load):
    @settings(derandomize=True, max_examples=200, deadline=None, database=None)
    @given(
        st.integers(0, len(GOOD)),
        st.integers(0, 9),
        st.text("\n\t -:[]{}&*!|>'\"#%?\\U9", max_size=4),
    )
    def check(at, dropped, typed):
        try:
            assert load(GOOD[:at] + typed + GOOD[at + dropped :]).requirements
        except InvalidInput as error:
            assert ", line " in str(error)

    check()
