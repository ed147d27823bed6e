"""The signs that symbol fonts draw in the place of letters.

The codes follow Adobe's encodings of Symbol and ZapfDingbats, and Unicode 7's mapping of Wingdings
and Webdings. A sign that can carry meaning in a contract is given; an ornament is a bullet.
"""

import re
from functools import lru_cache

from paraph.reviews.documents.extraction import TICKED, UNTICKED

TICK, CROSS, BULLET = "✓", "✗", "•"

_PRIVATE_OFFSET = 0xF000
"""Windows gives a symbol font's characters these private-use codes."""

# Each entry holds the signs of consecutive codes, from its key onward.
_SYMBOL = {
    0x20: " !∀#∃%&∋()*+,-./0123456789:;<=>?",
    0x40: "≅ΑΒΧΔΕΦΓΗΙϑΚΛΜΝΟΠΘΡΣΤΥςΩΞΨΖ[∴]⊥_",
    0x60: "‾αβχδεφγηιϕκλμνοπθρστυϖωξψζ{|}~",
    0xA0: "€ϒ′≤⁄∞ƒ♣♦♥♠↔←↑→↓°±″≥×∝∂•÷≠≡≈…⏐⎯↵",
    0xC0: "ℵℑℜ℘⊗⊕∅∩∪⊃⊇⊄⊂⊆∈∉∠∇®©™∏√⋅¬∧∨⇔⇐⇑⇒⇓",
    0xE0: "◊⟨®©™∑⎛⎜⎝⎡⎢⎣⎧⎨⎩⎪⟩∫⌠⎮⌡⎞⎟⎠⎤⎥⎦⎫⎬⎭",
}
_WINGDINGS = {
    0x28: "☎✆✉✉",
    0x43: "👍👎",
    0x4A: "☺😐☹",
    0x6C: "●○■" + UNTICKED * 4,
    0x78: TICKED,  # Unicode calls it an erase sign, but it is Word's usual crossed box.
    0x80: "⓪①②③④⑤⑥⑦⑧⑨⑩⓿❶❷❸❹❺❻❼❽❾❿",
    0xA1: "○○○◉◉○",
    0xA8: UNTICKED,
    0xAB: "★",
    0xDF: "←→↑↓↖↗↙↘←→↑↓↖↗↙↘⇦⇨⇧⇩⬄⇳",
    0xFB: CROSS + TICK + TICKED * 2,
}
_WINGDINGS_2 = {
    0x27: "☎☎",
    # Code 0x2A is a blank page, which looks like a box and is commonly used as one.
    0x2A: UNTICKED,
    0x3C: "👍👎",
    0x4F: CROSS + TICK + TICKED * 6,
    0x69: "⓪①②③④⑤⑥⑦⑧⑨⑩⓿❶❷❸❹❺❻❼❽❾❿",
    0x98: "●○○○◉◉◉",
    0xA2: "■" + UNTICKED * 4 + TICKED * 3,
    0xCD: CROSS * 7,
}
_WINGDINGS_3 = {0x21: "←→↑↓", 0x66: "←→↑↓"}
_WEBDINGS = {0x61: TICK, 0x63: UNTICKED, 0x67: "■", 0x6E: "●", 0x72: CROSS}
_ZAPF_DINGBATS = {
    0x25: "☎✆",
    0x29: "✉",
    0x33: TICK * 2 + CROSS * 4,
    0x48: "★",
    0x6C: "●○■" + UNTICKED * 4,
    0xAC: "①②③④⑤⑥⑦⑧⑨⑩❶❷❸❹❺❻❼❽❾❿" * 2 + "→→↔↕",
}
_MARLETT = {0x61: TICK * 2, 0x72: CROSS}
_FONTS = {
    "symbol|standardsymbols|standardsyml": _SYMBOL,
    "wingdings": _WINGDINGS,
    "wingdings2": _WINGDINGS_2,
    "wingdings3": _WINGDINGS_3,
    "webdings": _WEBDINGS,
    "marlett": _MARLETT,
    "(?:itc)?(?:zapf)?dingbats|zadb|monotypesorts|d050000l": _ZAPF_DINGBATS,
}
_STYLES = "(?:mt|ps|std|itc|bt|regular|medium|normal|roman|bold|italic|oblique|identity[hv])*"
_BULLET_MARKS = {
    **dict.fromkeys("☐□◻▢❏❐❑❒⬜", UNTICKED),
    **dict.fromkeys("☒☑⊠✅🗹🗷", TICKED),
    **dict.fromkeys("✓✔", TICK),
    **dict.fromkeys("✗✘❌", CROSS),
    **dict.fromkeys("◉⦿", "◉"),
    **dict.fromkeys("○◯", "○"),
}
_FIELD_CODE = re.compile(r"0x[0-9a-f]{1,5}|\d{1,6}", re.IGNORECASE)
_FIELD_FONT = re.compile(r'\\f\s*(?:"([^"]*)"|(\S+))')


def bullet_mark(sign: str) -> str:
    """Return the box, tick, cross or ring that a list's bullet shows, or else BULLET."""
    return _BULLET_MARKS.get(sign.strip(), BULLET)


def symbol_field(arguments: str) -> tuple[str | None, int] | None:
    """Return the font, if it names one, and the code in the arguments of Word's SYMBOL field."""
    if not (code := _FIELD_CODE.match(arguments)):
        return None
    font = _FIELD_FONT.search(arguments[:200])
    return (font[1] or font[2]) if font else None, int(
        code[0], 16 if "x" in code[0].lower() else 10
    )


def symbol(font_name: str | None, code: int) -> str | None:
    """Return the sign that a symbol font draws for a code, with or without the F000 offset.

    Return None if the font is an ordinary one or has no such code: the character is then itself.
    Do not pass a character that is already mapped to Unicode, as Symbol's code for × is not ×.
    """
    signs = _signs(font_name or "")
    if signs is None:
        return None
    return signs.get(code - _PRIVATE_OFFSET if code >= _PRIVATE_OFFSET else code)


def is_symbol_font(font_name: str | None) -> bool:
    return _signs(font_name or "") is not None


@lru_cache(maxsize=256)
def _signs(font_name: str) -> dict[int, str] | None:
    # A PDF names a subset "ABCDEF+Wingdings-Regular", and may write a space as "#20".
    name = font_name[:100].rpartition("+")[2].replace("#20", "").lower()
    name = re.sub("[^a-z0-9]", "", re.sub(r"[-_]\d+$(?<!wingdings[-_][23])", "", name))
    for family, rows in _FONTS.items():
        # LibreOffice adds a 1 to a font's name when a document declares the font twice.
        if re.fullmatch(f"(?:{family}){_STYLES}1?", name):
            signs = {} if rows is _SYMBOL else dict.fromkeys(range(0x21, 0x100), BULLET)
            for first, row in rows.items():
                signs.update(enumerate(row, first))
            return signs | {0x20: " "}
    return None
