"""The few CSS properties that decide whether an element's text is seen, and what is drawn by it."""

import re
from collections.abc import Iterable, Iterator
from contextlib import suppress
from functools import lru_cache
from typing import Any

import cssselect
import tinycss2
from lxml import etree
from tinycss2.color3 import RGBA, parse_color

from paraph.reviews.documents.colours import BLACK, TINY_POINTS, WHITE, Colour, alike
from paraph.reviews.documents.html.parts import Parts

Properties = dict[str, str]
_Declared = tuple[Properties, Properties]
"""A rule's ordinary properties, and those that it marks as important."""

_PROPERTY = re.compile(
    r"(display|visibility|opacity|font-size|color|mso-hide|white-space|left|text-indent"
    r"|font-family|font|vertical-align|position|top|bottom|right|inset|z-index|width|height|float"
    r"|content|border|border-top|border-bottom|margin-top|margin-left|grid-template-columns"
    r"|flex-direction|mso-element|text-line-through|box-shadow)"
    r"|(background)(?:-color|-image)?|(text-decoration)(?:-line)?|(list-style)(?:-type|-image)?"
    r"|(?:page-)?(break-before|break-after)|(border)-style"
)
"""The properties that are read. A longhand counts as its shorthand, which the group holds."""
_PSEUDO = ("before", "after", "marker")
_ON_SCREEN = re.compile(r"media (?:only )?(?:all|screen)|(?:layer|supports) .*", re.DOTALL)
_NOTHING = re.compile(r"0*\.?0+[a-z%]*")
_ABSOLUTE_SIZE = re.compile(r"[\d.]{1,9}p[tx]")
_BARE_HEX = re.compile("[0-9a-f]{6}")
_CLEAR = re.compile(
    r"|none|transparent|initial|unset|inherit|0 0|0(?:px)? 0(?:px)?|rgba\([^)]*, ?0?\.?\d*\)"
)
_OFF_SCREEN = re.compile(r"-\d{4,}[a-z]+")
_LENGTH = re.compile(r"(-?(?:\d{1,6}(?:\.\d*)?|\.\d+))([a-z]*)")
_PIXELS = {
    "": 1,
    "px": 1,
    "pt": 4 / 3,
    "em": 16,
    "rem": 16,
    "ex": 8,
    "in": 96,
    "cm": 37.8,
    "mm": 3.78,
}
_URL = re.compile(r"url\(\s*[\"']?([^\"')]*)", re.IGNORECASE)


class Cascade:
    """Each element's properties, from the page's style sheets and its own style attribute."""

    def __init__(self, root: etree._Element, parts: Parts) -> None:
        self._from_sheets: dict[tuple[etree._Element, str | None], _Declared] = {}
        self._drawing: set[etree._Element] = set()
        translator = cssselect.HTMLTranslator()
        rules = list(_page_rules(root, parts))
        links = (each for each in root.iter("link") if _is_sheet(each))
        self.is_partial = any(parts.data(link.get("href", "")) is None for link in links)
        """Whether the page links to a style sheet that did not come with it."""
        names = _names_in(root) if len(rules) > 20 else None
        for selector, declared in sorted(rules, key=lambda rule: rule[0].specificity()):
            if names is not None and not _needs(selector.parsed_tree) <= names:
                continue  # A site's style sheet has thousands of rules, and a page uses few.
            pseudo = str(selector.pseudo_element) if selector.pseudo_element else None
            with suppress(cssselect.SelectorError, etree.XPathError, ValueError):
                for element in root.xpath(translator.selector_to_xpath(selector)):
                    ordinary, important = self._from_sheets.setdefault((element, pseudo), ({}, {}))
                    ordinary.update(declared[0])
                    important.update(declared[1])
                    if pseudo and any("content" in each for each in declared):
                        self._drawing.add(element)

    def of(self, element: etree._Element) -> Properties:
        own = _inline(element.get("style", ""))
        if not (sheets := self._from_sheets.get((element, None))):
            return own[0] | own[1]
        return sheets[0] | own[0] | sheets[1] | own[1]

    def drawn(self, element: etree._Element, pseudo: str) -> Properties:
        """The properties of an element's ::before, ::after or ::marker, if it shows."""
        if element not in self._drawing:
            return {}
        ordinary, important = self._from_sheets.get((element, pseudo), ({}, {}))
        style = ordinary | important
        shows = style.get("content", "none") not in ("none", "normal")
        return style if shows and not (is_removed(style) or is_invisible(style | _ON_DARK)) else {}


_ON_DARK = {"background": "unknown"}


def is_removed(style: Properties) -> bool:
    """Whether an element is hidden along with everything inside it."""
    return bool(style) and (
        style.get("display") == "none"
        or style.get("mso-hide") == "all"
        or bool(_NOTHING.fullmatch(style.get("opacity", "")))
        or any(_OFF_SCREEN.fullmatch(style.get(name, "")) for name in ("left", "text-indent"))
    )


def is_invisible(inherited: Properties) -> bool:
    """Whether text is hidden by properties that an element inside it may set again."""
    ink, paper = inherited.get("color", ""), inherited.get("background", "white")
    return (
        inherited.get("visibility") in ("hidden", "collapse")
        or _is_tiny(inherited.get("font-size", ""))
        or ink in ("transparent", paper)
        or alike(_colour(ink or "black"), _colour(paper))
    )


def _is_tiny(font_size: str) -> bool:
    if _ABSOLUTE_SIZE.fullmatch(font_size) and (height := pixels(font_size)) is not None:
        return height <= TINY_POINTS * _PIXELS["pt"]
    return bool(_NOTHING.fullmatch(font_size))


