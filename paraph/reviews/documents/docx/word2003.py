"""Rewrite Word 2003 XML as the parts of a DOCX. The two differ mostly in names and in places."""

import base64
import struct

from lxml import etree

from paraph.reviews.documents.docx.package import R, W, value
from paraph.reviews.documents.elements import Element, local_name

_OLD = "{http://schemas.microsoft.com/office/word/2003/wordml}"
_ANNOTATION = "{http://schemas.microsoft.com/aml/2001/core}annotation"
_NAMES = {
    "lists": "numbering",
    "listDef": "abstractNum",
    "listDefId": "abstractNumId",
    "ilst": "abstractNumId",
    "list": "num",
    "ilfo": "numId",
    "listPr": "numPr",
    "listStyleLink": "numStyleLink",
    "listPicBullet": "numPicBullet",
    "listPicBulletId": "numPicBulletId",
    "h-ansi": "hAnsi",
    "fareast": "eastAsia",
    "vmerge": "vMerge",
    "drop-cap": "dropCap",
    "line-rule": "lineRule",
}
_NUMBER_FORMATS = {
    "1": "upperRoman",
    "2": "lowerRoman",
    "3": "upperLetter",
    "4": "lowerLetter",
    "22": "decimalZero",
    "23": "bullet",
    "255": "none",
}
_CHANGES = {"Word.Insertion": "ins", "Word.Deletion": "del"}
_TEXT_FIELD, _CHECK_BOX = 0, 1
_NO_RESULT = 25


class _Parts:
    def __init__(self) -> None:
        self._links = etree.Element("Relationships")
        self.by_name: dict[str, Element | bytes] = {"word/_rels/document.xml.rels": self._links}

    def add(self, kind: str, part: Element | bytes) -> str:
        """Return the new part's relationship id."""
        name = f"{kind}{len(self.by_name)}"
        etree.SubElement(self._links, "Relationship", Id=name, Type=f"/{kind}", Target=name)
        self.by_name[f"word/{name}"] = part
        return name


def parts_of_2003(root: Element) -> dict[str, Element | bytes]:
    _rename(root)
    parts = _Parts()
    _move_pictures(root, parts)
    comments = etree.Element(f"{W}comments")
    for annotation in list(root.iter(_ANNOTATION)):
        kind = annotation.get(f"{W}type", "")
        if kind in _CHANGES:
            annotation.tag = W + _CHANGES[kind]
            continue
        annotation.clear()
        if kind == "Word.Comment":
            etree.SubElement(comments, f"{W}comment")
    parts.add("comments", comments)
    for data in root.findall(f".//{W}fldChar/{W}fldData"):
        _write_form_field(data)
    for kind in ("footnote", "endnote"):
        notes = etree.Element(f"{W}{kind}s")
        for number, old in enumerate(list(root.iter(W + kind))):
            if old.get(f"{W}type") is None:  # The others are separators.
                etree.SubElement(notes, W + kind, {f"{W}id": str(number)}).extend(old)
                old.tag = f"{W}{kind}Reference"
                old.set(f"{W}id", str(number))
        parts.add(f"{kind}s", notes)
    for tag, kind in (("hdr", "header"), ("ftr", "footer")):
        for old in list(root.iter(W + tag)):
            part = etree.Element(W + tag)
            part.extend(old)
            old.tag = f"{W}{kind}Reference"
            old.set(f"{R}id", parts.add(kind, part))
    for kind in ("styles", "numbering"):
        for part in root.findall(W + kind):
            parts.add(kind, part)
            root.remove(part)
    for background in root.findall(f"{W}bgPict"):
        colour = value(background, "bgcolor") or "unknown"
        background.clear()
        background.tag = f"{W}background"
        background.set(f"{W}color", colour.lstrip("#"))
    return parts.by_name | {"word/document.xml": root}


def _rename(root: Element) -> None:
    def renamed(name: str) -> str:
        local = name.removeprefix(_OLD)
        return name if local == name else W + _NAMES.get(local, local)

    for element in root.iter(etree.Element):
        element.tag = renamed(str(element.tag))
        for name, text in element.items():
            del element.attrib[name]
            element.set(renamed(name), text)
        if element.tag == f"{W}nfc":
            element.tag = f"{W}numFmt"
            element.set(f"{W}val", _NUMBER_FORMATS.get(element.get(f"{W}val", ""), "decimal"))


def _move_pictures(root: Element, parts: _Parts) -> None:
    ids = {}
    for data in root.iter(f"{W}binData"):
        ids[data.get(f"{W}name")] = parts.add("image", base64.b64decode(data.text or ""))
    for data in root.iter(f"{W}binData", f"{W}docOleData", f"{W}docSuppData"):
        data.text = None
    for element in root.iter(etree.Element):
        if local_name(element) == "imagedata" and element.get("src") in ids:
            element.set(f"{R}id", ids[element.get("src")])


def _write_form_field(data: Element) -> None:
    """Turn a form field's binary FFData, which [MS-DOC] specifies, into a w:ffData.

    Data that cannot be read is left, and the reader then doubts the field.
    """
    raw, at = base64.b64decode(data.text or ""), 10

    def number() -> int:
        nonlocal at
        at += 2
        return int(struct.unpack_from("<H", raw, at - 2)[0])

    def string(terminated: bool) -> str:
        nonlocal at
        size = 2 * number()
        text = raw[at : at + size].decode("utf-16-le", "replace")
        at += size + 2 * terminated
        return "".join(filter(str.isprintable, text.replace("\xa0", " ")))

    try:
        version, bits = struct.unpack_from("<IH", raw)
        kind, result = bits & 3, bits >> 2 & 31
        if version != 0xFFFFFFFF or kind == _TEXT_FIELD:
            return
        string(terminated=True)
        default = number()
        chosen = {f"{W}val": str(default if result == _NO_RESULT else result)}
        form = etree.Element(f"{W}checkBox" if kind == _CHECK_BOX else f"{W}ddList")
        etree.SubElement(form, f"{W}checked" if kind == _CHECK_BOX else f"{W}result", chosen)
        if kind != _CHECK_BOX:
            for _ in range(5):  # Its format, two help texts and two macros.
                string(terminated=True)
            _, count, _ = number(), number(), number()
            for _ in range(count):
                etree.SubElement(form, f"{W}listEntry", {f"{W}val": string(terminated=False)})
    except struct.error:
        return
    data.tag, data.text = f"{W}ffData", None
    data.append(form)
