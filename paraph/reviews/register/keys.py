"""The keys by which entries are found, and the filters that ask for them.

A filter is a list of conditions, all of which must hold. A condition is a list of ranges of keys,
and an entry meets it if it has a key in any of them.
"""

from collections.abc import Iterator
from dataclasses import dataclass, fields
from datetime import date, timedelta
from typing import Literal, get_args

from paraph.accounts.types import User, folded
from paraph.errors import InvalidInput
from paraph.retention.texts import words
from paraph.reviews.findings import FAILURES, Outcome
from paraph.reviews.playbooks.checks.places import canonical_place
from paraph.reviews.register.types import LABELS, RegisterEntry, Status
from paraph.state.text import one_line

KeyRange = tuple[str, str]
"""The first key and the last."""
Condition = list[KeyRange]
DateColumn = Literal["next_notice", "term_ends"]

_LONGEST_WORD, _MOST_WORDS, _MOST_DAYS = 60, 20, 36_500
_SHORTEST_PREFIX = 3
_DAY = timedelta(days=1)
_CHOICES = {
    "status": (*get_args(Status), "all"),
    "outcome": ("failed", *get_args(Outcome)),
    "waivers": ("open", "expired"),
    "not_stated": tuple(LABELS),
}


def keys_of(entry: RegisterEntry) -> list[str]:
    return sorted(set(_keys_of(entry)))


def _keys_of(entry: RegisterEntry) -> Iterator[str]:
    values = entry.values
    yield from ("status:all", f"status:{entry.status}")
    yield from (_name("version", each) for each in (entry.thread_id, *entry.earlier_versions))
    yield from (_name("role", role) for role in entry.roles)
    if entry.submitter:
        yield _name("submitter", folded(entry.submitter))
    yield from (_kind(each) for each in (values.kind.value or "").split(","))
    yield from (f"party:{word}" for word in _words(values.counterparty.value or ""))
    law = values.governing_law.value or ""
    yield from (f"law:{word}" for word in _words(f"{law} {_as_place(law)}"))
    yield from (f"not_stated:{name}" for name, each in values if each.value is None)
    for playbook, outcomes in entry.outcomes.items():
        for name, outcome in outcomes.items():
            yield from (_name(outcome, name), _name(outcome, f"{playbook}.{name}"))
    if entry.waivers:
        yield "has:waivers"
    for until in (waiver.until or date.max for waiver in entry.waivers):
        yield from (f"waiver_month:{until:%Y-%m}", f"waiver_day:{until}")
    for column in get_args(DateColumn):
        if day := getattr(entry, column):
            yield f"{column}:{day:%Y-%m}"
    texts = [entry.name, entry.thread_id]
    for each in values.by_name().values():
        texts += [str(each.value or ""), *(quote.quote for quote in each.evidence)]
    texts += [text for each in entry.waivers for text in (each.title, each.why)]
    texts += [each.text for each in entry.conditions]
    yield from (f"word:{word}" for text in texts for word in _words(text))


