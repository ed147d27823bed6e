"""Find what stands on a page without being part of its text: stamps, watermarks and side notes."""

import math
import re
from itertools import pairwise
from statistics import median

from paraph.reviews.documents.extraction import STRUCK
from paraph.reviews.documents.passages import ONLY_MARKERS
from paraph.reviews.documents.pdf.fragments import Fragment, PageText
from paraph.reviews.documents.pdf.line_numbers import runs_on

_STAMP = re.compile(
    # A Bates number. Five digits after a space may be a postcode.
    r"[A-Z][A-Za-z&._-]{1,24}(?: [A-Z]{1,12})?(?:[-_ ]?0\d{5,9}|[-_]?0\d{3,4}|[-_]\d{6,10})"
    r"|0\d{5,9}"
    r"|(?i:(?:\w{1,12} ){0,3}(?:envelope|doc|document|transaction|signature) (?:id|ref):? ?)"
    r"(?=[A-Za-z-]{0,20}\d)[\w-]{8,64}"
    r"|Case:? \d[\w:-]{5,30} .{0,100}Page:? \d{1,4} of \d{1,4}.{0,30}"
)
_PAGE_LABEL = re.compile(r"(?i:page) \d{1,4}(?: ?(?:of|/) ?\d{1,4})?|[-–—] ?\d{1,4} ?[-–—]")
_WATERMARK = re.compile(r"DRAFT|CONFIDENTIAL|COPY|SAMPLE|SPECIMEN|DONOTCOPY")
_BALLOON = re.compile(
    r"(Deleted|Moved (?:up|down) \[\d+\])(?=:)|Comment(?:ed)? \[\w+\]:|Formatted(?::| Table)"
)
_COMMENTS = "Text of comments in the margin"
_OUTER_ROWS = 3


def split_off_furniture(page: PageText, number: int, body_size: int) -> tuple[PageText, list[str]]:
    """Return the page without its furniture, and the texts of that."""
    fragments = page.fragments
    if not fragments:
        return page, []
    ys = sorted({round(fragment.y) for fragment in fragments})
    top, bottom = ys[:_OUTER_ROWS][-1] + 1, ys[-_OUTER_ROWS:][0] - 1
    outer = [f for f in fragments if not top < f.y < bottom and len(f.text) < 170]
    stamps = [f for f in outer if _is_stamp(f, number, page)]
    marks = [f for f in fragments if f.size > 1.7 * body_size and _is_watermark(f, page, body_size)]
    margin = min((f.left for f in fragments if len(f.text) > 45), default=-math.inf)
    # OCR may read a column of line numbers as a word on its side, far too narrow for its letters.
    noise = [
        f
        for f in fragments
        if f.right < margin and f.right - f.left < min(1.5, 0.2 * (len(f.text) - 2)) * f.size
    ]
    taken = {id(fragment) for fragment in stamps + marks + noise}
    notes = _side_notes([f for f in fragments if id(f) not in taken], page)
    taken |= {id(fragment) for note in notes for fragment in note}
    texts = [" ".join(f.text for f in note) for note in notes] + [f.text for f in marks + stamps]
    return page._replace(fragments=[f for f in fragments if id(f) not in taken]), texts


def split_off_balloons(page: PageText) -> tuple[PageText, list[tuple[str, str]]]:
    """Word prints deletions and comments beside the text. Return them as kinds of omission."""
    edge = page.left + 0.6 * page.width
    starts = [f.left for f in page.fragments if f.left > edge and _BALLOON.match(f.text)]
    if not starts:
        return page, []
    edge, kind, omitted = min(starts) - 2, _COMMENTS, []
    if any(f.left < edge < f.right for f in page.fragments):
        return page, []
    for line in sorted((f for f in page.fragments if f.left > edge), key=lambda f: (f.y, f.left)):
        if found := _BALLOON.match(line.text):
            kind = STRUCK if found[1] else _COMMENTS
        omitted.append((kind, line.text))
    return page._replace(fragments=[f for f in page.fragments if f.left <= edge]), omitted


