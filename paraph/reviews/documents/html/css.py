"""The few CSS properties that decide whether an element's text is seen, and how it is numbered."""

import re
from collections.abc import Iterable, Iterator
from contextlib import suppress
from functools import lru_cache
from typing import Any

import cssselect
import tinycss2
from lxml import etree

Properties = dict[str, str]

_PROPERTY = re.compile(
    r"(display|visibility|opacity|font-size|color|mso-hide|white-space|left|text-indent"
    r"|page-break-before|page-break-after)"
    r"|(background)(?:-color|-image)?|(text-decoration)(?:-line)?|(list-style)(?:-type)?"
)
"""The properties that are read. A longhand counts as its shorthand, which the group holds."""
_ON_SCREEN = re.compile(r"media (?:all|screen)|(?:layer|supports) .*", re.DOTALL)
_NOTHING = re.compile(r"0*\.?0+[a-z%]*|(?:0?\.\d+|1)(?:px|pt)")
_WHITE = re.compile(r"white|#fff|#ffffff|rgb\(255, ?255, ?255\)")
_OFF_SCREEN = re.compile(r"-\d{4,}[a-z]+")


class Cascade:
    """Each element's properties, from the page's style sheets and its own style attribute."""

    def __init__(self, root: etree._Element) -> None:
        self._from_sheets: dict[etree._Element, Properties] = {}
        translator = cssselect.HTMLTranslator()
        rules = [
            rule
            for sheet in root.iter("style")
            if sheet.get("media") != "print"
            for rule in _rules(tinycss2.parse_stylesheet(sheet.text or "", skip_comments=True))
        ]
        for selector, properties in sorted(rules, key=lambda rule: rule[0].specificity()):
            with suppress(cssselect.SelectorError, etree.XPathError, ValueError):
                for element in root.xpath(translator.selector_to_xpath(selector)):
                    self._from_sheets.setdefault(element, {}).update(properties)

    def of(self, element: etree._Element) -> Properties:
        return self._from_sheets.get(element, {}) | _inline(element.get("style", ""))


def is_removed(style: Properties) -> bool:
    """Whether an element is hidden along with everything inside it."""
    return (
        style.get("display") == "none"
        or style.get("mso-hide") == "all"
        or bool(_NOTHING.fullmatch(style.get("opacity", "")))
        or any(_OFF_SCREEN.fullmatch(style.get(name, "")) for name in ("left", "text-indent"))
    )


def is_invisible(inherited: Properties) -> bool:
    """Whether text is hidden by properties that an element inside it may set again."""
    colour = inherited.get("color", "")
    return (
        inherited.get("visibility") in ("hidden", "collapse")
        or bool(_NOTHING.fullmatch(inherited.get("font-size", "")))
        or colour == "transparent"
        or bool(_WHITE.fullmatch(colour) and _WHITE.fullmatch(inherited.get("background", "white")))
    )


@lru_cache(maxsize=4096)  # Exported pages repeat a few style attributes thousands of times.
def _inline(style: str) -> Properties:
    return _properties(tinycss2.parse_blocks_contents(style, skip_comments=True))


def _properties(nodes: Iterable[Any]) -> Properties:
    return {
        name[name.lastindex or 0]: tinycss2.serialize(node.value).strip().lower()
        for node in nodes
        if node.type == "declaration" and (name := _PROPERTY.fullmatch(node.lower_name))
    }


def _rules(nodes: Iterable[Any]) -> Iterator[tuple[cssselect.Selector, Properties]]:
    """Yield each selector that applies on any screen, with the properties that it sets."""
    for node in nodes:
        if node.type not in ("at-rule", "qualified-rule") or not node.content:
            continue
        prelude = tinycss2.serialize(node.prelude).strip()
        content = tinycss2.parse_blocks_contents(node.content)
        if node.type == "at-rule":
            if _ON_SCREEN.fullmatch(f"{node.at_keyword} {prelude}"):
                yield from _rules(content)
        elif properties := _properties(content):
            with suppress(cssselect.SelectorError):
                yield from (
                    (s, properties) for s in cssselect.parse(prelude) if not s.pseudo_element
                )
