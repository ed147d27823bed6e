"""Holding the register to a new version of a playbook."""

from paraph.reviews.register.types import LABELS
from tests.reviews.cases import sign
from tests.reviews.library.cases import VENDORS, contract, publish, review
from tests.reviews.library.test_trials import RENEWAL, everything

FIRST = VENDORS + "    approver: counsel\n"
SECOND = FIRST.replace("1,000,000", "2,000,000")
NO_AUDIT = contract("3,000,000", more="")


def entered(app, thread_id, content, **options):
    run = review(app, thread_id, content, actor="sam", **options)
    for deviation in app.deviations.of(thread_id):
        app.deviations.accept(deviation.gate_id, actor="gina", reason="Fine.", until="life")
    sign(app, run, "approve", actor="rita")
    app.register.add(thread_id, actor="rita")
    app.register.confirm(thread_id, dict.fromkeys(LABELS, "not_stated"), actor="rita")


def checked(app, text):
    publish(app, text)
    trial = app.playbooks.check_register("vendors", actor="rita")
    return {
        each.thread_id: (each.verdict, {f.requirement: f.covered for f in each.findings})
        for each in trial.contracts
    }


def test_it_lists_what_fails_or_needs_reading_with_its_waivers_and_alters_nothing(
    app, sql, monkeypatch
):
    publish(app, FIRST)
    entered(app, "low", contract())
    entered(app, "high", contract("3,000,000"))
    entered(app, "waived", NO_AUDIT)
    entered(app, "other", contract(), playbook="nda", force=True)
    review(app, "unsigned")

    assert checked(app, SECOND) == {
        "waived": ("still_fails", {"audit": True}),
        "low": ("newly_fails", {"cover": False}),
    }
    assert checked(app, FIRST + RENEWAL)["high"] == ("needs_reading", {"renewal": None})
    for text in (
        FIRST.replace("counsel", "board"),
        FIRST + "    waivable: no\n",
        FIRST.replace("phrase: may audit", "phrase: may inspect"),
    ):
        assert checked(app, text)["waived"] == ("newly_fails", {"audit": False})

    before, verdict = everything(sql), app.audit.verify()
    whole = app.playbooks.check_register("vendors", actor="rita", number=2)
    assert (whole.checked, whole.looked_at, whole.total, whole.next) == (3, 4, 4, None)
    monkeypatch.setattr("paraph.reviews.library.trials.running._AT_A_TIME", 3)
    options = {"actor": "rita", "number": 2, "seconds": 0}
    pieces = app.playbooks.check_register("vendors", **options)
    assert pieces.looked_at == 1
    while pieces.next:
        more = app.playbooks.check_register("vendors", after=pieces.next, **options)
        pieces = pieces.followed_by(more)
    assert pieces == whole
    assert everything(sql) == before and verdict.ok and app.audit.verify() == verdict

    app.accounts.add("pia", ["policy"], actor="setup")
    hers = app.playbooks.check_register("vendors", actor="pia")
    assert (hers.contracts, hers.total) == ((), 0) and "only what you may see" in hers.notes[0]
