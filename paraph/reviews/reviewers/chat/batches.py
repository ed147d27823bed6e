"""Many questions in each call, after the whole text. Each answer stands or falls by itself."""

import asyncio
import json
import math
from collections import defaultdict
from collections.abc import Awaitable, Callable, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from typing import Any, Generic, TypeVar

from pydantic import ValidationError

from paraph.models import Answer, Model, NoAnswer, count_tokens
from paraph.reviews.reviewers.chat import prompts
from paraph.reviews.reviewers.chat.prompts import BatchReply, Named

T = TypeVar("T", bound=Named)

SMALL_ROOM = 8000
"""The default of `prompt_tokens`. A local model with no more room is taken for a small one."""
_MOST_QUESTIONS, _MOST_FOR_A_SMALL_MODEL = 32, 8
_USUAL_REPLY_LIMIT, _ANSWER_TOKENS = 4000, 125
_ROUNDS = 3


@dataclass(frozen=True)
class Question:
    id: str
    text: str
    data: Mapping[str, Sequence[str]] = field(default_factory=dict)
    """Lines for the prompt's data, by name. A line that several questions have is sent once."""


Batch = Sequence[Question]


def takes_batches(model: Model) -> bool:
    """Whether to ask in batches. A test's script has a reply for each question, in order.

    So a scripted model is asked singly, unless the test has raised `prompt_tokens`.
    """
    identity = model.identity
    return identity.provider != "scripted" or identity.prompt_tokens > SMALL_ROOM


def batch_size(model: Model) -> int:
    """Return how many questions the model can answer in one reply."""
    limit = model.identity.reply_limit or _USUAL_REPLY_LIMIT
    small = model.identity.context_room <= SMALL_ROOM and not model.identity.hosted
    most = _MOST_FOR_A_SMALL_MODEL if small else _MOST_QUESTIONS
    return max(1, min(most, limit // _ANSWER_TOKENS))


def task_of(batch: Batch) -> str:
    return "\n\n".join(f"Id: {question.id}\n{question.text}" for question in batch)


def data_of(batch: Batch) -> dict[str, str]:
    merged: dict[str, dict[str, None]] = defaultdict(dict)
    for question in batch:
        for name, lines in question.data.items():
            merged[name] |= dict.fromkeys(lines)
    return {name: "\n".join(lines) for name, lines in merged.items() if lines}


def tokens_of(batch: Batch) -> int:
    # Each id is also in the schema, which is sent in the prompt and again to be enforced.
    ids = 2 * count_tokens(json.dumps([question.id for question in batch]))
    return count_tokens(task_of(batch)) + ids + sum(map(count_tokens, data_of(batch).values()))


def packed(questions: Batch, size: int, room: int) -> Iterator[Batch]:
    """Split questions into even batches of at most `room` tokens. Leave out any that is larger."""
    fitting = [question for question in questions if tokens_of([question]) <= room]
    if not fitting:
        return
    even = math.ceil(len(fitting) / math.ceil(len(fitting) / size))
    batch: list[Question] = []
    for question in fitting:
        if len(batch) == even or tokens_of([*batch, question]) > room:
            yield batch
            batch = []
        batch.append(question)
    yield batch


@dataclass
class Batcher(Generic[T]):
    """Gets answers to one model's questions about one document."""

    ask: Callable[[Batch, str], Awaitable["Answer[Any] | NoAnswer"]]
    """Puts a batch to the model, given its task."""
    form: type[T]
    fault: Callable[[T], str | None]
    too_long: bool = False
    """Whether the prompt turned out not to fit the model."""
    refused: set[str] = field(default_factory=set)
    """The ids in the batches that the model or a content filter refused."""

    async def answers(self, questions: Batch, size: int, room: int) -> dict[str, T]:
        """Return the usable answers by id. A question without one is for the caller to ask singly.

        What a reply leaves unanswered is asked again, and in smaller batches if it was cut off.
        """
        found: dict[str, T] = {}
        for attempt in range(_ROUNDS):
            replies = await self._round(list(packed(questions, size, room)), again=attempt > 0)
            known, questions, cut_off = len(found), [], False
            for batch, reply in replies:
                if not isinstance(reply, NoAnswer):
                    found |= self._usable(batch, reply.value)
                elif reply.reason == "cut_off" and len(batch) > 1:
                    size, cut_off = min(size, math.ceil(len(batch) / 2)), True
                else:
                    self.too_long |= reply.reason == "too_long"
                    if reply.reason == "refused":
                        self.refused.update(question.id for question in batch)
                    continue
                questions += [question for question in batch if question.id not in found]
            if attempt and len(found) == known and not cut_off:
                break
        return found

    async def _round(
        self, batches: Sequence[Batch], *, again: bool
    ) -> list[tuple[Batch, "Answer[Any] | NoAnswer"]]:
        async def put(batch: Batch) -> tuple[Batch, "Answer[Any] | NoAnswer"]:
            task = task_of(batch) + f"\n\n{prompts.ASKED_AGAIN}" * again
            return batch, await self.ask(batch, task)

        if not batches:
            return []
        # A provider caches the text only once a request has been through, so the first goes alone.
        first = _, reply = await put(batches[0])
        if isinstance(reply, NoAnswer) and reply.reason in ("too_long", "budget"):
            return [first]
        return [first, *await asyncio.gather(*map(put, batches[1:]))]

    def _usable(self, batch: Batch, reply: BatchReply) -> dict[str, T]:
        """Keep each valid answer to a question of the batch, unless the reply has a rival to it."""
        entries = reply.answers if isinstance(reply.answers, list) else []
        given: dict[str, list[dict[str, Any]]] = defaultdict(list)
        for entry in (each for each in entries if isinstance(each, dict)):
            # Among several questions, an answer without an id could be to any of them.
            name = entry.get("id", batch[0].id if len(batch) == 1 else "")
            given[str(name).strip().casefold()].append(entry)
        usable = {}
        for question in batch:
            candidates = given[question.id]
            if not candidates or any(each != candidates[0] for each in candidates):
                continue
            with suppress(ValidationError):
                answer = self.form.model_validate(candidates[0] | {"id": question.id})
                if self.fault(answer) is None:
                    usable[question.id] = answer
        return usable
