"""Read the pictures that came with a page, and account for those that are only linked."""

import io
import re
from collections import Counter

from lxml import etree

from paraph.reviews.documents.characters import clean
from paraph.reviews.documents.extraction import Extraction
from paraph.reviews.documents.html import boxes, css
from paraph.reviews.documents.html.parts import Parts

_NO_CLAUSE = re.compile(
    r"\b(?:logos?|icons?|avatar|badges?|banner|letterhead|signatures?|sig|seal|stamp|spacer|pixel"
    r"|divider|portrait|hero|emoji|header|footer|qr)\b"
)
_SIGNING = re.compile(r"(?i)(?:\bby|signed|signature|sincerely|regards|yours|/s/)\W{0,40}$")
_SVG = re.compile(rb"\s*(?:<\?xml.{0,1000}?)?<svg", re.DOTALL)
_NARROWEST_CLAUSE = 200
_LOWEST_LINE = 12


def is_svg(data: bytes) -> bool:
    return bool(_SVG.match(data))


class Pictures:
    def __init__(self, root: etree._Element, parts: Parts, account: Extraction) -> None:
        self._parts, self._account = parts, account
        self._uses = Counter(map(source, root.iter("img")))
        self._read: dict[bytes, Extraction] = {}
        self._linked: list[str] = []
        self._at_top: list[str] = []

    def size(
        self, element: etree._Element, style: css.Properties, url: str
    ) -> tuple[float | None, float | None]:
        """The size at which a picture shows, as far as it is known."""
        width, height = css.size(element, style)
        if width is None and height is None and (data := self._parts.data(url)):
            return _own_size(data)
        return width, height

    def read(self, data: bytes) -> list[str]:
        from paraph.reviews.documents.ocr.pictures import read_picture

        if data not in self._read:
            self._read[data] = read_picture(data)
        return self._account.absorb(self._read[data])

    def note_linked(
        self,
        element: etree._Element,
        url: str,
        size: tuple[float | None, float | None],
        before: str | None,
    ) -> None:
        """Count a picture that is not in the file as unread, unless it cannot hold a clause.

        `before` is the text just above it, or None where no sentence has come yet.
        """
        width, height = size
        if (width is not None and width < _NARROWEST_CLAUSE) or (
            height is not None and height < _LOWEST_LINE
        ):
            return
        # The programs that prepare filings give every picture, even a whole page, the text "LOGO".
        alt = element.get("alt", "").replace("LOGO", "")
        names = (url, alt if len(alt) < 40 else "", element.get("class", ""), element.get("id", ""))
        is_page = (width or 0) >= 450 and (height or 0) >= 450
        if not is_page:
            if any(_NO_CLAUSE.search(boxes.words(name)) for name in names) or "shields.io/" in url:
                return
            if self._uses[url] > 1 or (
                _SIGNING.search((before or "")[-60:]) and (width or 0) < 450
            ):
                return
        is_letterhead = (
            before is None and not self._at_top and (height or 0) < 150 and (width or 0) < 450
        )
        (self._at_top if is_letterhead else self._linked).append(url)

    def close(self, characters: int) -> None:
        """A page with hardly any text has no letterhead: its picture is what it says."""
        if urls := self._linked + self._at_top * (characters < 200):
            name = clean(urls[0].partition("?")[0].rpartition("/")[2])[:60]
            self._account.unread_objects += len(urls)
            self._account.warnings.append(
                f"A linked picture, “{name}”, may hold text and is not in the file, so nothing "
                "counts as absent. Print the page to PDF, or save it as MHTML."
            )


def source(element: etree._Element) -> str:
    """A page that loads its pictures late keeps the real address in another attribute."""
    first = (element.get("srcset", "").split() or [""])[0]
    return (
        element.get("data-src")
        or element.get("src")
        or element.get("href")
        or element.get("xlink:href")
        or first
    )


def _own_size(data: bytes) -> tuple[float | None, float | None]:
    from PIL import Image

    try:
        return Image.open(io.BytesIO(data), formats=("PNG", "GIF", "JPEG", "WEBP", "BMP")).size
    except (OSError, ValueError, Image.DecompressionBombError):
        return None, None
