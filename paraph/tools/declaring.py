"""Saying what a tool does to the world, so that Paraph knows when it may be called again."""

import inspect
from collections.abc import Callable, Sequence
from datetime import timedelta
from typing import Any

from langchain_core.tools import BaseTool
from langchain_core.tools import tool as as_tool
from langgraph.graph import END

from paraph.engine.context import NodeContext
from paraph.engine.tool_identity import DECLARATION, described_rule
from paraph.engine.tool_rules import KnownTool
from paraph.errors import InvalidWorkflow
from paraph.nodes import approvals
from paraph.nodes.arguments import Names, checked_role, names
from paraph.tools.interception import watch_tools
from paraph.tools.kinds import Declaration, own_form

ToolLike = BaseTool | Callable[..., Any]


def recorded_tool(tool: ToolLike) -> BaseTool:
    """Return a copy of a tool that only reads. Its result is recorded, and it is safe to try again.

    A what-if calls it afresh, and a replay never does. Outside a run it is simply called.
    """
    return _declared(_copy_of(tool), Declaration("read"))


def effect_tool(
    tool: ToolLike,
    *,
    approval: bool = True,
    idempotent: bool = False,
    role: str | Callable[[Any], str | None] | None = None,
    quorum: int | Callable[[Any], int] = 1,
    due: timedelta | Callable[[Any], timedelta | None] | None = None,
    escalate_to: str | Callable[[Any], str | None] | None = None,
    alone_may_sign: bool = False,
    editable: Names | None = None,
    title: str | Callable[[Any], str] | None = None,
    risk: Callable[[Any], int] | None = None,
    check: Callable[..., Any] | Sequence[Callable[..., Any]] | None = None,
    remind_before: timedelta | Sequence[timedelta] = (),
    valid_for: timedelta | None = None,
    distinct_from: Names = (),
) -> BaseTool:
    """Return a copy of a tool that acts once, and only on arguments that people have approved.

    The options are those of `approval` and `effect`. Their functions get the call's arguments.

    Args:
        approval: False says that it needs none.
        idempotent: The receiver ignores a second call with the same `current().key`.
        role: Who approves, and who is asked about a call in doubt.
        check: `check(args, action, comment)` returns a reason to refuse a decision.
            `check(args, key)` looks up a call in doubt. Give either, or a list of both.
    """
    copy, checks = _copy_of(tool), _by_arity(check)
    terms: dict[str, Any] = {"quorum": quorum, "due": due, "escalate_to": escalate_to}
    terms |= {
        "alone_may_sign": alone_may_sign,
        "title": title,
        "risk": risk,
        "check": checks.get(3),
        "remind_before": remind_before,
        "valid_for": valid_for,
        "distinct_from": distinct_from,
    }
    if not approval:
        usual = {"quorum": 1, "alone_may_sign": False, "remind_before": (), "distinct_from": ()}
        given = terms | {"editable": editable, "role": role if callable(role) else None}
        for name in (name for name, value in given.items() if value != usual.get(name)):
            raise InvalidWorkflow(
                f"That `{name}=` is for an approval, and approval=False has none."
            )
        asked = None if callable(role) else checked_role(role)
        return _declared(copy, Declaration("effect", None, idempotent, checks.get(2), asked))
    limit = None if editable is None else names(editable, "editable", may_be_empty=True)
    for name in set(limit or ()) - copy.args.keys():
        raise InvalidWorkflow(f"`editable=` names '{name}', which '{copy.name}' does not take.")
    gate = _ToolApproval.of(approvals.approval(show="call", approve=END, role=role, **terms), limit)
    KnownTool(copy, gate).remember()
    return _declared(copy, Declaration("effect", gate, idempotent, checks.get(2)))


class _ToolApproval(approvals.Approval):
    """An approval whose shown fields are a call's arguments."""

    limit: tuple[str, ...] | None
    """The arguments that may be edited, or None for all."""

    @classmethod
    def of(cls, checked: Any, limit: tuple[str, ...] | None) -> "_ToolApproval":
        gate = object.__new__(cls)
        vars(gate).update(vars(checked), limit=limit)
        return gate

    def shape(self) -> Any:
        """Describe all that judges a decision, or raise Indescribable.

        One tool may be declared twice with other rules, which a decision must not confuse.
        """
        fixed = self.deciders.escalate_to, self.alone_may_sign
        rules = self.varying | {"check": self.check, "title": self.heading, "risk": self.risk}
        return [*super().shape(), *fixed, {n: described_rule(it) for n, it in rules.items()}]

    def title(self, name: str, shown: Any) -> str:
        return super().title(name, shown) if self.heading else name

    def opening(self, shown: Any, context: NodeContext) -> dict[str, Any]:
        for fault in self.separation_faults(context.graph):
            raise InvalidWorkflow(f"the approval of its tool {fault}")
        terms = self.terms(shown)
        rules = self.at_deadline.rules | {
            "distinct_from": self.makers(context.graph, context.gates.rows)
        }
        rules |= {"alone_may_sign": terms.alone_may_sign, "needs_code": True}
        rules |= {} if self.limit is None else {"editable": self.limit}
        deciders = self.deadline(shown, terms)
        return deciders | {"quorum": terms.quorum, "risk": self.risk_of(shown), "rules": rules}


def _copy_of(given: ToolLike) -> BaseTool:
    if not (isinstance(given, BaseTool) or inspect.isroutine(given)):
        raise InvalidWorkflow(f"Give a LangChain tool or a function, not {type(given).__name__}.")
    tool = given if isinstance(given, BaseTool) else as_tool(given)
    if DECLARATION in vars(tool):
        raise InvalidWorkflow(f"The tool '{tool.name}' is declared already. Declare it once.")
    if name := own_form(tool):
        raise InvalidWorkflow(
            f"The tool '{tool.name}' has its own `{name}`, which could act before Paraph is "
            "asked. Put its work in `_run`, or call it from a function with @tool."
        )
    return tool.model_copy()


def _declared(tool: BaseTool, declaration: Declaration) -> BaseTool:
    watch_tools()
    vars(tool)[DECLARATION] = declaration  # It is kept by the tool's copies, and out of traces.
    return tool


def _by_arity(given: Any) -> dict[int, Any]:
    found = {}
    for check in given if isinstance(given, list | tuple) else filter(None, [given]):
        arity = next((n for n in (3, 2) if callable(check) and _takes(check, n)), None)
        if arity is None or arity in found:
            raise InvalidWorkflow(
                "`check=` takes a function of (args, action, comment), one of (args, key), "
                "or a list of both."
            )
        found[arity] = check
    return found


def _takes(function: Callable[..., Any], count: int) -> bool:
    required = [
        each
        for each in inspect.signature(function).parameters.values()
        if each.default is each.empty and each.kind not in (each.VAR_POSITIONAL, each.VAR_KEYWORD)
    ]
    return len(required) == count
