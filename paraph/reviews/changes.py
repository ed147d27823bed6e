"""Two versions of a text, compared passage by passage."""

import re
from collections.abc import Iterator, Sequence
from difflib import SequenceMatcher
from functools import cached_property
from typing import Literal

from paraph.reviews.documents.types import Document
from paraph.reviews.findings import Evidence
from paraph.reviews.reviewers.base import passages_under
from paraph.reviews.revisions import Change, DocumentChange, Words

# Another program's typography is no change to the terms.
_PLAIN = str.maketrans("\u2018\u2019\u201c\u201d\u2010\u2011\u2013\u2014", "''\"\"----")
_LEAST_ALIKE = 0.5
_LOOK_AHEAD = 20
"""How many old passages are searched for a reworded one's origin. It keeps the time linear."""
_MOST_WORDS = 2000
"""In a longer passage the commonest words anchor no match, as that takes quadratic time."""


class TextVersion:
    """One version's passages. `label` is the name that its quotes give: None outside a dossier."""

    def __init__(self, document: Document, label: str | None) -> None:
        self.document, self.label = document, label
        self.words = [self._unnumbered(index) for index in range(len(document.passages))]
        self.keys = [" ".join(words).translate(_PLAIN) for words in self.words]

    def quote(self, index: int) -> Evidence:
        quote = self.document.quote(self.document.passages[index])
        return quote.model_copy(update={"document": self.label})

    def around(self, index: int) -> list[str]:
        """Return a passage's whole clause, list included, or if unnumbered, its neighbours."""
        stems, first, last = self._stems, index, index + 1
        if stems[index] is None:
            return self.keys[max(index - 1, 0) : index + 2]
        while first and stems[first - 1] == stems[index]:
            first -= 1
        while last < len(stems) and stems[last] == stems[index]:
            last += 1
        return self.keys[first:last]

    def on_the_form(self, index: int) -> set[str]:
        """Return what a form makes of a passage, which a box far from it can change."""
        passage = self.document.passages[index]
        return {each.state for each in self.document.unchosen if each.overlaps(passage)}

    def may_be_misread(self, index: int) -> bool:
        passage = self.document.passages[index]
        return any(not e.end or e.overlaps(passage) for e in self.document.unsure if e.reason)

    @cached_property
    def _stems(self) -> list[str | None]:
        return [each.clause and each.clause.partition("(")[0] for each in self.document.passages]

    def _unnumbered(self, index: int) -> list[str]:
        passages = self.document.passages
        passage = passages[index]
        words = self.document.text[passage.start : passage.end].removeprefix("•").split()
        opens = passage.clause and (not index or passages[index - 1].clause != passage.clause)
        if opens and words and (label := re.findall(r"\w+", words[0])):
            return words[re.findall(r"\w+", passage.clause or "")[-len(label) :] == label :]
        return words


class TextDiff:
    """Two versions of one document. One is None where a dossier has gained or lost it."""

    def __init__(self, old: TextVersion | None, new: TextVersion | None) -> None:
        self.old, self.new = old, new
        keys = (old.keys if old else [], new.keys if new else [])
        self._blocks = SequenceMatcher(None, *keys).get_opcodes()

    def document_change(self) -> DocumentChange | None:
        before, after = (each.document.name if each else None for each in (self.old, self.new))
        if before and after:
            renamed = DocumentChange(kind="renamed", before=before, after=after)
            return renamed if before != after else None
        return DocumentChange(kind="added" if after else "removed", before=before, after=after)

    def changes(self) -> Iterator[Change]:
        if not (self.old and self.new):
            yield self._whole()
            return
        for kind, old_from, old_to, new_from, new_to in self._blocks:
            if kind != "equal":
                for before, after in self._paired(range(old_from, old_to), range(new_from, new_to)):
                    if change := self._change(before, after):
                        yield change

    def unchanged(self, quote: Evidence) -> list[Evidence] | None:
        """Find an old quote's passages in the new text. Return None if their clauses changed."""
        old, new = self.old, self.new
        if not (old and new):
            return None
        found = []
        for index in passages_under(old.document, quote):
            place = self._places.get(index)
            if place is None or old.around(index) != new.around(place):
                return None
            if old.on_the_form(index) != new.on_the_form(place):
                return None
            if new.may_be_misread(place) and new.document.sha256 != old.document.sha256:
                return None  # The same words may now bear a pen's stroke that could not be read.
            found.append(new.quote(place))
        return found or None

    @cached_property
    def _places(self) -> dict[int, int]:
        return {
            index: index - old_from + new_from
            for kind, old_from, old_to, new_from, _ in self._blocks
            if kind == "equal"
            for index in range(old_from, old_to)
        }

    def _whole(self) -> Change:
        only = self.old or self.new
        assert only is not None
        text = only.document.text
        quote = only.document.excerpt(0, len(text)).model_copy(update={"document": only.label})
        kind: Literal["added", "removed"] = "added" if self.new else "removed"
        return Change(
            kind=kind,
            before=quote if self.old else None,
            after=quote if self.new else None,
            redline=(Words(kind=kind, text=text),),
            whole_document=True,
        )

    def _paired(self, gone: range, come: range) -> Iterator[tuple[int | None, int | None]]:
        for after in come:
            before = self._reworded_from(gone[:_LOOK_AHEAD], after)
            if before is not None:
                yield from ((index, None) for index in range(gone.start, before))
                gone = range(before + 1, gone.stop)
            yield before, after
        yield from ((index, None) for index in gone)

    def _reworded_from(self, candidates: range, after: int) -> int | None:
        if not (self.old and self.new and candidates):
            return None
        words = set(self.new.keys[after].split())
        shares = {}
        for index in candidates:
            others = set(self.old.keys[index].split())
            shares[index] = 2 * len(words & others) / max(len(words) + len(others), 1)
        best = max(shares, key=shares.__getitem__)
        return best if shares[best] >= _LEAST_ALIKE else None

    def _change(self, before: int | None, after: int | None) -> Change | None:
        was, old_words = _side(self.old, before)
        now, new_words = _side(self.new, after)
        redline = tuple(_redline(old_words, new_words))
        if all(each.kind == "kept" for each in redline):
            return None  # a bare number, or a passage too common for the matcher to anchor on
        return Change(
            kind="reworded" if was and now else "added" if now else "removed",
            before=was,
            after=now,
            redline=redline,
        )


def _side(version: TextVersion | None, index: int | None) -> tuple[Evidence | None, list[str]]:
    if version is None or index is None:
        return None, []
    return version.quote(index), version.words[index]


def _redline(old: Sequence[str], new: Sequence[str]) -> Iterator[Words]:
    was, now = ([word.translate(_PLAIN) for word in side] for side in (old, new))
    matcher = SequenceMatcher(None, was, now, autojunk=max(len(old), len(new)) > _MOST_WORDS)
    for kind, old_from, old_to, new_from, new_to in matcher.get_opcodes():
        if kind != "equal" and old_from < old_to:
            yield Words(kind="removed", text=" ".join(old[old_from:old_to]))
        if new_from < new_to:
            text = " ".join(new[new_from:new_to])
            yield Words(kind="kept" if kind == "equal" else "added", text=text)
