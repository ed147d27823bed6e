"""The gate at which a person supplies a value."""

import secrets
from collections.abc import Callable
from dataclasses import dataclass
from datetime import timedelta
from typing import Any

from langgraph.types import Command

from paraph.engine.context import NodeContext
from paraph.engine.node import GateNode, Node
from paraph.gates.queries.gates import GateRow
from paraph.nodes.arguments import Deciders, Names, names
from paraph.state.comparing import signable
from paraph.state.edits import mark_edited_drafts


def ask(
    question: str | Callable[[Any], str],
    *,
    into: str,
    then: Names,
    show: Names = (),
    role: str | None = None,
    due: timedelta | None = None,
    escalate_to: str | None = None,
) -> Node:
    """Wait for a person's answer, validate it as the field `into`, and go on to `then`.

    `question` may be a function of the fields in `show`.
    """
    return Question(
        question,
        into,
        names(then, "then"),
        names(show, "show", may_be_empty=True),
        Deciders(role, due, escalate_to),
    )


@dataclass(eq=False)
class Question(GateNode):
    question: str | Callable[[Any], str]
    into: str
    then: tuple[str, ...]
    show: tuple[str, ...]
    deciders: Deciders

    def __post_init__(self) -> None:
        self.routes, self.reads, self.writes = self.then, self.show, (self.into,)

    def shape(self) -> Any:
        return ["ask", self.into, sorted(self.show), self.deciders.role]

    async def run(self, context: NodeContext, state: Any) -> Command[str]:
        schema, codec = context.schema, context.codec
        values = schema.values_of(state)
        question = self.question
        if callable(question):
            question = question(schema.view(values, self.show))
        shows = codec.encode({"question": question} | {n: values.get(n) for n in self.show})
        key = _key_for(shows, context.gates.at(context.position))
        rules = {"answer_into": self.into, "answer_schema": schema.json_schema(self.into)}
        row = context.gates.outcome_of(
            context.request("question", key, question, shows, rules=rules, **vars(self.deciders))
        )
        # The answer may have come as bare JSON, from a process that lacked the workflow's code.
        ((_, answer),) = context.checked([(self.into, codec.decode(row.stored_answer))])
        mark_edited_drafts(values.get(self.into), answer)
        return Command(update={self.into: answer}, goto=self.then)


def _key_for(shows: dict[str, Any], asked: list[GateRow]) -> str:
    """An answer holds only for what was shown with it. Anything else needs a gate of its own."""
    for row in asked:
        if row.gate.status != "decided" or signable(row.encoded_shows) == signable(shows):
            return row.key
    return f"question:{secrets.token_hex(4)}" if asked else "question"
