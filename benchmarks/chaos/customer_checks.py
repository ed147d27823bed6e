"""What the desk was told, held against what the witness saw of customers and screenings."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from datetime import datetime

from benchmarks.chaos.customers import Case
from benchmarks.chaos.onboarding import COOLING_OFF, EFFECTS, TIMEOUT, undo_of
from benchmarks.chaos.witness import Call

UNFINISHED = "Customers unfinished, or missing a step"
EARLY = "Timers, time-outs or gates that ended early"
SIGNAL = "Signals lost, or taken although refused"
DECISION = "Decisions lost, or counted past the deadline"
BOTH = "Waits or gates that ended in two ways"
TWICE = "Customers' effects or undos sent twice"
NOT_UNDONE = "Effects left standing after a cancel with undo"
WRONGLY_UNDONE = "Undos unasked, out of order, or of nothing"
MISSED, DOUBLED = "Occurrences with no run", "Occurrences with two runs"

_SLACK = 0.01
"""The database's wall clock and the witness's monotonic one may drift apart by this much."""


@dataclass
class Customer:
    """All that is known of one case."""

    case: Case
    status: str | None
    calls: dict[str, list[Call]]
    """By node, oldest first."""

    def first(self, node: str) -> float | None:
        return self.calls[node][0].began if self.calls[node] else None

    def faults(self) -> Iterator[str]:
        yield from self._of_its_end()
        yield from self._of_its_times()
        yield from self._of_its_races()
        yield from self._of_its_undos()

    def _of_its_end(self) -> Iterator[str]:
        cancelled = self.case.was_accepted("cancel")
        steps = [["open"], ["reserve"], ["woken"], ["came", "timed_out"], ["activate", "lapsed"]]
        is_whole = all(any(self.calls[node] for node in either) for either in steps)
        if self.status != ("cancelled" if cancelled else "done") or not (cancelled or is_whole):
            yield UNFINISHED
        for node in (*EFFECTS, *map(undo_of, EFFECTS)):
            keys = [call.key for call in self.calls[node]]
            if len(set(keys) if node == "reserve" else keys) > 1:
                yield TWICE

    def _of_its_times(self) -> Iterator[str]:
        """A wait begins after the node before it has called, so it cannot end sooner than this."""
        case, never = self.case, float("inf")
        timeout = (self.first("woken") or never) + TIMEOUT
        ends = [
            (self.first("woken"), (self.first("tired") or never) + COOLING_OFF),
            (self.first("timed_out"), timeout),
            (self.first("lapsed"), case.gate_due or 0),
        ]
        for act, deadline in (("signal", timeout), ("decide", case.gate_due)):
            reply, cancel = case.replies.get(act), case.replies.get("cancel")
            if reply and not reply.accepted and not (cancel and cancel.asked < reply.heard):
                ends.append((reply.heard, deadline))
        if any(end and end < earliest - _SLACK for end, earliest in ends):
            yield EARLY

    def _of_its_races(self) -> Iterator[str]:
        case, calls = self.case, self.calls
        races = [
            (SIGNAL, "signal", "came", "timed_out"),
            (DECISION, "decide", "activate", "lapsed"),
        ]
        for fault, act, won, lost in races:
            if calls[won] and calls[lost]:
                yield BOTH
            elif calls[lost if case.was_accepted(act) else won]:
                yield fault
        if any(call.key != case.passport for call in calls["came"]):
            yield SIGNAL
        if case.was_accepted("decide") and case.replies["decide"].asked > case.gate_due + _SLACK:
            yield DECISION

    def _of_its_undos(self) -> Iterator[str]:
        acted = [node for node in EFFECTS if self.calls[node]]
        undone = [node for node in EFFECTS if self.calls[undo_of(node)]]
        cancelled = self.case.was_accepted("cancel")
        if cancelled and set(acted) - set(undone):
            yield NOT_UNDONE
        # An effect whose first call arrives after its undo has been left standing too.
        moments = [*map(self.first, acted), *(self.first(undo_of(it)) for it in reversed(undone))]
        if undone and (not cancelled or set(undone) - set(acted) or moments != sorted(moments)):
            yield WRONGLY_UNDONE


def customers(
    cases: Iterable[Case], statuses: Mapping[str, str], calls: Iterable[Call]
) -> list[Customer]:
    by_run = defaultdict(lambda: defaultdict(list))
    for call in sorted(calls, key=lambda call: call.began):
        by_run[call.run][call.node].append(call)
    return [Customer(case, statuses.get(case.name), by_run[case.name]) for case in cases]


def judge_customers(seen: Iterable[Customer]) -> dict[str, set]:
    kinds = UNFINISHED, EARLY, SIGNAL, DECISION, BOTH, TWICE, NOT_UNDONE, WRONGLY_UNDONE
    found = {kind: set() for kind in kinds}
    for customer in seen:
        for fault in customer.faults():
            found[fault].add(customer.case.name)
    return found


def judge_schedules(
    occurrences: set[tuple[str, datetime]], calls: Iterable[Call]
) -> dict[str, set]:
    trails = (call.trail for call in calls if call.node == "screen")
    screened = Counter((name, datetime.fromisoformat(time)) for name, time in trails)
    return {
        MISSED: occurrences - screened.keys(),
        DOUBLED: {occurrence for occurrence, count in screened.items() if count > 1},
    }


def counts(seen: list[Customer]) -> dict[str, int]:
    """Return how often each thing happened, so that a reader can see that the checks had work."""

    def reached(*nodes: str) -> int:
        return sum(bool(customer.calls[node]) for customer in seen for node in nodes)

    told = Counter((act, it.accepted) for each in seen for act, it in each.case.replies.items())
    return {
        "Customers": len(seen),
        "Timers that woke": reached("woken"),
        "Signals accepted": told["signal", True],
        "Signals refused, after a time-out or a cancel": told["signal", False],
        "Waits that timed out": reached("timed_out"),
        "Decisions accepted before the deadline": told["decide", True],
        "Decisions refused, after the deadline or a cancel": told["decide", False],
        "Gates that expired": reached("lapsed"),
        "Cancellations with undo": told["cancel", True],
        "Effects undone": reached(*map(undo_of, EFFECTS)),
    }
