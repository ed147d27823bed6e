"""Add, split and delete paragraphs as tracked changes.

Word keeps a paragraph's properties in the mark that ends it. A paragraph is tracked by its mark,
and when a mark goes, what is left before it joins the next paragraph.
"""

from copy import deepcopy

from lxml import etree

from paraph.reviews.documents.docx.package import W
from paraph.reviews.documents.elements import Element
from paraph.reviews.documents.passages import ONLY_MARKERS, is_heading
from paraph.reviews.redlines.writing.comments import Comments
from paraph.reviews.redlines.writing.fields import check_unlocked
from paraph.reviews.redlines.writing.locating import Source
from paraph.reviews.redlines.writing.markup import (
    Revisions,
    element,
    parent_of,
    text_run,
    without_revisions,
)
from paraph.reviews.redlines.writing.planning import Addition

_BLOCKS = tuple(W + name for name in ("p", "tbl", "sdt", "customXml", "altChunk"))
_OF_THE_MARK = (f"{W}rPr", f"{W}sectPr", f"{W}pPrChange")
_BEFORE_NUMBERING = {W + name for name in ("pStyle", "keepNext", "keepLines", "widowControl")}
_NOT_INHERITED = [
    W + name for name in ("sectPr", "pageBreakBefore", "framePr", "vanish", "specVanish")
]
_FEWEST_WORDS = 8
"""A shorter paragraph may be a title or a line to sign on, and is no model for a clause."""


def add_paragraphs(
    after: Element,
    addition: Addition,
    model: Source,
    is_numbered: bool,
    revisions: Revisions,
    comments: Comments,
) -> Element:
    """Add paragraphs that look like `model` after a block, and return the last of them."""
    if addition.at_end:
        after = [after, *after.iterancestors(f"{W}tbl")][-1]
    check_unlocked(after, addition.index)
    for number, text in enumerate(addition.texts):
        properties = _properties_like(model.blocks[-1])
        has_own_number = ONLY_MARKERS.fullmatch(text.split()[0][:30])
        if model.label and (has_own_number or not is_numbered):
            _unnumber(properties)
        new = element("p", properties)
        if addition.has_comment and number == 0:
            new.append(comments.opening(addition.index))
        new.append(revisions.make("ins", text_run(text, model.formatting())))
        if addition.has_comment and number == len(addition.texts) - 1:
            end, reference = comments.closing(addition.index)
            new.extend([end, revisions.make("ins", reference)])
        keeps_mark = after.tag != f"{W}p" or _can_lose_mark(after)
        after.addnext(new)
        if keeps_mark:
            _track_mark(new, "ins", revisions)
        else:
            _hand_on_mark(after, new, revisions)
            _restyle(new, properties, revisions)
        after = new
    return after


def model_for(source: Source, sources: list[Source]) -> tuple[Source, bool]:
    """The paragraph that a new one after `source` should look like, and whether to number it."""
    container = parent_of(source.blocks[-1])
    near = [each for each in sources if parent_of(each.blocks[0]) is container or each is source]
    at = near.index(source)
    following = near[at + 1] if at + 1 < len(near) else None
    # A new clause of the same level would take the items that follow for its own.
    if following and source.label and following.label and following.depth > source.depth:
        return following, True
    if _is_prose(source) or (source.label and not _is_title(source)):
        return source, True
    if following and _is_title(source) and _is_prose(following):
        return following, True
    return next(filter(_is_prose, [*reversed(near[:at]), *near[at:]]), source), False


def break_after(last: Element, revisions: Revisions) -> Element:
    """End a paragraph after this child of it, and return the paragraph that holds the rest."""
    first = parent_of(last)
    second = element("p", *last.itersiblings())
    first.addnext(second)
    _hand_on_mark(first, second, revisions)
    return second


def delete_mark(block: Element, revisions: Revisions) -> None:
    """Delete an emptied paragraph, so that no blank line or bare number is left of it."""
    if _can_lose_mark(block) and block.find(f"{W}pPr/{W}rPr/{W}del") is None:
        _track_mark(block, "del", revisions)


def _can_lose_mark(block: Element) -> bool:
    """The mark that ends a cell, a section or the text before a table cannot be removed."""
    following = next(block.itersiblings(*_BLOCKS), None)
    ends_section = block.find(f"{W}pPr/{W}sectPr") is not None
    return following is not None and following.tag == f"{W}p" and not ends_section


def _properties(block: Element) -> Element:
    if (properties := block.find(f"{W}pPr")) is None:
        block.insert(0, properties := element("pPr"))
    return properties


def _properties_like(block: Element) -> Element:
    own = block.find(f"{W}pPr")
    properties = element("pPr") if own is None else without_revisions(own)
    etree.strip_elements(properties, *_NOT_INHERITED)
    return properties


def _track_mark(block: Element, kind: str, revisions: Revisions) -> None:
    properties = _properties(block)
    if (mark := properties.find(f"{W}rPr")) is None:
        mark = element("rPr")
        properties.insert(sum(each.tag not in _OF_THE_MARK for each in properties), mark)
    mark.insert(len(mark.findall(f"{W}ins")), revisions.make(kind))


def _hand_on_mark(first: Element, second: Element, revisions: Revisions) -> None:
    """Move a paragraph's mark to the next, and give it a new one, as Enter does in Word."""
    original = _properties(first)
    copy = without_revisions(original)
    etree.strip_elements(copy, f"{W}sectPr")
    first.replace(original, copy)
    second[: len(second.findall(f"{W}pPr"))] = [original]
    _track_mark(first, "ins", revisions)


def _restyle(block: Element, wanted: Element, revisions: Revisions) -> None:
    """Give a paragraph other properties, as a tracked change unless one is tracked already."""
    properties = _properties(block)
    old, new = ([e for e in each if e.tag not in _OF_THE_MARK] for each in (properties, wanted))
    if _described(old) != _described(new) and properties.find(f"{W}pPrChange") is None:
        properties.append(revisions.make("pPrChange", element("pPr", *old)))
        properties[:0] = map(deepcopy, new)


def _described(settings: list[Element]) -> list[object]:
    return [(each.tag, each.items()) for setting in settings for each in setting.iter()]


def _unnumber(properties: Element) -> None:
    etree.strip_elements(properties, f"{W}numPr")
    at = sum(each.tag in _BEFORE_NUMBERING for each in properties)
    properties.insert(at, element("numPr", element("ilvl", val=0), element("numId", val=0)))


def _is_title(source: Source) -> bool:
    return is_heading(source.text.removeprefix(source.label).strip())


def _is_prose(source: Source) -> bool:
    return len(source.text.split()) >= _FEWEST_WORDS and not _is_title(source)
