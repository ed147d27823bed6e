"""Checks on the factories' arguments, so that a mistake shows where it was made."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime, timedelta
from typing import Any, cast

from paraph.errors import InvalidInput, InvalidWorkflow
from paraph.state.limits import LARGEST_COUNT, LONGEST_WAIT
from paraph.state.text import checked_name

Names = str | Sequence[str]


def names(given: Names, argument: str, *, may_be_empty: bool = False) -> tuple[str, ...]:
    found = tuple(given) if isinstance(given, list | tuple) else (given,)
    if not (found or may_be_empty) or not all(isinstance(name, str) and name for name in found):
        raise InvalidWorkflow(f"`{argument}=` takes a name or a list of names, not {given!r}.")
    return tuple(dict.fromkeys(map(str, found)))


def at_least_one(given: int, argument: str) -> int:
    if type(given) is not int or given < 1:
        raise InvalidWorkflow(f"`{argument}=` takes a whole number from 1 up, not {given!r}.")
    return given


def storable_count(given: int, argument: str) -> int:
    if abs(given) > LARGEST_COUNT:
        raise InvalidWorkflow(f"`{argument}=` can be {LARGEST_COUNT:,} at most.")
    return given


def durations(given: Sequence[timedelta], argument: str) -> tuple[timedelta, ...]:
    if isinstance(given, list | tuple) and all(
        isinstance(each, timedelta) and timedelta() < each <= LONGEST_WAIT for each in given
    ):
        return tuple(given)
    raise InvalidWorkflow(
        f"`{argument}=` takes a list of timedeltas, each above zero and 1,000 years at most, "
        f"not {given!r}."
    )


def require_function(given: Any, factory: str) -> None:
    if not callable(given):
        raise InvalidWorkflow(f"{factory}() takes a function, not {type(given).__name__}.")


def checked_role(role: str | None) -> str | None:
    try:
        return None if role is None else checked_name(role, "role")
    except InvalidInput as error:
        raise InvalidWorkflow(str(error)) from None


@dataclass(frozen=True)
class Deciders:
    """Whose gate it is, and whose it becomes if they are late."""

    role: str | None = None
    due: timedelta | None = None
    escalate_to: str | None = None

    def __post_init__(self) -> None:
        checked_role(self.role)
        checked_role(self.escalate_to)
        if self.due is not None and not (
            isinstance(self.due, timedelta) and self.due > timedelta()
        ):
            raise InvalidWorkflow(f"`due=` takes a timedelta above zero, not {self.due!r}.")
        if self.due and self.due > LONGEST_WAIT:
            raise InvalidWorkflow(f"`due=` can be 1,000 years at most, not {self.due.days:,} days.")
        if self.escalate_to and not self.due:
            raise InvalidWorkflow("`escalate_to=` needs a deadline. Give `due=` too.")


def opening_terms(role: str | None, due: object, escalate_to: str | None) -> dict[str, Any]:
    """Check who decides a gate that is about to open. A function may have given `due` as a time."""
    if not isinstance(due, datetime):
        return vars(Deciders(role, cast("timedelta | None", due), escalate_to))
    if due.utcoffset() is None:
        raise InvalidWorkflow(f"`due=` gave {due}, with no time zone. Add one, such as tzinfo=UTC.")
    return {"role": checked_role(role), "due": due, "escalate_to": checked_role(escalate_to)}


@dataclass(frozen=True)
class AtDeadline:
    """What a gate does as its deadline nears, and where its run goes if it passes."""

    on_due: tuple[str, ...] = ()
    remind_before: tuple[timedelta, ...] = ()

    @classmethod
    def of(
        cls,
        on_due: Names | None,
        remind_before: timedelta | Sequence[timedelta],
        due: object,
        escalate_to: object,
    ) -> "AtDeadline":
        listed = [remind_before] if isinstance(remind_before, timedelta) else remind_before
        made = cls(
            () if on_due is None else names(on_due, "on_due"), durations(listed, "remind_before")
        )
        for argument, given in vars(made).items():
            if given and due is None:
                raise InvalidWorkflow(f"`{argument}=` needs a deadline. Give `due=` too.")
        if made.on_due and escalate_to:
            raise InvalidWorkflow(
                "`on_due=` closes the gate at its deadline, so `escalate_to=` could never decide. "
                "Route `on_due=` to another gate with that role."
            )
        if isinstance(due, timedelta) and any(each >= due for each in made.remind_before):
            raise InvalidWorkflow("`remind_before=` must be shorter than `due=`.")
        return made

    @property
    def rules(self) -> dict[str, Any]:
        """The gate's stored rules that say so."""
        seconds = sorted({each.total_seconds() for each in self.remind_before}, reverse=True)
        return {"expires": bool(self.on_due), "remind_before": seconds}

    def shape(self) -> list[Any]:
        return [{"on_due": self.on_due}] if self.on_due else []
