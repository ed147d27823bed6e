"""One bounded question for each requirement. The model cites numbers, and the code quotes."""

import asyncio
import json
from collections import defaultdict
from collections.abc import Sequence
from functools import cached_property

from langchain_core.tools import BaseTool

from paraph.memory import memory_tools
from paraph.models import Model, NoAnswer, Usage, consult, count_tokens
from paraph.nodes import in_node
from paraph.reviews.documents.types import Document
from paraph.reviews.findings import Assessment, Evidence, unknown
from paraph.reviews.playbooks.schema import Requirement
from paraph.reviews.reviewers.base import NO_TEXT, PARTLY_UNREAD, cite, passages_under, quotes
from paraph.reviews.reviewers.chat import prompts, retrieval
from paraph.reviews.reviewers.chat.excerpts import Excerpts, SeenPassages
from paraph.reviews.reviewers.chat.prompts import Challenge, Critique, Verdict, clipped
from paraph.reviews.reviewers.chat.recall import QuestionDesk, Recall
from paraph.reviews.reviewers.chat.retrieval import document_tools
from paraph.reviews.reviewers.weights import Weights, shipped_files
from paraph.state.codec import digest
from paraph.state.drafts import Objection
from paraph.state.text import one_line

_TURNS = 4
_LEAST_FOR_TOOLS = 4000
"""In a smaller prompt, tools and their results would crowd out the passages."""
_FRAME_TOKENS, _TOOL_TOKENS, _REPLY_TOKENS = 400, 130, 150
"""Estimated tokens of the schema and tags, of one tool's description, and of a usual reply."""


