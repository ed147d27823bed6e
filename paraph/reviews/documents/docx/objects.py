"""Read what stands in a run besides text: pictures, shapes, controls and embedded files."""

import re
from collections.abc import Callable
from itertools import pairwise

from paraph.reviews.documents.characters import clean
from paraph.reviews.documents.docx.drawings import Drawing, drawings_in
from paraph.reviews.documents.docx.imports import embedded_file, unread
from paraph.reviews.documents.docx.package import Package, W
from paraph.reviews.documents.docx.paragraph import BREAK, Paragraph
from paraph.reviews.documents.docx.pictures import Pictures
from paraph.reviews.documents.docx.styles import UNKNOWN, WHITE
from paraph.reviews.documents.elements import Element
from paraph.reviews.documents.extraction import TICKED, UNTICKED, Extraction
from paraph.reviews.documents.reasons import (
    UNREAD_CONTROL,
    UNREAD_MARK,
)

_PICTURE_IN_SENTENCE = (
    "A picture stands in this sentence and may show a word or a figure, which was not read. "
    "Check the original."
)
_MARK = re.compile("[xX×✓✔✗✘√☒☑]")
_MID_SENTENCE = re.compile(r"\w+ \w*[a-z] ?[$€£(]?$")
_LINE_HEIGHT = 30
_AS_PDF = "cannot be read in a Word file; save the document as PDF first."


class Objects:
    def __init__(
        self, package: Package, account: Extraction, read_box: Callable[[Element, str], list[str]]
    ) -> None:
        """`read_box` reads a text box's paragraphs against a background colour."""
        self._package, self._account, self._read_box = package, account, read_box
        self.pictures = Pictures(package)

    def read(self, holder: Element, paragraph: Paragraph, in_margin: bool) -> list[Drawing]:
        """Write an object into its paragraph, and return its drawings."""
        drawings = drawings_in(holder)
        if (control := next(holder.iterchildren(f"{W}control", f"{W}ocx"), None)) is not None:
            self._control(control, paragraph, any(each.floats for each in drawings))
            return []
        embedded = next(holder.iterchildren("{*}OLEObject", f"{W}objectEmbed"), None)
        is_painting = embedded is not None and embedded.get("ProgID", "").startswith(
            ("PBrush", "Paint.", "MSPhotoEd")
        )
        if (embedded is not None or holder.tag == f"{W}object") and not is_painting:
            part = embedded_file(holder if embedded is None else embedded, self._package)
            paragraph.after += self._account.absorb(part)
            return drawings
        for drawing in drawings:
            if drawing.is_small:
                self._small(drawing, paragraph, in_margin)
            else:
                self._large(drawing, paragraph, in_margin)
        return drawings

    def _control(self, control: Element, paragraph: Paragraph, floats: bool) -> None:
        text = self._control_text(control)
        if text is None:
            paragraph.doubts.append(UNREAD_CONTROL)
            self._account.absorb(unread("A form control", _AS_PDF))
        elif not floats:
            paragraph.add(text)
        elif text := clean(text):
            paragraph.after.append(text)
            # Unless it has a caption, only its place on the page says what it belongs to.
            if text in (TICKED, UNTICKED) or text[0] not in (TICKED, UNTICKED):
                paragraph.doubts.append(UNREAD_CONTROL)

    def _control_text(self, holder: Element) -> str | None:
        """What a w:control shows, or None if that cannot be read."""
        from paraph.reviews.documents.activex import control_in_part  # Few files need olefile.

        if (name := self._package.target(holder)) is None:
            return None
        part = self._package.xml(name)
        binary = self._package.target(part)
        control = control_in_part(part, lambda: self._package.data(binary) if binary else b"")
        if control is None or not control.is_box:
            return control.value if control else None
        mark = {"1": TICKED, "0": UNTICKED}.get(control.value)
        return mark and f" {mark} {control.caption} "

    def _small(self, drawing: Drawing, paragraph: Paragraph, in_margin: bool) -> None:
        texts = self._box_texts(drawing)
        words = " ".join(texts)
        if words and not _MARK.fullmatch(words):
            if drawing.floats:
                paragraph.after += texts
            else:
                paragraph.add(f" {words} ")
        elif drawing.floats or not (drawing.shapes or drawing.pictures):
            return  # Where a floating mark lies is for `overlays` to estimate.
        elif (mark := self._mark(drawing, words)) is not None:
            paragraph.add(f" {mark} " if mark else "")
        elif not in_margin:
            paragraph.doubts.append(UNREAD_MARK)

    def _mark(self, drawing: Drawing, words: str) -> str | None:
        if len(drawing.shapes) + len(drawing.pictures) > 1:
            return None
        if drawing.pictures:
            return self.pictures.mark(drawing.pictures[0])
        [shape] = drawing.shapes
        if words:
            return TICKED if shape.outlined else words
        square = shape.form == "rectangle" and 0.7 * drawing.width < drawing.height
        return UNTICKED if square and shape.outlined and shape.fill in (None, WHITE) else None

    def _large(self, drawing: Drawing, paragraph: Paragraph, in_margin: bool) -> None:
        texts = [
            text
            for picture in drawing.pictures
            for text in self._account.absorb(self.pictures.read(picture, drawing, in_margin))
        ]
        in_line = not drawing.floats and drawing.height <= _LINE_HEIGHT
        in_sentence = in_line and _MID_SENTENCE.search(paragraph.ending())
        if drawing.floats:
            paragraph.after += texts
        elif len(texts) == 1 and (in_line or not paragraph.pieces):
            paragraph.add(f" {texts[0]} " if in_line else texts[0] + BREAK)
        elif texts:
            paragraph.add(BREAK + BREAK.join(texts) + BREAK)
        elif drawing.pictures and in_sentence and drawing.height >= 5:
            paragraph.doubts.append(_PICTURE_IN_SENTENCE)
        boxes = self._box_texts(drawing)
        if in_sentence and len(boxes) == 1:
            paragraph.add(f" {boxes[0]} ")
        else:
            paragraph.after += boxes
        paragraph.after += self._other_texts(drawing)

    def _box_texts(self, drawing: Drawing) -> list[str]:
        alone = len(drawing.shapes) == 1 and not drawing.pictures
        background = (drawing.shapes[0].fill if alone else None) or UNKNOWN
        texts = []
        for box in drawing.all("txbxContent"):
            read = self._read_box(box, background)
            texts += [] if are_line_numbers(" ".join(read).split()) else read
        return texts

    def _other_texts(self, drawing: Drawing) -> list[str]:
        """The words of WordArt, of SmartArt, and of shapes that were pasted from slides."""
        texts = [path.get("string", "") for path in drawing.all("textpath")]
        bodies = drawing.all("txBody")
        for diagram in drawing.all("relIds"):
            if name := self._package.target(diagram, "dm"):
                bodies.append(self._package.xml(name))
            else:
                self._account.absorb(unread("A diagram", _AS_PDF))
        for _ in drawing.all("chart"):
            self._account.absorb(unread("A chart", _AS_PDF))
        texts += [
            "".join(piece.text or " " for piece in line.iter("{*}t", "{*}br"))
            for body in bodies
            for line in body.iter("{*}p")
        ]
        return [text for text in map(clean, texts) if text]


def are_line_numbers(words: list[str]) -> bool:
    """Whether these are three or more numbers that count by ones or fives, page after page."""
    if len(words) < 3 or not all(word.isdecimal() and len(word) < 6 for word in words):
        return False
    numbers = [int(word) for word in words]
    step = numbers[1] - numbers[0]
    return step in (1, 5) and all(b in (a + step, numbers[0]) for a, b in pairwise(numbers))
