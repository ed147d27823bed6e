"""Read the review that a redline is made from."""

from typing import TYPE_CHECKING

from paraph.accounts.queries import users
from paraph.engine.children import children_of
from paraph.errors import Conflict, InvalidInput
from paraph.gates.history import read_history
from paraph.gates.queries import gates
from paraph.gates.types import Gate
from paraph.reviews.redlines.drafters import why_no_redline
from paraph.reviews.redlines.drafting import Request
from paraph.reviews.redlines.offers import Reviewed
from paraph.reviews.redlines.types import REDLINE
from paraph.storage.database import Transaction

if TYPE_CHECKING:
    from paraph.app import Paraph


def reviewed_in(app: "Paraph", thread_id: str) -> Reviewed:
    """Return the findings as they were signed or wait to be. Raise if no redline can follow."""
    database, reviews = app._engine.database, app.reviews
    history = read_history(database, app.tenant, thread_id)
    if reason := why_no_redline(history):
        raise Conflict(reason)
    review = reviews.state(thread_id).as_decided(history)

    def read(tx: Transaction) -> tuple[list[Gate], list[str]]:
        others = (each for each in children_of(tx, thread_id) if each.workflow != REDLINE)
        below = [row.gate for child in others for row in gates.of_run(tx, child.id)]
        return below, [user.name for user in users.everyone(tx)]

    deviations = [each for each in app.deviations.of(thread_id) if each.kind == "deviation"]
    below, staff = database.run(app.tenant, read, snapshot=True)
    decisions = [each for gate in (*history.gates, *below) for each in gate.decisions]
    messages = [each for gate in (*history.gates, *below) for each in gate.messages]
    people = [*staff, history.run.submitter, *(each.actor for each in decisions)]
    return Reviewed(
        thread_id,
        review,
        reviews.playbook(thread_id),
        {each.name: reviews.document(thread_id, each.name) for each in review.documents},
        accepted={each.requirement for each in deviations if each.status == "accepted"},
        remarks=[*(each.comment for each in decisions), *(each.text for each in messages)],
        people=list(dict.fromkeys(filter(None, people))),
    )


def starting_point(app: "Paraph", reviewed: Reviewed, replaces: str | None) -> Request:
    """Return what a redline begins from: the defaults, or the redline that it replaces."""
    if replaces is None:
        defaults = (each.default for each in reviewed.offers.values())
        return Request([each for each in defaults if each.use != "nothing"])
    earlier = app.redlines.get(replaces).redline
    if earlier.review != reviewed.thread_id:
        raise InvalidInput(f"Redline '{replaces}' is of another review. Name one of this review's.")
    return Request.behind(earlier)
