"""Sending a run a signal, and listing those that it has received."""

from collections.abc import Sequence
from contextlib import suppress
from datetime import datetime
from typing import TYPE_CHECKING, Any

from fastapi import Response
from pydantic import BaseModel, JsonValue

from paraph.errors import Conflict, InvalidInput, NotFound
from paraph.runs.types import Signal
from paraph.state.checking import InvalidState, adapter_for, require_readable, validated
from paraph.state.text import check_names
from paraph.toolkit.pages import api
from paraph.toolkit.pages.api import (
    Attachments,
    Body,
    Cursor,
    IdempotencyKey,
    Limit,
    Page,
    ThreadId,
)
from paraph.toolkit.pages.callers import Caller, SignedIn
from paraph.web.api.disclosure import program_of, shown_signals
from paraph.web.api.forms import FormFiles, RouteWithFiles

if TYPE_CHECKING:
    from paraph.engine.program import Receiver

sending, listing = api.router_for("signals", RouteWithFiles), api.router_for("signals")


class NewSignal(Body):
    name: str
    value: JsonValue = None
    key: str | None = None
    """The same key again changes nothing. An `Idempotency-Key` header may take its place."""
    attachments: Attachments = []
    """Files, each in base64."""


class SignalReceipt(BaseModel, use_attribute_docstrings=True):
    """What the sender of a signal is told. It says nothing else of the run."""

    name: str
    key: str
    at: datetime
    """When the signal was first received."""
    attachments: tuple[str, ...]
    """Their SHA-256 digests."""
    late: bool
    """It came after a time-out, and is kept because the run may wait for it again."""
    refused: bool
    """It was sent before, and its wait found that it did not fit. Send another, with a new key."""


@sending.post("/runs/{thread_id}/signals", status_code=202, response_model=SignalReceipt)
def send_signal(
    caller: SignedIn,
    thread_id: ThreadId,
    new: NewSignal,
    files: FormFiles,
    idempotency_key: IdempotencyKey = None,
) -> Response:
    """Record a signal, and queue the run if it waits for it. It takes the role that the wait names.

    You need not be able to see the run.
    """
    key = idempotency_key if new.key is None else new.key
    sent = send_as(caller, thread_id, new.name, new.value, key, [*new.attachments, *files])
    return api.reply(SignalReceipt(**dict(sent), refused=sent.status == "refused"), 202)


def send_as(
    caller: Caller, thread_id: str, name: str, value: Any, key: str | None, files: Sequence[bytes]
) -> Signal:
    """Send a signal as this user. No refusal tells them more of the run than they may see."""
    program = program_of(caller, thread_id)
    receivers = program.receivers.get(name, ()) if program else ()
    try:
        sees_run, hidden = True, caller.hidden_fields(caller.view.summary(thread_id).workflow)
    except NotFound:
        if not any(each.role and caller.user.has(each.role) for each in receivers):
            raise
        sees_run, hidden = False, {}
    check_names(key=key)
    try:
        return caller.app.signal(
            thread_id, name, value, actor=caller.actor, key=key, attachments=files
        )
    except InvalidInput:
        if not receivers or (sees_run and not hidden):
            raise
        raise _invalid_without_state(name, value, receivers[0]) from None
    except Conflict:
        if sees_run or _key_is_used(caller, thread_id, name, key):
            raise
        # The library's message tells how the run ended, or when it stopped waiting.
        raise Conflict(f"The signal '{name}' came too late, and was not stored.") from None


def _invalid_without_state(name: str, value: Any, receiver: "Receiver") -> InvalidInput:
    """Say what is wrong by the field's type alone. A validator of the state may quote any field."""
    subject = f"The value of the signal '{name}'"
    if receiver.into and value is None:
        return InvalidInput(f"{subject} is missing. Give one.")
    # A user's validator may raise anything, and the value is refused whatever it raises.
    with suppress(Exception):
        try:
            require_readable(value, ("value",))
            if receiver.into:
                validated(
                    adapter_for(receiver.graph.schema.hints[receiver.into]), value, ("value",)
                )
        except InvalidState as error:
            return InvalidInput(f"{subject} is invalid: {error}. Correct it.")
    return InvalidInput(f"{subject} does not fit this run. Check the value and the thread id.")


def _key_is_used(caller: Caller, thread_id: str, name: str, key: str | None) -> bool:
    return any((each.name, each.key) == (name, key) for each in caller.app.signals(thread_id))


@listing.get("/runs/{thread_id}/signals", response_model=Page[Signal])
def list_signals(
    caller: SignedIn, thread_id: ThreadId, cursor: Cursor = None, limit: Limit = 50
) -> Response:
    """Oldest first. A value for a field that is hidden from you is replaced as the field is."""
    signals, start = shown_signals(caller, thread_id), api.number_in(cursor)
    return api.page(signals[start : start + limit + 1], limit, lambda _: str(start + limit))
