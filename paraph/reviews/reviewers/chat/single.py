"""One bounded question for each requirement, with the passages that a search chooses for it."""

import asyncio
from collections import defaultdict
from collections.abc import Mapping, Sequence

from langchain_core.tools import BaseTool

from paraph.memory import memory_tools
from paraph.models import Model, NoAnswer, Usage, consult
from paraph.nodes import in_node
from paraph.reviews.documents.types import Document
from paraph.reviews.findings import Assessment, unknown
from paraph.reviews.playbooks.schema import Requirement
from paraph.reviews.reviewers.base import NO_TEXT, quotes
from paraph.reviews.reviewers.chat import answers, prompts, retrieval
from paraph.reviews.reviewers.chat.excerpts import Excerpts, SeenPassages, introduced
from paraph.reviews.reviewers.chat.prompts import Critique, Verdict, clipped
from paraph.reviews.reviewers.chat.recall import QuestionDesk, Recall
from paraph.reviews.reviewers.chat.retrieval import document_tools
from paraph.reviews.reviewers.weights import Weights
from paraph.state.drafts import Objection

Claim = tuple[Requirement, Assessment]

TURNS = 4
UNCHECKED = "The critic could not check this reading."
_LEAST_FOR_TOOLS = 4000
"""In a smaller prompt, tools and their results would crowd out the passages."""


