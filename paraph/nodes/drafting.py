"""The bounded loop of a generator, its validation and its critic, around one `Draft` field."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass
from types import UnionType
from typing import Any, Literal, Union, get_args, get_origin

from langgraph.types import Command
from pydantic import BaseModel

from paraph.nodes.arguments import Names, at_least_one, names, require_function
from paraph.runtime.context import Context
from paraph.runtime.node import Node, call
from paraph.runtime.program import Graph
from paraph.runtime.step import checked
from paraph.state.checking import InvalidState, copied, unconstrained
from paraph.state.codec import same
from paraph.state.drafts import Draft, Objection


def generator(write: Callable[[Any, Draft[Any]], Any], *, reads: Names, into: str) -> Node:
    """Draft a value with `write(state, draft)`, and keep it in the `Draft` field `into`.

    `state` has only the fields in `reads`. `draft` has the last value and the objections to it.
    """
    require_function(write, "generator")
    return Generator(write, names(reads, "reads", may_be_empty=True), into)


def validation(
    check: Callable[[Any, Any], Any], *, of: str, passed: Names, failed: Names, rounds: int = 3
) -> Node:
    """Check what a schema cannot. `check(state, value)` returns its objections, if it has any.

    A draft that fails goes to `failed`. When `rounds` drafts have been made, or the generator
    repeats itself, it goes on to `passed` marked `invalid`, for a person to see.
    """
    require_function(check, "validation")
    routes = names(passed, "passed"), names(failed, "failed")
    return Check("validation", check, None, of, *routes, at_least_one(rounds, "rounds"))


def critic(
    challenge: Callable[[Any, Any], Any],
    *,
    reads: Names,
    of: str,
    revise: Names,
    then: Names,
    rounds: int = 3,
) -> Node:
    """Attack a draft. `challenge(state, value)` returns its objections, if it has any.

    `state` has only the fields in `reads`. A draft with objections goes to `revise`. When `rounds`
    drafts have been made, or the generator repeats itself, it goes on to `then` marked `disputed`.
    """
    require_function(challenge, "critic")
    handed = names(reads, "reads", may_be_empty=True)
    routes = names(then, "then"), names(revise, "revise")
    return Check("critic", challenge, handed, of, *routes, at_least_one(rounds, "rounds"))


class _OnDraft(Node):
    field: str

    def faults(self, graph: Graph) -> Iterator[str]:
        hint = unconstrained(graph.schema.hints.get(self.field, Draft))
        options = get_args(hint) if get_origin(hint) in (Union, UnionType) else [hint]
        if not any(isinstance(kind, type) and issubclass(kind, Draft) for kind in options):
            yield f"works on '{self.field}', which is not a Draft"

    def draft_in(self, values: dict[str, Any]) -> Draft[Any]:
        return values.get(self.field) or Draft()


@dataclass(eq=False)
class Generator(_OnDraft):
    write: Callable[[Any, Draft[Any]], Any]
    handed: tuple[str, ...]
    field: str

    def __post_init__(self) -> None:
        self.reads, self.writes = self.handed, (self.field,)

    def shape(self) -> Any:
        return ["generator", self.field]

    async def run(self, context: Context, state: Any) -> dict[str, Any]:
        values = context.graph.schema.values_of(state)
        last = self.draft_in(values)
        value = await call(self.write, context.graph.schema.view(values, self.reads), copied(last))
        if value is None:
            raise InvalidState((self.field, "value"), "the generator returned nothing")
        fields = {"value": value, "round": last.round + 1, "status": "drafted"}
        ((_, draft),) = checked(context, [(self.field, fields)])
        draft.stalled = last.status in ("invalid", "disputed") and same(draft.value, last.value)
        return {self.field: draft}


@dataclass(eq=False)
class Check(_OnDraft):
    """A validation or a critic. They differ in what they see and how they mark the draft."""

    by: Literal["validation", "critic"]
    check: Callable[[Any, Any], Any]
    handed: tuple[str, ...] | None
    field: str
    onward: tuple[str, ...]
    back: tuple[str, ...]
    rounds: int

    def __post_init__(self) -> None:
        self.routes = (*self.onward, *self.back)
        self.reads, self.writes = self.handed or (), (self.field,)

    def shape(self) -> Any:
        return [self.by, self.field, self.onward, self.back]

    async def run(self, context: Context, state: Any) -> Command[str]:
        values = context.graph.schema.values_of(state)
        draft = self.draft_in(values)
        if draft.value is None:
            raise InvalidState((self.field,), "there is no draft yet; put a generator first")
        if draft.status == "invalid" and self.by == "critic":
            return Command(goto=self.onward)  # the rounds ran out with nothing fit to attack
        if self.handed is not None:
            state = context.graph.schema.view(values, self.handed)
        raised = self._objections(await call(self.check, state, copied(draft.value)))
        return self._verdict(draft, raised)

    def _verdict(self, draft: Draft[Any], raised: list[Objection]) -> Command[str]:
        good, bad = ("valid", "invalid") if self.by == "validation" else ("agreed", "disputed")
        # An earlier check may have let the draft through for lack of rounds. That still shows.
        standing = draft.status in ("invalid", "disputed")
        objections = list(dict.fromkeys([*draft.objections, *raised])) if standing else raised
        status = bad if raised else draft.status if standing else good
        # Only a new draft can go back, so the loop ends even if its route misses the generator.
        again = raised and not standing and not draft.stalled and draft.round < self.rounds
        marked = draft.model_copy(update={"objections": objections, "status": status})
        return Command(update={self.field: marked}, goto=self.back if again else self.onward)

    def _objections(self, critique: Any) -> list[Objection]:
        if critique is None or critique == "":
            return []
        if isinstance(critique, str | BaseModel | Mapping) or not isinstance(critique, Iterable):
            critique = [critique]
        objections = []
        for point in critique:
            if isinstance(point, str):
                point = Objection(message=point)
            if not isinstance(point, Objection):
                # True could mean "fine" or "I object", and a wrong guess would pass a bad draft.
                raise TypeError(
                    f"a {self.by} returns objections as text, or None, not {type(point).__name__}"
                )
            objections.append(point.model_copy(update={"by": self.by}))
        return objections
