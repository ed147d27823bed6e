"""Sending a signal to a run. Every front end comes through here."""

import json
from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from datetime import datetime
from functools import partial
from typing import TYPE_CHECKING, Any
from uuid import UUID, uuid4

from paraph import wording
from paraph.accounts import permissions
from paraph.accounts.types import AUDITOR
from paraph.checkpoints import queries as checkpoints
from paraph.engine.engine import Engine
from paraph.engine.stops import first_step_of_turn
from paraph.engine.waits.entries import Inbox, WaitState
from paraph.errors import Conflict, Forbidden, InvalidInput
from paraph.runs import failpoints
from paraph.runs.position import Position
from paraph.runs.queries import attachments, runs, signals
from paraph.runs.queries.runs import RunRow
from paraph.runs.queries.signals import SignalRow
from paraph.runs.types import Signal
from paraph.state.checking import InvalidState, require_readable
from paraph.state.codec import Unstorable, digest, displayed, plain, to_json
from paraph.state.comparing import as_input
from paraph.state.sign_offs import Actor
from paraph.state.text import checked_name
from paraph.storage.database import Transaction

if TYPE_CHECKING:
    from paraph.engine.program import Program, Receiver


def send(
    engine: Engine,
    tenant: str,
    thread_id: str,
    name: str,
    value: Any,
    key: str | None,
    actor: Actor,
    files: Iterable[bytes],
    *,
    authorise: Callable[[Transaction], object] | None = None,
    alongside: Callable[[Transaction], None] | None = None,
) -> Signal:
    """Do what `Paraph.signal` describes.

    `authorise` replaces the check of the wait's role, for a group whose rule depends on the run.
    `alongside` is called in the transaction that stores the signal, with the run's row locked.
    """
    checked_name(name, "signal's name")
    # A signal with no key gets one, by which the transaction knows its own first attempt.
    own_key = uuid4().hex if key is None else checked_name(key, "key")
    attached = attachments.by_digest(files)
    try:
        require_readable(value, ("value",))
    except InvalidState as error:
        raise _invalid(name, error) from None
    request = digest(as_input([value, sorted(attached)]))
    seen = engine.database.run(tenant, lambda tx: runs.require(tx, thread_id))
    if seen.status == "erased":
        raise _not_listening(seen, name)
    program = engine.catalog.require(seen)
    receivers = _receivers(program, name)

    def look(tx: Transaction, *, lock: bool = False) -> tuple[RunRow, Inbox, Signal | None]:
        run = runs.get(tx, seen.id, lock=lock)
        if authorise:
            authorise(tx)
        else:
            _require_sender(tx, actor, name, receivers[0].role)
        inbox = Inbox.of(tx, run.id)
        earlier = _earlier(inbox, name, own_key, request)
        if not earlier and (run.undoing or run.status not in runs.UNFINISHED):
            raise _not_listening(run, name)
        return run, inbox, earlier

    _, inbox, earlier = engine.database.run(tenant, look, snapshot=True)
    if earlier:
        return earlier
    try:
        encoded = _validated(engine, seen, program, receivers, inbox, value, list(attached))
    except (InvalidState, Unstorable) as error:
        raise _invalid(name, error) from None

    def record(tx: Transaction) -> Signal:
        run, inbox, earlier = look(tx, lock=True)
        if earlier:
            return earlier
        if alongside:
            alongside(tx)
        number, now = len(inbox.signals) + 1, runs.now(tx)
        row = SignalRow(number, name, own_key, actor.name, actor.identified_by, b"", now)
        said = {"value": encoded, "attachments": list(attached), "request": request}
        is_late = _is_late(tx, run, inbox, receivers, row)
        row = replace(row, content=to_json(said | {"late": is_late}))
        if attached:
            attachments.attach(tx, run.id, attached)
        signals.record(tx, run.id, row)
        # A running run needs no scheduling: its executor looks for signals as it ends its lease.
        awaited = any(wait.signal == name and wait.is_pending for _, wait in inbox.waits)
        if awaited and run.status == "waiting":
            runs.set_status(tx, run.id, "queued")
        failpoints.reach("signal.before_commit")
        return _as_seen(row, inbox)

    signal = engine.database.run(tenant, record)
    failpoints.reach("signal.after_commit")
    return signal


def of_run(tx: Transaction, run_id: UUID) -> list[Signal]:
    inbox = Inbox.of(tx, run_id)
    return [_as_seen(row, inbox) for row in inbox.signals]


def _receivers(program: "Program", name: str) -> Sequence["Receiver"]:
    if name not in program.receivers:
        known = ", ".join(map(repr, sorted(program.receivers)))
        raise InvalidInput(
            f"Version {program.version} of '{program.name}' never waits for a signal named "
            f"{name!r}. {f'Choose from {known}.' if known else 'It has no wait_for node.'}"
        )
    return program.receivers[name]


def _require_sender(tx: Transaction, actor: Actor, name: str, role: str | None) -> None:
    """An asserted name that is nobody's may send any signal: its caller has the database's keys."""
    if (user := permissions.user_of(tx, actor)) is None:
        return
    deed = f"send the signal '{name}'"
    if role and not user.has(role):
        raise permissions.lacks_role(user.name, deed, (role,))
    if not role and actor.identified_by != "assertion":
        raise Forbidden(
            f"Nobody may {deed} through the server, because its wait names no role. "
            "Give it one, as wait_for(role=...)."
        )
    if not role and user.roles == {AUDITOR}:
        raise Forbidden(f"{user.name} may not {deed}, as an auditor only reads.")


