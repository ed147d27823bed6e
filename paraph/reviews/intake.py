"""What is submitted beside the files: the playbook, the facts and any earlier version."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any, Self

from paraph.effects.webhooks import origin_of
from paraph.engine.engine import Engine
from paraph.errors import InvalidInput
from paraph.reviews.contract.sides import parties_described, party_among
from paraph.reviews.deals.combining import Combined, facts_in_deal, replacing_one
from paraph.reviews.documents.parcels.parcel import File
from paraph.reviews.documents.types import Document
from paraph.reviews.earlier import Earlier
from paraph.reviews.library.finding import playbook_for
from paraph.reviews.playbooks.kinds import why_doubtful, why_unsuited
from paraph.reviews.playbooks.schema import Playbook, Requirement, validate_facts
from paraph.reviews.state import Review
from paraph.reviews.state_parts import (
    Destinations,
    DocumentRef,
    EmailRef,
    PlaybookRef,
    ReviewerRef,
    Signing,
    WebhookRef,
)
from paraph.reviews.submissions import DocumentRefused
from paraph.reviews.workflow.findings import needs_a_reviewer
from paraph.settings import Settings
from paraph.settings.release import Release
from paraph.state.codec import digest

_SHORT_MESSAGE = 150
"""In words. An e-mail shorter than this says nothing of what kind its attachments are."""


@dataclass(frozen=True)
class Case:
    playbook: Playbook
    facts: dict[str, str]
    earlier: Earlier | None
    force: bool
    party: str | None = None
    """The side that we are, as the submitter named it."""

    @classmethod
    def of(
        cls,
        engine: Engine,
        tenant: str,
        playbook: Playbook | str | None,
        facts: Mapping[str, str] | None,
        revises: str | None,
        force: bool = False,
        party: str | None = None,
    ) -> Self:
        earlier = None if revises is None else earlier_version(engine, tenant, revises)
        if playbook is None:
            playbook = earlier.playbook if earlier else "nda"
        policy = playbook_for(engine, tenant, playbook)
        if earlier and isinstance(deal := earlier.playbook, Combined):
            policy = replacing_one(deal, policy)
        known = earlier.review.facts if earlier else {}
        inherited = {f.id: known[f.id] for f in policy.facts if known.get(f.id) in f.values}
        if isinstance(policy, Combined):
            facts = facts_in_deal(policy, facts or {})
        facts = inherited | validate_facts(policy, facts or {})
        return cls(policy, facts, earlier, force, party_name(party))

    def side_in(self, documents: Sequence[Document]) -> str | None:
        """Return the documents' name for the side that we are. Raise if it is none of theirs."""
        given = self.party or (self.earlier.party_in(documents) if self.earlier else None)
        return given and required_party(documents, given)

    @property
    def for_the_reviewer(self) -> list[Requirement]:
        return [each for each in self.playbook.requirements if needs_a_reviewer(each, self.facts)]

    def fields(self, documents: Sequence[Document], *, dossier: bool) -> dict[str, Any]:
        """Return the case's fields of the state. Raise if the documents do not suit it."""
        earlier, misfit = self.earlier, self._misfit(documents)
        if misfit and not self.force:
            raise DocumentRefused(f"{misfit} To review it regardless, force it (--force).")
        side = self.side_in(documents)
        return {
            "facts": self.facts,
            "forced": misfit,
            "revises": earlier
            and earlier.revised_by(documents, self.playbook, side, dossier=dossier),
        }

    def _misfit(self, documents: Sequence[Document]) -> str | None:
        """Say why no document suits the playbook. One will do, as an annex may be a price list."""
        documents = _telling(documents)
        if all(why_unsuited(document, self.playbook) for document in documents):
            return why_unsuited(documents[0], self.playbook)
        return None


def required_party(documents: Sequence[Document], given: str) -> str:
    """Return the documents' name for a party. Raise if it is plainly none of theirs."""
    if name := party_among(documents, given):
        return name
    where = documents[0].name if len(documents) == 1 else "these documents"
    raise DocumentRefused(
        f"{given!r} is not a party to {where}. The parties found are "
        f"{parties_described(documents)}. Name one of them as our side (--party)."
    )


def _telling(documents: Sequence[Document]) -> Sequence[Document]:
    """Return the documents that show whether the playbook suits."""
    return [
        each
        for each in documents
        if each.format != "email" or len(each.text.split()) >= _SHORT_MESSAGE
    ] or documents


def party_name(given: str | None) -> str | None:
    """Tidy a party's name. A blank one, as an empty field of a form gives, is none."""
    name = " ".join(given.split()) if isinstance(given, str) else given
    if name is None or name == "":
        return None
    if not (isinstance(name, str) and name.isprintable() and len(name) <= 200):
        raise InvalidInput("Name the party in up to 200 printable characters, as in Customer.")
    return name


def earlier_version(engine: Engine, tenant: str, thread_id: str) -> Earlier:
    earlier = Earlier.find(engine, tenant, thread_id)
    if earlier is None:
        raise InvalidInput(
            f"Thread '{thread_id}' holds no review, or has been erased. "
            "Name the earlier version's thread, or review this one by itself."
        )
    if source := earlier.forked_from:  # its corrections would be carried over
        raise InvalidInput(f"Thread '{thread_id}' is a what-if. Name its source, '{source}'.")
    if not earlier.review.ranked:
        raise InvalidInput(
            f"Thread '{thread_id}' has no findings to compare with. "
            "Let its review finish, or review this version by itself."
        )
    return earlier


def pin(
    files: Sequence[File],
    dossier: str | None,
    playbook: Playbook,
    reviewer: ReviewerRef,
    settings: Settings,
    party: str | None = None,
) -> tuple[Review, list[bytes]]:
    """Return a new review's state, and the attachments of its documents and playbook."""
    policy = playbook.model_dump_json().encode()
    contents, pointers = [policy], []
    # An annex may be a mere list of prices, so one document that suits will do for all.
    doubts = {d.name: why_doubtful(d, playbook) for d in _telling([each for _, each in files])}
    for original, document in files:
        doubt = doubts.get(document.name) if all(doubts.values()) else None
        # The text is stored without the file's name, so that a renamed copy is stored once.
        stored = {"name": "", "unread_explained": document.partly_unread}
        text = document.model_copy(update=stored).model_dump_json().encode()
        contents += [original, text]
        pointers.append(
            DocumentRef(
                name=document.name,
                sha256=document.sha256,
                text_sha256=digest(text),
                format=document.format,
                warnings=(*([doubt] if doubt else []), *document.warnings),
            )
        )
    review = Review(
        documents=tuple(pointers),
        dossier=dossier,
        playbook=PlaybookRef(
            name=playbook.name,
            version=playbook.version,
            title=playbook.title,
            sha256=digest(policy),
            party=party,
        ),
        reviewer=reviewer,
        destinations=_destinations(settings.release),
        signing=Signing(**settings.review.model_dump(include=set(Signing.model_fields))),
    )
    return review, contents


def _destinations(release: Release) -> Destinations:
    email = webhook = None
    if release.email_to:
        if not release.email_from:
            raise InvalidInput("release.email_to needs a sender. Set release.email_from too.")
        email = EmailRef(sender=release.email_from, to=tuple(dict.fromkeys(release.email_to)))
    if url := release.webhook_url:
        webhook = WebhookRef(origin=origin_of(url), url_sha256=digest(url.encode()))
    return Destinations(webhook=webhook, email=email)
