"""Gives each plain `interrupt()` the answer to its own question.

LangGraph hands out a task's answers in the order of asking. That order changes when a node's
branches race, and the question itself can change when the node runs again. So we keep LangGraph's
list of answers empty, and find each answer by what is being asked.
"""

import dataclasses
import secrets
import sys
import threading
from collections import defaultdict
from typing import TYPE_CHECKING, Any, NamedTuple

from langgraph._internal._constants import CONFIG_KEY_TASK_ID
from langgraph._internal._scratchpad import PregelScratchpad
from langgraph.errors import GraphInterrupt
from langgraph.types import Interrupt, interrupt

from paraph.state.checking import require_readable
from paraph.state.codec import canonical, digest, plain, signable, typed
from paraph.state.text import one_line
from paraph.storage.gates import GateRequest, GateRow, Rules

if TYPE_CHECKING:
    from paraph.runtime.context import Context


class Question(NamedTuple):
    """One call of `interrupt()`."""

    value: Any
    answer_schema: dict[str, Any] | None
    task_id: str
    """The node's own task, or one in a graph that the node invokes."""

    @property
    def fingerprint(self) -> str:
        return digest(signable([typed(self.value), plain(self.answer_schema)]))[:32]

    def is_that_of(self, row: GateRow) -> bool:
        fingerprint, marked, _ = row.key.partition(":")
        if marked:
            return fingerprint == self.fingerprint
        # A gate of format 1 has only what it showed.
        return canonical(row.gate.shows["question"]) == canonical(self.value)


class Answers:
    """One attempt at a node: the answers that it has taken, and the questions that had none."""

    def __init__(self, context: "Context", task_id: str) -> None:
        self._context, self._task_id = context, task_id
        self.given = context.drive.gates.answered_at(context.position)
        self.last_taken: GateRow | None = None
        self._taken: defaultdict[object, set[str]] = defaultdict(set)
        self._unanswered: dict[str, Question] = {}
        self._lock = threading.Lock()

    def within(self, scratchpad: PregelScratchpad) -> PregelScratchpad:
        """The task's scratchpad, asking us. Those of the graphs that it invokes defer to it."""
        return dataclasses.replace(scratchpad, get_null_resume=self._answer)

    @property
    def left_unanswered(self) -> bool:
        return any(each.task_id == self._task_id for each in self._unanswered.values())

    def gate_for(self, raised: Interrupt[Any]) -> GateRequest:
        context = self._context
        question = self._unanswered.get(raised.id) or Question(raised.value, None, self._task_id)
        value, name = plain(question.value), context.position.name
        return GateRequest(
            position=str(context.position),
            # A node may ask the same thing twice, and each time has its own gate.
            key=f"{question.fingerprint}:{secrets.token_hex(4)}",
            node=context.position[-1].node,
            kind="question",
            title=one_line(value if isinstance(value, str) else f"A question from {name}"),
            shows={"question": context.drive.program.codec.encode(value)},
            rules=Rules(
                actions=("answer",),
                defined_at=context.position.path,
                answer_schema=question.answer_schema,
                task_id=question.task_id,
            ),
        )

    def _answer(self, consume: bool = False) -> Any:
        call = _interrupt_call()
        scratchpad, adapter = call["scratchpad"], call["adapter"]
        object.__setattr__(scratchpad, "resume", _NoAnswers())
        require_readable(call["value"], ("question",))
        schema = adapter.json_schema() if adapter else call["response_schema"]
        question = Question(call["value"], schema, call["conf"][CONFIG_KEY_TASK_ID])
        # LangGraph makes a new counter for each attempt at a task, and a retry asks afresh.
        attempt = scratchpad.interrupt_counter
        with self._lock:
            if row := self._take(question, attempt):
                return self._context.drive.program.codec.decode(row.stored_answer)
            raised = Interrupt(question.value, secrets.token_hex(16), response_schema=schema)
            self._unanswered[raised.id] = question
        raise GraphInterrupt((raised,))

    def _take(self, question: Question, attempt: object) -> GateRow | None:
        # A replay's tasks have other ids than the run's, so there the node's tasks share answers.
        by_task = self._context.drive.gates.knows_task_ids
        taken = self._taken[attempt if by_task else None]
        for row in self.given:
            own = row.rules.task_id == question.task_id or not by_task
            if own and row.gate.id not in taken and question.is_that_of(row):
                taken.add(row.gate.id)
                self.last_taken = row
                return row
        return None


class _NoAnswers(list[Any]):
    """Keeps nothing, and has the length that `interrupt()` asserts: the number of its call."""

    def __bool__(self) -> bool:
        return False

    def __len__(self) -> int:
        return int(_interrupt_call().get("idx", 0))

    def append(self, answer: Any) -> None:
        pass


def _interrupt_call() -> dict[str, Any]:
    """The variables of the `interrupt()` that has called us. It does not pass on its question."""
    frame = sys._getframe()
    while frame.f_code is not interrupt.__code__:
        if frame.f_back is None:
            return {}
        frame = frame.f_back
    return frame.f_locals
