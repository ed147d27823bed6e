import json
import zipfile

import pytest

from paraph import InvalidInput, NotFound
from paraph.playbooks import Playbook
from paraph.reviews import Correction
from paraph.reviews.deals.combining import combined, facts_in_deal
from paraph.reviews.deals.parts import parts_of
from paraph.reviews.learning.signed import signed_documents
from paraph.testing.models import ScriptedModel
from tests.reviews.cases import (
    LOAN,
    LOANS,
    NDA,
    findings,
    outcomes,
    reads,
    released,
    review,
    sign,
)
from tests.reviews.deals.papers import (
    ASSIGNED,
    BAA,
    DPA,
    PRIVACY,
    SUPPLY,
    TERMS,
    deal,
    files,
    phrase,
)
from tests.reviews.deviations import vendor

OUTCOMES = {
    "supply.notice": "met",
    "supply.audit": "missing",
    "supply.insurance": "met",
    "privacy.notice": "missing",
    "privacy.audit": "met",
    "privacy.safeguards": "missing",
}


def test_a_requirement_is_read_only_in_its_own_documents_under_one_sign_off(app, tmp_path):
    run = deal(app)
    assert (outcomes(run), len(app.queue())) == (OUTCOMES, 1)
    assert any(each.startswith("prices.txt: It is held to no") for each in run.state.warnings)
    assert deal(app).thread_id == run.thread_id

    # A person may find the answer in another of the deal's documents.
    mine = {"privacy.notice": Correction("stated", "See there.", clause="2", document="terms.txt")}
    done = sign(app, run, "approve", mine)
    page, data = released(done)
    listed = {
        f["requirement"]: (f["playbook"], f["documents"]) for f in json.loads(data)["findings"]
    }
    assert listed["privacy.notice"] == ("privacy", ["dpa.txt"])
    assert "Privacy · dpa.txt" in page
    assert app.replay(run.thread_id).identical
    app.audit.export(tmp_path / "pack.zip", run.thread_id, actor="ada")
    with zipfile.ZipFile(tmp_path / "pack.zip") as pack:
        (name,) = (each for each in pack.namelist() if each.endswith("playbooks/privacy.yaml"))
        assert b"id: safeguards" in pack.read(name)


def test_its_findings_precedent_and_lessons_are_those_of_the_playbook_alone(app):
    def grounds(each):
        quotes = [(quote.start, quote.end) for quote in each.evidence]
        return each.id, each.outcome, each.confidence, each.rationale, quotes, each.caveats

    given = [("nda.md", NDA.read_bytes()), *files(dpa=DPA)]
    run = app.reviews.start_deal(given, playbooks={"nda.md": "nda", "dpa.txt": PRIVACY})
    part, _ = parts_of(run.state, app.reviews.playbook(run.thread_id))
    sign(app, run, "reject")
    alone = app.reviews.start(NDA).state
    assert list(map(grounds, part.review.ranked)) == list(map(grounds, alone.ranked))
    assert alone.precedent["return-or-destroy"][0].thread_id == run.thread_id
    (signed,) = signed_documents(app._engine.database, app.tenant, part.playbook)
    assert signed.example.document.name == "nda.md"
    assert "return-or-destroy" in signed.example.labels
    again = app.reviews.start_deal(given, playbooks={"nda.md": "nda", "dpa.txt": ()})
    assert "nda.return-or-destroy" in again.state.precedent


def test_a_chat_model_is_asked_what_it_would_be_asked_alone(app):
    def listening(asked):
        return ScriptedModel(lambda told: asked.add(tuple(m.content for m in told)) or reads(told))

    alone, in_deal = set(), set()
    review(app, model=listening(alone))
    assigned = {"loan.txt": LOANS, "dpa.txt": PRIVACY}
    run = app.reviews.start_deal(
        files(loan=LOAN, dpa=DPA), playbooks=assigned, model=listening(in_deal)
    )
    assert in_deal == alone
    assert outcomes(run)["loans.depot"] == "met"
    app.decide(run.gates[0].id, "revise", actor="officer", comment="Look again.")
    assert outcomes(app.resume(run.thread_id)) == outcomes(run)
    assert app.replay(run.thread_id).identical
    again = app.reviews.reassess(run.thread_id, actor="officer", model="builtin")
    assert outcomes(again)["loans.depot"] == "not_assessed"
    assert again.state.reviewer.unlearned == ("loans.depot", "loans.insured")


