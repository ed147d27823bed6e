"""The dates and conditions that people give with an approval: reading them, and refusing them."""

from collections.abc import Iterable, Mapping, Sequence
from datetime import date
from typing import Any

from paraph.errors import InvalidInput
from paraph.reviews.cases.owners import check_owner
from paraph.reviews.cases.types import day_in
from paraph.reviews.deviations.types import LIFE, Condition
from paraph.runs.queries import runs
from paraph.state.text import one_line
from paraph.storage.database import Transaction

MOST_CONDITIONS = 50
_LONGEST_TEXT = 2000
_MOST_YEARS = 50


def end_in(given: object) -> date | str:
    """Read the end of a waiver: its last day, or `life`."""
    return LIFE if str(given).strip().lower() == LIFE else day_in(given, "The waiver's last day")


def condition_of(text: str, owner: str, due: object) -> Condition:
    text, owner = str(text).strip(), str(owner).strip()
    if lacking := [n for n, it in {"text": text, "owner": owner, "date": due}.items() if not it]:
        which = f"The condition '{one_line(text, 60)}'" if text else "A condition"
        raise InvalidInput(
            f"{which} has no {' and no '.join(lacking)}. "
            "Say what must be done, who must do it and by when."
        )
    return Condition(text=text, owner=owner, due=day_in(due, "The condition's date"))


def conditions_in(given: Iterable[Condition | Mapping[str, Any]]) -> list[Condition]:
    """Read a caller's conditions, each a `Condition` or a dict of its fields."""
    is_list = isinstance(given, Iterable) and not isinstance(given, str | Mapping | Condition)
    listed = list(given) if is_list else [None]
    if not all(isinstance(each, Condition | Mapping) for each in listed):
        raise InvalidInput("Give the conditions as a list, each with `text`, `owner` and `due`.")
    fields = (dict(each or {}) for each in listed)
    return [condition_of(*(each.get(n) or "" for n in ("text", "owner", "due"))) for each in fields]


def why_not_a_deadline(what: str, day: date, today: date) -> str | None:
    if day < today:
        return f"{what} {day} has passed: today is {today}. Give a later one."
    if day.year > today.year + _MOST_YEARS:
        return f"{what} {day} is more than {_MOST_YEARS} years away. Check the year."
    return None


def why_not_conditions(tx: Transaction, conditions: Sequence[Condition]) -> str | None:
    """Each becomes a case, which must reach somebody on a day that is still to come."""
    if not conditions:
        return None
    if len(conditions) > MOST_CONDITIONS:
        return f"A decision takes up to {MOST_CONDITIONS} conditions. Combine some."
    today = runs.now(tx).date()
    for each in conditions:
        which, owner = f"'{one_line(each.text, 60)}'", each.owner
        if not (each.text.strip() and owner.strip()):
            return "A condition needs its text and its owner. Give both."
        if len(each.text) > _LONGEST_TEXT:
            return f"The condition {which} is over {_LONGEST_TEXT:,} characters. Shorten it."
        try:
            check_owner(tx, owner)
        except InvalidInput as error:
            return str(error)
        if fault := why_not_a_deadline(f"For the condition {which}, the date", each.due, today):
            return fault
    return None
