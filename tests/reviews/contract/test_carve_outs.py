"""A clause that reads as everyone's, and is not."""

import pytest

from paraph.reviews.contract.sides import party_among
from tests.reviews.contract.contracts import contract, read, verdict

KEEP = "The recipient may keep copies of the records."
CAP = "Our liability is limited to an amount."
MUTUAL_CAP = "Neither party's liability shall exceed £5."
OURS = {"whose": "ours", "party": "Client"}


@pytest.mark.parametrize(
    ("clause", "expected"),
    [
        ("Clause 1 protects only the Supplier.", "override"),
        ("Clause 1 is for the benefit of the Supplier alone.", "override"),
        ("Only the Supplier may rely on clause 1.", "override"),
        ("The Client is not entitled to invoke clause 1.", "override"),
        ("The Client waives the benefit of clause 1.", "override"),
        ("Nothing in this agreement limits the Client's liability.", "party"),
        ("The Client is liable without limit for spoiled goods.", "party"),
        ("There is no cap on the Client's liability.", "party"),
        ("The limit on damages does not apply to the Client.", "party"),
        ("Nothing in this agreement limits the Client's liability for fraud.", "clean"),
        ("The Supplier's liability for spoiled goods is unlimited.", "clean"),
        ("The Client's liability includes but is not limited to tolls.", "clean"),
    ],
)
def test_a_mutual_cap_that_another_clause_keeps_from_us_is_in_doubt(clause, expected):
    document = contract(MUTUAL_CAP, "Vans are washed weekly.", clause)
    assert verdict(read(document, "exceed", CAP, **OURS)) == expected


@pytest.mark.parametrize(("liable", "expected"), [("Client", "party"), ("Supplier", "clean")])
def test_the_definition_of_what_a_cap_excepts_is_read_for_whom_it_names(liable, expected):
    document = contract(
        "Save for Open Claims, neither party's liability shall exceed £5.",
        f'"Open Claims" means claims against the {liable}.',
    )
    assert verdict(read(document, "exceed", CAP, **OURS)) == expected


@pytest.mark.parametrize(
    ("clauses", "expected"),
    [
        (["The Receiving Party, if it is the Supplier, may keep records."], "party"),
        (["Where the Supplier is the recipient, the Receiving Party may keep records."], "party"),
        (["A party may keep records. This right is the Supplier's alone."], "party"),
        (["The Supplier shall burn the Client's papers. It may keep records."], "absent"),
        (["The Client shall burn the Supplier's papers. It may keep records."], "clean"),
        (
            [
                "A Trusted Party may keep records.",
                '"Trusted Party" means the Supplier and its staff.',
            ],
            "absent",
        ),
    ],
)
def test_a_right_is_followed_to_the_one_party_that_has_it(clauses, expected):
    assert verdict(read(contract(*clauses), "records", KEEP, **OURS)) == expected


@pytest.mark.parametrize(
    ("preamble", "other"),
    [
        ("Between Oak Ltd, hereinafter the Maker, and Elm Ltd, hereinafter the Shop.", "The Maker"),
        (
            "Between Oak Ltd, referred to as the Maker, and Elm Ltd, referred to as the Shop.",
            "Maker",
        ),
        ("Between Oak Ltd as seller and Elm Ltd as buyer.", "The Seller"),
        ("Between Oak Ltd, the Seller, and Elm Ltd, the Buyer.", "The Seller"),
        ('Between Oak Ltd [the "Maker"] and Elm Ltd [the "Shop"].', "The Maker"),
        ("Between Oak Ltd («Maker») and Elm Ltd («Shop»).", "The Maker"),
        ("Between Oak Ltd (Party 1) and Elm Ltd (Party 2).", "Party 1"),
        ("HIRE AGREEMENT\n\nOak Plant Ltd and Elm Farms LLC agree as follows.", "Oak"),
        ('Between Oak Ltd ("Maker") and the College of Élm ("College").', "The Maker"),
    ],
)
def test_names_are_read_however_the_preamble_gives_them(preamble, other):
    document = contract(f"{other} may keep records.", preamble=preamble)
    for given, expected in (("elm", "absent"), (other, "clean")):
        party = party_among([document], given)
        assert verdict(read(document, "records", KEEP, whose="ours", party=party)) == expected


@pytest.mark.parametrize(
    ("subject", "expected"),
    [("Neither Party A nor its staff", "absent"), ("Neither Party A nor Party B", "clean")],
)
def test_neither_party_a_is_not_neither_party(subject, expected):
    preamble = "Party A: Oak Ltd\n\nParty B: Elm Ltd"
    document = contract(f"{subject} shall be liable for tolls.", preamble=preamble)
    assert verdict(read(document, "tolls", CAP, whose="ours", party="Party B")) == expected


@pytest.mark.parametrize("clause", ["The Vendor may keep records.", "Zed is entitled to records."])
@pytest.mark.parametrize("party", ["Elm Ltd", None])
def test_the_right_of_somebody_who_is_tied_to_no_party_is_in_doubt(clause, party):
    document = contract(clause, preamble="This is between Oak Ltd and Elm Ltd, of York.")
    assert verdict(read(document, "records", KEEP, whose="ours", party=party)) == "party"


def test_a_name_that_only_the_clauses_use_is_not_refused():
    document = contract("The Vendor may stop.", preamble="Between Oak Ltd and Elm Ltd, of York.")
    assert [party_among([document], name) for name in ("vendor", "Tenant")] == ["vendor", None]


def test_a_mistyped_side_is_named_in_the_doubt():
    found = read(contract("The Client may keep records."), "records", KEEP, whose="uors")
    assert "“uors”" in found.doubts[0].reason
    assert "`whose`" in found.doubts[0].reason


def test_an_exception_to_the_foregoing_is_shown():
    document = contract(MUTUAL_CAP, "The foregoing limit does not apply to indemnities.")
    assert [each.evidence.clause for each in read(document, "exceed", CAP).references] == ["2"]


def test_a_definition_is_followed_through_another_and_round_a_circle():
    document = contract(
        "The Supplier shall report each Leak.",
        '"Leak" means a Listed Spill.',
        '"Listed Spill" means only a Leak that the Supplier chooses to list.',
    )
    found = read(document, "report", "Leaks are reported.")
    assert [each.name for each in found.references] == ["Leak", "Listed Spill"]
    assert verdict(found) == "definition"


@pytest.mark.parametrize(
    ("title", "actor", "expected"),
    [
        ("MUTUAL NDA", "Recipient", "clean"),
        ("MUTUAL NDA", "Oak", "party"),
        ("NDA", "Recipient", "party"),
    ],
)
def test_a_role_in_a_mutual_form_with_no_parties_is_everyones(title, actor, expected):
    document = contract(f"{actor} may keep the Discloser's records.", preamble=title)
    assert verdict(read(document, "records", KEEP, whose="ours", party="Elm")) == expected


def test_two_exceptions_in_one_clause_are_one_doubt():
    lifted = "Clause 1 does not apply to tolls. Clause 1 does not apply to fines."
    (doubt,) = read(contract(MUTUAL_CAP, lifted), "exceed", CAP).doubts
    assert len(doubt.evidence) == 2
