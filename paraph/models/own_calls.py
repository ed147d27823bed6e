"""A call that users' code or an agent makes on a LangChain model, as opposed to one by `consult`.

It is sent as its caller made it, and the caller sees its reply or its exception unchanged. An entry
is `started`, then `done`, or `invalid` if the call raised or its reply was set aside.
"""

import itertools
import json
import threading
import time
from collections import deque
from collections.abc import AsyncGenerator, Awaitable, Callable, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import partial
from typing import Any

from langchain_core.messages import AIMessage, AIMessageChunk, BaseMessage
from langchain_core.messages.ai import add_ai_message_chunks
from langchain_core.outputs import ChatGeneration, ChatResult

from paraph.engine import replies
from paraph.engine.calling import Calling, Passing
from paraph.engine.langgraph.sites import Site
from paraph.engine.queries import ledger
from paraph.engine.queries.ledger import LedgerEntry
from paraph.models import continuing, wire
from paraph.models.calls import Spending, require_budget, require_no_refusal
from paraph.models.continuing import Earlier
from paraph.models.describing import SHAPING, described
from paraph.models.failures import CallFailed, without_secrets
from paraph.models.messages import Request
from paraph.models.model import Model
from paraph.state.codec import Unstorable, digest, plain, to_json

_RECENT = 8
"""A request may build on any of this many before it, as agents can take turns."""
_RECORDED_OPTIONS = (*SHAPING, "tool_choice", "parallel_tool_calls", "n", "stream")
"""These are listed, so that no key or header that was bound to a model reaches the record."""
_ROLES = {"human": "user", "ai": "assistant", "function": "tool", "developer": "system"}


class _RunRecord:
    """A run's calls, read once for each lease. Only that lease adds to them."""

    def __init__(self, entries: Sequence[LedgerEntry]) -> None:
        self.entries = {entry.key: replace(entry, request=None) for entry in entries}
        requests = continuing.whole((entry.key, entry.request) for entry in entries)
        latest = deque(zip(self.entries, requests, strict=True), _RECENT)
        self.recent = deque(
            (
                Earlier(key, [*map(to_json, it["messages"])], to_json(it.get("tools", [])))
                for key, it in latest
                if it
            ),
            _RECENT,
        )
        self.lock = threading.Lock()


