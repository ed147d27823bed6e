"""The bounded loop of a generator, its validation and its critic, around one `Draft` field."""

import operator
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import reduce
from types import NoneType, UnionType
from typing import TYPE_CHECKING, Any, Literal, Union, get_args, get_origin

from langgraph.types import Command
from pydantic import BaseModel

from paraph.engine.context import NodeContext
from paraph.engine.node import Node
from paraph.engine.program import Graph
from paraph.engine.user_code import call
from paraph.errors import InvalidWorkflow
from paraph.nodes.arguments import Names, at_least_one, names, require_function
from paraph.state.checking import InvalidState, copied, unconstrained
from paraph.state.codec import same
from paraph.state.drafts import Draft, Objection

if TYPE_CHECKING:
    from langchain_core.tools import BaseTool

    from paraph.models.model import ModelLike
    from paraph.nodes.prompted import Prompted


def generator(
    write: "Callable[[Any, Draft[Any]], Any] | ModelLike | None" = None,
    *,
    reads: Names,
    into: str,
    prompt: str | None = None,
    tools: "Sequence[BaseTool]" = (),
) -> Node:
    """Draft a value with `write(state, draft)`, and keep it in the `Draft` field `into`.

    `state` has only the fields in `reads`. `draft` has the last value and the objections to it.

    In place of a function, give a chat model or `provider:model`, with a `prompt` and any `tools`.
    Leave it out for the settings' model. If no valid draft comes, the draft is marked `invalid`.
    """
    author = _author("generator", write, prompt, tools)
    return Generator(author, names(reads, "reads", may_be_empty=True), into)


def validation(
    check: Callable[[Any, Any], Any], *, of: str, passed: Names, failed: Names, rounds: int = 3
) -> Node:
    """Check what a schema cannot. `check(state, value)` returns its objections, if it has any.

    A draft that fails goes to `failed`. When `rounds` drafts have been made, or the generator
    repeats itself, it goes on to `passed` marked `invalid`, for a person to see.
    """
    require_function(check, "validation")
    routes = names(passed, "passed"), names(failed, "failed")
    return DraftCheck("validation", check, None, of, *routes, at_least_one(rounds, "rounds"))


def critic(
    challenge: "Callable[[Any, Any], Any] | ModelLike | None" = None,
    *,
    reads: Names,
    of: str,
    revise: Names,
    then: Names,
    rounds: int = 3,
    prompt: str | None = None,
    tools: "Sequence[BaseTool]" = (),
) -> Node:
    """Attack a draft. `challenge(state, value)` returns its objections, if it has any.

    `state` has only the fields in `reads`. A draft with objections goes to `revise`. When `rounds`
    drafts have been made, or the generator repeats itself, it goes on to `then` marked `disputed`.

    A model is given as for `generator`. Its `prompt` is added to Paraph's own, which hunts for
    errors, missed exceptions and broken constraints. No valid answer leaves the draft `disputed`.
    """
    author = _author("critic", challenge, prompt, tools)
    handed = names(reads, "reads", may_be_empty=True)
    routes = names(then, "then"), names(revise, "revise")
    return DraftCheck("critic", author, handed, of, *routes, at_least_one(rounds, "rounds"))


def _author(
    role: Literal["generator", "critic"], given: Any, prompt: str | None, tools: Sequence[Any]
) -> "Callable[..., Any] | Prompted":
    if callable(given):
        if prompt is not None or tools:
            raise InvalidWorkflow(f"`prompt=` and `tools=` are for a model, not a {role} function.")
        function: Callable[..., Any] = given
        return function
    from paraph.nodes.prompted import Prompted  # It is slow, and functions do not need it.

    prompted = Prompted(role, given, prompt or "", tools)
    if not isinstance(prompt, str | None) or (role == "generator" and not prompt):
        raise InvalidWorkflow(f"{role}() takes a function, or a model and its `prompt=` as text.")
    return prompted


def _options(hint: Any) -> list[Any]:
    """Return a union's types other than None."""
    options = get_args(hint) if get_origin(hint) in (Union, UnionType) else [hint]
    return [kind for kind in options if kind is not NoneType]


