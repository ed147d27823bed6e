"""Turn an officer's choices into changes to the text, none of which overlaps another."""

import unicodedata
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass

from paraph.errors import InvalidInput
from paraph.reviews.contract.outline import flat, passage_at
from paraph.reviews.documents.types import Document
from paraph.reviews.redlines.offers import (
    Offer,
    Reviewed,
    caution_about_list,
    filled,
    placeholders_in,
    strange_terms,
)
from paraph.reviews.redlines.placing import (
    Span,
    last_term,
    passage_named,
    sentence_around,
    span_of,
)
from paraph.reviews.redlines.types import ChangeKind, Choice, MarkedChange, Proposal
from paraph.reviews.redlines.writing.types import paragraph_around
from paraph.wording import names

LONGEST_TEXT = 20_000
_CONTEXT = 160
"""How many characters are shown on each side of a change."""


class ChoiceRefused(InvalidInput):
    """One or more choices cannot be sent as they are."""

    def __init__(self, faults: dict[str, str]) -> None:
        super().__init__(" ".join(f"{name}: {fault}" for name, fault in faults.items()))
        self.faults = faults
        """What is wrong, by requirement."""


@dataclass(frozen=True)
class Edit:
    """One change to a document, which serves one requirement or several."""

    document: Document
    start: int
    end: int
    parts: tuple[tuple[Choice, Proposal], ...]

    @property
    def requirements(self) -> tuple[str, ...]:
        return tuple(dict.fromkeys(choice.requirement for choice, _ in self.parts))

    @property
    def text(self) -> str | None:
        texts = [each.text for _, each in self.parts if each.text is not None]
        return " ".join(dict.fromkeys(filter(None, texts))) if texts else None

    @property
    def comment(self) -> str:
        return "\n".join(dict.fromkeys(each.comment for _, each in self.parts if each.comment))

    @property
    def proposals(self) -> list[Proposal]:
        span = {"start": self.start, "end": self.end}
        return [each.model_copy(update=span) for _, each in self.parts]


def edits_for(reviewed: Reviewed, choices: Sequence[Choice]) -> list[Edit]:
    """Return the edits in the order of reading, or raise with the faults of all the choices."""
    made, faults = [], {}
    for choice in choices:
        offer = reviewed.offer(choice.requirement)
        try:
            if choice.use != "nothing":
                made.append((choice, _proposal(reviewed, offer, choice)))
        except InvalidInput as error:
            faults[choice.requirement] = str(error)
    if faults:
        raise ChoiceRefused(faults)
    if not made:
        raise InvalidInput("The redline has no change and no comment. Choose at least one.")
    return [
        edit
        for name, document in reviewed.documents.items()
        for edit in _joined(document, [each for each in made if each[1].document == name])
    ]


def _proposal(reviewed: Reviewed, offer: Offer, choice: Choice) -> Proposal:
    document = reviewed.document(choice.document or offer.default.document or "")
    start, end = _place(reviewed, offer, choice, document)
    text = _text(offer, choice)
    usual = offer.default.comment or ""
    comment = usual if choice.comment is None else choice.comment
    comment = checked_text(filled(comment, choice.fill), "comment")
    # Their own brackets may stay, and so may a note in brackets that the officer wrote.
    theirs = placeholders_in(document.text[start:end]) if choice.use == "own" else ()
    blanks = [each for each in placeholders_in(text or "") if each not in theirs]
    blanks += [each for each in placeholders_in(comment) if each in placeholders_in(usual)]
    if blanks:
        listed = names(f"[{each}]" for each in dict.fromkeys(blanks))
        raise InvalidInput(f"Fill in {listed}, and leave out the brackets.")
    if text is None and not comment:
        raise InvalidInput("A comment alone needs its words. Write them, or choose no change.")
    if text == "" and start == end:
        raise InvalidInput("There is nothing to delete. Give the words that are to go.")
    if text and flat(text) == flat(document.text[start:end]):
        raise InvalidInput("The document already says just that. Reword it, or choose no change.")
    if text is None and start == end:
        passage = document.passages[passage_at(document, start)]
        start, end = passage.start, passage.end
    return Proposal(
        requirement=choice.requirement,
        document=document.name,
        start=start,
        end=end,
        text=text,
        comment=comment,
    )


def _place(reviewed: Reviewed, offer: Offer, choice: Choice, document: Document) -> Span:
    replace, after = (flat(each or "") for each in (choice.replace, choice.after))
    quoted = reviewed.quoted_in(offer.requirement, document.name)
    if replace and after:
        raise InvalidInput("It has both words to replace and a clause to follow. Give one.")
    if replace:
        same = (each for each in quoted if flat(document.text[each[0] : each[1]]) == replace)
        return next(same, None) or span_of(document, replace, quoted[0] if quoted else None)
    if quoted and offer.default.replace and not after:
        return quoted[0]
    index = passage_named(document, after) if after else last_term(document)
    inside = document.passages[index].end - 1
    return inside, inside


