"""Gives each plain `interrupt()` the answer to its own question.

LangGraph hands out a task's answers in the order of asking, and resumes the graphs that a node
invokes in the order of invoking. Those orders change when a node's branches race, and a question
can change when the node runs again. So we keep LangGraph's answers empty, and go by content.
"""

import secrets
import sys
import threading
from collections import Counter, defaultdict
from contextvars import ContextVar
from types import CodeType
from typing import TYPE_CHECKING, Any, NamedTuple

from langgraph._internal._constants import CONFIG_KEY_TASK_ID
from langgraph._internal._scratchpad import PregelScratchpad
from langgraph.config import get_config
from langgraph.errors import GraphInterrupt
from langgraph.types import Interrupt, interrupt

from paraph.engine.calling import Calling
from paraph.engine.context import running
from paraph.engine.langgraph.tool_requests import ToolRequest
from paraph.errors import InvalidWorkflow
from paraph.gates.queries.gates import GateRequest, GateRow
from paraph.state.checking import require_readable
from paraph.state.codec import digest, plain, typed
from paraph.state.comparing import signable, without_incidentals

if TYPE_CHECKING:
    from paraph.engine.context import NodeContext

answering: ContextVar["Answers"] = ContextVar("paraph_answers")

_MOST_WASTED_ANSWERS = 3


def outermost_scratchpad() -> PregelScratchpad:
    """Return the scratchpad that a task at any depth asks when it has no answer of its own."""
    return PregelScratchpad(
        step=0,
        stop=0,
        call_counter=int,
        interrupt_counter=int,
        subgraph_counter=int,
        resume=[],
        get_null_resume=lambda consume: answering.get().answer(),
    )


class InterruptCall(NamedTuple):
    """One call of `interrupt()`."""

    value: Any
    answer_schema: dict[str, Any] | None
    task_id: str
    """The node's own task, a `@task` that it calls, or a task of a graph that it invokes."""
    place: str = ""
    """In a graph that the node invokes: which call of it, and which of its steps and nodes."""

    @property
    def fingerprint(self) -> str:
        return fingerprint(self.value, self.answer_schema)

    def is_that_of(self, row: GateRow) -> bool:
        if _of_format_1(row):
            shown, asked = row.gate.shows["question"], plain(self.value)
            return fingerprint(shown) == fingerprint(asked)
        return row.key.startswith(f"{self.fingerprint}:")

    def has_asker_of(self, row: GateRow) -> bool:
        """A graph that starts afresh, because its input has changed, gives its tasks new ids."""
        same_place = self.place and row.key.startswith(f"{self.fingerprint}:{self.place}:")
        return row.rules.task_id == self.task_id or bool(same_place)


