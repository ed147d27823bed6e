import pytest

from paraph.reviews.documents.reading import from_text
from tests.reviews.contract.contracts import contract, read, verdict

CLAUSES = (
    "Vans. The Supplier shall wash the vans weekly.",
    "Spill reports. The Supplier shall report each Leak within two days.",
    "Prices. The Client shall pay monthly.",
    '"Leak" means an escape of fuel.',
)
MAIN = contract(*CLAUSES)
REPORTED = "Leaks are reported promptly."


def amendment(*clauses, title="FIRST AMENDMENT", name="change.txt"):
    return contract(*clauses, preamble=title, name=name)


@pytest.mark.parametrize(
    ("clause", "expected"),
    [
        ("Clause 2 of the Haulage Agreement is deleted.", "absent"),
        ("Section 2 (Spill reports) is hereby struck out in its entirety.", "absent"),
        ("Clauses 1 to 3 of the Agreement shall be deleted.", "absent"),
        ("The parties agree to delete clause 2.", "absent"),
        ("Delete clause 2.", "absent"),
        ("Clause 2 is deleted and clauses 3 and 4 are renumbered accordingly.", "absent"),
        ("Clause 2 is deleted if the Client pays late.", "amendment"),
        ("The last sentence of clause 2 is deleted.", "amendment"),
        ("Clause 2 is deleted and replaced with the following: Reports are yearly.", "amendment"),
        ("Clause 2 shall now read: Reports are yearly.", "amendment"),
        ('In clause 2, "two" is replaced by "ninety".', "amendment"),
        ('In clause 2, for "two" substitute "ninety".', "amendment"),
        ("The Agreement is amended by deleting Section 2.", "amendment"),
        ("The following replaces clause 2: Reports are yearly.", "amendment"),
        ("Clause 2 is suspended until June.", "amendment"),
        ("Clause 2 no longer applies.", "amendment"),
        ("Clause 2 shall not apply.", "amendment"),
        ("Clause 2 shall have no further effect.", "amendment"),
        ("Clause 2: Intentionally omitted.", "amendment"),
        ("The period in clause 2 is extended to a year.", "amendment"),
        ("Clause 2(a) is amended.", "amendment"),
        ("Clause 1 is amended and clause 2 is suspended.", "amendment"),
        ("The following clauses are deleted:\n\n(a) clause 1; and\n\n(b) clause 2.", "amendment"),
        ('The clause headed "Spill reports" is deleted.', "amendment"),
        ("Clause 7 (Spill reports) is deleted.", "amendment"),
        ("Clause 3 (Spill reports) is deleted.", "amendment"),
        ("The duty to report leaks is waived.", "amendment"),
        ("The Supplier is no longer required to report leaks.", "amendment"),
        ("The Supplier is released from its duty to report leaks.", "amendment"),
        ("Clause 9 is deleted.", "amendment"),
        ('The definition of "Leak" is deleted.', "amendment"),
        ('"Leak" means a flood.', "amendment"),
        ("Clause 4 is replaced.", "amendment"),
        ("Clause 3 is deleted.", "clean"),
        ("Clause 1 is deleted and clause 2 is renumbered as clause 1.", "clean"),
        ('The clause headed "Prices" is deleted.', "clean"),
        ("Clause 2 is not amended.", "clean"),
        ("Clause 2 remains in force.", "clean"),
        ("Nothing in this amendment modifies clause 2.", "clean"),
        ("Except as amended here, the Agreement stands.", "clean"),
        ("The Agreement is amended as follows:\n\n(a) Clause 3 is deleted.", "clean"),
        ("The Agreement is amended as set out in this amendment.", "clean"),
        ("Clause 3 is replaced with: Subject to clause 2, the Client pays yearly.", "clean"),
        ("Section 2 of the Carriage Act is disapplied.", "clean"),
    ],
)
@pytest.mark.parametrize("where", ["after", "before", "same file"])
def test_an_amendment_is_taken_into_account_wherever_it_is(clause, expected, where):
    change = amendment("It starts today.", clause, "All else stands.")
    documents = {
        "after": [MAIN, change],
        "before": [change, MAIN],
        "same file": [from_text(f"{MAIN.text}\n\n{change.text}", "all.txt")],
    }[where]
    found = read(documents, "report each", REPORTED)
    assert verdict(found) == expected
    shown = {each.evidence.document for each in found.references if each.kind == "amendment"}
    named = None if where == "same file" else "change.txt"
    assert shown == (set() if expected == "clean" else {named})


@pytest.mark.parametrize(
    ("clause", "expected"),
    [
        ("Clause 2 is deleted.", "absent"),
        ("With effect from June, Section 2 is hereby replaced.", "amendment"),
        ("Records shall be deleted in accordance with clause 2.", "clean"),
        ("Clause 2 may be amended only in writing.", "clean"),
    ],
)
def test_a_later_clause_amends_without_a_title(clause, expected):
    assert verdict(read(contract(*CLAUSES, clause), "report each", REPORTED)) == expected


@pytest.mark.parametrize(
    "text",
    [
        "Dear Sirs,\n\nWe agree that clause 2 of the Haulage Agreement no longer applies.",
        "1. Vans are red.\n\n2. Clause 2 is deleted.",
        "ORDER FORM\n\n1. Notwithstanding clause 2 of the Agreement, reports are yearly.",
        "Dear Sirs,\n\nThe Supplier's duty to report leaks is hereby waived.",
    ],
)
def test_a_document_amends_without_being_called_an_amendment(text):
    found = read([MAIN, from_text(text, "letter.txt")], "report each", REPORTED)
    assert verdict(found) != "clean"


