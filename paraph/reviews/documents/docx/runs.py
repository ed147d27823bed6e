"""Read the runs of a paragraph."""

import re
from collections.abc import Callable

from paraph.reviews.documents.colours import TINY_POINTS
from paraph.reviews.documents.docx.controls import DOUBT, SHOWN
from paraph.reviews.documents.docx.fields import Fields
from paraph.reviews.documents.docx.package import (
    ALTERNATIVES,
    HALF_POINT,
    M,
    W,
    children,
    is_on,
    points,
)
from paraph.reviews.documents.docx.paragraph import Paragraph
from paraph.reviews.documents.docx.styles import Settings, WordStyles, blends_in, shown_text, sign
from paraph.reviews.documents.elements import Element, attributes, local_name
from paraph.reviews.documents.extraction import HIDDEN, STRUCK, Omissions

_CHARACTERS = {
    f"{W}tab": " ",
    f"{W}ptab": " ",
    f"{W}br": "\n",
    f"{W}cr": "\n",
    f"{W}noBreakHyphen": "-",
}
_INLINE = (f"{W}r", f"{W}fldSimple", f"{M}t", f"{M}sup", f"{M}den")
_NOTES = {f"{W}footnoteReference": "footnote", f"{W}endnoteReference": "endnote"}
_OBJECTS = (f"{W}drawing", f"{W}pict", f"{W}object")


class Runs:
    """Reads the paragraphs of one flow of text, such as the body or a text box, in order."""

    def __init__(
        self,
        part: Element,
        styles: WordStyles,
        omissions: Omissions,
        cited_notes: list[tuple[str, str | None]],
        read_object: Callable[[Element, Paragraph], None],
    ) -> None:
        self._fields = Fields(part)
        self._styles, self._omissions = styles, omissions
        self._cited_notes, self._read_object = cited_notes, read_object

    def read(self, parent: Element, paragraph: Paragraph) -> None:
        for child in children(parent, _INLINE):
            if child.tag == f"{W}r":
                self._run(child, paragraph)
            elif child.tag == f"{W}fldSimple":
                self._fields.begin(None, paragraph)
                self._fields.takes(child.get(f"{W}instr", ""), is_code=True)
                self._fields.separate(paragraph)
                self.read(child, paragraph)
                self._fields.end(paragraph)
            elif child.tag == f"{M}t":
                paragraph.add(child.text or "")
            else:  # An equation's exponent or denominator must not join the figure before it.
                inner = "".join(each.text or "" for each in child.iter(f"{M}t"))
                paragraph.add(inner and ("^" if child.tag == f"{M}sup" else "/") + inner)

    def _run(self, run: Element, paragraph: Paragraph) -> None:
        settings = self._styles.run_settings(run.find(f"{W}rPr"), paragraph.style)
        omitted = _omitted_as(settings, paragraph.background)
        vanished = is_on(settings.get("vanish"))
        left_out, own_mark = "", False
        for child in _contents(run):
            tag = child.tag
            if (text := _text(child, settings)) is not None:
                if tag == f"{W}instrText" or own_mark:
                    self._fields.takes(text, is_code=True)
                    paragraph.mark_follows = False
                elif self._fields.takes(text):
                    continue
                elif omitted and (text.strip() or omitted == STRUCK or vanished):
                    left_out += text
                else:
                    paragraph.add_run_text(text, child, settings, self._styles.size)
            elif tag == f"{W}fldChar":
                self._fields.character(child, None if vanished or omitted == STRUCK else paragraph)
            elif vanished:
                continue
            elif tag in _OBJECTS:
                if not self._fields.takes(""):
                    self._read_object(child, paragraph)
            elif tag in _NOTES and omitted != STRUCK:
                self._cited_notes.append((_NOTES[tag], child.get(f"{W}id")))
                own_mark = paragraph.mark_follows = is_on(child.get(f"{W}customMarkFollows"))
            elif tag == DOUBT:
                paragraph.doubts.append(child.text or "")
            elif tag == f"{W}ruby":
                for base in child.iterfind(f"{W}rubyBase"):
                    self.read(base, paragraph)
        if omitted and left_out:
            self._omissions.add(omitted, left_out)


def _omitted_as(settings: Settings, background: str) -> str | None:
    tiny = "sz" in settings and points(settings["sz"], HALF_POINT, 10) <= TINY_POINTS
    if is_on(settings.get("vanish")) or tiny or blends_in(settings, background):
        return HIDDEN
    if is_on(settings.get("strike")) or is_on(settings.get("dstrike")):
        return STRUCK
    return None


def _contents(run: Element) -> list[Element]:
    """A run's children, with the first of any alternatives in their place."""
    contents: list[Element] = []
    for child in run:
        if child.tag == ALTERNATIVES:
            contents += [each for first in child[:1] for each in first]
        elif child.tag != f"{W}rPr":
            contents.append(child)
    return contents


def _text(child: Element, settings: Settings) -> str | None:
    """The characters that a run's child shows, or None if it is no text."""
    tag = child.tag
    if tag == f"{W}t":
        return shown_text((child.text or "").replace("\n", " "), settings)
    if tag == f"{W}instrText":
        # A button's label may be in a symbol font, but then its field's name is in another run.
        text = child.text or ""
        return shown_text(text, settings) if len(text.strip()) == 1 else text
    if tag in _CHARACTERS:
        return _CHARACTERS[tag]
    if tag == SHOWN:
        return child.text or ""
    if local_name(child) in ("sym", "symEx"):
        named = attributes(child)
        code = named.get("char", "")
        number = int(code, 16) if re.fullmatch("[0-9A-Fa-f]{1,6}", code) else 0
        return sign(named.get("font") or settings.get("ascii"), number)
    return None
