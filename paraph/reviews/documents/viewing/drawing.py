"""The child process that draws a page. Its input is a line of JSON, and then the file."""

import base64
import io
import json
import re
from collections.abc import Iterator
from difflib import SequenceMatcher
from typing import Any

import pypdfium2
import pypdfium2.raw as pdfium
from PIL import Image, ImageChops, ImageDraw

from paraph.reviews.documents import child
from paraph.reviews.documents.extraction import Point, Unreadable
from paraph.reviews.documents.pdf.fragments import characters_of

_LONG_SIDE = 1800
"""In pixels. That is about 160 to the inch on office paper, enough to make out a pen's tick."""
_HIGHLIGHT = (255, 232, 120)
_WORD = re.compile(r"[^\W_]+|[☐☑☒]")
_MOST_WORDS = 6000


def draw(given: bytes) -> dict[str, Any]:
    line, _, data = given.partition(b"\n")
    request = json.loads(line)
    if request["is_pdf"]:
        image, outlines = _pdf_page(data, request["page"], request["text"], request["span"])
    else:
        from paraph.reviews.documents.ocr.frames import Frames  # It brings in numpy.

        image, outlines = Frames(data).page(request["page"] - 1, "RGB"), []
        image.thumbnail((_LONG_SIDE, _LONG_SIDE))
    outlines += [[(x * image.width, y * image.height) for x, y in e] for e in request["outlines"]]
    # Multiplying leaves ink as dark as it was, so the highlight hides no tick or stroke.
    marker = Image.new("RGB", image.size, "white")
    for outline in outlines:
        ImageDraw.Draw(marker).polygon(outline, _HIGHLIGHT, _HIGHLIGHT, 3)
    image = ImageChops.multiply(image, marker).rotate(request["turn"], expand=True)
    jpeg = io.BytesIO()
    image.save(jpeg, "JPEG", quality=85, subsampling=0)
    return {"jpeg": base64.b64encode(jpeg.getvalue()).decode()}


def _pdf_page(
    data: bytes, number: int, text: str, span: list[int]
) -> tuple[Image.Image, list[list[Point]]]:
    try:
        pdf = pypdfium2.PdfDocument(data)
        pdf.init_forms()
        page = pdf[number - 1]
        bitmap = page.render(scale=_LONG_SIDE / max(*page.get_size(), 1))
        image = bitmap.to_pil().convert("RGB")
        to_bitmap = bitmap.get_posconv(page).to_bitmap
        if not text:
            return image, []
        # Flattening makes the words of fields and riders part of the page's text.
        pdfium.FPDFPage_Flatten(page, pdfium.FLAT_NORMALDISPLAY)
        textpage = pdf[number - 1].get_textpage()
        boxes = [
            textpage.get_rect(index)
            for start, end in _places(text, span, characters_of(textpage))
            for index in range(textpage.count_rects(start, end - start))
        ]
    except pypdfium2.PdfiumError:
        raise Unreadable(f"is damaged at page {number}; download the original.") from None
    corners = (
        ((a - 1, b - 1), (c + 1, b - 1), (c + 1, d + 1), (a - 1, d + 1)) for a, b, c, d in boxes
    )
    return image, [[to_bitmap(*point) for point in each] for each in corners]


def _places(text: str, span: list[int], characters: str) -> Iterator[tuple[int, int]]:
    """Find a span of the document's text among a page's characters, as runs of them.

    The whole page is aligned, so that words which it has twice are marked in the right place.
    """
    ours, theirs = (list(_WORD.finditer(each))[:_MOST_WORDS] for each in (text, characters))
    pairs = _aligned([each[0] for each in ours], [each[0] for each in theirs])
    quoted = sorted(b for a, b in pairs if span[0] < ours[a].end() and ours[a].start() < span[1])
    first = 0
    for at, word in enumerate(quoted):
        if at + 1 == len(quoted) or quoted[at + 1] > word + 1:
            yield theirs[quoted[first]].start(), theirs[word].end()
            first = at + 1


def _aligned(ours: list[str], theirs: list[str]) -> list[tuple[int, int]]:
    """Pair the words' indices. A file may draw its blocks in any order, so this takes rounds."""
    pairs: list[tuple[int, int]] = []
    left, right = list(range(len(ours))), list(range(len(theirs)))
    for _ in range(4):
        a, b = [ours[at] for at in left], [theirs[at] for at in right]
        for tag, a0, a1, b0, b1 in SequenceMatcher(None, a, b, autojunk=False).get_opcodes():
            # A short word alone matches by chance, unless hardly any others are left.
            if tag == "equal" and (a1 - a0 > 1 or len(a) < 4 or len(a[a0]) > 6):
                pairs += zip(left[a0:a1], right[b0:b1], strict=True)
            elif tag == "replace" and "".join(a[a0:a1]) == "".join(b[b0:b1]):
                pairs += ((left[a0], at) for at in right[b0:b1])  # A line broke the word.
        paired_left, paired_right = {a for a, _ in pairs}, {b for _, b in pairs}
        left = [at for at in left if at not in paired_left]
        right = [at for at in right if at not in paired_right]
    return pairs


if __name__ == "__main__":
    child.serve(draw)
