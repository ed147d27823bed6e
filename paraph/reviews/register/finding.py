"""Reading the register: a page of what a filter gives, or one entry, as a user may see them."""

import itertools
import re
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from datetime import date
from typing import get_args

from paraph.accounts import permissions
from paraph.accounts.types import User, same_person
from paraph.errors import InvalidInput, NotFound
from paraph.reviews.cases.queries import matters_of
from paraph.reviews.cases.types import Case
from paraph.reviews.findings import Outcome
from paraph.reviews.register import keys, queries
from paraph.reviews.register.keys import Condition, DateColumn, Filter
from paraph.reviews.register.queries import EntryRow
from paraph.reviews.register.types import EntryWaiver, RegisterEntry, RegisterPage
from paraph.runs.queries import runs
from paraph.state.sign_offs import Actor
from paraph.state.text import counted, one_line
from paraph.storage.database import Transaction

MOST_ON_A_PAGE = 1000
_CAP = "liability-cap"


def find(
    tx: Transaction, wanted: Filter, after: str | None, limit: int, actor: Actor | None
) -> RegisterPage:
    if type(limit) is not int or not 1 <= limit <= MOST_ON_A_PAGE:
        raise InvalidInput(f"The limit must be a whole number from 1 to {MOST_ON_A_PAGE:,}.")
    today, user = queries.today(tx), restricted_user(tx, actor)
    visible = [keys.visible_to(user)] if user else []
    members = queries.matching(tx, [*wanted.conditions(today), *visible])
    last_days = wanted.last_days(today)
    column = next(iter(last_days), None)
    found: list[tuple[str, RegisterEntry]] = []
    for batch in itertools.count():
        if batch == 1 and wanted.waivers:
            members = _without_closed_waivers(tx, members, today)
        day, number = _place(after, column)
        if column:
            start = (day, number) if day and number else None
            rows = queries.soonest(tx, members, column, last_days, start, limit + 1)
        else:
            rows = queries.newest(tx, members, number, limit + 1)
        for row, entry in zip(rows, brought_up_to_date(tx, rows, today), strict=True):
            after = f"{getattr(row.entry, column)}.{row.number}" if column else str(row.number)
            if wanted.admits(entry, today):
                found.append((after, entry))
        if len(rows) <= limit or len(found) > limit:
            break
    return RegisterPage(
        entries=tuple(entry for _, entry in found[:limit]),
        next=found[limit - 1][0] if len(found) > limit else None,
        total=None if column or wanted.waivers else members.bit_count(),
        note=_note_on_caps(tx, wanted, members, visible, today)
        or (None if members else _note_on(tx, wanted.requirement, visible)),
    )


def entry_of(tx: Transaction, thread_id: str, actor: Actor | None) -> RegisterEntry:
    (entry,) = brought_up_to_date(tx, [require(tx, thread_id, actor)], queries.today(tx))
    return entry


def require(tx: Transaction, thread_id: str, actor: Actor | None) -> EntryRow:
    """Return the review's entry. One that the actor may not see does not exist for them."""
    user = restricted_user(tx, actor)
    row = queries.of_review(tx, thread_id) if thread_id.isprintable() else None
    if row and (
        not user or same_person(user.name, row.entry.submitter) or user.has(*row.entry.roles)
    ):
        return row
    raise NotFound(
        f"The register has no entry for thread '{one_line(thread_id, 200)}' that you may see. "
        "Give the thread of the signed review. A review is entered once its values are confirmed."
    )


def problem_with(tx: Transaction, entry: RegisterEntry) -> str | None:
    if entry.status != "current":
        return None
    run = runs.require(tx, entry.agreement)
    remedies = {"cancelled": "Add the review to the register again", "failed": "Resume it"}
    if run.status in remedies:
        return (
            f"No more cases will open for this contract, as thread '{run.thread_id}' is "
            f"{run.status}. {remedies[run.status]}."
        )
    due = entry.next_notice
    if (
        due
        and run.status == "waiting"
        and all(c.due != due for c in matters_of(tx, [run.thread_id]))
    ):
        return (
            f"There is no case for the notice that is due on {due}. Check that a worker is "
            "running. If the case was erased, any correction of the entry starts another."
        )
    return None


