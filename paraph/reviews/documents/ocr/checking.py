"""Check Tesseract's words against the ink, for print that it missed and marks that it misread."""

import re
from collections.abc import Iterator
from dataclasses import replace
from itertools import groupby, permutations

import numpy as np
from PIL import Image

from paraph.reviews.documents.ocr import ink
from paraph.reviews.documents.ocr.marks.sheet import grown
from paraph.reviews.documents.ocr.words import DOUBTED, SURE, Box, Word
from paraph.reviews.documents.superscripts import raised

_SMALLEST, _LARGEST = 9, 90
"""The heights of letters, in pixels, on a page whose usual letter has 20."""
_ENDING = re.compile(r"[.,;:)]*$")


def inside(blots: ink.Boxes, box: Box) -> np.ndarray:
    x, y = (blots[:, 0] + blots[:, 2]) / 2, (blots[:, 1] + blots[:, 3]) / 2
    return (box.left - 2 <= x) & (x <= box.right + 2) & (box.top - 2 <= y) & (y <= box.bottom + 2)


def unread_glyphs(glyphs: ink.Boxes, words: list[Word]) -> ink.Boxes:
    """The marks of a letter's size that lie in no word."""
    heights = glyphs[:, 3] - glyphs[:, 1]
    left = (heights >= _SMALLEST) & (heights <= _LARGEST)
    for word in words:
        # A box far larger than its word has swallowed print that was not read.
        middle, reach = (word.box.left + word.box.right) // 2, round(len(word.text) * word.size)
        top = max(word.box.top, round(word.baseline - 1.2 * word.size))
        bottom = min(word.box.bottom, round(word.baseline + 0.4 * word.size))
        box = Box(
            max(word.box.left, middle - reach), top, min(word.box.right, middle + reach), bottom
        )
        left &= ~inside(glyphs, box)
    found: ink.Boxes = glyphs[left]
    return found


