import pytest

from paraph.reviews.contract import clauses_cited, definitions_in, terms_used
from tests.reviews.contract.contracts import contract, quote_of, read, verdict

REPORT = "Spills. The Supplier shall report each Spill within two days."
REPORTED = "Spills are reported within two days."
CAP = "Neither party's liability shall exceed the fees."
CAPPED = "A party's liability is limited."


@pytest.mark.parametrize(
    "clause",
    [
        '"Spill" means a leak of fuel.',
        "“Spills” shall mean leaks of fuel.",
        "Spill means a leak of fuel.",
        'The term "Spill", as used here, refers to a leak of fuel.',
        'Any leak of fuel (a "Spill") is serious.',
        "'Spill': a leak of fuel.",
        '"Spill" means:\n\n(a) a fire; or\n\n(b) a leak of fuel.',
        '"Spill" has the meaning given below. A leak of fuel (the "Spill") is serious.',
    ],
)
def test_a_definition_is_shown_beside_the_quote_that_uses_it(clause):
    (reference,) = read(contract(REPORT, clause), "report", REPORTED).references
    assert reference.kind == "definition"
    assert "of fuel" in reference.evidence.quote


def test_only_the_terms_that_matter_are_shown():
    document = contract(
        'In this contract (the "Agreement"), "Fees" means the price. "Late Fees" means interest.',
        "Under this Agreement the Client pays Late Fees, and other fees.",
    )
    assert {"Agreement", "Client", "Fees"} <= definitions_in(document).keys()
    assert [each.name for each in terms_used(document, quote_of(document, "pays"))] == ["Late Fees"]


def test_no_more_than_a_handful_are_shown():
    names = ["Van", "Crate", "Depot", "Route", "Driver", "Pallet", "Docket"]
    document = contract(*(f'"{name}" means a thing.' for name in names), f"Mind {' '.join(names)}.")
    assert len(read(document, "Mind", "It is minded.").references) == 4


@pytest.mark.parametrize(
    ("words", "expected"),
    [
        ("clause 2", ["2"]),
        ("Sections 1 and 3", ["1", "3"]),
        ("clauses 1 to 3", ["1", "2", "3"]),
        ("Article II (Vans) of this Agreement", ["2"]),
        ("section 2 of the Carriage Act", []),
        ("Article 2 GDPR", []),
        ("clause 1, 2 days later", ["1"]),
        ("this clause 4 or clause 9", []),
    ],
)
def test_the_clauses_that_a_quote_cites(words, expected):
    document = contract("Fuel is dear.", "Vans are clean.", "Roads are long.", f"Mind {words}.")
    cited = clauses_cited(document, quote_of(document, "Mind"))
    assert [each.evidence.clause for each in cited] == expected


@pytest.mark.parametrize(
    ("clause", "expected"),
    [
        ("Clause 1 does not apply at sea.", "override"),
        ("Section 1 (Spills) shall not apply at sea.", "override"),
        ("The duties in clauses 1 and 5 do not apply at sea.", "override"),
        ("Notwithstanding clause 1, the Supplier may wait a month.", "override"),
        ("Notwithstanding anything to the contrary in Section 1, it may wait.", "override"),
        ("Nothing in clause 1 requires a report at sea.", "override"),
        ("This clause prevails over clause 1.", "override"),
        ("Clause 1 applies only in winter.", "override"),
        ("The Supplier need not comply with clause 1 at sea.", "override"),
        ("Clause 1 is suspended during a strike.", "override"),
        ("Clause 11 does not apply at sea.", "clean"),
        ("Section 1 of the Carriage Act does not apply.", "clean"),
        ("Reports under clause 1 are in writing.", "clean"),
        ("Any act in violation of clause 1 is void.", "clean"),
        ("Clause 1 survives the end of this agreement.", "clean"),
        ('"Spill" means only a leak that the Supplier has announced.', "definition"),
        (
            '"Spill" means a leak that the Supplier, in its sole discretion, calls one.',
            "definition",
        ),
        ('"Spill" means a leak of fuel.', "clean"),
    ],
)
def test_a_pass_is_in_doubt_where_another_clause_takes_its_force(clause, expected):
    assert verdict(read(contract(REPORT, clause), "report each", REPORTED)) == expected


def test_a_pass_is_in_doubt_where_it_yields_to_a_clause_that_lifts_it():
    subject = "Subject to clause 2, the Supplier shall report each spill."
    lifted = contract(subject, "The Supplier need not report anything at sea.")
    assert verdict(read(lifted, "report each", REPORTED)) == "override"
    assert verdict(read(contract(subject, "Reports are typed."), "each", REPORTED)) == "clean"


@pytest.mark.parametrize(
    ("meaning", "statement", "expected"),
    [
        ("fraud, death or personal injury", CAPPED, "clean"),
        ("fraud, death or personal injury", "Liability is limited without exception.", "override"),
        ("fraud and any loss of data", CAPPED, "override"),
        ("fraud or late deliveries", CAPPED, "override"),
        ("what cannot be limited or excluded by law", CAPPED, "clean"),
        ("late deliveries", CAPPED, "override"),
    ],
)
def test_a_customary_exception_is_shown_and_not_doubted(meaning, statement, expected):
    document = contract(CAP, "Clause 1 does not apply to Losses.", f'"Losses" means {meaning}.')
    found = read(document, "exceed", statement)
    assert verdict(found) == expected
    assert {each.evidence.clause for each in found.references} == {"2", "3"}


def test_an_exception_is_not_customary_where_it_is_the_requirements_own_subject():
    document = contract(
        "The Supplier shall guard secrets, and give notice of any demand for them.",
        "Clause 1 does not apply to what the law requires.",
    )
    assert verdict(read(document, "guard", "Confidential matters are kept secret.")) == "clean"
    notice = "Notice is given when the law requires confidential matters to be revealed."
    assert verdict(read(document, "guard", notice)) == "override"
