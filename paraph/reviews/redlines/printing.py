"""A redline in the terminal."""

import shlex
from collections.abc import Iterator
from typing import TYPE_CHECKING

from rich.text import Text

from paraph.engine.types import Run
from paraph.gates.types import Gate
from paraph.hooks.display import GateText, Occasion, RunText
from paraph.reviews.redlines.types import REDO, SIGN, Redline
from paraph.toolkit.commands.printing import text

if TYPE_CHECKING:
    from paraph.app import Paraph

_WHOLE = 1_000_000
"""What is signed is never cut short."""


def lines_of(redline: Redline) -> Iterator[Text]:
    yield text(f"Redline of {redline.name}, in the name of {redline.author}", "bold")
    for change in redline.changes:
        where = ", ".join(filter(None, [change.document, change.place]))
        yield text("")
        yield text(f"{change.title} ({'; '.join(filter(None, [where, change.basis]))})", "bold")
        if change.kind == "insert":
            yield text(f"After: {change.before}", "dim")
        elif change.kind == "comment":
            yield text(f"On: {change.old}", "dim", _WHOLE)
        else:
            yield text(f"- {change.old}", "red", _WHOLE)
        if change.new:
            yield text(f"+ {change.new}", "green", _WHOLE)
        if change.caution:
            yield text(change.caution, "yellow")
        if change.comment:
            yield text(f"Comment: {change.comment}", "", _WHOLE)
    yield text("")
    yield text(f"Subject: {redline.letter.subject}")
    yield from (text(line, "", _WHOLE) for line in redline.letter.message.splitlines())
    yield from (text(f"File: {each.name}, SHA-256 {each.sha256}") for each in redline.files)
    yield from (text(each.why_a_list, "yellow") for each in redline.files if each.why_a_list)
    yield text("")


def run_text(app: "Paraph", run: Run, occasion: Occasion) -> RunText:
    if not isinstance(redline := run.state, Redline):
        return RunText()
    record, results = app.redlines.get(run.thread_id), []
    if record.stage == "released":
        mailed = f"E-mailed to {', '.join(redline.letter.to)}."
        results = [
            mailed if redline.letter.sender else f"Released to {redline.folder}",
            f"For a copy: paraph redline save {shlex.quote(run.thread_id)}",
        ]
    return RunText(
        state=() if occasion == "decided" else lines_of(redline),
        warnings=app.redlines.notices_on(record),
        results=results,
    )


def gate_text(run: Run, gate: Gate) -> GateText | None:
    if not isinstance(redline := run.state, Redline):
        return None
    thread = shlex.quote(run.thread_id)
    if gate.node == REDO:
        redo = f"To redo it: paraph redline draft {shlex.quote(redline.review)} --replaces {thread}"
        return GateText("Or say why it is dropped", notes=[redo], arguments={"answer": '"..."'})
    if gate.node != SIGN:
        return None
    notes = [
        *(f"Check ({name}): {flag}" for name, flag in redline.flags.items()),
        f"To read the files first: paraph redline save {thread} --draft",
        redline.destination,
    ]
    accept = " ".join(f"--accept {name}" for name in redline.flags)
    return GateText("Sign the redline", notes=notes, arguments={"approve": accept})
