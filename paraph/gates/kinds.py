"""The kinds of gate, and everything that depends on which kind a gate is.

Other code reads a field of `KINDS[gate.kind]` and never compares the kind's name. A new kind needs
a row here, its name in `GateKind`, and a migration that widens the check on `paraph.gates.kind`.
"""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Literal

from paraph.accounts.types import ADMIN, REVIEWER
from paraph.gates.types import GateKind
from paraph.state.sign_offs import Action


@dataclass(frozen=True, kw_only=True)
class KindRules:
    """What all gates of one kind have in common."""

    actions: tuple[Action, ...]
    """The decisions that every such gate offers. A node may add more, as `approval` adds revise."""
    form: Literal["edits", "answer", "result"]
    """What the decider may fill in, which also chooses the page's buttons and dialogs.

    It is edits to the shown fields, the answer to a question, or the result of an effect in doubt.
    """
    badge: str
    """The style of the badge that names the kind in the queue."""
    default_roles: tuple[str, ...] = (REVIEWER,)
    """Who may decide a gate that names no role."""
    submitter_may_decide: bool = False
    """The run's submitter may also decide a gate that names no role, and finds it under "mine".

    The partial index `gates_of_someone` lists these kinds, so a new one needs a new index.
    """
    signs: bool = False
    """The decision signs the content shown. Effects, reports and precedent rely on it."""
    outlives_rejection: bool = False
    """The gate still opens, and stays open, after a rejection elsewhere has ended its graph."""
    asks_again: bool = False
    """The node opens another gate, under a new key, when what it asks has changed."""


KINDS: dict[GateKind, KindRules] = {
    "approval": KindRules(
        actions=("approve", "reject"), form="edits", badge="approval", signs=True
    ),
    "question": KindRules(
        actions=("answer",),
        form="answer",
        badge="question",
        submitter_may_decide=True,
        asks_again=True,
    ),
    "unknown_outcome": KindRules(
        actions=("confirm", "retry"),
        form="result",
        badge="in_doubt",
        default_roles=(REVIEWER, ADMIN),
        outlives_rejection=True,  # Someone must say whether the effect acted, whatever follows.
    ),
}


def kind_in_sql(wanted: Callable[[KindRules], bool]) -> str:
    """Return an SQL condition that holds for the rows of `gates` whose kind is wanted.

    The names are literals, not parameters, so that the planner can match a partial index.
    """
    names = [f"'{name}'" for name, rules in KINDS.items() if wanted(rules)]
    return f"gates.kind in ({', '.join(names)})"