def test_another_document_raises_a_doubt_and_changes_no_reading(app):
    amendment = "Amendment No. 1\n\n1. Clause 4 of the Master Services Agreement is deleted.\n"
    given = files(terms=TERMS, dpa=DPA, amendment=amendment)
    run = app.reviews.start_deal(given, playbooks=ASSIGNED | {"amendment.txt": None})
    (doubted,) = run.state.doubtful_passes
    assert (doubted.id, outcomes(run)) == ("supply.insurance", OUTCOMES)
    assert doubted.doubts[0].evidence[0].document == "amendment.txt"


def test_nothing_is_absent_under_any_playbook_while_a_file_in_a_zip_is_unread(app, tmp_path):
    with zipfile.ZipFile(tmp_path / "walrus.zip", "w") as parcel:
        for name, content in (*files(dpa=DPA, terms=TERMS), ("annex.pdf", b"%PDF-1.7 torn")):
            parcel.writestr(name, content)
    run = app.reviews.start_deal(tmp_path / "walrus.zip", playbooks=ASSIGNED)
    expected = {name: each.replace("missing", "not_assessed") for name, each in OUTCOMES.items()}
    assert outcomes(run) == expected
    assert app.replay(run.thread_id).identical


def test_an_amendment_that_is_kept_for_context_takes_a_fallback_away(app):
    fallbacks = [{"wording": "Each party shall keep insurance."}]
    policy = SUPPLY.model_dump() | {"requirements": [phrase("bond", fallbacks=fallbacks)]}
    amendment = "Amendment No. 1\n\nClause 4 of the Master Services Agreement is deleted.\n"
    for other, expected in ((DPA, 1), (amendment, None)):
        assigned = {"terms.txt": Playbook(**policy), "other.txt": ()}
        run = app.reviews.start_deal(files(terms=TERMS, other=other), playbooks=assigned)
        assert findings(run)["supply.bond"].fallback == expected


def test_each_document_has_its_own_name_for_our_side(app):
    given, assigned = files(terms=TERMS, dpa=DPA, baa=BAA), ASSIGNED | {"baa.txt": PRIVACY}
    run = app.reviews.start_deal(given, playbooks=assigned, party="Customer")
    assert [each.party for each in run.state.documents] == [
        "Customer",
        "Controller",
        "Covered Entity",
    ]
    with pytest.raises(InvalidInput, match=r"'Tenant' is not a party to dpa\.txt"):
        app.reviews.start_deal(given, playbooks=assigned, parties={"dpa.txt": "Tenant"})


def test_a_fact_goes_by_its_own_name_only_where_that_means_one_thing():
    both = combined([SUPPLY, PRIVACY])
    assert facts_in_deal(both, {"abroad": "n", "supply.abroad": "yes"}) == {
        "supply.abroad": "yes",
        "privacy.abroad": "no",
    }
    fact = SUPPLY.facts[0].model_copy(update={"question": "Is the vendor abroad?"})
    differing = combined([SUPPLY.model_copy(update={"facts": (fact,)}), PRIVACY])
    with pytest.raises(InvalidInput, match=r"supply\.abroad and privacy\.abroad"):
        facts_in_deal(differing, {"abroad": "no"})


def test_long_and_dotted_names_give_ids_that_are_valid_and_distinct():
    def named(name, *ids):
        requirements = [phrase("x") | {"id": each} for each in ids]
        return Playbook(name=name, version="1", title="T", requirements=requirements)

    long = "a" * 79
    both = combined(
        [named("a", "b.c"), named("a.b", "c"), named(f"{long}a", f"{long}1", f"{long}2")]
    )
    assert type(both).model_validate_json(both.model_dump_json()) == both
    assert len({each.id for each in both.requirements}) == 4


def test_a_what_if_replaces_one_playbook_or_a_fact(app):
    run = deal(app, facts={"abroad": "no"})
    assert outcomes(run)["privacy.safeguards"] == "not_applicable"
    lenient = PRIVACY.model_copy(update={"name": "lean", "requirements": PRIVACY.requirements[1:]})
    varied = outcomes(app.fork(run.thread_id, actor="ann", playbook=lenient))
    assert {name: varied[name] for name in varied if not name.startswith("supply")} == {
        "lean.audit": "met",
        "lean.safeguards": "not_applicable",
    }
    abroad = app.fork(run.thread_id, actor="ann", facts={"privacy.abroad": "yes"})
    assert outcomes(abroad) == OUTCOMES
    with pytest.raises(InvalidInput, match="not a version of one of the deal's"):
        app.fork(run.thread_id, actor="ann", playbook="nda")


