"""Take page numbers and running headers from between the halves of a sentence."""

import re
from collections import Counter
from collections.abc import Sequence
from itertools import pairwise

from paraph.reviews.documents.extraction import Aside, Extraction, Misgiving
from paraph.reviews.documents.flow import PAGE_NUMBER, TURN, Joint, TextLine
from paraph.reviews.documents.passages import (
    ITEM_END,
    MARKER,
    OPEN_ENDED,
    SENTENCE_END,
    is_heading,
)

_PLAINLY_A_PAGE = re.compile(
    r"[-–—] ?\d{1,4} ?[-–—]|\[? ?page \d{1,4} ?\]?|.{0,80}\bpage \d{1,4} ?(?:of|/) ?\d{1,4}\W{0,3}"
    r"|page \d{1,4} ?(?:of|/) ?\d{1,4} [-–—|A-Z].{0,80}|.{0,80} [-–—|] page \d{1,4}",
    re.IGNORECASE,
)
_REFERENCE = re.compile(r"\b(?:on|at|see|in|to|from) page \d", re.IGNORECASE)
_ENDS_IN_FIGURE = re.compile(
    r"(?:\d\)?|teen|[a-z]{3}ty|\b(?:one|two|three|four|five|six|seven|eight|nine|ten|twelve))$"
)
_SPELLED_QUANTITY = re.compile(r"(?:\d+|[a-z-]+ \(\d+\)) ")
_PAGE_COUNT = re.compile(r"^\d{1,4}(?= )|(?<=[ -])\d{1,4}$|(?<=page )\d+", re.IGNORECASE)
_REACH = 4
"""A header or a footer has at most this many lines."""
_LONE_NUMBER = (
    "A number stands alone on its line in the middle of a sentence. It may be a page number. "
    "Check the sentence in the original."
)


