"""One call of a tool: making it, storing what came of it, and standing in for it later."""

import json
from collections.abc import Awaitable, Callable
from dataclasses import dataclass, replace
from typing import Any
from uuid import UUID

from langchain_core.messages import ToolMessage
from langchain_core.tools import BaseTool
from langgraph.errors import GraphBubbleUp
from langgraph.types import Command
from pydantic import BaseModel

from paraph.checkpoints.queries import Write
from paraph.engine.calling import Calling, Passing
from paraph.engine.langgraph.sites import is_pause, noting_writes, short_digest, write_again
from paraph.engine.queries.ledger import LedgerEntry
from paraph.engine.tool_slots import request_of, slot_for
from paraph.engine.trail import RunningTool
from paraph.engine.user_code import explain, no_exit
from paraph.errors import InvalidWorkflow
from paraph.state.checking import InvalidState, require_readable
from paraph.state.codec import Unstorable, canonical, plain, to_json
from paraph.state.text import one_line
from paraph.tools.kinds import Declaration

_DATA = (str, int, float, dict, list, tuple, UUID, BaseModel)
"""Other injected values, such as a client or a store, say nothing of what is asked."""


@dataclass
class Invocation:
    """A call as LangChain made it."""

    tool: BaseTool
    given: Any
    """The arguments, with those that were injected, or one text."""
    options: dict[str, Any]
    call: Callable[[Any, dict[str, Any]], Awaitable[Any]]

    @property
    def id(self) -> str | None:
        return self.options.get("tool_call_id")

    @property
    def args(self) -> dict[str, Any]:
        """The arguments that the caller chose, without those that were injected."""
        if isinstance(self.given, dict):
            chosen = self.tool._filter_injected_args(self.given)
            # LangChain takes any argument named `callbacks` for its own.
            is_offered = "callbacks" in self.given and "callbacks" in self.tool.args
            return chosen | {"callbacks": self.given["callbacks"]} if is_offered else chosen
        return {next(iter(self.tool.args), "input"): self.given}

    @property
    def injected(self) -> dict[str, Any]:
        """The arguments that a model is not offered, such as the state."""
        given, chosen = self.given if isinstance(self.given, dict) else {}, self.args
        return {name: value for name, value in given.items() if name not in chosen}

    def says(self, content: Any, *, is_error: bool = False) -> Any:
        """Return a result that did not come from the tool, in the form that its caller expects."""
        if self.id is None:
            return content
        text = (
            content if isinstance(content, str) else json.dumps(plain(content), ensure_ascii=False)
        )
        status = "error" if is_error else "success"
        return ToolMessage(text, tool_call_id=self.id, name=self.tool.name, status=status)


