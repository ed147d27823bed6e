"""An RTF file's fonts, colours, styles and lists, and the formatting that refers to them."""

import codecs
import re
from contextlib import suppress
from dataclasses import dataclass, field

from striprtf.striprtf import charset_map

from paraph.reviews.documents.clauses import NumberStyle, spell
from paraph.reviews.documents.colours import BLACK, WHITE, Colour
from paraph.reviews.documents.richtext.runs import Look, bullet
from paraph.reviews.documents.rtf.drawings import fill_colour, has_backdrop
from paraph.reviews.documents.rtf.syntax import Group, Word
from paraph.reviews.documents.symbols import is_symbol_font

_CHARACTER_WORDS = frozenset(
    ("f", "fs", "cf", "cb", "chcbpat", "highlight", "v", "strike", "striked", "deleted", "mvf")
) | {"super", "up", "cs", "chcfpat"}
_PARAGRAPH_WORDS = frozenset(("s", "intbl", "itap", "ls", "ilvl", "cbpat", "shading"))
_CODE_PAGES = {"mac": "mac_roman", "pc": "cp437", "pca": "cp850"}
_SYMBOL_CHARSET = 2
_RAISED_HALF_POINTS = 4
_NUMBER_STYLES: dict[int, NumberStyle] = {1: "I", 2: "i", 3: "A", 4: "a", 22: "01"}
_BULLET, _NO_NUMBER = 23, 255


@dataclass
class Formatting:
    """The control words in force, which last to the end of their group."""

    character: dict[str, int] = field(default_factory=dict)
    paragraph: dict[str, int] = field(default_factory=dict)

    def copy(self) -> "Formatting":
        return Formatting(dict(self.character), dict(self.paragraph))

    def apply(self, word: Word) -> None:
        if word.name in _CHARACTER_WORDS:
            self.character[word.name] = word.value
        elif word.name in _PARAGRAPH_WORDS:
            self.paragraph[word.name] = word.value
        elif word.name in ("nosupersub", "sub"):
            self.character["super"] = 0
        elif word.name == "plain":
            self.character.clear()
        elif word.name == "pard":
            self.paragraph.clear()

    @property
    def table_depth(self) -> int:
        return min(max(self.paragraph.get("itap", 0), self.paragraph.get("intbl", 0)), 20)


class Header:
    def __init__(self, root: Group) -> None:
        self.words = root.words()
        named = next((page for word, page in _CODE_PAGES.items() if word in self.words), "cp1252")
        number = self.words.get("ansicpg")
        self.code_page = _known("mac_roman" if number == 10000 else f"cp{number}", named)
        self._fonts = self._read_fonts(root.first("fonttbl"))
        self._colours = _read_colours(root.first("colortbl"))
        self._styles = _read_styles(root.first("stylesheet"))
        paper = fill_colour(root.first("background")) or WHITE
        self.paper = None if has_backdrop(root) else paper

    def colour(self, index: int | None) -> Colour | None:
        """Colour 0 is the automatic one, or none, even in a table that gives it a value."""
        return self._colours.get(index) if index else None

    def settings(self, formatting: Formatting) -> dict[str, int]:
        """Most writers repeat a style's formatting where they use it, but not all."""
        return {
            "f": self.words.get("deff", 0),
            **self._styles.get(("s", formatting.paragraph.get("s", 0)), {}),
            **self._styles.get(("cs", formatting.character.get("cs", -1)), {}),
            **formatting.paragraph,
            **formatting.character,
        }

    def look(self, formatting: Formatting, behind: Colour | None) -> tuple[Look, str]:
        """Return how text looks, and the code page of its bytes."""
        settings = self.settings(formatting)
        font, code_page = self._fonts.get(settings["f"], ("", self.code_page))
        # Word 97 writes "no shading" as a pattern whose two colours are the same.
        if settings.get("chcfpat") == settings.get("chcbpat"):
            settings.pop("chcbpat", None)
        highlight, *shades = (
            self.colour(settings.get(word)) for word in ("highlight", "chcbpat", "cb", "cbpat")
        )
        if settings.get("shading"):
            behind = None
        look = Look(
            font=font,
            points=(settings.get("fs") or 24) / 2,
            # The automatic colour turns white on dark shading, but not under a highlighter.
            colour=self.colour(settings.get("cf")) or (BLACK if highlight else None),
            background=next(filter(None, (highlight, *shades)), behind),
            hidden=bool(settings.get("v")),
            struck=bool(settings.get("strike") or settings.get("striked")),
            deleted=bool(settings.get("deleted") or settings.get("mvf")),
            raised=bool(settings.get("super")) or settings.get("up", 0) >= _RAISED_HALF_POINTS,
        )
        return look, code_page

    def _read_fonts(self, table: Group) -> dict[int, tuple[str, str]]:
        entries = [each for each in table if isinstance(each, Group) and not each.optional]
        for item in table:  # Old writers, and macOS, give the fonts no groups of their own.
            if isinstance(item, Word) and item.name == "f":
                entries.append(Group())
            if entries and not isinstance(item, Group):
                entries[-1].append(item)
        fonts = {}
        for entry in entries:
            words, name = entry.words(), entry.text().partition(";")[0].strip()
            code_page = self.code_page
            if is_symbol_font(name):
                code_page = "latin-1"
            elif words.get("fcharset") == _SYMBOL_CHARSET:
                code_page = "symbol"
            elif "cpg" in words:
                code_page = _known(f"cp{words['cpg']}", code_page)
            elif "fcharset" in words and code_page != "utf-8":
                code_page = _known(charset_map.get(words["fcharset"], ""), code_page)
            fonts[words.get("f", -1)] = name, code_page
        return fonts


