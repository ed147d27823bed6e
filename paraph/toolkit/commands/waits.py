"""Printing the times and signals that a run waits for, and the signals that it has received."""

import json
import shlex
from collections.abc import Sequence
from typing import TYPE_CHECKING

from paraph.toolkit.commands.printing import console, print_command, print_line, text
from paraph.wording import minute

if TYPE_CHECKING:
    from paraph.app import Paraph
    from paraph.engine.program import Receiver
    from paraph.engine.types import Run
    from paraph.runs.types import Signal, Wait

_LONGEST_VALUE = 200


def print_waits(app: "Paraph", run: "Run") -> None:
    """Print each wait, and then the commands that can end them."""
    for wait in run.waits:
        print_line(wait.described(), "yellow")
    for wait in {each.signal: each for each in run.waits if each.signal}.values():
        _print_how_to_send(app, run, wait)
    timed = [wait for wait in run.waits if wait.until]
    if not timed:
        return
    resume = f"paraph resume {shlex.quote(run.thread_id)}"
    when = "If none comes, a" if all(wait.signal for wait in timed) else "A"
    console.print(f"{when} worker will carry it on then. Without one, after that time:")
    print_command(resume)
    if any(wait.kind == "retry" for wait in timed):
        console.print("To try at once:")
        print_command(f"{resume} --now")
    elif run.forked_from and any(wait.kind in ("timer", "signal") for wait in timed):
        console.print("A what-if need not wait. To go on as if that time had come:")
        print_command(f"{resume} --now")


def _print_how_to_send(app: "Paraph", run: "Run", wait: "Wait") -> None:
    assert wait.signal is not None
    receivers = receivers_of(app, run.thread_id, wait.signal)
    words = ["paraph", "signal", run.thread_id, wait.signal]
    if not receivers or any(each.into for each in receivers):
        words.append("VALUE")
    print_line(f"To send it, with the role {wait.role}:" if wait.role else "To send it:")
    print_command(shlex.join(words))


def receivers_of(app: "Paraph", thread_id: str, name: str) -> Sequence["Receiver"]:
    """Return the nodes that wait for this signal. There are none without the run's code."""
    from paraph.runs.queries import runs

    row = app._engine.database.run(app.tenant, lambda tx: runs.require(tx, thread_id))
    program = app._engine.catalog.find(row)
    return program.receivers.get(name, ()) if program else ()


def print_signals(signals: Sequence["Signal"], run: "Run") -> None:
    for signal in signals:
        line = f"{signal.actor}, {minute(signal.at)}, signal {signal.name} ({_fate(signal, run)})"
        if signal.value is None:
            console.print(text(line))
        else:
            value = json.dumps(signal.value, ensure_ascii=False)
            console.print(text(f"{line}:"), text(value, limit=_LONGEST_VALUE))
        for digest in signal.attachments:
            print_attachment(digest)


def _fate(signal: "Signal", run: "Run") -> str:
    from paraph.gates.remarks import standing_of_signal

    standing = standing_of_signal(signal, run.status)
    fate = ": ".join(filter(None, (standing.words, standing.reason))).lower()
    return f"late, {fate}" if signal.late else fate


def print_attachment(digest: str) -> None:
    console.print(" ", text(f"attachment {digest}", "dim"), soft_wrap=True)
