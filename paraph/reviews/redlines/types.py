"""What an officer chooses for a redline, and the state of the run that releases it."""

import re
from typing import Literal, get_args

from pydantic import BaseModel, ConfigDict, Field

from paraph.errors import InvalidInput
from paraph.reviews.findings import Frozen
from paraph.reviews.state_parts import Signing
from paraph.state.sign_offs import SignOff
from paraph.state.text import one_line

REDLINE = "paraph.redline"
"""The name of the workflow."""
SIGN, REDO = "sign", "redo"
"""The gates at which a redline is signed, and at which one that was sent back waits."""
EMAIL, FOLDER = "email", "folder"
"""The effects. A redline is released by one of the two."""

Use = Literal["suggested", "fallback", "own", "delete", "comment", "nothing"]
ChangeKind = Literal["replace", "insert", "delete", "comment"]


def use_named(name: str) -> tuple[Use, int | None]:
    """Read a use and its fallback as the form and the command give them, as in `fallback-2`."""
    if found := re.fullmatch(r"fallback-([0-9]{1,3})", name):
        return "fallback", int(found[1])
    use: Use
    for use in get_args(Use):
        if use == name:
            return use, None
    raise InvalidInput(
        f"'{one_line(name, 40)}' is no choice. Give suggested, fallback-N, own, delete, comment "
        "or nothing."
    )


def without_round(author: str) -> str:
    """Return the name behind one such as "Legal (2)", which a later round's changes bear."""
    return re.sub(r" \([0-9]{1,4}\)$", "", author)


class Choice(Frozen, use_attribute_docstrings=True):
    """What to send the other side about one finding."""

    requirement: str
    use: Use = "suggested"
    """The playbook's wording, a fallback's, your own, a deletion, a comment alone, or nothing."""
    fallback: int | None = None
    """Which fallback, counted from 1."""
    text: str | None = None
    """Your own wording, or the playbook's as you have adapted it."""
    fill: dict[str, str] = {}
    """Values for the wording's placeholders, as in `{"state or country": "Ireland"}`."""
    document: str | None = None
    """In a dossier, where the change goes."""
    replace: str | None = None
    """The words of the document to change. By default, the sentence that the finding quotes."""
    after: str | None = None
    """Add a paragraph, and replace nothing: after this clause, or the one with these words."""
    comment: str | None = None
    """For the other side. By default the playbook's. An empty one leaves it out."""


class Proposal(Frozen):
    """One requirement's change, in offsets of the text of the document that was reviewed.

    Where two requirements changed one passage, both have its span, and their texts were joined.
    """

    requirement: str
    document: str
    """Its name, in a dossier or not."""
    start: int
    end: int
    """If it equals `start`, the text is a new paragraph after the one that holds that offset."""
    text: str | None
    """Empty for a deletion, and None for a comment alone."""
    comment: str = ""


class MarkedChange(Frozen):
    """A change as the other side will see it, with the words around it."""

    requirements: tuple[str, ...]
    title: str
    """Those of the requirements. They are for the person who signs, and are not sent."""
    document: str
    place: str
    kind: ChangeKind
    before: str
    old: str
    """What is struck out, or what a comment alone is about."""
    new: str
    after: str
    comment: str
    basis: str = ""
    """Where the wording is from. It is not sent either."""
    caution: str = ""
    """Items of a list that it strikes out, and names that the document lacks. Nor is this."""


class RedlineFile(Frozen):
    name: str
    sha256: str
    """The attachment that holds it."""
    size: int
    document: str
    kind: Literal["tracked", "list"]
    """Their own file with tracked changes, or a list of the changes."""
    why_a_list: str = ""
    """What kept a DOCX from taking tracked changes."""


class Letter(Frozen):
    """Who the files are for, and the words that go with them."""

    to: tuple[str, ...] = ()
    sender: str | None = None
    """Set only if the redline is to be e-mailed."""
    subject: str
    message: str


class Redline(BaseModel):
    """The state of a run of `paraph.redline`. Only `files` and `letter` reach the other side."""

    model_config = ConfigDict(extra="forbid")

    review: str
    """The thread of the review."""
    name: str
    """That of the document or the dossier."""
    choices: tuple[Choice, ...]
    proposals: tuple[Proposal, ...]
    changes: tuple[MarkedChange, ...] = Field(min_length=1)
    files: tuple[RedlineFile, ...] = Field(min_length=1)
    author: str
    """The name that the changes and comments bear."""
    letter: Letter
    flags: dict[str, str] = {}
    """By id, what may be internal or may concede too much. Whoever signs must look at each."""
    signing: Signing = Signing()
    drafter_role: str | None = None
    """In whose queue it waits if it is sent back."""
    sign_off: SignOff | None = None
    dropped: str | None = None
    """Why a redline that was sent back was not redone."""
    message_id: str | None = None
    folder: str | None = None
    """Where the files were released to, if they were not e-mailed."""

    @property
    def destination(self) -> str:
        """What signing it does, as a sentence."""
        to = ", ".join(self.letter.to)
        if self.letter.sender:
            return (
                f"Approval e-mails these files and this message to {to}, from {self.letter.sender}."
            )
        unsent = f" No mail server is set, so you will have to send them to {to}." if to else ""
        return f"Approval releases these files as a download and to the reports folder.{unsent}"
