"""Starting the run that enters an approved review."""

import json
from typing import TYPE_CHECKING

from paraph.accounts import permissions
from paraph.engine.children import child_id, children_of, start_child
from paraph.engine.engine import Engine
from paraph.engine.types import Run
from paraph.errors import Conflict, InvalidInput
from paraph.gates.history import DecisionHistory, read_history
from paraph.reviews.deals.parts import parts_of
from paraph.reviews.playbooks.schema import Playbook
from paraph.reviews.register import entering, queries
from paraph.reviews.register.state import Agreement
from paraph.reviews.register.types import (
    AGREEMENT,
    EntryCondition,
    EntryWaiver,
    RegisterEntry,
    SignedContract,
)
from paraph.reviews.state import SIGN_OFF, Review
from paraph.runs.queries import runs
from paraph.runs.queries.runs import RunRow
from paraph.state.codec import untagged
from paraph.state.sign_offs import Actor
from paraph.state.text import one_line
from paraph.storage.database import Transaction

if TYPE_CHECKING:
    from paraph.app import Paraph


def add(app: "Paraph", engine: Engine, thread_id: str, actor: Actor, *, detach: bool) -> Run:
    def look(tx: Transaction) -> tuple[list[RunRow], tuple[str, ...], RegisterEntry | None]:
        permissions.require_control(tx, actor, runs.require(tx, thread_id), "register")
        entering.refuse_if_outdated(tx, thread_id)
        earlier, row = children_of(tx, thread_id, AGREEMENT), queries.of_review(tx, thread_id)
        return earlier, _earlier_versions(tx, thread_id), row.entry if row else None

    earlier_runs, earlier_versions, entry = engine.database.run(app.tenant, look, snapshot=True)
    if earlier_runs and _stands(earlier_runs[-1], entry):
        return app.resume(earlier_runs[-1].thread_id, actor=actor, detach=detach)
    review = app.reviews.state(thread_id)
    history = read_history(engine.database, app.tenant, thread_id)
    if reason := reason_not_to_add(review, history):
        raise Conflict(f"Thread '{thread_id}' cannot be added to the register: {reason}.")
    state = Agreement(
        review=_signed(review, app.reviews.playbook(thread_id), history, earlier_versions),
        documents=review.documents,
        party=review.party or next((each.party for each in review.documents if each.party), None),
        notice_days=engine.settings.review.notice_days,
        former={name: each.text for name, each in entry.values} if entry else {},
    )
    number = [len(earlier_runs) + 1] if earlier_runs else []
    return start_child(
        engine,
        app.tenant,
        thread_id,
        AGREEMENT,
        state,
        thread_id=child_id(thread_id, "agreement", *number),
        actor=actor,
        attachments=[app.attachment(thread_id, each.text_sha256) for each in review.documents],
        detach=detach,
    )


def reason_not_to_add(review: Review, history: DecisionHistory) -> str | None:
    run, signature = history.run, history.signature(SIGN_OFF)
    if run.forked_from:
        return f"it is a what-if, which signs nothing. Add thread '{run.forked_from}'"
    if run.status == "cancelled":
        return "it was cancelled. Review the contract again"
    if signature is None:
        return "it has not been approved yet. Add it once it is"
    if signature.action != "approve":
        return "it was rejected. Add the version that was approved"
    if review.report is None:
        return "its approval has not been released yet. Resume it, or wait for a worker"
    return None


def latest_run(tx: Transaction, thread_id: str) -> RunRow:
    """Return the run that enters a review. The id may be the review's, or that run's own."""
    run = runs.require(tx, thread_id)
    if run.workflow == AGREEMENT:
        return run
    if found := children_of(tx, thread_id, AGREEMENT):
        return found[-1]
    raise InvalidInput(f"Thread '{thread_id}' has not been added to the register. Add it first.")


def _stands(run: RunRow, entry: RegisterEntry | None) -> bool:
    """An entry with an ending does not, so that adding the review again can undo a mistaken one."""
    ending = entry and entry.agreement == run.thread_id and entry.ending
    return run.status in runs.UNFINISHED and not ending


def _signed(
    review: Review, playbook: Playbook, history: DecisionHistory, earlier: tuple[str, ...]
) -> SignedContract:
    parts = parts_of(review, playbook)
    titles = {each.id: each.title for each in playbook.requirements}
    return SignedContract(
        thread_id=history.run.thread_id,
        name=review.name,
        playbooks=tuple(part.playbook.name for part in parts),
        outcomes={
            part.playbook.name: {each.id: each.outcome for each in part.own_findings(review.ranked)}
            for part in parts
        },
        waivers=tuple(
            EntryWaiver(
                **each.model_dump(include={"requirement", "fallback", "role", "by", "at", "until"}),
                title=titles[each.requirement],
                why=_printable(each.why),
            )
            for each in review.waivers
        ),
        conditions=tuple(
            EntryCondition(text=_printable(each.text), owner=each.owner, due=each.due)
            for each in review.conditions
        ),
        earlier_versions=earlier,
        submitter=history.run.submitter,
        role=review.signing.role,
        roles=tuple(sorted({gate.role for gate in history.gates if gate.role})),
    )


def _printable(text: str) -> str:
    return one_line(text, len(text))


def _earlier_versions(tx: Transaction, thread_id: str) -> tuple[str, ...]:
    """Follow `revises` back to the first version that has an entry, which knows the rest.

    That entry may have been marked as a contract of its own, and then the line ends with it.
    """
    found: list[str] = []
    while run := runs.find(tx, thread_id):
        given = untagged(json.loads(runs.input_of(tx, run.id) or "null"))
        if not (isinstance(given, dict) and isinstance(given.get("revises"), dict)):
            break
        if (thread_id := given["revises"].get("thread_id", "")) in found:
            break
        found.append(thread_id)
        if row := queries.of_review(tx, thread_id):
            return (*found, *row.entry.earlier_versions)
    return tuple(found)
