"""Which of a requirement's positions a contract meets, and who may accept it there."""

import pytest

from paraph import InvalidInput
from paraph.playbooks import Requirement, load_playbook
from paraph.reviews import Correction
from paraph.reviews.positions import approver_of, standing_of
from tests.reviews.cases import findings, playbook, requirement

SIZE = {"id": "size", "question": "How large?", "values": ["small", "large"]}
AUDIT = "Customer may inspect the records once a year."


def cover(at_least):
    return {"about": ["insurance"], "at_least": f"USD {at_least:,}"}


COVER = requirement(
    "cover",
    "The vendor keeps insurance of at least USD 2,000,000.",
    check=cover(2_000_000),
    fallbacks=[
        {"statement": "One million", "check": cover(1_000_000)},
        {"statement": "Half a million", "check": cover(500_000), "when": {"size": "small"}},
        "A parent's guarantee",
    ],
)
RECORDS = requirement(
    "records",
    "The customer may audit at any time.",
    check={"phrase": "audit at any time"},
    fallbacks=[{"wording": AUDIT}],
)
POLICY = playbook(COVER, RECORDS, facts=[SIZE])


def insured(amount):
    return f"1. Vendor shall maintain insurance of at least USD {amount}.\n\n"


def start(app, text, policy=POLICY, **options):
    return app.reviews.start(text.encode(), name="terms.txt", playbook=policy, **options)


def test_a_failure_meets_the_best_fallback_that_is_on_offer(app):
    cases = [
        (insured("2,000,000"), {}, ("met", None)),
        (insured("1,500,000"), {"size": "small"}, ("breached", 1)),
        (insured("500,000"), {"size": "small"}, ("breached", 2)),
        (insured("500,000"), {"size": "large"}, ("breached", None)),
        (insured("500,000"), {}, ("breached", None)),
        (insured("100,000"), {"size": "small"}, ("breached", None)),
        ("1. Vendor shall paint the fence.", {"size": "small"}, ("missing", None)),
    ]
    for text, facts, expected in cases:
        run = start(app, text, facts=facts)
        found = findings(run)["cover"]
        assert (found.outcome, found.fallback) == expected, (text, facts)
    assert app.replay(start(app, insured("1,500,000")).thread_id).identical


def test_an_annex_that_falls_shorter_takes_the_fallback_away(app):
    files = [("a.txt", insured("1,000,000").encode()), ("b.txt", insured("50,000").encode())]
    found = findings(app.reviews.start_dossier(files, name="deal", playbook=POLICY))["cover"]
    assert (found.outcome, found.fallback) == ("breached", None)


def test_wording_meets_a_fallback_only_whole_and_unqualified(app):
    cases = {
        f"2. {AUDIT}": 1,
        f"2. Records. {AUDIT.upper()}": 1,
        f"2. {AUDIT[:-1]}, if Vendor agrees.": None,
        f"2. {AUDIT} This does not apply to financial records.": None,
        f"2. It is not agreed that {AUDIT}": None,
        f"☐ {AUDIT}\n\n☒ Customer may not inspect anything.": None,
    }
    for clause, expected in cases.items():
        found = findings(start(app, insured("2,000,000") + clause))["records"]
        assert (found.outcome, found.fallback) == ("missing", expected), clause
        assert [each.kind for each in found.references] == ["fallback"] * bool(expected)


def test_a_person_names_a_fallback_and_it_carries_to_the_next_version(app):
    text = insured("1,000,000") + "2. Vendor shall paint the fence.\n"
    gate = start(app, text).gates[0]

    def edits(reading, fallback=None):
        return app.reviews.edits(gate.id, {"cover": Correction(reading, "So.", fallback=fallback)})

    assert edits("contradicted")["findings"][0].fallback is None
    refused = [("stated", 1, "only a failure"), ("absent", 2, "size is small"), ("absent", 4, "no")]
    for reading, number, why in refused:
        with pytest.raises(InvalidInput, match=why):
            edits(reading, number)
    raw = [each.model_copy(update={"fallback": 9}) for each in edits("absent")["findings"]]
    with pytest.raises(InvalidInput, match="no fallback 9"):
        app.decide(gate.id, "reject", actor="ann", edits={"findings": raw})

    app.decide(gate.id, "reject", actor="ann", edits=edits("contradicted", 3))
    later = text.replace("fence", "gate")
    assert findings(start(app, later, revises=gate.thread_id))["cover"].fallback == 3
    other = COVER | {"fallbacks": [*COVER["fallbacks"][:2], "A deposit"]}
    run = start(app, later, playbook(other, facts=[SIZE]), revises=gate.thread_id)
    assert (findings(run)["cover"].corrected_from, findings(run)["cover"].fallback) == (
        "contradicted",
        None,
    )


@pytest.mark.parametrize(
    ("own", "of_fallbacks", "expected"),
    [
        ("gc", ["counsel", ""], ["counsel", "gc", "gc"]),
        ("", ["counsel", ""], ["counsel", "counsel", "counsel"]),
        ("", ["", "cfo"], [None, "cfo", "cfo"]),
        ("", ["", ""], [None, None, None]),
    ],
)
def test_a_worse_position_never_needs_less_authority(own, of_fallbacks, expected):
    fallbacks = [{"statement": "Less.", "approver": role} for role in of_fallbacks]
    policy = Requirement(**requirement("a", "A.", approver=own, fallbacks=fallbacks))
    assert [approver_of(policy, number) for number in (1, 2, None)] == expected


def test_what_cannot_be_waived_is_acceptable_only_at_a_fallback(app):
    strict = playbook(COVER | {"waivable": False}, facts=[SIZE])
    standings = [
        standing_of(strict.requirements[0], findings(start(app, insured(sum_), strict))["cover"])
        for sum_ in ("1,000,000", "10,000")
    ]
    assert [(each.level, each.acceptable) for each in standings] == [
        ("fallback", True),
        ("none", False),
    ]


@pytest.mark.parametrize(
    ("keys", "fault"),
    [
        ("fallbacks:\n      - wordng: Less.", "line 7.*Did you mean 'wording'"),
        ("fallbacks:\n      - approver: cfo", "line 7.*this fallback needs a 'statement'"),
        ("fallbacks:\n      - {statement: A, when: {size: big}}", "line 7.*no fact 'size'"),
        ("fallbacks:\n      - {statement: A, check: {at_least: 3 days}}", "line 7.*needs 'about'"),
        ("fallbacks: [A]\n    fallback: B", "both 'fallback' and 'fallbacks'"),
        ("waivable: perhaps", "line 6.*Write yes or no"),
    ],
)
def test_a_faulty_fallback_is_refused_at_its_line(tmp_path, keys, fault):
    path = tmp_path / "ours.yaml"
    head = "name: ours\nversion: 1\nextends: commercial\nrequirements:\n  - id: liability-cap\n"
    path.write_text(f"{head}    {keys}\n")
    with pytest.raises(InvalidInput, match=fault):
        load_playbook(str(path))
