import gc
import time
import weakref

import pytest

from paraph.reviews.contract import bearers, definitions_in, parties_of
from paraph.reviews.contract.sides import party_among, party_in
from tests.reviews.contract.contracts import contract, index_of, read, verdict

BOTH = ("Supplier", "Client")
KEEP = "The recipient may keep copies of the records."
CAP = "Our liability is limited to an amount."


@pytest.mark.parametrize(
    ("preamble", "expected"),
    [
        (
            "This deed is between Oak Ltd (the Landlord) and Elm plc (the Tenant).",
            ["Landlord (Oak Ltd)", "Tenant (Elm plc)"],
        ),
        (
            'This Agreement (the "Agreement") is made on 1 May (the "Start Date") by and between '
            'iTrack, Inc., a Texas corporation ("iTrack"), and Fenn (UK) Limited ("Fenn") (each '
            'a "Party").',
            ["iTrack (iTrack, Inc.)", "Fenn (Fenn (UK) Limited)"],
        ),
        (
            "PARTIES:\n\n(1) OAK LIMITED, of York (the 'Licensor');\n\n(2) ELM GMBH, of Bonn "
            "(the 'Licensee').",
            ["Licensor (OAK LIMITED)", "Licensee (ELM GMBH)"],
        ),
        (
            "It is made between Oak Inc., of Reno, and Elm LLC, of Waco.",
            ["Oak Inc.", "Elm LLC"],
        ),
        (
            "Between Oak Ltd, hereinafter called “the Buyer”, and Elm Ltd, hereinafter called "
            "“the Seller”.",
            ["Buyer (Oak Ltd)", "Seller (Elm Ltd)"],
        ),
        (
            'Between Ash and Sons Ltd (the "Seller") and Elm Software ("Elm").',
            ["Seller (Ash and Sons Ltd)", "Elm (Elm Software)"],
        ),
        ("Customer: Oak Ltd\n\nProvider: Elm Ltd", ["Customer (Oak Ltd)", "Provider (Elm Ltd)"]),
        (
            'Between Oak Ltd ("Oak") and Elm Ltd ("Elm"), each a "Discloser" or a "Recipient".',
            ["Oak (Oak Ltd)", "Elm (Elm Ltd)"],
        ),
        (
            'Among Oak Ltd ("Lender"), Elm Ltd ("Borrower") and Ash Ltd ("Guarantor").',
            ["Lender (Oak Ltd)", "Borrower (Elm Ltd)", "Guarantor (Ash Ltd)"],
        ),
        ("The Provider shall host it. The Customer shall pay.", ["Customer", "Provider"]),
        ("Passwords are changed between March and May (Spring).", []),
    ],
)
def test_the_parties_are_read(preamble, expected):
    found = parties_of(contract("Notices are in writing.", preamble=preamble))
    assert [party.described() for party in found] == expected


@pytest.mark.parametrize(
    ("clause", "expected"),
    [
        ("The Supplier may inspect the Client's depots.", ("Supplier",)),
        ("Kestrel Freight Limited shall insure the goods.", ("Supplier",)),
        ("Either party may end this agreement.", BOTH),
        ("Neither the Supplier nor the Client shall assign it.", BOTH),
        ("The Receiving Party may keep one copy.", BOTH),
        ("This agreement may be ended by the Client at any time.", ("Client",)),
        ("This agreement is not assignable by the Supplier.", ("Supplier",)),
        ("The Client shall be notified of any delay.", ("Supplier",)),
        ("If the Client is late, the Supplier may charge interest.", ("Supplier",)),
        ("If the Client learns of a fault, it shall tell the Supplier.", ("Client",)),
        ("The Client acknowledges that the Supplier may subcontract.", ("Supplier",)),
        ("The Client, acting reasonably, may refuse a driver.", ("Client",)),
        ("IN NO EVENT SHALL SUPPLIER BE LIABLE TO CLIENT FOR LOST PROFITS.", ("Supplier",)),
        (
            "The Client agrees that the Supplier's total liability shall not exceed £9.",
            ("Supplier",),
        ),
        ("The liability of the Supplier to the Client is limited to the fees.", ("Supplier",)),
        ("The Client's sole remedy is a refund.", ("Supplier",)),
        ("Nothing here prevents the Client from hiring other hauliers.", ("Client",)),
        ("Secrets do not include what is independently developed by the Client.", ("Client",)),
        ("The Supplier shall:\n\n(a) wash the vans; and\n\n(b) tell the Client.", ("Supplier",)),
        ("The law of Ohio governs this agreement.", ()),
    ],
)
def test_whose_right_or_duty_a_passage_is(clause, expected):
    document = contract(clause)
    assert bearers(document, len(document.passages) - 1) == expected


