"""Make a redline from choices: its changes, its files and its letter. Nothing is stored here."""

from collections.abc import Callable, Collection, Iterator, Sequence
from dataclasses import dataclass, replace
from datetime import datetime
from itertools import chain, count, groupby
from typing import Self

from paraph.errors import InvalidInput
from paraph.reviews.contract.outline import flat
from paraph.reviews.documents.characters import clean
from paraph.reviews.documents.reasons import has_comments
from paraph.reviews.positions import approver_of
from paraph.reviews.redlines.composing import (
    ChoiceRefused,
    Edit,
    checked_text,
    edits_for,
    marked,
)
from paraph.reviews.redlines.files import file_for, stem_of
from paraph.reviews.redlines.internal import Internal
from paraph.reviews.redlines.offers import Reviewed
from paraph.reviews.redlines.types import Choice, Letter, Redline, RedlineFile, without_round
from paraph.reviews.redlines.writing import earlier_authors
from paraph.settings import Settings
from paraph.settings.release import checked_address
from paraph.state.text import counted, one_line
from paraph.wording import names

MESSAGE = "Please find our proposed changes attached. They remain subject to contract."
MOST_CHOICES, MOST_RECIPIENTS = 500, 20


@dataclass(frozen=True)
class Request:
    """All that an officer asks for. What is None is left to a default."""

    choices: Sequence[Choice] = ()
    to: Sequence[str] | None = None
    subject: str | None = None
    message: str | None = None
    author: str | None = None
    as_list: Sequence[str] | None = None

    @classmethod
    def behind(cls, redline: Redline) -> Self:
        """Return the request that would give this redline again."""
        return cls(
            choices=redline.choices,
            to=redline.letter.to,
            subject=redline.letter.subject,
            message=redline.letter.message,
            author=redline.author,
            as_list=[each.document for each in redline.files if each.kind == "list"],
        )

    def over(self, usual: Self) -> Self:
        """Fill in from `usual` what is None, and the choices for the other requirements."""
        if not all(isinstance(each, Choice) for each in self.choices):
            raise InvalidInput("The choices must be a list of `Choice`.")
        named = {each.requirement for each in self.choices}
        rest = [each for each in usual.choices if each.requirement not in named]
        given = {name: value for name, value in vars(self).items() if value is not None}
        return replace(replace(usual, **given), choices=[*self.choices, *rest])


def drafted(
    reviewed: Reviewed,
    request: Request,
    original: Callable[[str], bytes],
    settings: Settings,
    at: datetime,
) -> tuple[Redline, list[bytes]]:
    """Return the state of the redline's run, and the contents of its files."""
    if len(request.choices) > MOST_CHOICES:
        raise InvalidInput(f"A redline takes up to {MOST_CHOICES} choices. Send it in parts.")
    listed = {reviewed.document(name).name for name in request.as_list or ()}
    edits = edits_for(reviewed, request.choices)
    letter = _letter(request, edits, settings)
    author = flat(checked_text(request.author or "", "author's name", 100))
    author = author or settings.review.redline_author
    internal = Internal(reviewed, request.choices)
    _refuse_pasted(internal, edits, letter, author)
    earlier = {
        name: earlier_authors(original(name), reviewed.documents[name])
        for name in {edit.document.name for edit in edits} - listed
    }
    author = _unused(author, {each for authors in earlier.values() for each in authors})
    files: dict[RedlineFile, bytes] = {}
    annotated = []
    for name, own in groupby(edits, key=lambda edit: edit.document.name):
        taken = [each.name for each in files]
        file, files[file] = file_for(
            list(own), original(name), as_list=name in listed, author=author, at=at, taken=taken
        )
        if file.kind == "tracked" and has_comments(reviewed.documents[name].warnings):
            annotated.append(
                f"{name} already had comments when it was uploaded, and they go out with it. "
                "Check that none is an internal note."
            )
        if others := [
            e for e in earlier.get(name, ()) if without_round(e) != without_round(author)
        ]:
            annotated.append(
                f"{name} already had tracked changes by {one_line(names(others), 200)}, and they "
                "go out with it, struck words too. Check that none is an internal draft."
            )
    flags = [
        *_concessions(reviewed, edits),
        *_flags(reviewed, internal, edits, letter, list(files)),
        *annotated,
    ]
    redline = Redline(
        review=reviewed.thread_id,
        name=reviewed.review.name,
        choices=tuple(request.choices),
        proposals=tuple(proposal for edit in edits for proposal in edit.proposals),
        changes=tuple(marked(reviewed, edit) for edit in edits),
        files=tuple(files),
        author=author,
        letter=letter,
        flags={f"flag-{number}": flag for number, flag in enumerate(dict.fromkeys(flags), 1)},
        signing=reviewed.review.signing,
    )
    return redline, list(files.values())


