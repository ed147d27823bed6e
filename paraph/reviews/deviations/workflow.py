"""`paraph.deviation`: one gate, at which an approver accepts or refuses one deviation."""

from datetime import date
from typing import Literal

from langgraph.graph import END, START, StateGraph
from pydantic import BaseModel, ConfigDict

from paraph.gates.types import Gate
from paraph.nodes import approval
from paraph.reviews.deviations import terms
from paraph.reviews.deviations.hooks import HOOKS
from paraph.reviews.deviations.types import DEVIATION, Condition, Referral
from paraph.reviews.findings import WEIGHTS
from paraph.runs.queries import runs
from paraph.state.sign_offs import Action, SignOff
from paraph.storage.database import Transaction
from paraph.workflows.workflow import Workflow


class Referred(BaseModel):
    model_config = ConfigDict(extra="forbid")

    referral: Referral
    until: date | Literal["life"] | None = None
    """The waiver's last day. The approver must give one, or say that it has none."""
    conditions: tuple[Condition, ...] = ()
    decision: SignOff | None = None


def _title(state: Referred) -> str:
    referral = state.referral
    what = "Accept a deviation" if referral.kind == "deviation" else "Confirm a correction"
    return f"{what} in {referral.name}: {referral.title}"


def _reason_to_refuse(state: Referred, action: Action, comment: str) -> str | None:
    if action != "approve":
        return None if comment.strip() else "Refusing it needs a reason. Give one as the comment."
    is_waiver = state.referral.kind == "deviation"
    if state.until and not is_waiver:
        return "Confirming a correction waives nothing, so it has no end. Leave `until` out."
    lacking = [] if comment.strip() else ["a reason, as the comment"]
    if is_waiver and state.until is None:
        lacking.append(
            "its last day, or to say that it is for the life of the contract "
            "(`until`: YYYY-MM-DD or life, as --until or in the edits)"
        )
    return f"Accepting it needs {', and '.join(lacking)}." if lacking else None


def _reason_in_record(state: Referred, action: Action, gate: Gate, tx: Transaction) -> str | None:
    if action != "approve":
        return None
    if isinstance(state.until, date):
        today = runs.now(tx).date()
        if fault := terms.why_not_a_deadline("The waiver's last day", state.until, today):
            return fault
    return terms.why_not_conditions(tx, state.conditions)


_graph = StateGraph(Referred)
_graph.add_node(
    "accept",
    approval(
        show=["referral", "until", "conditions"],
        editable=["until", "conditions"],
        title=_title,
        risk=lambda state: WEIGHTS[state.referral.finding.severity],
        role=lambda state: state.referral.role,
        alone_may_sign=True,
        check=_reason_to_refuse,
        check_record=_reason_in_record,
        into="decision",
        approve=END,
    ),
)
_graph.add_edge(START, "accept")

DEVIATIONS = Workflow(DEVIATION, _graph, hooks=HOOKS, traced=False)