def test_we_and_you_are_the_parties_that_they_stand_for():
    preamble = 'These terms are between Oak Ltd ("Oak", "we" or "us") and the customer ("you").'
    document = contract("We may raise prices.", "Your liability is capped.", preamble=preamble)
    assert bearers(document, index_of(document, "raise")) == ("Oak",)
    assert bearers(document, index_of(document, "capped")) == ("you",)


@pytest.mark.parametrize("given", ["client", "The CLIENT", "marlow foods inc", "Marlow"])
def test_every_name_for_a_party_gives_one(given):
    assert party_among([contract("It is so.")], given) == "Client"


def test_only_a_name_that_is_plainly_no_party_is_refused():
    assert party_among([contract("It is so.")], "Ohio") is None
    assert party_among([contract("It is so.", preamble="")], "Oak") == "Oak"


def test_a_name_is_followed_by_company_into_an_annex_that_swaps_the_names():
    main = contract(preamble='Between Oak Ltd ("Company") and Elm Ltd ("Agent").')
    annex = contract(preamble='Between Elm Ltd ("Company") and Oak Ltd ("Controller").')
    kept = party_among([main, annex], "oak ltd")
    assert [party_in([main, annex], index, kept) for index in (0, 1)] == ["Company", "Controller"]


@pytest.mark.parametrize(
    ("clauses", "statement", "ours", "unsaid"),
    [
        (["The Client may keep copies of the records."], KEEP, "clean", "party"),
        (["Each party may keep copies of the records."], KEEP, "clean", "clean"),
        (["Copies of the records may be kept."], KEEP, "clean", "clean"),
        (["The Supplier may keep copies of the records."], KEEP, "absent", "party"),
        (["Copies of the records may be kept by Kestrel."], KEEP, "absent", "party"),
        (["The Supplier shall return the records, except one copy."], KEEP, "absent", "party"),
        (["The Supplier need not erase its copies of the records."], KEEP, "absent", "party"),
        (["Keeping the records is open to the Supplier."], KEEP, "party", "party"),
        (["The Client may keep no records, but the Supplier may."], KEEP, "absent", "party"),
        (["Only the Supplier, and not the Client, may keep the records."], KEEP, "absent", "party"),
        (["The Supplier (but not the Client) may keep the records."], KEEP, "absent", "party"),
        (["Either party, other than the Client, may keep the records."], KEEP, "absent", "party"),
        (["The Client shall let the Supplier keep the records."], KEEP, "absent", "party"),
        (["The Client grants the Supplier the right to keep records."], KEEP, "absent", "party"),
        (["The Supplier may keep records, and the Client may complain."], KEEP, "party", "party"),
        (
            ["The Supplier may keep copies of the records.", "The Client may keep nothing."],
            *(KEEP, "absent", "party"),
        ),
        (
            ["The Supplier may keep copies of records.", "The Client may keep copies of records."],
            *(KEEP, "clean", "clean"),
        ),
        (
            [
                "The Supplier may keep copies of the records.",
                "The Client may keep copies of the records only with consent.",
            ],
            *(KEEP, "party", "party"),
        ),
        (
            ["Each party may keep records. This does not apply to the Client."],
            KEEP,
            "party",
            "party",
        ),
        (["Each party shall burn the records, save the Supplier's copy."], KEEP, "party", "party"),
        (["The most that the Client can recover for records is £5."], CAP, "party", "party"),
        (["The Client's remedies for records are limited to a refund."], CAP, "absent", "party"),
        (["The Supplier may keep the records. So may the Client."], KEEP, "party", "party"),
        (["The Supplier's liability for records is limited to £5."], CAP, "absent", "party"),
        (["The Client shall not be liable for records beyond £5."], CAP, "clean", "party"),
        (["The Client may not recover damages for records over £5."], CAP, "absent", "party"),
        (["Neither party's liability for records shall exceed £5."], CAP, "clean", "clean"),
        (
            ["The Supplier's liability for records is capped and the Client's is unlimited."],
            *(CAP, "absent", "party"),
        ),
        (
            [
                "The Supplier's liability for records shall not exceed £5, but the Client's "
                "liability is unlimited."
            ],
            *(CAP, "absent", "party"),
        ),
    ],
)
def test_a_right_is_met_only_if_it_is_ours(clauses, statement, ours, unsaid):
    document = contract(*clauses)
    assert verdict(read(document, "records", statement, whose="ours", party="Client")) == ours
    assert verdict(read(document, "records", statement, whose="ours")) == unsaid


