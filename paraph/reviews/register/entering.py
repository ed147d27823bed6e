"""Writing entries: a new one in place of any earlier version, a correction, and an ending.

Whatever changes an entry locks its run's row first, and reads the entry again.
"""

from collections.abc import Mapping
from datetime import date, datetime
from uuid import UUID

from paraph.errors import Conflict, InvalidInput
from paraph.reviews.register import answers, keys, queries
from paraph.reviews.register.answers import Documents, ValueAnswer
from paraph.reviews.register.keys import Filter
from paraph.reviews.register.queries import EntryRow
from paraph.reviews.register.types import (
    Ending,
    EntryCorrection,
    EntryValues,
    RegisterEntry,
    SignedContract,
    Value,
)
from paraph.runs.queries import runs
from paraph.runs.queries.runs import RunRow
from paraph.storage.database import Transaction

_DEADLINES = ("expires", "renewal", "notice_period", "notice_by")
_MOST_VERSIONS = 100


def refuse_if_outdated(tx: Transaction, thread_id: str) -> None:
    """Raise Conflict if a later version of this review's contract has been entered."""
    members = queries.matching(tx, [keys.versions_of((thread_id,))])
    for row in queries.newest(tx, members, None, _MOST_VERSIONS):
        if row.entry.thread_id != thread_id and row.entry.status != "replaced":
            raise Conflict(
                f"A later version of this contract, thread '{row.entry.thread_id}', is in the "
                "register. Correct that entry instead."
            )


def superseded_by(
    tx: Transaction, signed: SignedContract, counterparty: str | None
) -> list[EntryRow]:
    """Return the current entries of the versions that the review revises.

    A review that only shares an earlier version with it counts if it has the same counterparty,
    since one draft may have been the start of contracts with several.
    """
    earlier = (queries.of_review(tx, each) for each in signed.earlier_versions)
    found = {row.number: row for row in earlier if row and row.entry.status == "current"}
    if signed.earlier_versions and counterparty:
        wanted = [keys.versions_of(signed.earlier_versions), *keys.with_party(counterparty)]
        members = queries.matching(tx, [*wanted, *Filter().conditions(date.min)])
        for row in queries.newest(tx, members, None, _MOST_VERSIONS):
            same = row.entry.title.casefold() == counterparty.casefold()
            if same and row.entry.thread_id != signed.thread_id:
                found[row.number] = row
    return list(found.values())


def enter(
    tx: Transaction, run: RunRow, signed: SignedContract, values: EntryValues, *, separate: bool
) -> list[RunRow]:
    """Write a new entry. Return the locked runs of the entries that it has replaced."""
    queries.lock(tx)
    refuse_if_outdated(tx, signed.thread_id)
    if separate:
        signed = signed.model_copy(update={"earlier_versions": ()})
    by, at, today = values.kind.by, values.kind.at, queries.today(tx)
    superseded = superseded_by(tx, signed, values.counterparty.value)
    replaces = tuple(row.entry.thread_id for row in superseded)
    changes: tuple[EntryCorrection, ...] = ()
    if former := queries.of_review(tx, signed.thread_id):
        superseded.append(former)
        again = _change(former.entry, values, by, at, "It was added to the register again.")
        changes = (*former.entry.changes, again)
    replaced = []
    for row in superseded:
        replaced.append(runs.get(tx, row.run_id, lock=True))
        if fresh := queries.of_run(tx, row.run_id):  # It may just have been erased.
            update = {"status": "replaced", "replaced_by": signed.thread_id}
            old = fresh.entry.model_copy(update=update).as_of(today)
            queries.write(tx, row.run_id, old, "replaced", by)
    entry = RegisterEntry(
        **dict(signed),
        agreement=run.thread_id,
        values=values,
        entered_at=at,
        changes=changes,
        replaces=replaces,
        dates_since=today,
    )
    queries.write(tx, run.id, entry.as_of(today), "made", by)
    return replaced


def correct(
    tx: Transaction,
    run_id: UUID,
    given: Mapping[str, ValueAnswer],
    documents: Documents,
    reason: str,
    revision: int | None,
    by: str,
) -> None:
    entry, at, today = _to_change(tx, run_id, revision), runs.now(tx), queries.today(tx)
    values = answers.corrected(entry.values, given, documents, by, at)
    now, was = values.by_name(), entry.values.by_name()
    moved = any(now[name].value != was[name].value for name in _DEADLINES)
    # By the corrected dates that notice may have been late, or have stopped another term.
    reopened = bool(moved and entry.ending and entry.ending.by_notice)
    update = {
        "values": values,
        "ending": None if reopened else entry.ending,
        "revision": entry.revision + 1,
        "changes": (*entry.changes, _change(entry, values, by, at, reason, with_ending=reopened)),
        "dates_since": today if moved else entry.dates_since,
    }
    queries.write(tx, run_id, entry.model_copy(update=update).as_of(today), "corrected", by)


def end(
    tx: Transaction, run_id: UUID, on: date | None, reason: str, revision: int | None, by: str
) -> None:
    entry, at, today = _to_change(tx, run_id, revision), runs.now(tx), queries.today(tx)
    ending = Ending(on=on or today, reason=reason, by=by, at=at)
    if (began := entry.values.signed_on.value) and ending.on < began:
        raise InvalidInput(
            f"It cannot end on {ending.on}, before it was signed on {began}. Check both dates."
        )
    queries.write(tx, run_id, with_ending(entry, ending).as_of(today), "ended", by)


def with_ending(entry: RegisterEntry, ending: Ending) -> RegisterEntry:
    changes = entry.changes
    if entry.ending:
        changes += (_change(entry, entry.values, ending.by, ending.at, ending.reason),)
    update = {"ending": ending, "revision": entry.revision + 1, "changes": changes}
    return entry.model_copy(update=update)


def refuse_if_over(entry: RegisterEntry) -> None:
    if entry.status == "replaced":
        raise Conflict(
            f"That entry was replaced by thread '{entry.replaced_by}'. Change that one instead."
        )
    if entry.status == "ended":
        raise Conflict(
            "That contract is marked as ended. If that was wrong, add its review to the register "
            "again."
        )


def _to_change(tx: Transaction, run_id: UUID, revision: int | None) -> RegisterEntry:
    row = queries.of_run(tx, run_id)
    assert row is not None  # Only erasure removes it, and an erased run takes no signal.
    entry = row.entry.as_of(queries.today(tx))
    refuse_if_over(entry)
    if revision not in (None, entry.revision):
        raise Conflict(
            f"The entry is at revision {entry.revision}, not {revision}: someone has changed it "
            "since you looked. Look at it again."
        )
    return entry


def _change(
    entry: RegisterEntry,
    values: EntryValues,
    by: str,
    at: datetime,
    reason: str,
    *,
    with_ending: bool = True,
) -> EntryCorrection:
    now = values.by_name()
    before = {
        name: Value[str].model_validate(dict(was) | {"value": was.value and was.text})
        for name, was in entry.values.by_name().items()
        if was != now[name]
    }
    if with_ending and (was_ended := entry.ending):
        before["ended_on"] = Value[str](
            value=str(was_ended.on),
            how="own_entry",
            by=was_ended.by,
            at=was_ended.at,
            working=was_ended.reason,
        )
    return EntryCorrection(by=by, at=at, reason=reason, before=before)
