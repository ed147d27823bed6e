"""How a deviation looks in the pages and the terminal, and its line beside a review in the queue.

Commands that only list load this module, so what is slow to import is imported where it is needed.
"""

from collections import Counter
from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING, Any

from paraph.engine.types import Run
from paraph.gates.history import DecisionHistory
from paraph.gates.types import Gate
from paraph.hooks import DisplayHooks, GateText, QueueLine, RunText, Template
from paraph.hooks.display import Badge, Occasion, Tone, Viewer
from paraph.reviews.deviations import queries
from paraph.reviews.deviations.types import Deviation, Referral, Status
from paraph.reviews.state import SIGN_OFF
from paraph.runs.queries import runs
from paraph.state.sign_offs import Action
from paraph.state.text import counted
from paraph.storage.database import Transaction

if TYPE_CHECKING:
    from paraph.app import Paraph

_LOOKS: dict[Status, tuple[str, Tone, str]] = {
    "not_acceptable": ("not acceptable", "bad", "cross"),
    "refused": ("refused", "bad", "cross"),
    "expired": ("expired", "bad", "clock"),
    "not_asked": ("not asked", "warn", "query"),
    "withdrawn": ("withdrawn", "plain", "skip"),
    "waiting": ("waiting", "warn", "person"),
    "accepted": ("accepted", "good", "tick"),
}


def badge_of(deviation: Deviation) -> Badge:
    words, tone, icon = _LOOKS[deviation.status]
    return Badge(words.capitalize(), tone=tone, icon=icon)


def queue_badges(app: "Paraph", gates: Sequence[Gate]) -> dict[str, list[Badge]]:
    """Count the deviations of each sign-off by how they stand, as in "1 deviation waiting"."""
    sign_offs = [gate for gate in gates if "proposed_conditions" in gate.shows]

    def read(tx: Transaction) -> dict[str, list[Badge]]:
        found, may_deviate = {}, dict[str, bool]()
        for gate in (each for each in sign_offs if each.node == SIGN_OFF):
            if (playbook := gate.shows["playbook"]["sha256"]) not in may_deviate:
                content = queries.pinned(tx, runs.require(tx, gate.thread_id), playbook)
                may_deviate[playbook] = queries.has_approvers(content)
            if may_deviate[playbook]:
                found[gate.id] = _counted(tx, gate)
        return found

    return app._engine.database.run(app.tenant, read, snapshot=True) if sign_offs else {}


def _counted(tx: Transaction, gate: Gate) -> list[Badge]:
    from paraph.reviews.deviations.standing import Standings

    counts = Counter(each.status for each in Standings.at(tx, gate).deviations)
    return [
        Badge(f"{counted(counts[status], 'deviation')} {words}", tone=tone, icon=icon)
        for status, (words, tone, icon) in _LOOKS.items()
        if counts[status]
    ]


def replacement_of(app: "Paraph", gate: Gate) -> queries.Asked | None:
    return app._engine.database.run(app.tenant, lambda tx: queries.replacement_of(tx, gate))


class DeviationDisplay(DisplayHooks):
    def queue_line(self, gate: Gate) -> QueueLine:
        referral = Referral.model_validate(gate.shows["referral"])
        number = referral.finding.fallback
        words = f"Fallback {number} to accept" if number else "Waiver to grant"
        if referral.kind == "correction":
            words = "Correction to confirm"
        return QueueLine(referral.title, referral.name, [Badge(words, tone="warn", icon="pen")])

    def gate_page(
        self,
        viewer: Viewer,
        gate: Gate,
        history: DecisionHistory,
        typed: Mapping[str, str],
        seen: int,
    ) -> Template:
        from paraph.reviews.deviations import pages

        return pages.approvers_page(viewer, gate)

    def gate_edits(self, viewer: Viewer, gate: Gate, typed: Mapping[str, str]) -> dict[str, Any]:
        return {}

    def dialog_edits(
        self, viewer: Viewer, gate: Gate, typed: Mapping[str, str], action: Action
    ) -> dict[str, Any]:
        from paraph.reviews.deviations import pages

        return pages.terms_of_approval(gate, typed) if action == "approve" else {}

    def gate_action(
        self, viewer: Viewer, gate: Gate, typed: Mapping[str, str], action: str, seen: int
    ) -> Mapping[str, str] | None:
        if action != "revoke":
            return None
        reason = typed.get("comment:revoke", "")
        viewer.app.deviations.revoke(gate.id, actor=viewer.actor, reason=reason)
        return {}

    def run_name(self, run: Run) -> str | None:
        referral = getattr(run.state, "referral", None)
        return f"{referral.name}: {referral.title}" if referral else None

    def run_summary(self, run: Run, history: DecisionHistory) -> str:
        return history.summary("accept")

    def run_text(
        self, app: "Paraph", run: Run, history: DecisionHistory, occasion: Occasion
    ) -> RunText:
        from paraph.reviews.deviations import telling

        if occasion == "decided" or not history.gates:
            return RunText(state=())
        gate, warnings = history.gates[-1], []
        if later := replacement_of(app, gate):
            warnings.append(f"The later request {later.run.thread_id} has taken its place.")
        return RunText(state=telling.referral_lines(gate), warnings=warnings)

    def gate_text(self, run: Run, gate: Gate) -> GateText:
        reason = '--comment "why"'
        if gate.shows["referral"]["kind"] == "correction":
            request, terms = "Confirm or refuse the correction", reason
        else:
            request, terms = "Accept or refuse the deviation", f"{reason} --until DATE|life"
        return GateText(request, arguments={"approve": terms, "reject": reason})


HOOKS = (DeviationDisplay(),)
