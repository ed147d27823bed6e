"""What a page shows inside itself: pictures, drawings, frames and embedded files."""

import re
from collections.abc import Callable

from lxml import etree

from paraph.reviews.documents.characters import clean
from paraph.reviews.documents.containers import PICTURE
from paraph.reviews.documents.extraction import Extraction, Unreadable
from paraph.reviews.documents.html import boxes, css
from paraph.reviews.documents.html.parts import Parts
from paraph.reviews.documents.html.pictures import Pictures, is_svg, source
from paraph.reviews.documents.html.writer import Writer

TAGS = frozenset(["img", "svg", "iframe", "frame", "object", "embed", "canvas"])
_NO_TERMS = re.compile(r"youtube|vimeo|/maps/|captcha|googletagmanager|^about:|^javascript:|^$")
_SHOWN_TEXT = etree.XPath(
    ".//text()[not(ancestor::title or ancestor::desc or ancestor::style or ancestor::metadata)]"
)
_MANY_SHAPES = 20
_IN_SENTENCE = "A picture in this sentence is not in the file, and may show words or a figure."
_UNREAD = (
    "The page shows a frame, a drawing or an embedded file that could not be read, so nothing "
    "counts as absent. Print the page to PDF, or review that file too."
)


class Embedded:
    def __init__(
        self,
        root: etree._Element,
        parts: Parts,
        out: Writer,
        account: Extraction,
        read_frame: Callable[[str, Parts], Extraction | None],
    ) -> None:
        self.pictures = Pictures(root, parts, account)
        self._parts, self._out, self._account, self._read_frame = parts, out, account, read_frame

    def picture(self, element: etree._Element, style: css.Properties, url: str) -> None:
        size = self.pictures.size(element, style, url)
        known = [side for side in size if side is not None]
        data = self._parts.data(url) if url else None
        sign = boxes.named(*(element.get(name) for name in ("alt", "title", "class")), url)
        is_strip = size[0] is None and self._stands_alone(element)
        opens_line = not self._out.in_line and not self._stands_alone(element)
        is_named = bool(sign) and len(element.get("alt", "")) < 30
        if (known and max(known) <= boxes.LARGEST and (is_named or not is_strip)) or (
            not known and (is_named or opens_line)
        ):
            if min(known, default=99) >= 8:
                self._icon(element, sign)
            if known or sign is not None:
                return
        if data is None:
            if sign is None and self._out.in_line and (element.tail or "").strip():
                self._out.doubt(_IN_SENTENCE)
            self.pictures.note_linked(element, url, size, self._out.text_above)
        elif is_svg(data):
            self._page(data.decode("utf-8", "replace"), self._parts.seen_from(url))
        elif min(known, default=99) >= 8:
            self._in_place(self.pictures.read(data), element)

    def icon_drawing(self, svg: etree._Element, style: css.Properties) -> bool:
        """Write an inline drawing as a box if it is that small. Return whether it was."""
        known = [side for side in css.size(svg, style) if side is not None]
        view = [css.pixels(side) or 0 for side in svg.get("viewbox", "").split()[2:]]
        has_words = len("".join(_SHOWN_TEXT(svg)).strip()) > 1
        if has_words or next(svg.iter("image"), None) is not None:
            return False
        names = [svg.get(name) for name in ("aria-label", "data-icon", "data-testid", "class")]
        names += [svg.findtext("title"), *(source(use) for use in svg.iter("use"))]
        sign = boxes.named(*names)
        if max(known or view or [0]) <= boxes.LARGEST or (not known and sign is not None):
            if min(known, default=99) >= 8:
                self._icon(svg, sign)
        elif sign != "" and max(known or view) >= 300 and _may_be_outlined_text(svg):
            self._unread()
        return True

    def frame(self, element: etree._Element, style: css.Properties) -> bool:
        """Read a frame or an embedded file. Return False if its fallback content shows instead."""
        width, height = css.size(element, style)
        if min(width if width is not None else 99, height if height is not None else 99) < 12:
            return True
        url = element.get("src") or element.get("data") or ""
        data = self._parts.data(url) if url else None
        if (inline := element.get("srcdoc")) is not None:
            self._page(inline, self._parts)
        elif data is None:
            if (
                element.tag == "canvas" and (width or 300) >= 300 and (height or 0) > 200
            ) or not _NO_TERMS.search(url):
                self._unread()
            return element.tag != "object"
        elif PICTURE.match(data):
            self._out.add(self.pictures.read(data))
        elif data.startswith(b"%PDF-"):
            self._pdf(data)
        elif (text := self._parts.text(url)) is not None:
            self._page(text if "<" in text else f"<pre>{text}", self._parts.seen_from(url))
        else:
            self._unread()
        return True

    def _icon(self, element: etree._Element, sign: str | None) -> None:
        """An unknown icon may be a box, unless it is part of a link, a heading or a masthead."""
        if sign is None or sign == boxes.UNSURE:
            around = ("a", "h1", "h2", "h3", "h4", "button", "header", "footer")
            if next(element.iterancestors(*around), None) is not None:
                return
        self._out.box(boxes.UNSURE if sign is None else sign)

    def _stands_alone(self, element: etree._Element) -> bool:
        following = element.getnext()
        words_follow = (element.tail or "").strip() or (
            following is not None and following.tag in ("span", "label", "b", "font", "strong")
        )
        return not (self._out.in_line or words_follow)

    def _in_place(self, texts: list[str], element: etree._Element) -> None:
        if len(texts) == 1 and not self._stands_alone(element):
            self._out.write_apart(texts[0])
        else:
            self._out.add(texts)

    def _page(self, text: str, parts: Parts) -> None:
        if (page := self._read_frame(text, parts)) is None:
            self._unread()
        else:
            self._out.add(self._account.absorb(page))

    def _pdf(self, data: bytes) -> None:
        from paraph.reviews.documents.pdf.reader import read_pdf

        try:
            self._out.add(list(map(clean, self._account.absorb(read_pdf(data)))))
        except Unreadable:
            self._unread()

    def _unread(self) -> None:
        self._account.absorb(Extraction([], [_UNREAD], unread_objects=1))


def _may_be_outlined_text(svg: etree._Element) -> bool:
    """Converters turn letters into shapes: one for each, or one long path for all."""
    shapes = list(svg.iter("path", "use"))
    return len(shapes) > _MANY_SHAPES or sum(len(each.get("d", "")) for each in shapes) > 5000
