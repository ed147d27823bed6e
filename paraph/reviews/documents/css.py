"""The few CSS properties that decide whether an element's text is seen, and how it is numbered."""

import re

import cssselect
from lxml import etree

Properties = dict[str, str]

_DECLARATION = re.compile(
    r"(?<![\w-])(display|visibility|opacity|font-size|color|background(?:-color|-image)?|mso-hide"
    r"|text-decoration(?:-line)?|list-style(?:-type)?|white-space|page-break-(?:before|after)"
    r"|left|text-indent)\s*:([^;!]*)"
)
_COMMENT = re.compile(r"/\*.*?(?:\*/|$)|<!--|-->", re.DOTALL)
_ON_SCREEN = re.compile(r"@media\s+(?:all|screen)|@layer[^{]*|@supports[^{]*")
_NOTHING = re.compile(r"0*\.?0+[a-z%]*|(?:0?\.\d+|1)(?:px|pt)")
_WHITE = re.compile(r"white|#fff|#ffffff|rgb\(255, ?255, ?255\)")
_OFF_SCREEN = re.compile(r"-\d{4,}[a-z]+")


class Styles:
    """Each element's properties, from the page's style sheets and its own style attribute."""

    def __init__(self, root: etree._Element) -> None:
        self._from_sheets: dict[etree._Element, Properties] = {}
        translator = cssselect.HTMLTranslator()
        rules = [
            rule
            for sheet in root.iter("style")
            if sheet.get("media") != "print"
            for rule in _rules(sheet.text or "")
        ]
        for selector, properties in sorted(rules, key=lambda rule: rule[0].specificity()):
            try:
                matches = root.xpath(translator.selector_to_xpath(selector))
            except (cssselect.SelectorError, etree.XPathError, ValueError):
                continue
            for element in matches:
                self._from_sheets.setdefault(element, {}).update(properties)

    def of(self, element: etree._Element) -> Properties:
        return self._from_sheets.get(element, {}) | _declared(element.get("style", ""))


def is_removed(style: Properties) -> bool:
    """Hidden along with everything inside it."""
    return (
        style.get("display") == "none"
        or style.get("mso-hide") == "all"
        or bool(_NOTHING.fullmatch(style.get("opacity", "")))
        or any(_OFF_SCREEN.fullmatch(style.get(name, "")) for name in ("left", "text-indent"))
    )


def is_invisible(inherited: Properties) -> bool:
    """Hidden by properties that an element inside may set again."""
    colour = inherited.get("color", "")
    return (
        inherited.get("visibility") in ("hidden", "collapse")
        or bool(_NOTHING.fullmatch(inherited.get("font-size", "")))
        or colour == "transparent"
        or bool(_WHITE.fullmatch(colour) and _WHITE.fullmatch(inherited.get("background", "white")))
    )


def _declared(declarations: str) -> Properties:
    """Longhand names are folded into their shorthand: list-style-type into list-style."""
    return {
        re.sub("-(?:line|type|image)$|(?<=background)-color", "", name): value.strip()
        for name, value in _DECLARATION.findall(declarations.lower())
    }


def _rules(sheet: str) -> list[tuple[cssselect.Selector, Properties]]:
    rules = []
    opened: list[str] = []
    pieces = re.split("([{}])", _COMMENT.sub("", sheet))
    for text, brace in zip(pieces[::2], pieces[1::2], strict=False):
        if brace == "{":
            opened.append(text.rpartition(";")[2].strip())
        elif opened:
            selectors, properties = opened.pop(), _declared(text)
            if properties and all(map(_ON_SCREEN.fullmatch, opened)):
                try:
                    parsed = cssselect.parse(selectors)
                except cssselect.SelectorError:
                    continue
                rules += [(s, properties) for s in parsed if s.pseudo_element is None]
    return rules
