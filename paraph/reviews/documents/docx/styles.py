"""Word's styles, which can hide a run or number a paragraph, and its automatic numbers."""

import re
from functools import cache

from paraph.reviews.documents.clauses import NumberStyle, spell
from paraph.reviews.documents.docx.package import Element, W, is_on, value
from paraph.reviews.documents.extraction import integer

_RUN_SETTINGS = {W + name: name for name in ("vanish", "strike", "dstrike", "color", "sz")}

_LEVELS = 9
_FORMATS: dict[str | None, NumberStyle] = {
    "decimalZero": "01",
    "lowerLetter": "a",
    "upperLetter": "A",
    "lowerRoman": "i",
    "upperRoman": "I",
}


class WordStyles:
    def __init__(self, part: Element) -> None:
        self._styles = {style.get(f"{W}styleId"): style for style in part.iter(f"{W}style")}
        self._of_style = cache(self._style_settings)
        self.default = next(
            (
                name
                for name, style in self._styles.items()
                if style.get(f"{W}type") == "paragraph" and is_on(style.get(f"{W}default"))
            ),
            None,
        )

    def chain(self, name: str | None) -> dict[str, Element]:
        """A style and those that it is based on, nearest first."""
        chain: dict[str, Element] = {}
        while name is not None and name in self._styles and name not in chain:
            chain[name] = self._styles[name]
            name = value(chain[name], "basedOn")
        return chain

    def run_settings(
        self, properties: Element | None, paragraph_style: str | None
    ) -> dict[str, str]:
        """What decides whether a run shows: its own settings, over those of its styles."""
        styled = self._of_style(paragraph_style) | self._of_style(value(properties, "rStyle"))
        return styled | _settings(properties)

    def _style_settings(self, name: str | None) -> dict[str, str]:
        settings: dict[str, str] = {}
        for style in self.chain(name).values():
            settings = _settings(style.find(f"{W}rPr")) | settings
            if any(map(is_shading, style.iter(f"{W}shd"))):
                settings["shaded"] = "1"
        return settings


def is_shading(element: Element) -> bool:
    if element.tag == f"{W}highlight":
        return element.get(f"{W}val") not in ("none", "white")
    fill = element.get(f"{W}fill", "auto").lower()
    return element.tag == f"{W}shd" and fill not in ("auto", "ffffff")


def _settings(properties: Element | None) -> dict[str, str]:
    settings = {}
    for child in () if properties is None else properties:
        if child.tag in _RUN_SETTINGS:
            settings[_RUN_SETTINGS[child.tag]] = child.get(f"{W}val", "1")
        elif is_shading(child):
            settings["shaded"] = "1"
    return settings


class _NumberedList:
    """One w:num: an abstract list's levels, with its own overrides."""

    def __init__(self, abstract: Element, num: Element) -> None:
        self.abstract = abstract.get(f"{W}abstractNumId", "")
        self.levels = {_depth(level): level for level in abstract.findall(f"{W}lvl")}
        self.restarts: dict[int, int] = {}
        for override in num.findall(f"{W}lvlOverride"):
            if (level := override.find(f"{W}lvl")) is not None:
                self.levels[_depth(override)] = level
            if (start := value(override, "startOverride")) is not None:
                self.restarts[_depth(override)] = integer(start, 1)
        self.starts = {d: integer(value(level, "start"), 0) for d, level in self.levels.items()}
        self.starts |= self.restarts


class Numbering:
    """Counts automatic clause numbers, which are stored as rules and not as text."""

    def __init__(self, part: Element, styles: WordStyles) -> None:
        self._styles = styles
        self._lists: dict[str | None, _NumberedList] = {}
        # Lists made from the same abstract list count on from one another.
        self._counters: dict[str, dict[int, int]] = {}
        abstracts = {a.get(f"{W}abstractNumId"): a for a in part.findall(f"{W}abstractNum")}
        linked = {link: a for a in abstracts.values() if (link := value(a, "styleLink"))}
        for num in part.findall(f"{W}num"):
            if (abstract := abstracts.get(value(num, "abstractNumId"))) is not None:
                abstract = linked.get(value(abstract, "numStyleLink") or "", abstract)
                self._lists[num.get(f"{W}numId")] = _NumberedList(abstract, num)

    def next_label(self, properties: Element | None, style: str | None) -> str:
        """Count a paragraph, and return its number as Word shows it; '' if it has none."""
        numbered, depth = self._place(properties, style)
        if numbered is None or (level := numbered.levels.get(depth)) is None:
            return ""
        counters = self._counters.setdefault(numbered.abstract, {})
        for above in range(depth):
            counters.setdefault(above, numbered.starts.get(above, 1))
        if depth in numbered.restarts or depth not in counters:
            counters[depth] = numbered.restarts.pop(depth, numbered.starts[depth])
        else:
            counters[depth] += 1
        for below in range(depth + 1, _LEVELS):
            if depth < integer(value(numbered.levels.get(below), "lvlRestart"), below):
                counters.pop(below, None)
        if value(level, "numFmt") == "bullet":
            return "•"

        def number(placeholder: re.Match[str]) -> str:
            shown = int(placeholder[1]) - 1
            format_ = value(numbered.levels.get(shown), "numFmt")
            if format_ == "none":
                return ""
            if is_on(value(level, "isLgl")) and format_ != "decimalZero":
                format_ = "decimal"
            return spell(counters.get(shown, 1), _FORMATS.get(format_, "1"))

        return re.sub(r"%([1-9])", number, (value(level, "lvlText") or "")[:100])

    def _place(
        self, properties: Element | None, style: str | None
    ) -> tuple[_NumberedList | None, int]:
        """Find a paragraph's list and level. Each may be set on it or on any of its styles."""
        chain = self._styles.chain(style)
        own = None if properties is None else properties.find(f"{W}numPr")
        sources = [own, *(s.find(f"{W}pPr/{W}numPr") for s in chain.values())]
        numbered = self._lists.get(next(filter(None, (value(s, "numId") for s in sources)), ""))
        if numbered is None:
            return None, 0
        if (depth := value(own, "ilvl")) is not None:
            return numbered, integer(depth, 0)
        tied = {value(level, "pStyle"): depth for depth, level in numbered.levels.items()}
        for name, source in zip(chain, sources[1:], strict=True):
            if name in tied:
                return numbered, tied[name]
            if (depth := value(source, "ilvl")) is not None:
                return numbered, integer(depth, 0)
        return numbered, 0


def _depth(element: Element) -> int:
    return min(max(integer(element.get(f"{W}ilvl"), 0), 0), _LEVELS - 1)
