"""Turn changes to a document's text into edits to the paragraphs of its file."""

import re
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import groupby

from paraph.reviews.documents.extraction import PARAGRAPH_BREAK, TICKED, UNTICKED
from paraph.reviews.redlines.writing.differences import differences
from paraph.reviews.redlines.writing.locating import CELL_BREAK, Source, Span, TextMap, Word
from paraph.reviews.redlines.writing.sharing import (
    counts_like,
    shared_out,
    split_number,
    without_like_number,
)
from paraph.reviews.redlines.writing.types import TextChange, paragraph_around, refusal

_BAR = re.compile(r" ?(?<!\S)\|(?!\S) ?")
NOT_TEXT = (
    "touches words that are not ordinary text in the file, such as a form's choice, a picture or "
    "an embedded file. Leave those words as they are, or make it a comment."
)


@dataclass(frozen=True)
class Edit:
    """Put `text` in the place of a source's characters from `start` to `end`."""

    index: int
    start: int
    end: int
    text: str = ""
    as_lines: bool = False
    """Whether a blank line in the text is two line breaks, and starts no paragraph."""
    opens_comment: bool = False
    closes_comment: bool = False


@dataclass(frozen=True)
class Addition:
    """New paragraphs after a source."""

    index: int
    texts: list[str]
    has_comment: bool = False
    at_end: bool = False
    """Whether they end the document, and so must follow any table that the source is in."""


@dataclass(frozen=True)
class Splice:
    """What a change is to do to the text, against which the written file is checked."""

    start: int
    end: int
    index: int
    text: str