@dataclass(frozen=True, kw_only=True)
class Filter:
    """What `app.register.find` was asked for. None leaves a field out."""

    text: str | None = None
    kind: str | None = None
    counterparty: str | None = None
    governing_law: str | None = None
    not_stated: str | None = None
    notice_within: int | None = None
    ends_within: int | None = None
    waivers: str | None = None
    requirement: str | None = None
    outcome: str | None = None
    status: str = "current"

    def __post_init__(self) -> None:
        for name in (each.name for each in fields(self)):
            if (given := getattr(self, name)) is None and name != "status":
                continue
            if name.endswith("_within"):
                if type(given) is not int or not 0 <= given <= _MOST_DAYS:
                    raise InvalidInput(f"{name} takes a number of days from 0 to {_MOST_DAYS:,}.")
            elif not isinstance(given, str):
                raise InvalidInput(f"{name} takes text, not {type(given).__name__}.")
            elif given not in _CHOICES.get(name, (given,)):
                raise InvalidInput(
                    f"{one_line(given, 40)!r} is no choice for {name}. "
                    f"Choose from {', '.join(_CHOICES[name])}."
                )
        if self.outcome and not self.requirement:
            raise InvalidInput("An outcome needs its requirement. Give one, such as liability-cap.")

    def last_days(self, today: date) -> dict[DateColumn, date]:
        """Return the latest day that each date may be. The first of them orders the results."""
        days: dict[DateColumn, int | None] = {
            "next_notice": self.notice_within,
            "term_ends": self.ends_within,
        }
        return {name: today + timedelta(n) for name, n in days.items() if n is not None}

    def conditions(self, today: date) -> list[Condition]:
        """Dates are narrowed only to their month, and waivers by the terms that were signed."""
        found = [[_exactly(f"status:{self.status}")]]
        found += [[_beginning("word", word)] for word in _asked(self.text)]
        found += [[_beginning("party", word)] for word in _asked(self.counterparty)]
        # These must be whole words, or India would find Indiana.
        found += [[_exactly(f"law:{word}")] for word in _asked(_as_place(self.governing_law or ""))]
        if self.not_stated:
            found.append([_exactly(f"not_stated:{self.not_stated}")])
        if self.kind and self.kind.strip():
            found.append([_exactly(_kind(self.kind))])
        if self.requirement:
            outcomes = FAILURES if self.outcome in (None, "failed") else (self.outcome,)
            found.append(with_outcome(self.requirement, *map(str, outcomes)))
        if self.waivers == "open":
            found.append([_exactly("has:waivers")])
        elif self.waivers == "expired":  # An extension only ever makes a waiver end later.
            first = today.replace(day=1)
            months = "waiver_month:", f"waiver_month:{first - _DAY:%Y-%m}"
            found.append([months, (f"waiver_day:{first}", f"waiver_day:{today - _DAY}")])
        # No range has a first day, so that a renewal which no worker has recorded yet is found.
        days = self.last_days(today)
        return found + [[(f"{name}:", f"{name}:{day:%Y-%m}")] for name, day in days.items()]

    def admits(self, entry: RegisterEntry, today: date) -> bool:
        """Check what changes with time, and so cannot be left to the keys."""
        for name, last in self.last_days(today).items():
            if (day := getattr(entry, name)) is None or day > last:
                return False
        if self.waivers and all(waiver.status != self.waivers for waiver in entry.waivers):
            return False
        return self.status in ("all", entry.status)


def with_outcome(requirement: str, *outcomes: str) -> Condition:
    return [_exactly(_name(outcome, requirement.strip().lower())) for outcome in outcomes]


def waived_until(today: date) -> Condition:
    """The entries with a waiver that, as it was signed, lasts until today or later."""
    next_month = today.replace(day=28) + 4 * _DAY
    return [
        (f"waiver_day:{today}", f"waiver_day:{today:%Y-%m}-31"),
        (f"waiver_month:{next_month:%Y-%m}", f"waiver_month:{date.max}"),
    ]


def with_party(name: str) -> list[Condition]:
    return [[_exactly(f"party:{word}")] for word in _words(name)]


def visible_to(user: User) -> Condition:
    """For a user who does not see every run."""
    keys = [_name("submitter", folded(user.name)), *(_name("role", role) for role in user.roles)]
    return [_exactly(key) for key in keys]


def versions_of(thread_ids: tuple[str, ...]) -> Condition:
    """The entries of these reviews, and of any that revise one of them."""
    return [_exactly(_name("version", each)) for each in thread_ids]


def _name(field: str, name: str) -> str:
    return f"{field}:{one_line(name, 250)}"


def _kind(name: str) -> str:
    return _name("kind", " ".join(_words(name)))


def _words(text: str) -> list[str]:
    return [word.folded[:_LONGEST_WORD] for word in words(text)]


def _as_place(law: str) -> str:
    """Return the same words for "English law" as for "England and Wales"."""
    place = canonical_place(law.strip()) or law
    return " ".join(map(canonical_place, place.split()))


def _asked(text: str | None) -> list[str]:
    if text is None or not text.strip():
        return []
    found = list(dict.fromkeys(_words(text[:2000])))
    if not 0 < len(found) <= _MOST_WORDS or len(text) > 2000:
        raise InvalidInput(
            f"{one_line(text, 40)!r} cannot be searched for. Give from 1 to {_MOST_WORDS} words."
        )
    return found


def _exactly(key: str) -> KeyRange:
    return key, key


def _beginning(field: str, word: str) -> KeyRange:
    """A short word or a number must be whole, as 10 should not find 100."""
    key = f"{field}:{word}"
    if len(word) < _SHORTEST_PREFIX or word.isdigit():
        return _exactly(key)
    return key, f"{key}\U0010ffff"
