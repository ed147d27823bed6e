"""Getting one reply: from the ledger, or else by one paid and recorded call within the budget."""

import asyncio
import json
import random
import threading
import time
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager, nullcontext
from dataclasses import dataclass, field, replace
from typing import Any, cast

from paraph.engine.context import NodeContext, in_node, node_context
from paraph.engine.queries.ledger import LedgerEntry
from paraph.engine.recording import Recording
from paraph.engine.waiting import AtGate
from paraph.errors import InvalidInput
from paraph.gates.queries.gates import GateRequest, Rules
from paraph.models import limits, queries, remedies, wire
from paraph.models.failures import CallFailed, ModelUnavailable
from paraph.models.messages import Reply, Request, Usage
from paraph.models.model import Model
from paraph.state.codec import Codec, to_json
from paraph.state.text import counted

_BUDGET_KEY = "budget:"
_LONGEST_BACKOFF = 30
_LONGEST_RETRY_AFTER = 300
_HAND_OVER = 0.01
"""Seconds in which a consultation that has ended may let another begin."""


@dataclass
class _Lane:
    """One event loop's calls to one model. A rate limit that one of them meets holds them all."""

    slots: asyncio.Semaphore
    not_before: float = 0.0


_lanes_outside_runs: dict[Any, _Lane] = {}
"""For calls that have no `Paraph` to own their lanes."""


def _lane(model: Model) -> _Lane:
    lanes = node_context().kept(_Lane, dict) if in_node() else _lanes_outside_runs
    for old in [key for key in list(lanes) if key[0].is_closed()]:
        lanes.pop(old, None)
    identity, width = model.identity, limits.concurrency(model.identity, model.settings)
    # Ollama's models share one queue whenever they do not all fit in memory.
    name = None if identity.at_ollama else identity.name
    key = asyncio.get_running_loop(), identity.endpoint, name, width
    return lanes.setdefault(key, _Lane(asyncio.Semaphore(width)))


class Spending:
    """What a run has spent on models, as its budget counts it."""

    def __init__(self, usage: Usage) -> None:
        self.usage, self._lock = usage, threading.Lock()

    @classmethod
    async def of(cls, context: NodeContext, read: Callable[..., Awaitable[Usage]]) -> "Spending":
        if (found := context.executor.cache.get(Spending)) is None:
            recorded = await read(lambda tx: queries.usage(tx, context.run.id))
            found = context.cached(Spending, lambda: cls(recorded))
        return cast(Spending, found)

    def add(self, usage: Usage) -> None:
        with self._lock:
            self.usage += usage


@dataclass
class _RunCalls:
    """What the model calls of one run share, until the run next stops."""

    in_flight: dict[str, asyncio.Lock] = field(default_factory=dict)
    prefixes: dict[tuple[str, ...], str] = field(default_factory=dict)
    """For each prefix, the key of the entry that holds it. Later entries refer to that one."""
    storing_prefix: asyncio.Lock = field(default_factory=asyncio.Lock)
    consultations: int = 0
    keeper: "asyncio.Task[None] | None" = None


@asynccontextmanager
async def keeping_lease(context: NodeContext) -> AsyncIterator[None]:
    """Keep the run's lease until the block ends.

    When one of a node's gathered tasks raises, the others live on. Their replies could not be
    recorded once the lease had ended, and would be paid for again.
    """
    calls = context.cached(_RunCalls, _RunCalls)

    async def keep() -> None:
        while calls.consultations:
            while calls.consultations:
                await asyncio.sleep(_HAND_OVER)
            await asyncio.sleep(_HAND_OVER)
        calls.keeper = None

    calls.consultations += 1
    try:
        calls.keeper = calls.keeper or asyncio.create_task(context.protect(keep()))
        yield
    finally:
        calls.consultations -= 1


class DirectCall:
    """A request outside any run: it is sent, and tried again within bounds."""

    def __init__(self, model: Model, request: Request) -> None:
        self.model = model
        self.request = remedies.as_settings_allow(request, model.settings)
        """What the next attempt sends."""

    async def reply(self) -> Reply:
        settings, lane, attempt = self.model.settings, _lane(self.model), 0
        while True:
            try:
                async with lane.slots:
                    while (wait := lane.not_before - time.monotonic()) > 0:
                        await asyncio.sleep(wait)
                    return await self._attempt()
            except CallFailed as failure:
                if remedied := remedies.remedy(self.request, failure):
                    self.request = remedied
                    continue
                attempt, asked = attempt + 1, failure.retry_after or 0.0
                last = attempt >= settings.attempts or asked > _LONGEST_RETRY_AFTER
                if last or not failure.transient:
                    raise self._unavailable(failure, attempt) from None
                lane.not_before = max(lane.not_before, time.monotonic() + asked)
            backoff = min(settings.retry_seconds * 2 ** min(attempt - 1, 20), _LONGEST_BACKOFF)
            await asyncio.sleep(backoff * random.uniform(0.5, 1))

    async def _attempt(self) -> Reply:
        return await wire.send(self.model, self.request)

    def _unavailable(self, failure: CallFailed, attempts: int) -> ModelUnavailable:
        identity = self.model.identity
        return ModelUnavailable(
            f"{identity.name} at {identity.destination} gave no reply in "
            f"{counted(attempts, 'attempt')} ({failure}). {failure.advice}."
        )


