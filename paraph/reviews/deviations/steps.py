"""What version 2 of the review does about deviations: before, at and after its sign-off."""

import asyncio
from collections.abc import Sequence
from datetime import date
from functools import partial
from typing import Any

from paraph.engine.children import cancel_child, child_id
from paraph.engine.context import NodeContext
from paraph.errors import Conflict
from paraph.gates.types import Gate
from paraph.nodes import attachment, node_context
from paraph.reviews.cases.types import CASE
from paraph.reviews.deviations import queries, terms
from paraph.reviews.deviations.matters import matters_for, predecessors
from paraph.reviews.deviations.referrals import contract_of
from paraph.reviews.deviations.standing import Standings
from paraph.reviews.deviations.types import DEVIATION, Deviation, Referral, Waiver
from paraph.reviews.state import SIGN_OFF, WORKFLOW, Review
from paraph.reviews.workflow import report, sending
from paraph.runs.queries import runs
from paraph.state.sign_offs import Action, Actor
from paraph.state.text import one_line
from paraph.storage.database import Transaction

_MOST_NAMED = 5


def after_recall(review: Review) -> str:
    """A playbook without approvers takes the steps that it took in version 1."""
    return "refer" if _has_approvers(review) else SIGN_OFF


def after_remember(review: Review) -> list[str]:
    follows = review.conditions or _has_approvers(review)
    return ["follow_up"] if follows else sending.channels(review)


def _has_approvers(review: Review) -> bool:
    return queries.has_approvers(attachment(review.playbook.sha256))


async def refer(state: Review) -> None:
    """Put each deviation in its approver's queue, and take out what a redraft has made moot."""
    context = node_context()

    def plan(tx: Transaction) -> dict[str, Any]:
        standings = Standings(tx, context.run, state)
        wanted = standings.to_ask().items()
        return {
            "ask": [[name, each.model_dump(mode="json")] for name, each in wanted],
            "moot": standings.moot(),
        }

    planned = await context.record("deviations", lambda: context.read(plan))
    for thread_id in planned["moot"]:
        await context.cancel_child(thread_id, reason=queries.MOOT)
    files: list[bytes] = []
    for thread_id, fields in planned["ask"]:
        referral = Referral.model_validate(fields)
        files = files or await asyncio.to_thread(contract_of, referral, context.attachment)
        await context.start_child(
            DEVIATION, {"referral": referral}, thread_id=thread_id, attachments=files
        )


def reason_to_refuse(review: Review, action: Action, gate: Gate, tx: Transaction) -> str | None:
    """Refuse an approval that an approver has not allowed, in the transaction that records it."""
    if action != "approve":
        return None
    if fault := terms.why_not_conditions(tx, review.proposed_conditions):
        return fault
    run = runs.require(tx, gate.thread_id)
    deviations = Standings(tx, run, review).deviations
    if barred := [each for each in deviations if each.status == "not_acceptable"]:
        return (
            f"It cannot be approved. {_listed(barred)} "
            f"Have the other side change it, or reject the {review.noun}."
        )
    unmet = [each for each in deviations if each.status != "accepted"]
    if not unmet or run.forked_from:  # A what-if can ask nobody, and its approval signs nothing.
        return None
    advice = "Wait for the approver"
    if any(each.status != "waiting" for each in unmet):
        advice = 'Use "Ask the approver" (`paraph deviations ask`), which keeps your corrections'
    return (
        f"It cannot be approved without its approvers. {_listed(unmet)} "
        f"{advice}, or reject the {review.noun}."
    )


def _listed(deviations: Sequence[Deviation]) -> str:
    told = [
        f"{each.requirement}: {each.subject}. {one_line(each.standing(), 300).removesuffix('.')}."
        for each in deviations[:_MOST_NAMED]
    ]
    more = len(deviations) - _MOST_NAMED
    return " ".join(told) + (f" There are {more} more." if more > 0 else "")


def release(review: Review, key: str) -> dict[str, Any]:
    """Release the report, with what the approvers had agreed to when it was signed."""
    assert review.sign_off is not None
    agreed: dict[str, Any] = {"waivers": (), "conditions": (), "confirmations": ()}
    if review.sign_off.action == "approve":
        accepted = _accepted(review) if _has_approvers(review) else []
        consents = [each.consent() for each in accepted]
        own = (each.model_copy(update={"requirement": None}) for each in review.proposed_conditions)
        agreed = {
            "waivers": tuple(each for each in consents if isinstance(each, Waiver)),
            "conditions": (*own, *(it for each in accepted for it in each.conditions)),
            "confirmations": tuple(each for each in consents if not isinstance(each, Waiver)),
        }
    return agreed | report.release_report(Review.model_construct(**vars(review), **agreed), key)


def _accepted(review: Review) -> list[Deviation]:
    assert review.sign_off is not None
    context, signed = node_context(), review.sign_off.decisions[-1]
    found = context.blocking(context.read(lambda tx: Standings(tx, context.run, review, signed)))
    # The approval checked each date. One that has ended did so as the decision was being written.
    if lost := [each for each in found.deviations if each.status not in ("accepted", "expired")]:
        raise Conflict(
            f"an acceptance was erased after the signing. {_listed(lost)} "
            "Cancel this review, and review the contract in a new thread"
        )
    return found.deviations


async def follow_up(state: Review) -> None:
    """Withdraw what still waits for an approver, and start a case for each date to be kept."""
    context = node_context()
    thread_id = context.run.thread_id

    def pending(tx: Transaction) -> list[str]:
        return [each.run.thread_id for each in queries.asked_in(tx, context.run) if each.is_pending]

    for child in await context.record("pending", lambda: context.read(pending)):
        await context.cancel_child(child, reason="The review has been signed.")
    matters = await asyncio.to_thread(matters_for, state)
    earlier: list[dict[str, Any] | None] = [None] * len(matters)
    if state.revises and matters:
        find = partial(predecessors, context.run, state, matters)
        earlier = await context.record("earlier cases", lambda: context.read(find))
    for number, (matter, before) in enumerate(zip(matters, earlier, strict=True), 1):
        if before and before["closed"]:
            continue
        case = child_id(thread_id, matter.kind, number)
        dates = {"due": date.fromisoformat(before["due"])} if before else {}
        started = await context.start_child(CASE, matter.model_copy(update=dates), thread_id=case)
        if before and started:  # A what-if starts none, and so takes none over.
            hand_over = partial(_hand_over, context, before, case)
            await context.record({"hand over": case}, partial(asyncio.to_thread, hand_over))


def _hand_over(context: NodeContext, before: dict[str, Any], case: str) -> bool:
    return cancel_child(
        context.engine,
        context.run.tenant,
        before["parent"],
        before["thread_id"],
        actor=Actor(name=WORKFLOW, identified_by="workflow"),
        reason=f"A later version was approved, and its case '{case}' takes this one's place.",
    )
