"""Count an OpenDocument text's list and heading numbers, which are stored as rules."""

import re
from dataclasses import dataclass
from typing import cast

from paraph.reviews.documents.clauses import NumberStyle, spell
from paraph.reviews.documents.elements import Element, attributes, local_name
from paraph.reviews.documents.extraction import integer
from paraph.reviews.documents.odt.styles import Styles


class Counters:
    """The counters of one list, or of the headings."""

    def __init__(self, styles: Styles) -> None:
        self._styles = styles
        self._counters: list[int] = []

    def next_label(self, style: Element | None, depth: int, start: str | None) -> str:
        """Count an item at a depth from 1, and return its number as it shows."""
        levels = {} if style is None else {attributes(e).get("level"): e for e in style}
        if (level := levels.get(str(depth))) is None:
            return ""
        rules = [attributes(levels.get(str(each + 1))) for each in range(depth)]
        counters = self._counters
        del counters[depth:]
        if len(counters) == depth:
            counters[-1] += 1
        counters += [integer(rule.get("start-value"), 1) for rule in rules[len(counters) :]]
        counters[-1] = integer(start, counters[-1])
        if local_name(level) in ("list-level-style-bullet", "list-level-style-image"):
            return self._styles.bullet(level)
        numbers = [_spelled(*each) for each in zip(counters, rules, strict=True)]
        rule = rules[-1]
        if rule.get("is-legal") == "true":
            numbers = list(map(str, counters))
        if "num-list-format" in rule:
            template = rule["num-list-format"][:100]
            return re.sub(r"%(\d\d?)%", lambda n: numbers[min(int(n[1]), depth) - 1], template)
        shown = ".".join(filter(None, numbers[-max(integer(rule.get("display-levels"), 1), 1) :]))
        return (
            rule.get("num-prefix", "") + (shown if numbers[-1] else "") + rule.get("num-suffix", "")
        )


def _spelled(number: int, rule: dict[str, str]) -> str:
    if not (format_ := rule.get("num-format", "").partition(",")[0]):
        return ""
    return spell(number, cast(NumberStyle, format_) if format_ in ("01", *"aAiI") else "1")


@dataclass(frozen=True)
class ListLevel:
    counters: Counters
    style: str | None
    depth: int


class Numbering:
    def __init__(self, styles: Styles) -> None:
        self._styles = styles
        self._headings = Counters(self._styles)
        self._lists: dict[tuple[str, str | None], Counters] = {}

    def heading_label(self, heading: Element) -> str:
        given = attributes(heading)
        style = self._styles.properties("paragraph", given.get("style-name"))
        if given.get("is-list-header") == "true" or style.get("list-style-name") == "":
            return ""
        start = given.get("start-value") if given.get("restart-numbering") == "true" else None
        depth = integer(given.get("outline-level"), 1)
        return self._headings.next_label(self._styles.outline, depth, start)

    def level(self, element: Element, outer: ListLevel | None) -> ListLevel:
        given = attributes(element)
        style = given.get("style-name")
        if outer:
            return ListLevel(outer.counters, style or outer.style, outer.depth + 1)
        counters = None
        if "continue-list" in given:
            counters = self._lists.get(("id", given["continue-list"]))
        elif given.get("continue-numbering") == "true":
            counters = self._lists.get(("style", style))
        counters = counters or Counters(self._styles)
        self._lists["id", given.get("id")] = self._lists["style", style] = counters
        return ListLevel(counters, style, 1)

    def item_label(self, first: Element, item: dict[str, str], level: ListLevel) -> str:
        own = self._styles.properties("paragraph", attributes(first).get("style-name"))
        name = item.get("style-override") or level.style or own.get("list-style-name")
        style = self._styles.lists.get(name, self._styles.outline if name == "Outline" else None)
        return level.counters.next_label(style, level.depth, item.get("start-value"))