def _is_stamp(fragment: Fragment, number: int, page: PageText) -> bool:
    is_label = fragment.text == str(number) or _PAGE_LABEL.fullmatch(fragment.text)
    if not (is_label or _STAMP.fullmatch(fragment.text)):
        return False
    others = [f for f in page.fragments if f is not fragment]
    row = [f for f in others if abs(f.y - fragment.y) < 0.5 * f.size]
    share = (fragment.y - page.top) / page.height
    if fragment.text == str(number):
        is_last = all(f.y < fragment.y or f in row for f in others)
        indented = any(f.left < fragment.left - 8 * f.size for f in others)
        return is_last and indented and (not row or share > 0.92)
    if is_label:
        return not row or not 0.1 < share < 0.9  # A letter's header is lifted with its label.
    # A reference that follows its label is a term.
    return not any(f.left < fragment.left and f.text.endswith((":", "No.")) for f in row)


def _is_watermark(mark: Fragment, page: PageText, body_size: int) -> bool:
    if _WATERMARK.fullmatch(mark.text.replace(" ", "")) and mark.size > 3 * body_size:
        return True
    across = [
        line
        for line in page.fragments
        if line.size < mark.size / 1.6
        and min(line.right, mark.right) - max(line.left, mark.left) > 0.4 * mark.size
    ]
    # A large first letter stands beside its lines, and a title stands clear of them.
    return any(mark.y - 0.6 * mark.size < line.y - 0.3 * line.size < mark.y for line in across)


def _side_notes(fragments: list[Fragment], page: PageText) -> list[list[Fragment]]:
    """Notes in the side margins that would otherwise land inside a sentence."""
    prose = sorted((f for f in fragments if len(f.text) > 45), key=lambda f: f.y)
    if len(prose) < 2 or not page.width:
        return []
    left, right = min(f.left for f in prose), max(f.right for f in prose)
    size = median(f.size for f in prose)
    if right - left < 0.45 * page.width:
        return []
    margin = min(max(left - page.left, 0.06 * page.width), 0.13 * page.width)
    on_left = [f for f in fragments if f.right < left - 2 and not ONLY_MARKERS.fullmatch(f.text)]
    on_right = [f for f in fragments if f.left > right + 2]
    if not (on_left or on_right):
        return []
    body = sorted((f for f in fragments if f.right > left and f.left < right), key=lambda f: f.y)
    breaks = [(a.y, b.y) for a, b in pairwise(body) if runs_on(a.text, b.text)]
    notes = []
    for note in _stacked(on_left):
        # A heading or a label opens its paragraph, so its place is right as it is.
        inside = any(above + size / 2 < note[0].y < below + size / 2 for above, below in breaks)
        reaches = any(
            above + size / 2 < f.y < below + size / 2 for f in note for above, below in breaks
        )
        outside = note[0].left < page.left + 0.07 * page.width
        if (inside and (outside or note[0].size < 0.9 * size)) or (
            reaches and outside and note[0].size < 0.9 * size
        ):
            notes.append(note)
    for note in _stacked(on_right):
        inside = any(
            above - size / 2 < f.y < below + size / 2 for f in note for above, below in breaks
        )
        outside = max(f.right for f in note) > page.left + page.width - margin + size
        if inside and (outside or note[0].size < 0.9 * size):
            notes.append(note)
    # A column of ticks, answers or figures belongs to a table.
    return [note for note in notes if not all(_is_answer(f.text) for f in note)]


def _is_answer(text: str) -> bool:
    return text.lower() in ("yes", "no", "n/a") or sum(map(str.isalpha, text)) < 2


def _stacked(fragments: list[Fragment]) -> list[list[Fragment]]:
    notes: list[list[Fragment]] = []
    for fragment in sorted(fragments, key=lambda f: (round(f.y), f.left)):
        if not notes or fragment.y - notes[-1][-1].y > 1.6 * fragment.size:
            notes.append([])
        notes[-1].append(fragment)
    return notes
