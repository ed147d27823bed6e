"""The chat reviewer. A model reads the whole text if it has room, and chosen passages if not."""

import asyncio
import json
from collections.abc import Mapping, Sequence
from functools import cached_property
from typing import Any

from paraph.memory import memory_tools
from paraph.models import Answer, Model, NoAnswer, consult, count_tokens
from paraph.nodes import in_node, node_context
from paraph.reviews.documents.types import Document
from paraph.reviews.findings import Assessment, unknown
from paraph.reviews.playbooks.schema import Requirement
from paraph.reviews.reviewers.base import quotes
from paraph.reviews.reviewers.chat import answers, batches, prompts
from paraph.reviews.reviewers.chat.batches import Batch, Batcher, Question
from paraph.reviews.reviewers.chat.excerpts import Excerpts, whole_text
from paraph.reviews.reviewers.chat.prompts import NamedCritique, NamedVerdict
from paraph.reviews.reviewers.chat.recall import QuestionDesk
from paraph.reviews.reviewers.chat.single import (
    TURNS,
    UNCHECKED,
    Claim,
    RetrievalReviewer,
    has_tools,
    passage_room,
)
from paraph.reviews.reviewers.weights import Weights, shipped_files
from paraph.state.codec import digest
from paraph.state.drafts import Objection

_AGREED = "review: agreed readings"
_FRAME_TOKENS, _TOOL_TOKENS, _REPLY_TOKENS = 400, 130, 150
"""Estimated tokens of the schema and tags, of one tool's description, and of a usual reply."""
_BATCH_FRAME_TOKENS, _MEMORY_TOKENS = 1400, 1800
"""The room kept for a batch's instructions and schema, and for memory's tools and their results."""
_LEAST_FOR_QUESTIONS = 300
"""With less room than this beside the text, it would be sent again for every few questions."""
_OBJECTION_TOKENS = 1000
_BLOCKED = "The model or its provider's content filter refused the whole text."