def restricted_user(tx: Transaction, actor: Actor | None) -> User | None:
    """Return the actor's account if it does not see every run."""
    user = permissions.user_of(tx, actor) if actor else None
    return user if user and not permissions.sees_everything(user) else None


def brought_up_to_date(
    tx: Transaction, rows: Sequence[EntryRow], today: date
) -> list[RegisterEntry]:
    """Give entries today's dates, and waivers the state that their cases give them."""
    ending = [row.entry.thread_id for row in rows if any(w.until for w in row.entry.waivers)]
    cases = {
        (case.parent, case.requirement): case
        for case in (matters_of(tx, ending) if ending else ())
        if case.kind == "waiver"
    }
    entries = []
    for entry in (row.entry.as_of(today) for row in rows):
        waivers = tuple(
            _as_it_stands(each, cases.get((entry.thread_id, each.requirement)), today)
            for each in entry.waivers
        )
        entries.append(entry.model_copy(update={"waivers": waivers}) if waivers else entry)
    return entries


def _without_closed_waivers(tx: Transaction, members: int, today: date) -> int:
    """An old register has many waivers that ended and were closed. This spares reading each."""
    in_force = members & queries.matching(tx, [keys.waived_until(today)])
    return in_force | queries.with_unfinished_case(tx, members & ~in_force)


def _as_it_stands(waiver: EntryWaiver, case: Case | None, today: date) -> EntryWaiver:
    until = case.due if case else waiver.until
    status = "expired" if until and until < today else "open"
    if case and (case.outcome == "ended" or (case.outcome and status == "expired")):
        status = "closed"
    update = {"until": until, "status": status, "extended": until != waiver.until}
    return waiver.model_copy(update=update)


def _note_on(tx: Transaction, requirement: str | None, visible: list[Condition]) -> str | None:
    """A mistyped id would otherwise read as "no contract fails this"."""
    if not requirement:
        return None
    if queries.matching(tx, [keys.with_outcome(requirement, *get_args(Outcome)), *visible]):
        return None
    return (
        f"No contract here was reviewed against a requirement '{one_line(requirement, 80)}'. "
        "Check its id in the playbook."
    )


def _note_on_caps(
    tx: Transaction, wanted: Filter, listed: int, visible: list[Condition], today: date
) -> str | None:
    """Whoever asks which contracts fail `liability-cap` would take the rest to have a cap."""
    name = (wanted.requirement or "").strip().lower().rpartition(".")[2]
    if name != _CAP or wanted.outcome not in (None, "failed", "missing"):
        return None
    if wanted.waivers or wanted.last_days(today):  # The keys alone cannot count these.
        return None
    uncapped = replace(wanted, requirement=None, outcome=None, not_stated="cap")
    others = queries.matching(tx, [*uncapped.conditions(today), *visible]) & ~listed
    if not others:
        return None
    return (
        f"This leaves out {counted(others.bit_count(), 'contract')} whose cap is not stated. "
        f"A contract may meet {_CAP} by a mere bar on indirect loss, or not have been reviewed "
        "against it. To list all with no cap, filter by 'not stated: cap' instead."
    )


def _place(after: str | None, column: DateColumn | None) -> tuple[date | None, int | None]:
    if after is None:
        return None, None
    pattern = r"(.{10})\.([0-9]{1,9})" if column else r"()([0-9]{1,9})"
    if match := re.fullmatch(pattern, str(after)):
        with suppress(ValueError):
            return date.fromisoformat(match[1]) if column else None, int(match[2])
    raise InvalidInput("That page's start is not known. Begin at the first page.")
