"""Keep what is ours out of what goes to the other side.

Paraph itself writes only the chosen wordings and comments. This catches what a person pastes in.
"""

import re
from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property

from paraph.reviews.redlines.offers import Reviewed
from paraph.reviews.redlines.types import Choice

_Texts = list[tuple[str, list[str]]]
"""Internal texts: what each is, and its words."""

_PASTED = 8
"""So many words in a row were copied. A shorter text counts if all of it is there."""
_ECHOED = 5
"""So many may be chance, and are left to whoever signs."""
_SHORTEST = 3
_JARGON = re.compile(
    r"(?i)\b(?:fall-?backs?|playbook|walk-?away|(?:critical|high|medium|low)[ -]severity"
    r"|severity\W{1,3}(?:is )?(?:critical|high|medium|low))\b"
)


def _words(text: str) -> list[str]:
    return re.findall(r"\w+", text.casefold())


def _spaced(text: str) -> str:
    return f" {' '.join(_words(text))} "


def _runs(words: Sequence[str], length: int) -> Iterator[str]:
    length = min(length, len(words))
    if length >= _SHORTEST:
        for at in range(len(words) - length + 1):
            yield f" {' '.join(words[at : at + length])} "


class Internal:
    """All of a review that the other side must not read, given what was chosen to send."""

    def __init__(self, reviewed: Reviewed, choices: Sequence[Choice]) -> None:
        self._reviewed = reviewed
        self._chosen = {(each.requirement, each.fallback) for each in choices if each.fallback}

    def pasted_in(self, text: str) -> str | None:
        """Name the internal text that was plainly copied into this, if any was."""
        if self._reviewed.thread_id in text and len(self._reviewed.thread_id) >= 12:
            return "the review's thread id"
        return next(self._shared(text, self._texts, _PASTED, _ECHOED), None)

    def signs_in(self, text: str, *, is_wording: bool = False) -> list[str]:
        """Name whatever in this text may be internal.

        A clause may well share a few words with the guidance on it, so wording has more room.
        """
        spaced, reviewed = _spaced(text), self._reviewed
        # A colleague may have written words for the other side, so these are never refused.
        texts = self._texts + [("a colleague's comment", _words(e)) for e in reviewed.remarks]
        signs = list(self._shared(text, texts, _PASTED if is_wording else _ECHOED, _SHORTEST))
        for kind, name in self._names():
            if (
                _spaced(name).strip()
                and _spaced(name) in spaced
                and _spaced(name) not in self._open
            ):
                signs.append(f"{kind} {name}")
        codes = set(re.findall(r"[\w.-]*\w", text.casefold()))
        for name in (*reviewed.requirements, reviewed.thread_id):
            spellings = {name.casefold(), name.casefold().partition(".")[2]} & codes
            # An id of one word, such as `insurance`, is also plain English.
            if any(re.search(r"[-_.]", each) and each not in self._open_text for each in spellings):
                signs.append(f"the id {name}")
        jargon = (found.casefold() for found in _JARGON.findall(text))
        signs += [f"the word “{each}”" for each in jargon if each not in self._open_text]
        return list(dict.fromkeys(signs))

    def _shared(self, text: str, among: _Texts, length: int, shortest: int) -> Iterator[str]:
        spaced = _spaced(text)
        for what, secret in among:
            runs = _runs(secret, length) if len(secret) >= shortest else ()
            if any(run in spaced and run not in self._open for run in runs):
                yield what

    @cached_property
    def _texts(self) -> _Texts:
        return [(what, _words(text)) for what, text in self._internal_texts() if text]

    def _internal_texts(self) -> Iterator[tuple[str, str]]:
        reviewed = self._reviewed
        for name, requirement in reviewed.requirements.items():
            yield f"the playbook's guidance on {name}", requirement.guidance
            for number, fallback in enumerate(requirement.all_fallbacks, 1):
                for text in (fallback.statement, fallback.condition, fallback.wording):
                    yield f"fallback {number} of {name}", text
        for finding in reviewed.review.ranked:
            yield f"the reasons for the finding {finding.id}", finding.rationale

    def _names(self) -> Iterator[tuple[str, str]]:
        for requirement in self._reviewed.requirements.values():
            for role in (requirement.approver, *(f.approver for f in requirement.all_fallbacks)):
                yield "the approver", role
        for name in self._reviewed.people:
            yield "the name", name

    @cached_property
    def _open_text(self) -> str:
        """What the other side has, or is meant to get. Guidance may quote any of it."""
        return "\n".join(self._open_texts()).casefold()

    @cached_property
    def _open(self) -> str:
        return _spaced(self._open_text)

    def _open_texts(self) -> Iterable[str]:
        yield from (document.text for document in self._reviewed.documents.values())
        for name, requirement in self._reviewed.requirements.items():
            yield from (requirement.suggested_wording, requirement.comment)
            for number, fallback in enumerate(requirement.all_fallbacks, 1):
                if (name, number) in self._chosen:
                    yield fallback.wording
