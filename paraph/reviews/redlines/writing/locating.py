"""Trace each word of a document's text back to the paragraph and the runs that it was read from."""

import re
import unicodedata
from bisect import bisect_left, bisect_right
from collections import Counter
from collections.abc import Hashable, Iterator, Sequence
from dataclasses import dataclass
from difflib import SequenceMatcher
from functools import cached_property
from itertools import accumulate, islice
from typing import NamedTuple

from lxml import etree

from paraph.reviews.documents.characters import clean
from paraph.reviews.documents.docx.controls import SHOWN
from paraph.reviews.documents.docx.package import W
from paraph.reviews.documents.docx.paragraph import Paragraph
from paraph.reviews.documents.docx.reader import trace_docx
from paraph.reviews.documents.elements import Element
from paraph.reviews.documents.extraction import PARAGRAPH_BREAK, Extraction
from paraph.reviews.documents.signs import settle_signs
from paraph.reviews.documents.typed_changes import settle_typed_marks
from paraph.reviews.redlines.writing.package import EditablePackage

Span = tuple[int, int]
_Opcode = tuple[str, int, int, int, int]
_WINDOW, _SURE = 400, 20
CELL_BREAK = "|"
"""The reader writes this word between the cells of a row."""


class Character(NamedTuple):
    holder: Element
    """A w:t, or an element that is one character, such as a w:tab."""
    offset: int
    formatting: Element | None
    is_plain: bool
    """Whether new text may look like it, which is not so if it is raised or a symbol."""


class Source:
    """A paragraph of the file. Positions in it count the characters of its runs, as typed."""

    def __init__(self, paragraph: Paragraph, label: str, twins: dict[Element, Element]) -> None:
        self._paragraph, self._twins = paragraph, twins
        self.blocks = [twins[block] for block in paragraph.blocks if block in twins]
        self.label, self.depth = clean(label), paragraph.depth
        self.typed = "".join(piece.text for piece in paragraph.pieces)
        self.text = ""
        """What the reader made of it, with its automatic number."""
        self.in_box = any(True for _ in paragraph.blocks[0].iterancestors(f"{W}txbxContent"))
        self.in_body = any(True for _ in paragraph.blocks[0].iterancestors(f"{W}body"))

    @cached_property
    def characters(self) -> list[Character | None]:
        """A character is None if no run holds it, as with the choice that a form field shows."""
        characters: list[Character | None] = []
        for piece, origin in zip(self._paragraph.pieces, self._paragraph.origins, strict=True):
            twin = None if origin is None or origin.tag == SHOWN else self._twins.get(origin)
            if twin is None or len(twin.text or " ") != len(piece.text):
                characters += [None] * len(piece.text)
                continue
            formatting = next(twin.iterancestors(f"{W}r")).find(f"{W}rPr")
            is_plain = twin.text == piece.text and not piece.is_raised
            characters += (Character(twin, n, formatting, is_plain) for n in range(len(piece.text)))
        return characters

    @cached_property
    def letters(self) -> list[Span | None]:
        """For each character of `text` but the spaces, the positions that it was read from."""
        typed = [
            (letter, span)
            for span in _clusters(self.typed)
            for letter in clean(self.typed[slice(*span)])
        ]
        label = self.label.replace(" ", "")
        read = "".join(self.text.split())[len(label) :]
        letters: list[Span | None] = [None] * len(read)
        for kind, start, end, first, last in _stepwise(read, "".join(each for each, _ in typed)):
            if kind == "equal":
                letters[start:end] = [span for _, span in typed[first:last]]
            elif kind == "replace":  # A raised "TM" is read as one sign, for instance.
                letters[start:end] = [(typed[first][1][0], typed[last - 1][1][1])] * (end - start)
        return [None] * len(label) + letters

    def formatting(self, among: Sequence[int] = ()) -> Element | None:
        """Of the formatting at these positions, that which the paragraph uses most.

        So a new sentence after a bold heading or a defined term is not bold.
        """
        looks = self._looks
        candidates = [at for at in among if at in looks] or list(looks)
        best = max(candidates, key=lambda at: self._uses[looks[at]], default=None)
        character = None if best is None else self.characters[best]
        return character.formatting if character else None

    @cached_property
    def _looks(self) -> dict[int, bytes]:
        plain = {at: c.formatting for at, c in enumerate(self.characters) if c and c.is_plain}
        keys = {f: b"" if f is None else etree.tostring(f) for f in set(plain.values())}
        return {at: keys[formatting] for at, formatting in plain.items()}

    @cached_property
    def _uses(self) -> Counter[bytes]:
        return Counter(self._looks.values())


@dataclass(slots=True)
class Word:
    start: int
    end: int
    text: str
    source: Source | None = None
    letter: int = 0
    """The index of its first character in `source.letters`."""

    @property
    def is_number(self) -> bool:
        """Whether it is an automatic number or bullet, which is no text of the file."""
        return self.source is not None and self.letter < len(self.source.label.replace(" ", ""))

    @property
    def parts_cells(self) -> bool:
        return self.source is None and self.text == CELL_BREAK

    @property
    def ends_source(self) -> bool:
        return self.source is not None and self.letter + len(self.text) == len(self.source.letters)

    def span_at(self, offset: int) -> Span | None:
        """The positions in `source` of the character at this offset of the document's text."""
        return self.source.letters[self.letter + offset - self.start] if self.source else None