class RetrievalReviewer:
    """The part of the chat reviewer that needs no room for the whole text.

    The first release's reviews read by this class alone, so their requests must not change.
    """

    redrafts = True

    def __init__(
        self,
        generator: Model,
        critic: Model,
        weights: Sequence[Weights],
        *,
        dossier: bool = False,
        party: str | None = None,
    ) -> None:
        self.generator, self.critic = generator, critic
        self.usage: dict[str, Usage] = defaultdict(Usage)
        """What it has spent on each of `draft`, `critique` and `redraft`."""
        self._dossier, self._recall = dossier, Recall()
        self._weights, self._party = weights, party
        self._system = prompts.GENERATOR + prompts.DOSSIER * dossier

    async def read(
        self,
        document: Document,
        requirements: Sequence[Requirement],
        objections: Sequence[Objection] = (),
    ) -> list[Assessment]:
        if not document.passages:
            return [unknown(NO_TEXT, seen=0) for _ in requirements]
        desks = {each.id: self._recall.desk() for each in requirements}
        found = await self._draft(document, requirements, objections, desks)
        for each in requirements if self._dossier else ():
            await self._recall.keep(document.name, each, found[each.id], desks[each.id].written)
        return [found[each.id] for each in requirements]

    async def criticise(self, document: Document, assessed: Sequence[Claim]) -> list[Objection]:
        """Challenge each reading. An `unknown` claims nothing, and goes to a person as it is."""
        claims = [pair for pair in assessed if pair[1].reading != "unknown" and document.passages]
        raised = await self._critique(document, claims) if claims else {}
        return [
            Objection(message=message, about=requirement.id)
            for requirement, _ in claims
            for message in raised[requirement.id]
        ]

    async def _draft(
        self,
        document: Document,
        requirements: Sequence[Requirement],
        objections: Sequence[Objection],
        desks: Mapping[str, QuestionDesk],
    ) -> dict[str, Assessment]:
        room = passage_room(self.generator)
        return await self._draft_singly(document, requirements, objections, desks, room)

    async def _critique(self, document: Document, claims: Sequence[Claim]) -> dict[str, list[str]]:
        """Return the objections to each claim, by requirement."""
        return await self._critique_singly(document, claims, passage_room(self.critic))

    async def _draft_singly(
        self,
        document: Document,
        requirements: Sequence[Requirement],
        objections: Sequence[Objection],
        desks: Mapping[str, QuestionDesk],
        room: int,
    ) -> dict[str, Assessment]:
        excerpts = await asyncio.to_thread(Excerpts, document, room // 3)
        found = await asyncio.gather(
            *(self._assess(excerpts, r, objections, desks[r.id], room) for r in requirements)
        )
        return {each.id: assessment for each, assessment in zip(requirements, found, strict=True)}

    async def _critique_singly(
        self, document: Document, claims: Sequence[Claim], room: int
    ) -> dict[str, list[str]]:
        excerpts = await asyncio.to_thread(Excerpts, document, room // 3)
        raised = await asyncio.gather(*(self._challenge(excerpts, *each, room) for each in claims))
        return {claim[0].id: messages for claim, messages in zip(claims, raised, strict=True)}

    async def _assess(
        self,
        excerpts: Excerpts,
        requirement: Requirement,
        objections: Sequence[Objection],
        desk: QuestionDesk,
        room: int,
    ) -> Assessment:
        document, seen = excerpts.document, SeenPassages(excerpts)
        objections = [each for each in objections if each.about in (None, requirement.id)]
        order = await asyncio.to_thread(self._likeliest, excerpts, requirement)
        wanted = retrieval.in_context(excerpts, order, retrieval.objected_to(excerpts, objections))
        chosen = excerpts.fitting(wanted, room)
        data = self._shown(excerpts, chosen, requirement)
        tools = _tools(self.generator, excerpts, room)
        if tools and in_node():
            tools += memory_tools(desk)
            data["working block"] = desk.render
        if recalled := self._recalled(excerpts, requirement, order):
            data["from earlier documents"] = "\n".join(recalled)
        if objections:
            data["objections"] = "\n".join(prompts.objection_lines(objections, room // 2))
        answer = await consult(
            self.generator,
            Verdict,
            system=self._system,
            task=self._question(requirement) + f"\n\n{prompts.OBJECTED}" * bool(objections),
            data=data,
            tools=tools,
            check=lambda verdict: answers.verdict_fault(verdict, seen.shown),
            watch=seen.watch,
            by="generator",
            about=self._about(document, requirement.id),
            turns=TURNS,
        )
        self.usage["redraft" if objections else "draft"] += answer.usage
        nearest = quotes(document, order[:3])
        if isinstance(answer, NoAnswer):
            return unknown(f"{answer} The reading is yours to make.", nearest, seen=seen.share)
        return answers.assessment_of(document, answer.value, nearest, seen.share)

    async def _challenge(
        self, excerpts: Excerpts, requirement: Requirement, assessment: Assessment, room: int
    ) -> list[str]:
        document, seen = excerpts.document, SeenPassages(excerpts)
        order = await asyncio.to_thread(self._likeliest, excerpts, requirement)
        cited = answers.cited_in(document, assessment)
        # The quotes are shown even where they alone fill the room.
        wanted = retrieval.in_context(excerpts, order, cited)
        chosen = [*cited, *excerpts.fitting(wanted, room)]
        answer = await consult(
            self.critic,
            Critique,
            system=prompts.CRITIC,
            task=f"{self._question(requirement)}\n\n{prompts.claim(assessment.reading, cited)}",
            data=self._shown(excerpts, chosen, requirement),
            tools=_tools(self.critic, excerpts, room),
            check=lambda critique: answers.critique_fault(critique, seen.shown),
            watch=seen.watch,
            by="critic",
            about=self._about(document, requirement.id),
            turns=TURNS,
        )
        self.usage["critique"] += answer.usage
        if isinstance(answer, NoAnswer):
            return [f"{UNCHECKED} {answer}"]
        return answers.objections_in(document, assessment, answer.value)

    def _question(self, requirement: Requirement) -> str:
        return prompts.question(requirement, self._party)

    def _shown(
        self, excerpts: Excerpts, chosen: Sequence[int], requirement: Requirement
    ) -> dict[str, object]:
        data: dict[str, object] = {
            "document": _heading(excerpts, chosen),
            "passages": excerpts.listed(chosen),
        }
        if sides := prompts.sides(requirement, self._party):
            data["sides"] = "\n".join(sides)
        return data

    def _recalled(
        self, excerpts: Excerpts, requirement: Requirement, order: Sequence[int]
    ) -> list[str]:
        at_hand = " ".join(excerpts.texts[index] for index in order[:3])
        return self._recall.about(requirement, at_hand)

    def _likeliest(self, excerpts: Excerpts, requirement: Requirement) -> list[int]:
        found = (w.finder_for(requirement) or w.precedent_for(requirement) for w in self._weights)
        return retrieval.likeliest(excerpts, requirement, next(filter(None, found), None))

    def _about(self, document: Document, subject: str) -> str:
        return f"{subject} in {document.name}" if self._dossier else subject


def passage_room(model: Model) -> int:
    """Return the tokens for the first passages. The rest is for instructions, memory and tools."""
    return model.identity.prompt_tokens // 4


def has_tools(model: Model) -> bool:
    return model.identity.prompt_tokens >= _LEAST_FOR_TOOLS


def _tools(model: Model, excerpts: Excerpts, room: int) -> list[BaseTool]:
    return document_tools(excerpts, room // 2) if has_tools(model) else []


def _heading(excerpts: Excerpts, chosen: Sequence[int]) -> str:
    """Introduce the document. Its opening words tell its kind, and who its parties are."""
    document, count, shown = excerpts.document, len(excerpts.texts), len(set(chosen))
    if shown == count:
        return introduced(document)
    name, opening = clipped(document.name, 40), clipped(document.text[:1000], 100)
    return f"{name}. {shown} of its {count} passages follow. It begins: {opening}"
