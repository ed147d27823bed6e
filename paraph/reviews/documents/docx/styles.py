"""Word's styles and run settings, which decide whether text shows, and as which signs."""

import re
from functools import cache

from paraph.reviews.documents.colours import alike, hex_colour
from paraph.reviews.documents.docx.package import HALF_POINT, W, is_on, points, value
from paraph.reviews.documents.elements import Element
from paraph.reviews.documents.symbols import is_symbol_font, symbol

Settings = dict[str, str]

WHITE, UNKNOWN = "ffffff", "unknown"
"""A background is six hex digits, or UNKNOWN if it is a pattern or a picture."""

_RUN_SETTINGS = {
    W + name: name
    for name in ("vanish", "strike", "dstrike", "color", "sz", "vertAlign", "position")
}
_FONT_SLOTS = ("ascii", "hAnsi", "cs", "eastAsia")
_HEX = re.compile("[0-9a-f]{6}")
_HIGHLIGHTS = {
    "black": "000000",
    "white": WHITE,
    "red": "ff0000",
    "green": "00ff00",
    "blue": "0000ff",
    "yellow": "ffff00",
    "cyan": "00ffff",
    "magenta": "ff00ff",
    "darkred": "800000",
    "darkgreen": "008000",
    "darkblue": "000080",
    "darkyellow": "808000",
    "darkcyan": "008080",
    "darkmagenta": "800080",
    "darkgray": "808080",
    "lightgray": "c0c0c0",
}


class WordStyles:
    def __init__(self, part: Element) -> None:
        self._styles = {style.get(f"{W}styleId"): style for style in part.iter(f"{W}style")}
        self._of_style = cache(self._style_settings)
        self.paragraph_background = cache(self._paragraph_background)
        self.is_shaded = cache(self._is_shaded)
        self.default = next(
            (
                name
                for name, style in self._styles.items()
                if style.get(f"{W}type") == "paragraph" and is_on(style.get(f"{W}default"))
            ),
            None,
        )
        self._paragraph_defaults = part.find(f"{W}docDefaults/{W}pPrDefault/{W}pPr")
        defaults = part.find(f"{W}docDefaults/{W}rPrDefault/{W}rPr")
        self.size = points(value(defaults, "sz"), HALF_POINT, 10)

    def chain(self, name: str | None) -> dict[str, Element]:
        """A style and those that it is based on, nearest first."""
        chain: dict[str, Element] = {}
        while name is not None and name in self._styles and name not in chain:
            chain[name] = self._styles[name]
            name = value(chain[name], "basedOn")
        return chain

    def run_settings(self, properties: Element | None, paragraph_style: str | None) -> Settings:
        """What decides how a run shows: its own settings, over those of its styles."""
        styled = self._of_style(paragraph_style) | self._of_style(value(properties, "rStyle"))
        return styled | own_settings(properties)

    def paragraph_setting(self, paragraph: Element, tag: str, attribute: str) -> str | None:
        own = paragraph.find(f"{W}pPr")
        styles = self.chain(value(own, "pStyle") or self.default).values()
        for source in (own, *(s.find(f"{W}pPr") for s in styles), self._paragraph_defaults):
            child = None if source is None else source.find(W + tag)
            if child is not None and (setting := child.get(W + attribute)) is not None:
                return setting
        return None

    def _style_settings(self, name: str | None) -> Settings:
        settings: Settings = {}
        for style in self.chain(name).values():
            settings = own_settings(style.find(f"{W}rPr")) | settings
        return settings

    def _paragraph_background(self, name: str | None) -> str | None:
        shadings = (style.find(f"{W}pPr/{W}shd") for style in self.chain(name).values())
        return next((shading(each) for each in shadings if each is not None), None)

    def _is_shaded(self, name: str) -> bool:
        """Whether a table's style may shade any of its cells. An unknown style may."""
        styles = self.chain(name).values()
        if not styles:
            return name != "TableGrid"
        return any(shading(each) for style in styles for each in style.iter(f"{W}shd"))


def own_settings(properties: Element | None) -> Settings:
    settings = {}
    for child in () if properties is None else properties:
        tag = child.tag
        if tag in _RUN_SETTINGS:
            settings[_RUN_SETTINGS[tag]] = child.get(f"{W}val", "1")
        elif tag == f"{W}rFonts":
            for slot in _FONT_SLOTS:
                if font := child.get(f"{W}{slot}Theme") or child.get(W + slot):
                    settings[slot] = font
        elif tag == f"{W}shd":
            settings["shd"] = shading(child) or ""
        elif tag == f"{W}highlight":
            name = child.get(f"{W}val", "").lower().replace("-", "")
            settings["highlight"] = "" if name == "none" else _HIGHLIGHTS.get(name, UNKNOWN)
    return settings


def shading(element: Element | None) -> str | None:
    """The background that a w:shd paints, or None if it paints none."""
    if element is None:
        return None
    pattern = element.get(f"{W}val", "clear")
    if pattern not in ("clear", "nil", "solid"):
        return UNKNOWN
    colour = element.get(f"{W}color" if pattern == "solid" else f"{W}fill", "auto").lower()
    if colour == "auto":
        return "000000" if pattern == "solid" else None
    return colour if _HEX.fullmatch(colour) else UNKNOWN


def blends_in(settings: Settings, background: str) -> bool:
    """Whether a run has the colour of whatever lies behind it."""
    colour = settings.get("color", "auto").lower()
    background = settings.get("shd") or background
    if colour == "auto":
        # Word turns such text white on dark shading, but not under a dark highlight.
        return settings.get("highlight") == "000000" and background == WHITE
    return alike(hex_colour(colour), hex_colour(settings.get("highlight") or background))


def shown_text(text: str, settings: Settings) -> str:
    """Give the real signs for those of a run's characters that are set in a symbol font."""
    if text.isascii() and not is_symbol_font(settings.get("ascii")):
        return text
    fonts = [font for slot in _FONT_SLOTS if is_symbol_font(font := settings.get(slot))]
    if not fonts:
        return text

    def shown(character: str) -> str:
        if "\uf000" <= character <= "\uf0ff":
            return symbol(fonts[0], ord(character)) or character
        font = settings.get("ascii") if character.isascii() else settings.get("hAnsi", fonts[0])
        code = b"" if character in "•\xa0" else character.encode("cp1252", "ignore")
        return (symbol(font, code[0]) if code else None) or character

    return "".join(map(shown, text))


def sign(font: str | None, code: int) -> str:
    """The sign for a code that names its font, as w:sym and a SYMBOL field do."""
    return symbol(font, code) or (chr(code) if 0x20 <= code < 0x110000 else "\ufffd")
