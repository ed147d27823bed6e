"""The findings that a person accepts on the sign-off's page, and those that they must."""

from collections.abc import Mapping
from typing import Any

from paraph.errors import InvalidInput
from paraph.gates.history import DecisionHistory, edits_at
from paraph.gates.types import Gate
from paraph.hooks.display import Viewer
from paraph.reviews.doubts import doubts_about
from paraph.reviews.findings import Finding
from paraph.reviews.group import is_sign_off
from paraph.reviews.state import Review
from paraph.reviews.workflow.findings import first_few
from paraph.reviews.workflow.sign_off_rules import acceptable_findings
from paraph.state.drafts import Draft
from paraph.state.sign_offs import Action, Decision


def accepted(viewer: Viewer, gate: Gate, typed: Mapping[str, str], action: Action) -> list[str]:
    """Read the form's ticks. Each approver must accept or correct every doubtful pass."""
    if not is_sign_off(gate):
        return []
    in_doubt = acceptable_findings(viewer.app.reviews.shown(gate))
    chosen = {name: typed.get(f"reading:{name}", "").strip() for name in in_doubt}
    left = [name for name, doubtful in in_doubt.items() if doubtful and not chosen[name]]
    if action == "approve" and left:
        titles = {r.id: r.title for r in viewer.app.reviews.playbook(gate.thread_id).requirements}
        listed = first_few([titles[name] for name in left], 5)
        raise InvalidInput(
            f"It cannot be approved while passes are in doubt ({listed}). "
            "Open each, and accept it or give your own reading."
        )
    return [name for name, choice in chosen.items() if choice == "accept"]


def still_accepted(review: Review, history: DecisionHistory) -> dict[str, list[str]]:
    """Return, by person, what their last decision accepted and has not changed since.

    Their page begins with these ticks when they have to sign again, after someone's edit or a new
    draft. The ticks count only once they do.
    """
    latest = {
        decision.actor: (gate, decision)
        for gate in history.gates
        if is_sign_off(gate)
        for decision in gate.decisions
    }
    now = _particulars(review.findings)
    found = {}
    for actor, (gate, decision) in latest.items():
        then = _particulars(_signed_by(decision, gate, history)) if decision.accepted else {}
        found[actor] = [name for name in decision.accepted if then.get(name) == now.get(name)]
    return found


def _signed_by(decision: Decision, gate: Gate, history: DecisionHistory) -> Draft[list[Finding]]:
    later = (edit for edit in edits_at(history, gate.id) if edit.revision > decision.revision)
    shown = next((edit.before for edit in later if "findings" in edit.before), gate.shows)
    return Draft[list[Finding]].model_validate(shown["findings"])


def _particulars(draft: Draft[list[Finding]]) -> dict[str, Any]:
    """The critic's objections are kept beside a finding, and a new one changes it as much."""
    return {each.id: (each, doubts_about(each, draft.objections)) for each in draft.value or ()}
