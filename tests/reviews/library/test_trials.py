"""Trying a draft on past reviews."""

from paraph.reviews import Correction
from paraph.storage.tables import TABLES
from tests.reviews.cases import NDA, reader, sign
from tests.reviews.deals.papers import SUPPLY
from tests.reviews.library.cases import STRICTER, VENDORS, contract, publish, review

RENEWAL = """\
  - id: renewal
    title: No renewal
    statement: The agreement renews by itself.
    position: forbidden
    severity: high
"""


def tried(app, text, **options):
    trial = app.playbooks.try_on_reviews(text, **{"actor": "pia"} | options)
    return {c.thread_id: {f.requirement: f for f in c.findings} for c in trial.contracts}


def everything(sql):
    return {t.name: sql(f"select t::text from paraph.{t.name} t order by 1") for t in TABLES}


def test_a_trial_names_what_would_change_and_stores_nothing(app, sql):
    publish(app)
    sign(app, review(app, "low"), "approve")
    review(app, "high", contract("3,000,000"))
    app.fork("low", actor="pia")
    review(app, "other", playbook="nda", force=True)
    before = everything(sql)

    trial = app.playbooks.try_on_reviews(STRICTER, actor="pia")
    ((finding,),) = (each.findings for each in trial.contracts)
    assert (finding.before, finding.after, finding.basis) == ("met", "breached", "check")
    assert "1,500,000" in finding.evidence[0].quote
    assert trial.described() == "Checked 2 reviews under vendors. Now fails: 1. Unchanged: 1."
    assert tried(app, VENDORS) == {}
    assert everything(sql) == before

    pieces = app.playbooks.try_on_reviews(STRICTER, actor="pia", seconds=0)
    assert (pieces.looked_at, pieces.total) == (1, 4) and "not finished" in pieces.described()
    while pieces.next:
        more = app.playbooks.try_on_reviews(STRICTER, actor="pia", after=pieces.next, seconds=0)
        pieces = pieces.followed_by(more)
    assert pieces == trial


def test_a_persons_reading_stands_until_the_question_changes(app):
    publish(app)
    sign(app, review(app, "a"), "approve", {"audit": Correction("absent", "Only in a recital.")})
    assumed = VENDORS.replace("required\n    severity: low", "assumed\n    severity: low")
    found = tried(app, assumed)["a"]["audit"]
    assert (found.before, found.after, found.basis) == ("missing", "met", "corrected")
    assert not found.in_doubt

    found = tried(app, VENDORS.replace("customer may audit", "buyer may audit"))["a"]["audit"]
    assert (found.after, found.basis, found.in_doubt) == ("met", "check", True)
    assert "A person read it as absent" in found.doubts[-1]


def test_what_cannot_be_read_is_no_pass_and_no_model_is_asked(app, monkeypatch):
    publish(app)
    review(app, "a", model=reader())
    monkeypatch.setattr("paraph.models.model.Model.of", None)
    (result,) = app.playbooks.try_on_reviews(VENDORS + RENEWAL, actor="pia").contracts
    assert result.verdict == "needs_reading"
    assert [(each.before, each.after) for each in result.findings] == [(None, "not_assessed")]


def test_a_new_requirement_is_read_as_a_review_would_read_it(app):
    full = app.reviews.start(NDA, thread_id="full").state
    others = ", ".join(each.id for each in full.ranked[1:])
    publish(app, f"name: small\nversion: 1\nextends: nda\nremove: [{others}]")
    app.reviews.start(NDA, playbook="small", thread_id="small")
    found = tried(app, "name: small\nversion: 2\nextends: nda")["small"]
    assert {name: (each.after, each.in_doubt) for name, each in found.items()} == {
        each.id: (each.outcome, full.in_doubt(each)) for each in full.ranked[1:]
    }


def test_fallbacks_and_facts_are_worked_out_again(app):
    def with_fallbacks(*amounts):
        line = '      - {statement: "%s", check: {about: [insurance], at_least: "USD %s"}}\n'
        listed = "".join(line % (each, each) for each in amounts)
        return STRICTER.replace("  - id: audit", f"    fallbacks:\n{listed}  - id: audit")

    publish(app, with_fallbacks("1,000,000"))
    review(app, "a")
    moved = tried(app, with_fallbacks("1,800,000", "1,000,000"))["a"]["cover"]
    assert (moved.fallback_before, moved.fallback, moved.newly_fails) == (1, 2, False)
    lost = tried(app, with_fallbacks("1,800,000"))["a"]["cover"]
    assert (lost.fallback, lost.newly_fails) == (None, True)

    asking = VENDORS + "    when: {small: no}\nfacts:\n  - {id: small, question: Is it small}\n"
    publish(app, asking)
    review(app, "b", contract(more=""), facts={"small": "yes"})
    for text in (VENDORS, asking.replace("Is it small", "Is the vendor small")):
        found = tried(app, text)["b"]["audit"]
        assert (found.before, found.after) == ("not_applicable", "missing")


def test_only_reviews_that_the_user_may_see_are_tried(app):
    app.accounts.add("pia", ["policy", "submitter"], actor="setup")
    publish(app)
    review(app, "hers", actor="pia")
    review(app, "his", actor="sam")
    trial = app.playbooks.try_on_reviews(STRICTER, actor="pia")
    assert [each.thread_id for each in trial.contracts] == ["hers"]
    assert (trial.looked_at, trial.total) == (1, None) and "only what you may see" in trial.notes[0]
    assert tried(app, STRICTER, actor="operator").keys() == {"hers", "his"}


def test_in_a_deal_only_the_playbooks_own_documents_are_read(app):
    publish(app)
    files = [("terms.txt", contract()), ("annex.txt", contract("9,000,000"))]
    assigned = {"terms.txt": "vendors", "annex.txt": SUPPLY}
    app.reviews.start_deal(files, playbooks=assigned, name="Walrus", thread_id="deal")
    ((name, found),) = tried(app, STRICTER)["deal"].items()
    assert (name, found.after, found.evidence[0].document) == ("cover", "breached", "terms.txt")
