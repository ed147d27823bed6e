"""How the run that confirms an entry looks in the pages, the terminal and an audit pack.

Commands that only list or decide load this module, so each method imports what it needs.
"""

import shlex
from collections.abc import Mapping
from typing import TYPE_CHECKING, Any

from paraph.engine.types import Run
from paraph.gates.history import DecisionHistory
from paraph.gates.types import Gate
from paraph.hooks import DisplayHooks, GateText, QueueLine, RunText, Template
from paraph.hooks.display import Badge, Occasion, Viewer
from paraph.hooks.export import ExportedThread, ExportHooks, PackPart

if TYPE_CHECKING:
    from paraph.app import Paraph


class AgreementDisplay(DisplayHooks):
    def queue_line(self, gate: Gate) -> QueueLine:
        badge = Badge("Terms to confirm", tone="info", icon="pen")
        return QueueLine(
            gate.shows["review"]["name"], "For the register", [badge], next_step="Go to its entry"
        )

    def gate_page(
        self,
        viewer: Viewer,
        gate: Gate,
        history: DecisionHistory,
        typed: Mapping[str, str],
        seen: int,
    ) -> Template:
        from paraph.reviews.register.pages import forms

        return forms.confirming_page(viewer, gate)

    def gate_edits(self, viewer: Viewer, gate: Gate, typed: Mapping[str, str]) -> dict[str, Any]:
        from paraph.reviews.register.pages import forms

        return {"answer": forms.confirmation_in(viewer, gate, typed)}

    def run_name(self, run: Run) -> str | None:
        review = getattr(run.state, "review", None)
        return review and f"The register's entry for {review.name}"

    def run_page(self, viewer: Viewer, run: Run, history: DecisionHistory) -> Template:
        from paraph.reviews.register.pages import TEMPLATES

        review = getattr(run.state, "review", None)
        entered = any(event.kind == "entry.made" for event in history.events)
        values = {"entered": review.thread_id if review and entered else None}
        return Template(TEMPLATES / "agreement_run.html", values)

    def run_text(
        self, app: "Paraph", run: Run, history: DecisionHistory, occasion: Occasion
    ) -> RunText:
        from paraph.reviews.register import printing
        from paraph.reviews.register.state import Proposed

        if run.gates:
            return RunText(state=list(printing.proposed_lines(Proposed.at(run.gates[0]))))
        review = getattr(run.state, "review", None)
        if review and any(event.kind == "entry.made" for event in history.events):
            show = f"paraph register show {shlex.quote(review.thread_id)}"
            return RunText(state=[], results=[f"`{show}` gives the entry."])
        return RunText(state=[])

    def gate_text(self, run: Run, gate: Gate) -> GateText:
        thread = shlex.quote(gate.shows["review"]["thread_id"])
        how = f"Answer for each value with: paraph register confirm {thread} --help"
        return GateText("Confirm the terms", notes=[how], arguments={"answer": "JSON"})


class AgreementExport(ExportHooks):
    def describe(self, thread: ExportedThread) -> PackPart:
        """The pack's `record` has the entry itself."""
        name = thread.state and thread.state["review"]["name"]
        return PackPart(title=name and f"The register's entry for {name}")


HOOKS = (AgreementDisplay(), AgreementExport())
