"""Judging a tool call's arguments: by the tool's own code if this process has it, else by schema.

A tool may be made inside a node, so the process that takes a decision cannot always find it. The
process that makes the call has it, and judges an edit again before the tool runs.
"""

import threading
from collections.abc import Mapping
from contextlib import suppress
from typing import TYPE_CHECKING, Any, NamedTuple, NoReturn
from uuid import uuid4

from pydantic import BaseModel, PydanticUserError, ValidationError, create_model

from paraph.engine.tool_identity import DECLARATION, Indescribable, described_tool
from paraph.errors import InvalidInput
from paraph.gates.deciding import DecisionRequest, ValidatedDecision
from paraph.gates.queries.gates import GateRow
from paraph.gates.tool_calls import Call, CallTerms, ToolUse
from paraph.state.checking import InvalidState
from paraph.state.codec import Codec, canonical, digest, plain, to_json, untagged
from paraph.state.text import one_line

if TYPE_CHECKING:
    from langchain_core.tools import BaseTool

    from paraph.engine.node import GateNode
    from paraph.engine.program import Graph


class Arguments(dict[str, Any]):
    """A call's arguments, by key or as attributes, for the functions that set a gate's terms."""

    def __getattribute__(self, name: str) -> Any:
        # An argument such as `items` wins over the dict's method of that name.
        return self[name] if name in self else super().__getattribute__(name)


class KnownTool(NamedTuple):
    tool: "BaseTool"
    gate: "GateNode | None" = None
    """The approval that `effect_tool` puts in front of it."""
    injected: Mapping[str, Any] | None = None
    """The arguments that a model is not offered. Only the call itself has them."""

    def remember(self) -> str:
        """Make it findable by decisions in this process. Return a token that no other has."""
        with _lock:
            same = (token for token, each in _known.items() if each._is(self))
            token = next(same, None) or uuid4().hex
            _known.pop(token, None)
            _known[token] = self._replace(injected=None)
            if len(_known) > _MOST_KNOWN:
                del _known[next(iter(_known))]
        return token

    def _is(self, other: "KnownTool") -> bool:
        # Copies of a declared tool share its gate.
        return self.gate is other.gate and (self.gate is not None or self.tool is other.tool)

    def register(self, graph: "Graph") -> str:
        """Return the `CallTerms.code` by which `_find` knows it. The gate opens in `graph`."""
        held = _held_by(graph, self.tool.name, with_gate=self.gate is not None)
        place = _IN_GRAPH if held and held._is(self) else ""
        return f"{self.remember()}:{place}:{self.description()}"

    def description(self) -> str:
        """Return a digest that only an equal declaration has, or nothing if none can be made."""
        try:
            shape = self.gate and self.gate.shape()
            return digest(canonical([described_tool(self.tool), self.parameters(), shape]))
        except Indescribable:
            return ""

    def parameters(self) -> dict[str, Any]:
        schema: Any = self.tool.tool_call_schema
        with suppress(PydanticUserError, AttributeError):  # Not every type has a JSON Schema.
            return dict(schema if isinstance(schema, dict) else schema.model_json_schema())
        return {}

    @property
    def made_defaults(self) -> dict[str, Any]:
        """The fields that a model is offered, and whose default a function makes."""
        fields = getattr(self.tool.args_schema, "model_fields", {})
        made = {name: field for name, field in fields.items() if field.default_factory}
        return {name: field for name, field in made.items() if name in self.tool.args}

    def with_defaults(self, args: Mapping[str, Any]) -> dict[str, Any]:
        """People approve the defaults too, so they must see them."""
        properties = self.parameters().get("properties", {}).items()
        usual = {
            n: it["default"] for n, it in properties if isinstance(it, dict) and "default" in it
        }
        if made := self.made_defaults.keys() - args.keys():
            usual |= {n: plain(it) for n, it in dict.items(self.as_given(args)) if n in made}
        return {**args, **{name: value for name, value in usual.items() if name not in args}}

    def parsed(self, args: Mapping[str, Any]) -> Arguments:
        """Return the arguments as the tool would get them, or raise InvalidState."""
        model = self.tool.args_schema or self.tool.get_input_schema()
        if not (isinstance(model, type) and issubclass(model, BaseModel)):
            _require_fit(self.parameters(), args)
            return Arguments(args)
        offered: Any = self.tool.tool_call_schema
        hidden = model.model_fields.keys() - offered.model_fields.keys()
        given = {name: value for name, value in (self.injected or {}).items() if name in hidden}
        lacking: dict[str, Any] = dict.fromkeys(hidden - given.keys(), (Any, None))
        if lacking:
            model = create_model(model.__name__, __base__=model, **lacking)
        try:
            valid = model.model_validate({**args, **given})
        except ValidationError as error:
            fault = error.errors()[0]
            problem = fault["msg"].removeprefix("Value error, ")
            raise InvalidState(fault["loc"], problem[:1].lower() + problem[1:]) from None
        except Exception:
            if not lacking:
                raise
            # A validator needs an injected value. It runs when the call itself is judged.
            return KnownTool(self.tool.model_copy(update={"args_schema": offered})).parsed(args)
        return Arguments((name, value) for name, value in valid if name not in hidden)

    def as_given(self, args: Mapping[str, Any]) -> Arguments:
        """As `parsed`, for arguments that the tool itself has accepted."""
        try:
            return self.parsed(args)
        except InvalidState:
            return Arguments(args)


