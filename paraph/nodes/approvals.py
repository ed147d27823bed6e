"""The gate at which people approve, reject or send back what they are shown."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from datetime import datetime, timedelta
from typing import Any

import psycopg
from langgraph.graph import END
from langgraph.types import Command

from paraph.engine.context import NodeContext
from paraph.engine.node import GateNode, Node
from paraph.engine.program import Graph
from paraph.engine.user_code import explain
from paraph.errors import InvalidInput, InvalidWorkflow, ParaphError
from paraph.gates.authority import Terms
from paraph.gates.kinds import KINDS
from paraph.gates.queries.gates import GateRow
from paraph.gates.types import Gate
from paraph.nodes.arguments import (
    AtDeadline,
    Deciders,
    Names,
    at_least_one,
    checked_role,
    names,
    opening_terms,
    storable_count,
)
from paraph.runs.position import Path
from paraph.state.checking import InvalidState
from paraph.state.drafts import Draft, Objection
from paraph.state.edits import in_types_of
from paraph.state.sign_offs import Action, SignOff
from paraph.state.text import one_line
from paraph.storage.database import Transaction

Check = Callable[[Any, Action, str], str | None]
RecordCheck = Callable[[Any, Action, Gate, Transaction], str | None]


def approval(
    *,
    show: Names,
    approve: Names,
    reject: Names = END,
    revise: Names | None = None,
    role: str | Callable[[Any], str | None] | None = None,
    quorum: int | Callable[[Any], int] = 1,
    due: timedelta | Callable[[Any], timedelta | datetime | None] | None = None,
    escalate_to: str | Callable[[Any], str | None] | None = None,
    alone_may_sign: bool = False,
    editable: Names | None = None,
    into: str | None = None,
    title: str | Callable[[Any], str] | None = None,
    risk: Callable[[Any], int] | None = None,
    check: Check | None = None,
    on_due: Names | None = None,
    remind_before: timedelta | Sequence[timedelta] = (),
    valid_for: timedelta | None = None,
    distinct_from: Names = (),
    points: Callable[[Any], Mapping[str, bool]] | None = None,
    check_record: RecordCheck | None = None,
    edits_alone: bool = False,
) -> Node:
    """Wait until people have decided on the fields in `show`, then take that decision's route.

    `role`, `quorum`, `due` and `escalate_to` can each be a function of the shown fields. An edit
    works them out again, but leaves the deadline where it is. The function for `due` may give a
    time with a zone, even one that has passed.

    Args:
        revise: Where to send it back to. The comment joins the objections of the shown draft.
        role: Whose queue it is in.
        quorum: How many people must approve. One rejection is enough.
        due: After this long it is overdue, and `escalate_to` names a role that may then decide too.
        alone_may_sign: Let the embedded database's only user approve their own submission.
        editable: The shown fields that a decision may replace. All of them by default.
        into: A field to keep the `SignOff` in: who decided, when, and their comments.
        title: The gate's line in the queue, or a function of the shown fields that gives it.
        risk: A function of the shown fields. The queue can list the highest first.
        check: `check(shown, action, comment)` returns a reason to refuse a decision, or None.
        on_due: Where to go if nobody has decided by the deadline. The gate then expires.
        remind_before: How long before the deadline to send a reminder, or a list of such times.
        valid_for: An effect does not act on a vote that is older than this, and asks again.
        distinct_from: Gates whose deciders may not decide this one too.
        points: A function of the shown fields. It gives the ids of what a decision can `accept`
            one by one, each with whether it is in doubt. An approval is recorded as given over
            the doubts that it does not accept.
        check_record: As `check`, for a rule that needs the database. `check_record(shown, action,
            gate, tx)` is called in the transaction that would record the decision, with the run
            locked. It must only read, and only through `tx`.
        edits_alone: Also take the action `edit`, which records edits and leaves the gate open.
    """
    if valid_for is not None and not (isinstance(valid_for, timedelta) and valid_for > timedelta()):
        raise InvalidWorkflow(f"`valid_for=` takes a timedelta above zero, not {valid_for!r}.")
    routes: dict[Action, tuple[str, ...]] = {
        "approve": names(approve, "approve"),
        "reject": names(reject, "reject"),
    }
    if revise is not None:
        routes["revise"] = names(revise, "revise")
    shown = names(show, "show")
    terms: dict[str, Any] = {"role": role, "quorum": quorum, "due": due, "escalate_to": escalate_to}
    varying = {name: term for name, term in terms.items() if callable(term)}
    fixed = {name: term for name, term in terms.items() if name not in varying}
    if "due" in varying:  # Only when the gate opens is it known if there is a deadline.
        varying.setdefault("escalate_to", lambda _: escalate_to)
        fixed.pop("escalate_to", None)
    return Approval(
        quorum=at_least_one(fixed.pop("quorum", 1), "quorum"),
        show=shown,
        route_of=routes,
        deciders=Deciders(**fixed),
        varying=varying,
        alone_may_sign=alone_may_sign,
        risk=risk,
        editable=shown if editable is None else names(editable, "editable", may_be_empty=True),
        into=into,
        heading=title,
        check=check,
        at_deadline=AtDeadline.of(on_due, remind_before, due, escalate_to),
        valid_for=valid_for,
        distinct_from=names(distinct_from, "distinct_from", may_be_empty=True),
        points=points,
        check_record=check_record,
        edits_alone=edits_alone,
    )


@dataclass(eq=False)
class Approval(GateNode):
    show: tuple[str, ...]
    route_of: dict[Action, tuple[str, ...]]
    deciders: Deciders
    varying: dict[str, Callable[[Any], Any]]
    """The functions that replace `quorum`, or a field of `deciders`."""
    alone_may_sign: bool
    risk: Callable[[Any], int] | None
    quorum: int
    editable: tuple[str, ...]
    into: str | None
    heading: str | Callable[[Any], str] | None
    check: Check | None
    at_deadline: AtDeadline
    distinct_from: tuple[str, ...]
    valid_for: timedelta | None = None
    points: Callable[[Any], Mapping[str, bool]] | None = None
    check_record: RecordCheck | None = None
    edits_alone: bool = False

    def __post_init__(self) -> None:
        routes = *self.route_of.values(), self.at_deadline.on_due
        self.routes = tuple({name: None for route in routes for name in route})
        self.reads, self.sign_off_field = self.show, self.into
        self.writes = (self.into,) if self.into else ()

    def shape(self) -> Any:
        return [
            "approval",
            sorted(self.show),
            self.route_of,
            self.deciders.role,
            self.quorum,
            self.into,
            *sorted(self.varying.keys() & {"role", "quorum"}),
            *self.at_deadline.shape(),
            *([{"distinct_from": sorted(self.distinct_from)}] if self.distinct_from else []),
        ]

    def terms(self, shown: Any) -> Terms:
        found = {name: term(shown) for name, term in self.varying.items() if name != "due"}
        quorum = at_least_one(found.get("quorum", self.quorum), "quorum")
        return Terms(
            role=checked_role(found.get("role", self.deciders.role)),
            quorum=storable_count(quorum, "quorum"),
            escalate_to=checked_role(found.get("escalate_to", self.deciders.escalate_to)),
            alone_may_sign=self.alone_may_sign and quorum == 1,
        )

    def deadline(self, shown: Any, terms: Terms) -> dict[str, Any]:
        due = self.varying["due"](shown) if "due" in self.varying else self.deciders.due
        return opening_terms(terms.role, due, terms.escalate_to)

    def risk_of(self, shown: Any) -> int:
        return storable_count(int(self.risk(shown)), "risk") if self.risk else 0

    def points_of(self, shown: Any) -> dict[str, bool]:
        try:
            found = self.points(shown) if self.points else {}
            return {str(name): bool(in_doubt) for name, in_doubt in found.items()}
        except Exception as error:
            raise InvalidWorkflow(
                f"The gate's `points=` failed, so nothing was decided: {one_line(explain(error))}. "
                "Mend that function."
            ) from error

    def faults(self, graph: Graph) -> Iterator[str]:
        for name in set(self.editable) - set(self.show):
            yield f"lets people edit '{name}', which it does not show"
        if self.into in self.show:
            yield f"shows '{self.into}', which its own decision then changes"
        yield from self.separation_faults(graph)

    def separation_faults(self, graph: Graph) -> Iterator[str]:
        for name in self.distinct_from:
            found = graph.gates_named(name)
            if len(found) > 1:
                choices = " or ".join(f"'{'/'.join(path)}'" for path in found)
                yield f"must be distinct from '{name}', which could be {choices}"
            elif not found or graph.gates.get(name) is self:
                yield f"must be distinct from '{name}', which is not another gate"

    def makers(self, home: Graph, rows: Iterable[GateRow]) -> list[Path]:
        """Return the gates of `distinct_from`. `home` has this gate, and `rows` are the run's.

        A gate that a move has left behind counts too, since it may be one of them, renamed.
        """
        if not self.distinct_from:
            return []
        known = {(*each.path, name) for each in home.root.walk() for name in each.builder.nodes}
        gone = {row.rules.defined_at for row in rows if row.decision_rows} - known
        return [*(home.gates_named(name)[0] for name in self.distinct_from), *sorted(gone)]

    def route_after(self, row: GateRow) -> tuple[str, ...]:
        return self.route_of[row.outcome] if row.outcome else self.at_deadline.on_due

    async def run(self, context: NodeContext, state: Any) -> Command[str]:
        values = context.schema.values_of(state)
        row = self.wait(context, context.position.path, values, key="approval")
        return Command(
            update=context.schema.replacing(self.updates(context, row, values)),
            goto=self.route_after(row),
        )

    def wait(
        self, context: NodeContext, path: Path, values: Mapping[str, Any], key: str, why: str = ""
    ) -> GateRow:
        """Return the closed gate at the running node: this one, or an effect that it guards."""
        home = context.graph.at(path[:-1])
        assert home is not None
        at_home = home is context.graph
        shown = {name: values.get(name) for name in self.show}
        editable = tuple(name for name in self.editable if name in context.schema.hints)
        view = home.schema.view(shown, self.show)
        terms = self.terms(view)
        deciders = vars(Deciders(terms.role))
        # A gate that exists has its deadline. Working it out again later could fail.
        if context.gates.find(context.position, key) is None:
            deciders = self.deadline(view, terms)
        request = context.request(
            "approval",
            key,
            self.title(path[-1], view) + (f": asked again, as {why}" if why else ""),
            risk=self.risk_of(view),
            shows=context.codec.encode(shown),
            quorum=terms.quorum,
            rules={
                # The gate's routes cannot be reached from another graph.
                "actions": tuple(self.route_of) if at_home else KINDS["approval"].actions,
                "defined_at": path,
                "editable": editable,
                "edits_reach": {name: _reach(context.graph, name) for name in editable},
                "rejection_ends": at_home and self.route_of["reject"] == (END,),
                "alone_may_sign": terms.alone_may_sign,
                "needs_code": any((self.check, self.points, self.check_record)),
                "edits_alone": self.edits_alone,
                "distinct_from": self.makers(home, context.gates.rows),
                **self.at_deadline.rules,
            },
            **deciders,
        )
        return context.gates.outcome_of(request)

    def updates(
        self, context: NodeContext, row: GateRow, values: Mapping[str, Any]
    ) -> dict[str, Any]:
        """Return the fields that a closed gate replaces."""
        gate, decode = row.gate, context.codec.decode
        if gate.outcome is None:
            return self._without_sign_off(context)
        updates = {name: decode(row.encoded_shows[name]) for name in row.edited}
        if gate.outcome == "revise":
            comment = gate.votes[-1].comment or "Sent back without a comment."
            for name, draft in self._drafts_sent_back(context.graph, {**values, **updates}):
                updates[name] = draft.sent_back(Objection(message=comment, by="person"))
        if self.into in context.schema.hints and self.into:
            updates[self.into] = SignOff(gate_id=gate.id, action=gate.outcome, decisions=gate.votes)
        return updates

    def _without_sign_off(self, context: NodeContext) -> dict[str, Any]:
        """An expired gate must not leave the approval of an earlier round to be read as its own."""
        if self.into and isinstance(context.values.get(self.into), SignOff):
            with suppress(InvalidState):  # The field cannot be emptied.
                context.checked(context.schema.replacing({self.into: None}))
                return {self.into: None}
        return {}

    def _drafts_sent_back(
        self, graph: Graph, values: Mapping[str, Any]
    ) -> list[tuple[str, Draft[Any]]]:
        """Return the drafts that the route's own nodes write, or else all that were shown."""
        targets = [graph.nodes[name] for name in self.route_of["revise"] if name in graph.nodes]
        for fields in ([name for node in targets for name in node.writes], self.show):
            if drafts := [(n, values[n]) for n in fields if isinstance(values.get(n), Draft)]:
                return drafts
        return []

    def title(self, name: str, shown: Any) -> str:
        if callable(self.heading):
            return self.heading(shown)
        return self.heading or f"Approve {', '.join(self.show)}"

    def validate(self, shown: Any, action: Action, comment: str) -> None:
        _refuse_if(self.check, shown, action, comment)

    def validate_record(self, shown: Any, action: Action, gate: Gate, tx: Transaction) -> None:
        _refuse_if(self.check_record, shown, action, gate, tx)

    def replacement(self, current: Any, edit: Any) -> Any:
        """People edit a draft's value. Its objections and status are the record of the loop."""
        if not isinstance(current, Draft):
            return in_types_of(current, edit)
        if isinstance(edit, Draft):
            edit = edit.value
        elif isinstance(edit, Mapping) and {"value", "status"} <= edit.keys():
            edit = edit["value"]  # The edit is the whole draft, as the gate showed it.
        return dict(current) | {"value": in_types_of(current.value, edit)}


def _refuse_if(check: Callable[..., str | None] | None, *arguments: Any) -> None:
    try:
        reason = check and check(*arguments)
    except (ParaphError, psycopg.OperationalError):  # The database decides whether to try again.
        raise
    except Exception as error:
        raise InvalidWorkflow(
            f"The gate's check failed, so nothing was decided: {one_line(explain(error))}. "
            "Mend the check."
        ) from error
    if reason:
        raise InvalidInput(reason)


def _reach(graph: Graph, field: str) -> int:
    """Return the depth of the outermost graph in which a change replaces the field, unmerged."""
    while (
        graph.parent
        and field in graph.compiled.output_channels
        and field in graph.parent.schema.hints
        and field not in graph.parent.schema.reducers
    ):
        graph = graph.parent
    return len(graph.path)
