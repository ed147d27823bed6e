"""Join the lines of pages into paragraphs that run on across columns and pages."""

from bisect import bisect_left, bisect_right
from collections import Counter
from collections.abc import Sequence
from functools import partial
from itertools import pairwise

from paraph.reviews.documents.extraction import PAGE_BREAK, Aside
from paraph.reviews.documents.flow import Joint, TextLine, group_lines, join, words_in
from paraph.reviews.documents.locating import letters_of
from paraph.reviews.documents.passages import ITEM_END, SENTENCE_END, is_heading
from paraph.reviews.documents.pdf.fragments import Fragment
from paraph.reviews.documents.pdf.layout import Block, Table, blocks_of
from paraph.reviews.documents.pdf.margins import SplitPage
from paraph.reviews.documents.pdf.riders import Rider

_Placed = tuple[int, int, str]


def paragraphs_of(
    split_pages: list[SplitPage], unread: set[int], riders: Sequence[list[Rider]] = ()
) -> list[str]:
    lines = _lines(split_pages, unread)
    vocabulary = words_in(line.text for line in lines)
    # Each paragraph with its first and last page.
    placed = [(g[0].page, g[-1].page, join(g, vocabulary)) for g in group_lines(lines)]
    if any(riders):
        placed = _with_riders(placed, split_pages, riders)
    # A page's footer goes before the paragraph that runs over its end, to stay on its page.
    ranked = [((first, 1 if first == last else 3), last, text) for first, last, text in placed]
    for number, split_page in enumerate(split_pages, 1):
        ranked += [((number, 0), number, Aside(text)) for text in split_page.above]
        ranked += [((number, 2), number, Aside(text)) for text in split_page.below]
    paragraphs, page = [], 1
    for (first, _), last, text in sorted(ranked, key=lambda entry: entry[0]):
        paragraphs.append(type(text)(PAGE_BREAK * (first - page) + text))
        page = max(page, last)
    return paragraphs


def _with_riders(
    placed: list[_Placed], split_pages: list[SplitPage], riders: Sequence[list[Rider]]
) -> list[_Placed]:
    """Put each rider after the paragraph that it stands below or beside."""
    following: dict[int, list[_Placed]] = {}
    firsts, lasts = [first for first, _, _ in placed], [last for _, last, _ in placed]
    for number, (split_page, on_page) in enumerate(zip(split_pages, riders, strict=True), 1):
        start, stop = bisect_left(lasts, number), bisect_right(firsts, number)
        for rider in sorted(on_page, key=lambda each: (each.y, each.left)):
            above = [f for row in split_page.body for f in row if f.y - f.size < rider.y]
            near = min(above, key=partial(_distance, rider), default=None)
            wording = letters_of(near.text) if near else ""
            holders = (at for at in range(start, stop) if wording in letters_of(placed[at][2]))
            at = next(holders, stop - 1) if near else start - 1
            following.setdefault(at, []).append((number, number, rider.text))
    return following.get(-1, []) + [
        each for at, paragraph in enumerate(placed) for each in (paragraph, *following.get(at, ()))
    ]


def _distance(rider: Rider, line: Fragment) -> float:
    return rider.y - line.y + max(line.left - rider.left, rider.left - line.right, 0) / 10


def _lines(split_pages: list[SplitPage], unread: set[int]) -> list[TextLine]:
    pages = [blocks_of(split_page.body) for split_page in split_pages]
    usual_pitch = _pitch([block for blocks in pages for block in blocks]) or 1.2
    lines: list[TextLine] = []
    before: Fragment | None = None
    before_margin = 0.0
    for number, blocks in enumerate(pages, 1):
        for block in blocks:
            pitch = _pitch([block]) or usual_pitch
            margin = sorted(line.right for line in block)[len(block) * 9 // 10]
            option: Fragment | None = None
            for index, line in enumerate(block):
                if isinstance(line, Table):
                    lines += [TextLine(t, Joint.SEPARATE, number) for t in line.text.split("\n")]
                    before = None
                    continue
                if before is None:
                    joint = Joint.SEPARATE
                elif index:
                    joint = _joint(before, line, margin, pitch)
                    if option and joint is not Joint.APART:
                        joint = _joint_in_option(option, before, line, joint)
                else:
                    joint = _joint_across(before, line, before_margin)
                lines.append(TextLine(line.text, joint, number))
                before, before_margin = line, margin
                if line.text[0] in "☐☒☑" or joint is not Joint.WRAPPED:
                    option = line if line.text[0] in "☐☒☑" and line.gaps else None
        if number in unread:
            before = None  # No quote may run across a page that was not read.
    return lines


def _pitch(blocks: list[Block]) -> float | None:
    """The usual distance between lines inside a sentence, in font sizes."""
    pitches = Counter(
        round((below.y - above.y) / below.size, 1)
        for block in blocks
        for above, below in pairwise(block)
        if below.text[0].islower() and not ITEM_END.search(above.text[-10:])
    )
    return pitches.most_common(1)[0][0] if pitches else None


def _joint(before: Fragment, line: Fragment, margin: float, pitch: float) -> Joint:
    spaced_out = line.y - line.skipped - before.y > 1.25 * pitch * max(line.size, before.size)
    if spaced_out or _differ_in_size(before, line):
        return Joint.APART
    return Joint.WRAPPED if _is_full(before, line, margin) else Joint.NEXT_LINE


def _joint_in_option(option: Fragment, before: Fragment, line: Fragment, joint: Joint) -> Joint:
    """Lines that hang under an option's first word are its own, and one that ends that is not."""
    indent = option.gaps[0][1]
    if abs(line.left - indent) < 0.2 * line.size:
        return Joint.WRAPPED
    hung = before is not option and abs(before.left - indent) < 0.2 * line.size
    closed = SENTENCE_END.search(before.text[-5:])
    outdented = line.left < (indent if hung else option.left) - 0.5 * line.size
    return Joint.APART if outdented and (hung or closed) else joint


def _joint_across(before: Fragment, line: Fragment, margin: float) -> Joint:
    """How the first line of a column or page joins the last line of the one before."""
    closed = SENTENCE_END.search(before.text[-5:]) or ITEM_END.search(before.text[-10:])
    ended = closed or is_heading(line.text[:200])
    prose = len(before.text) > 30 and not is_heading(before.text[:200])
    runs_on = prose and not ended and not _differ_in_size(before, line)
    return Joint.WRAPPED if runs_on and _is_full(before, line, margin) else Joint.APART


def _differ_in_size(one: Fragment, other: Fragment) -> bool:
    return abs(one.size - other.size) > 0.15 * one.size


def _is_full(before: Fragment, line: Fragment, margin: float) -> bool:
    """Whether the next line's first word would not have fitted."""
    word = (len(line.text.partition(" ")[0]) + 2) * 0.6 * line.size
    return before.right + word > margin - 0.05 * (margin - before.left) and len(before.text) > 20
