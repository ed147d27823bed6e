"""Node factories for an ordinary StateGraph. They know nothing about what is being reviewed."""

from paraph.engine.context import NodeContext, attachment, current, in_node, node_context
from paraph.engine.node import Node
from paraph.nodes.approvals import approval
from paraph.nodes.drafting import critic, generator, validation
from paraph.nodes.effects import NotSent, effect
from paraph.nodes.questions import ask
from paraph.nodes.reads import recorded
from paraph.nodes.transactions import transaction
from paraph.nodes.undoing import undo
from paraph.nodes.waits import sleep, wait_for

__all__ = [
    "Node",
    "NodeContext",
    "NotSent",
    "approval",
    "ask",
    "attachment",
    "critic",
    "current",
    "effect",
    "generator",
    "in_node",
    "node_context",
    "recorded",
    "sleep",
    "transaction",
    "undo",
    "validation",
    "wait_for",
]