@lru_cache(maxsize=256)
def _colour(value: str) -> Colour | None:
    """Return None unless the value is one opaque colour. An attribute may leave out the #."""
    parsed = parse_color(f"#{value}" if _BARE_HEX.fullmatch(value) else value[:100])
    if not isinstance(parsed, RGBA) or parsed.alpha < 1:
        return None
    red, green, blue = (round(255 * min(max(each, 0), 1)) for each in parsed[:3])
    return red, green, blue


def is_opaque(style: Properties) -> bool:
    faded = style.get("opacity", "1").startswith(("0", "."))
    return not (faded or _CLEAR.fullmatch(style.get("background", "")))


def is_black(colour: str) -> bool:
    return alike(_colour(colour), BLACK)


def is_white(colour: str) -> bool:
    return alike(_colour(colour), WHITE)


def pixels(length: str | None) -> float | None:
    """Return None for a length that depends on the layout, such as "auto" or "50%"."""
    found = _LENGTH.fullmatch((length or "").strip())
    return float(found[1]) * _PIXELS[found[2]] if found and found[2] in _PIXELS else None


def size(element: etree._Element, style: Properties) -> tuple[float | None, float | None]:
    width, height = (pixels(style.get(side) or element.get(side)) for side in ("width", "height"))
    return width, height


def url_in(value: str) -> str:
    found = _URL.search(value)
    return found[1].strip() if found else ""


def family(style: Properties) -> str:
    """The first font that is named."""
    named = (
        style.get("font-family") or re.split(r"\d[a-z%]* (?=\D*$)", style.get("font", "")[:200])[-1]
    )
    return named.partition(",")[0].strip("\"' ")


def generated(value: str, element: etree._Element) -> str:
    """The text of a `content` or `list-style` value. One with a counter in it gives none."""
    pieces = []
    for token in tinycss2.parse_component_value_list(value):
        if token == "/":  # What follows is for screen readers.
            break
        if token.type == "string":
            pieces.append(token.value)
        elif token.type == "function" and token.lower_name == "attr":
            with suppress(ValueError):
                pieces.append(element.get(tinycss2.serialize(token.arguments).strip(), ""))
        elif token.type == "function" and token.lower_name.startswith("counter"):
            return ""
    return "".join(pieces)


@lru_cache(maxsize=4096)  # Exported pages repeat a few style attributes thousands of times.
def _inline(style: str) -> _Declared:
    return _properties(tinycss2.parse_blocks_contents(style, skip_comments=True))


def _properties(nodes: Iterable[Any]) -> _Declared:
    declared: _Declared = ({}, {})
    for node in nodes:
        if node.type == "declaration" and (name := _PROPERTY.fullmatch(node.lower_name)):
            value = tinycss2.serialize(node.value).strip()
            keeps_case = "url(" in value or (name[0] == "content" and '"' in value)
            key, properties = name[name.lastindex or 0], declared[node.important]
            if not (
                value in ("none", "initial") and name[0].endswith("-image") and key in properties
            ):
                properties[key] = value if keeps_case else value.lower()
    return declared


def _page_rules(
    root: etree._Element, parts: Parts
) -> Iterator[tuple[cssselect.Selector, _Declared]]:
    seen: set[bytes] = set()
    for sheet in root.iter("style", "link"):
        if sheet.get("media", "").lower() == "print":
            continue
        if sheet.tag == "style":
            yield from _rules(_parsed(sheet.text), parts, seen)
        elif _is_sheet(sheet):
            yield from _linked_rules(sheet.get("href", ""), parts, seen)


def _is_sheet(link: etree._Element) -> bool:
    return link.get("rel", "").lower().split() == ["stylesheet"]


def _parsed(sheet: str | None) -> Any:
    return tinycss2.parse_stylesheet(sheet or "", skip_comments=True)


def _linked_rules(
    url: str, parts: Parts, seen: set[bytes]
) -> Iterator[tuple[cssselect.Selector, _Declared]]:
    if url and (data := parts.data(url)) and data not in seen:
        seen.add(data)
        yield from _rules(_parsed(parts.text(url)), parts.seen_from(url), seen)


def _rules(
    nodes: Iterable[Any], parts: Parts, seen: set[bytes]
) -> Iterator[tuple[cssselect.Selector, _Declared]]:
    """Yield each selector that applies on any screen, with the properties that it sets."""
    for node in nodes:
        if node.type not in ("at-rule", "qualified-rule"):
            continue
        prelude = tinycss2.serialize(node.prelude).strip()
        content = tinycss2.parse_blocks_contents(node.content or [])
        if node.type == "qualified-rule":
            if any(declared := _properties(content)):
                with suppress(cssselect.SelectorError):
                    selectors = cssselect.parse(prelude)
                    yield from (
                        (s, declared) for s in selectors if s.pseudo_element in (None, *_PSEUDO)
                    )
        elif node.lower_at_keyword == "import" and not prelude.endswith("print"):
            yield from _linked_rules(url_in(prelude) or prelude.strip('"'), parts, seen)
        elif _ON_SCREEN.fullmatch(f"{node.at_keyword} {prelude}"):
            yield from _rules(content, parts, seen)


def _names_in(root: etree._Element) -> set[str]:
    names: set[str] = set()
    for element in root.iter(etree.Element):
        names.update(element.get("class", "").split(), [f"#{element.get('id', '')}"])
    return names


def _needs(tree: Any) -> set[str]:
    """The classes and ids that a page must have for a selector to match."""
    if isinstance(tree, cssselect.parser.CombinedSelector):
        return _needs(tree.selector) | _needs(tree.subselector)
    if isinstance(tree, cssselect.parser.Class):
        return _needs(tree.selector) | {tree.class_name}
    if isinstance(tree, cssselect.parser.Hash):
        return _needs(tree.selector) | {f"#{tree.id}"}
    return _needs(tree.selector) if hasattr(tree, "selector") else set()
