"""What the witness and the office saw, held against what the database has in the end.

Each check returns the runs, or the gates, at fault.
"""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping
from dataclasses import dataclass

from benchmarks.chaos.witness import Call
from benchmarks.chaos.workflows import CALL_TIMEOUT, THINKERS

FORKS = """
select distinct thread_id from {schema}.checkpoints
group by thread_id, checkpoint_ns, parent_checkpoint_id having count(*) > 1
"""


@dataclass
class Evidence:
    """All that is known of one side's payments."""

    submitted: list[str]
    calls: list[Call]
    trails: dict[str, list[str]]
    """The stored state of each finished payment."""
    booked: list[str]
    forks: list[str]
    """The threads in which a checkpoint has two children."""

    def calls_to(self, node: str) -> list[Call]:
        return [call for call in self.calls if call.node == node]


def _twice(names: Iterable[str]) -> set[str]:
    return {name for name, count in Counter(names).items() if count > 1}


def judge(seen: Evidence) -> dict[str, set[str]]:
    keyed = {(call.run, call.key) for call in seen.calls_to("keyed")}
    keyless = [call.run for call in seen.calls_to("keyless")]
    whole = {
        name
        for name, trail in seen.trails.items()
        if tuple(mark.partition(":")[0] for mark in trail) == THINKERS
    }
    whole &= {name for name, _ in keyed} & set(keyless) & set(seen.booked)
    # A node starts only on committed state. So whatever any node was given, even in a stale
    # worker, must be the beginning of what is stored in the end.
    undone = {
        call.run
        for call in seen.calls
        if call.run in seen.trails and seen.trails[call.run][: len(call.trail)] != call.trail
    }
    return {
        "Runs unfinished, or missing a step or an effect": set(seen.submitted) - whole,
        "Runs that acted on a step which was then lost": undone,
        "Forked histories": set(seen.forks),
        "Effects with a key applied twice": _twice(name for name, _ in keyed),
        "Effects without a key sent twice": _twice(keyless),
        "Database changes applied twice": _twice(seen.booked),
    }


def harmless_repeats(seen: Evidence) -> int:
    keyed = [(call.run, call.key) for call in seen.calls_to("keyed")]
    return len(keyed) - len(set(keyed))


def lost_decisions(acknowledged: list[tuple[str, str]], outcomes: Mapping[str, str]) -> set[str]:
    """A gate that had to be decided twice lost its first decision."""
    missing = {gate for gate, action in acknowledged if outcomes.get(gate) != action}
    return missing | _twice(gate for gate, _ in acknowledged)


def needless_doubts(
    timed_out: Iterable[str], calls: list[Call], frozen: Mapping[int, list[tuple[float, float]]]
) -> set[str]:
    """Return the runs whose call was said to have timed out, though it was answered in good time.

    A worker that was frozen around then could not have heard the answer.
    """
    attempts = defaultdict(list)
    for call in calls:
        attempts[call.run].append(call)

    def was_heard(call: Call) -> bool:
        awake = not any(
            start - CALL_TIMEOUT < call.began < end + CALL_TIMEOUT
            for start, end in frozen.get(call.pid, ())
        )
        return awake and call.answered - call.began < CALL_TIMEOUT / 2

    return {run for run in timed_out if attempts[run] and all(map(was_heard, attempts[run]))}
