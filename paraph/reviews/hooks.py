"""How a review looks. The pages and the printing are slow to import, so each is loaded on use."""

from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING, Any

from paraph.engine.types import Run
from paraph.gates.history import DecisionHistory
from paraph.gates.types import Gate
from paraph.hooks.display import (
    DisplayHooks,
    GateText,
    Occasion,
    QueueLine,
    RunText,
    Template,
    Viewer,
)

if TYPE_CHECKING:
    from paraph.app import Paraph


class ReviewDisplay(DisplayHooks):
    def queue_line(self, gate: Gate) -> QueueLine:
        from paraph.reviews.pages import sign_off

        return sign_off.queue_line(gate) or super().queue_line(gate)

    def gate_page(
        self,
        viewer: Viewer,
        gate: Gate,
        history: DecisionHistory,
        typed: Mapping[str, str],
        seen: int,
    ) -> Template | None:
        from paraph.reviews.pages import sign_off

        return sign_off.page(viewer, gate, history, typed, seen)

    def gate_edits(
        self, viewer: Viewer, gate: Gate, typed: Mapping[str, str]
    ) -> dict[str, Any] | None:
        from paraph.reviews.pages import sign_off

        return sign_off.edits(viewer, gate, typed)

    def run_name(self, run: Run) -> str | None:
        from paraph.reviews.state import Review

        return run.state.name if isinstance(run.state, Review) else None

    def listed_names(self, app: "Paraph", thread_ids: Sequence[str]) -> Mapping[str, str]:
        from paraph.reviews.uploads.batches import Uploads

        return Uploads(app).names(thread_ids)

    def run_summary(self, run: Run, history: DecisionHistory) -> str:
        from paraph.reviews.state import SIGN_OFF, Review

        return history.summary(SIGN_OFF) if isinstance(run.state, Review) else ""

    def run_page(self, viewer: Viewer, run: Run, history: DecisionHistory) -> Template:
        from paraph.reviews.pages import sign_off

        return sign_off.run_page(viewer, run, history)

    def run_text(
        self, app: "Paraph", run: Run, history: DecisionHistory, occasion: Occasion
    ) -> RunText:
        from paraph.reviews.commands import findings

        return findings.run_text(app, run, history, occasion)

    def gate_text(self, run: Run, gate: Gate) -> GateText | None:
        from paraph.reviews.commands import findings

        return findings.gate_text(run, gate)

    def run_json(
        self, app: "Paraph", run: Run, history: DecisionHistory, data: dict[str, Any]
    ) -> dict[str, Any]:
        from paraph.reviews.commands import findings

        return findings.run_json(app, run, history, data)
