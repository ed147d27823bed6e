"""Tell a sign by its shape, where a file keeps a symbol font's code and loses the font's name.

LibreOffice draws all such fonts with OpenSymbol, and Windows' PDF printer names each one CIDFont.
The same code is ≤ in Symbol and an empty box in Wingdings 2.
"""

import re
from collections import defaultdict
from itertools import product
from typing import TYPE_CHECKING

from paraph.reviews.documents.extraction import TICKED, UNTICKED
from paraph.reviews.documents.pdf.rendering import Rendering
from paraph.reviews.documents.pdf.words import Word
from paraph.reviews.documents.symbols import CROSS, TICK, symbol

if TYPE_CHECKING:
    from PIL.Image import Image

# The usual bullets are left out, so that a list costs no rendering.
_CODE = re.compile("(?![\uf0b7\uf0a7\uf0d8\uf076\uf09f])[\uf021-\uf0ff]")
_UNDERLINED_SIGNS = ("≤", "≥", "±")
_DINGBATS = ("Wingdings", "Wingdings 2", "Webdings")
_UNNAMED = "A sign before one of these lines could not be read, and may choose it. Check the page."


def name_signs(words: list[Word], rendering: Rendering) -> None:
    """Replace each private-use code whose shape fits one font's sign. The rest stay unknown."""
    coded = [w for w in words if not w.text.isascii() and _CODE.search(w.text) and not w.omitted]
    coded = [word for word in coded if word.angle % 90 == 0 and word.run.has_own_font()]
    if not coded:
        return
    ink = rendering.ink_of({word.run for word in coded})
    codes = {word: word.text for word in coded if len(word.text) == 1}
    for word in coded:
        signs = []
        for letter in word.letters():
            shape = rendering.crop(ink, letter.layer.ink_box(letter)).rotate(
                -word.angle, expand=True
            )
            is_coded = _CODE.fullmatch(letter.text) and shape.getbbox()
            signs.append(
                _sign(letter.text, shape.crop(shape.getbbox())) if is_coded else letter.text
            )
        word.text = "".join(signs)
    _doubt_unnamed_choices(codes)


def _doubt_unnamed_choices(codes: dict[Word, str]) -> None:
    """A list has one bullet, so an unknown sign in line with an empty one may be the choice."""
    columns: dict[int, list[Word]] = defaultdict(list)
    for word in codes:
        columns[round(word.left)].append(word)
    for column in columns.values():
        kinds = {codes[word] for word in column}
        signs = {symbol(font, ord(code)) for code in kinds for font in _DINGBATS}
        if len(kinds) > 1 and signs & {UNTICKED, "○"} and any(_CODE.match(w.text) for w in column):
            for word in column:
                word.doubt = _UNNAMED


def _sign(character: str, shape: "Image") -> str:
    width, height = shape.size
    if min(width, height) < 6:
        return character
    left = shape.crop((0, 0, 2, height)).getprojection()[1]
    bottom = shape.crop((0, height - 2, width, height)).getprojection()[0]
    has_side, has_base = sum(left) > 0.7 * height, sum(bottom) > 0.7 * width
    greek, *dingbats = (symbol(f, ord(character)) for f in ("Symbol", *_DINGBATS))
    inside = shape.crop((width // 3, height // 3, width - width // 3, height - height // 3))
    is_empty, inked = not inside.getbbox(), shape.tobytes().count(255) / (width * height)
    # The narrow frame that a font shows for a sign that it lacks is no tick box.
    is_even = 0.7 < width / height < 1.4
    corners = product((1, width - 2), (1, height - 2))
    if is_even and not any(map(shape.getpixel, corners)):
        # A disc fills about four fifths of its square.
        filled = "●" if inked > 0.7 else "◉"
        if (circle := "○" if is_empty else filled) in dingbats:
            return circle
    if has_side and has_base and {TICKED, UNTICKED} & set(dingbats):
        sign = UNTICKED if is_empty else TICKED
        return sign if is_even and inked < 0.9 and sign in dingbats else character
    if has_base and not has_side and greek in _UNDERLINED_SIGNS:
        return greek
    return dingbats[0] if dingbats[0] in (TICK, CROSS) and not has_side else character
