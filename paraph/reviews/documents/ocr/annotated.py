"""Leave out the recognised words that a PDF's annotations strike out."""

from collections.abc import Sequence
from dataclasses import replace

from paraph.reviews.documents.extraction import Misgiving
from paraph.reviews.documents.ocr.marks.amending import closed_up
from paraph.reviews.documents.ocr.marks.sheet import body, hull
from paraph.reviews.documents.ocr.recognition import Recognition
from paraph.reviews.documents.ocr.straightening import Upright
from paraph.reviews.documents.ocr.words import Word

Place = tuple[float, float, float, float]
"""The left, top, right and bottom of a part of a picture, in shares of its width and height."""

_UNCLEAR = "An annotation strikes out a part of this page, but not whole words. Check the page."
_STEPS = 10


def without_struck(found: Recognition, strikes: Sequence[Place]) -> Recognition:
    words, places = found.words, []
    gone: dict[Word, None] = {}
    for strike in strikes:
        shares = {word: _share_struck(word, strike, found.upright) for word in words}
        struck = [word for word in words if shares[word] >= 0.7]
        if not struck or any(0.2 < share < 0.7 for share in shares.values()):
            found = replace(found, misgivings=[*found.misgivings, Misgiving(_UNCLEAR)])
        if struck:
            gone.update(dict.fromkeys(struck))
            places.append(hull(map(body, struck)))
    kept = closed_up([word for word in words if word not in gone], places)
    struck_texts = [*found.struck, *(word.text for word in gone)]
    return replace(found, words=kept, struck=struck_texts)


def _share_struck(word: Word, strike: Place, upright: Upright) -> float:
    """How much of a line through the word's small letters lies in the strike."""
    left, top, right, bottom = strike
    middle = word.baseline - 0.25 * word.size
    steps = (word.box.left + word.box.width * (at + 0.5) / _STEPS for at in range(_STEPS))
    points = (upright.to_original(x, middle) for x in steps)
    return sum(left <= x <= right and top <= y <= bottom for x, y in points) / _STEPS
