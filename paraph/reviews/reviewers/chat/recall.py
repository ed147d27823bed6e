"""What the generator remembers of a dossier's earlier documents.

All of it follows from recorded answers, taken in the playbook's order. So a node that runs again
builds the same prompts, whichever call had finished first.
"""

from collections.abc import Sequence

from paraph.memory import Desk, Working, note, rank
from paraph.nodes import in_node
from paraph.reviews.findings import Assessment
from paraph.reviews.playbooks.schema import Requirement
from paraph.reviews.reviewers.chat.prompts import clipped

_LINE_TOKENS = 90
_MOST_RECALLED = 3


class DossierBlock(Working):
    token_limit = 300

    facts: list[str] = []


class QuestionDesk(Desk[DossierBlock]):
    """One question's copy of the block. Questions run together, and must not see each other's."""

    def __init__(self, block: DossierBlock) -> None:
        super().__init__(block)
        self.written: list[str] = []

    async def add(self, field: str, item: object) -> int:
        moved = await super().add(field, item)
        self.written.append(str(item))
        return moved

    async def set(self, field: str, value: object) -> int:
        before, moved = self.block.facts, await super().set(field, value)
        self.written += [fact for fact in self.block.facts if fact not in before]
        return moved


class Recall:
    def __init__(self) -> None:
        self._desk = Desk(DossierBlock())
        self._facts: dict[str, None] = {}
        self._findings: dict[str, list[str]] = {}

    def desk(self) -> QuestionDesk:
        return QuestionDesk(self._desk.block)

    def about(self, requirement: Requirement, at_hand: str) -> list[str]:
        """Recall a few lines, however many documents came before.

        They are the first finding on the requirement, which later documents amend, and the latest;
        then the facts that have left the working block and are most like the text at hand.
        """
        findings = self._findings.get(requirement.id, [])
        moved = [fact for fact in self._facts if fact not in self._desk.block.facts]
        alike = rank(f"{requirement.statement} {at_hand}", moved, limit=_MOST_RECALLED)
        return [*findings[:1], *findings[1:][-1:], *(moved[index] for index, _ in alike)]

    async def keep(
        self, name: str, requirement: Requirement, assessment: Assessment, facts: Sequence[str]
    ) -> None:
        """Remember a finding and facts. This only adds, so no document can erase an earlier one."""
        name = clipped(name, 30)
        for fact in facts:
            if (line := f"{name}: {clipped(fact, _LINE_TOKENS)}") not in self._facts:
                self._facts[line] = None
                await self._desk.add("facts", line)
        if assessment.reading in ("stated", "contradicted"):
            first = assessment.evidence[0]
            line = (
                f"{name}, {first.place}: {requirement.id} is {assessment.reading}: "
                f"“{clipped(first.quote, _LINE_TOKENS)}”"
            )
            self._findings.setdefault(requirement.id, []).append(line)
            if in_node():
                await note(line, topic=requirement.id, who="generator")
