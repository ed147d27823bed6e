"""Word's automatic numbers and bullets."""

import re
from collections.abc import Callable

from paraph.reviews.documents.clauses import NumberStyle, spell
from paraph.reviews.documents.docx.package import W, is_on, value
from paraph.reviews.documents.docx.styles import WordStyles, own_settings, shown_text
from paraph.reviews.documents.elements import Element
from paraph.reviews.documents.extraction import UNTICKED, integer
from paraph.reviews.documents.symbols import BULLET, CROSS, TICK, bullet_mark

_LEVELS = 9
_FORMATS: dict[str | None, NumberStyle] = {
    "decimalZero": "01",
    "lowerLetter": "a",
    "upperLetter": "A",
    "lowerRoman": "i",
    "upperRoman": "I",
}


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

    def __init__(
        self, part: Element, styles: WordStyles, box_in: Callable[[Element], str | None]
    ) -> None:
        """`box_in` gives the tick box that a picture bullet shows, if it shows one."""
        self._styles = styles
        self._pictures = {
            picture.get(f"{W}numPicBulletId"): box_in(picture)
            for picture in part.findall(f"{W}numPicBullet")
        }
        self._lists: dict[str | None, _NumberedList] = {}
        # Lists made from the same abstract list count on from one another.
        self._counters: dict[str, dict[int, int]] = {}
        abstracts = {a.get(f"{W}abstractNumId"): a for a in part.findall(f"{W}abstractNum")}
        linked = {link: a for a in abstracts.values() if (link := value(a, "styleLink"))}
        for num in part.findall(f"{W}num"):
            if (abstract := abstracts.get(value(num, "abstractNumId"))) is not None:
                abstract = linked.get(value(abstract, "numStyleLink") or "", abstract)
                self._lists[num.get(f"{W}numId")] = _NumberedList(abstract, num)
        levels = (level for each in self._lists.values() for level in each.levels.values())
        self._marks = {lv: self._mark(lv) for lv in levels if value(lv, "numFmt") == "bullet"}
        # Ticks and rings are common as plain bullets. They are marks only beside their opposites.
        self._plain = {TICK, "○"}
        if {CROSS, UNTICKED} & set(self._marks.values()):
            self._plain.remove(TICK)
        if "◉" in self._marks.values():
            self._plain.remove("○")

    def next_label(self, properties: Element | None, style: str | None) -> str:
        """Count a paragraph, and return its number as Word shows it; '' if it has none."""
        numbered, depth = self.place(properties, style)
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
        if level in self._marks:
            return BULLET if self._marks[level] in self._plain else self._marks[level]

        def number(placeholder: re.Match[str]) -> str:
            shown = int(placeholder[1]) - 1
            format_ = value(numbered.levels.get(shown), "numFmt")
            if format_ == "none":
                return ""
            if is_on(value(level, "isLgl")) and format_ != "decimalZero":
                format_ = "decimal"
            return spell(counters.get(shown, 1), _FORMATS.get(format_, "1"))

        return re.sub(r"%([1-9])", number, (value(level, "lvlText") or "")[:100])

    def _mark(self, level: Element) -> str:
        if (picture := value(level, "lvlPicBulletId")) in self._pictures:
            return self._pictures[picture] or BULLET
        shown = shown_text(value(level, "lvlText") or "", own_settings(level.find(f"{W}rPr")))
        return bullet_mark(shown)

    def place(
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
