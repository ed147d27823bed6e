"""The ends of a contract's terms, and the last days for notice.

Where a contract can be read two ways, these give the earlier day. Notice that comes a day early
costs nothing, and notice that comes a day late costs a whole term.
"""

from collections.abc import Iterator
from datetime import date, timedelta
from itertools import count
from typing import NamedTuple

from dateutil.relativedelta import relativedelta

from paraph.reviews.register.terms import ContractPeriod

_DAY = timedelta(days=1)


class TermEnd(NamedTuple):
    ends: date
    notice_by: date | None


def shifted(day: date, period: ContractPeriod, times: int = 1) -> date:
    """Move a day by a period, backwards if `times` is negative. Holidays count as business days."""
    if period.unit == "month":
        return day + relativedelta(months=period.count * times)
    if period.unit == "day":
        return day + _DAY * period.count * times
    step = _DAY if times > 0 else -_DAY
    for _ in range(period.count * abs(times)):
        day += step
        while day.weekday() >= 5:
            day += step
    return day


def last_day(begins: date, length: ContractPeriod, terms: int = 1) -> date:
    """Return the last day of so many terms in a row: a year from 1 March ends with February."""
    return shifted(begins, length, terms) - _DAY


def notice_day(ends: date, notice: ContractPeriod) -> date:
    return shifted(ends, notice, -1)


def notice_working(ends: date, notice: ContractPeriod) -> str:
    return f"{notice} before the first term's last day, {ends}.{caution_about(notice)}"


def caution_about(notice: ContractPeriod | None) -> str:
    """Return a sentence to append, if the true last day may be earlier than the one worked out."""
    by_business_days = notice and notice.unit == "business day"
    return " Holidays were counted, so give notice earlier." if by_business_days else ""


def term_ends(
    expires: date,
    renewal: ContractPeriod | None,
    notice_period: ContractPeriod | None,
    notice_by: date | None = None,
) -> Iterator[TermEnd]:
    """Yield the end of the first term, and of each renewal without limit.

    `notice_by` is the first term's confirmed day for notice. If it is earlier than the notice
    period gives, as where notice by post takes days to count, later terms keep that margin. With no
    period, the contract may instead mean the same day of each year or month, so the earlier counts.
    """

    def by_the_period(ends: date) -> date:
        return notice_day(ends, notice_period) if notice_period else ends

    margin = max(by_the_period(expires) - notice_by, timedelta()) if notice_by else timedelta()
    has_notice = bool(notice_period or notice_by)
    yield TermEnd(expires, notice_by or (by_the_period(expires) if has_notice else None))
    if renewal:
        for number in count(1):
            # Each end is counted from the first, so that a short month does not shift the rest.
            ends = last_day(expires + _DAY, renewal, number)
            day = by_the_period(ends) - margin
            if notice_by and not notice_period:
                day = min(day, shifted(notice_by, renewal, number))
            yield TermEnd(ends, day if has_notice else None)
