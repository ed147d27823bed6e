"""Proposals and entries as lines for a terminal."""

from collections.abc import Iterator, Sequence
from typing import Any

from rich.text import Text

from paraph import wording
from paraph.reviews.cases.types import Case
from paraph.reviews.register.state import Proposed
from paraph.reviews.register.terms import QuotedTerm
from paraph.reviews.register.types import LABELS, RegisterEntry, Value
from paraph.toolkit.commands.printing import text


def proposed_lines(shown: Proposed) -> Iterator[Text]:
    if shown.problem:
        yield text(f"The last answer was not entered. {shown.problem}", "red")
    for name, term in shown.by_name().items():
        yield text(f"{LABELS[name]} ({name}): {term.value if term else 'none proposed'}", "bold")
        if term:
            yield from _sources(term)
        if remark := shown.proposed.remarks.get(name):
            yield _indented(remark, "yellow")


def entry_lines(entry: RegisterEntry, cases: Sequence[Case]) -> Iterator[Text]:
    yield text(f"{entry.title} ({entry.name}, thread {entry.thread_id})", "bold")
    yield text(entry.standing)
    for name, value in entry.values.by_name().items():
        yield text(f"{LABELS[name]}: {value.text}", "bold")
        yield from _sources(value)
        yield _indented(f"{value.attribution}, {wording.minute(value.at)}", "dim")
    for waiver in entry.waivers:
        yield text(f"Waiver: {waiver.described()}")
    for condition in entry.conditions:
        yield text(f"Condition: {condition.described()}")
    for case in cases:
        yield text(f"The {case.kind} case {case.thread_id} is {case.standing()}.")
    for change in entry.changes:
        yield text(f"Changed by {change.by}, {wording.minute(change.at)}: {change.reason}")
        for name, was in change.before.items():
            label = LABELS.get(name) or wording.label(name)
            yield _indented(f"{label} was {was.text}. {was.attribution}.")


def _sources(value: QuotedTerm[Any] | Value[Any]) -> Iterator[Text]:
    if value.working:
        yield _indented(value.working)
    for quote in value.evidence:
        yield _indented(f"“{quote.quote}” ({quote.citation})", "italic")


def _indented(line: str, style: str = "") -> Text:
    return Text("  ") + text(line, style)