class ChatReviewer(RetrievalReviewer):
    """A reviewer for one execution of a node. With `dossier`, it remembers what it has read.

    `weights`, or else the shipped ones, only choose passages. `party` is the side that we are.
    """

    def __init__(
        self,
        generator: Model,
        critic: Model,
        *,
        dossier: bool = False,
        weights: Weights | None = None,
        party: str | None = None,
    ) -> None:
        files = [weights] if weights else shipped_files()
        super().__init__(generator, critic, files, dossier=dossier, party=party)

    @cached_property
    def identity(self) -> str:
        forms = prompts.Verdict, prompts.Critique, NamedVerdict, NamedCritique
        deciding = [
            [self.generator.identity.digest, self.critic.identity.digest],
            [prompts.VERSION, prompts.GENERATOR, prompts.DOSSIER, prompts.CRITIC, prompts.OBJECTED],
            [prompts.BATCH_GENERATOR, prompts.BATCH_CRITIC, prompts.ASKED_AGAIN, prompts.WHOSE],
            [form.model_json_schema() for form in forms],
            [weights.digest for weights in self._weights],
        ]
        hashed = digest(json.dumps(deciding, sort_keys=True).encode())
        return f"{self.generator.identity.name}:{hashed[:16]}"

    def estimate(self, document: Document, requirements: Sequence[Requirement]) -> int:
        """Estimate the tokens of one draft and its critique, if no tool is called."""
        if not document.passages:
            return 0
        text = _tokens(whole_text(document))
        questions = [Question(each.id, self._question(each)) for each in requirements]
        total = 2 * (batches.tokens_of(questions) + len(questions) * _REPLY_TOKENS)
        roles = [
            (self.generator, self._system, self._remembers, 7),
            (self.critic, prompts.CRITIC, False, 2),
        ]
        for model, system, remembers, tools in roles:
            fixed = count_tokens(system) + _FRAME_TOKENS
            if room := _question_room(model, text, remembers):
                calls = len(list(batches.packed(questions, batches.batch_size(model), room)))
                total += calls * (fixed + text + 5 * _TOOL_TOKENS * remembers)
            else:
                fixed += tools * _TOOL_TOKENS * has_tools(model)
                total += len(questions) * (fixed + min(text, passage_room(model)))
        return total

    @property
    def _remembers(self) -> bool:
        """Whether a batch has memory's tools. Each use resends the text, so only a dossier's do."""
        return self._dossier and has_tools(self.generator)

    async def _draft(
        self,
        document: Document,
        requirements: Sequence[Requirement],
        objections: Sequence[Objection],
        desks: Mapping[str, QuestionDesk],
    ) -> dict[str, Assessment]:
        model, prefix = self.generator, await asyncio.to_thread(whole_text, document)
        text = await asyncio.to_thread(_tokens, prefix)
        if not (room := _question_room(model, text, self._remembers)):
            return await super()._draft(document, requirements, objections, desks)
        excerpts = await asyncio.to_thread(Excerpts, document, passage_room(model))
        orders = {r.id: await asyncio.to_thread(self._likeliest, excerpts, r) for r in requirements}

        async def ask(batch: Batch, task: str) -> "Answer[Any] | NoAnswer":
            data: dict[str, object] = dict(batches.data_of(batch))
            redrafting, tools = "objections" in data, []
            if self._remembers and in_node():
                desk = desks[batch[0].id]
                tools, data["working block"] = memory_tools(desk), desk.render
            answer = await consult(
                model,
                prompts.batch_reply(NamedVerdict, [question.id for question in batch]),
                prefix=prefix,
                system=prompts.BATCH_GENERATOR + prompts.DOSSIER * self._dossier,
                task=task + f"\n\n{prompts.OBJECTED}" * redrafting,
                data=data,
                tools=tools,
                by="generator",
                about=self._about(document, _subject(batch)),
                turns=TURNS,
                repairs=1,
            )
            self.usage["redraft" if redrafting else "draft"] += answer.usage
            return answer

        shown = range(len(document.passages))
        batcher = Batcher(ask, NamedVerdict, lambda each: answers.verdict_fault(each, shown))

        async def together(asked: Sequence[Requirement]) -> dict[str, Assessment]:
            questions = [self._to_draft(excerpts, r, orders[r.id], objections) for r in asked]
            verdicts = await batcher.answers(questions, batches.batch_size(model), room)
            return {
                name: answers.assessment_of(document, each, quotes(document, orders[name][:3]), 1)
                for name, each in verdicts.items()
            }

        found = await together(requirements)
        rest = [each for each in requirements if each.id not in found]
        less = _fallback_room(model, batcher.too_long)
        found |= await self._draft_singly(document, rest, objections, desks, less)
        # A question that passed the filter alone may have done so by lacking the very clause that
        # decides it. If only another question was to blame, the whole text passes now.
        partial = [r for r in rest if r.id in batcher.refused and _is_partial(found[r.id])]
        withheld = {each.id: _withheld(found[each.id]) for each in partial}
        return found | withheld | await together(partial)

    def _to_draft(
        self,
        excerpts: Excerpts,
        requirement: Requirement,
        order: Sequence[int],
        objections: Sequence[Objection],
    ) -> Question:
        lines = []
        for about, label in (None, "every question"), (requirement.id, requirement.id):
            raised = [each for each in objections if each.about == about]
            listed = prompts.objection_lines(raised, _OBJECTION_TOKENS)
            lines += [f"About {label}. {line}" for line in listed]
        data = {
            "sides": prompts.sides(requirement, self._party),
            "from earlier documents": self._recalled(excerpts, requirement, order),
            "objections": lines,
        }
        return Question(requirement.id, self._question(requirement), data)

    async def _critique(self, document: Document, claims: Sequence[Claim]) -> dict[str, list[str]]:
        """Ask only about readings that the critic has not yet agreed with."""
        if not (in_node() and batches.takes_batches(self.critic)):
            return await self._critique_afresh(document, claims)
        keys = {}
        for claim in claims:
            asked = [self.identity, document.sha256, self._to_challenge(document, claim).text]
            keys[claim[0].id] = digest(json.dumps(asked).encode())
        context = node_context()
        agreed: set[str] = context.cached(_AGREED, set)

        async def look_up() -> list[str]:
            return [name for name, key in keys.items() if key in agreed]

        # The cache is gone once the run stops, so a resumed node and a replay go by the record.
        settled = await context.record({_AGREED: keys}, look_up)
        rest = [claim for claim in claims if claim[0].id not in settled]
        raised = await self._critique_afresh(document, rest) if rest else {}
        agreed.update(keys[name] for name, messages in raised.items() if not messages)
        return {name: [] if name in settled else raised[name] for name in keys}

    async def _critique_afresh(
        self, document: Document, claims: Sequence[Claim]
    ) -> dict[str, list[str]]:
        model, prefix = self.critic, await asyncio.to_thread(whole_text, document)
        text = await asyncio.to_thread(_tokens, prefix)
        if not (room := _question_room(model, text, remembers=False)):
            return await super()._critique(document, claims)

        async def ask(batch: Batch, task: str) -> "Answer[Any] | NoAnswer":
            answer = await consult(
                model,
                prompts.batch_reply(NamedCritique, [question.id for question in batch]),
                prefix=prefix,
                system=prompts.BATCH_CRITIC,
                task=task,
                data=batches.data_of(batch),
                by="critic",
                about=self._about(document, _subject(batch)),
                repairs=1,
            )
            self.usage["critique"] += answer.usage
            return answer

        shown = range(len(document.passages))
        batcher = Batcher(ask, NamedCritique, lambda each: answers.critique_fault(each, shown))

        async def together(asked: Sequence[Claim]) -> dict[str, list[str]]:
            questions = [self._to_challenge(document, claim) for claim in asked]
            critiques = await batcher.answers(questions, batches.batch_size(model), room)
            return {
                each.id: answers.objections_in(document, assessment, critiques[each.id])
                for each, assessment in asked
                if each.id in critiques
            }

        raised = await together(claims)
        rest = [claim for claim in claims if claim[0].id not in raised]
        less = _fallback_room(model, batcher.too_long)
        raised |= await self._critique_singly(document, rest, less)
        # As with a draft, agreement on the passages that a filter lets through is not enough.
        partial = [c for c in rest if c[0].id in batcher.refused and not raised[c[0].id]]
        unchecked = {each.id: [f"{UNCHECKED} {_BLOCKED}"] for each, _ in partial}
        return raised | unchecked | await together(partial)

    def _to_challenge(self, document: Document, claim: Claim) -> Question:
        requirement, assessment = claim
        reading = prompts.claim(assessment.reading, answers.cited_in(document, assessment))
        data = {"sides": prompts.sides(requirement, self._party)}
        return Question(requirement.id, f"{self._question(requirement)}\n{reading}", data)


