"""The numbers and bullets that a browser puts before the items of a list."""

from dataclasses import dataclass

from lxml import etree

from paraph.reviews.documents.clauses import NumberStyle, spell
from paraph.reviews.documents.extraction import integer
from paraph.reviews.documents.html import css

_LIST_STYLES: dict[str, NumberStyle] = {
    "1": "1",
    "decimal": "1",
    "decimal-leading-zero": "01",
    "a": "a",
    "lower-alpha": "a",
    "lower-latin": "a",
    "i": "i",
    "lower-roman": "i",
    "A": "A",
    "upper-alpha": "A",
    "upper-latin": "A",
    "I": "I",
    "upper-roman": "I",
}


@dataclass
class _OpenList:
    style: NumberStyle | None
    """This is None in a list with bullets."""
    marked: bool
    next: int
    step: int
    label: str = ""


class Lists:
    """The lists that are open, from the outermost."""

    def __init__(self) -> None:
        self._open: list[_OpenList] = []

    def open(self, element: etree._Element, style: css.Properties) -> None:
        backwards = element.get("reversed") is not None
        self._open.append(
            _OpenList(
                style=_list_style(element, style) or ("1" if element.tag == "ol" else None),
                marked="none" not in style.get("list-style", ""),
                next=integer(element.get("start"), len(element.findall("li")) if backwards else 1),
                step=-1 if backwards else 1,
            )
        )

    def close(self) -> None:
        self._open.pop()

    def next_label(self, item: etree._Element, style: css.Properties) -> str:
        if not self._open:
            return ""
        current = self._open[-1]
        number = integer(item.get("value"), current.next)
        current.next = number + current.step
        if not current.marked or "none" in style.get("list-style", ""):
            return ""
        numbering = _list_style(item, style) or current.style
        if numbering is None:
            return "•"
        current.label = spell(number, numbering)
        # A list of 1, 2, 3 inside item 4 is cited as 4.1, 4.2, 4.3.
        if numbering == "1" and len(self._open) > 1 and self._open[-2].label[:1].isdigit():
            current.label = f"{self._open[-2].label}.{number}"
            return current.label
        return f"{current.label}."


def _list_style(element: etree._Element, style: css.Properties) -> NumberStyle | None:
    names = (*style.get("list-style", "").split(), element.get("type", ""))
    return next((_LIST_STYLES[name] for name in names if name in _LIST_STYLES), None)
