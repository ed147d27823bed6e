"""The child process: what a returned DOCX says without its tracked changes, and its comments.

The usual reader does the reading, from XML in which the changes are turned round. So the texts
differ from the document's own only where something is tracked.
"""

import json
from collections import defaultdict
from collections.abc import Callable, Iterator
from itertools import takewhile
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
_BESIDE = 12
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
    ours_before = tuple(clean(name) for name in request["names"])
    is_new = _OlderMarks(before).lack

    def is_theirs(mark: Element) -> bool:
        return is_new(mark) and _author(mark) not in ours

    def is_ours_from_before(mark: Element) -> bool:
        return _author(mark).startswith(ours_before) and not is_new(mark)

    package = Package(returned, Spending())
    has_ours_from_before = any(map(is_ours_from_before, _marks(package)))
    authors = {_author(mark) for mark in _marks(package) if is_new(mark)}
    known_comments = {(each["author"], each["text"]) for each in _comments(before)}
    without_theirs = _rejecting(returned, is_theirs) if authors - ours else None
    return {
        "without_theirs": without_theirs,
        "without_any": _rejecting(returned, is_new) if authors & ours else without_theirs,
        "without_our_older": (
            _rejecting(returned, is_ours_from_before) if has_ours_from_before else None
        ),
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


class _OlderMarks:
    """The earlier version's own marks, which were read as accepted."""

    def __init__(self, package: Package | None) -> None:
        texts, settings = defaultdict(list), defaultdict(list)
        for mark in _marks(package) if package else ():
            texts[_stamp(mark)].append(text := _text(mark))
            if not mark.get(f"{W}date"):
                settings[_stamp(mark)].append(text.join(_around(mark)))
        self._texts = {stamp: "".join(each) for stamp, each in texts.items()}
        self._settings = {stamp: "\0".join(each) for stamp, each in settings.items()}

    def lack(self, mark: Element) -> bool:
        stamp, text = _stamp(mark), _text(mark)
        if stamp not in self._texts or text not in self._texts[stamp]:
            return True
        if not text or stamp not in self._settings:
            return False
        # With personal information removed, all marks have one name and no date. A short new one
        # is then likely to be among the older words, but not beside the same neighbours.
        before, after = _around(mark)
        sides = (before and before + text[:_BESIDE], after and text[-_BESIDE:] + after)
        return any(sides) and not any(each and each in self._settings[stamp] for each in sides)


def _around(mark: Element) -> tuple[str, str]:
    """Return the characters, struck or not, on each side of a mark in its paragraph."""
    before, after = "", ""
    if (paragraph := next(mark.iterancestors(f"{W}p"), None)) is None:
        return before, after
    for node in takewhile(lambda each: each is not paragraph, (mark, *mark.iterancestors())):
        for each in node.itersiblings(preceding=True):
            if len(before := _text(each) + before) >= _BESIDE:
                break
        for each in node.itersiblings():
            if len(after := after + _text(each)) >= _BESIDE:
                break
    return before[-_BESIDE:], after[:_BESIDE]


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
