"""What a reader gathers as it walks a document: its asides, its omissions and its doubts."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from functools import cache

from paraph.reviews.documents.activex import Control
from paraph.reviews.documents.containers import PICTURE
from paraph.reviews.documents.extraction import (
    HIDDEN,
    STRUCK,
    TICKED,
    UNTICKED,
    Aside,
    Extraction,
    Misgiving,
    Omissions,
)
from paraph.reviews.documents.flow import PAGE_NUMBER
from paraph.reviews.documents.metafiles import is_metafile, print_in
from paraph.reviews.documents.reasons import (
    UNREAD_CONTROL,
    comments_warning,
    tracked_changes_warning,
)
from paraph.reviews.documents.richtext.runs import GAP, Look, Paragraph
from paraph.reviews.documents.richtext.shapes import Column, Shape, about

_PERHAPS_UNSEEN = "Some words here are white, and may not show. Check them in the original."
_CROPPED = "These words come from a picture that is cropped, and may not show. Check the original."
_THINNEST_PRINT = 6
"""In points. A thinner picture is a rule."""


class Transcript:
    def __init__(self) -> None:
        self.result = Extraction([])
        self.omissions = Omissions()
        self.column = Column()
        self.notes: list[str] = []
        self.comments = 0
        self.has_tracked_changes = False
        self._margins: list[str] = []
        self._unread = 0
        self._in_margin = False
        self._homeless_doubts: list[str] = []
        self._last_words: list[str] = []
        self._recognise = cache(self._read_picture)

    def write(self, paragraph: Paragraph, text: str, look: Look) -> None:
        """Add a run to a paragraph, unless it does not show or is not in force."""
        text = look.shown(text)
        if look.deleted:
            self.has_tracked_changes = paragraph.lost_text = True
        elif look.unseen or look.struck:
            self.omissions.add(HIDDEN if look.unseen else STRUCK, text)
            paragraph.lost_text = True
            # White or tiny text still takes up room, so it keeps its neighbours apart.
            if look.unseen and not look.hidden:
                paragraph.write(GAP)
        else:
            paragraph.write(text, look.raised)
            if look.perhaps_unseen and text.strip():
                paragraph.doubts.append(_PERHAPS_UNSEEN)

    def box(self, paragraph: Paragraph, ticked: bool, look: Look) -> None:
        self.write(paragraph, TICKED if ticked else UNTICKED, replace(look, raised=False))

    def control(self, paragraph: Paragraph, control: Control | None) -> None:
        """Write a control as it shows. It is None if it could not be read."""
        if control is None:
            paragraph.doubts.append(UNREAD_CONTROL)
        elif not control.is_box:
            paragraph.write(GAP + control.value + GAP)
        elif control.value in ("0", "1"):
            paragraph.write(f" {TICKED if control.value == '1' else UNTICKED} {control.caption} ")
        else:
            paragraph.write(GAP + control.caption + GAP)
            paragraph.doubts.append(UNREAD_CONTROL)

    def finish(self, paragraph: Paragraph) -> list[str]:
        texts = paragraph.texts()
        self.column.add(texts)
        if about(texts, ""):
            # A control that stands alone may belong to the words before it or to those after.
            for reason in self._homeless_doubts:
                self.doubt(texts, reason)
            self._homeless_doubts, self._last_words = [], texts
        else:
            self._homeless_doubts += paragraph.doubts
        for reason in dict.fromkeys(paragraph.doubts):
            self.doubt(self._last_words, reason)
        return texts + paragraph.attached

    def doubt(self, texts: list[str], reason: str) -> None:
        if not self._in_margin:
            self.result.misgivings += about(texts, reason)

    def lose(self, reason: str) -> None:
        """Record that a part of the document is missing, which may bear on any finding."""
        self.result.warnings.append(reason)
        self.result.misgivings.append(Misgiving(reason))
        self.result.unread_objects += 1

    def unread(self) -> None:
        """Count an embedded file, a linked part or a drawing that may hold terms."""
        self._unread += not self._in_margin

    def picture(self, data: bytes, shape: Shape, is_cropped: bool) -> list[str]:
        """Return a picture's paragraphs. One that is only linked has no data."""
        if shape.is_mark or 0 < min(shape.width, shape.height) < _THINNEST_PRINT:
            return []
        if PICTURE.match(data):
            texts = self.result.absorb(self._recognise(data))
            if is_cropped:
                self.doubt(texts, _CROPPED)
            return texts
        if not shape.is_logo_sized or (is_metafile(data) and print_in(data)[0]):
            self.unread()
        return []

    @staticmethod
    def _read_picture(data: bytes) -> Extraction:
        from paraph.reviews.documents.ocr.pictures import read_picture

        return read_picture(data)

    @contextmanager
    def apart(self) -> Iterator[None]:
        """Read a note or a text box, whose paragraphs take no room among the body's."""
        body, self.column = self.column, Column()
        yield
        if not self._in_margin:
            self.result.misgivings += self.column.misgivings()
        self.column = body

    @contextmanager
    def margin(self) -> Iterator[list[str]]:
        """Read a header or a footer into the list. Its artwork is a letterhead, and is let be."""
        texts: list[str] = []
        before, self._in_margin = self._in_margin, True
        with self.apart():
            yield texts
        self._in_margin = before
        self._margins += [text for text in texts if not PAGE_NUMBER.fullmatch(text)]

    def extraction(self, body: list[str]) -> Extraction:
        warnings = [tracked_changes_warning()] * self.has_tracked_changes
        if self.comments:
            warnings.append(comments_warning(self.comments))
        if self._unread:
            warnings.append(
                f"Drawings, embedded files or linked parts ({self._unread}) were not read; "
                "if they hold terms, save the document as PDF and review that."
            )
        return replace(
            self.result,
            paragraphs=[*body, *map(Aside, dict.fromkeys(self.notes + self._margins))],
            warnings=warnings + self.result.warnings + self.omissions.warnings(),
            unread_objects=self.result.unread_objects + self._unread,
            misgivings=[*self.result.misgivings, *self.column.misgivings()],
        )
