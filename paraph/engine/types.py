"""A run with its state and its gates, as callers see it."""

from typing import Any

from paraph.gates.types import Gate
from paraph.runs.types import RunSummary, Wait
from paraph.state.sign_offs import Decision

__stored_as__ = "paraph.state.runs"


class Run(RunSummary):
    """One run of a workflow."""

    state: Any
    """The workflow's own type, or a dict where that version's code is not at hand."""
    gates: list[Gate]
    """The open ones."""
    decisions: list[Decision]
    waits: list[Wait] = []
    """The times that a `waiting` run waits for, such as the next attempt at a delivery."""
    output: Any = None
    """What `invoke` returns in LangGraph: a dict of the output schema's fields, or an entrypoint's
    value. It is None where that version's code is not at hand."""