_known: dict[str, KnownTool] = {}
"""By token, the latest last. Tools are declared before any `Paraph` exists, and belong to none."""
_lock = threading.Lock()
_MOST_KNOWN = 2000
"""A node may declare its tools each time that it runs, so the oldest are forgotten."""
_IN_GRAPH = "graph"


def _held_by(graph: "Graph", name: str, *, with_gate: bool) -> KnownTool | None:
    """Return the tool of this name in the graph's own `ToolNode`."""
    tool: Any = graph.tools.get(name)
    if tool is None:
        return None
    declared = getattr(tool, DECLARATION, None)
    return KnownTool(tool, declared.gate if declared and with_gate else None)


def _find(terms: CallTerms, graph: "Graph | None", *, with_gate: bool) -> KnownTool | None:
    """Return the declaration that opened a gate, or None if this process cannot tell which did."""
    token, _, rest = terms.code.partition(":")
    place, _, description = rest.partition(":")
    with _lock:
        if own := _known.get(token):
            return own
        namesakes = [each for each in _known.values() if each.tool.name == terms.tool]
    if graph and place == _IN_GRAPH:
        return _held_by(graph, terms.tool, with_gate=with_gate)
    equal = (each for each in namesakes if description and each.description() == description)
    return next(equal, None)


def _require_fit(schema: dict[str, Any], args: Mapping[str, Any]) -> None:
    import jsonschema_rs

    def fetch_nothing(address: str) -> NoReturn:
        raise ValueError("a tool's schema may not refer to other documents")

    try:
        validator = jsonschema_rs.validator_for(schema, retriever=fetch_nothing)
    except (ValueError, jsonschema_rs.ReferencingError):
        return  # The schema itself is faulty, so only the tool can judge.
    for error in validator.iter_errors(plain(dict(args))):
        raise InvalidState(tuple(error.instance_path), one_line(error.message, 200))


def _require_valid(terms: CallTerms, known: KnownTool | None, call: Call) -> None:
    if call.tool != terms.tool:  # The agent validates a call of another tool when it makes it.
        return
    if known:
        known.parsed(call.args)
    else:
        _require_fit(terms.parameters, call.args)


def validate_decision(
    row: GateRow, use: ToolUse, request: DecisionRequest, graph: "Graph | None"
) -> ValidatedDecision:
    """Return the gate's content as the decision leaves it, or raise InvalidState.

    `graph` is the one that waits at the gate, if this process has it.
    """
    tools = [_find(terms, graph, with_gate=row.rules.needs_code) for terms in use.calls]
    shown = untagged(row.encoded_shows)
    before, after = use.calls_in(shown), _calls_after(use, shown, request)
    for terms, tool, old, new in zip(use.calls, tools, before, after, strict=True):
        if canonical(old) != canonical(new):
            offered = terms.parameters.get("properties") if new.tool == terms.tool else None
            for name in new.args.keys() - old.args.keys() - (offered or new.args).keys():
                raise InvalidState((name,), f"'{new.tool}' has no such argument")
            _require_valid(terms, tool, new)
        elif request.action == "approve" and not request.answer and "approve" not in terms.allowed:
            raise InvalidInput(f"The call of '{terms.tool}' can be approved only with an edit.")
    now, codec = use.shows(after), Codec()
    edits = {k: v for k, v in now.items() if k not in shown or canonical(v) != canonical(shown[k])}
    dropped = use.shows(before).keys() - now.keys()
    encoded = codec.encode(edits | dict.fromkeys(dropped))
    shows = {k: v for k, v in (row.encoded_shows | encoded).items() if k not in dropped}
    stored = to_json(shows) if encoded else row.stored_shows
    answer, known = codec.encode(plain(request.answer)), tools[0]
    title, risk, deciders = title_of(after) if encoded else row.gate.title, row.gate.risk, None
    if row.rules.needs_code and known and known.gate:
        parsed = known.as_given(after[0].args)
        known.gate.validate(parsed, request.action, request.comment)
        try:
            title = one_line(known.gate.title(title_of(after), parsed))
            risk, deciders = known.gate.risk_of(parsed), known.gate.terms(parsed)
        except Exception as error:
            problem = f"the gate's title, risk or deciders cannot be worked out from it ({error!r})"
            raise InvalidState((), one_line(problem)) from error
    return ValidatedDecision(stored, title, encoded, answer, risk, deciders)


def _calls_after(use: ToolUse, shown: dict[str, Any], request: DecisionRequest) -> list[Call]:
    if request.answer is not None:
        edits = [each.get("edited_action") for each in use.decisions_in(request.answer)]
        pairs = zip(use.calls_in(shown), edits, strict=True)
        calls = [Call(edit["name"], plain(edit["args"])) if edit else call for call, edit in pairs]
        if use.is_flat and (taken := calls[0].args.keys() & {use.label, "question"}):
            raise InvalidState((min(taken),), "an edit cannot add an argument of this name")
        return calls
    calls = use.calls_in(shown | plain(dict(request.edits)))
    if not all(isinstance(call.args, dict) for call in calls):
        raise InvalidState((), "a call's arguments are a dict")
    return calls


def title_of(calls: list[Call]) -> str:
    def described(call: Call) -> str:
        args = ", ".join(f"{name}={plain(value)!r}" for name, value in call.args.items())
        return f"{call.tool}({args})"

    return one_line(f"Approve {' and '.join(map(described, calls))}", 200)
