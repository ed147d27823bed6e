"""What a person says of each value, and the values that follow. Every front end comes here."""

import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import suppress
from datetime import date, datetime, timedelta
from typing import Any

from pydantic import Field, ValidationError, field_validator, model_validator

from paraph.errors import InvalidInput
from paraph.reviews.documents.types import Document
from paraph.reviews.findings import Frozen
from paraph.reviews.register.calendar import notice_day, notice_working
from paraph.reviews.register.quoting import LONGEST_QUOTE, quotes_for
from paraph.reviews.register.terms import ContractPeriod, QuotedTerm
from paraph.reviews.register.types import DATES, LABELS, PERIODS, EntryValues, How, Value
from paraph.state.text import one_line

Documents = Callable[[], Sequence[Document]]
"""Reads the contract. It is called only if an answer has a quote to check."""
Known = Mapping[str, QuotedTerm[Any] | Value[Any] | None]

_FIRST_YEAR, _LAST_YEAR = 1900, 2199
_LONGEST = {"cap": 2000}
_LONGEST_NAME = 200
_NOTICE_RESTS_ON = ("expires", "notice_period")
# A person may count the days one way and the calendar the other, or allow time for the post.
_LATER_BY, _EARLIER_BY = timedelta(days=1), timedelta(days=31)


class ValueAnswer(Frozen):
    """What a person says of one value. A bare `how`, such as "confirmed", stands for one too."""

    how: How
    """`corrected` needs a quote or a clause. `own_entry` has neither, and is marked as such.
    `worked_out` is for `notice_by`, from the end of the term and the notice period."""
    value: str = Field("", max_length=5000)
    """A date is written as 2027-03-31, and a period as "90 days"."""
    quote: str = Field("", max_length=LONGEST_QUOTE)
    clause: str = Field("", max_length=100)
    document: str = ""
    """In a dossier, the document that has the quote or the clause."""

    @model_validator(mode="before")
    @classmethod
    def _from_a_word(cls, given: Any) -> Any:
        return {"how": given} if isinstance(given, str) else given

    @field_validator("value", mode="before")
    @classmethod
    def _as_text(cls, given: Any) -> Any:
        return str(given) if isinstance(given, date | ContractPeriod) else given


class Confirmation(Frozen):
    """The answer at the gate."""

    values: dict[str, ValueAnswer]
    separate: bool = False
    """It is a contract of its own, and replaces no entry of a version that its review revises."""

    @field_validator("values")
    @classmethod
    def _has_every_value(cls, given: dict[str, ValueAnswer]) -> dict[str, ValueAnswer]:
        if given.keys() != LABELS.keys():
            raise ValueError(f"it needs an answer for each of {', '.join(LABELS)}, and no other")
        return given


def read_answers(given: object) -> dict[str, ValueAnswer]:
    if not isinstance(given, Mapping):
        raise InvalidInput("The values must be a dict, by name, such as {'cap': 'not_stated'}.")
    answers = {}
    for name, each in given.items():
        if name not in LABELS:
            raise InvalidInput(
                f"An entry has no value {one_line(str(name), 40)!r}. "
                f"Choose from {', '.join(LABELS)}."
            )
        try:
            answers[name] = ValueAnswer.model_validate(each)
        except ValidationError as error:
            fault = error.errors()[0]
            where = "".join(f"{one_line(str(part), 40)}: " for part in fault["loc"])
            raise InvalidInput(f"{LABELS[name]}: {where}{fault['msg']}. Correct it.") from None
    return answers


def confirmed(
    proposed: Known, answers: Mapping[str, ValueAnswer], documents: Documents, by: str, at: datetime
) -> EntryValues:
    """Return the values for a new entry, or raise InvalidInput with all that is wrong."""
    return _settled(proposed, {}, answers, documents, by, at)


def corrected(
    values: EntryValues,
    answers: Mapping[str, ValueAnswer],
    documents: Documents,
    by: str,
    at: datetime,
) -> EntryValues:
    """As `confirmed`, for some values of an entry. A notice date that was worked out follows."""
    before = values.by_name()
    if values.notice_by.working and answers.keys() & _NOTICE_RESTS_ON:
        gone = any(answers[n].how == "not_stated" for n in answers.keys() & _NOTICE_RESTS_ON)
        answers = {"notice_by": ValueAnswer(how="not_stated" if gone else "worked_out"), **answers}
    return _settled(before, before, answers, documents, by, at)


def _settled(
    known: Known,
    kept: Mapping[str, Value[Any]],
    answers: Mapping[str, ValueAnswer],
    documents: Documents,
    by: str,
    at: datetime,
) -> EntryValues:
    found = {name: dict(value) for name, value in kept.items()}
    faults = []
    if lacking := [label for name, label in LABELS.items() if name not in {*answers, *kept}]:
        faults.append(
            f"Nothing enters unconfirmed, and these have no answer: {', '.join(lacking)}. "
            "Confirm each, correct it, or mark it as not stated."
        )
    for name in (name for name in LABELS if name in answers):
        answer = answers[name]
        try:
            said = _said(name, answer, known.get(name), found, documents)
            found[name] = {"how": answer.how, "by": by, "at": at, **said}
        except InvalidInput as error:
            faults.append(f"{LABELS[name]}: {str(error).rstrip('.')}.")
    if not faults:
        values = EntryValues.model_validate(found)
        faults = [*_outdated(known, values, answers), *_inconsistencies(values)]
    if faults:
        raise InvalidInput(" ".join(faults))
    return values