def _tokens(prefix: Mapping[str, str]) -> int:
    return sum(map(count_tokens, prefix.values()))


def _question_room(model: Model, text: int, remembers: bool) -> int:
    """Return the tokens left for questions beside the whole text, or 0 if it is not to be sent."""
    room = model.identity.context_room - text - _BATCH_FRAME_TOKENS - _MEMORY_TOKENS * remembers
    return room if room >= _LEAST_FOR_QUESTIONS and batches.takes_batches(model) else 0


def _fallback_room(model: Model, too_long: bool) -> int:
    """Return the room for a single question's passages, once a batch has left it unanswered."""
    room = passage_room(model)
    # A provider that finds the text too long has shown that `prompt_tokens` is set too high.
    return min(room, batches.SMALL_ROOM // 4) if too_long else room


def _is_partial(assessment: Assessment) -> bool:
    return assessment.reading != "unknown" and assessment.seen < 1


def _withheld(partial: Assessment) -> Assessment:
    said = f"In the passages that it was shown, it read this as {partial.reading}."
    return unknown(
        f"{_BLOCKED} {said} The reading is yours to make.", partial.evidence, seen=partial.seen
    )


def _subject(batch: Batch) -> str:
    return batch[0].id if len(batch) == 1 else f"{len(batch)} requirements"
