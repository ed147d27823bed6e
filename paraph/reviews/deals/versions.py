"""A deal's next version: which documents it has, and what it keeps of the earlier review."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from typing import Any

from paraph.errors import InvalidInput
from paraph.reviews.contract.sides import party_among, party_in
from paraph.reviews.deals.parts import BY_REQUIREMENT, LISTS_OF_REQUIREMENTS, Part, parts_of
from paraph.reviews.documents.parcels.parcel import File
from paraph.reviews.documents.types import Document
from paraph.reviews.earlier import Earlier
from paraph.reviews.playbooks.schema import Playbook
from paraph.reviews.revisions import Revision
from paraph.reviews.rounds.matching import matched
from paraph.reviews.state import Review
from paraph.reviews.submissions import Submission
from paraph.reviews.workflow.pinned import document_of


@dataclass
class Member:
    """One document of a deal that is being put together."""

    file: File
    playbooks: list[Playbook] = field(default_factory=list)
    party: str | None = None
    """Its name for our side, where the submitter or the earlier version gave one."""
    was: str | None = None
    """Its name in the earlier version, if it was in that."""
    carried_from: str | None = None
    parcels: Sequence[bytes] = ()
    """The e-mail or zip file that it came in, if that was not submitted with this version."""
    dropped: Sequence[str] = ()
    """The playbooks that its earlier version had, and that the submitter has taken from it."""

    @property
    def document(self) -> Document:
        return self.file[1]

    @property
    def name(self) -> str:
        return self.document.name

    def is_held_to(self, playbook: Playbook) -> bool:
        return any(each.name == playbook.name for each in self.playbooks)


def members_of(
    given: Submission, earlier: Earlier | None, leave_out: Sequence[str] = ()
) -> list[Member]:
    """Return the earlier version's documents in their order, and then the new ones.

    One that did not come back is carried over, or the sign-off would no longer cover it.
    """
    pointers = earlier.review.documents if earlier else ()
    if strays := sorted({*leave_out} - {each.name for each in pointers}):
        raise InvalidInput(
            f"{strays[0]!r} cannot be left out, as it is no document of an earlier version. "
            + (f"Name one of {', '.join(p.name for p in pointers)}." if pointers else "")
        )
    fresh = {document.name: (original, document) for original, document in given.files}
    if earlier is None:
        return [Member(file) for file in fresh.values()]
    before = [document_of(each, earlier.read) for each in pointers]
    successors = {old: new for new, old in matched(before, given.documents).items()}
    parts, taken, members = parts_of(earlier.review, earlier.playbook), set(fresh), []
    for index, (pointer, old) in enumerate(zip(pointers, before, strict=True)):
        playbooks = [each.playbook for each in parts if old.name in each.documents]
        party = pointer.party or party_in(before, index, earlier.review.party)
        if old.name in successors:
            if old.name in leave_out:
                raise InvalidInput(
                    f"{old.name} cannot be left out, as {successors[old.name]} is a version of "
                    "it. Submit the deal without that file."
                )
            file = fresh.pop(successors[old.name])
            party = party and party_in([old, file[1]], 1, party)
            members.append(
                Member(
                    file, playbooks, party and (party_among([file[1]], party) or party), old.name
                )
            )
        elif old.name not in leave_out:
            name = old.name
            while name in taken:
                name = f"earlier/{name}"
            taken.add(name)
            file = earlier.read(pointer.sha256), old.model_copy(update={"name": name})
            source = pointer.carried_from or earlier.thread_id
            parcels = [earlier.read(old.parcel.sha256)] if old.parcel else []
            members.append(Member(file, playbooks, party, old.name, source, parcels))
    return members + [Member(file) for file in fresh.values()]


def revision_of(
    earlier: Earlier, review: Review, playbook: Playbook, members: Sequence[Member]
) -> Revision:
    """Compare each part by itself, so that a change to the terms undoes nothing in the DPA."""
    documents = [each.document for each in members]
    whole = earlier.revised_by(documents, playbook, review.party, dossier=True)
    before = {each.playbook.name: each for each in parts_of(earlier.review, earlier.playbook)}
    update: dict[str, Any] = {name: {} for name in BY_REQUIREMENT}
    update |= dict.fromkeys(LISTS_OF_REQUIREMENTS, ())
    for part in parts_of(review, playbook):
        if (old := before.get(part.playbook.name)) is None:
            continue
        own = _revision_of_part(earlier, old, part, members)
        for name in BY_REQUIREMENT:
            update[name] |= {part.id_of(each): v for each, v in getattr(own, name).items()}
        update["left_out"] += tuple(map(part.id_of, own.left_out))
        if own.same_text and not whole.same_text:
            update["same_text_for"] += tuple(map(part.id_of, own.outcomes))
    return whole.model_copy(update=update)


def _revision_of_part(
    earlier: Earlier, old: Part, new: Part, members: Sequence[Member]
) -> Revision:
    # A person may have quoted another of the deal's documents, and that clause must be unchanged.
    corrected = (each for each in old.review.ranked if each.corrected_from)
    cited = {quote.document for f in corrected for quote in (*f.evidence, *f.set_aside)}
    cited -= set(old.documents)
    kept = tuple(p for p in earlier.review.documents if p.name in {*old.documents, *cited})
    documents = [
        m.document for m in members if m.name in new.documents or (m.was and m.was in cited)
    ]
    was = replace(earlier, review=old.review.model_copy(update={"documents": kept}))
    return was.revised_by(documents, new.playbook, new.party, dossier=True)
