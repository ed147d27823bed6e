"""A call of a tool that may change the world. The ledger has the intent before, the result after.

An entry is `started` while its outcome is in doubt, `invalid` if an undeclared tool raised,
`not_sent` if nothing was done, `held` while the tool waits at a gate, and `skipped` in a what-if.
"""

import json
from dataclasses import replace
from datetime import datetime
from typing import Any

from langchain_core.messages import ToolMessage
from langchain_core.tools import ToolException
from langgraph.errors import GraphBubbleUp

from paraph.engine.calling import Passing
from paraph.engine.doubts import cause_of, confirmed, found_unsent, question_key
from paraph.engine.langgraph.sites import Site, is_pause
from paraph.engine.lease import LeaseLost
from paraph.engine.queries import ledger
from paraph.engine.queries.ledger import TOOL_CALL, LedgerEntry
from paraph.engine.tool_gates import Asked, decision_on
from paraph.engine.tool_rules import KnownTool
from paraph.engine.tool_slots import (
    AFRESH,
    GATE,
    abandoned_calls,
    refuse_to_ask_for_ever,
    request_of,
    take_over,
)
from paraph.engine.user_code import explain
from paraph.errors import InvalidWorkflow
from paraph.gates.queries.gates import GateRow
from paraph.gates.tool_calls import Call
from paraph.nodes.effects import RESTORED, NotSent
from paraph.runs import failpoints
from paraph.runs.queries import runs
from paraph.state.codec import canonical, plain
from paraph.state.text import one_line
from paraph.storage.database import Transaction
from paraph.tools.calls import RecordedCall

_WHAT_IF = "this is a what-if"


