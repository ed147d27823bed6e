"""Gives a finished thread another turn, as one recorded change."""

from collections.abc import Mapping
from typing import Any
from uuid import uuid4

from pydantic import BaseModel

from paraph.accounts import permissions
from paraph.checkpoints import queries as checkpoints
from paraph.checkpoints.queries import StoredCheckpoint
from paraph.engine.advance import LeasedRun, new_driver
from paraph.engine.engine import Engine
from paraph.engine.langgraph.checkpoints import checkpoint_of_turn
from paraph.engine.launching import invalid_input
from paraph.engine.program import Program
from paraph.engine.queries import commits
from paraph.engine.stops import ResumePoint
from paraph.errors import Conflict
from paraph.runs import failpoints
from paraph.runs.events.threads import RunFollowedUp
from paraph.runs.queries import events, runs
from paraph.runs.queries.runs import RunRow
from paraph.state.checking import InvalidState, require_readable
from paraph.state.codec import Unstorable, fields_of, plain
from paraph.state.comparing import as_input
from paraph.state.sign_offs import Actor
from paraph.state.text import checked_name
from paraph.storage.database import Transaction


def begin_turn(
    engine: Engine,
    tenant: str,
    thread_id: str,
    input: Any,
    actor: Actor,
    key: str | None,
    *,
    detach: bool,
) -> RunRow | LeasedRun:
    """Begin the turn, or find the one that has this key. Pass the result to `launching.carry`."""
    if not detach:
        engine.threads.loop.refuse_own_thread()
    # A turn with no key gets one, by which the transaction knows its own first attempt.
    key, driver = uuid4().hex if key is None else checked_name(key, "key"), new_driver()
    program = engine.catalog.require(
        engine.database.run(tenant, lambda tx: runs.require(tx, thread_id))
    )
    engine.catalog.refuse_child_only(program.name)
    try:
        require_readable(input)
        given = _stated(program.fields_in(input))
    except InvalidState as error:
        raise invalid_input(program.name, error) from None

    def work(tx: Transaction) -> RunRow | LeasedRun:
        run = runs.require(tx, thread_id, lock=True)
        permissions.require_submitter(tx, actor)
        permissions.require_control(tx, actor, run, "follow up")
        if not _has_turn(tx, run, key, given):
            last = checkpoints.latest(tx, run.id) if run.status == "done" else None
            if last is None or run.fingerprint != program.fingerprint:
                raise Conflict(
                    f"Thread '{thread_id}' is {run.status}, and only a finished one takes "
                    "another turn."
                )
            body, changes = _checkpoint(program, last, given)
            run = runs.take_lease(tx, run, driver, engine.settings.lease_seconds)
            step = last.metadata["step"] + 2
            event = RunFollowedUp(**vars(body), actor=actor, step=step, input=plain(given), key=key)
            commits.send(tx.connection, [commits.fenced_commit(run, event, changes)])
            if detach:
                runs.set_status(tx, run.id, "queued")
        is_ours = run.driver == driver and not detach
        return LeasedRun(run, program, ResumePoint.of(tx, run)) if is_ours else run

    made = engine.database.run(tenant, work)
    failpoints.reach("run.started")
    return made


def _stated(input: Any) -> dict[str, Any]:
    """Return the fields that the caller gave. A model's defaults must not replace the state."""
    values = dict(input) if isinstance(input, Mapping) else fields_of(input)
    if values is None:
        raise InvalidState((), f"expected the state's fields, not {type(input).__name__}")
    stated = input.model_fields_set if isinstance(input, BaseModel) else values
    return {name: value for name, value in values.items() if name in stated}


def _has_turn(tx: Transaction, run: RunRow, key: str, given: dict[str, Any]) -> bool:
    for turn in events.of_run(tx, run.id, RunFollowedUp):
        if turn.content and turn.content["key"] == key:
            if as_input(turn.content["input"]) == as_input(given):
                return True
            raise Conflict(
                f"Thread '{run.thread_id}' already has a turn with the key '{key}', and other "
                "input. Choose another key."
            )
    return False


def _checkpoint(program: Program, last: StoredCheckpoint, given: dict[str, Any]) -> Any:
    schema, codec = program.graph.schema, program.codec
    state = schema.stored_values(codec.decode(schema.values_of(last.values)))
    try:
        for name in given.keys() - schema.input_fields:
            raise InvalidState((name,), f"{schema.input_kind.__name__} has no such field")
        writes = schema.check(state, given.items())
        merged = schema.merge(state, writes)
        changed = {name: merged[name] for name, _ in writes if name not in schema.unusual}
        # The other channels must take their input in the graph's first step, as in LangGraph.
        others = {name: value for name, value in writes if name in schema.unusual}
        if program.is_entrypoint:
            codec.adopted(changed)
        return checkpoint_of_turn(program, last, changed, others)
    except (InvalidState, Unstorable) as error:
        raise invalid_input(program.name, error) from None