def _text(offer: Offer, choice: Choice) -> str | None:
    if choice.fallback is not None and choice.use != "fallback":
        raise InvalidInput(f"It names a fallback, and uses '{choice.use}'. Use 'fallback'.")
    if choice.use in ("delete", "comment"):
        if choice.text:
            raise InvalidInput(f"It has wording, which '{choice.use}' would drop. Use 'own'.")
        return "" if choice.use == "delete" else None
    usual = "" if choice.use == "own" else _wording_chosen(offer, choice)
    text = checked_text(filled(usual if choice.text is None else choice.text, choice.fill), "text")
    if not text:
        raise InvalidInput("It has no wording. Write the words that the contract should have.")
    return text


def _wording_chosen(offer: Offer, choice: Choice) -> str:
    on_offer = {each.fallback: each.text for each in offer.wordings}
    if choice.use == "suggested":
        if None not in on_offer:
            raise InvalidInput("The playbook suggests no wording for it. Write your own.")
        return on_offer[None]
    if choice.fallback is None or choice.fallback not in on_offer:
        numbers = [str(each) for each in on_offer if each]
        others = f"Choose from {', '.join(numbers)}." if numbers else "None does."
        raise InvalidInput(f"It needs the number of a fallback that applies to this case. {others}")
    return on_offer[choice.fallback]


def checked_text(text: str, what: str, longest: int = LONGEST_TEXT) -> str:
    """Tidy typed text, and refuse what a DOCX file or an e-mail cannot hold."""
    if len(text) > longest:
        raise InvalidInput(f"The {what} is longer than {longest:,} characters. Shorten it.")
    text = "\n".join(flat(line) for line in text.strip().splitlines())
    if any(unicodedata.category(each) in ("Cc", "Cs", "Cn") for each in text.replace("\n", "")):
        raise InvalidInput(f"The {what} holds a control character. Type it again.")
    return text


def _joined(document: Document, made: Iterable[tuple[Choice, Proposal]]) -> list[Edit]:
    """Make one edit of all the choices that strike out the same words."""
    struck: list[Edit] = []
    apart = []
    for part in sorted(made, key=lambda each: each[1].start):
        start, end = part[1].start, part[1].end
        if start == end or part[1].text is None:
            apart.append(Edit(document, start, end, (part,)))
        elif struck and start < (last := struck[-1]).end:
            struck[-1] = Edit(document, last.start, max(last.end, end), (*last.parts, part))
        else:
            struck.append(Edit(document, start, end, (part,)))
    for edit in struck:
        spans = {(each.start, each.end) for _, each in edit.parts}
        # Whole sentences can follow each other. Pieces of one would make nonsense.
        if len(edit.parts) > 1 and any(sentence_around(document, *s) != s for s in spans):
            fault = (
                "Another change strikes out some of the same words. Replace whole sentences in "
                "both, or word it once and give the other a comment alone."
            )
            raise ChoiceRefused(dict.fromkeys(edit.requirements, fault))
    return sorted([*struck, *apart], key=lambda edit: edit.start)


def marked(reviewed: Reviewed, edit: Edit) -> MarkedChange:
    """Describe an edit for whoever signs."""
    document, text, start, end = edit.document, edit.text, edit.start, edit.end
    passage = document.passages[passage_at(document, start)]
    place = document.quote(passage).place if passage.clause or passage.page else ""
    opens, closes = (
        paragraph_around(document.text, start)[0],
        paragraph_around(document.text, end)[1],
    )
    if start == end:
        start = end = closes
        closes = paragraph_around(document.text, min(end + 3, len(document.text)))[1]
        place = place and f"after {place}"
    # Other paragraphs are left out, since they would be shown without their own changes.
    before, after = document.text[opens:start], document.text[end:closes]
    return MarkedChange(
        requirements=edit.requirements,
        title="; ".join(reviewed.offers[name].title for name in edit.requirements),
        document=document.name,
        place=place,
        kind=_kind(text, inserted=start == end),
        before="…" + before[-_CONTEXT:].partition(" ")[2] if len(before) > _CONTEXT else before,
        old=document.text[start:end],
        new=text or "",
        after=after[:_CONTEXT].rpartition(" ")[0] + "…" if len(after) > _CONTEXT else after,
        comment=edit.comment,
        basis=names(dict.fromkeys(filter(None, (_basis(reviewed, c) for c, _ in edit.parts)))),
        caution=" ".join(_cautions(edit)),
    )


def _cautions(edit: Edit) -> Iterator[str]:
    old = edit.document.text[edit.start : edit.end]
    if edit.text is not None and (caution := caution_about_list(old, edit.text)):
        yield caution
    # A playbook has its own names for the parties, which mean nothing in another's contract.
    texts = (each.text or "" for choice, each in edit.parts if choice.use != "own")
    if terms := strange_terms(" ".join(texts), edit.document):
        yield f"The document never says {names(f'“{each}”' for each in terms)}. Use its own terms."


def _kind(text: str | None, *, inserted: bool) -> ChangeKind:
    if text is None:
        return "comment"
    if inserted:
        return "insert"
    return "replace" if text else "delete"


def _basis(reviewed: Reviewed, choice: Choice) -> str:
    if choice.use not in ("suggested", "fallback"):
        return "own wording" if choice.use == "own" else ""
    basis = f"fallback {choice.fallback}" if choice.fallback else "the suggested wording"
    usual = _wording_chosen(reviewed.offers[choice.requirement], choice)
    return basis if choice.text is None or flat(choice.text) == usual else f"{basis}, as edited"