class ChatReviewer:
    """A reviewer for one execution of a node. With `dossier`, it remembers what it has read.

    `weights`, or else the shipped ones, only choose which passages are shown first.
    """

    redrafts = True

    def __init__(
        self,
        generator: Model,
        critic: Model,
        *,
        dossier: bool = False,
        weights: Weights | None = None,
    ) -> None:
        self.generator, self.critic = generator, critic
        self.usage: dict[str, Usage] = defaultdict(Usage)
        """What it has spent on each of `draft`, `critique` and `redraft`."""
        self._dossier, self._recall = dossier, Recall()
        self._weights = [weights] if weights else shipped_files()
        self._system = prompts.GENERATOR + prompts.DOSSIER * dossier

    @cached_property
    def identity(self) -> str:
        deciding = [
            [self.generator.identity.digest, self.critic.identity.digest],
            [prompts.VERSION, prompts.GENERATOR, prompts.DOSSIER, prompts.CRITIC, prompts.OBJECTED],
            [Verdict.model_json_schema(), Critique.model_json_schema()],
            [weights.digest for weights in self._weights],
        ]
        hashed = digest(json.dumps(deciding, sort_keys=True).encode())
        return f"{self.generator.identity.name}:{hashed[:16]}"

    def estimate(self, document: Document, requirements: Sequence[Requirement]) -> int:
        """Estimate the tokens of one draft and its critique, if no tool is called."""
        if not document.passages:
            return 0
        whole = count_tokens(" ".join(document.text.split())) + 8 * len(document.passages)
        questions = sum(count_tokens(prompts.question(each)) for each in requirements)
        total = 0
        roles = (self.generator, self._system, 7), (self.critic, prompts.CRITIC, 2)
        for model, system, tools in roles:
            fixed = count_tokens(system) + _FRAME_TOKENS + _REPLY_TOKENS
            fixed += tools * _TOOL_TOKENS * _has_tools(model)
            total += questions + len(requirements) * (fixed + min(whole, _room(model)))
        return total

    async def read(
        self,
        document: Document,
        requirements: Sequence[Requirement],
        objections: Sequence[Objection] = (),
    ) -> list[Assessment]:
        if not document.passages:
            return [unknown(NO_TEXT, seen=0) for _ in requirements]
        excerpts = await asyncio.to_thread(Excerpts, document, _room(self.generator) // 3)
        desks = [self._recall.desk() for _ in requirements]
        questions = zip(requirements, desks, strict=True)
        assessments = await asyncio.gather(
            *(self._assess(excerpts, each, objections, desk) for each, desk in questions)
        )
        if self._dossier:
            for requirement, assessment, desk in zip(requirements, assessments, desks, strict=True):
                await self._recall.keep(document.name, requirement, assessment, desk.written)
        return assessments

    async def criticise(
        self, document: Document, assessed: Sequence[tuple[Requirement, Assessment]]
    ) -> list[Objection]:
        """Challenge each reading. An `unknown` claims nothing, and goes to a person as it is."""
        claims = [pair for pair in assessed if pair[1].reading != "unknown" and document.passages]
        excerpts = await asyncio.to_thread(Excerpts, document, _room(self.critic) // 3)
        raised = await asyncio.gather(*(self._challenge(excerpts, *claim) for claim in claims))
        return [objection for objections in raised for objection in objections]

    async def _assess(
        self,
        excerpts: Excerpts,
        requirement: Requirement,
        objections: Sequence[Objection],
        desk: QuestionDesk,
    ) -> Assessment:
        document, room, seen = excerpts.document, _room(self.generator), SeenPassages(excerpts)
        objections = [each for each in objections if each.about in (None, requirement.id)]
        order = await asyncio.to_thread(self._likeliest, excerpts, requirement)
        wanted = retrieval.in_context(excerpts, order, retrieval.objected_to(excerpts, objections))
        chosen = excerpts.fitting(wanted, room)
        data: dict[str, object] = {
            "document": _heading(excerpts, chosen),
            "passages": excerpts.listed(chosen),
        }
        tools = _tools(self.generator, excerpts)
        if tools and in_node():
            tools += memory_tools(desk)
            data["working block"] = desk.render
        at_hand = " ".join(excerpts.texts[index] for index in order[:3])
        if recalled := self._recall.about(requirement, at_hand):
            data["from earlier documents"] = "\n".join(recalled)
        if objections:
            data["objections"] = _objections(objections, room // 2)
        answer = await consult(
            self.generator,
            Verdict,
            system=self._system,
            task=prompts.question(requirement) + f"\n\n{prompts.OBJECTED}" * bool(objections),
            data=data,
            tools=tools,
            check=lambda verdict: _verdict_fault(verdict, seen),
            watch=seen.watch,
            by="generator",
            about=self._about(document, requirement),
            turns=_TURNS,
        )
        self.usage["redraft" if objections else "draft"] += answer.usage
        nearest = quotes(document, order[:3])
        if isinstance(answer, NoAnswer):
            return unknown(f"{answer} The reading is yours to make.", nearest, seen=seen.share)
        return _assessment(document, answer.value, nearest, seen.share)

    async def _challenge(
        self, excerpts: Excerpts, requirement: Requirement, assessment: Assessment
    ) -> list[Objection]:
        document, seen = excerpts.document, SeenPassages(excerpts)
        order = await asyncio.to_thread(self._likeliest, excerpts, requirement)
        cited = [i for quote in assessment.evidence for i in passages_under(document, quote)]
        # The quotes are shown even where they alone fill the room.
        wanted = retrieval.in_context(excerpts, order, cited)
        chosen = [*cited, *excerpts.fitting(wanted, _room(self.critic))]
        evidence = f"Its quotes are the passages {cited}." if cited else "It has no quotes."
        answer = await consult(
            self.critic,
            Critique,
            system=prompts.CRITIC,
            task=f"{prompts.question(requirement)}\n\n"
            f"The reading to attack: {assessment.reading}. {evidence}",
            data={"document": _heading(excerpts, chosen), "passages": excerpts.listed(chosen)},
            tools=_tools(self.critic, excerpts),
            check=lambda critique: _critique_fault(critique, seen),
            watch=seen.watch,
            by="critic",
            about=self._about(document, requirement),
            turns=_TURNS,
        )
        self.usage["critique"] += answer.usage
        if isinstance(answer, NoAnswer):
            messages = [f"The critic could not check this reading. {answer}"]
        else:
            messages = [_worded(document, assessment, each) for each in answer.value.objections]
        return [Objection(message=message, about=requirement.id) for message in messages]

    def _likeliest(self, excerpts: Excerpts, requirement: Requirement) -> list[int]:
        found = (w.finder_for(requirement) or w.precedent_for(requirement) for w in self._weights)
        return retrieval.likeliest(excerpts, requirement, next(filter(None, found), None))

    def _about(self, document: Document, requirement: Requirement) -> str:
        return f"{requirement.id} in {document.name}" if self._dossier else requirement.id


def _room(model: Model) -> int:
    """Return the tokens for the first passages. The rest is for instructions, memory and tools."""
    return model.identity.prompt_tokens // 4


def _has_tools(model: Model) -> bool:
    return model.identity.prompt_tokens >= _LEAST_FOR_TOOLS


def _tools(model: Model, excerpts: Excerpts) -> list[BaseTool]:
    return document_tools(excerpts, _room(model) // 2) if _has_tools(model) else []


def _heading(excerpts: Excerpts, chosen: Sequence[int]) -> str:
    """Introduce the document. Its opening words tell its kind, and who its parties are."""
    document, count, shown = excerpts.document, len(excerpts.texts), len(set(chosen))
    name = clipped(document.name, 40)
    if shown == count:
        return f"{name}. All of its passages follow."
    opening = clipped(document.text[:1000], 100)
    return f"{name}. {shown} of its {count} passages follow. It begins: {opening}"


def _objections(objections: Sequence[Objection], room: int) -> str:
    """List the objections. A person's come first, and are the last to be left out."""
    kept = sorted(objections, key=lambda objection: objection.by != "person")[:6]
    return "\n".join(f"By {o.by}: {clipped(o.message, room // len(kept))}" for o in kept)


def _verdict_fault(verdict: Verdict, seen: SeenPassages) -> str | None:
    if verdict.reading in ("stated", "contradicted") and not verdict.passages:
        return f"A reading of {verdict.reading} needs the number of at least one passage."
    return seen.fault(verdict.passages)


def _critique_fault(critique: Critique, seen: SeenPassages) -> str | None:
    if not all(each.message.strip() for each in critique.objections):
        return "Each objection needs a message."
    return seen.fault(index for each in critique.objections for index in each.passages)


def _assessment(
    document: Document, verdict: Verdict, nearest: tuple[Evidence, ...], seen: float
) -> Assessment:
    rationale, evidence = one_line(verdict.rationale, 1500), quotes(document, verdict.passages)
    if verdict.reading == "unknown":
        return unknown(rationale or "The model could not tell.", evidence or nearest, seen=seen)
    if verdict.reading == "absent":
        if document.partly_unread:
            return unknown(PARTLY_UNREAD, nearest, seen=seen)
        share = "all" if seen == 1 else "under 1%" if seen < 0.01 else f"{int(seen * 100)}%"
        rationale, evidence = f"{rationale} The model saw {share} of the text.".strip(), ()
    return Assessment(
        reading=verdict.reading,
        confidence=verdict.confidence,
        rationale=rationale,
        evidence=evidence,
        seen=seen,
    )


def _worded(document: Document, assessment: Assessment, challenge: Challenge) -> str:
    """Word an objection in full: a person reads it, and the next draft finds passages by it."""
    places = "; ".join(cite(document, index) for index in dict.fromkeys(challenge.passages))
    message = f"Against {assessment.reading} ({challenge.kind}): {one_line(challenge.message, 600)}"
    return f"{message} See {places}." if places else message
