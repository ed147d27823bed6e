"""The reminder of a near deadline. It is a run of its own, so that it is sent as any effect is."""

from pydantic import BaseModel

from paraph.effects import Mail
from paraph.errors import InvalidInput
from paraph.gates.deadlines import REMINDER
from paraph.gates.queries.gates import require_gate
from paraph.nodes import node_context, recorded
from paraph.wording import minute
from paraph.workflows.escalation import Overdue, mail_to_officers, notice_graph
from paraph.workflows.workflow import Workflow


class Reminder(BaseModel):
    gate_id: str
    due: Overdue | None = None


@recorded
def _due(gate_id: str) -> Overdue:
    """Read the gate itself, so that starting this workflow by hand can raise no false alarm."""
    context = node_context()
    run = context.run
    row = context.blocking(context.read(lambda tx: require_gate(tx, gate_id)))
    if not (run.thread_id.startswith(f"reminder-{gate_id}-") and row.rules.remind_before):
        raise InvalidInput("Only workers start this workflow, for a near deadline. Cancel it.")
    return Overdue(tenant=run.tenant, gate_id=gate_id, **dict(row.gate))


def _look_up(state: Reminder) -> dict[str, Overdue]:
    return {"due": _due(state.gate_id)}


def _mail(reminder: Reminder) -> Mail:
    gate = reminder.due
    assert gate is not None
    return mail_to_officers(
        f"Due soon: {gate.node} in {gate.workflow}",
        f"Gate {gate.gate_id} of thread {gate.thread_id} is due at {minute(gate.due_at)}.\n",
    )


_graph = notice_graph(Reminder, _look_up, "gate.due_soon", lambda it: it.due, _mail)
REMINDING = Workflow(REMINDER, _graph, traced=False)
