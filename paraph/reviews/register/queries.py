"""Queries on the register's entries, and on the bitmaps that index them.

A set of entries is an integer here, in which bit N stands for the entry with the number N.
"""

from collections.abc import Iterator, Sequence
from datetime import UTC, date
from itertools import islice
from typing import NamedTuple
from uuid import UUID

from paraph.reviews.cases.types import CASE
from paraph.reviews.register.keys import Condition, DateColumn, keys_of
from paraph.reviews.register.types import RegisterEntry
from paraph.runs.events.threads import EntryChange, EntryWritten
from paraph.runs.queries import events, runs
from paraph.state.codec import digest
from paraph.storage.database import Row, Transaction

_BLOCK = 2048
_FEW = 300
"""Up to so many entries are fetched and sorted. For more, it is quicker to walk a date's index."""
# Postgres begins a bit string with a byte's highest bit, and an integer begins with its lowest.
_MIRRORED = bytes(int(f"{byte:08b}"[::-1], 2) for byte in range(256))
_COLUMNS = "run_id, number, content"


class EntryRow(NamedTuple):
    run_id: UUID
    number: int
    entry: RegisterEntry
    """As it was last written. `RegisterEntry.as_of` brings its dates up to today."""


def today(tx: Transaction) -> date:
    return runs.now(tx).astimezone(UTC).date()


def lock(tx: Transaction) -> None:
    """Put new entries in order, so that each sees the numbers and the versions before it."""
    tx.rows("select pg_advisory_xact_lock(hashtext('paraph.register'), hashtext(%(tenant)s))")


def write(
    tx: Transaction, run_id: UUID, entry: RegisterEntry, change: EntryChange, by: str | None = None
) -> None:
    """Store the entry, with the event that vouches for it. A new one needs `lock`."""
    content, keys = entry.model_dump_json().encode(), "\n".join(keys_of(entry))
    dates = {"next_notice": entry.next_notice, "term_ends": entry.term_ends}
    (row,) = tx.rows(
        """
        insert into paraph.register_entries
        select %(tenant)s, %(run)s, coalesce(max(number), 0) + 1, %(review)s,
               %(next_notice)s::date, %(term_ends)s::date, %(keys)s, %(content)s
        from paraph.register_entries where tenant = %(tenant)s
        on conflict (run_id) do update
        set next_notice = excluded.next_notice, term_ends = excluded.term_ends,
            keys = excluded.keys, content = excluded.content
        returning number
        """,
        run=run_id,
        review=entry.thread_id,
        keys=keys,
        content=content,
        **dates,
    )
    written = EntryWritten(
        variant=change,
        by=by,
        number=row["number"],
        review=entry.thread_id,
        next_notice=entry.next_notice.isoformat() if entry.next_notice else None,
        term_ends=entry.term_ends.isoformat() if entry.term_ends else None,
        indexed=digest(keys.encode()),
        stored=digest(content),
    )
    events.append(tx, run_id, written)


def of_run(tx: Transaction, run_id: UUID) -> EntryRow | None:
    row = tx.row(
        f"select {_COLUMNS} from paraph.register_entries "
        "where tenant = %(tenant)s and run_id = %(run)s",
        run=run_id,
    )
    return _entry_row(row) if row else None


def of_review(tx: Transaction, thread_id: str) -> EntryRow | None:
    """Return the review's latest entry. It has several only if it was added again."""
    row = tx.row(
        f"select {_COLUMNS} from paraph.register_entries "
        "where tenant = %(tenant)s and review = %(review)s order by number desc limit 1",
        review=thread_id,
    )
    return _entry_row(row) if row else None


def matching(tx: Transaction, conditions: Sequence[Condition]) -> int:
    """Return the set of the entries that meet every condition."""
    ranges = [(index, *each) for index, ranges in enumerate(conditions) for each in ranges]
    indexes, firsts, lasts = map(list, zip(*ranges, strict=True))
    rows = tx.rows(
        """
        select block, varbit_send(bit_and(members)) as members from (
            select condition, block, bit_or(members) as members
            from unnest(%(indexes)s::int[], %(firsts)s::text[], %(lasts)s::text[])
                as wanted (condition, first, last),
            -- The offset makes each range an index scan, whatever the planner expects of it.
            lateral (
                select block, members from paraph.register_index
                where tenant = %(tenant)s and key between first and last offset 0
            ) as found
            group by condition, block
        ) as met
        group by block having count(*) = %(count)s and bit_and(members) <> 0::bit(2048)
        """,
        indexes=indexes,
        firsts=firsts,
        lasts=lasts,
        count=len(conditions),
    )
    blocks = {row["block"]: bytes(row["members"])[4:] for row in rows}  # It begins with a length.
    empty = bytes(_BLOCK // 8)
    whole = b"".join(blocks.get(block, empty) for block in range(max(blocks, default=-1) + 1))
    return int.from_bytes(whole.translate(_MIRRORED), "little")


def newest(tx: Transaction, members: int, before: int | None, limit: int) -> list[EntryRow]:
    if before is not None and before < members.bit_length():
        members &= (1 << before) - 1
    if not members:
        return []
    rows = tx.rows(
        f"select {_COLUMNS} from paraph.register_entries "
        "where tenant = %(tenant)s and number = any(%(numbers)s::int[]) order by number desc",
        numbers=list(islice(_numbers(members), limit)),
    )
    return [_entry_row(row) for row in rows]


def soonest(
    tx: Transaction,
    members: int,
    column: DateColumn,
    last_days: dict[DateColumn, date],
    after: tuple[date, int] | None,
    limit: int,
) -> list[EntryRow]:
    """List the members in the order of one of their stored dates."""
    if not members:
        return []
    if members.bit_count() <= _FEW:
        among = """(
            select * from paraph.register_entries
            where tenant = %(tenant)s and number = any(%(members)s::int[]) offset 0
        ) as few where true"""
        given: object = list(_numbers(members))
    else:
        among = """paraph.register_entries where tenant = %(tenant)s and
            case when number <= %(highest)s then get_bit(%(members)s::bytea, number) = 1 end"""
        given = members.to_bytes(members.bit_length() // 8 + 1, "little")
    day, number = after or (date.min, 0)
    rows = tx.rows(
        f"""
        select {_COLUMNS} from {among}
          and {" and ".join(f"{name} <= %({name})s" for name in last_days)}
          and ({column}, number) > (%(day)s, %(number)s::int)
        order by {column}, number limit {limit:d}
        """,
        members=given,
        highest=members.bit_length(),
        day=day,
        number=number,
        **last_days,
    )
    return [_entry_row(row) for row in rows]


def with_unfinished_case(tx: Transaction, members: int) -> int:
    """Return the members whose review has a case that nobody has closed."""
    rows = tx.rows(
        """
        select number from paraph.register_entries entry
        where tenant = %(tenant)s and number = any(%(numbers)s::int[]) and exists (
            select from paraph.runs
            where runs.tenant = %(tenant)s and parent = entry.review
              and workflow = %(workflow)s and status <> 'done')
        """,
        numbers=list(_numbers(members)),
        workflow=CASE,
    )
    return sum(1 << row["number"] for row in rows)


def _numbers(members: int) -> Iterator[int]:
    """Yield the members, highest first."""
    bits, place = f"{members:b}", -1
    while (place := bits.find("1", place + 1)) >= 0:
        yield len(bits) - 1 - place


def _entry_row(row: Row) -> EntryRow:
    return EntryRow(row["run_id"], row["number"], RegisterEntry.model_validate_json(row["content"]))