def _said(
    name: str,
    answer: ValueAnswer,
    known: QuotedTerm[Any] | Value[Any] | None,
    found: Mapping[str, Mapping[str, Any]],
    documents: Documents,
) -> dict[str, Any]:
    typed, words, clause = answer.value.strip(), answer.quote.strip(), answer.clause.strip()
    if answer.how in ("corrected", "own_entry"):
        value = _read(name, typed)
        if answer.how == "own_entry":
            if words or clause:
                raise InvalidInput("an own entry has no quote. Remove it, or mark it as corrected")
            return {"value": value}
        if not (words or clause):
            raise InvalidInput("give its words or its clause, or mark it as your own entry")
        return {"value": value, "evidence": quotes_for(documents(), words, clause, answer.document)}
    if typed or words or clause:
        raise InvalidInput("what you typed would be lost. Mark it as corrected, or remove that")
    if answer.how == "not_stated":
        return {"value": None}
    if answer.how == "worked_out":
        return _worked_out(name, found)
    if known is None or known.value is None:
        raise InvalidInput("there is no value to confirm. Give one, or mark it as not stated")
    # Confirming cannot make an own entry look as if the contract had said it.
    how = "own_entry" if isinstance(known, Value) and known.how == "own_entry" else "confirmed"
    return {"value": known.value, "evidence": known.evidence, "working": known.working, "how": how}


def _worked_out(name: str, found: Mapping[str, Mapping[str, Any]]) -> dict[str, Any]:
    if name != "notice_by":
        raise InvalidInput("only the last day for notice can be worked out. Give the value")
    ends, period = (found.get(each, {}) for each in _NOTICE_RESTS_ON)
    if not (ends.get("value") and period.get("value")):
        raise InvalidInput("working it out needs the end of the first term and the notice period")
    return {
        "value": notice_day(ends["value"], period["value"]),
        "evidence": tuple(dict.fromkeys((*ends.get("evidence", ()), *period.get("evidence", ())))),
        "working": notice_working(ends["value"], period["value"]),
    }


def _read(name: str, typed: str) -> str | date | ContractPeriod:
    if not typed:
        raise InvalidInput("the value is empty. Give one, or mark it as not stated")
    if name in DATES:
        return read_day(typed)
    if name in PERIODS:
        return ContractPeriod.read(typed)
    return read_text(typed, _LONGEST.get(name, _LONGEST_NAME))


def read_day(given: str | date) -> date:
    typed = str(given).strip()
    with suppress(ValueError):
        if re.fullmatch(r"[0-9]{4}-[0-9]{2}-[0-9]{2}", typed):
            day = date.fromisoformat(typed)
            if _FIRST_YEAR <= day.year <= _LAST_YEAR:
                return day
    raise InvalidInput(
        f"{one_line(typed, 40)!r} is not a date from {_FIRST_YEAR} to {_LAST_YEAR} in the form "
        "2027-03-31. Write the year, the month and the day."
    )


def read_text(typed: str, longest: int) -> str:
    """Return text as one printable line."""
    if len(typed) > longest:
        raise InvalidInput(f"it has {len(typed):,} characters. Give at most {longest:,}.")
    return one_line(typed, longest)


def _outdated(
    known: Known, values: EntryValues, answers: Mapping[str, ValueAnswer]
) -> Iterator[str]:
    """Find values that were worked out from another, and are kept although that has changed."""
    now = values.by_name()
    for name, sources in (
        ("effective", ("signed_on",)),
        ("expires", ("signed_on", "effective")),
        ("notice_by", _NOTICE_RESTS_ON),
    ):
        value = now[name]
        if not value.working or (name in answers and answers[name].how == "worked_out"):
            continue
        for source in sources:
            if (was := known.get(source)) is None or was.value == now[source].value:
                continue
            if name == "notice_by" or set(was.evidence) & set(value.evidence):
                yield (
                    f"{LABELS[name]}: {value.text} was worked out from '{LABELS[source]}' as "
                    f"{was.value}, which you changed. "
                    f"{'Have it worked out again' if name == 'notice_by' else 'Correct it too'}."
                )
                break


def _inconsistencies(values: EntryValues) -> Iterator[str]:
    effective, expires = values.effective.value, values.expires.value
    notice_by, period = values.notice_by.value, values.notice_period.value
    renewal, signed_on = values.renewal.value, values.signed_on.value
    if renewal and renewal.unit == "business day":
        yield "A renewal cannot be counted in business days. Give days, months or years."
    if expires is None:
        if renewal and notice_by:
            yield "Later days for notice are counted from the end of the first term. Give that too."
        return
    if effective and effective > expires:
        yield f"The first term would end on {expires}, before it begins on {effective}. Check both."
        return
    if signed_on and signed_on > expires and not renewal:
        yield f"It would have ended on {expires}, before it was signed on {signed_on}. Check both."
    by_the_period = notice_day(expires, period) if period else None
    if notice_by and notice_by > expires:
        yield f"Notice would be due on {notice_by}, after the term ends on {expires}. Check both."
    elif notice_by and by_the_period and not -_EARLIER_BY <= notice_by - by_the_period <= _LATER_BY:
        yield (
            f"The last day for notice is {notice_by}, but {period} before {expires} is "
            f"{by_the_period}. Correct one of the three."
        )
    elif notice_by and effective and notice_by < effective and not period:
        yield f"The last day for notice, {notice_by}, is before it begins on {effective}. Check it."
