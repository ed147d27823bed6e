"""What models were sent in a run, and what they replied."""

import asyncio
import json
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from datetime import datetime
from typing import Any, Literal, cast
from uuid import UUID, uuid4

from paraph.engine.engine import Engine
from paraph.engine.queries.ledger import LedgerEntry
from paraph.errors import Conflict, InvalidInput, NotFound
from paraph.models import queries
from paraph.models.conversation import sendable
from paraph.models.messages import Message, Reply, Request, StoredModel, Usage
from paraph.models.model import Model, ModelLike
from paraph.runs.events.steps import CallResent
from paraph.runs.position import Position
from paraph.runs.queries import events, runs
from paraph.state.sign_offs import Actor
from paraph.storage.database import Row, Transaction


class ModelCall(StoredModel):
    number: int
    """Calls are numbered from 1, in the order of sending."""
    node: str
    at: datetime
    status: Literal["replied", "failed", "unfinished", "erased"]
    """An `unfinished` call is under way, or its process died."""
    request: Request | None
    reply: Reply | None
    error: str | None
    usage: Usage
    resent: bool
    """True if a person sent it, outside the run."""


class Transcripts:
    def __init__(self, engine: Engine, tenant: str) -> None:
        self._engine, self._tenant = engine, tenant

    def calls(self, thread_id: str) -> list[ModelCall]:
        """Return every attempt at a call, oldest first."""
        return _calls(self._rows(thread_id))

    def call(self, thread_id: str, number: int) -> ModelCall:
        return _call(self._row(thread_id, number))

    def usage(self, thread_id: str) -> Usage:
        """Return the run's own total, as its budget counts it."""
        return self._engine.database.run(
            self._tenant, lambda tx: queries.usage(tx, runs.require(tx, thread_id).id)
        )

    def resend(
        self,
        thread_id: str,
        number: int,
        *,
        actor: str | Actor,
        message: int | None = None,
        text: str | None = None,
        model: "ModelLike | None" = None,
    ) -> ModelCall:
        """Send a call once more, with `text` in place of its `message`, counted from 1.

        It goes to the recorded model unless another is given. The new call joins the transcript
        and the log. No tool is run, and nothing in the run changes.
        """
        from paraph.engine import langchain_tracing
        from paraph.models import failures, wire

        actor = Actor.of(actor)
        row = self._row(thread_id, number)
        if (request := _call(row).request) is None:
            raise Conflict(f"Call {number} has been erased, so it cannot be sent again.")
        chosen = Model.of(request.model if model is None else model, self._engine.settings.models)
        request = _changed(request, message, text).model_copy(update={"model": chosen.identity})
        chosen.client()
        entry = LedgerEntry(
            str(uuid4()), row["position"], "resend", "started", request=request.stored()
        )
        origin: dict[str, Any] = {"actor": actor, "of": row["key"], "message": message}
        run = self._engine.database.run(self._tenant, lambda tx: runs.require(tx, thread_id))
        traced = langchain_tracing.may_trace(self._engine, run.workflow)
        if traced and (to := langchain_tracing.destinations()):
            origin["traced_to"] = to
        self._record(thread_id, entry, origin)

        def send() -> Reply:
            with langchain_tracing.untraced(when="traced_to" not in origin):
                return asyncio.run(wire.send(chosen, request))

        try:
            with ThreadPoolExecutor(1) as thread:  # the caller's own loop may be running
                reply = thread.submit(send).result()
            entry = replace(entry, status="done", result=reply.stored())
        except failures.CallFailed as failure:
            entry = replace(entry, status="invalid", error=str(failure))
        self._record(thread_id, entry, origin)
        return next(_call(row) for row in self._rows(thread_id) if row["key"] == entry.key)

    def _rows(self, thread_id: str, number: int | None = None) -> list[Row]:
        return self._engine.database.run(
            self._tenant, lambda tx: queries.of_run(tx, runs.require(tx, thread_id).id, number)
        )

    def _row(self, thread_id: str, number: int) -> Row:
        if rows := self._rows(thread_id, number if 0 < number < 2**31 else 0):
            return rows[0]
        raise NotFound(f"The thread has no call {number}. `paraph transcript` lists its calls.")

    def _record(self, thread_id: str, entry: LedgerEntry, origin: dict[str, Any]) -> None:
        event = CallResent(variant=cast(Any, entry.status), **entry.logged(), **origin)

        def write(tx: Transaction) -> None:
            run = runs.require(tx, thread_id, lock=True)
            if run.status == "erased":
                raise Conflict(f"Thread '{thread_id}' has been erased, and takes no more calls.")
            queries.put(tx, run.id, entry)
            events.append(tx, run.id, event)

        self._engine.database.run(self._tenant, write)


def _changed(request: Request, number: int | None, text: str | None) -> Request:
    if number is None and text is None:
        return request
    messages = list(request.messages)
    if number is None or not text or not 1 <= number <= len(messages):
        raise InvalidInput(f"Give a message from 1 to {len(messages)}, and its new text.")
    change = {"text": sendable(text), "blocks": None}
    messages[number - 1] = messages[number - 1].model_copy(update=change)
    messages[number:] = (later.unsigned() for later in messages[number:])
    return request.model_copy(update={"messages": tuple(messages)})


def calls_of(tx: Transaction, run_id: UUID) -> list[ModelCall]:
    return _calls(queries.of_run(tx, run_id))


def _calls(rows: list[Row]) -> list[ModelCall]:
    """An agent's requests share their messages, so each message is validated only once."""
    requests = [row["request"] for row in rows if row["request"]]
    messages = {id(each): each for request in requests for each in request["messages"]}
    valid = {key: Message.model_validate(each) for key, each in messages.items()}
    for request in requests:
        request["messages"] = [valid[id(each)] for each in request["messages"]]
    return [*map(_call, rows)]


def _call(row: Row) -> ModelCall:
    request, result = row["request"], row["result"]
    said = json.loads(result or "{}")
    statuses = {"done": "replied", "started": "unfinished"}
    return ModelCall.model_validate(
        {
            "number": row["number"],
            "node": Position.parse(row["position"]).name,
            "at": row["started_at"],
            "status": statuses.get(row["status"], "failed") if request else "erased",
            "request": request,
            "reply": said if request and "message" in said else None,
            "error": row["error"],
            "usage": Usage.of_result(result),
            "resent": row["kind"] == "resend",
        }
    )