class TextMap:
    """A document's text as the reader gives it, with the source of each word that has one."""

    def __init__(self, package: EditablePackage) -> None:
        self.sources: list[Source] = []
        boxed: list[Source] = []

        def watch(paragraph: Paragraph, label: str, texts: list[str]) -> None:
            source = Source(paragraph, label, package.twins)
            source.text = PARAGRAPH_BREAK.join(texts)
            # A text box is read before the paragraph that holds it ends, and is written after it.
            if source.in_box:
                boxed.append(source)
            else:
                self.sources += [source, *boxed]
                boxed.clear()

        paragraphs = _settled(trace_docx(package, watch).paragraphs)
        self.text = PARAGRAPH_BREAK.join(filter(None, paragraphs))
        texts = _settled([source.text for source in self.sources])
        for source, text in zip(self.sources, texts, strict=True):
            source.text = text
        self.sources = [source for source in self.sources if source.blocks]
        self.words = [Word(*each.span(), each[0]) for each in re.finditer(r"\S+", self.text)]
        self._trace()

    def between(self, start: int, end: int) -> list[Word]:
        """The words that lie wholly or partly between two offsets."""
        first = bisect_right(self.words, start, key=lambda word: word.end)
        return self.words[first : bisect_left(self.words, end, key=lambda word: word.start)]

    def without_numbers(self) -> str:
        """The text with spaces in the place of automatic numbers, so that its offsets hold."""
        characters = list(self.text)
        for word in self.words:
            if word.is_number:
                characters[word.start : word.end] = " " * len(word.text)
        return "".join(characters)

    def _trace(self) -> None:
        """Tables add, repeat and drop words, so the two lists of words are aligned."""
        read = []
        for source in self.sources:
            words = source.text.split()
            letters = accumulate(map(len, words), initial=0)
            read += [(source, letter, word) for letter, word in zip(letters, words, strict=False)]
        ours = [at for at, word in enumerate(self.words) if word.text != CELL_BREAK]
        theirs = [at for at, (_, _, word) in enumerate(read) if word != CELL_BREAK]
        lines = [line for source in self.sources for line in _lines(source.text)]
        for our, their in _aligned(_lines(self.text), lines):
            at, found = ours[our], theirs[their]
            # A bar that was typed in the paragraph follows its word in both lists.
            for word, (source, letter, text) in zip(
                self.words[at : at + 2], read[found : found + 2], strict=False
            ):
                if word is self.words[at] or word.text == text == CELL_BREAK:
                    word.source, word.letter = source, letter


def _settled(texts: list[str]) -> list[str]:
    extraction = Extraction(texts)
    settle_typed_marks(extraction)
    settle_signs(extraction)
    return extraction.paragraphs


def _lines(text: str) -> list[tuple[str, ...]]:
    """The words of each paragraph and of each cell."""
    cells = (cell for line in text.split(PARAGRAPH_BREAK) for cell in line.split(" | "))
    return [tuple(word for word in cell.split() if word != CELL_BREAK) for cell in cells]


def _aligned(ours: list[tuple[str, ...]], theirs: list[tuple[str, ...]]) -> Iterator[Span]:
    """Pair the indices of equal words: by whole lines first, and by words in what is left."""
    our_starts, their_starts = (list(accumulate(map(len, e), initial=0)) for e in (ours, theirs))
    for _, start, end, first, last in _opcodes(ours, theirs):
        left = [word for line in ours[start:end] for word in line]
        right = [word for line in theirs[first:last] for word in line]
        for kind, a, a_end, b, _ in _opcodes(left, right):
            if kind == "equal":
                yield from (
                    (our_starts[start] + a + step, their_starts[first] + b + step)
                    for step in range(a_end - a)
                )


def _opcodes(a: Sequence[Hashable], b: Sequence[Hashable]) -> Sequence[_Opcode]:
    if a == b:
        return [("equal", 0, len(a), 0, len(b))]
    return SequenceMatcher(None, a, b, autojunk=False).get_opcodes()


def _stepwise(ours: str, theirs: str) -> Iterator[_Opcode]:
    """Align two nearly equal texts a window at a time, as a whole contract may be one paragraph."""
    a = b = 0
    while a < len(ours) and b < len(theirs):
        found = _opcodes(ours[a : a + _WINDOW], theirs[b : b + _WINDOW])
        sure = [
            n for n, (kind, i, j, _, _) in enumerate(found) if kind == "equal" and j - i >= _SURE
        ]
        # What follows the last long agreement may be an effect of the window's edge.
        found = found[: sure[-1] + 1] if sure else found
        yield from ((kind, a + i, a + j, b + k, b + m) for kind, i, j, k, m in found)
        a, b = a + found[-1][2], b + found[-1][4]


def _clusters(text: str) -> Iterator[Span]:
    """Each character with the accents that follow it, as the reader joins them."""
    starts = [at for at, each in enumerate(text) if not (at and unicodedata.combining(each))]
    return zip(starts, [*islice(starts, 1, None), len(text)], strict=False)
