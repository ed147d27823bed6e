"""Which of a requirement's positions a contract meets, and who may accept it there."""

import json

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


def test_no_fallback_is_found_if_another_sentence_takes_up_its_figure(app):
    cases = {
        "That sum is halved after a year.": None,
        "1.1 Renewals\n\n1.2 This amount falls by half on renewal.": None,
        "2. Vendor shall paint.\n\n3. The sum in clause 1 is halved after a year.": None,
        "2. The amount due is on each invoice.": 1,
        "Vendor shall show its certificate.\n\n2. Clause 1 survives termination.": 1,
    }
    for rest, expected in cases.items():
        found = findings(start(app, insured("1,000,000") + rest))["cover"]
        assert (found.outcome, found.fallback) == ("breached", expected), rest


def test_wording_meets_a_fallback_only_whole_and_unqualified(app):
    cases = {
        f"2. {AUDIT}": 1,
        f"2. Records. {AUDIT.upper()}": 1,
        f"2. {AUDIT[:-1]}, if Vendor agrees.": None,
        f"2. {AUDIT} This does not apply to financial records.": None,
        f"2. It is not agreed that {AUDIT}": None,
        f"2. Records: {AUDIT}": 1,
        f"No {AUDIT}": None,
        f"2. If Customer buys Premium:\n\n(a) {AUDIT}": None,
        f"2. {AUDIT[:-1]}:\n\n(a) if Vendor agrees; and\n\n(b) for a fee.": None,
        f"2. The next sentence is for banks alone. {AUDIT}": None,
        f"2. Nothing in this Agreement means that\n{AUDIT}": None,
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


def test_a_period_of_a_rate_is_the_fallbacks_own_and_a_notice_is_no_term(app):
    late, term = {"about": ["late", "interest"]}, {"about": ["renew*", "term*"]}
    interest = requirement(
        "interest",
        "Late interest is at most 0.5% a month.",
        check=late | {"at_most": "0.5%"},
        fallbacks=[{"statement": "Up to 12% a year", "check": late | {"at_most": "12%"}}],
    )
    renewal = requirement(
        "renewal",
        "The agreement renews by itself.",
        position="forbidden",
        check={"phrase": "automatically renew"},
        fallbacks=[{"statement": "A year at a time", "check": term | {"at_most": "1 year"}}],
    )
    text = "1. Late payments bear interest at {} per month.\n\n"
    text += "2. This Agreement will automatically renew {}."
    same = "for the same term unless a party gives notice 30 days before the term ends"
    for rate, length, expected in (("1%", "for one-year terms", 1), ("3%", same, None)):
        found = findings(start(app, text.format(rate, length), playbook(interest, renewal)))
        assert [(f.outcome, f.fallback) for f in found.values()] == [("breached", expected)] * 2


def test_wording_does_not_excuse_another_clause_or_fill_its_own_blank(app):
    ours, blank = "Delaware law governs this Agreement.", "Notice is due in [ten] days."
    fallback = {"wording": ours, "check": {"governing_law": "Delaware"}}
    law = requirement("law", "Ohio law.", check={"governing_law": "Ohio"}, fallbacks=[fallback])
    policy = playbook(law, RECORDS | {"fallbacks": [{"wording": blank}]})
    other = "3. If Customer is in Asia, this Agreement is governed by the laws of Singapore."
    for more, expected in (("", 1), (other, None)):
        found = findings(start(app, f"1. {ours}\n\n2. {blank}\n\n{more}", policy))
        assert (found["law"].fallback, found["records"].fallback) == (expected, None)


def test_our_wording_is_found_where_it_came_back_inside_a_paragraph(app):
    text = "1. Records. {} Each party bears its own costs.{}\n\n2. Vendor shall paint the {}.\n"
    first = start(app, text.format("Vendor keeps its books to itself.", "", "fence"))

    def after(earlier, more="", painted="fence"):
        run = start(app, text.format(AUDIT, more, painted), revises=earlier.thread_id)
        return run, findings(run)["records"].fallback

    accepted, number = after(first)
    assert (number, after(accepted, painted="gate")[1]) == (1, 1)
    assert app.replay(accepted.thread_id).identical
    # What they added stays in the way, also in a later version where it is no longer new.
    more = " An inspection costs USD 90,000."
    altered, number = after(first, more)
    assert (number, after(altered, more, "gate")[1]) == (None, None)


@pytest.mark.parametrize(
    ("theirs", "ours", "expected"),
    [
        ("fallback: A", "fallbacks: [B, C]", ["B", "C"]),
        ("fallbacks: [A, B]", "fallback: C", ["C"]),
        ("fallback: A", "fallbacks:", []),
        ("fallbacks: [A]\n    waivable: no", "waivable:", ["A"]),
    ],
)
def test_an_extending_playbook_replaces_or_clears_fallbacks(tmp_path, theirs, ours, expected):
    for name, parent, keys in (("base", "commercial", theirs), ("ours", "base.yaml", ours)):
        head = f"name: {name}\nversion: 1\nextends: {parent}\nrequirements:\n  - id: liability-cap"
        (tmp_path / f"{name}.yaml").write_text(f"{head}\n    {keys}\n")
    requirements = load_playbook(str(tmp_path / "ours.yaml")).requirements
    (cap,) = (each for each in requirements if each.id == "liability-cap")
    assert ([each.statement for each in cap.all_fallbacks], cap.waivable) == (expected, True)


def test_a_stored_requirement_whose_approver_is_prose_still_opens():
    prose = "the general counsel" + ", or else her deputy" * 10
    old = requirement("a", "A.", fallback="Less.", approver=prose)
    stored = Requirement.model_validate_json(json.dumps(old))
    assert stored.approver == prose
    with pytest.raises(ValueError, match="the name of one role"):
        Requirement(**old)


@pytest.mark.parametrize("key", ["fallback", "fallbacks"])
@pytest.mark.parametrize(
    ("typed", "count"), [("None.", 0), ("no", 0), ("N/A", 0), ("No cap on data claims", 1)]
)
def test_a_fallback_of_none_is_no_fallback(tmp_path, key, typed, count):
    (file := tmp_path / "own.yaml").write_text(
        "name: own\nversion: 1\ntitle: Own\nrequirements:\n"
        "  - id: cap\n    title: Cap\n    statement: There is a cap.\n"
        f"    position: required\n    severity: high\n    {key}: {typed}\n"
    )
    assert len(load_playbook(file).requirements[0].all_fallbacks) == count
