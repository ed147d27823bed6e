"""The nodes at which a run waits for a time, or for a signal from outside."""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass
from datetime import UTC, datetime
from functools import partial
from typing import Any

from langgraph.types import Command, Overwrite

from paraph.checkpoints.queries import Write
from paraph.engine.context import NodeContext
from paraph.engine.node import Node
from paraph.engine.program import Graph
from paraph.engine.schema import Schema
from paraph.engine.waits.settling import WaitTerms, outcome_of
from paraph.engine.waits.times import When, end_of
from paraph.errors import InvalidInput, InvalidWorkflow
from paraph.nodes.arguments import Names, checked_role, names
from paraph.runs.queries.signals import SignalRow
from paraph.state.checking import InvalidState
from paraph.state.codec import mentions, untagged
from paraph.state.edits import mark_edited_drafts
from paraph.state.sign_offs import SignOff
from paraph.state.text import checked_name


def sleep(
    duration: When | Callable[[Any], When] | None = None,
    *,
    until: datetime | Callable[[Any], datetime] | None = None,
    then: Names = (),
) -> Node:
    """Wait for a duration, or until a time with a zone. Either may be a function of the state.

    The end is fixed when the run reaches the node. Without `then`, the node follows its edges.
    """
    when = until if duration is None else duration
    if when is None or (duration is not None and until is not None):
        raise InvalidWorkflow("sleep() takes either a duration or `until=`. Give one of them.")
    return Sleep(_checked(when, "sleep()"), names(then, "then", may_be_empty=True))


def wait_for(
    signal: str,
    *,
    into: str | None = None,
    then: Names = (),
    timeout: When | Callable[[Any], When | None] | None = None,
    on_timeout: Names | None = None,
    role: str | None = None,
    attachments_into: str | None = None,
) -> Node:
    """Wait for `app.signal`, validate its value as the field `into`, and go on to `then`.

    Args:
        timeout: A duration, a time with a zone, or a function of the state that gives either.
        on_timeout: Where to go if no signal has come by then.
        role: Who may send the signal through the server. With none, nobody may.
        attachments_into: A field for the list of the SHA-256 digests of the signal's attachments.
    """
    try:
        checked_name(signal, "signal's name")
    except InvalidInput as error:
        raise InvalidWorkflow(str(error)) from None
    if (timeout is None) != (on_timeout is None):
        raise InvalidWorkflow(
            "`timeout=` and `on_timeout=` need each other. Give both, or neither."
        )
    return WaitFor(
        signal,
        into,
        names(then, "then", may_be_empty=on_timeout is None),
        None if timeout is None else _checked(timeout, "`timeout=`"),
        () if on_timeout is None else names(on_timeout, "on_timeout"),
        checked_role(role),
        attachments_into,
    )


def _checked(when: Any, argument: str) -> Any:
    try:
        return when if callable(when) else (end_of(when, datetime.now(UTC)) and when)
    except InvalidInput as error:
        raise InvalidWorkflow(f"{argument} cannot use that. {error}") from None


@dataclass(eq=False)
class Sleep(Node):
    when: When | Callable[[Any], When]
    then: tuple[str, ...]

    is_a_wait = True

    def __post_init__(self) -> None:
        self.routes, self.writes_nothing_else = self.then, True

    def shape(self) -> Any:
        return ["sleep"]

    async def run(self, context: NodeContext, state: Any) -> Command[str]:
        await outcome_of(context, state, WaitTerms(self.when))
        return Command(goto=self.then)


@dataclass(eq=False)
class WaitFor(Node):
    signal: str
    into: str | None
    then: tuple[str, ...]
    timeout: When | Callable[[Any], When | None] | None
    on_timeout: tuple[str, ...]
    role: str | None
    attachments_into: str | None

    is_a_wait = True

    def __post_init__(self) -> None:
        self.routes = tuple(dict.fromkeys((*self.then, *self.on_timeout)))
        self.writes = tuple(filter(None, (self.into, self.attachments_into)))

    def shape(self) -> Any:
        return ["wait_for", self.signal, self.writes, self.then, self.on_timeout, self.role]

    def faults(self, graph: Graph) -> Iterator[str]:
        for name in self.writes:
            if mentions(graph.schema.hints.get(name), SignOff) or name in graph.sign_offs:
                yield f"puts a signal into '{name}', which records a decision. A signal is none"
        if self.into and self.into == self.attachments_into:
            yield f"puts both the value and the attachments into '{self.into}'"

    def checked(
        self, schema: Schema, values: Mapping[str, Any], value: Any, attachments: list[str]
    ) -> list[Write]:
        """Return what the signal writes to this state, or raise InvalidState."""
        if self.into and value is None and not attachments:
            raise InvalidState((self.into,), "the signal has no value")
        given = (self.into, value), (self.attachments_into, attachments)
        writes = schema.check(values, [(name, each) for name, each in given if name])
        for name, written in writes:
            if isinstance(written, Overwrite):
                raise InvalidState((name,), "a signal cannot go round the field's reducer")
        return writes

    async def run(self, context: NodeContext, state: Any) -> Command[str]:
        writes_of = partial(self._writes_of, context)
        terms = WaitTerms(self.timeout, self.signal, self.role, check=writes_of)
        if (signal := await outcome_of(context, state, terms)) is None:
            return Command(goto=self.on_timeout)
        return Command(update=writes_of(signal), goto=self.then)

    def _writes_of(self, context: NodeContext, signal: SignalRow) -> list[Write]:
        said = signal.said
        try:
            value = context.codec.decode(said["value"])
        except (InvalidWorkflow, ValueError):  # The run has moved to a version with other types.
            value = untagged(said["value"])
        writes = self.checked(context.schema, context.values, value, said["attachments"])
        for name, written in writes:
            context.refuse_unstorable(name, written)
            mark_edited_drafts(context.values.get(name), written)
        return writes
