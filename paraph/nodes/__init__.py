"""Node factories for an ordinary StateGraph. They know nothing about what is being reviewed."""

from paraph.engine.context import attachment
from paraph.nodes.approvals import approval
from paraph.nodes.drafting import critic, generator, validation
from paraph.nodes.effects import NotSent, effect
from paraph.nodes.questions import ask
from paraph.nodes.reads import recorded
from paraph.nodes.transactions import transaction

__all__ = [
    "NotSent",
    "approval",
    "ask",
    "attachment",
    "critic",
    "effect",
    "generator",
    "recorded",
    "transaction",
    "validation",
]
