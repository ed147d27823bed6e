"""Read one picture: prepare it, run Tesseract, and judge how far the result can be trusted."""

from dataclasses import dataclass, field, replace

from PIL import Image

from paraph.reviews.documents import child
from paraph.reviews.documents.extraction import Misgiving
from paraph.reviews.documents.ocr import checking, ink, rereading
from paraph.reviews.documents.ocr.language import is_foreign, is_name
from paraph.reviews.documents.ocr.lighting import on_white, surroundings
from paraph.reviews.documents.ocr.marks.amending import apply_marks
from paraph.reviews.documents.ocr.program import NoTesseract, tesseract
from paraph.reviews.documents.ocr.straightening import Upright, straighten
from paraph.reviews.documents.ocr.tesseract import BLOCK, TesseractFailed, read_words
from paraph.reviews.documents.ocr.words import SURE, Box, Word

ILLEGIBLE = "OCR could not make out English print; get a clearer copy, or read it yourself"
FOREIGN = "OCR reads only English, and this seems to be another language; get a copy with text"
IN_DOCUMENT = 4
"""The least words in a line of a picture that is read, unless the picture is only that line."""
_MOST_GLYPHS = 30_000
_MOST_SPECKS = 2000
"""A page with more marks than this is noise, unless an eighth of the rest stand in lines."""
_PARTLY_READ = (
    "OCR could not make out some of the print on a scanned page, so words may be missing. "
    "Read the page itself."
)


@dataclass
class Recognition:
    """What OCR made of a picture. With no words and no cause, the picture holds no print."""

    upright: Upright
    words: list[Word] = field(default_factory=list)
    misgivings: list[Misgiving] = field(default_factory=list)
    """They name no page, since the caller knows it."""
    struck: list[str] = field(default_factory=list)
    unread: str = ""
    """Why the picture's print was not read, and what to do, without a full stop."""


def recognise(image: Image.Image, place: str, least_words: int) -> Recognition:
    """Read a grey picture. One with no line of `least_words` is taken for a logo.

    A whole page has 0. Anything on it that is not read then leaves it unread.
    """
    child.begin_examining()
    whole_page = not least_words
    original, image = image, on_white(image)
    upright = straighten(image, ink.glyphs_among(ink.blots(image)))
    glyphs = ink.glyphs_among(ink.blots(upright.image))
    # Tesseract takes minutes over a pattern or noise, and no page has this many letters.
    if len(large := glyphs[glyphs[:, 3] - glyphs[:, 1] >= 9]) > _MOST_GLYPHS:
        return Recognition(upright, unread=ILLEGIBLE)
    lines = [line for line in ink.lines_of(glyphs) if line.is_typeset]
    is_noise = sum(line.glyphs for line in lines) < (len(large) - _MOST_SPECKS) / 8
    has_print = bool(lines) and not is_noise if whole_page else _is_prose(lines, least_words)
    is_phrase = not has_print and 0 < least_words <= IN_DOCUMENT and _is_phrase(lines, large)
    if not (has_print or is_phrase):
        return Recognition(upright, unread=ILLEGIBLE * (whole_page and not ink.is_blank(image)))
    upright = _without_desk(upright, original, lines)
    if ink.is_upside_down(glyphs):
        upright = upright.flipped()
    upright = replace(upright, image=ink.without_dotted_lines(upright.image))
    try:
        tesseract()
        child.begin_recognising(place)
        found = _read(*_either_way_up(upright))
    except NoTesseract as error:
        return Recognition(upright, unread=str(error))
    except TesseractFailed:
        return Recognition(upright, unread=ILLEGIBLE)
    # The flourishes of a logo, or a railing in a photo, can pass for a few words of print.
    is_slight = sum(line.marks for line in lines if line.marks >= 8) < max(20, len(glyphs) / 4)
    if found.unread and is_slight and not whole_page:
        return Recognition(upright)
    if is_phrase and is_name(word.text for word in found.words):
        return Recognition(upright)
    return found