class RecordedCall(DirectCall):
    """A request in a run. Each attempt is an entry: `started`, then `done` or `invalid`."""

    def __init__(self, model: Model, request: Request) -> None:
        super().__init__(model, request)
        self._context = context = node_context()
        self._calls = context.cached(_RunCalls, _RunCalls)
        keyed = request.model_copy(update={"model": request.model.keyed})
        self._place = Recording(context, "model", keyed.model_dump(), Codec())
        self._number = 0

    async def reply(self) -> Reply:
        return await self._recorded() or await super().reply()

    async def _recorded(self) -> Reply | None:
        while entry := await self._context.ledger.find(self._place.key(self._number + 1)):
            if entry.status == "done":
                return Reply(**json.loads(entry.result or ""))
            self._number += 1
        return None

    async def _attempt(self) -> Reply:
        self._spending = await Spending.of(self._context, self._context.read)
        return await self._context.protect(self._pay_once())

    async def _pay_once(self) -> Reply:
        """Pay for the call, unless the node's earlier attempt still has the same one under way."""
        twins = self._calls.in_flight
        has_twin = (first := self._place.key(1)) in twins
        async with twins.setdefault(first, asyncio.Lock()):
            if has_twin:
                self._number = 0
                if reply := await self._recorded():
                    return reply
            return await self._pay()

    async def _pay(self) -> Reply:
        key, ledger = self._place.key(self._number + 1), self._context.ledger
        require_no_refusal(self._context)  # A refusal is on the record, so a replay meets it too.
        self._place.admit()
        await asyncio.to_thread(self.model.client)
        require_budget(self._context, self.model, self._spending.usage)
        self._number += 1
        # Write first, so that all that is sent is on record and a stale worker pays nothing.
        entry = await self._started(key)
        try:
            reply = await wire.send(self.model, self.request)
        except CallFailed as failure:
            self._spending.add(failure.usage)
            result = to_json({"usage": failure.usage.model_dump()}).decode()
            await ledger.write(replace(entry, status="invalid", result=result, error=str(failure)))
            raise
        self._spending.add(reply.usage)
        await ledger.write(replace(entry, status="done", result=reply.stored()))
        return Reply(**json.loads(reply.stored()))  # Return what a resumed run will read.

    async def _started(self, key: str) -> LedgerEntry:
        """Write the attempt's entry. A prefix is stored once until the run next stops."""
        stored, prefix = self.request.model_dump(), tuple(it.text for it in self.request.prefix)
        async with self._calls.storing_prefix if prefix else nullcontext():
            if holder := self._calls.prefixes.get(prefix):
                own = stored["messages"][len(prefix) :]
                stored |= {"messages": [[0, len(prefix)], *own], "follows": holder}
            position, request = str(self._context.position), to_json(stored).decode()
            entry = LedgerEntry(key, position, "model", "started", self._number, request=request)
            await self._context.ledger.write(entry)
            if prefix:
                self._calls.prefixes.setdefault(prefix, key)
        return entry


class BudgetRefused(Exception):
    """A person has refused the run any more calls."""


def require_no_refusal(context: NodeContext) -> None:
    rows = context.gates.rows
    if any(row.key.startswith(_BUDGET_KEY) and row.outcome == "reject" for row in rows):
        raise BudgetRefused("a person has refused the run any more calls to models")


def require_budget(context: NodeContext, model: Model, usage: Usage) -> None:
    """Return if the budget allows another call. Otherwise stop the node at a gate."""
    gates = context.gates
    ours = [row for row in gates.rows if row.key.startswith(_BUDGET_KEY)]
    budget = context.settings.models.budget.model_dump(exclude_none=True)
    if "cost" in budget and model.cost(0, 0) is None:
        raise InvalidInput(
            f"The budget limits cost, but {model.identity.name} has no price. "
            "Give it one under [models.prices]."
        )
    grants = [row.gate.shows["spent"] for row in ours if row.gate.outcome == "approve"]
    spent = {"tokens": usage.tokens, "cost": usage.cost or 0.0, "seconds": usage.seconds}
    before = grants[-1] if grants else dict.fromkeys(spent, 0)
    used_up = [name for name, most in budget.items() if spent[name] - (before[name] or 0) >= most]
    if not used_up:
        return
    key = f"{_BUDGET_KEY}{len(grants)}"
    # Parallel calls and nodes all wait at the one gate.
    if any(request.key == key for request in gates.requests):
        raise AtGate
    request = GateRequest(
        position=str(context.position),
        key=key,
        node="budget",
        kind="approval",
        title=f"The run has used its model budget ({', '.join(used_up)}). Allow as much again?",
        shows={"spent": spent | {"cost": usage.cost}, "budget": budget},
        rules=Rules(
            actions=("approve", "reject"),
            defined_at=context.position.path,
            namespace=context.namespace,
        ),
    )
    if opened := [row for row in ours if row.gate.status == "open"]:
        request = replace(request, position=opened[0].position)
    gates.outcome_of(request)