class Plan:
    def __init__(self, text_map: TextMap, changes: Sequence[TextChange]) -> None:
        self._map, self._text = text_map, text_map.text
        self.edits: dict[Source, list[Edit]] = defaultdict(list)
        self.additions: dict[Source, list[Addition]] = defaultdict(list)
        self.splices: list[Splice] = []
        self.remote_comments: dict[int, Source] = {}
        """The comments on words outside the body's own text, where Word shows no comments."""
        added = [i for i, c in enumerate(changes) if c.start == c.end and c.text is not None]
        for index in sorted(set(range(len(changes))) - set(added), key=lambda i: changes[i].start):
            self._change(index, changes[index])
        for index in added:
            self._new_paragraph(index, changes[index])

    def _change(self, index: int, change: TextChange) -> None:
        start, end = change.start, change.end
        if start == end:
            start, end = paragraph_around(self._text, start)
        words = [word for word in self._map.between(start, end) if word.source]
        if change.comment:
            self._comment_edge(index, words, start, opens=True)
        differs = change.text is not None and self._reword(index, start, end, change.text)
        if not (differs or change.comment):
            raise refusal(index, "says what the document already says. Leave it out.")
        if change.comment and index not in self.remote_comments:
            words = [word for word in words if word.source and _takes_comments(word.source)]
            self._comment_edge(index, words, end, opens=False)

    def _comment_edge(self, index: int, words: list[Word], offset: int, opens: bool) -> None:
        if not words or (source := (word := words[0 if opens else -1]).source) is None:
            raise refusal(index, "has no words of the file to stand on. Select others near them.")
        if not _takes_comments(source):
            self.remote_comments[index] = source
        elif opens:
            span = word.span_at(max(offset, word.start))
            at = span[0] if span else 0
            self.edits[source].append(Edit(index, at, at, opens_comment=True))
        else:
            span = word.span_at(min(offset, word.end) - 1)
            at = span[1] if span else len(source.typed)
            self.edits[source].append(Edit(index, at, at, closes_comment=True))

    def _reword(self, index: int, start: int, end: int, wording: str) -> bool:
        """Share the wording among the paragraphs and cells. Return whether anything differs."""
        stretches = self._stretches(start, end)
        if not stretches:
            raise refusal(index, "holds only an automatic number or a space. Select some words.")
        words = self._map.between(start, end)
        is_row = any(word.parts_cells for word in words)
        cells = _BAR.split(wording) if is_row else [wording]
        if cells[1:] and any(word.source and word.text == CELL_BREAK for word in words):
            raise refusal(index, "spans cells that have a | in their text. Change one at a time.")
        # Wording that was not written as a row belongs in the value's cell, and not in its label's.
        after_label = self._text.startswith(" | ", stretches[0][1]) and not cells[1:]
        parts = [part for cell in cells for part in cell.split(PARAGRAPH_BREAK) if part]
        labels = {word.source.label for word in words if word.source and word.is_number}
        if len(parts) > 1:
            parts = [without_like_number(part, labels) for part in parts]
        olds = [self._text[slice(*stretch)] for stretch in stretches]
        shares = (
            [[], *shared_out(parts, olds[1:])]
            if after_label and olds[1:]
            else shared_out(parts, olds)
        )
        differs = False
        for (first, last), share in zip(stretches, shares, strict=True):
            share[:1] = [self._unnumbered(index, first, each, labels) for each in share[:1]]
            final = self._map.between(first, last)[-1:]
            if share[1:] and final and final[0].ends_source and final[0].end == last:
                self._add(Addition(index, share[1:]), final[0])
                share, differs = share[:1], True
            differs |= self._replace(index, first, last, PARAGRAPH_BREAK.join(share))
        return differs

    def _stretches(self, start: int, end: int) -> list[Span]:
        """The part of a span that lies in each paragraph or cell, without automatic numbers."""
        stretches: list[Span] = []
        goes_on = False
        for word in self._map.between(start, end):
            if word.is_number or word.parts_cells:
                goes_on = False
                continue
            first, last = max(word.start, start), min(word.end, end)
            if goes_on and self._text[stretches[-1][1] : first] == " ":
                first = stretches.pop()[0]
            stretches.append((first, last))
            goes_on = True
        # A space that was selected at either end belongs to the change, if it is in the paragraph.
        if stretches and stretches[0][0] == start + 1 and self._is_inner_space(start):
            stretches[0] = (start, stretches[0][1])
        if stretches and stretches[-1][1] == end - 1 and self._is_inner_space(end - 1):
            stretches[-1] = (stretches[-1][0], end)
        return stretches

    def _is_inner_space(self, offset: int) -> bool:
        if offset < 1 or self._text[offset : offset + 1] != " ":
            return False
        words = self._map.between(offset - 1, offset + 2)
        if len(words) != 2:
            return False
        before, after = words
        return before.source is after.source is not None and not before.is_number

    def _unnumbered(self, index: int, start: int, wording: str, labels: set[str]) -> str:
        """Leave out a number that was typed before the wording, where Word supplies it."""
        before = self._map.between(start - 2, start - 1) if start > 1 else []
        if not (before and before[0].source and before[0].is_number):
            return wording
        label = before[0].source.label
        number, rest = split_number(wording, label)
        if number in labels - {TICKED, UNTICKED} or (number == label and not label.isalnum()):
            return rest
        if counts_like(number, label):
            raise refusal(
                index,
                f"starts with {number}, but Word numbers this paragraph {label} by itself. "
                "Leave the number out of the wording.",
            )
        return wording

    def _replace(self, index: int, start: int, end: int, wording: str) -> bool:
        self.splices.append(Splice(start, end, index, wording))
        if not wording and self._text[start] != " " != self._text[end - 1]:
            # Of the spaces on each side of deleted words, one goes with them.
            if self._is_inner_space(end) and not self._text[start - 1 : start].strip():
                end += 1
            elif self._is_inner_space(start - 1) and not self._text[end : end + 1].strip():
                start -= 1
        found = differences(self._text[start:end], wording)
        for each in found:
            text = wording[each.new_start : each.new_end]
            if each.start == each.end:
                self._insert(index, start + each.start, text)
            else:
                self._delete(index, start + each.start, start + each.end, text)
        return bool(found)

    def _insert(self, index: int, offset: int, text: str) -> None:
        for at, side in ((offset - 1, 1), (offset, 0)):
            for word in self._map.between(at, at + 1):
                if word.source and (span := word.span_at(at)):
                    self.edits[word.source].append(Edit(index, span[side], span[side], text))
                    return
        raise refusal(index, NOT_TEXT)

    def _delete(self, index: int, start: int, end: int, text: str) -> None:
        # A space at either end stands for all that lies between the words on each side of it.
        lead, trail = self._is_inner_space(start), self._is_inner_space(end - 1)
        first, last = start - lead, end + trail
        groups = [list(g) for _, g in groupby(self._map.between(first, last), lambda w: w.source)]
        if not groups:
            raise refusal(index, NOT_TEXT)
        for words in groups:
            opening = words[0].span_at(max(first, words[0].start))
            closing = words[-1].span_at(min(last, words[-1].end) - 1)
            if not (words[0].source and opening and closing):
                raise refusal(index, NOT_TEXT)
            is_last = words is groups[-1]
            left = opening[1] if lead and words is groups[0] else opening[0]
            right = closing[0] if trail and is_last else closing[1]
            self.edits[words[0].source].append(Edit(index, left, right, text if is_last else ""))

    def _new_paragraph(self, index: int, change: TextChange) -> None:
        at_end = change.start == len(self._text)
        if at_end:  # The text ends with the notes, headers and footers, and a clause must not.
            words = [w for w in self._map.words if w.source and _takes_comments(w.source)]
        else:
            words = self._map.between(*paragraph_around(self._text, change.start))
        word = next((word for word in reversed(words) if word.source), None)
        if word is None or word.source is None or not word.source.in_body:
            raise refusal(
                index,
                "would add a paragraph to a header, a footer, a note or an embedded file. "
                "Choose a place in the body of the document.",
            )
        is_remote = bool(change.comment) and word.source.in_box
        if is_remote:
            self.remote_comments[index] = word.source
        texts = (change.text or "").split(PARAGRAPH_BREAK)
        addition = Addition(index, texts, bool(change.comment) and not is_remote, at_end)
        if word.ends_source:
            self._add(addition, word)
        else:
            self._add_lines(addition, word)

    def _add_lines(self, addition: Addition, after: Word) -> None:
        """Some files part their clauses with line breaks, in one long paragraph. Do as they do."""
        index, source, span = addition.index, after.source, after.span_at(after.end - 1)
        if source is None or span is None:
            raise refusal(index, NOT_TEXT)
        at = span[1]
        parting = "\n\n" if source.typed[at:].replace(" ", "").startswith("\n\n") else "\n"
        text = "".join(parting + each for each in addition.texts)
        edits = [Edit(index, at, at, text, as_lines=True)]
        if addition.has_comment:
            edits.insert(0, Edit(index, at, at, opens_comment=True))
            edits.append(Edit(index, at, at, closes_comment=True))
        self.edits[source] += edits
        self.splices.append(Splice(after.end, after.end, index, text))

    def _add(self, addition: Addition, after: Word) -> None:
        assert after.source is not None
        self.additions[after.source].append(addition)
        end = self._end_of(after)
        self.splices.append(Splice(end, end, addition.index, f" {' '.join(addition.texts)} "))

    def _end_of(self, word: Word) -> int:
        """The offset at which the word's paragraph ends, with any text boxes that it holds."""
        end, is_boxed = word.end, word.source is not None and word.source.in_box
        for later in self._map.between(word.end, len(self._text)):
            if later.source is word.source or (later.source and later.source.in_box > is_boxed):
                end = later.end
            elif later.source:
                break
        return end


def _takes_comments(source: Source) -> bool:
    return source.in_body and not source.in_box