def test_an_amendment_to_another_document_leaves_this_one_alone():
    lease = contract("Rent is due.", "Roofs are mended.", preamble="DEPOT LEASE", name="lease.txt")
    named, unnamed = (amendment(f"Clause 2{of} is deleted.") for of in (" of the Depot Lease", ""))
    assert verdict(read([MAIN, lease, named], "report each", REPORTED)) == "clean"
    assert verdict(read([MAIN, lease, named], "Roofs", "Roofs are mended.")) == "absent"
    assert verdict(read([MAIN, lease, unnamed], "report each", REPORTED)) == "amendment"


def test_an_amendments_own_numbers_are_not_the_agreements():
    first = amendment(
        "Clause 3 is replaced with the following: Fees fall yearly.", "Tyres are new."
    )
    second, third = (
        amendment(
            f"Clause {number} of the Agreement is deleted.", title="SECOND AMENDMENT", name="b"
        )
        for number in (2, 3)
    )
    assert verdict(read([MAIN, first, second], "Tyres", "Tyres are new.")) == "clean"
    assert verdict(read([MAIN, first, second], "Fees fall", "Fees fall.")) == "clean"
    assert verdict(read([MAIN, first, third], "Fees fall", "Fees fall.")) == "amendment"


def test_the_last_of_two_amendments_in_one_file_counts():
    first = amendment("Clause 3 is replaced with the following: Fees fall yearly.")
    second = amendment("Clause 3 is deleted.", title="SECOND AMENDMENT")
    whole = from_text("\n\n".join([MAIN.text, first.text, second.text]), "all.txt")
    assert verdict(read(whole, "Fees fall", "Fees fall.")) == "amendment"


def test_after_a_renumbering_a_number_may_mean_its_neighbour():
    first = amendment("Clause 1 is deleted, and the other clauses are renumbered.")
    second = amendment("Clause 2 is deleted.", title="SECOND AMENDMENT", name="second.txt")
    for words in ("report each", "pay monthly"):
        assert verdict(read([MAIN, second, first], words, "It is so.")) == "amendment"


def test_a_clause_that_is_deleted_and_reinstated_is_left_to_a_person():
    changes = [amendment(f"Clause 2 is {verb}.", name=verb) for verb in ("deleted", "reinstated")]
    assert verdict(read([MAIN, *changes], "report each", REPORTED)) == "amendment"


@pytest.mark.parametrize(
    ("clause", "expected"),
    [
        ('The words "leaks are told at once" are deleted from clause 2.', "amendment"),
        ('In clause 2, "leaks are told at once" is replaced by "never".', "amendment"),
        ("Clause 2, under which leaks are told at once, is deleted.", "amendment"),
        ("Clause 2 is replaced with the following: All leaks are told at once.", "clean"),
    ],
)
def test_wording_that_an_amendment_repeats_to_remove_is_no_pass(clause, expected):
    assert verdict(read([MAIN, amendment(clause)], "at once", REPORTED)) == expected


def test_a_deletion_does_not_pass_a_forbidden_term():
    documents = [MAIN, amendment("Clause 2 is deleted.")]
    found = read(documents, "report each", REPORTED, position="forbidden")
    assert (found.reading, verdict(found)) == ("stated", "amendment")


@pytest.mark.parametrize(
    ("clause", "expected"),
    [
        ('All references to "two days" shall be read as "a year".', "amendment"),
        ('Change "two" to "ninety" wherever it appears.', "amendment"),
        ('For "two" substitute "ninety".', "amendment"),
        ("The second clause is removed.", "amendment"),
        ("Section Two is withdrawn.", "amendment"),
        ("Every clause except clause 1 is deleted.", "amendment"),
        ("The time to report is now a year.", "amendment"),
        ("The Client agrees not to enforce the duty to report.", "amendment"),
        ("A Leak can be reported at leisure.", "amendment"),
        ("The Agreement is replaced in its entirety by the attached.", "amendment"),
        ("The price is now £9.", "clean"),
        ("The Supplier shall paint the vans within a week.", "clean"),
    ],
)
def test_an_amendment_that_cites_no_number_is_still_noticed(clause, expected):
    assert verdict(read([MAIN, amendment(clause)], "report each", REPORTED)) == expected


@pytest.mark.parametrize(
    ("clause", "expected"),
    [
        ("This agreement supersedes and replaces the Haulage Agreement.", "amendment"),
        ("From today, the Haulage Agreement is terminated.", "amendment"),
        ("The parties hereby cancel the Original Agreement.", "amendment"),
        ('The words "two days" are replaced by "a year".', "amendment"),
        ("This agreement supersedes all earlier talks.", "clean"),
        ("This agreement supersedes the Storage Agreement.", "clean"),
        ("Keys are returned when the Haulage Agreement is terminated.", "clean"),
    ],
)
def test_a_document_that_is_not_titled_as_an_amendment_may_still_end_another(clause, expected):
    other = amendment(clause, title="FLEET AGREEMENT")
    assert verdict(read([other, MAIN], "report each", REPORTED)) == expected


def test_a_deletion_by_an_amendment_that_was_rescinded_is_only_a_doubt():
    first = amendment("Clause 2 is deleted.")
    second = amendment("The First Amendment is rescinded.", title="SECOND AMENDMENT", name="2.txt")
    assert verdict(read([MAIN, first, second], "report each", REPORTED)) == "amendment"