class OwnCall:
    def __init__(
        self,
        calling: Calling,
        chat: Any,
        messages: Sequence[BaseMessage],
        options: Mapping[str, Any],
    ) -> None:
        self._calling, self._context = calling, calling.context
        settings = self._context.settings.models
        identity = described(chat, settings)
        bound = {n: plain(options[n]) for n in _RECORDED_OPTIONS if options.get(n) is not None}
        identity = identity.with_settings(**bound)
        self._model, self._messages = Model(identity, settings), [*map(_as_stored, messages)]
        self._identities = [*map(to_json, self._messages)]
        offered = plain(list(options.get("tools") or ()))
        self._tools = to_json([it if isinstance(it, dict) else {"tool": it} for it in offered])
        self._schema = _schema_of(options.get("response_format") or options.get("format"))
        self._site = Site.here(self._context)
        content = digest(b"\n".join([*self._identities, self._tools]))
        asked = [identity.name, identity.settings, self._schema, content]
        self._first_key = self._site.key(self._context, "model", asked)

    async def result(self, send: Callable[[], Awaitable[ChatResult]]) -> ChatResult:
        async def work() -> ChatResult:
            if isinstance(entry := await self._begin(), dict):
                return self._stand_in(entry)
            try:
                result = await send()
            except Exception as error:
                raise await self._failed(entry, error) from None
            await self._replied(entry, result)
            return result

        with self._calling.halting():
            return await self._calling.to_its_end(self._first_key, work, acts=False)

    async def chunks(self, following: Callable[[], Awaitable[Any]]) -> AsyncGenerator[Any, None]:
        """Yield what `following()` gives until it gives None, or else the recorded chunks."""
        with self._calling.halting():
            entry = await self._begin()
        if isinstance(entry, dict):
            for chunk in _cut(self._stand_in(entry).generations[0].message, entry["cuts"]):
                yield chunk
            return
        got: list[Any] = []
        with suppress(GeneratorExit):  # The caller has had enough. What it got is the reply.
            while True:
                try:
                    chunk = await following()
                except Exception as error:
                    with self._calling.halting():
                        raise await self._failed(entry, error) from None
                if chunk is None:
                    break
                got.append(chunk.model_copy())
                yield chunk
        reply = ChatResult(generations=[ChatGeneration(message=add_ai_message_chunks(*got))])
        with self._calling.halting():
            await self._replied(entry, reply, cuts=[len(each.content) for each in got])

    async def _begin(self) -> dict[str, Any] | LedgerEntry:
        """Return the recorded result, or else the entry of an attempt that may now be sent."""
        context, calling = self._context, self._calling
        if (record := context.executor.cache.get(_RunRecord)) is None:
            entries = await calling.read(lambda tx: ledger.of_kinds(tx, context.run.id, "model"))
            record = context.cached(_RunRecord, partial(_RunRecord, entries))
        self._record: _RunRecord = record
        keys = (context.key(self._first_key, number) for number in itertools.count(1))
        earlier = [
            record.entries[key] for key in itertools.takewhile(record.entries.__contains__, keys)
        ]
        if earlier and (result := await self._standing(earlier[-1])):
            return result
        calling.heed_stops()
        require_no_refusal(context)
        if context.ledger.is_closed:
            whole = {"messages": self._messages, "tools": json.loads(self._tools)}
            context.ledger.admit(context.position, "model", to_json(self._request(whole)))
        spending = await Spending.of(context, calling.read)
        # What acts on the world cannot stop halfway, so the run's next call meets the budget.
        if not (context.in_effect or (context.tool and context.tool.acts)):
            require_budget(context, self._model, spending.usage)
        attempt = len(earlier) + 1
        new = Earlier(context.key(self._first_key, attempt), self._identities, self._tools)
        with record.lock:
            stored = continuing.continued(new, reversed(record.recent), self._messages.__getitem__)
        request = to_json(self._request(stored)).decode()
        entry = LedgerEntry(
            new.key, str(context.position), "model", "started", attempt, request=request
        )
        # Write first, so that all that is sent is on record and a stale worker pays nothing.
        await self._write(entry)
        with record.lock:
            record.recent.append(new)
        self._spending, self._began = spending, time.monotonic()
        return entry

    async def _standing(self, entry: LedgerEntry) -> dict[str, Any] | None:
        """Return the last attempt's reply or raise its exception, unless it is due again."""
        context, calling = self._context, self._calling
        context.ledger.note_use(entry.key)
        result: dict[str, Any] = json.loads(entry.result or "{}")
        if "raised" in result and not await calling.is_due_again(entry.key, result):
            raise calling.raised_again(entry.key, result)
        if "generations" not in result or context.ledger.is_closed:
            return result if "generations" in result else None
        last = context.trail.last_reply
        if entry.status != "done" or entry.key in context.ledger.set_aside:
            return None
        if self._site.attempt > 2 and last and last.key == entry.key:
            replies.set_aside(context, entry)  # A task inside the node has failed on it twice.
            return None
        context.trail.last_reply = entry
        return result

    def _request(self, stored: dict[str, Any]) -> dict[str, Any]:
        head = {"by": "node", "about": None, "model": self._model.identity.model_dump()}
        return (
            head | stored | {"may_call_tools": self._tools != b"[]", "output_schema": self._schema}
        )

    def _stand_in(self, result: dict[str, Any]) -> ChatResult:
        generations, output = self._context.codec.decode([result["generations"], result["output"]])
        decoded = [ChatGeneration(message=it, generation_info=info) for it, info in generations]
        return ChatResult(generations=decoded, llm_output=output)

    async def _replied(self, entry: LedgerEntry, result: ChatResult, **more: Any) -> None:
        first = result.generations[0].message if result.generations else AIMessage("")
        answer = first if isinstance(first, AIMessage) else AIMessage(first.content)
        reply = wire.reply_of(self._model, answer, time.monotonic() - self._began, self._tokens)
        codec = self._context.codec
        generations = [
            [self._encoded(it.message), codec.encode(plain(it.generation_info))]
            for it in result.generations
        ]
        more |= {"generations": generations, "output": codec.encode(plain(result.llm_output))}
        path = self._site.path
        if len(path) > 1 and not path[0]:
            more[replies.GRAPH] = path[1]
        self._spending.add(reply.usage)
        entry = replace(entry, status="done", result=to_json(reply.model_dump() | more).decode())
        await self._write(entry)
        trail = self._context.trail
        trail.last_reply = entry
        trail.paid.update((self._context.inside, path[: n + 1]) for n in range(len(path)))

    def _tokens(self) -> int:
        whole = {"messages": self._messages, "tools": json.loads(self._tools)}
        return Request(**self._request(whole)).tokens

    def _encoded(self, message: BaseMessage) -> Any:
        codec = self._context.codec
        with suppress(Unstorable):
            return codec.adopted(message)
        extras = ("content", "additional_kwargs", "response_metadata")
        return codec.adopted(
            message.model_copy(update={n: plain(getattr(message, n)) for n in extras})
        )

    async def _failed(self, entry: LedgerEntry, error: Exception) -> Passing:
        failure = CallFailed(error, time.monotonic() - self._began)
        record = await self._calling.exception_record(entry.key, error)
        result = without_secrets(to_json(record | {"usage": failure.usage.model_dump()}).decode())
        self._spending.add(failure.usage)
        await self._write(replace(entry, status="invalid", result=result, error=str(failure)))
        return Passing(error)

    async def _write(self, entry: LedgerEntry) -> None:
        await self._calling.write(entry)
        self._record.entries[entry.key] = replace(entry, request=None)


