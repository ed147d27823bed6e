"""Make a deal's state from its documents, and from what the submitter said of each."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Self

from paraph.errors import InvalidInput
from paraph.reviews.contract.sides import party_among, party_in, takes_a_side
from paraph.reviews.deals.combining import Combined, combined, facts_in_deal, prefix_of
from paraph.reviews.deals.parts import parts_of
from paraph.reviews.deals.suggesting import Suggestion, suggestion_for
from paraph.reviews.deals.versions import Member, members_of, revision_of
from paraph.reviews.documents.types import Document
from paraph.reviews.earlier import Earlier
from paraph.reviews.intake import Case, party_name, pin, required_party
from paraph.reviews.playbooks.schema import Playbook
from paraph.reviews.reviewer_selection import ChosenReviewer
from paraph.reviews.state import Review
from paraph.reviews.state_parts import DocumentRef, PartRef, ReviewerRef
from paraph.reviews.submissions import DocumentRefused, Submission
from paraph.settings import Settings
from paraph.state.codec import digest

Chooser = Callable[[Review, Playbook], ChosenReviewer]
"""Gives the reviewer for a review that lacks only that, and its playbook."""


@dataclass(frozen=True)
class DealCase:
    """What is submitted beside a deal's files. Documents go by their names."""

    offered: Callable[[], Mapping[str, Playbook]]
    """Gives the playbooks that may be suggested."""
    earlier: Earlier | None = None
    playbooks: Mapping[str, Sequence[Playbook]] = field(default_factory=dict)
    accept_suggestions: bool = False
    replacing: Mapping[str, Playbook] = field(default_factory=dict)
    """By the name of an earlier version's playbook, the one that takes its place."""
    leave_out: Sequence[str] = ()
    facts: Mapping[str, str] = field(default_factory=dict)
    party: str | None = None
    parties: Mapping[str, str] = field(default_factory=dict)
    force: bool = False

    @classmethod
    def following(cls, case: Case, offered: Callable[[], Mapping[str, Playbook]]) -> Self:
        """Take a submission that names no playbook for any document as a deal's next version."""
        assert isinstance(case.playbook, Combined)
        before = case.earlier.review.playbook.parts if case.earlier else ()
        if len(before) != len(case.playbook.originals):
            raise InvalidInput("That is a deal's own playbook. Use `start_deal` to start a deal.")
        replacing = {a.name: b for a, b in zip(before, case.playbook.originals, strict=True)}
        return cls(
            offered,
            case.earlier,
            replacing=replacing,
            facts=case.facts,
            party=case.party,
            force=case.force,
        )

    def suggestions(self, given: Submission) -> list[Suggestion]:
        offered = list(self.offered().values())
        members = members_of(given, self.earlier, self.leave_out)
        return [_suggestion(each, offered) for each in members]

    def members(self, given: Submission) -> list[Member]:
        """Return the documents with their playbooks. Raise if a person has yet to choose some."""
        members = members_of(given, self.earlier, self.leave_out)
        names = [each.name for each in members]
        playbooks = {document_named(names, name): v for name, v in self.playbooks.items()}
        parties = {document_named(names, name): party_name(v) for name, v in self.parties.items()}
        if len(playbooks) < len(self.playbooks):
            raise InvalidInput("A document is given playbooks under two names. Give them once.")
        offered, undecided = list(self.offered().values()), []
        by_name = {each.name: each for each in offered}
        for member in members:
            if party := parties.get(member.name):
                member.party = required_party([member.document], party)
            elif self.party:
                member.party = None
            if member.name in playbooks:
                chosen = {each.name: each for each in playbooks[member.name]}
                member.dropped = [p.name for p in member.playbooks if p.name not in chosen]
                member.playbooks = list(chosen.values())
            elif member.was:
                member.playbooks = [self.replacing.get(p.name, p) for p in member.playbooks]
            else:
                suggested = _suggestion(member, offered)
                # A note or a price list that joins a later version needs nobody's confirmation.
                if not self.accept_suggestions and (suggested.playbooks or not self.earlier):
                    undecided.append(suggested.described())
                member.playbooks = [by_name[name] for name in suggested.playbooks]
        if undecided:
            raise DocumentRefused(
                f"The deal was not reviewed, as nobody has confirmed the playbooks of "
                f"{'; '.join(undecided)}. Submit it as a deal, and give each document its "
                "playbooks or accept the suggestions."
            )
        return members

    def pinned(
        self, members: Sequence[Member], name: str, settings: Settings, choose: Chooser
    ) -> tuple[Review, list[bytes], ChosenReviewer]:
        """Return the review's first state, its attachments and its reviewer."""
        playbook = combined(_playbooks_of(members, [*self.playbooks.values()]))
        documents = [each.document for each in members]
        side = self.party and required_party(documents, self.party)
        if side is None and self.earlier and self.earlier.review.party:
            side = self.earlier.party_in(documents)
        files, unchosen = [each.file for each in members], ReviewerRef(identity="")
        review, contents = pin(files, name, playbook, unchosen, settings, side)
        parts, misfits, doubts = [], [], dict[str, list[str]]()
        for original in playbook.originals:
            own = [each.file for each in members if each.is_held_to(original)]
            case = Case(original, {}, None, self.force)
            misfits.append(case.fields([each for _, each in own], dossier=True)["forced"])
            alone, _ = pin(own, name, original, unchosen, settings)
            for pointer in alone.documents:
                doubts.setdefault(pointer.name, []).extend(pointer.warnings)
            contents.append(policy := original.model_dump_json().encode())
            named = original.model_dump(include={"name", "version", "title"})
            parts.append(PartRef(**named, sha256=digest(policy), prefix=prefix_of(original.name)))
        pointers = (
            _pointer(pointer, members, index, side, doubts.get(pointer.name, ()))
            for index, pointer in enumerate(review.documents)
        )
        review = review.model_copy(
            update={
                "documents": tuple(pointers),
                "playbook": review.playbook.model_copy(update={"parts": tuple(parts)}),
                "facts": self._inherited_facts(playbook) | facts_in_deal(playbook, self.facts),
                "forced": " ".join(filter(None, misfits)) or None,
            }
        )
        chosen = choose(review, playbook)
        revises = self.earlier and revision_of(self.earlier, review, playbook, members)
        review = review.model_copy(update={"revises": revises, "reviewer": chosen.pointer})
        return review, contents + [each for m in members for each in m.parcels], chosen

    def _inherited_facts(self, playbook: Combined) -> dict[str, str]:
        if self.earlier is None:
            return {}
        known = {
            f"{prefix_of(part.playbook.name)}.{name}": value
            for part in parts_of(self.earlier.review, self.earlier.playbook)
            for name, value in part.facts.items()
        } | self.earlier.review.facts
        return {f.id: known[f.id] for f in playbook.facts if known.get(f.id) in f.values}


