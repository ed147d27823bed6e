"""Validating a decision's edits or answer with the workflow's code, before it is recorded."""

from collections.abc import Iterable, Mapping
from dataclasses import replace
from functools import partial
from typing import TYPE_CHECKING, Any

from paraph.checkpoints import queries as checkpoints
from paraph.engine import tool_rules
from paraph.engine.context import reading_attachments
from paraph.engine.engine import Engine
from paraph.errors import Conflict, InvalidInput
from paraph.gates.deciding import DecisionRequest, ValidatedDecision
from paraph.gates.kinds import KINDS
from paraph.gates.queries import gates
from paraph.gates.queries.gates import GateRow
from paraph.runs.position import Position
from paraph.runs.queries.runs import RunRow
from paraph.state.checking import InvalidState, copied
from paraph.state.codec import Codec, Unstorable, plain, to_json
from paraph.state.comparing import differ
from paraph.state.edits import mark_edited_drafts
from paraph.state.text import one_line

if TYPE_CHECKING:
    from paraph.engine.program import Program
    from paraph.engine.schema import Schema

_RECORDS_A_DECISION = "it records an earlier decision"


def validate_decision(
    engine: Engine, run: RunRow, row: GateRow, request: DecisionRequest
) -> ValidatedDecision:
    """Return the gate's content as the decision leaves it, or raise InvalidInput."""
    try:
        if (use := row.rules.tool_use) and KINDS[row.gate.kind].signs:
            program = engine.catalog.find(run)
            graph = program.graph.at(Position.parse(row.position).path[:-1]) if program else None
            with reading_attachments(engine.database, run):
                return tool_rules.validate_decision(row, use, request, graph)
        if request.answer is not None:
            answer = _answer(engine, run, row, request)
            return ValidatedDecision(row.stored_shows, row.gate.title, answer=answer)
        if request.edits or row.rules.needs_code:
            with reading_attachments(engine.database, run):
                return _content(engine, run, row, request)
    except (InvalidState, Unstorable) as error:
        what = "edit" if request.edits else "answer"
        raise InvalidInput(f"The {what} is invalid: {error}. The gate is still open.") from None
    return ValidatedDecision(row.stored_shows, row.gate.title)


def _answer(engine: Engine, run: RunRow, row: GateRow, request: DecisionRequest) -> Any:
    answer, into = request.answer, row.rules.answer_into
    if row.rules.undoes:
        return None
    if row.rules.tool_use:  # It confirms a call, and gives what the model is to be told.
        return Codec().encode(plain(answer))
    if request.action == "confirm":
        return _confirmed_result(engine, run, row, answer)
    if (found := engine.catalog.find(run)) is None:
        # This process lacks the code. The node validates the answer, and asks again if it fails.
        return Codec().encode(plain(answer))
    if into is not None:
        schema, values = _state_at(engine, found, run, row)
        ((_, answer),) = schema.check(values, [(into, answer)])
    return found.codec.encode(answer) if into else found.codec.adopted(answer)


def _confirmed_result(engine: Engine, run: RunRow, row: GateRow, answer: Any) -> Any:
    """Validate a confirmation as the effect's result. It must not get around an approval."""
    program = engine.catalog.require(run)
    if not isinstance(answer, Mapping):
        raise InvalidState((), "give the fields that the effect would have returned")
    schema, values = _state_at(engine, program, run, row)
    writes = schema.check(values, answer.items())
    rows = engine.database.run(run.tenant, lambda tx: gates.of_run(tx, run.id))
    refusals, after = unconfirmable(program, row, rows), schema.merge(values, writes)
    for name, value in writes:
        if name in refusals and differ(after[name], values.get(name)):
            raise InvalidState((name,), refusals[name])
        mark_edited_drafts(values.get(name), value)
    return program.codec.encode(dict(writes))


def unconfirmable(program: "Program", doubt: GateRow, rows: Iterable[GateRow]) -> dict[str, str]:
    """Map each field that a confirmation may not change to the reason. `rows` are the run's."""
    *inside, name = doubt.rules.defined_at
    graph = program.graph.at(tuple(inside))
    assert graph is not None
    refusals = {}
    if (returnable := graph.nodes[name].may_write()) is not None:
        others = graph.schema.hints.keys() - returnable
        refusals = dict.fromkeys(others, f"the effect '{name}' does not return it")
    for each in program.graph.walk():
        refusals |= dict.fromkeys(each.sign_offs, _RECORDS_A_DECISION)
    for gate in (row.gate for row in rows if not row.rules.tool_use):
        if KINDS[gate.kind].signs and gate.status == "decided":
            refusals |= dict.fromkeys(gate.shows, f"it was signed at the gate '{gate.node}'")
    return refusals


def _content(
    engine: Engine, run: RunRow, row: GateRow, request: DecisionRequest
) -> ValidatedDecision:
    """Apply the edits to what the gate shows, and run the node's own check on the result."""
    program = engine.catalog.require(run)
    home = program.graph.at(row.rules.defined_at[:-1])
    assert home is not None
    node = home.gates[row.rules.defined_at[-1]]
    shown, edits = program.codec.decode(row.encoded_shows), {}
    if request.edits:
        schema, values = _state_at(engine, program, run, row)
        wanted = {name: node.replacement(shown.get(name), e) for name, e in request.edits.items()}
        before = values | schema.values_of(shown)
        after = schema.merge({}, schema.check(before, schema.replacing(wanted)))
        for name in wanted:
            mark_edited_drafts(shown.get(name), after[name])
        edits = {name: after[name] for name in wanted if differ(after[name], shown.get(name))}
        if edits:
            # A validator may derive one shown field from another, such as a total.
            whole = schema.validate(copied(before | edits), ())
            derived = (name for name in shown if name in whole and name not in edits)
            edits |= {name: whole[name] for name in derived if differ(whole[name], shown[name])}
    view = home.schema.view(shown | edits, node.reads)
    node.validate(view, request.action, request.comment)
    unedited = ValidatedDecision(
        row.stored_shows,
        row.gate.title,
        points=node.points_of(view),
        check_record=partial(node.validate_record, view, request.action),
    )
    if not edits:
        return unedited
    if forged := sorted(edits.keys() & home.sign_offs):
        raise InvalidState((forged[0],), _RECORDS_A_DECISION)
    try:
        title = one_line(node.title(row.gate.node, view))
        risk, terms = node.risk_of(view), node.terms(view)
    except Exception as error:
        problem = f"the gate's title, risk or deciders cannot be worked out from it ({error!r})"
        raise InvalidState((), one_line(problem)) from error
    encoded = program.codec.encode(edits)
    shows = to_json(row.encoded_shows | encoded)
    return replace(unedited, shows=shows, title=title, edits=encoded, risk=risk, terms=terms)


def _state_at(
    engine: Engine, program: "Program", run: RunRow, row: GateRow
) -> tuple["Schema", dict[str, Any]]:
    """Read the state of the graph that waits at the gate. It cannot change while it waits."""
    graph = program.graph.at(Position.parse(row.position).path[:-1])
    stored = engine.database.run(
        run.tenant, lambda tx: checkpoints.latest(tx, run.id, row.rules.namespace)
    )
    if stored is None:
        raise Conflict(f"Thread '{run.thread_id}' was erased meanwhile, so nothing was decided.")
    assert graph is not None
    return graph.schema, graph.schema.stored_values(
        program.codec.decode(graph.schema.values_of(stored.values))
    )
