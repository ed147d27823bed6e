"""What a run has spent on models, and the gate at which it asks for more."""

from dataclasses import replace

from paraph.engine.context import NodeContext
from paraph.engine.waiting import AtGate
from paraph.errors import InvalidInput
from paraph.gates.queries.gates import GateRequest, Rules
from paraph.models.messages import Usage
from paraph.models.model import Model

_KEY = "budget:"


class BudgetRefused(Exception):
    """A person has refused the run any more calls."""


def require_no_refusal(context: NodeContext) -> None:
    rows = context.gates.rows
    if any(row.key.startswith(_KEY) and row.gate.outcome == "reject" for row in rows):
        raise BudgetRefused


def require_budget(context: NodeContext, model: Model, usage: Usage) -> None:
    """Return if the budget allows another call. Otherwise stop the node at a gate."""
    gates = context.gates
    ours = [row for row in gates.rows if row.key.startswith(_KEY)]
    budget = context.settings.models.budget.model_dump(exclude_none=True)
    if "cost" in budget and model.cost(0, 0) is None:
        raise InvalidInput(
            f"The budget limits cost, but {model.identity.name} has no price. "
            "Give it one under [models.prices]."
        )
    grants = [row.gate.shows["spent"] for row in ours if row.gate.outcome == "approve"]
    spent = {"tokens": usage.tokens, "cost": usage.cost or 0.0, "seconds": usage.seconds}
    before = grants[-1] if grants else dict.fromkeys(spent, 0)
    used_up = [name for name, most in budget.items() if spent[name] - (before[name] or 0) >= most]
    if not used_up:
        return
    key = f"{_KEY}{len(grants)}"
    # Parallel calls and nodes all wait at the one gate.
    if any(request.key == key for request in gates.requests):
        raise AtGate
    request = GateRequest(
        position=str(context.position),
        key=key,
        node="budget",
        kind="approval",
        title=f"The run has used its model budget ({', '.join(used_up)}). Allow as much again?",
        shows={"spent": spent | {"cost": usage.cost}, "budget": budget},
        rules=Rules(
            actions=("approve", "reject"),
            defined_at=context.position.path,
            namespace=context.namespace,
        ),
    )
    if opened := [row for row in ours if row.gate.status == "open"]:
        request = replace(request, position=opened[0].position)
    gates.outcome_of(request)