def document_named(names: Sequence[str], given: str) -> str:
    """Find a document by its name, or by a path of which one is the end of the other."""
    if given in names:
        return given
    alike = [each for each in names if each.endswith(f"/{given}") or given.endswith(f"/{each}")]
    if len(alike) != 1:
        fault = "several documents" if alike else "no document"
        raise InvalidInput(f"The deal has {fault} {given!r}. Name one of {', '.join(names)}.")
    return alike[0]


def _suggestion(member: Member, offered: Sequence[Playbook]) -> Suggestion:
    if member.was is None:
        return suggestion_for(member.document, offered)
    reason = f"It is a version of {member.was}, and keeps that document's playbooks."
    if member.carried_from:
        reason = "It did not come back with this version, so it is carried over unchanged."
    names = tuple(each.name for each in member.playbooks)
    return Suggestion(member.name, names, reason, member.was, bool(member.carried_from))


def _playbooks_of(members: Sequence[Member], named: Sequence[Sequence[Playbook]]) -> list[Playbook]:
    """List each playbook once. A version that the submitter named replaces an inherited one."""
    given: dict[str, Playbook] = {}
    for playbook in (each for several in named for each in several):
        if given.setdefault(playbook.name, playbook) != playbook:
            raise InvalidInput(
                f"Two different playbooks are named {playbook.name!r}. Use one, or rename one."
            )
    found: dict[str, Playbook] = {}
    for playbook in (each for member in members for each in member.playbooks):
        found.setdefault(playbook.name, given.get(playbook.name, playbook))
    if not found:
        raise DocumentRefused(
            "No document of the deal has a playbook, so there is nothing to review. "
            "Give a playbook to at least one."
        )
    return list(found.values())


def _pointer(
    pointer: DocumentRef,
    members: Sequence[Member],
    index: int,
    side: str | None,
    doubts: Iterable[str],
) -> DocumentRef:
    member, notices = members[index], []
    if member.carried_from:
        notices.append(
            f"It did not come back with this version, so it is carried over unchanged from "
            f"thread {member.carried_from}. The sign-off covers it."
        )
    if member.dropped:
        notices.append(
            f"Its earlier version was held to {' and '.join(member.dropped)}, and this one is "
            "not. What failed there is not checked here."
        )
    if not member.playbooks:
        notices.append(
            "It is held to no playbook. It is kept for context, and read only for amendments "
            "to the other documents."
        )
    party = _party_in(members, index, side)
    requirements = (each for playbook in member.playbooks for each in playbook.requirements)
    sided = any(takes_a_side(each, party) for each in requirements)
    if party and sided and not party_among([member.document], party):
        notices.append(
            f"Our side, {party}, is not among its parties, so Paraph cannot tell whose a right "
            "is. Check that yourself, or submit the deal with this document's name for us."
        )
    update = {
        "playbooks": tuple(each.name for each in member.playbooks),
        "party": party,
        "carried_from": member.carried_from,
        "warnings": tuple(dict.fromkeys([*notices, *doubts, *pointer.warnings])),
    }
    return pointer.model_copy(update=update)


def _party_in(members: Sequence[Member], index: int, side: str | None) -> str | None:
    """Return a document's name for us. A role is never guessed: a Customer may be a processor."""
    member = members[index]
    given = member.party or party_in([each.document for each in members], index, side)
    if given is None or party_among([member.document], given) is None:
        return given
    # The name must also mean us beside the documents that are read together with this one.
    beside = (
        m.document for m in members if m is not member and any(map(m.is_held_to, member.playbooks))
    )
    documents: list[Document] = [member.document, *beside]
    return party_among(documents, given)
