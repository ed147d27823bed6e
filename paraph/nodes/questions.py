"""The gate at which a person supplies a value."""

import secrets
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from datetime import datetime, timedelta
from typing import Any

from langgraph.types import Command

from paraph.engine.context import NodeContext
from paraph.engine.node import GateNode, Node
from paraph.gates.queries.gates import GateRow
from paraph.nodes.arguments import AtDeadline, Deciders, Names, checked_role, names, opening_terms
from paraph.state.comparing import signable
from paraph.state.edits import mark_edited_drafts


def ask(
    question: str | Callable[[Any], str],
    *,
    into: str,
    then: Names,
    show: Names = (),
    role: str | Callable[[Any], str | None] | None = None,
    due: timedelta | Callable[[Any], timedelta | datetime | None] | None = None,
    escalate_to: str | None = None,
    on_due: Names | None = None,
    remind_before: timedelta | Sequence[timedelta] = (),
    attachments_into: str | None = None,
) -> Node:
    """Wait for a person's answer, validate it as the field `into`, and go on to `then`.

    `question`, `role` and `due` may each be a function of the fields in `show`. `attachments_into`
    names a field for the SHA-256 digests of the files that come with the answer. The rest are as
    for `approval`.
    """
    terms: dict[str, Any] = {"role": role, "due": due, "escalate_to": escalate_to}
    varying = {name: terms.pop(name) for name in ("role", "due") if callable(terms[name])}
    if "due" in varying:  # Only when the gate opens is it known if there is a deadline.
        checked_role(terms.pop("escalate_to"))
        varying["escalate_to"] = lambda _: escalate_to
    return Question(
        question,
        into,
        names(then, "then"),
        names(show, "show", may_be_empty=True),
        Deciders(**terms),
        varying,
        AtDeadline.of(on_due, remind_before, due, escalate_to),
        attachments_into,
    )


@dataclass(eq=False)
class Question(GateNode):
    question: str | Callable[[Any], str]
    into: str
    then: tuple[str, ...]
    show: tuple[str, ...]
    deciders: Deciders
    varying: dict[str, Callable[[Any], Any]]
    """The functions that replace fields of `deciders`."""
    at_deadline: AtDeadline
    attachments_into: str | None

    def __post_init__(self) -> None:
        self.routes = tuple(dict.fromkeys((*self.then, *self.at_deadline.on_due)))
        self.reads, self.writes = self.show, (self.into, *filter(None, [self.attachments_into]))

    def shape(self) -> Any:
        return [
            "ask",
            *self.writes,
            sorted(self.show),
            self.deciders.role,
            *self.varying.keys() & {"role"},
            *self.at_deadline.shape(),
        ]

    async def run(self, context: NodeContext, state: Any) -> Command[str]:
        schema, codec = context.schema, context.codec
        values = schema.values_of(state)
        question = self.question
        if callable(question):
            question = question(schema.view(values, self.show))
        shows = codec.encode({"question": question} | {n: values.get(n) for n in self.show})
        key = _key_for(shows, context.gates.at(context.position))
        rules = {"answer_into": self.into, "answer_schema": schema.json_schema(self.into)}
        rules |= self.at_deadline.rules
        terms = vars(self.deciders)
        if self.varying:
            view = schema.view(values, self.show)
            terms = opening_terms(**terms | {n: term(view) for n, term in self.varying.items()})
        row = context.gates.outcome_of(
            context.request("question", key, question, shows, rules=rules, **terms)
        )
        if row.status == "expired":
            return Command(goto=self.at_deadline.on_due)
        # The answer may have come as bare JSON, from a process that lacked the workflow's code.
        ((_, answer),) = context.checked([(self.into, codec.decode(row.stored_answer))])
        mark_edited_drafts(values.get(self.into), answer)
        update = {self.into: answer}
        if self.attachments_into:
            update[self.attachments_into] = list(row.gate.decisions[-1].attachments)
        return Command(update=update, goto=self.then)


def _key_for(shows: dict[str, Any], asked: list[GateRow]) -> str:
    """An answer holds only for what was shown with it. Anything else needs a gate of its own."""
    for row in asked:
        if row.gate.status != "decided" or signable(row.encoded_shows) == signable(shows):
            return row.key
    return f"question:{secrets.token_hex(4)}" if asked else "question"