class RecordedCall:
    """What the calls of reading and acting tools share."""

    kind: str

    def __init__(self, calling: Calling, declared: Declaration, invocation: Invocation) -> None:
        self.calling, self.context = calling, calling.context
        self.declared, self.invocation = declared, invocation
        self.name, self.args = invocation.tool.name, invocation.args
        # A call by hand has no id, so only its injected values tell it from another. They may be
        # secrets, which is why the record gets a digest.
        injected = {} if invocation.id else invocation.injected
        data = {name: value for name, value in injected.items() if isinstance(value, _DATA)}
        self.injected = short_digest(plain(data)) if data else None
        what, acts = [self.args, self.injected], declared.kind != "read"
        self.slot = slot_for(self.context, self.name, what, invocation.id, acts=acts)
        calling.request = request_of(self.slot)
        self.key = self.context.key("tool", self.slot)
        self.context.trail.last_reply = None  # The reply is acted on now, so it must stand.

    def entry(self, **more: Any) -> LedgerEntry:
        said = {"tool": self.name, "args": self.args, "id": self.invocation.id, "slot": self.slot}
        unusual = {"injected": self.injected, "inside": self.context.inside}
        said |= {name: value for name, value in unusual.items() if value}
        request = canonical(said | more).decode()
        return LedgerEntry(
            self.key, str(self.context.position), self.kind, "started", request=request
        )

    def admit(self, entry: LedgerEntry) -> None:
        self.context.ledger.admit(self.context.position, self.kind, (entry.request or "").encode())

    async def call(self, given: Any, *, acts: bool) -> tuple[Any, str]:
        """Call the tool. Return its output, and the result for the ledger."""
        invocation, written = self.invocation, list[Write]()
        options = invocation.options | {
            "config": noting_writes(invocation.options.get("config"), written)
        }
        with no_exit(), self.context.changed(inside=self.key, tool=RunningTool(acts)):
            output = self.told(await invocation.call(given, options))
        self.context.trail.heed((self.calling.caller[0], self.key))
        return output, self.stored(output, written)

    def told(self, output: Any) -> Any:
        """Return what the caller gets of the tool's output."""
        return output

    def stored(self, output: Any, written: list[Write]) -> str:
        try:
            require_readable(output, ("result",))
            record = self.context.codec.adopted(
                {"returned": output, "wrote": [*map(list, written)]}
            )
        except (Unstorable, InvalidState) as error:
            # The call has been made all the same, so the caller gets its output.
            record = {"unstorable": str(error)}
            self.context.cached((RecordedCall, self.key), lambda: [output])
        return to_json(record).decode()

    def stand_in(self, entry: LedgerEntry) -> Any:
        """Return what the entry says that the tool returned, or raise what it raised."""
        record = json.loads(entry.result or "{}")
        if "raised" in record:
            raise self.calling.raised_again(self.key, record)
        if "confirmed" in record:
            result = self.context.codec.decode(record["confirmed"])
            if isinstance(result, dict) and result.keys() == {"result"}:
                result = result["result"]
            confirmation = "A person confirmed that this call took effect. Its result is not known."
            return self.invocation.says(confirmation if result is None else result)
        if "returned" not in record:
            for output in self.context.cached((RecordedCall, self.key), list[Any]):
                return output
            raise InvalidWorkflow(
                f"the tool '{self.name}' has run, but the record lacks its result "
                f"({record.get('unstorable', 'it has expired')})"
            )
        record = self.context.codec.decode(record)
        write_again(self.invocation.options.get("config"), [*map(tuple, record["wrote"])])
        return _restored(
            record["returned"], json.loads(entry.request or "{}").get("id"), self.invocation.id
        )

    async def note_exception(self, entry: LedgerEntry, error: Exception) -> LedgerEntry:
        record = await self.calling.exception_record(self.key, error)
        return replace(entry, result=to_json(record).decode(), error=one_line(explain(error)))


class ReadingCall(RecordedCall):
    """A call of a `recorded_tool`. Nothing is stored before it, since it is safe to repeat."""

    kind = "tool"

    async def result(self) -> Any:
        calling, entry = self.calling, self.entry()
        if found := await calling.find(self.key):
            record = json.loads(found.result or "{}")
            is_lost = "returned" not in record and not self.context.ledger.is_closed
            if not (
                await calling.is_due_again(self.key, record) if "raised" in record else is_lost
            ):
                return self.stand_in(found)
            entry = replace(entry, attempt=found.attempt + 1)
        calling.heed_stops()
        self.admit(entry)
        await calling.confirm()
        try:
            output, result = await self.call(self.invocation.given, acts=False)
        except GraphBubbleUp:
            raise
        except Exception as error:
            if not (is_pause(error) or calling.is_dropped):
                await calling.write(
                    replace(await self.note_exception(entry, error), status="invalid")
                )
            raise Passing(error) from None
        if not (calling.is_dropped or (found and found.status == "done")):
            await calling.write(replace(entry, status="done", result=result))
        return output


def _restored(output: Any, old: str | None, new: str | None) -> Any:
    """Return a recorded output as the answer to a call that may have another id."""
    if isinstance(output, ToolMessage) and output.tool_call_id == old and new not in (None, old):
        # With its first id, the message would replace the answer to the first call.
        output.tool_call_id, output.id = str(new), None
    elif isinstance(output, list | tuple | dict):
        for part in output.values() if isinstance(output, dict) else output:
            _restored(part, old, new)
    elif isinstance(output, Command):
        _restored(output.update, old, new)
        if output.graph == Command.PARENT:  # ToolNode compares this by identity.
            object.__setattr__(output, "graph", Command.PARENT)
    return output