def test_the_other_sides_clause_stays_on_view():
    document = contract("The Supplier may keep copies of the records.")
    found = read(document, "records", KEEP, whose="ours", party="Client")
    assert found.parties == ("Supplier",)
    assert [each.evidence.clause for each in found.references] == ["1"]
    assert "Supplier" in found.rationale
    assert "--party" in read(document, "records", KEEP, whose="ours").doubts[0].reason


def test_a_second_quote_about_something_else_does_not_make_it_ours():
    document = contract("The Supplier may keep the records.", "The Client may visit the depot.")
    found = read(document, ["records", "depot"], KEEP, whose="ours", party="Client")
    assert verdict(found) == "absent"


def test_theirs_a_defined_name_and_the_statements_subject_all_say_who_is_meant():
    document = contract("The Client shall insure the goods.", "The Supplier may audit the books.")
    insured = "The goods must be insured."
    assert verdict(read(document, "insure", insured, whose="theirs", party="Client")) == "absent"
    assert verdict(read(document, "insure", insured, whose="theirs", party="Supplier")) == "clean"
    assert verdict(read(document, "insure", insured, whose="Supplier")) == "absent"
    assert verdict(read(document, "insure", insured, whose="Landlord")) == "party"
    assert verdict(read(document, "insure", "The supplier insures the goods.")) == "party"
    assert verdict(read(document, "insure", "The client insures the goods.")) == "clean"
    assert verdict(read(document, "audit", "The client may audit the books.")) == "absent"


def test_one_partys_duty_is_the_others_right():
    document = contract("The Supplier shall hand back all pallets.")
    statement = "The client can get its pallets back."
    assert verdict(read(document, "pallets", statement, whose="ours", party="Client")) == "clean"


def test_a_forbidden_term_that_binds_only_the_other_side_is_not_passed():
    document = contract("The Supplier shall not carry goods for rivals.")
    options = {"position": "forbidden", "whose": "ours", "party": "Client"}
    found = read(document, "rivals", "A party must not compete.", **options)
    assert (found.reading, verdict(found)) == ("stated", "party")


def test_the_recipient_of_a_one_way_nda_is_the_recipient():
    preamble = 'Between Oak Ltd (the "Discloser") and Elm Ltd (the "Recipient").'
    document = contract("The Recipient may keep copies of the records.", preamble=preamble)
    assert verdict(read(document, "records", KEEP, whose="ours")) == "clean"
    assert verdict(read(document, "records", KEEP, whose="ours", party="Elm")) == "clean"
    assert verdict(read(document, "records", KEEP, whose="ours", party="Oak")) == "absent"


def test_where_no_parties_can_be_read_what_depends_on_them_is_in_doubt():
    document = contract("Oak may keep the records.", "Either party may keep notes.", preamble="")
    assert verdict(read(document, "records", KEEP, whose="ours", party="Elm")) == "party"
    assert verdict(read(document, "records", KEEP, whose="ours")) == "party"
    assert verdict(read(document, "notes", KEEP, whose="ours", party="Elm")) == "clean"


def test_nothing_is_kept_of_a_document_that_is_gone():
    document = contract('"Van" means a lorry.')
    kept = weakref.ref(definitions_in(document)["Van"])
    del document
    gc.collect()
    assert kept() is None


@pytest.mark.parametrize(
    "unit",
    [
        "the Supplier, ",
        'between Oak Ltd ("Oak") and ',
        "Clause 1 is deleted. ",
        "Notwithstanding clause 1, 2, 3 and ",
        '"A" means "',
        "(a) the Client may keep records; ",
        "Aa Bb Cc ",
    ],
)
def test_a_long_and_repetitive_contract_is_read_in_linear_time(unit):
    def seconds(size):
        document = contract("The Supplier may keep records.", unit * (size // len(unit)))
        started = time.process_time()
        read(document, "records", KEEP, whose="ours", party="Client")
        read(document, "records", KEEP)
        return time.process_time() - started

    assert seconds(64_000) < 16 * seconds(8_000) + 0.2
