"""Applying a workflow's `VisibilityHooks` to what a caller is about to be shown."""

from collections.abc import Iterable, Mapping
from typing import Any

from paraph.engine.types import Run
from paraph.gates.kinds import KINDS
from paraph.gates.types import Gate
from paraph.state.codec import plain
from paraph.state.sign_offs import Decision
from paraph.toolkit.pages.callers import Caller


def run_for(caller: Caller, run: Run) -> Run:
    """Return the run as the caller may see it, with its state as JSON."""
    hidden = caller.hidden_fields(run.workflow)
    shown = {
        "state": _replaced(plain(run.state), hidden),
        "gates": [gate_for(caller, gate) for gate in run.gates],
        "decisions": list(_decisions(run.decisions, hidden)),
    }
    return run.model_copy(update=shown)


def gate_for(caller: Caller, gate: Gate) -> Gate:
    """Return the gate as the caller may see it."""
    hidden = caller.hidden_fields(gate.workflow)
    if KINDS[gate.kind].form == "result":  # The state's fields are in the effect's input.
        shows = _replaced(gate.shows, {"content": _replaced(gate.shows.get("content"), hidden)})
    else:
        shows = _replaced(gate.shows, hidden)
    return gate.model_copy(update={"shows": shows, "decisions": _decisions(gate.decisions, hidden)})


def _decisions(decisions: Iterable[Decision], hidden: Mapping[str, Any]) -> tuple[Decision, ...]:
    return tuple(d.model_copy(update={"edits": _replaced(d.edits, hidden)}) for d in decisions)


def _replaced(fields: Any, stand_ins: Mapping[str, Any]) -> Any:
    if not isinstance(fields, dict):
        return fields
    return {name: stand_ins.get(name, value) for name, value in fields.items()}
