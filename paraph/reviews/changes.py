"""Two versions of a text, compared passage by passage."""

from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property
from typing import Literal

from paraph.reviews.contract.key_terms import key_terms_in
from paraph.reviews.findings import Evidence
from paraph.reviews.reviewers.base import passages_under
from paraph.reviews.revisions import Change, DocumentChange
from paraph.reviews.rounds.alignment import Alignment, Key, Link, Passages
from paraph.reviews.rounds.types import Words


class TextVersion(Passages):
    """One version's passages, with what decides whether a reading of them still holds."""

    def around(self, indices: Sequence[int]) -> Key:
        return self.key(self.clause_of(indices))

    def clause_of(self, indices: Sequence[int]) -> range:
        """Return some passages' whole clause, list included, or if unnumbered, their neighbours."""
        stems, first, last = self.stems, indices[0], indices[-1] + 1
        if stems[first] is None:
            return range(max(first - 1, 0), min(last + 1, len(stems)))
        while first and stems[first - 1] == stems[first]:
            first -= 1
        while last < len(stems) and stems[last] == stems[last - 1]:
            last += 1
        return range(first, last)

    def on_the_form(self, indices: Sequence[int]) -> set[str]:
        """Return what a form makes of some passages, which a box far from them can change."""
        quote = self.quote(indices)
        return {each.state for each in self.document.unchosen if each.overlaps(quote)}

    def key_terms(self, clauses: Iterable[str]) -> set[range]:
        """Return the passages of each entry on a cover page that some clauses name."""
        return {each.passages for text in clauses for each in key_terms_in(self.document, text)}

    def may_be_misread(self, indices: Sequence[int]) -> bool:
        quote = self.quote(indices)
        return any(not e.end or e.overlaps(quote) for e in self.document.unsure if e.reason)

    @cached_property
    def stems(self) -> list[str | None]:
        """Each passage's clause, without the letter of its item in a list."""
        return [each.clause and each.clause.partition("(")[0] for each in self.document.passages]


class TextDiff:
    """Two versions of one document. One is None where a dossier has gained or lost it."""

    def __init__(self, old: TextVersion | None, new: TextVersion | None) -> None:
        self.old, self.new = old, new

    @cached_property
    def alignment(self) -> Alignment:
        assert self.old and self.new
        return Alignment(self.old, self.new)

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
        for link in self.alignment.links:
            if link.moved:
                yield from map(self._change, (Link(link.old, ()), Link((), link.new)))
            elif not link.same:
                yield self._change(link)

    def unchanged(self, quote: Evidence) -> list[Evidence] | None:
        """Find an old quote's passages in the new text. Return None if their clauses changed."""
        old, new = self.old, self.new
        if not (old and new):
            return None
        found, aligned = [], self.alignment
        for index in passages_under(old.document, quote):
            if (link := aligned.of_old.get(index)) is None:
                continue  # It is a bare number.
            if link.changed or not aligned.equal(old.around(link.old), new.around(link.new)):
                return None
            if old.on_the_form(link.old) != new.on_the_form(link.new):
                return None
            if new.may_be_misread(link.new) and new.document.sha256 != old.document.sha256:
                return None  # The same words may now bear a pen's stroke that could not be read.
            found += [new.quote([each]) for each in link.new]
        return found or None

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

    def _change(self, link: Link) -> Change:
        aligned = self.alignment
        return Change(
            kind=link.kind,
            before=aligned.old.quote(link.old) if link.old else None,
            after=aligned.new.quote(link.new) if link.new else None,
            redline=aligned.redline(link),
        )
