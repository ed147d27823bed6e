"""The notice of a missed deadline. It is a run of its own, so that it is sent as any effect is."""

from datetime import datetime

from langgraph.graph import END, START, StateGraph
from pydantic import BaseModel

from paraph.effects import (
    STANDARD_RETRIES,
    Mail,
    configured_endpoint,
    configured_mail_server,
    email,
    webhook,
)
from paraph.errors import InvalidInput
from paraph.gates.deadlines import NOTICE, notice_thread
from paraph.gates.queries.gates import require_gate
from paraph.nodes import node_context, recorded
from paraph.wording import minute
from paraph.workflows.workflow import Workflow


class Overdue(BaseModel):
    """Nothing that the gate shows: nobody has approved sending that."""

    tenant: str
    gate_id: str
    thread_id: str
    workflow: str
    node: str
    due_at: datetime
    escalate_to: str | None


class Notice(BaseModel):
    gate_id: str
    overdue: Overdue | None = None


@recorded
def _overdue(gate_id: str) -> Overdue:
    """Read the gate itself, so that starting this workflow by hand can raise no false alarm."""
    context = node_context()
    run = context.run
    gate = context.blocking(context.read(lambda tx: require_gate(tx, gate_id).gate))
    missed = gate.due_at and gate.due_at < run.started_at
    if run.thread_id != notice_thread(gate_id) or not missed:
        raise InvalidInput("Only workers start this workflow, for a missed deadline. Cancel it.")
    return Overdue(tenant=run.tenant, gate_id=gate_id, **dict(gate))


def _look_up(state: Notice) -> dict[str, Overdue]:
    return {"overdue": _overdue(state.gate_id)}


@recorded
def _wanted() -> list[str]:
    settings = node_context().settings.release
    chosen = {"webhook": settings.webhook_url, "email": settings.escalation_email_to}
    return [name for name, destination in chosen.items() if destination]


def _mail(notice: Notice) -> Mail:
    gate, settings = notice.overdue, node_context().settings.release
    assert gate is not None
    if not settings.email_from:
        raise InvalidInput("The mail has no sender. Set release.email_from, then resume.")
    also = f" The role '{gate.escalate_to}' may now decide it too." if gate.escalate_to else ""
    return Mail(
        sender=settings.email_from,
        to=settings.escalation_email_to,
        subject=f"Overdue: {gate.node} in {gate.workflow}",
        text=(
            f"Gate {gate.gate_id} of thread {gate.thread_id} was due at "
            f"{minute(gate.due_at)}, and was not decided by then.{also}\n"
        ),
    )


_graph = StateGraph(Notice)
_graph.add_node("look_up", _look_up)
_graph.add_node(
    "webhook",
    webhook(
        lambda _: configured_endpoint(),
        "gate.overdue",
        lambda it: it.overdue,
        after=None,
        retries=STANDARD_RETRIES,
    ),
)
_graph.add_node("email", email(lambda _: configured_mail_server(), _mail, after=None))
_graph.add_edge(START, "look_up")
_graph.add_conditional_edges("look_up", lambda _: _wanted() or [END], ["webhook", "email", END])

ESCALATION = Workflow(NOTICE, _graph, traced=False)