def without_logos(image: Image.Image, words: list[Word]) -> tuple[Image.Image, list[Word]]:
    """Rub out what is illegible in a letterhead, which would put every page in doubt.

    The letterhead is the top sixth of a page of prose, as far down as its first long line.
    """
    ordered = sorted(words, key=lambda word: word.line)
    lines = [list(line) for _, line in groupby(ordered, lambda word: word.line)]
    prose = [line for line in lines if sum(word.confidence >= SURE for word in line) >= 6]
    if len(prose) < 8 or image.height < image.width:
        return image, words
    foot = min(image.height // 6, *(word.box.top - 10 for line in prose for word in line))
    head = ink.glyphs_among(ink.blots(image.crop((0, 0, image.width, max(foot, 1)))))
    # A long line may be a clause, however badly it was read.
    foot = min([foot, *(line.box.top - 10 for line in ink.lines_of(head, least=35))])
    cleaned, kept = image.copy(), []
    cleaned.paste(255, (0, 0, image.width, max(foot, 0)))
    for line in lines:
        is_legible = 2 * sum(word.confidence >= SURE for word in line) > len(line)
        for word in line:
            if word.box.bottom > foot or (is_legible and word.confidence >= 50):
                kept.append(word)
                # Tesseract's box can cut through the first or last letter.
                whole = grown(word.box, 0.4 * word.size, 0)
                cleaned.paste(image.crop(whole), whole)
    return cleaned, kept


def with_true_baselines(blots: ink.Boxes, words: list[Word]) -> list[Word]:
    """Tesseract can misjudge a short line with quotes or brackets, so its ink is measured."""
    settled = []
    for _, group in groupby(words, lambda word: word.line):
        line = list(group)
        if len(line) <= 3:
            own = blots[np.any([inside(blots, word.box) for word in line], axis=0)]
            letters = own[own[:, 3] - own[:, 1] >= 14]
            if len(letters) >= 3:
                bottom = float(np.percentile(letters[:, 3], 40))
                if abs(bottom - line[0].baseline) > 8:
                    size = max(line[0].size, 1.25 * (bottom - float(letters[:, 1].min())))
                    line = [replace(word, baseline=bottom, size=size) for word in line]
        settled += line
    return settled


def tidied(blots: ink.Boxes, words: list[Word]) -> list[Word]:
    """Drop the rules and specks that were read as signs, and part raised marks from their words."""
    kept: list[Word] = []
    for _, group in groupby(sorted(words, key=lambda w: (w.line, w.box.left)), lambda w: w.line):
        kept += _tidied_line(blots, list(group))
    return kept


def _tidied_line(blots: ink.Boxes, line: list[Word]) -> Iterator[Word]:
    for at, word in enumerate(line):
        own = sorted(map(Box._make, blots[inside(blots, word.box)].tolist()))
        if word.text == "|":
            # The letter I is a mark of its own that stands on the baseline. A rule runs on.
            stands = own and abs(own[0].bottom - word.baseline) < 0.1 * word.size
            if stands and own[0].height < word.size:
                yield replace(word, text="I")
        elif len(line) == 1 and word.confidence < 50 and word.box.height < _SMALLEST:
            continue
        elif not own and re.fullmatch(r"[-—–_=~|\[\]]+", word.text):
            continue  # It is a piece of a rule, or the gap between two columns.
        elif len(own) == 1 and re.fullmatch("[Xx]{2,3}", word.text):
            yield replace(word, text="X", glyphs=(own[0],), confidence=max(word.confidence, SURE))
        elif word.text == "()" and len(own) == 4 and _is_dotted(own[1:3]):
            yield replace(word, text="(i)", glyphs=())  # It would else be an unticked option.
        elif _ends_question(word, own, line[at + 1 :]):
            yield word
        elif text := (parted := _without_mark(word, own, first=at == 0)).text:
            yield parted if text.strip("|") == text else _retyped(parted, text.strip("|"))


def _ends_question(word: Word, own: list[Box], following: list[Word]) -> bool:
    """A question mark whose dot is faint looks like a raised 2. To drop it would make a promise."""
    goes_on = bool(following) and following[0].text[0].islower()
    if goes_on or not re.search(r"\w[)”’\"]?\?$", word.text):
        return False
    # After a figure, only the dot shows that no digit or power is meant.
    return not word.text[-2].isdigit() or _is_dotted(own[-2:])


def _retyped(word: Word, text: str) -> Word:
    start = word.text.find(text)
    return replace(word, text=text, glyphs=word.glyphs[start : start + len(text)] * (start >= 0))


def _without_mark(word: Word, own: list[Box], first: bool) -> Word:
    """A raised 1 after 72 comes back as "721", "72'" or "72!", and Tesseract may be sure of it."""
    tall = [box for box in own if box.height >= 0.33 * word.size]
    marks = [box for box in tall if box.bottom < word.baseline - 0.22 * word.size]
    # The top of a broken digit is raised too, but has the rest of the digit beneath it.
    marks = [box for box in marks if not any(_is_beneath(other, box) for other in own)]
    if not marks and re.fullmatch(r"[$€£]?[\d,.]*\d[!'*®?]", word.text):
        return word.doubted()  # The mark may have run into the figure.
    if not marks or re.search(r"[%½¼¾]|°[CF]|\d(?:st|nd|rd|th)", word.text):
        return word
    # A comma is as tall as a small letter in some fonts, but it hangs from the baseline.
    base = [b for b in tall if b not in marks and b.top < word.baseline - 0.25 * word.size]
    if not base:
        is_mark = not first and len(word.text) <= 3 and bool(re.search(r"\d", word.text))
        return _retyped(word, "") if is_mark else word
    end = len(_ENDING.sub("", word.text))
    core, mark = word.text[: max(end - len(marks), 0)], word.text[max(end - len(marks), 0) : end]
    after = [box for box in base if box.left > marks[0].left]
    base = [box for box in base if box not in after]
    trailing = bool(base) and len(after) <= len(word.text) - end
    parted = _retyped(word, core + raised(core, mark) * mark.isdigit() + word.text[end:])
    if trailing and (raised(core, "2") or raised(core, "6")):
        # After a unit or a 10, it may be a power, which is too small to be read surely.
        return (parted if mark.isdigit() else word).doubted()
    if not re.search(r"\d", core):
        return parted if trailing and re.fullmatch(r"[\d!?*°]+", mark) else word
    if re.search('[“"‘]', word.text[:2]) and not mark.isdigit():
        return word
    # The figure is trusted only if each of its characters has a mark of its own on the baseline.
    if trailing and len(base) == len(re.sub(r"[.,:-]", "", core)):
        return parted
    return word.doubted()


def _is_dotted(blots: list[Box]) -> bool:
    """Whether one blot is over another, as in an i or a question mark."""
    return any(_is_beneath(*two) for two in permutations(blots, 2))


def _is_beneath(box: Box, mark: Box) -> bool:
    shared = min(box.right, mark.right) - max(box.left, mark.left)
    return box.top >= mark.bottom - 2 and shared > min(box.width, mark.width) / 2


def has_garbled_line(words: list[Word]) -> bool:
    """Whether a whole line of print was read so badly that a clause could hide in it."""
    for _, group in groupby(sorted(words, key=lambda word: word.line), lambda word: word.line):
        line = [word for word in group if sum(map(str.isalpha, word.text)) > 1]
        letters = sum(len(word.text) for word in line)
        poor = [len(word.text) for word in line if word.confidence < DOUBTED]
        # One long word, such as a name in quotes, can be half of a short line.
        if letters >= 25 and sum(poor) > letters / 2 and (len(poor) > 1 or poor[0] >= 25):
            return True
    return False
