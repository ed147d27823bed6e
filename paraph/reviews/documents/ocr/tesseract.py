"""Run Tesseract on one picture, and read its words from the hOCR that it writes."""

import io
import os
import subprocess

from lxml import etree
from PIL import Image

from paraph.reviews.documents import limits
from paraph.reviews.documents.ocr.program import tesseract
from paraph.reviews.documents.ocr.words import Box, Word

PAGE, BLOCK = "3", "6"
"""Tesseract's modes: find the page's columns and blocks, or take it all as one block of lines."""


class TesseractFailed(Exception):
    """Tesseract crashed or took too long on this picture."""


def read_words(image: Image.Image, mode: str = PAGE) -> list[Word]:
    """Read an upright grey picture. Raises NoTesseract or TesseractFailed."""
    picture = io.BytesIO()
    image.save(picture, "PPM")
    program, *options = tesseract()
    options += ["-l", "eng", "--psm", mode, "--dpi", "300"]
    for setting in ("tessedit_create_hocr=1", "hocr_char_boxes=1"):
        options += ["-c", setting]
    try:
        done = subprocess.run(
            [program, "stdin", "stdout", *options],
            input=picture.getvalue(),
            capture_output=True,
            # Its threads cost more than they save, and far more on a busy machine.
            env={**os.environ, "OMP_THREAD_LIMIT": "1"},
            timeout=limits.SECONDS * 0.75,
            check=True,
        )
        page = etree.fromstring(done.stdout, etree.XMLParser(resolve_entities=False))
    except (OSError, subprocess.SubprocessError, etree.XMLSyntaxError) as error:
        raise TesseractFailed from error
    lines = (each for each in page.iter("{*}span") if "x_size" in each.get("title", ""))
    return [word for at, line in enumerate(lines) for word in _words(line, at)]


def _words(line: etree._Element, number: int) -> list[Word]:
    about = _properties(line)
    left, _, _, bottom = about["bbox"]
    slope, offset = about.get("baseline", (0, 0))
    words = []
    for word in line:
        own = _properties(word)
        box = Box(*map(int, own["bbox"]))
        glyphs = [
            (character, Box(*map(int, _properties(glyph)["x_bboxes"])))
            for glyph in word.iterdescendants("{*}span")
            for character in (glyph.text or "").strip()
        ]
        if glyphs:
            text, boxes = zip(*glyphs, strict=True)
            baseline = bottom + offset + slope * ((box.left + box.right) / 2 - left)
            confidence, size = own["x_wconf"][0], about["x_size"][0]
            words.append(Word("".join(text), box, number, confidence, baseline, size, boxes))
    return words


def _properties(element: etree._Element) -> dict[str, list[float]]:
    """An hOCR title, such as 'bbox 1 2 3 4; x_wconf 96'."""
    entries = (entry.split() for entry in element.get("title", "").split(";"))
    return {entry[0]: [float(value) for value in entry[1:]] for entry in entries if entry}
