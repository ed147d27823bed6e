"""What is submitted: the files, and beside them the playbook, the facts and any earlier version."""

import os
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Self

from paraph.effects.webhooks import origin_of
from paraph.engine.engine import Engine
from paraph.errors import InvalidInput, NotFound
from paraph.reviews.contract.sides import parties_described, party_among
from paraph.reviews.documents.characters import safe_name
from paraph.reviews.documents.reading import find_documents, load_file, read_bytes
from paraph.reviews.documents.types import Document
from paraph.reviews.earlier import Earlier
from paraph.reviews.playbooks.kinds import why_doubtful, why_unsuited
from paraph.reviews.playbooks.loading import find_playbook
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
from paraph.reviews.workflow.findings import needs_a_reviewer
from paraph.settings import Settings
from paraph.settings.release import Release
from paraph.state.codec import digest

Upload = tuple[str, bytes]
"""A file's name and content."""
File = tuple[bytes, Document]


class DocumentRefused(InvalidInput):
    """One document cannot be reviewed. The rest of a batch can go on."""


def read_one(file: Path | str | bytes, name: str | None) -> File:
    name = name or ("document" if isinstance(file, bytes) else Path(file).name)
    try:
        original = file if isinstance(file, bytes) else load_file(Path(file))
        return original, read_bytes(original, name)
    except InvalidInput as error:
        raise DocumentRefused(str(error)) from None


def read_dossier(
    given: Path | str | Iterable[Path | str | Upload], name: str | None
) -> tuple[str, list[File]]:
    """Return the dossier's name and files. All must be read, as any could undo a finding."""
    folder, sources = _sources([given] if isinstance(given, Path | str) else given)
    if not sources:
        raise NotFound("The dossier has no documents. Name its files, or another folder.")
    files: dict[str, File] = {}
    faults = []
    for label, source in sources:
        try:
            original, document = read_one(source, label)
        except (InvalidInput, NotFound) as error:
            faults.append(str(error))
            continue
        if document.name in files:
            faults.append(f"Two documents are named {document.name}; rename one.")
        files[document.name] = original, document
    if faults:
        more = f" {len(faults) - 3} more cannot be read." if len(faults) > 3 else ""
        raise InvalidInput(f"The dossier was not reviewed. {' '.join(faults[:3])}{more}")
    return safe_name((name or "").strip() or folder or "dossier"), list(files.values())


def _sources(given: Iterable[Path | str | Upload]) -> tuple[str, list[tuple[str, Path | bytes]]]:
    """Return the name of the folder that holds all the files, and each one's path from there."""
    found: list[Path | Upload] = []
    for each in given:
        if isinstance(each, tuple):
            found.append(each)
        else:
            paths = find_documents([Path(each)])  # a link keeps its own name
            found += (Path(os.path.normpath(path.absolute())) for path in paths)
    folders = [each.parent for each in found if isinstance(each, Path)]
    root = Path(os.path.commonpath(folders) if folders else "")
    return root.name, [
        (each.relative_to(root).as_posix(), each) if isinstance(each, Path) else each
        for each in dict.fromkeys(found)
    ]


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
        policy = find_playbook(playbook, engine.settings.home, tenant)
        known = earlier.review.facts if earlier else {}
        inherited = {f.id: known[f.id] for f in policy.facts if known.get(f.id) in f.values}
        facts = inherited | validate_facts(policy, facts or {})
        return cls(policy, facts, earlier, force, _party_name(party))

    def side_in(self, documents: Sequence[Document]) -> str | None:
        """Return the documents' name for the side that we are. Raise if it is none of theirs."""
        given = self.party or (self.earlier.party_in(documents) if self.earlier else None)
        if given is None:
            return None
        if name := party_among(documents, given):
            return name
        where = documents[0].name if len(documents) == 1 else "these documents"
        raise DocumentRefused(
            f"{given!r} is not a party to {where}. The parties found are "
            f"{parties_described(documents)}. Name one of them as our side (--party)."
        )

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
        if all(why_unsuited(document, self.playbook) for document in documents):
            return why_unsuited(documents[0], self.playbook)
        return None


def _party_name(given: str | None) -> str | None:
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
    doubts = [why_doubtful(document, playbook) for _, document in files]
    for (original, document), doubt in zip(files, doubts, strict=True):
        # The text is stored without the file's name, so that a renamed copy is stored once.
        text = document.model_copy(update={"name": ""}).model_dump_json().encode()
        contents += [original, text]
        pointers.append(
            DocumentRef(
                name=document.name,
                sha256=document.sha256,
                text_sha256=digest(text),
                format=document.format,
                warnings=(*([doubt] if doubt and all(doubts) else []), *document.warnings),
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