def test_a_document_that_does_not_come_back_is_carried_over_with_its_corrections(app):
    mine = {"privacy.notice": Correction("stated", "The annex that I have on paper has it.")}
    first = sign(app, deal(app, party="Acme"), "reject", mine)
    terms = f"{TERMS}\n7. Provider shall allow an audit.\n"
    second = app.reviews.start(terms.encode(), name="their-v2.txt", revises=first.thread_id)
    state = second.state
    assert [(d.name, d.playbooks, d.party, d.carried_from) for d in state.documents[:2]] == [
        ("their-v2.txt", ("supply",), "Customer", None),
        ("dpa.txt", ("privacy",), "Controller", first.thread_id),
    ]
    assert state.name == "Walrus"
    assert any(each.startswith("dpa.txt: It did not come back") for each in state.warnings)
    assert state.progress_of(findings(second)["supply.audit"]) == "fixed"
    assert findings(second)["privacy.notice"].carried_from == first.thread_id

    # The names are swapped, and the playbooks go by what the documents say.
    third = app.reviews.start_deal(
        files(dpa=terms, terms=DPA), revises=second.thread_id, leave_out=["prices.txt"]
    )
    held = {each.name: each.playbooks for each in third.state.documents}
    assert held == {"dpa.txt": ("supply",), "terms.txt": ("privacy",)}
    with pytest.raises(InvalidInput, match=r"baa\.txt \(suggested: hipaa-baa\)"):
        app.reviews.start_dossier(files(baa=BAA), revises=third.thread_id)


def test_a_version_that_drops_a_documents_playbook_says_so(app):
    run = deal(app, revises=deal(app).thread_id, playbooks={"dpa.txt": ()})
    (told,) = (each for each in run.state.warnings if "earlier version was held" in each)
    assert told.startswith("dpa.txt: Its earlier version was held to privacy, and this one is not.")


def test_an_ordinary_review_can_grow_into_a_deal(app):
    first = review(app, TERMS, name="terms.txt", playbook=SUPPLY, facts={"abroad": "no"})
    sign(app, first, "reject", {"insurance": Correction("absent", "It names no sum.")}, actor="ann")
    second = app.reviews.start_deal(
        files(terms=TERMS, dpa=DPA), playbooks={"dpa.txt": PRIVACY}, revises=first.thread_id
    )
    assert second.state.facts == {"supply.abroad": "no"}
    assert second.state.progress_of(findings(second)["supply.audit"]) == "remaining"
    assert findings(second)["supply.insurance"].carried_from == first.thread_id


@pytest.mark.parametrize(
    ("options", "told"),
    [
        ({"playbooks": ASSIGNED}, r"nobody has confirmed the playbooks of prices\.txt"),
        ({"playbooks": {"dpa.pdf": "nda"}}, r"no document 'dpa\.pdf'\. Name one of terms\.txt"),
        ({"playbooks": dict.fromkeys([*ASSIGNED, "prices.txt"])}, "nothing to review"),
        ({"playbooks": ["nda"]}, "as a dict"),
        ({"playbooks": {"dpa.txt": "hipaa-baa"}, "accept_suggestions": True}, "does not look like"),
        ({"leave_out": ["dpa.txt"]}, "no document of an earlier version"),
    ],
)
def test_bad_input_is_refused_and_nothing_is_stored(app, options, told):
    with pytest.raises(InvalidInput, match=told):
        deal(app, **options)
    assert app.runs() == []


def test_a_fallback_goes_by_its_own_playbooks_facts_and_to_its_approver(app):
    fallback = vendor.INSURED["fallbacks"][0] | {"when": {"small": "yes"}}
    policy = Playbook(
        name="vendor",
        version="1",
        title="Vendors",
        facts=[{"id": "small", "question": "Is it a small deal?"}],
        requirements=[vendor.INSURED | {"fallbacks": [fallback]}],
    )
    given = [*files(dpa=DPA), ("terms.txt", vendor.terms("1,500,000"))]
    assigned = {"dpa.txt": PRIVACY, "terms.txt": policy}
    run = app.reviews.start_deal(given, playbooks=assigned, facts={"small": "yes"}, actor="sam")
    assert findings(run)["vendor.insured"].fallback == 1
    assert [(each.requirement, each.role) for each in app.deviations.of(run.thread_id)] == [
        ("vendor.insured", "legal")
    ]


def test_a_requirement_without_its_playbook_is_told_its_ids_in_the_deal(app):
    with pytest.raises(NotFound, match=r"it is 'supply\.audit' or 'privacy\.audit'"):
        app.reviews.edits(deal(app).gates[0].id, {"audit": Correction("absent", "Not there.")})