def _earlier(inbox: Inbox, name: str, key: str, request: str) -> Signal | None:
    row = next((each for each in inbox.signals if (each.name, each.key) == (name, key)), None)
    if row and row.said["request"] != request:
        raise Conflict(
            f"The signal '{name}' was already sent with the key '{key}', and with another value "
            "or other attachments. That one stands. Send a new signal with a new key."
        )
    return _as_seen(row, inbox) if row else None


def _not_listening(run: RunRow, name: str) -> Conflict:
    status = "cancelled" if run.undoing and run.status != "erased" else run.status
    return Conflict(
        f"Thread '{run.thread_id}' is {status}, so the signal '{name}' came too late and was "
        "not stored."
    )


def _invalid(name: str, error: Exception) -> InvalidInput:
    return InvalidInput(f"The value of the signal '{name}' is invalid: {error}. Correct it.")


def _validated(
    engine: Engine,
    run: RunRow,
    program: "Program",
    receivers: Sequence["Receiver"],
    inbox: Inbox,
    value: Any,
    attached: list[str],
) -> Any:
    """Return the value encoded, as the first node that it fits would take it.

    A node that is waiting judges it with its whole state. One that the run has yet to reach judges
    only its own field. Whichever takes the signal validates it again.
    """
    by_path = {each.path: each for each in receivers}
    last_step = engine.database.run(run.tenant, lambda tx: checkpoints.last_step(tx, run.id))
    pending = ((at, wait) for at, wait in inbox.waits if wait.is_pending and at[0].step > last_step)
    waiting = [(by_path[at.path], wait.namespace) for at, wait in pending if at.path in by_path]
    faults = []
    for receiver, namespace in waiting or [(each, "") for each in receivers]:
        schema, into = receiver.graph.schema, receiver.into
        stored = engine.database.run(run.tenant, partial(_state, run=run, namespace=namespace))
        values = schema.stored_values(program.codec.decode(schema.values_of(stored)))
        try:
            writes = dict(receiver.checked(schema, values, value, attached))
        except InvalidState as error:
            if waiting or error.location[:1] == (into,):
                faults.append(error)
                continue
            writes = {into: schema.check_alone(into, value)} if into else {}
        return program.codec.encode(writes[into] if into else plain(value))
    raise faults[0]


def _state(tx: Transaction, run: RunRow, namespace: str) -> dict[str, Any]:
    if latest := checkpoints.latest(tx, run.id, namespace):
        return latest.state
    given: dict[str, Any] = json.loads(runs.input_of(tx, run.id) or "{}")
    return given


def _is_late(
    tx: Transaction, run: RunRow, inbox: Inbox, receivers: Sequence["Receiver"], new: SignalRow
) -> bool:
    """Return whether a time-out has beaten the signal. Raise if no later wait could take it."""
    if all(each.deadline and each.deadline < new.at for each in receivers):
        raise _too_late(run, new, max(each.deadline for each in receivers if each.deadline))
    turn_began, last_step = first_step_of_turn(tx, run.id), checkpoints.last_step(tx, run.id)
    waits = [it for it in inbox.waits if it[1].signal == new.name and it[0][0].step >= turn_began]
    if not waits:
        return False
    # A wait that an earlier step left behind, as in a subgraph that failed, takes nothing.
    current = [(at, wait) for at, wait in waits if at[0].step > last_step]
    if any(wait.is_pending and wait.is_in_time(new) for _, wait in current):
        return False
    if (lost := _timed_out(inbox, waits, new.at)) is None:
        return False
    position, wait = lost
    # Another branch, or another item of a Send, may be on its way to a wait of its own. And the
    # version that a run has been moved to may allow more time.
    all_reached = {each.path for each in receivers} <= {at.path for at, _ in waits}
    in_an_item = lost in current and any(hop.send is not None for hop in position.scope)
    may_return = any(each.may_return for each in receivers if each.path == position.path)
    if may_return or in_an_item or wait.is_moved or not all_reached:
        return True
    raise _too_late(run, new, wait.until)


def _timed_out(
    inbox: Inbox, waits: Sequence[tuple[Position, WaitState]], now: datetime
) -> tuple[Position, WaitState] | None:
    """Return one of the latest waits that has timed out, or that will when the run is driven."""
    last, served = waits[-1][0], set[int]()
    for position, wait in waits:
        if position != last and position.parallel_at(last) is None:
            continue
        if not wait.ended and wait.until and wait.until < now:
            offers = {signal.number for signal in inbox.offers_to(position, wait)} - served
            if not offers:
                return position, wait
            served.add(min(offers))
        elif wait.ended == "timed_out":
            return position, wait
    return None


def _too_late(run: RunRow, signal: SignalRow, until: datetime | None) -> Conflict:
    when = f" at {wording.second(until)}" if until and until < signal.at else ""
    return Conflict(
        f"Thread '{run.thread_id}' stopped waiting for the signal '{signal.name}'{when}, and does "
        "not wait for it again. The signal came too late and was not stored."
    )


def _as_seen(row: SignalRow, inbox: Inbox) -> Signal:
    said = row.said
    statuses = dict.fromkeys(inbox.refused, "refused") | dict.fromkeys(inbox.taken, "taken")
    shown = {"value": displayed(said["value"]), "status": statuses.get(row.number, "kept")}
    return Signal.model_validate(vars(row) | said | shown)
