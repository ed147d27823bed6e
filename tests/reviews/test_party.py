"""The side that we are, from the intake to the findings and on to later versions."""

import json

import pytest

from paraph import InvalidInput
from paraph.playbooks import load_playbook
from paraph.reviews import Correction, DocumentRefused
from paraph.reviews.contract.sides import takes_a_side
from paraph.reviews.findings import Account, Doubt
from paraph.reviews.phrases import certainty
from paraph.reviews.workflow.findings import combined
from tests.reviews.cases import findings, outcomes, playbook, requirement, sign

HIRE = """\
HIRE AGREEMENT

This agreement is between Oak Plant Ltd (the "Owner") and Elm Farms LLC (the "Hirer").

1. The Owner may cancel the hire at any time.

2. The tractor stays on the farm.
"""
CANCEL = requirement("cancel", "A party may cancel.", whose="ours", check={"phrase": "cancel"})
FARM = requirement("farm", "It stays on the farm.", check={"phrase": "on the farm"})
POLICY = playbook(CANCEL, FARM)


def start(app, text=HIRE, **options):
    return app.reviews.start(text.encode(), **{"name": "hire.txt", "playbook": POLICY} | options)


def test_the_side_decides_the_finding_and_the_thread(app):
    unsaid, hirer, owner = (start(app, party=each) for each in (" ", "elm farms", "OWNER"))
    assert [run.state.party for run in (unsaid, hirer, owner)] == [None, "Hirer", "Owner"]
    assert len({run.thread_id for run in (unsaid, hirer, owner)}) == 3
    assert start(app, party="the hirer").thread_id == hirer.thread_id
    assert "--party" in findings(unsaid)["cancel"].doubts[0].reason
    assert outcomes(hirer) == {"cancel": "missing", "farm": "met"}
    ours = findings(owner)["cancel"]
    assert (ours.outcome, ours.parties, ours.doubts) == ("met", ("Owner",), ())
    assert app.replay(hirer.thread_id).identical


def test_a_name_that_is_no_party_is_refused_with_those_that_are(app):
    with pytest.raises(DocumentRefused, match=r"Owner \(Oak Plant Ltd\), Hirer \(Elm Farms LLC\)"):
        start(app, party="Ash")
    for bad in ("a\0b", "x" * 201, 7):
        with pytest.raises(InvalidInput, match="printable"):
            start(app, party=bad)
    assert app.runs() == []


def test_a_name_is_taken_on_trust_where_no_parties_can_be_read(app):
    run = start(app, "1. Oak may cancel.\n\n2. It stays on the farm.\n", party="Ash")
    assert run.state.party == "Ash"
    assert [bool(findings(run)[name].doubts) for name in ("cancel", "farm")] == [True, False]


def test_a_new_version_and_a_what_if_keep_the_side(app):
    first = start(app, party="Hirer")
    renamed = start(app, HIRE.replace("Hirer", "Farmer"), revises=first.thread_id)
    assert (renamed.state.party, outcomes(renamed)["cancel"]) == ("Farmer", "missing")
    kept = app.fork(first.thread_id, playbook=playbook(CANCEL), actor="ann")
    turned = app.fork(first.thread_id, party="Oak Plant", actor="ann")
    assert (kept.state.party, outcomes(kept)["cancel"]) == ("Hirer", "missing")
    assert (turned.state.party, outcomes(turned)["cancel"]) == ("Owner", "met")
    with pytest.raises(DocumentRefused):
        app.fork(first.thread_id, party="Ash", actor="ann")


@pytest.mark.parametrize(
    ("before", "options", "carried"),
    [
        ("Owner", {}, {"cancel", "farm"}),
        ("Owner", {"party": "Oak Plant Ltd"}, {"cancel", "farm"}),
        ("Owner", {"party": "Hirer"}, set()),
        (None, {"party": "Hirer"}, {"farm"}),
        ("Owner", {"playbook": playbook(CANCEL | {"whose": "theirs"}, FARM)}, {"farm"}),
    ],
)
def test_a_correction_carries_over_only_for_the_same_side(app, before, options, carried):
    first = start(app, party=before)
    corrections = {
        name: Correction("contradicted", "It says otherwise.", clause=clause)
        for name, clause in (("cancel", "1"), ("farm", "2"))
    }
    sign(app, first, "reject", corrections)
    second = start(app, f"{HIRE}\n3. Fuel is extra.\n", revises=first.thread_id, **options)
    assert {name for name, each in findings(second).items() if each.carried_from} == carried


def test_a_built_in_requirement_takes_no_side_until_one_is_named():
    (cap,) = (r for r in load_playbook("commercial").requirements if r.id == "liability-cap")
    assert (takes_a_side(cap, None), takes_a_side(cap, "Hirer")) == (False, True)
    assert takes_a_side(cap.model_copy(update={"title": "Our own cap"}), None)


@pytest.mark.parametrize("order", [1, -1])
def test_a_dossier_takes_a_deletion_into_account(app, order):
    files = [("hire.txt", HIRE.encode()), ("change.txt", b"VARIATION\n\n1. Clause 2 is deleted.")]
    run = app.reviews.start_dossier(files[::order], playbook=POLICY, party="Owner")
    assert outcomes(run) == {"cancel": "met", "farm": "missing"}
    cancel, farm = findings(run)["cancel"], findings(run)["farm"]
    assert (cancel.exact, cancel.parties, cancel.doubts) == (True, ("Owner",), ())
    assert "change.txt, clause 1 deletes" in farm.rationale
    shown = [(each.kind, each.evidence.document) for each in farm.references]
    assert shown == [("clause", "hire.txt"), ("amendment", "change.txt")]


def test_an_absence_from_a_dossier_keeps_every_documents_doubts():
    doubts = [Doubt(check="entailment", reason=name) for name in "ab"]
    accounts = [
        Account(reading="absent", confidence=1, rationale="", doubts=(d,), document=d.reason)
        for d in doubts
    ]
    assert combined(accounts, [1, 1]).doubts == tuple(doubts)


def test_the_command_takes_a_party(command, tmp_path):
    (tmp_path / "hire.txt").write_text(HIRE)
    arguments = "review", tmp_path / "hire.txt", "--playbook", "commercial", "--force", "--party"
    assert "Hirer (Elm Farms LLC)" in " ".join(command(*arguments, "Ash", code=2).stderr.split())
    started = command(*arguments, "elm farms llc", "--json").stdout
    assert '"party": "Hirer"' in json.dumps(json.loads(started))
    forked = command("fork", json.loads(started)["thread_id"], "--party", "owner", "--json").stdout
    assert '"party": "Owner"' in json.dumps(json.loads(forked))


def test_a_clause_that_does_not_count_is_shown_with_no_certainty(app, command):
    run = start(app, party="Hirer")
    said = {name: certainty(run.state, each) for name, each in findings(run).items()}
    assert said == {"cancel": "the clause found does not count", "farm": "exact check"}
    assert "absent, the clause found does not count" in command("show", run.thread_id).stdout
