"""The notice of a missed deadline. It is a run of its own, so that it is sent as any effect is."""

from collections.abc import Callable
from datetime import datetime
from typing import Any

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
    gate = notice.overdue
    assert gate is not None
    also = f" The role '{gate.escalate_to}' may now decide it too." if gate.escalate_to else ""
    return mail_to_officers(
        f"Overdue: {gate.node} in {gate.workflow}",
        f"Gate {gate.gate_id} of thread {gate.thread_id} was due at "
        f"{minute(gate.due_at)}, and was not decided by then.{also}\n",
    )


def mail_to_officers(subject: str, text: str) -> Mail:
    settings = node_context().settings.release
    if not settings.email_from:
        raise InvalidInput("The mail has no sender. Set release.email_from, then resume.")
    return Mail(
        sender=settings.email_from, to=settings.escalation_email_to, subject=subject, text=text
    )


def notice_graph(
    state: type[BaseModel],
    look_up: Callable[..., Any],
    event: str,
    payload: Callable[[Any], Any],
    mail: Callable[[Any], Mail],
) -> StateGraph[Any, Any, Any, Any]:
    """Return a graph that looks a gate up, and then tells each destination in the settings."""
    graph: StateGraph[Any, Any, Any, Any] = StateGraph(state)
    graph.add_node("look_up", look_up)
    graph.add_node(
        "webhook",
        webhook(
            lambda _: configured_endpoint(), event, payload, after=None, retries=STANDARD_RETRIES
        ),
    )
    graph.add_node("email", email(lambda _: configured_mail_server(), mail, after=None))
    graph.add_edge(START, "look_up")
    graph.add_conditional_edges("look_up", lambda _: _wanted() or [END], ["webhook", "email", END])
    return graph


_graph = notice_graph(Notice, _look_up, "gate.overdue", lambda it: it.overdue, _mail)
ESCALATION = Workflow(NOTICE, _graph, traced=False)