def _as_stored(message: BaseMessage) -> dict[str, Any]:
    """Return the fields of a `Message`. This runs for the whole conversation at every turn."""
    kind = getattr(message, "role", None) if message.type == "chat" else message.type
    kind = str(kind).removesuffix("MessageChunk").lower()
    role, content = _ROLES.get(kind, kind), message.content
    stored: dict[str, Any] = {
        "role": role if role in ("system", "assistant", "tool") else "user",
        "text": content if isinstance(content, str) else str(message.text),
    }
    if not isinstance(content, str):
        stored["blocks"] = [*map(_without_made_up_id, plain(content))]
    if isinstance(message, AIMessage) and message.tool_calls:
        stored["tool_calls"] = [
            {"id": call["id"] or "", "name": call["name"], "args": plain(call["args"])}
            for call in message.tool_calls
        ]
    if stored["role"] == "tool":
        stored["tool_call_id"] = getattr(message, "tool_call_id", None)
    return stored


def _without_made_up_id(block: Any) -> Any:
    """LangChain gives content blocks random ids, which no provider is sent."""
    if isinstance(block, dict) and str(block.get("id")).startswith("lc_"):
        return {name: value for name, value in block.items() if name != "id"}
    return block


def _schema_of(form: Any) -> dict[str, Any] | None:
    if isinstance(form, type):
        with suppress(Exception):
            form = form.model_json_schema()  # type: ignore[attr-defined]
    return plain(form) if isinstance(form, dict) else None


def _cut(whole: Any, cuts: list[int]) -> Iterator[AIMessageChunk]:
    """Yield a streamed reply's text in the pieces that it came in. The last has all the rest."""
    start = 0
    for length in cuts[:-1] if isinstance(whole.content, str) else ():
        yield AIMessageChunk(content=whole.content[start : start + length], id=whole.id)
        start += length
    yield whole.model_copy(update={"content": whole.content[start:]})
