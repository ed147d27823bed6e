"""The check of one chain, against its seals and its rows. The database and a pack both feed it."""

import hashlib
import json
from collections.abc import Callable, Sequence
from datetime import UTC, datetime, timedelta
from typing import Any

from paraph.audit.expectations import Discrepancy, Expectations, Fields, raw
from paraph.audit.seals import SealedHead, name_digest
from paraph.audit.verdicts import Problem, Verdict
from paraph.runs.events import KINDS
from paraph.runs.events.threads import RunErased
from paraph.runs.redactions import Redaction
from paraph.state.codec import digest
from paraph.state.text import one_line

_EPOCH = datetime(1970, 1, 1, tzinfo=UTC)
_MICROSECOND = timedelta(microseconds=1)
_MALFORMED = (ValueError, LookupError, TypeError, AttributeError, OverflowError, RecursionError)


class ChainCheck:
    """Takes the tables in the order of `queries.OF_THREAD`, and keeps the first thing wrong.

    `thread_id` is '' for the tenant's own log.
    """

    def __init__(self, chain: str, thread_id: str, sealed: Sequence[SealedHead]) -> None:
        self.chain, self.thread_id, self.sealed = chain, thread_id, sealed
        self.problem: Problem | None = None
        self.seq, self.hash = 0, b""
        self.erased = False
        self.attachments: list[str] = []
        self._awaited = list(reversed(sealed))
        self._expected = Expectations()
        self._redactions: list[Fields] = []
        self._left: dict[int, Fields] | None = None
        """What redactions left of the events whose content they deleted."""
        self._lacking: Discrepancy | None = None
        """The first event that lacks its content, which only a later erasure excuses."""
        self._ended = False

    def row(self, table: str, row: Fields) -> None:
        if self.problem:
            return
        try:
            if table == "events":
                self._event(row)
            elif table == "redactions":
                self._redactions.append(row)
            else:
                self._table_row(table, row)
        except Discrepancy as wrong:
            self._fail(wrong)
        except _MALFORMED:
            what = f"Event {self.seq + 1}" if table == "events" else f"A row of {table}"
            self._fail(Discrepancy(f"{what} is malformed."))

    def finish(self, intact: Callable[[str], bool]) -> None:
        """`intact` tells whether an attachment is there, with the digest that names it."""
        if self.problem:
            return
        try:
            self._end_of_chain()
            self._expected.missing()
            for sha256 in self.attachments:
                if not intact(sha256):
                    raise Discrepancy(f"The document or attachment {sha256} is changed or missing.")
        except Discrepancy as wrong:
            self._fail(wrong)

    @property
    def unsealed(self) -> int:
        return max(self.seq - (self.sealed[-1].seq if self.sealed else 0), 0)

    def add_to(self, verdict: Verdict) -> None:
        verdict.threads += bool(self.thread_id)
        verdict.events += self.seq
        verdict.unsealed += self.unsealed
        verdict.erased += self.erased
        verdict.redacted += bool(self._redactions) and not self.erased
        verdict.report([self.problem] if self.problem else [])

    def _event(self, row: Fields) -> None:
        seq, kind = self.seq + 1, row["kind"]
        if row["seq"] != seq:
            raise Discrepancy(f"Event {seq} is missing: the next is numbered {row['seq']}.", seq)
        at = datetime.fromisoformat(row["at"])
        link = f"{self.chain} {seq} {(at - _EPOCH) // _MICROSECOND} {kind} {row['digest']}"
        head = hashlib.sha256(self.hash + link.encode()).digest()
        if head.hex() != row["hash"]:
            raise Discrepancy(f"Event {seq} ({kind}) has been changed, moved or added.", seq)
        while self._awaited and self._awaited[-1].seq == seq:
            if (sealed := self._awaited.pop()).hash != row["hash"]:
                raise Discrepancy(
                    f"The log up to event {seq} is not what seal {sealed.seal} signed.", seq
                )
        if row["body"] is None:
            said = self._what_is_left().get(seq)
        else:
            body = raw(row["body"])
            if digest(bytes.fromhex(row["salt"]) + body) != row["digest"]:
                raise Discrepancy(f"The content of event {seq} ({kind}) has been changed.", seq)
            said = json.loads(body)
        if KINDS.get(kind) is RunErased:
            self.erased, self._lacking = True, None
        if said is None:
            lacking = (
                f"The content of event {seq} ({kind}) is gone, and no erasure accounts for it."
            )
            self._lacking = self._lacking or Discrepancy(lacking, seq)
        elif not self._lacking:
            self._expected.event(seq, kind, at, said)
        self.seq, self.hash = seq, head

    def _what_is_left(self) -> dict[int, Fields]:
        """Read the redactions ahead, on trust. Each is checked as an event when its turn comes."""
        if self._left is None:
            self._left = {}
            for row in reversed(self._redactions):  # a later one may have redacted an earlier
                said: Any = (
                    json.loads(raw(row["body"])) if row["body"] else self._left.get(row["seq"])
                )
                for removal in Redaction(**said).removed if said else ():
                    if removal.store.startswith("event_contents") and removal.content is not None:
                        self._left.setdefault(int(removal.at[0]), removal.content)
        return self._left

    def _table_row(self, table: str, row: Fields) -> None:
        self._end_of_chain()
        if table == "runs" and (row["last_event"], row["last_hash"]) != (self.seq, self.hash.hex()):
            raise Discrepancy(
                f"The log ends at event {self.seq}, which is not the event {row['last_event']} "
                "that the run has as its last.",
                self.seq,
            )
        self._expected.row(table, row)
        if table == "run_attachments":
            self.attachments.append(row["sha256"])

    def _end_of_chain(self) -> None:
        if self._ended:
            return
        self._ended = True
        if self._awaited:
            last = self._awaited[0]
            raise Discrepancy(
                f"The log ends at event {self.seq}, but seal {last.seal} signed {last.seq}.",
                self.seq + 1,
            )
        for sealed in self.sealed:
            if sealed.name != name_digest(self.thread_id):
                raise Discrepancy(f"Seal {sealed.seal} signed this log under another thread id.")
        if self._lacking:
            raise self._lacking

    def _fail(self, wrong: Discrepancy) -> None:
        message = one_line(f"{wrong}" if self.thread_id else f"The tenant's own log: {wrong}")
        self.problem = Problem(message=message, thread_id=self.thread_id or None, seq=wrong.seq)