def _without_desk(upright: Upright, original: Image.Image, lines: list[ink.PrintedLine]) -> Upright:
    """The grain of a desk would be read as words. Dark ground among the print is only a shadow."""
    prose = [line.box for line in lines if line.marks >= 10 and line.words >= 2]
    if not prose or (desk := surroundings(original)) is None:
        return upright
    lefts, tops, rights, bottoms = zip(*prose, strict=True)
    # Clause numbers and short lines stand a little outside the long ones.
    kept = Box(
        max(min(lefts) - 120, 0), max(min(tops) - 80, 0), max(rights) + 80, max(bottoms) + 120
    )
    return upright.without(desk, kept)


def _read(upright: Upright, words: list[Word]) -> Recognition:
    if words and _sure_share(words) < 0.2:
        return Recognition(upright, unread=ILLEGIBLE)
    image, words = checking.without_logos(upright.image, words)
    upright = replace(upright, image=image)
    blots = ink.blots(upright.image)
    glyphs = ink.glyphs_among(blots)
    words = checking.with_true_baselines(blots, words)
    words = rereading.with_skipped(upright.image, glyphs, words)
    words = rereading.with_figures_checked(upright.image, words)
    unread = checking.unread_glyphs(glyphs, words)
    words, misgivings, struck, gone = apply_marks(
        upright.image, checking.tidied(blots, words), _read_part
    )
    for box in gone:
        unread = unread[~checking.inside(unread, box)]
    stray = checking.unread_glyphs(unread, words)
    missed = ink.lines_of(stray, least=8)
    if _sure_share(words) >= 0.5 and is_foreign(word.text for word in words):
        return Recognition(upright, unread=FOREIGN)
    # These are the sure words of three letters or more, which noise seldom gives.
    plain = sum(word.confidence >= SURE and sum(map(str.isalpha, word.text)) > 2 for word in words)
    is_all_struck = len(" ".join(struck).split()) > 3 * (len(words) + len(set(struck)))
    if not is_all_struck and (not plain or _sure_share(words) < 0.5):
        return Recognition(upright, unread=ILLEGIBLE)
    found = Recognition(upright, words, misgivings, struck)
    letters = sum(len(word.text) for word in words) + sum(map(len, struck))
    # A printed heading does not make a page of handwriting read.
    is_mostly_stray = plain < 20 and len(stray) > max(letters, 40)
    if is_mostly_stray or sum(line.glyphs for line in missed) > letters / 4:
        found.unread = ILLEGIBLE
    elif any(line.words > 1 for line in missed) or checking.has_garbled_line(words):
        found.misgivings.append(Misgiving(_PARTLY_READ))
    return found


def _read_part(picture: Image.Image) -> list[Word]:
    """Read lines from which boxes, rules and strikes were rubbed out."""
    words = rereading.with_figures_checked(picture, read_words(picture, BLOCK))
    return checking.tidied(ink.blots(picture), words)


def _is_prose(lines: list[ink.PrintedLine], least_words: int) -> bool:
    """Whether there is a sentence, or as much print in short lines, as a table has."""
    lines = [line for line in lines if line.marks >= 6]
    sentence = any(line.words >= least_words and line.glyphs >= 4 * least_words for line in lines)
    return sentence or sum(line.marks for line in lines) >= 15 * least_words


def _is_phrase(lines: list[ink.PrintedLine], glyphs: ink.Boxes) -> bool:
    """Whether a picture is one short line and nothing else. Most logos have an emblem too."""
    if len(lines) != 1 or lines[0].words < 2 or lines[0].marks < 6:
        return False
    return bool(checking.inside(glyphs, lines[0].box).all())


def _either_way_up(upright: Upright) -> tuple[Upright, list[Word]]:
    words = read_words(upright.image)
    if _sure_share(words) < 0.5:
        other = upright.flipped()
        if _sure_share(others := read_words(other.image)) > _sure_share(words):
            return other, others
    return upright, words


def _sure_share(words: list[Word]) -> float:
    sure = sum(len(word.text) for word in words if word.confidence >= SURE)
    return sure / max(sum(len(word.text) for word in words), 1)