def decoded(text: bytearray, code_page: str) -> str:
    if code_page == "symbol":  # The font's signs are not known, so they keep their private codes.
        return "".join(chr(0xF000 + byte) for byte in text)
    return text.decode(code_page, "replace")


def _known(code_page: str, default: str) -> str:
    with suppress(LookupError):
        return codecs.lookup(code_page).name
    return default


def _read_colours(table: Group) -> dict[int, Colour]:
    colours: dict[int, Colour] = {}
    index, parts = 0, {}
    for item in table:
        if isinstance(item, Word):
            parts[item.name] = item.value
        elif isinstance(item, bytearray) and b";" in item:
            if parts:
                colours[index] = parts.get("red", 0), parts.get("green", 0), parts.get("blue", 0)
            index, parts = index + item.count(b";"), {}
    return colours


def _read_styles(sheet: Group) -> dict[tuple[str, int], dict[str, int]]:
    own = {}
    for entry in sheet:
        words = entry.words() if isinstance(entry, Group) else {}
        if words and not words.keys() & {"ts", "ds"}:
            kind = "cs" if "cs" in words else "s"
            own[kind, words.get(kind, 0)] = words
    styles = {}
    for key, words in own.items():
        merged = words
        for _ in range(20):  # Styles may be based on one another in a ring.
            words = own.get((key[0], words.get("sbasedon", -1)), {})
            merged = words | merged
        relevant = _CHARACTER_WORDS | {"cbpat", "ls", "ilvl"}
        styles[key] = {name: value for name, value in merged.items() if name in relevant}
    return styles


class Lists:
    """Counts list numbers. Most writers also give each as text, which is then preferred."""

    def __init__(self, root: Group, header: Header) -> None:
        self._header = header
        lists = {
            each.words().get("listid"): list(each.groups("listlevel"))
            for each in root.first("listtable").groups("list")
        }
        overrides = [e.words() for e in root.first("listoverridetable").groups("listoverride")]
        self._ids = {each.get("ls", 0): each.get("listid") for each in overrides}
        self._levels = {
            id_: [(level.words(), level.first("leveltext").text("latin-1")) for level in levels]
            for id_, levels in lists.items()
        }
        self._counters: dict[int | None, list[int]] = {}

    def next_label(self, number: int, depth: int) -> str:
        id_ = self._ids.get(number)
        levels = self._levels.get(id_, [])
        if not 0 <= depth < len(levels):
            return ""
        counters = self._counters.setdefault(id_, [])
        del counters[depth + 1 :]
        if len(counters) > depth:
            counters[depth] += 1
        counters += [words.get("levelstartat", 1) for words, _ in levels[len(counters) : depth + 1]]
        words, template = levels[depth]
        if words.get("levelnfc") == _BULLET:
            look, _ = self._header.look(Formatting(words), None)
            return bullet(look.shown(template[1:2]))

        def spelled(placeholder: re.Match[str]) -> str:
            shown = min(ord(placeholder[0]), depth)
            style = levels[shown][0].get("levelnfc", 0)
            if style == _NO_NUMBER:
                return ""
            return spell(counters[shown], _NUMBER_STYLES.get(style, "1"))

        # The template's first character is its length.
        return re.sub("[\0-\x08]", spelled, template[1:100].removesuffix(";"))
