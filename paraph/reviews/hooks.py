"""The review's part in display, erasure, export, forks and visibility.

Commands that only list or decide load this module, so whatever is slow to import, such as the
pages, the playbooks and the reviewers, is imported by the method that needs it.
"""

from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING, Any

from paraph.engine.types import Run
from paraph.gates.history import DecisionHistory
from paraph.gates.types import Gate
from paraph.hooks import DisplayHooks, GateText, QueueLine, RunText, Template
from paraph.hooks.display import Badge, Occasion, Viewer
from paraph.hooks.erasure import ErasureHooks
from paraph.hooks.export import ExportedThread, ExportHooks, PackPart
from paraph.hooks.forks import ForkHooks, ForkInput, ForkRequest
from paraph.hooks.visibility import VisibilityHooks
from paraph.reviews.learning.queries import mark_for_refit
from paraph.reviews.newer_versions import outdated
from paraph.reviews.workflow.folders import folder_name
from paraph.runs.queries.runs import RunRow
from paraph.state.sign_offs import Action
from paraph.storage.database import Transaction

if TYPE_CHECKING:
    from paraph.app import Paraph


class ReviewDisplay(DisplayHooks):
    def queue_line(self, gate: Gate) -> QueueLine:
        from paraph.reviews.pages import sign_off

        return sign_off.queue_line(gate) or super().queue_line(gate)

    def queue_badges(self, app: "Paraph", gates: Sequence[Gate]) -> Mapping[str, Sequence[Badge]]:
        from paraph.reviews.deviations.hooks import queue_badges

        found = queue_badges(app, gates)
        # Versions often share a name, so the queue has to say which of them is out of date.
        threads = [each.thread_id for each in gates]
        older = app._engine.database.run(app.tenant, lambda tx: outdated(tx, threads))
        for gate in (each for each in gates if each.thread_id in older):
            found.setdefault(gate.id, []).append(Badge("Older version", tone="warn", icon="back"))
        return found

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

    def dialog_edits(
        self, viewer: Viewer, gate: Gate, typed: Mapping[str, str], action: Action
    ) -> dict[str, Any]:
        from paraph.reviews.deviations import pages

        return pages.terms_of_approval(gate, typed) if action == "approve" else {}

    def gate_action(
        self, viewer: Viewer, gate: Gate, typed: Mapping[str, str], action: str, seen: int
    ) -> Mapping[str, str] | None:
        from paraph.reviews.deviations import pages
        from paraph.reviews.pages import sign_off

        if action != pages.ASK:
            return None
        return pages.ask(viewer, gate, sign_off.corrections_in(viewer, gate, typed), typed, seen)

    def gate_accepted(
        self, viewer: Viewer, gate: Gate, typed: Mapping[str, str], action: Action
    ) -> Sequence[str]:
        from paraph.reviews.pages import accepting

        return accepting.accepted(viewer, gate, typed, action)

    def run_name(self, run: Run) -> str | None:
        from paraph.reviews.state import Review

        return run.state.name if isinstance(run.state, Review) else None

    def listed_names(self, app: "Paraph", thread_ids: Sequence[str]) -> Mapping[str, str]:
        from paraph.reviews.uploads import Uploads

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


class ReviewErasure(ErasureHooks):
    """Erasing a review also reaches its released reports, and the weights fitted on it."""

    def documents(self, input: Any, attachments: Sequence[str]) -> Sequence[str]:
        """Leave out the playbook and the weights, which all reviews share."""
        named = str(input.get("documents"))  # It has the digests of originals and of their texts.
        return [digest for digest in attachments if digest in named] or attachments

    def folders(self, thread_id: str, effect_keys: Sequence[str]) -> list[str]:
        return [folder_name(thread_id, key) for key in effect_keys]

    def forget(self, tx: Transaction, run: RunRow) -> list[str]:
        return mark_for_refit(tx, run.id)


class ReviewExport(ExportHooks):
    def describe(self, thread: ExportedThread) -> PackPart:
        """Add the report, documents, playbook and findings to an audit pack."""
        from paraph.reviews.packing import pack_part

        return pack_part(thread)


class ReviewForks(ForkHooks):
    def vary(self, request: ForkRequest) -> ForkInput:
        """A what-if may have another playbook, other facts or another reviewer."""
        from paraph.reviews.what_if import varied

        return varied(request)


class ReviewVisibility(VisibilityHooks):
    def hidden_fields(self) -> Mapping[str, Any]:
        return {"precedent": {}}  # It quotes other people's documents.


HOOKS = (ReviewDisplay(), ReviewErasure(), ReviewExport(), ReviewForks(), ReviewVisibility())
