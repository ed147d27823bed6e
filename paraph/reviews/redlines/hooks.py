"""A redline's part in display and erasure. What is slow to import is imported on use."""

from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING, Any

from paraph.engine.types import Run
from paraph.errors import InvalidInput
from paraph.gates.history import DecisionHistory
from paraph.gates.types import Gate
from paraph.hooks import Badge, DisplayHooks, GateText, QueueLine, RunText, Template
from paraph.hooks.display import Occasion, Viewer
from paraph.hooks.erasure import ErasureHooks
from paraph.hooks.export import ExportedThread, ExportHooks, PackPart
from paraph.reviews.redlines.types import REDO, SIGN, Redline
from paraph.reviews.workflow.folders import folder_name
from paraph.state.sign_offs import Action
from paraph.state.text import counted

if TYPE_CHECKING:
    from paraph.app import Paraph


class RedlineDisplay(DisplayHooks):
    def queue_line(self, gate: Gate) -> QueueLine:
        if gate.node == REDO:
            badge = Badge("Sent back", tone="warn", icon="back")
            return QueueLine(f"Redline of {gate.shows['name']}", "To be redone", [badge])
        if gate.node != SIGN:
            return super().queue_line(gate)
        changes, to = counted(len(gate.shows["changes"]), "change"), gate.shows["letter"]["to"]
        badges = [Badge("Redline", icon="pen")]
        if gate.shows["flags"]:
            badges.append(Badge("Flagged", tone="warn", icon="warning"))
        subject = f"{changes} for {', '.join(to) or 'the other side'}"
        return QueueLine(
            f"Redline of {gate.shows['name']}", subject, badges, next_step="Get the files"
        )

    def gate_page(
        self,
        viewer: Viewer,
        gate: Gate,
        history: DecisionHistory,
        typed: Mapping[str, str],
        seen: int,
    ) -> Template | None:
        from paraph.reviews.redlines.pages import showing

        return showing.gate_page(viewer, gate, history)

    def gate_edits(
        self, viewer: Viewer, gate: Gate, typed: Mapping[str, str]
    ) -> dict[str, Any] | None:
        if gate.node != REDO:
            return None
        if not (why := typed.get("dropped", "").strip()):
            raise InvalidInput("Say why the redline is dropped, or choose “Redo it”.")
        return {"answer": why}

    def gate_accepted(
        self, viewer: Viewer, gate: Gate, typed: Mapping[str, str], action: Action
    ) -> Sequence[str]:
        from paraph.reviews.redlines.pages import showing

        return showing.flags_ticked(gate, typed, action)

    def run_name(self, run: Run) -> str | None:
        return f"Redline of {run.state.name}" if isinstance(run.state, Redline) else None

    def run_summary(self, run: Run, history: DecisionHistory) -> str:
        return history.summary(SIGN)

    def run_page(self, viewer: Viewer, run: Run, history: DecisionHistory) -> Template | None:
        from paraph.reviews.redlines.pages import showing

        return showing.run_page(viewer, run)

    def run_text(
        self, app: "Paraph", run: Run, history: DecisionHistory, occasion: Occasion
    ) -> RunText:
        from paraph.reviews.redlines import printing

        return printing.run_text(app, run, occasion)

    def gate_text(self, run: Run, gate: Gate) -> GateText | None:
        from paraph.reviews.redlines import printing

        return printing.gate_text(run, gate)

    def run_json(
        self, app: "Paraph", run: Run, history: DecisionHistory, data: dict[str, Any]
    ) -> dict[str, Any]:
        if not isinstance(run.state, Redline):
            return data
        record = app.redlines.get(run.thread_id)
        return data | {"stage": record.stage, "notices": app.redlines.notices_on(record)}


class RedlineErasure(ErasureHooks):
    def folders(self, thread_id: str, effect_keys: Sequence[str]) -> list[str]:
        return [folder_name(thread_id, key) for key in effect_keys]


class RedlineExport(ExportHooks):
    def describe(self, thread: ExportedThread) -> PackPart:
        """Put the files in the pack under names that an auditor can open."""
        if not thread.state:
            return PackPart()
        files = {
            f"redline-{number}.docx": thread.attachments[file["sha256"]]
            for number, file in enumerate(thread.state["files"], 1)
        }
        title, outcome = f"Redline of {thread.state['name']}", thread.history.summary(SIGN)
        return PackPart(title=title, outcome=outcome, files=files)


HOOKS = (RedlineDisplay(), RedlineErasure(), RedlineExport())