class ActingCall(RecordedCall):
    kind = TOOL_CALL
    _edits: dict[str, Any] | None = None
    _approval: GateRow | None = None

    async def result(self) -> Any:
        found = self.context.ledger.effects.get(self.key)
        self.context.ledger.note_use(self.key)
        if found and await self._stands(found):
            return self.stand_in(found)
        entry = self.entry(role=self.declared.role)
        if not found and (earlier := await self._made_in_other_words(entry)):
            return self.stand_in(earlier)
        if self.declared.gate:
            self._require_a_way_to_wait()
            known = self._known()
            asked = Asked(Call(self.name, known.with_defaults(self.args)), known)
            # A call that may have acted is settled first, however old its approval is.
            now = await self._clock() if not found or found.status == "not_sent" else None
            row, (call,) = decision_on(self.context, self.slot, [asked], begun=bool(found), now=now)
            if row.outcome != "approve":
                return self._rejected(row.gate.votes[-1].comment)
            self._take(asked.call.args, call.args, known.made_defaults.keys() - set(row.edited))
            entry = replace(self.entry(role=row.gate.role), approvals=(row.id,))
            found, self._approval = found and replace(found, approvals=entry.approvals), row
        if not found:
            self.calling.heed_stops()
        self.admit(entry)
        if self.context.run.forked_from:
            return await self._in_what_if(entry)
        return await self._perform(found or entry, is_fresh=found is None)

    async def _stands(self, entry: LedgerEntry) -> bool:
        """Return whether the entry already says all that will come of this call."""
        record = json.loads(entry.result or "{}")
        if "raised" not in record:
            return entry.status in ("done", "skipped")
        if entry.status == "not_sent":
            return not await self.calling.is_due_again(self.key, record)
        return entry.status == "skipped" or not await self.calling.has_failed_since(record)

    async def _made_in_other_words(self, entry: LedgerEntry) -> LedgerEntry | None:
        """An agent that starts afresh may reword a call that it made. Only a person can tell."""
        context = self.context
        for slot, earlier in abandoned_calls(context, self.name):
            args = json.dumps(json.loads(earlier.request or "{}")["args"], ensure_ascii=False)
            did = "begun a call of it" if earlier.status == "held" else "called it"
            reason = one_line(f"its agent started afresh, and had already {did} with {args}", 300)
            key = f"{AFRESH}{request_of(self.slot)}:{earlier.key}"
            if not self._has_asked(key):
                refuse_to_ask_for_ever(context, self.name)
            row = context.doubts.ask(entry, key, reason)
            if row.outcome == "confirm":
                if earlier.status != "done":
                    await self.calling.write(earlier := confirmed(earlier, row))
                take_over(context, self.name, self.slot, slot)
                return earlier
        return None

    async def _clock(self) -> datetime | None:
        """Return None where no approval can go stale. In a replay the record shows which had."""
        if (
            self.declared.gate
            and self.declared.gate.valid_for
            and not self.context.ledger.is_closed
        ):
            return await self.calling.read(runs.now)
        return None

    async def _has_gone_stale(self) -> bool:
        gate, row = self.declared.gate, self._approval
        return bool(gate and row and gate.is_stale(row, await self._clock()))

    def _known(self) -> KnownTool:
        return KnownTool(self.invocation.tool, self.declared.gate, self.invocation.injected)

    def _require_a_way_to_wait(self) -> None:
        context = self.context
        if Site.here(context).scope.has_own_history:
            raise InvalidWorkflow(
                f"the tool '{self.name}' needs an approval, and its agent keeps a thread in a "
                "checkpointer of its own, which cannot wait for one. Invoke the agent with no "
                "thread_id, and the run stores it"
            )
        is_new = context.gates.find(context.position, f"{GATE}{self.slot}:1") is None
        if is_new and self.calling.repeats_a_stop():  # A retry must not open a second gate.
            self.calling.heed_stops()

    def _rejected(self, comment: str) -> Any:
        said = f"A person rejected this call of `{self.name}`, so it was not made. {comment}"
        if self.invocation.id is None:  # Code would take the text for the tool's own result.
            raise Passing(ToolException(said.strip()))
        return self.invocation.says(said.strip(), is_error=True)

    def _take(self, asked: dict[str, Any], approved: dict[str, Any], made: set[str]) -> None:
        """Call with what was approved. The `made` defaults may differ each time, unedited."""
        made = (made & approved.keys()) - self.args.keys()
        self._edits = {
            name: value
            for name, value in approved.items()
            if name not in made
            and (name not in asked or canonical(value) != canonical(asked[name]))
        }
        if changes := {name: approved[name] for name in made} | self._edits:
            given, self.args = self.invocation.given, self.args | changes
            self.invocation.given = given | changes if isinstance(given, dict) else self.args

    def told(self, output: Any) -> Any:
        """Tell the model of an edit, or it would report its own arguments as what was done."""
        if self._edits and isinstance(output, ToolMessage) and isinstance(output.content, str):
            edits = json.dumps(plain(self._edits), ensure_ascii=False)
            output.content += f"\n\nA person changed these arguments before the call: {edits}"
        return output

    async def _perform(self, entry: LedgerEntry, *, is_fresh: bool) -> Any:
        context = self.context
        while True:
            in_doubt = not is_fresh and entry.status in ("started", "invalid")
            key = question_key(entry)
            # Another attempt may be the first to act, so it too needs an approval that is valid.
            is_stale = in_doubt and await self._has_gone_stale()
            if is_stale or (in_doubt and (not self.declared.idempotent or self._has_asked(key))):
                reason = (
                    f"it raised {entry.error}" if entry.status == "invalid" else cause_of(entry)
                )
                entry, in_doubt = await self._settle(entry, key, reason), False
            if is_stale and entry.status != "done":
                await self.calling.write(replace(found_unsent(entry), result=None))
                return await self.result()
            restored = not self.declared.idempotent and context.doubts.restore_key(
                context.position, self.key
            )
            if restored and entry.status != "done":
                entry = await self._settle(entry, restored, RESTORED)
            if entry.status == "done":
                return self.stand_in(entry)
            attempt = entry.attempt + (not is_fresh)
            entry = replace(entry, status="started", attempt=attempt, result=None, error=None)
            with context.lease.calling(lambda: None):
                entry, output = await self._attempt(entry, in_doubt)
            if entry.status == "done":
                return output
            is_fresh = False

    async def _attempt(self, entry: LedgerEntry, in_doubt: bool) -> tuple[LedgerEntry, Any]:
        """Make the call. Return its entry as `done`, or as in doubt for a person to settle."""
        calling = self.calling
        calling.heed_stops()
        failpoints.reach("effect.before_intent", self.name)
        await calling.write(entry)
        failpoints.reach("effect.before_call", self.name)
        try:
            await calling.confirm()
        except LeaseLost:
            if not in_doubt:
                reason = "the run had ended before the call could begin"
                await calling.write(replace(entry, status="not_sent", error=reason))
            raise
        try:
            output, result = await self.call(self.invocation.given, acts=True)
        except Exception as error:
            return await self._after_exception(entry, error, in_doubt), None
        failpoints.reach("effect.after_call", self.name)
        entry = replace(entry, status="done", result=result)
        await calling.write(entry)
        failpoints.reach("effect.after_record", self.name)
        return entry, output

    async def _after_exception(
        self, entry: LedgerEntry, error: Exception, in_doubt: bool
    ) -> LedgerEntry:
        calling, declared = self.calling, self.declared
        if is_pause(error) and (declared.kind == "undeclared" or declared.idempotent):
            # As in LangGraph, a tool that asks a question runs again from its first line.
            await calling.write(replace(entry, status="held", error="it waits for a person"))
            raise error if isinstance(error, GraphBubbleUp) else Passing(error)
        unsent = isinstance(error, NotSent) and not in_doubt
        if unsent or (declared.kind == "undeclared" and not isinstance(error, GraphBubbleUp)):
            entry = await self.note_exception(entry, error)
            await calling.write(replace(entry, status="not_sent" if unsent else "invalid"))
            raise Passing(error)
        if is_pause(error):
            error = InvalidWorkflow(
                f"the effect tool '{self.name}' stopped halfway to ask a person. "
                "Ask before the call, or make the tool idempotent"
            )
        entry = replace(entry, error=one_line(explain(error)))
        await calling.write(entry)
        # A model that was told of a failure might ask again, and that call would have a new key.
        if declared.idempotent or isinstance(error, GraphBubbleUp | InvalidWorkflow):
            raise error
        return entry

    def _has_asked(self, key: str) -> bool:
        return self.context.gates.find(self.context.position, key) is not None

    async def _settle(self, entry: LedgerEntry, key: str, reason: str) -> LedgerEntry:
        """Return the entry as `done`, or as it was if a person has allowed one more attempt."""
        done, look_up = None, self.declared.look_up
        if look_up and not self._has_asked(key):  # Once a person is asked, the outcome is theirs.
            try:
                args = self._known().as_given(self.args)
                found = await self.calling.user_function(look_up, args, self.key)
            except Exception as error:
                found, reason = None, f"{reason}; looking it up failed too: {explain(error)}"
            if found:
                output = self.invocation.says("The call took effect." if found is True else found)
                done = replace(entry, status="done", result=self.stored(output, []))
        if done is None:
            row = self.context.doubts.ask(entry, key, one_line(reason))
            if row.outcome == "retry":
                return entry
            done = confirmed(entry, row)
        await self.calling.write(done)
        return done

    async def _in_what_if(self, entry: LedgerEntry) -> Any:
        """No tool that may act is called. For an undeclared one, the source's result stands in."""
        entry = replace(entry, status="skipped", error=_WHAT_IF)
        if self.declared.kind == "effect":
            output = self.invocation.says(f"`{self.name}` was not called, because {_WHAT_IF}.")
            entry = replace(entry, result=self.stored(output, []))
        elif source := await self.calling.read(self._in_source):
            request = self.entry(id=json.loads(source.request or "{}")["id"]).request
            reason = f"{_WHAT_IF}, so the result from its source stands in"
            entry = replace(entry, request=request, result=source.result, error=reason)
        else:
            raise InvalidWorkflow(
                f"a what-if never calls the undeclared tool '{self.name}', and the record of its "
                "source has no result for these arguments. Declare it with recorded_tool or "
                "effect_tool"
            )
        await self.calling.write(entry)
        return self.stand_in(entry)

    def _in_source(self, tx: Transaction) -> LedgerEntry | None:
        """Return the source's call with these arguments, at this place if it has one."""
        source, wanted = (
            runs.find(tx, str(self.context.run.forked_from)),
            canonical([self.name, self.args, self.injected]),
        )
        same = [
            (entry, said)
            for entry in (ledger.of_kinds(tx, source.id, TOOL_CALL) if source else ())
            if entry.result and (said := json.loads(entry.request or "{}"))
            if canonical([said["tool"], said["args"], said.get("injected")]) == wanted
        ]
        here = str(self.context.position)
        same.sort(key=lambda pair: (pair[0].position != here, pair[1]["slot"] != self.slot))
        return same[0][0] if same else None