class _OnDraft(Node):
    field: str

    def faults(self, graph: Graph) -> Iterator[str]:
        if self.draft_type(graph) is None:
            yield f"works on '{self.field}', which is not a Draft"

    def draft_type(self, graph: Graph) -> type[Draft[Any]] | None:
        options = _options(unconstrained(graph.schema.hints.get(self.field, Draft)))
        return next((k for k in options if isinstance(k, type) and issubclass(k, Draft)), None)

    def hand_off(self, values: dict[str, Any]) -> dict[str, Any]:
        return {name: values[name] for name in self.reads if name in values}

    def draft_in(self, values: dict[str, Any]) -> Draft[Any]:
        return values.get(self.field) or Draft()


@dataclass(eq=False)
class Generator(_OnDraft):
    write: "Callable[[Any, Draft[Any]], Any] | Prompted"
    handed: tuple[str, ...]
    field: str

    def __post_init__(self) -> None:
        self.reads, self.writes = self.handed, (self.field,)

    def shape(self) -> Any:
        return ["generator", self.field]

    async def run(self, context: NodeContext, state: Any) -> dict[str, Any]:
        values = context.schema.values_of(state)
        last = self.draft_in(values)
        if not callable(self.write):
            return {self.field: await self._ask(self.write, context, values, last)}
        value = await call(self.write, context.schema.view(values, self.reads), copied(last))
        return {self.field: self._drafted(context, last, value)}

    async def _ask(
        self, model: "Prompted", context: NodeContext, values: dict[str, Any], last: Draft[Any]
    ) -> Draft[Any]:
        from paraph.models import NoAnswer

        def fits_the_state(value: Any) -> str | None:
            try:
                self._drafted(context, last, value)
            except InvalidState as error:
                return f"{error}."
            return None

        hint = (self.draft_type(context.graph) or Draft).model_fields["value"].annotation
        kind = reduce(operator.or_, _options(hint))
        answer = await model.draft(self.field, kind, self.hand_off(values), last, fits_the_state)
        if not isinstance(answer, NoAnswer):
            return self._drafted(context, last, answer.value)
        # The last value stays, with the objections that nothing has answered.
        objections = [*last.objections, Objection(message=str(answer), by="validation")]
        failed = {"status": "invalid", "round": last.round + 1}
        return last.model_copy(update=failed | {"objections": list(dict.fromkeys(objections))})

    def _drafted(self, context: NodeContext, last: Draft[Any], value: Any) -> Draft[Any]:
        if value is None:
            raise InvalidState((self.field, "value"), "the generator returned nothing")
        fields = {"value": value, "round": last.round + 1, "status": "drafted"}
        draft: Draft[Any] = dict(context.checked([(self.field, fields)]))[self.field]
        draft.stalled = last.status in ("invalid", "disputed") and same(draft.value, last.value)
        return draft


@dataclass(eq=False)
class DraftCheck(_OnDraft):
    """A validation or a critic. They differ in what they see and how they mark the draft."""

    by: Literal["validation", "critic"]
    check: "Callable[[Any, Any], Any] | Prompted"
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

    async def run(self, context: NodeContext, state: Any) -> Command[str]:
        values = context.schema.values_of(state)
        draft = self.draft_in(values)
        if draft.status == "invalid" and (self.by == "critic" or draft.value is None):
            return Command(goto=self.onward)  # No draft has come that is fit to check.
        if draft.value is None:
            raise InvalidState((self.field,), "there is no draft yet; put a generator first")
        if not callable(self.check):
            points = await self.check.challenge(self.field, self.hand_off(values), draft.value)
            if isinstance(points, list):
                return self._verdict(draft, points)
            # No new draft could answer this objection, so it goes on to a person.
            unchecked = Objection(message=f"The critic has not checked this draft. {points}")
            return self._verdict(draft, [unchecked], final=True)
        if self.handed is not None:
            state = context.schema.view(values, self.handed)
        raised = self._objections(await call(self.check, state, copied(draft.value)))
        return self._verdict(draft, raised)

    def _verdict(
        self, draft: Draft[Any], raised: list[Objection], final: bool = False
    ) -> Command[str]:
        good, bad = ("valid", "invalid") if self.by == "validation" else ("agreed", "disputed")
        # An earlier check may have let the draft through for lack of rounds. That still shows.
        standing = draft.status in ("invalid", "disputed")
        objections = list(dict.fromkeys([*draft.objections, *raised])) if standing else raised
        status = bad if raised else draft.status if standing else good
        # Only a new draft can go back, so the loop ends even if its route misses the generator.
        again = raised and not (standing or draft.stalled or final) and draft.round < self.rounds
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
