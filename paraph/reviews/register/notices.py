"""The cases that an entry calls for, and when it must be looked at again."""

from collections.abc import Iterator, Sequence
from datetime import UTC, date, datetime, time, timedelta

from paraph.reviews.cases.types import Case, Matter
from paraph.reviews.register.calendar import caution_about
from paraph.reviews.register.types import Ending, RegisterEntry

_DAY = timedelta(days=1)
_LONGEST_SLEEP = timedelta(days=3650)


def matters_for(entry: RegisterEntry, today: date, days_ahead: int) -> Iterator[Matter]:
    """Yield one for each term that was not over when the dates were settled, up to the next.

    So a term gets its case even if no worker ran for the whole of it.
    """
    if entry.status != "current" or entry.ending:
        return
    for ends, notice_by in entry.values.deadlines():
        due = notice_by or ends
        assert due is not None
        if (ends or due) >= entry.dates_since:
            yield Matter(
                kind="notice" if notice_by else "expiry",
                title=entry.title,
                detail=_detail(entry, ends, notice_by),
                due=due,
                opens=due - timedelta(days_ahead),
                owner=entry.role,
            )
        if due >= today:
            return


def _detail(entry: RegisterEntry, ends: date | None, notice_by: date | None) -> str:
    renewal, period = entry.values.renewal.value, entry.values.notice_period.value
    if renewal:
        said = (
            f"The term ends on {ends}. The contract then renews by itself for {renewal}, unless "
            f"notice is given by {notice_by}."
        )
        if not (period or entry.values.notice_by.value):
            said += " The register has no notice period for it, so check the contract for one."
        return said + caution_about(period)
    parts = [
        ends and f"The contract ends on {ends}. The register has no renewal for it.",
        notice_by and f"The last day for notice is {notice_by}.{caution_about(period)}",
    ]
    return " ".join(part for part in parts if part)


def ending_by_notice(entry: RegisterEntry, cases: Sequence[Case]) -> Ending | None:
    """Return the end of the term for which someone has recorded that notice was given."""
    if entry.status != "current" or entry.ending or not entry.values.renewal.value:
        return None
    for case in (each for each in cases if each.outcome == "notice_given"):
        ahead = (term for term in entry.values.deadlines() if term[1] and term[1] >= case.due)
        ends, notice_by = next(ahead, (None, None))
        if ends and notice_by == case.due:
            said = case.decisions[-1]
            reason = f"Notice was given: {said.comment}"
            return Ending(on=ends, reason=reason, by=said.by, at=said.at, by_notice=True)
    return None


def next_change(entry: RegisterEntry, today: date) -> datetime | None:
    """Return when the entry's dates or status next change, if they ever do."""
    if entry.ending:
        days = [entry.ending.on]
    else:
        days = [day + _DAY for day in (entry.next_notice, entry.term_ends) if day]
    return datetime.combine(min(*days, today + _LONGEST_SLEEP), time.min, UTC) if days else None
