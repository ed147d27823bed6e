"""Which of a run's signals and attachments a caller is shown.

A workflow hides fields of its state. A signal or an answer that fills one of them holds the same
content, and so may the files that came with it.
"""

from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING, Any

from paraph.gates.queries import gates
from paraph.gates.queries.gates import GateRow
from paraph.runs.position import Position
from paraph.runs.queries import runs
from paraph.runs.types import Signal
from paraph.toolkit.pages.callers import Caller, database_of

if TYPE_CHECKING:
    from paraph.engine.program import Program, Receiver


def shown_signals(caller: Caller, thread_id: str) -> list[Signal]:
    """Return the run's signals as this user may see them. Raise NotFound if they may not see it."""
    hidden = caller.hidden_fields(caller.view.summary(thread_id).workflow)
    signals = caller.app.signals(thread_id)
    if not hidden:
        return signals
    program = program_of(caller, thread_id)
    receivers = program.receivers if program else {}
    return [_without(hidden, each, receivers.get(each.name, ())) for each in signals]


def _without(hidden: Mapping[str, Any], signal: Signal, receivers: Sequence["Receiver"]) -> Signal:
    if not receivers:  # Without its wait, nothing says which field the value is for.
        return signal.model_copy(update={"value": None, "attachments": ()})
    shown: dict[str, Any] = {}
    for receiver in receivers:
        if receiver.into and receiver.into in hidden:
            shown["value"] = hidden[receiver.into]
        if hidden.keys() & receiver.graph.nodes[receiver.path[-1]].writes:
            shown["attachments"] = ()
    return signal.model_copy(update=shown)


def shown_attachments(caller: Caller, thread_id: str) -> set[str]:
    """Return the digests of the files of signals and decisions that this user may download.

    What a run was started with is left out. For a review that includes its playbook and weights.
    """
    digests = {each for signal in shown_signals(caller, thread_id) for each in signal.attachments}
    hidden = caller.hidden_fields(caller.view.summary(thread_id).workflow)
    rows = database_of(caller.app).run(
        caller.app.tenant, lambda tx: gates.of_run(tx, runs.require(tx, thread_id).id)
    )
    for row in rows:
        if not (hidden and _may_fill(hidden, row, caller)):
            digests.update(each for made in row.gate.decisions for each in made.attachments)
    return digests


def _may_fill(hidden: Mapping[str, Any], row: GateRow, caller: Caller) -> bool:
    """Return whether the gate is a question whose answer or files may go into a hidden field."""
    if row.rules.answer_into is None:
        return False
    program, path = program_of(caller, row.gate.thread_id), Position.parse(row.position).path
    node = program.graph.node_at(path) if program else None
    return node is None or bool(hidden.keys() & {row.rules.answer_into, *node.writes})


def program_of(caller: Caller, thread_id: str) -> "Program | None":
    """Return the run's code, or None if the run or its code is missing. This checks no access."""
    if not thread_id.isprintable():
        return None
    run = database_of(caller.app).run(caller.app.tenant, lambda tx: runs.find(tx, thread_id))
    return caller.app._engine.catalog.find(run) if run else None
