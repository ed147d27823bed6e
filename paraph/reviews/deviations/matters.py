"""The cases that an approved review needs, and those of earlier versions that they take over."""

from collections.abc import Sequence
from typing import Any

from paraph.reviews.cases.queries import matters_of
from paraph.reviews.cases.types import Matter
from paraph.reviews.deviations import queries
from paraph.reviews.state import Review
from paraph.reviews.workflow.pinned import playbook_of
from paraph.runs.queries import runs
from paraph.runs.queries.runs import RunRow
from paraph.storage.database import Transaction


def matters_for(review: Review) -> list[Matter]:
    titles = {each.id: each.title for each in playbook_of(review.playbook).requirements}
    conditions = [
        Matter(
            kind="condition",
            title=each.text,
            detail=f"A condition of accepting: {titles[name]}." if name else "",
            due=each.due,
            owner=each.owner,
            requirement=name,
        )
        for each in review.conditions
        for name in [each.requirement]
    ]
    return conditions + [
        Matter(
            kind="waiver",
            title=titles[each.requirement],
            detail=each.described(),
            due=each.until,
            owner=each.role,
            requirement=each.requirement,
        )
        for each in review.waivers
        if each.until
    ]


def predecessors(
    run: RunRow, review: Review, matters: Sequence[Matter], tx: Transaction
) -> list[dict[str, Any] | None]:
    """For each matter, describe the earlier version's case that is about the very same, if any.

    Any other case of an earlier version is left to run, since that version may be the one in force.
    """
    _, *earlier = queries.rounds(tx, run)
    cases = [case for each in earlier for case in matters_of(tx, [each.thread_id])]
    cases = [case for case in cases if case.outcome not in ("cancelled", "ended")]
    consents = (*review.waivers, *review.confirmations)
    given_in = {each.requirement: runs.get(tx, each.thread_id).parent for each in consents}
    carried = {name for name, parent in given_in.items() if parent != run.thread_id}
    found: list[dict[str, Any] | None] = []
    for matter in matters:
        same = [case for case in cases if _subject(case) == _subject(matter)]
        if matter.requirement not in carried:
            # This date has just been given, so no earlier postponement or closing overrides it.
            same = [case for case in same if case.due == matter.due and not case.outcome]
        if not same:
            found.append(None)
            continue
        case = same[0]
        cases.remove(case)
        told = case.model_dump(mode="json", include={"thread_id", "parent", "due"})
        found.append(told | {"closed": case.status == "closed"})
    return found


def _subject(matter: Matter) -> tuple[str | None, ...]:
    return matter.kind, matter.title, matter.detail, matter.owner, matter.requirement
