"""A contract with dates, and ways to bring it into the register."""

from datetime import UTC, datetime

from paraph.reviews.register import queries
from paraph.reviews.register.types import LABELS, Entry
from paraph.runs.queries import runs


def enter_by_hand(app, thread_id, *, outcomes=None, submitter=None, **given):
    """Give any run an entry, without a review or a gate."""
    at = datetime.now(UTC)
    values = {n: {"value": given.get(n), "how": "own_entry", "by": "ann", "at": at} for n in LABELS}
    entry = Entry(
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
