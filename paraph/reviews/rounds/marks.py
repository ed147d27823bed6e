"""The child process: what a returned DOCX says without its tracked changes, and its comments.

The usual reader does the reading, from XML in which the changes are turned round. So the texts
differ from the document's own only where something is tracked.
"""

import json
from collections import defaultdict
from collections.abc import Callable, Iterator
from typing import Any

from paraph.reviews.documents import child
from paraph.reviews.documents.characters import clean
from paraph.reviews.documents.docx.package import Package, Spending, W, children, shared_spending
from paraph.reviews.documents.docx.reader import trace_docx
from paraph.reviews.documents.elements import Element
from paraph.reviews.documents.parser import fields_of

_OPPOSITES = {
    W + one: W + other
    for pair in (("ins", "del"), ("moveTo", "moveFrom"), ("cellIns", "cellDel"))
    for one, other in (pair, pair[::-1])
}
_RESTORED = {f"{W}delText": f"{W}t", f"{W}delInstrText": f"{W}instrText"}
_FORMATTING = f"{W}rPrChange"
"""It can hide words or strike them out."""
_MOST_COMMENTS = 500
_LONGEST_COMMENT = 5000

Stamp = tuple[str, str, str]


def read_marks(data: bytes) -> dict[str, Any]:
    """Take a line of JSON, the returned file, and the earlier file if that is a DOCX."""
    line, _, files = data.partition(b"\n")
    request = json.loads(line)
    returned, earlier = files[: request["size"]], files[request["size"] :]
    ours = {clean(author) for author in request["authors"]}
    before = Package(earlier, Spending()) if earlier else None
    older = _older_marks(before)

    def is_new(mark: Element) -> bool:
        return (known := older.get(_stamp(mark))) is None or _text(mark) not in known

    def is_theirs(mark: Element) -> bool:
        return is_new(mark) and _author(mark) not in ours

    package = Package(returned, Spending())
    authors = {_author(mark) for mark in _marks(package) if is_new(mark)}
    known_comments = {(each["author"], each["text"]) for each in _comments(before)}
    without_theirs = _rejecting(returned, is_theirs) if authors - ours else None
    return {
        "without_theirs": without_theirs,
        "without_any": _rejecting(returned, is_new) if authors & ours else without_theirs,
        "comments": [
            each
            for each in _comments(package)
            if each["author"] not in ours and (each["author"], each["text"]) not in known_comments
        ][:_MOST_COMMENTS],
    }


def _rejecting(data: bytes, chosen: Callable[[Element], bool]) -> dict[str, Any]:
    with shared_spending() as spending:
        package = Package(data, spending)
        for mark in [each for each in _marks(package) if chosen(each)]:
            if mark.tag != _FORMATTING:
                mark.tag = _OPPOSITES[str(mark.tag)]
                for text in list(mark.iter(*_RESTORED)):
                    text.tag = _RESTORED[str(text.tag)]
            elif (properties := mark.getparent()) is not None:
                own = [each for each in properties if each.tag in _OPPOSITES]
                properties[:] = [*own, *mark.iterfind(f"{W}rPr/*")]
        return fields_of("docx", trace_docx(package, lambda *_: None))


def _older_marks(package: Package | None) -> dict[Stamp, str]:
    """Gather the words of the earlier version's own marks, which were read as accepted."""
    texts = defaultdict(list)
    for mark in _marks(package) if package else ():
        texts[_stamp(mark)].append(_text(mark))
    return {stamp: "".join(each) for stamp, each in texts.items()}


def _marks(package: Package) -> Iterator[Element]:
    for part in _parts(package):
        yield from part.iter(*_OPPOSITES, _FORMATTING)


def _parts(package: Package) -> list[Element]:
    margins = (part for kind in ("header", "footer") for part in package.parts(kind).values())
    notes = package.part("footnotes"), package.part("endnotes")
    return list(dict.fromkeys((package.body(), *notes, *margins)))


def _stamp(mark: Element) -> Stamp:
    """Word keeps the time of a change only to the minute."""
    return str(mark.tag), _author(mark), mark.get(f"{W}date", "")[:16]


def _author(element: Element) -> str:
    return clean(element.get(f"{W}author", ""))[:200]


def _text(element: Element) -> str:
    return "".join(each.text or "" for each in element.iter(f"{W}t", f"{W}delText"))


def _comments(package: Package | None) -> Iterator[dict[str, str]]:
    if package is None:
        return
    beside: dict[str | None, Element] = {}
    for part in _parts(package):
        for anchor in part.iter(f"{W}commentRangeStart", f"{W}commentReference"):
            if (paragraph := next(anchor.iterancestors(f"{W}p"), None)) is not None:
                beside.setdefault(anchor.get(f"{W}id"), paragraph)
    texts = {each: "".join(map(_text, children(each, (f"{W}r",)))) for each in set(beside.values())}
    for comment in package.part("comments").iterfind(f"{W}comment"):
        paragraph = beside.get(comment.get(f"{W}id"))
        yield {
            "author": _author(comment),
            "text": clean(" ".join(map(_text, comment.iter(f"{W}p"))))[:_LONGEST_COMMENT],
            "paragraph": "" if paragraph is None else clean(texts[paragraph][:_LONGEST_COMMENT]),
        }


if __name__ == "__main__":
    child.serve(read_marks)