def across_pages(lines: Sequence[TextLine], account: Extraction) -> list[TextLine]:
    """Return the lines without their page turns. Each header taken out goes once to `account`."""
    pages = _pages(_with_numbered_turns(lines, account))
    if len(pages) == 1:
        return pages[0]
    edges = Counter(
        key for page in pages for key in {_key(line) for line in (*page[:_REACH], *page[-_REACH:])}
    )
    # In a long document, a line that is seen at the edge of few pages is not their header.
    usual = {key for key, count in edges.items() if count > max(1, len(pages) // 4)}
    short = len(pages) < 5
    joined: list[TextLine] = []
    taken: dict[str, str] = {}
    for page in pages:
        if (
            joined
            and page
            and (cut := _bridge(joined[-_REACH - 1 :], page[: _REACH + 1], usual, short))
        ):
            footer, header = cut
            for line in (*joined[len(joined) - footer :], *page[:header]):
                if not PAGE_NUMBER.fullmatch(line.text):
                    taken.setdefault(_key(line), line.text)
            del joined[len(joined) - footer :]
            page = [page[header]._replace(joint=Joint.WRAPPED), *page[header + 1 :]]
        joined += page
    kept = {_key(line) for line in joined} if taken else ()
    account.paragraphs += [Aside(text) for key, text in taken.items() if key not in kept]
    return joined


def _pages(lines: Sequence[TextLine]) -> list[list[TextLine]]:
    pages: list[list[TextLine]] = [[]]
    for line in lines:
        if line is not TURN:
            pages[-1].append(line)
        elif pages[-1]:
            pages.append([])
    return pages


def _with_numbered_turns(lines: Sequence[TextLine], account: Extraction) -> list[TextLine]:
    """Text that has lost its form feeds still turns its pages where their numbers stand."""
    bare = [at for at, line in enumerate(lines) if _is_lone_number(lines, at) and line is not TURN]
    inside = {at for at in bare if _is_inside_sentence(lines, at)}
    counted = {
        at
        for a, b in pairwise(bare)
        if int(lines[b].text) == int(lines[a].text) + 1 and b - a > 2 and {a, b} & inside
        for at in (a, b)
    }
    turned: list[TextLine] = []
    for at, line in enumerate(lines):
        text = line.text
        if len(text) < 110 and _PLAINLY_A_PAGE.fullmatch(text) and _stands_apart(lines, at):
            turned += [TURN] if PAGE_NUMBER.fullmatch(text) else [line, TURN]
        elif at in counted or (at in inside and _is_beside_figure(lines, at)):
            turned.append(TURN)
        else:
            turned.append(line)
            if at in inside:
                around = " ".join(each.text for each in lines[at : at + 2])
                account.misgivings.append(Misgiving(_LONE_NUMBER, around))
    return turned


def _stands_apart(lines: Sequence[TextLine], at: int) -> bool:
    """A wrapped sentence may refer to a page, and a table may list pages."""
    line = lines[at]
    if _REFERENCE.search(line.text) or (line.joint is Joint.SEPARATE and "|" in line.text[:-9]):
        return line.joint is Joint.SEPARATE and " of " in line.text[-12:]
    return line.joint is not Joint.WRAPPED or not line.text[0].islower()


def _is_lone_number(lines: Sequence[TextLine], at: int) -> bool:
    text = lines[at].text
    return len(text) < 4 and text.isdecimal() and lines[at].joint is Joint.APART


def _is_inside_sentence(lines: Sequence[TextLine], at: int) -> bool:
    before = [line.text for line in lines[max(at - 3, 0) : at] if not _is_label(line.text)]
    after = [line.text for line in lines[at + 1 : at + 4] if not _is_label(line.text)]
    return bool(before and after) and _continues(before[-1], after[0], strictly=True)


def _is_beside_figure(lines: Sequence[TextLine], at: int) -> bool:
    """A sentence that already has its figure, or has a header here too, does not own the number."""
    before, after = lines[at - 1].text, lines[at + 1].text
    has_figure = _ENDS_IN_FIGURE.search(before[-12:]) or _SPELLED_QUANTITY.match(after)
    return bool(has_figure) or _is_label(before) or _is_label(after)


def _bridge(
    bottom: list[TextLine], top: list[TextLine], usual: set[str], short: bool
) -> tuple[int, int] | None:
    """Return how many lines on each side of a page turn stand inside a sentence, if any do."""

    def repeats(line: TextLine) -> bool:
        text = line.text
        if PAGE_NUMBER.fullmatch(text) or (len(text) < 110 and _PLAINLY_A_PAGE.fullmatch(text)):
            return True
        return len(text) < 120 and _key(line) in usual and not text[0].islower()

    def looks_like_furniture(line: TextLine) -> bool:
        return repeats(line) or (short and _is_label(line.text))

    # A line that does not repeat is taken only where the sentence plainly goes on after it.
    for is_furniture, strictly in ((looks_like_furniture, True), (repeats, False)):
        footer = next((n for n, line in enumerate(bottom[::-1]) if not is_furniture(line)), None)
        header = next((n for n, line in enumerate(top) if not is_furniture(line)), None)
        if footer is None or header is None:
            continue
        before, after = bottom[-1 - footer], top[header]
        # Words of the sentence may be capitalised too, but no gap parts them from the rest.
        borders = [bottom[-footer]] * bool(footer) + [after] * bool(header)
        if strictly and any(line.joint in (Joint.WRAPPED, Joint.NEXT_LINE) for line in borders):
            continue
        may_join = header > 0 or after.joint is not Joint.SEPARATE
        if may_join and _continues(before.text, after.text, strictly):
            return footer, header
    return None


def _continues(before: str, after: str, strictly: bool) -> bool:
    end = before[-20:]
    if len(before) < 25 or end.endswith((":", ";")) or SENTENCE_END.search(end):
        return False
    if is_heading(before) or (ITEM_END.search(end) and not after[0].islower()):
        return False
    if MARKER.match(after) and not re.match(r"\(\d+\) [a-z]", after):
        return False
    if after[0].islower() or re.match(r"[($€£]?\d[\d,.]*[)%]? [a-z]", after):
        return True
    last = end.rpartition(" ")[2]
    if OPEN_ENDED.search(end):
        return not is_heading(after) or after.endswith(".")
    return not strictly and last.isalpha() and last.islower() and not is_heading(after)


def _is_label(text: str) -> bool:
    is_title = (
        len(text) < 90 and not text[0].islower() and text[-1] not in ":;" and is_heading(text)
    )
    return is_title and not (SENTENCE_END.search(text[-5:]) or OPEN_ENDED.search(text[-20:]))


def _key(line: TextLine) -> str:
    return _PAGE_COUNT.sub("#", line.text[:120])
