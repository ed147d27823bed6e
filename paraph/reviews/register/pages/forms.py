"""The form in which values are confirmed or corrected, and the register's link on a review."""

from collections.abc import Mapping
from typing import Any, NamedTuple

from paraph.accounts.types import ADMIN, REVIEWER, SUBMITTER, same_person
from paraph.engine.children import children_of
from paraph.gates.history import DecisionHistory
from paraph.gates.types import Gate
from paraph.hooks.display import Template, Viewer
from paraph.reviews.register import adding, entering, queries
from paraph.reviews.register.answers import Confirmation
from paraph.reviews.register.pages import TEMPLATES
from paraph.reviews.register.state import Proposed
from paraph.reviews.register.types import AGREEMENT, DATES, LABELS, PERIODS
from paraph.reviews.state import SIGN_OFF
from paraph.runs.queries import runs
from paraph.storage.database import Transaction
from paraph.toolkit.pages.callers import Caller, database_of
from paraph.toolkit.pages.rendering import url

FORM = {"labels": LABELS, "dates": DATES, "periods": PERIODS}
"""What the macros of `register_parts.html` need to know of the values."""
_INPUTS = {"corrected": ("value", "quote", "clause", "document"), "own_entry": ("value",)}


class RegisterLink(NamedTuple):
    words: str
    address: str
    posts: bool = False


def answers_in(typed: Mapping[str, str]) -> dict[str, dict[str, str]]:
    """Read only the inputs of each choice, since the page hides the others."""
    return {
        name: {"how": how}
        | {each: typed.get(f"{each}:{name}", "") for each in _INPUTS.get(how, ())}
        for name in LABELS
        if (how := typed.get(f"how:{name}"))
    }


def confirming_page(viewer: Viewer, gate: Gate) -> Template:
    shown, app = Proposed.at(gate), viewer.app
    party = shown.proposed.counterparty

    def read(tx: Transaction) -> list[queries.EntryRow]:
        return entering.superseded_by(tx, shown.review, party.value if party else None)

    earlier = [row.entry for row in database_of(app).run(app.tenant, read, snapshot=True)]
    values = {
        "shown": shown,
        "replaces": [each if viewer.may_see(each.thread_id) else None for each in earlier],
        "contract": contract_address(viewer, shown.review.thread_id),
        **FORM,
    }
    return Template(TEMPLATES / "confirm.html", values)


def confirmation_in(viewer: Viewer, gate: Gate, typed: Mapping[str, str]) -> Confirmation:
    assert isinstance(viewer, Caller)
    return viewer.app.register.confirmation(
        gate, answers_in(typed), actor=viewer.actor, separate="separate" in typed
    )


def contract_address(viewer: Viewer, thread_id: str) -> str | None:
    """Return the page that shows the signed text, from which quotes can be copied."""
    if not viewer.may_see(thread_id):
        return None
    signed = [each for each in viewer.app.get(thread_id).decisions if each.node == SIGN_OFF]
    return f"/gates/{signed[-1].gate_id}" if signed else None


def link_for(viewer: Viewer, history: DecisionHistory) -> RegisterLink | None:
    """Return what a review's pages offer of the register, if it was approved."""
    signature = history.signature(SIGN_OFF)
    if not (signature and signature.action == "approve" and isinstance(viewer, Caller)):
        return None
    app, thread_id, user = viewer.app, history.run.thread_id, viewer.user

    def read(tx: Transaction) -> tuple[Any, list[runs.RunRow]]:
        return queries.of_review(tx, thread_id), children_of(tx, thread_id, AGREEMENT)

    entered, children = database_of(app).run(app.tenant, read, snapshot=True)
    if entered:
        return RegisterLink("In the register", url("/register/entry", thread_id=thread_id))
    if children and children[-1].status in runs.UNFINISHED:
        gates = app.queue(thread_id=children[-1].thread_id)
        run_page = url("/run", thread_id=children[-1].thread_id)
        return RegisterLink(
            "Confirm for the register", f"/gates/{gates[0].id}" if gates else run_page
        )
    own = user.has(SUBMITTER) and same_person(user.name, history.run.submitter)
    may_add = own or user.has(REVIEWER, ADMIN)
    if not may_add or adding.reason_not_to_add(app.reviews.state(thread_id), history):
        return None
    return RegisterLink(
        "Add to the register", url("/register/add", thread_id=thread_id), posts=True
    )
