"""A contract with dates, and ways to bring it into the register."""

from datetime import UTC, datetime

from paraph.reviews.register import queries
from paraph.reviews.register.types import LABELS, RegisterEntry
from paraph.runs.queries import runs
from tests.reviews.cases import review, sign


def enter_by_hand(app, thread_id, *, outcomes=None, submitter=None, **given):
    """Give any run an entry, without a review or a gate."""
    at = datetime.now(UTC)
    values = {n: {"value": given.get(n), "how": "own_entry", "by": "ann", "at": at} for n in LABELS}
    entry = RegisterEntry(
        thread_id=thread_id,
        agreement=thread_id,
        name="contract.txt",
        playbooks=("loans",),
        outcomes={"loans": outcomes or {}},
        submitter=submitter,
        values=values,
        entered_at=at,
        dates_since=at.date(),
    )

    def write(tx):
        queries.write(tx, runs.require(tx, thread_id).id, entry.as_of(queries.today(tx)), "made")

    app._engine.database.run(app.tenant, write)


YEAR = datetime.now(UTC).year + 1
"""The contract's first term ends with this year, so its notice is at least 270 days away."""
CONTRACT = f"""\
This Agreement is between Lend Co Ltd (the "Lender") and Borrow GmbH (the "Borrower").

1. The Lender lends the Borrower three robots, and the robots shall stay at the depot.

2. This Agreement commences on 1 January {YEAR - 1} and expires on 31 December {YEAR}.

3. It renews automatically for successive periods of one year, unless either party gives
ninety (90) days' notice before the end of the then-current term.

4. This Agreement is governed by the laws of the State of New York.

5. The Lender's total liability shall not exceed $50,000.
"""
ANSWERS = {
    **dict.fromkeys(LABELS, "confirmed"),
    "counterparty": {"how": "corrected", "value": "Lend Co Ltd", "quote": "Lend Co Ltd"},
    "signed_on": "not_stated",
}


def approved(app, thread_id="loan", text=CONTRACT, **options):
    run = review(app, text, thread_id=thread_id, actor="sam", **options)
    assert sign(app, run, "approve", actor="rita").status == "done"
    return run


def entered(app, thread_id="loan", text=CONTRACT, *, separate=False, revises=None, **answers):
    approved(app, thread_id, text, revises=revises)
    assert app.register.add(thread_id, actor="rita").error is None
    return app.register.confirm(thread_id, ANSWERS | answers, actor="rita", separate=separate)


def own(value):
    return {"how": "own_entry", "value": value}
