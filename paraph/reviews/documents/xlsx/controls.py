"""A sheet's form controls and ActiveX controls, which float above its cells."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from functools import partial

from paraph.reviews.documents.activex import Control, control_in_part
from paraph.reviews.documents.elements import Element, attributes, local_name
from paraph.reviews.documents.extraction import integer
from paraph.reviews.documents.xlsx.anchors import Anchor, drawing_anchor, vml_anchor
from paraph.reviews.documents.xlsx.cells import SheetCell
from paraph.reviews.documents.xlsx.layout import Layout
from paraph.reviews.documents.xlsx.package import Package

Lookup = Callable[[str], list[SheetCell]]
"""Gives the cells of a reference or a defined name, in order."""

_STATES = {"checked": "1", "1": "1", "": "1", "unchecked": "0", "0": "0"}
_NOWHERE = ((1, 0), (1, 0))


@dataclass
class SheetControl:
    """Excel describes a control twice: in VML, and since 2010 in a part of its own."""

    settings: dict[str, str] = field(default_factory=dict)
    """By lower-case name, since the two descriptions differ in case alone."""
    anchor: Anchor | None = None
    caption: str = ""
    hidden: bool = False
    activex: Control | None = None
    shape_id: str = ""

    def state(self, lookup: Lookup) -> Control | None:
        """Return None if it could not be read."""
        kind = self.settings.get("objecttype", "").lower()
        linked = [each.value for each in lookup(self.settings.get("fmlalink", ""))[:1]]
        if kind in ("checkbox", "radio"):
            state = _STATES.get(self.settings.get("checked", "0").lower(), "")
            # Excel shows what the linked cell holds, if another program has changed that.
            if kind == "checkbox" and linked and isinstance(linked[0], bool):
                state = str(int(linked[0]))
            return Control(True, state, self.caption)
        if kind in ("drop", "list"):
            return self._chosen(lookup, linked)
        if kind in ("label", "gbox", "edit", "editbox"):
            return Control(False, self.caption, "")
        if kind in ("button", "spin", "scroll"):
            return Control(False, "", "")
        return self.activex

    def _chosen(self, lookup: Lookup, linked: list[object]) -> Control | None:
        chosen = integer(self.settings.get("sel"), 0)
        if linked and isinstance(linked[0], int):
            chosen = linked[0]
        entries = lookup(self.settings.get("fmlarange", ""))
        if "multisel" in self.settings or not 0 <= chosen <= len(entries):
            return None
        return Control(False, entries[chosen - 1].text if chosen else "", "")


def sheet_controls(
    package: Package, name: str, sheet: Element, layout: Layout
) -> list[SheetControl]:
    links = package.links(name)
    parts = (links.get(attributes(each)["id"], "") for each in sheet.iterfind("{*}legacyDrawing"))
    drawn = [control for part in parts for control in _from_vml(package.xml(part), layout)]
    listed: dict[str, Element] = {}
    for element in sheet.iter("{*}control"):
        listed.setdefault(element.get("shapeId", ""), element)  # A fallback repeats it.
    by_id = {each.shape_id: each for each in drawn}
    if listed and not by_id.keys() & listed.keys():
        # LibreOffice gives the two descriptions unlike ids, so only their order pairs them.
        drawn = drawn if len(drawn) == len(listed) else []
        by_id = dict(zip(listed, drawn, strict=False))
    for id_, element in listed.items():
        if (control := by_id.get(id_)) is None:
            drawn.append(control := SheetControl())
        control.shape_id = id_
        if (given := element.find(".//{*}anchor")) is not None:
            anchor = drawing_anchor(given, layout)
            if anchor.shape.width or (anchor.top, anchor.left) != _NOWHERE:
                control.anchor = anchor
        part = links.get(attributes(element).get("id", ""), "")
        root = package.xml(part)
        if local_name(root) == "formControlPr":
            control.settings |= {"checked": "0"} | {k.lower(): v for k, v in root.items()}
        else:
            control.settings["objecttype"] = "activex"
            binary = next(iter(package.links(part).values()), "")
            control.activex = control_in_part(root, partial(package.data, binary))
    return [each for each in drawn if each.settings.get("objecttype") != "Pict"]


def _from_vml(root: Element, layout: Layout) -> Iterator[SheetControl]:
    for data in root.iter("{*}ClientData"):
        shape, kind = data.getparent(), data.get("ObjectType", "")
        if shape is None or kind == "Note":
            continue
        given = attributes(shape)
        settings = {local_name(each).lower(): (each.text or "").strip() for each in data}
        words = "".join(text for box in shape.iterfind("{*}textbox") for text in box.itertext())
        yield SheetControl(
            settings | {"objecttype": kind},
            vml_anchor(settings.get("anchor", ""), layout),
            " ".join(words.split()),
            hidden="visibility:hidden" in "".join(given.get("style", "").split()),
            shape_id=given.get("spid", given.get("id", "")).rpartition("_s")[2],
        )
