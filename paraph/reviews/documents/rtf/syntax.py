"""Split an RTF file into groups, control words and text.

striprtf's own parser gives plain text only, with struck and hidden words left in. So only its
tables are used, here and in the modules beside this one.
"""

import re
from collections.abc import Iterator
from contextlib import suppress
from typing import NamedTuple

from striprtf.striprtf import specialchars

from paraph.decoding import decode
from paraph.reviews.documents.extraction import CONVERT, Unreadable

_TOKEN = re.compile(
    r"\\(?P<word>[a-zA-Z]{1,32})(?P<value>-?[0-9]{1,10})? ?|\\'(?P<hex>[0-9a-fA-F]{2})"
    r"|\\(?P<symbol>.)|(?P<brace>[{}])|(?P<bytes>[^\\{}\x80-\U0010ffff]+)|(?P<high>[^\x00-\x7f]+)",
    re.DOTALL,
)
_BINARY = re.compile(rb"\\bin[0-9]")
_CHARACTERS = {
    name: sign
    for name, sign in specialchars.items()
    if name not in ("par", "sect", "page", "row", "cell", "nestcell", "\n", "\r")
} | {"ptab": " ", "pmartabql": " ", "pmartabqc": " ", "pmartabqr": " ", "chpgn": "1"}
_LATE_NAMES = ("footnote", "annotation", "pict", "listtext", "pntext")
_DEEPEST = 200


class Word(NamedTuple):
    name: str
    value: int
    """A switch that is written without a value is 1."""


class Group(list["Group | Word | bytearray | bytes | str"]):
    """A bytearray is text in the font's code page, a str is Unicode, and bytes are binary data."""

    optional = False
    r"""It is marked \*, which tells a reader that does not know it to skip it."""

    name = ""
    """Its first control word, or a later one that says what the group is for, such as a note."""

    def groups(self, *names: str) -> Iterator["Group"]:
        """The nearest groups with these names, at any depth."""
        for item in self:
            if isinstance(item, Group):
                yield from [item] if item.name in names else item.groups(*names)

    def first(self, *names: str) -> "Group":
        return next(self.groups(*names), Group())

    def words(self, deep: bool = False) -> dict[str, int]:
        words: dict[str, int] = {}
        for item in self:
            if isinstance(item, Word):
                words[item.name] = item.value
            elif deep and isinstance(item, Group):
                words |= item.words(deep)
        return words

    def text(self, code_page: str = "cp1252") -> str:
        """Its text without formatting, and without that of the optional groups in it."""
        pieces = []
        for item in self:
            if isinstance(item, bytearray):
                pieces.append(item.decode(code_page, "replace"))
            elif isinstance(item, str):
                pieces.append(item)
            elif isinstance(item, Group) and not item.optional:
                pieces.append(item.text(code_page))
        return "".join(pieces)

    def data(self) -> bytes:
        """A picture's or an object's bytes, which are written as binary or in hexadecimal."""
        if binary := [item for item in self if isinstance(item, bytes)]:
            return b"".join(binary)
        digits = b"".join(b"".join(item.split()) for item in self if isinstance(item, bytearray))
        with suppress(ValueError):
            return bytes.fromhex(digits[: len(digits) // 2 * 2].decode())
        return b""


class Tree(NamedTuple):
    root: Group
    is_cut_off: bool
    has_text_after_end: bool


def parse(data: bytes) -> Tree:
    source, is_unicode = _source(data)
    groups, fallbacks = [Group()], [1]
    at, to_skip = source.find("{") + 1, 0
    while token := _TOKEN.match(source, at):
        at, kind, group = token.end(), token.lastgroup, groups[-1]
        if kind == "brace":
            to_skip = 0
            if token[0] == "{":
                groups.append(Group())
                group.append(groups[-1])
                fallbacks.append(fallbacks[-1])
                if len(groups) > _DEEPEST:
                    raise Unreadable(f"is an RTF file that is nested too deeply; {CONVERT}")
            elif len(groups) == 1:
                return Tree(group, False, any(map(str.isalnum, source[at : at + 10_000])))
            else:
                del groups[-1], fallbacks[-1]
        elif kind in ("bytes", "hex", "high"):
            text = chr(int(token["hex"], 16)) if kind == "hex" else _without_line_ends(token[0])
            text, to_skip = text[to_skip:], max(to_skip - len(text), 0)
            _add_text(group, text, is_unicode and kind == "high")
        else:
            name, value = token["word"] or token["symbol"], int(token["value"] or 1)
            # Some writers leave out the character that stands in for a Unicode one.
            skipped, to_skip = to_skip > 0 and name in _CHARACTERS and name != "tab", 0
            if name == "u":
                group.append(chr(value % 0x10000))
                to_skip = fallbacks[-1]
            elif name == "uc":
                fallbacks[-1] = max(value, 0)
            elif name == "bin":
                group.append(source[at : at + value].encode("latin-1", "replace"))
                at += max(value, 0)
            elif not skipped:
                _add_control(group, name, value)
    return Tree(groups[0], True, False)


def _source(data: bytes) -> tuple[str, bool]:
    """RTF is bytes, but editors and careless writers save it in a Unicode encoding."""
    if not (data.isascii() or _BINARY.search(data)):
        with suppress(UnicodeError):
            text, code_page = decode(data, ("latin_1",))
            return text, code_page is None
    return data.decode("latin-1"), False


def _without_line_ends(text: str) -> str:
    return text.replace("\n", "").replace("\r", "")


def _add_text(group: Group, text: str, is_unicode: bool) -> None:
    if is_unicode:
        group.append(text)
    elif group and isinstance(group[-1], bytearray):
        group[-1].extend(text.encode("latin-1"))  # A character may take two escapes.
    elif text:
        group.append(bytearray(text, "latin-1"))


def _add_control(group: Group, name: str, value: int) -> None:
    if name == "*":
        group.optional = group.optional or not group.name
    elif name in "\\{}":
        _add_text(group, name, False)
    elif name in _CHARACTERS:
        group.append(_CHARACTERS[name])
    else:
        if not group.name or (name in _LATE_NAMES and all(isinstance(e, Word) for e in group[:50])):
            group.name = name
        group.append(Word("par" if name in "\r\n" else name, value))
