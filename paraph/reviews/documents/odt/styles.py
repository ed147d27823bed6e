"""OpenDocument's styles, which can hide or strike text."""

import re
from dataclasses import replace
from functools import cache

from paraph.reviews.documents.colours import WHITE, Colour, hex_colour
from paraph.reviews.documents.elements import POINTS, Element, attributes, local_name
from paraph.reviews.documents.richtext.runs import Look, bullet

_LENGTH = re.compile(r"(-?\d{1,9}(?:\.\d{0,20})?|-?\.\d{1,20})(pt|cm|mm|in|pc|px|%)")
_RAISED_PERCENT = 20


def points(length: str | None, whole: float = 0) -> float:
    """Read a length. A percentage is of `whole`."""
    if not (found := _LENGTH.match(length or "")):
        return 0
    return float(found[1]) * POINTS.get(found[2], whole / 100)


class Styles:
    """The styles in these parts. Those of a later part win, as automatic styles share names."""

    def __init__(self, *parts: Element) -> None:
        self._styles: dict[tuple[str, str | None], Element] = {}
        self._fonts: dict[str, str] = {}
        self.lists: dict[str | None, Element] = {}
        self.outline: Element | None = None
        self.properties = cache(self._properties)
        self.look = cache(self._look)
        kinds = ("font-face-decls", "styles", "automatic-styles")
        for each in (
            e for part in parts for kind in kinds for e in part.iterfind(f"{{*}}{kind}/*")
        ):
            kind, given = local_name(each), attributes(each)
            if kind in ("style", "default-style", "page-layout"):
                self._styles[given.get("family", kind), given.get("name")] = each
            elif kind == "font-face":
                self._fonts[given.get("name", "")] = given.get("font-family", "")
            elif kind == "list-style":
                self.lists[given.get("name")] = each
            elif kind == "outline-style":
                self.outline = each

    def _properties(self, family: str, name: str | None) -> dict[str, str]:
        """A style's settings with those that it inherits. A text property starts with 'text:'."""
        chain: list[Element] = []
        while (style := self._styles.get((family, name))) is not None and style not in chain:
            chain.append(style)
            name = attributes(style).get("parent-style-name")
        merged: dict[str, str] = {}
        for style in reversed(chain):
            merged |= attributes(style)
            for group in style:
                prefix = "text:" if local_name(group) == "text-properties" else ""
                merged |= self._own(group, prefix)
        return merged

    def _own(self, group: Element, prefix: str) -> dict[str, str]:
        own = attributes(group)
        if "font-name" in own:
            own["font-family"] = self._fonts.get(own["font-name"]) or own["font-name"]
        if "color" in own:
            own.setdefault("use-window-font-color", "false")
        if "text-line-through-type" in own:
            line = "none" if own["text-line-through-type"] == "none" else "solid"
            own.setdefault("text-line-through-style", line)
        picture = group.find("{*}background-image")
        if picture is not None and (len(picture) or "href" in attributes(picture)):
            own["fill"] = "bitmap"
        return {prefix + name: value for name, value in own.items()}

    def background(self, family: str, name: str | None, behind: Colour | None) -> Colour | None:
        given = self.properties(family, name)
        fill = given.get("fill", "none")
        if fill == "none":
            return hex_colour(given.get("background-color")) or behind
        return hex_colour(given.get("fill-color")) if fill == "solid" else None

    def _look(self, family: str, name: str | None, outer: Look) -> Look:
        """How text in this style looks, within text that looks like `outer`."""
        look = replace(outer, background=self.background(family, name, outer.background))
        return _with_text_properties(look, self.properties(family, name))

    def bullet(self, level: Element) -> str:
        own = level.find("{*}text-properties")
        look = self.look("text", attributes(level).get("style-name"), Look())
        if own is not None:
            look = _with_text_properties(look, self._own(own, "text:"))
        return bullet(look.shown(attributes(level).get("bullet-char", "")))

    def paper(self, master: Element | None) -> Colour | None:
        return self.background("page-layout", attributes(master).get("page-layout-name"), WHITE)


def _with_text_properties(look: Look, properties: dict[str, str]) -> Look:
    given = {name[5:]: value for name, value in properties.items() if name.startswith("text:")}
    if "font-family" in given:
        look = replace(look, font=given["font-family"].partition(",")[0].strip("'\" "))
    if "font-size" in given:
        look = replace(look, points=points(given["font-size"], look.points) or look.points)
    if "use-window-font-color" in given:
        automatic = given["use-window-font-color"] == "true"
        look = replace(look, colour=None if automatic else hex_colour(given.get("color")))
    if shade := hex_colour(given.get("background-color")):
        look = replace(look, background=shade)
    if "display" in given:
        look = replace(look, hidden=given["display"] == "none")
    if "text-line-through-style" in given:
        look = replace(look, struck=given["text-line-through-style"] != "none")
    if position := given.get("text-position"):
        is_raised = position.startswith("super") or points(position, 100) >= _RAISED_PERCENT
        look = replace(look, raised=is_raised)
    return look
