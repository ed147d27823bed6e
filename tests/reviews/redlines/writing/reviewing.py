"""Accept or reject one author's tracked changes. This shares no code with the writer."""

import io
import zipfile

from lxml import etree

from tests.reviews.documents.samples import archive

W = "{http://schemas.openxmlformats.org/wordprocessingml/2006/main}"
_TRACKED = {W + name for name in ("ins", "del", "moveFrom", "moveTo")}
_UNSEEN = {W + name for name in ("rPr", "commentReference")}


def parts(data):
    with zipfile.ZipFile(io.BytesIO(data)) as package:
        return {name: package.read(name) for name in package.namelist()}


def stories(data):
    """The parts that hold the document's paragraphs, parsed."""
    roots = {
        name: etree.fromstring(xml) for name, xml in parts(data).items() if name[-4:] == ".xml"
    }
    roots.pop("word/comments.xml", None)
    return {name: root for name, root in roots.items() if root.find(f".//{W}p") is not None}


def resolved(data, author, *, accept):
    changed = stories(data)
    for root in changed.values():
        _resolve(root, author, accept)
    return archive(parts(data) | {name: etree.tostring(root) for name, root in changed.items()})


def _resolve(root, author, accept):
    goes = f"{W}del" if accept else f"{W}ins"
    unmarked = []
    for change in [each for each in root.iter() if each.get(f"{W}author") == author]:
        parent = change.getparent()
        if change.tag == f"{W}pPrChange" and not accept:
            for setting in list(parent):
                if setting.tag not in (f"{W}rPr", f"{W}sectPr", f"{W}pPrChange"):
                    parent.remove(setting)
            parent[:0] = list(change[0])
        elif change.tag == goes and parent.tag == f"{W}rPr":
            unmarked.append(parent.getparent().getparent())
        elif change.tag in _TRACKED and change.tag != goes:
            for text in change.iter(f"{W}delText", f"{W}delInstrText"):
                if not accept:
                    text.tag = f"{W}t" if text.tag == f"{W}delText" else f"{W}instrText"
            for child in list(change):
                change.addprevious(child)
        parent.remove(change)
    for paragraph in unmarked:
        following = next(paragraph.itersiblings(f"{W}p", f"{W}tbl", f"{W}sdt"), None)
        assert following is not None and following.tag == f"{W}p", "Word cannot remove this mark."
        at = int(following.find(f"{W}pPr") is not None)
        following[at:at] = [child for child in paragraph if child.tag != f"{W}pPr"]
        paragraph.getparent().remove(paragraph)


def in_full(data):
    """Each paragraph's properties, and each character with its formatting and who tracked it.

    Two files agree in this if they differ only in where their runs are cut, and in comments.
    """
    return {
        name: [
            (_settings(paragraph.find(f"{W}pPr")), list(_characters(paragraph)))
            for paragraph in root.iter(f"{W}p")
        ]
        for name, root in stories(data).items()
    }


def _settings(properties):
    return [
        (each.tag, sorted(item for item in each.items() if item[0] != f"{W}id"))
        for each in (() if properties is None else properties.iterdescendants())
        if each.tag != f"{W}rPr"
    ]


def _characters(paragraph):
    for run in paragraph.iter(f"{W}r"):
        around = [
            (each.tag, each.get(f"{W}author"), each.get(f"{W}date"))
            for each in run.iterancestors(*_TRACKED, f"{W}hyperlink", f"{W}sdt")
        ]
        look = _settings(run.find(f"{W}rPr"))
        for child in run:
            if child.tag not in _UNSEEN:
                yield from ((child.tag, each, look, around) for each in child.text or " ")


def marked_up(data, part="word/document.xml"):
    """Each paragraph, with [-deletions-], {+insertions+} and «commented words»."""

    def shown(element):
        inner = "".join(map(shown, element))
        name = etree.QName(element).localname
        if name in ("t", "delText"):
            return element.text or ""
        if name == "pPr":
            return ""
        if name == "p":
            mark = element.findall(f"{W}pPr/{W}rPr/*")
            return inner + "".join(
                {f"{W}ins": "{+¶+}", f"{W}del": "[-¶-]"}.get(m.tag, "") for m in mark
            )
        signs = {"commentRangeStart": "«", "commentRangeEnd": "»", "br": "↵", "tab": "→"}
        wrapped = {"ins": "{+%s+}", "del": "[-%s-]"}.get(name, "%s")
        return signs.get(name) or (inner and wrapped % inner)

    return [shown(paragraph) for paragraph in stories(data)[part].iter(f"{W}p")]


def comments(data):
    """Each comment's author and text. Its range and its reference must be in the body."""
    found = []
    body = stories(data)["word/document.xml"]
    for comment in etree.fromstring(parts(data)["word/comments.xml"]):
        anchors = [
            etree.QName(each).localname
            for each in body.iter()
            if each.get(f"{W}id") == comment.get(f"{W}id")
        ]
        assert anchors == ["commentRangeStart", "commentRangeEnd", "commentReference"], anchors
        text = "\n".join("".join(paragraph.itertext()) for paragraph in comment)
        found.append((comment.get(f"{W}author"), text))
    return found