class Answers:
    """One attempt at a node: the answers that it has taken, and the questions that had none."""

    def __init__(self, context: "NodeContext", task_id: str) -> None:
        self._context, self._task_id = context, task_id
        self.given = context.gates.answered_at(context.position)
        self.last_taken: GateRow | None = None
        self._taken: defaultdict[object, set[str]] = defaultdict(set)
        self._unanswered: dict[str, InterruptCall] = {}
        self._inputs: Counter[str] = Counter()
        self._calls: dict[str, int] = {}
        """The order in which graphs were invoked, by the number in each one's namespace."""
        self._lock = threading.Lock()

    @property
    def numbers_graphs(self) -> bool:
        """False for a node that paused in format 1, whose graphs go by the order of invoking."""
        return not any(map(_of_format_1, self.given))

    @property
    def left_unanswered(self) -> bool:
        return any(each.task_id == self._task_id for each in self._unanswered.values())

    def answer(self) -> Any:
        """Return the answer to the `interrupt()` that is being called, or raise if it has none."""
        call = _variables_of(interrupt.__code__)
        scratchpad, adapter = call["scratchpad"], call["adapter"]
        object.__setattr__(scratchpad, "resume", _NoAnswers())
        schema = adapter.json_schema() if adapter else call["response_schema"]
        question = InterruptCall(
            call["value"], schema, call["conf"][CONFIG_KEY_TASK_ID], self._place()
        )
        self._context.trail.last_reply = None  # A person may be answering about it.
        of_tools = ToolRequest.of(question.value, schema)
        with self._lock:
            # LangGraph makes a new counter for each attempt at a task, and a retry asks afresh.
            while row := self._take(question, attempt=scratchpad.interrupt_counter):
                answer = self._context.codec.decode(row.stored_answer)
                if of_tools is None or of_tools.accepts(answer):
                    return answer
        require_readable(question.value, ("question",))
        if of_tools:
            with Calling(running.get(), blocks=True).halting():
                return of_tools.answer(running.get())
        with self._lock:
            raised = Interrupt(question.value, secrets.token_hex(16), response_schema=schema)
            self._unanswered[raised.id] = question
        raise GraphInterrupt((raised,))

    def gate_for(self, raised: Interrupt[Any]) -> GateRequest:
        context = self._context
        unknown = InterruptCall(raised.value, None, self._task_id)
        question = self._unanswered.get(raised.id, unknown)
        self._refuse_to_ask_for_ever(question)
        value, schema, name = plain(question.value), question.answer_schema, context.position.name
        # A node may ask the same thing twice, and each time has its own gate. But one asking can
        # arrive twice: from a `@task`, and from the node that waits for it.
        asking = raised.id if raised.id in self._unanswered else secrets.token_hex(16)
        return context.request(
            "question",
            f"{question.fingerprint}:{question.place}:{asking[:8]}",
            value if isinstance(value, str) else f"A question from {name}",
            {"question": context.codec.encode(value)},
            rules={"namespace": "", "answer_schema": schema, "task_id": question.task_id},
        )

    def _take(self, question: InterruptCall, attempt: object) -> GateRow | None:
        # A replay's tasks have other ids than the run's, so there the node's tasks share answers.
        by_task = self._context.gates.knows_task_ids
        taken = self._taken[attempt if by_task else None]
        for row in self.given:
            own = question.has_asker_of(row) or not by_task
            if own and row.gate.id not in taken and question.is_that_of(row):
                taken.add(row.gate.id)
                self.last_taken = row
                return row
        return None

    def _refuse_to_ask_for_ever(self, question: InterruptCall) -> None:
        taken = set[str]().union(*self._taken.values())
        wasted = [
            row
            for row in self.given
            if row.gate.id not in taken
            if row.rules.task_id == question.task_id or f":{question.place or '-'}:" in row.key
        ]
        if len(wasted) >= _MOST_WASTED_ANSWERS:
            self._context.gates.voided += wasted
            raise InvalidWorkflow(
                f"its question has changed each time that it ran, so {len(wasted)} answers went "
                "unused. Take whatever varies from the state, or from a recorded read"
            )

    def number_graph(self, given: str) -> int:
        """Number an invoked graph by its nodes and input, however the node orders its calls."""
        with self._lock:
            self._inputs[given] += 1
            number = int(fingerprint(given, self._inputs[given])[:15], 16)
            self._calls[str(number)] = len(self._calls)
        return number

    def renumber(self, first: int, number: int) -> None:
        """Let a graph that begins again keep the answers that it had under its first number."""
        if str(first) in self._calls:
            self._calls[str(number)] = self._calls[str(first)]

    def _place(self) -> str:
        config = get_config()
        number = config["configurable"]["checkpoint_ns"].rpartition("|")[0].rpartition("|")[2]
        if number not in self._calls:
            return ""
        step, path = (config["metadata"][f"langgraph_{name}"] for name in ("step", "path"))
        return fingerprint(self._calls[number], step, path)[:8]


def fingerprint(*values: Any) -> str:
    return digest(signable(without_incidentals(typed(list(values)))))[:32]


def _of_format_1(row: GateRow) -> bool:
    """A gate of format 1 has LangGraph's id for a key, so only its content tells its question."""
    return ":" not in row.key


class _NoAnswers(list[Any]):
    """Keeps nothing, and has the length that `interrupt()` asserts: the number of its call."""

    def __bool__(self) -> bool:
        return False

    def __len__(self) -> int:
        return int(_variables_of(interrupt.__code__).get("idx", 0))

    def append(self, answer: Any) -> None:
        pass


def _variables_of(caller: CodeType) -> dict[str, Any]:
    """Read a calling frame, as LangGraph gives its hooks neither a question nor an input."""
    frame = sys._getframe()
    while frame.f_code is not caller:
        if frame.f_back is None:
            return {}
        frame = frame.f_back
    return frame.f_locals
