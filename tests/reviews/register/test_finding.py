"""Filters and pages, on entries that are written straight into the register."""

from datetime import UTC, datetime, timedelta

import pytest

from paraph.errors import InvalidInput, NotFound
from paraph.reviews.register import queries
from paraph.reviews.register.terms import ContractPeriod
from tests.reviews.register.cases import enter_by_hand
from tests.support.graphs import filing

YEAR, MONTH = ContractPeriod(count=12, unit="month"), ContractPeriod(count=30, unit="day")


def in_days(days):
    return datetime.now(UTC).date() + timedelta(days)


@pytest.fixture
def app(open_app):
    app = open_app(filing())

    def enter(thread_id, **values):
        app.submit("flow", {"report": "Q3"}, thread_id=thread_id)
        enter_by_hand(app, thread_id, **values)

    renews = {"renewal": YEAR, "notice_period": MONTH}
    enter("a", counterparty="Müller & Söhne", governing_law="India", kind="nda", submitter="Sam")
    enter("b", counterparty="Acme 100", expires=in_days(70), outcomes={"cap": "missing"}, **renews)
    enter("c", governing_law="Indiana", expires=in_days(200), outcomes={"cap": "met"}, **renews)
    enter("d", kind="nda, gdpr-dpa", expires=in_days(50), outcomes={"cap": "breached"}, **renews)
    enter("e", counterparty="株式会社山田", expires=in_days(10))
    return app


def listed(app, *text, **wanted):
    """The threads on all pages, of two each."""
    found, after = "", None
    while True:
        page = app.register.find(*text, **wanted, after=after, limit=2)
        found += "".join(entry.thread_id for entry in page.entries)
        if (after := page.next) is None:
            return found


@pytest.mark.parametrize("few", [300, 0], ids=["fetched", "by the index"])
def test_filters(app, paraph_database, monkeypatch, few):
    monkeypatch.setattr(queries, "_FEW", few)
    assert listed(app) == "edcba"
    assert app.register.find(limit=1).total == 5
    assert [listed(app, each) for each in ("SOHNE mull", "山田", "100", "10")] == [
        "a",
        "e",
        "b",
        "",
    ]
    assert listed(app, counterparty="india") == ""
    assert listed(app, governing_law="india") == "a"
    assert (listed(app, kind="NDA"), listed(app, kind="gdpr-dpa")) == ("da", "d")
    assert listed(app, requirement="cap") == "db"
    assert listed(app, requirement="loans.cap", outcome="missing") == "b"
    assert listed(app, notice_within=365) == "dbc"
    assert (listed(app, notice_within=40), listed(app, notice_within=39)) == ("db", "d")
    assert listed(app, notice_within=365, kind="nda") == "d"
    assert listed(app, ends_within=60) == "ed"
    # No worker has run, so the stored dates are those of terms that are over.
    paraph_database.advance(days=365 + 30)
    assert listed(app, notice_within=15) == "b"
    assert app.register.get("e").expired


def test_an_unknown_requirement_is_not_taken_for_a_clean_register(app):
    assert "'capp'" in app.register.find(requirement="capp").note
    assert app.register.find(requirement="cap", outcome="noted").note is None
    for bad in (
        {"outcome": "missing"},
        {"requirement": "cap", "outcome": "bad"},
        {"notice_within": -1},
        {"text": "%%"},
        {"after": "2030-01-01.3"},
        {"limit": 0},
    ):
        with pytest.raises(InvalidInput):
            app.register.find(**bad)


def test_contracts_with_no_cap_are_found_whatever_their_review_said(app):
    for name, cap, outcome in (("f", None, "met"), ("g", None, "missing"), ("h", "$5", "met")):
        app.submit("flow", {"report": "Q3"}, thread_id=name)
        enter_by_hand(app, name, kind="saas", cap=cap, outcomes={"liability-cap": outcome})
    assert listed(app, kind="saas", not_stated="cap") == "gf"
    failing = app.register.find(kind="saas", requirement="liability-cap")
    assert failing.total == 1 and "leaves out 1 contract whose cap is not stated" in failing.note


def test_a_law_is_found_by_any_of_its_names(app):
    for name, law in {"f": "English law", "g": "England and Wales", "h": "New South Wales"}.items():
        app.submit("flow", {"report": "Q3"}, thread_id=name)
        enter_by_hand(app, name, governing_law=law)
    for law in ("England", "english", "England & Wales"):
        assert listed(app, governing_law=law) == "gf"
    assert listed(app, governing_law="Indian") == "a"


def test_it_says_which_term_a_notice_would_end(app):
    app.submit("flow", {"report": "Q3"}, thread_id="f")
    monthly = {
        "renewal": ContractPeriod.read("30 days"),
        "notice_period": ContractPeriod.read("60 days"),
    }
    enter_by_hand(app, "f", expires=in_days(20), **monthly)
    assert app.register.get("f").standing.endswith(
        f"in this term has passed. Notice by {in_days(20)} would end it on {in_days(80)}."
    )


def test_who_sees_what(app):
    app.accounts.add("sam", ["submitter"], actor="setup")
    assert listed(app, actor="sam") == "a"
    with pytest.raises(NotFound):
        app.register.get("b", actor="sam")
    assert listed(app.for_tenant("other")) == ""


def test_erasure_takes_the_words_out_of_the_index(app, sql):
    (mention,) = app.retention.search("Müller")
    assert mention.places == ("register",)
    app.retention.erase("a", reason="Asked.", actor="ada")
    assert listed(app, kind="nda") == "d"
    assert sql("select key from paraph.register_index where key ~ 'muller|sam'") == []
    assert app.audit.verify().ok


@pytest.mark.parametrize("change", ["next_notice = null", "keys = 'status:all'", "content = '{}'"])
def test_a_changed_entry_fails_verification(app, sql, change):
    sql(f"update paraph.register_entries set {change} where review = 'b'")
    (problem,) = app.audit.verify().problems
    assert "The register's entry differs" in problem.message
