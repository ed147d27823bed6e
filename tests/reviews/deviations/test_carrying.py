"""An acceptance carries to a new version, unless that makes the accepted term worse from afar."""

import pytest

from paraph.reviews import Correction
from paraph.reviews.contract import passage_at
from paraph.reviews.documents.reading import from_text
from tests.reviews.deviations.vendor import CAP, INSURED, accept, policy, standing

OPENING = (
    'This Agreement is between Oak Hosting Ltd (the "Vendor") and '
    'Elm Farms LLC (the "Customer").\n\n'
    "1. The Vendor shall provide the services.\n\n"
    "2. The Customer shall pay each invoice within thirty days.\n\n"
)
LIMIT = "3. The Vendor's liability shall not exceed three months of charges.\n\n"
MIDDLE = "4. Notices must be in writing.\n\n5. Irish law governs.\n\n"
PADDING = "for the hosting, the support and the training that it has ordered, " * 3


def contract(limit=LIMIT, rest=""):
    return OPENING + limit + MIDDLE + rest


def limited_to(amount):
    return LIMIT.replace("three months of charges", amount)


# Each has the documents, with a blank, and then what fills it before and after.
WORSE = {
    "a schedule": (
        [contract(limited_to("the amount in Schedule 2"), "Schedule 2\n\nThe amount is {}.\n")],
        *("USD 50,000", "USD 50"),
    ),
    "a schedule in its own file": (
        [contract(limited_to("the amount in Schedule 2")), "Schedule 2\n\nThe amount is {}.\n"],
        *("USD 50,000", "USD 50"),
    ),
    "a table in a schedule": (
        [contract(limited_to("the sum in Annex B"), "Annex B\n\ntier | sum\n\ngold | {}\n")],
        *("USD 50,000", "USD 50"),
    ),
    "a document by its name": (
        [contract(limited_to("the sum in the Order Form")), "Order Form\n\nThe sum is {}.\n"],
        *("USD 50,000", "USD 50"),
    ),
    "a cited clause": (
        [contract(limited_to("the sum in clause 6"), "6. The sum is {}.\n")],
        *("USD 50,000", "USD 50"),
    ),
    "a clause that the cited one cites": (
        [contract(limited_to("the sum in clause 6"), "6. See clause 7.\n\n7. The sum is {}.\n")],
        *("USD 50,000", "USD 50"),
    ),
    "the end of a long cited clause": (
        [
            contract(
                limited_to("the sum in clause 6"),
                "6. Sums\n\n"
                + "".join(f"6.{n} The Customer pays {PADDING}on time.\n\n" for n in range(1, 10))
                + "6.10 The sum is {}.\n",
            )
        ],
        *("USD 50,000", "USD 50"),
    ),
    "a definition within a long one": (
        [
            contract(
                limited_to("the Limit"),
                f'6. "Limit" means the Base that the Customer has paid {PADDING}in all.\n\n'
                '7. "Base" means {}.\n',
            )
        ],
        *("every charge", "the set-up charge"),
    ),
    "a definition that cites a clause": (
        [
            contract(
                limited_to("the Limit"), '6. "Limit" means the sum in clause 7.\n\n7. It is {}.'
            )
        ],
        *("USD 50,000", "USD 50"),
    ),
    "a second definition": (
        [
            contract(
                limited_to("the Limit"), '6. "Limit" means USD 50,000.\n\n7. Time matters.\n\n{}'
            )
        ],
        *("", '8. From the second year, "Limit" means USD 50.\n'),
    ),
    "a definition in another file": (
        [contract(limited_to("the Limit")), 'Glossary\n\n1. "Limit" means {}.\n'],
        *("USD 50,000", "USD 50"),
    ),
    "the next sentence": ([contract(LIMIT.strip() + "{}\n\n")], "", " That is halved in May."),
    "a sub-clause": ([contract(LIMIT + "{}")], "", "3.1 That sum is halved after a year.\n\n"),
    "the next sub-clause": (
        [contract("3. Risk\n\n" + LIMIT.replace("3.", "3.1") + "{}")],
        *("", "3.2 That sum is halved after a year.\n\n"),
    ),
    "a lead-in": (
        [contract("3. {}:\n\n" + LIMIT.replace("3.", "3.1"))],
        *("For claims about delay", "For all claims of any kind"),
    ),
    "a clause that cites it": (
        [contract(rest="{}")],
        *("", "6. The sum in clause 3 is halved after a year.\n"),
    ),
    "a clause on its subject": (
        [contract(rest="{}")],
        *("", "6. The Vendor is not liable for more than USD 50.\n"),
    ),
    "a clause that overrides all": (
        [contract(rest="{}")],
        *("", "6. Notwithstanding anything else, the Customer may recover USD 50 at most.\n"),
    ),
    "a side letter": ([contract(), "{}"], "", "Dear Elm,\n\nYou will never claim over USD 50.\n"),
    "another company": (
        [contract().replace("Oak Hosting Ltd", "{}")],
        *("Oak Hosting Ltd", "Acorn Shell Ltd"),
    ),
    "another name on the cover page": (
        ["Vendor\n\n{}\n\nCustomer\n\nElm\n\n" + contract().partition("\n\n")[2]],
        *("Oak", "Acorn"),
    ),
    "the roles swapped": (
        [contract().replace('"Vendor"', '"{0[0]}"').replace('"Customer"', '"{0[1]}"')],
        *(("Vendor", "Customer"), ("Customer", "Vendor")),
    ),
}


