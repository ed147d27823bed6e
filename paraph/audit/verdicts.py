"""What a verification found."""

from collections.abc import Iterable
from datetime import datetime

from pydantic import BaseModel, computed_field

from paraph.state.text import counted

MOST_PROBLEMS = 100


class Problem(BaseModel, frozen=True):
    message: str
    thread_id: str | None = None
    seq: int | None = None
    """The event at fault, or the one that a row disagrees with."""

    def described(self) -> str:
        return f"Thread '{self.thread_id}': {self.message}" if self.thread_id else self.message


class Verdict(BaseModel):
    problems: list[Problem] = []
    """The first thing wrong with each chain, and with the seals. At most a hundred."""
    notes: list[str] = []
    """What is in order, but limits what this proves."""
    threads: int = 0
    events: int = 0
    seals: int = 0
    sealed_at: datetime | None = None
    """When the newest seal was made."""
    unsealed: int = 0
    """Events that no seal covers yet."""
    erased: int = 0
    """Threads of which only the chain is left."""
    redacted: int = 0
    """Threads from which retention has taken something, as their logs say."""

    @computed_field  # type: ignore[prop-decorator]
    @property
    def ok(self) -> bool:
        return not self.problems

    def report(self, problems: Iterable[Problem]) -> None:
        for problem in problems:
            if len(self.problems) == MOST_PROBLEMS:
                return
            self.problems.append(problem)

    def described(self) -> str:
        counts = {"event": self.events, "thread": self.threads, "seal": self.seals}
        events, threads, seals = (counted(n, noun) for noun, n in counts.items())
        state = "The record is intact" if self.ok else "The record does not verify"
        return f"{state}: checked {events} in {threads}, against {seals}."

    def caveats(self) -> list[str]:
        tallies = [
            (self.unsealed, "Events not yet sealed, which could still be rewritten unnoticed"),
            (self.erased, "Erased threads, of which only the chain is left"),
            (self.redacted, "Threads with transcripts or quotes removed by retention"),
        ]
        return [f"{what}: {count:,}." for count, what in tallies if count] + self.notes