def _unused(author: str, taken: Collection[str]) -> str:
    """LibreOffice loses a deletion within an insertion by the same name, and keeps both texts."""
    later = (f"{without_round(author)} ({number})" for number in count(2))
    return next(each for each in chain([author], later) if clean(each) not in taken)


def _letter(request: Request, edits: Sequence[Edit], settings: Settings) -> Letter:
    given = [request.to] if isinstance(request.to, str) else request.to or ()
    to = tuple(dict.fromkeys(filter(None, (each.strip() for each in given))))
    if len(to) > MOST_RECIPIENTS:
        raise InvalidInput(f"A redline goes to at most {MOST_RECIPIENTS} addresses. Give fewer.")
    for address in to:
        try:
            checked_address(address)
        except ValueError as error:
            raise InvalidInput(f"The recipient '{one_line(address, 80)}' {error}.") from None
    mailed = bool(to and settings.release.smtp_host)
    if mailed and not settings.release.email_from:
        raise InvalidInput(
            "An e-mail needs a sender. Have release.email_from set, or give no address."
        )
    # A dossier's name is our own, so the subject is made from the name of their file.
    usual = f"Proposed changes to {stem_of(edits[0].document.name)}"
    if others := len({edit.document.name for edit in edits}) - 1:
        usual += f" and {counted(others, 'other document')}"
    return Letter(
        to=to,
        sender=settings.release.email_from if mailed else None,
        subject=flat(checked_text(request.subject or "", "subject", 300)) or usual,
        message=checked_text(request.message or "", "message") or MESSAGE,
    )


def _refuse_pasted(internal: Internal, edits: Sequence[Edit], letter: Letter, author: str) -> None:
    advice = "which the other side must not see. Put it in words that are meant for them."
    faults = {
        proposal.requirement: f"Its comment repeats {what}, {advice}"
        for edit in edits
        for proposal in edit.proposals
        if (what := internal.pasted_in(proposal.comment))
    }
    if faults:
        raise ChoiceRefused(faults)
    for part, text in {
        "subject": letter.subject,
        "message": letter.message,
        "name": author,
    }.items():
        if what := internal.pasted_in(text):
            raise InvalidInput(f"The {part} repeats {what}, {advice}")


def _concessions(reviewed: Reviewed, edits: Sequence[Edit]) -> Iterator[str]:
    """An offer is hard to take back, and a fallback's approver is asked only once it is agreed."""
    for choice in (choice for edit in edits for choice, _ in edit.parts if choice.fallback):
        requirement, number = reviewed.requirements[choice.requirement], choice.fallback or 0
        role = approver_of(requirement, number)
        condition = requirement.all_fallbacks[number - 1].condition
        terms = [
            role and f"Only the role {role} may accept it, and this redline does not ask them.",
            condition and f"Its condition: {condition}",
        ]
        if said := " ".join(filter(None, terms)):
            yield f"The wording for “{requirement.title}” offers fallback {number}. {said}"


def _flags(
    reviewed: Reviewed,
    internal: Internal,
    edits: Sequence[Edit],
    letter: Letter,
    files: Sequence[RedlineFile],
) -> Iterator[str]:
    signs = [
        ("The subject", internal.signs_in(letter.subject)),
        ("The message", internal.signs_in(letter.message)),
        *((f"The name “{each.name}”", internal.signs_in(each.name)) for each in files),
    ]
    for proposal in (each for edit in edits for each in edit.proposals):
        title = reviewed.offers[proposal.requirement].title
        signs += [
            (f"The wording for “{title}”", internal.signs_in(proposal.text or "", is_wording=True)),
            (f"The comment on “{title}”", internal.signs_in(proposal.comment)),
        ]
    return (f"{where} may give away {', '.join(found)}." for where, found in signs if found)