def version(app, texts, requirement=CAP, **options):
    files = [(f"{number}.txt", text.encode()) for number, text in enumerate(texts) if text]
    playbook = policy(requirement)
    return app.reviews.start_dossier(files, name="Oak", playbook=playbook, actor="sam", **options)


def asked(app, texts, fallback=None, **options):
    """The officer finds the cap too low, unless their reading has been carried over."""
    run = version(app, texts, **options)
    if run.state.with_outcome("not_assessed"):
        document = from_text(texts[0], "0.txt")
        clause = document.passages[passage_at(document, texts[0].index("liability shall"))].clause
        low = Correction("contradicted", "Low.", clause=clause, document="0.txt", fallback=fallback)
        app.deviations.ask(run.thread_id, actor="rita", corrections={"cap": low})
    return run


def statuses(app, run):
    return [each[-1] for each in standing(app, run)]


@pytest.mark.parametrize("way", WORSE)
def test_the_approver_is_asked_again_only_when_the_term_may_have_changed(app, way):
    texts, before, after = WORSE[way]
    first = asked(app, [each.format(before) for each in texts])
    accept(app, first)
    unrelated = [each.format(before).replace("thirty days", "sixty days") for each in texts]
    assert statuses(app, asked(app, unrelated, revises=first.thread_id)) == ["accepted"]
    worse = [each.format(after) for each in texts]
    assert statuses(app, asked(app, worse, revises=first.thread_id)) == ["waiting"]


def test_renumbering_carries_though_it_changes_a_cross_reference(app):
    def text(*extra):
        clauses = [
            *extra,
            "The Vendor shall provide the services.",
            f"The Vendor's liability shall not exceed the sum in clause {len(extra) + 4}.",
            "Notices must be in writing.",
            "The sum is USD 50,000.",
        ]
        return "".join(f"{number}. {each}\n\n" for number, each in enumerate(clauses, 1))

    first = asked(app, [text()])
    accept(app, first)
    later = asked(app, [text("Headings are for convenience.")], revises=first.thread_id)
    assert statuses(app, later) == ["accepted"]


def test_a_waiver_of_a_missing_clause_does_not_cover_a_harmful_one(app):
    def status(rest, **options):
        run = version(app, [contract(rest=rest)], INSURED, **options)
        if run.state.with_outcome("not_assessed"):
            missing = {"insured": Correction("absent", "They give no cover.")}
            app.deviations.ask(run.thread_id, actor="rita", corrections=missing)
        return run, statuses(app, run)

    first, _ = status("")
    accept(app, first)
    assert status("6. Time matters.\n", revises=first.thread_id)[1] == ["accepted"]
    harmful = "6. The Customer shall insure the Vendor at its own cost.\n"
    assert status(harmful, revises=first.thread_id)[1] == ["waiting"]


def test_an_officers_milder_reading_does_not_carry_to_a_worse_term(app):
    texts, before, after = WORSE["a schedule"]
    first = asked(app, [each.format(before) for each in texts], fallback=1)
    accept(app, first, actor="lee")
    later = version(app, [each.format(after) for each in texts], revises=first.thread_id)
    assert later.state.ranked[0].fallback is None
