"""Find raised and smaller type, so that a footnote's mark never joins a word or a figure."""

from dataclasses import replace

from paraph.reviews.documents.pdf.words import Word, spelled
from paraph.reviews.documents.superscripts import raised

_CONTEXT = 6
_LONGEST = 12
_SMALLER = "A figure here ends in smaller digits, which may be a footnote's mark. Check the page."


def settle_raised(words: list[Word]) -> list[Word]:
    """Return the words with each stretch of raised type dropped or rewritten."""
    settled: list[Word] = []
    at = 0
    while at < len(words):
        word = words[at]
        base = settled[-1] if settled else word
        # Most words share the size and baseline of the one before.
        if (word.y == base.y and word.size == base.size) or not _is_mark_on(word, base):
            if _opens_line(word, base) and at + 1 < len(words) and _is_above(word, words[at + 1]):
                words[at + 1].touching &= not word.text[-1:].isdigit()
            elif _is_subscript(word, base):
                word.y, word.touching = base.y, True
                for after in words[at + 1 : at + 2]:
                    after.touching |= abs(after.left - word.right) < 0.1 * base.size
            settled.append(word)
            at += 1
            continue
        stop = at + 1
        while stop < len(words) and _goes_on(words[stop - 1], words[stop]):
            stop += 1
        settled.append(
            _rewritten(settled[-_CONTEXT:], words[at:stop], words[stop : stop + _CONTEXT])
        )
        at = stop
    return settled


def _rewritten(before: list[Word], marks: list[Word], after: list[Word]) -> Word:
    base, first, last, text = before[-1], marks[0], marks[-1], spelled(marks)
    # PDFium puts a space or a line break around raised type, so only the gaps can be trusted.
    touches = first.left - base.right < 0.15 * base.size
    if after and abs(after[0].y - base.y) < 0.2 * base.size:
        after[0].touching = after[0].left - last.right < 0.12 * base.size
    lead = spelled([word for word in before if not word.omitted]) + " " * (not touches)
    trail = " " * bool(after and not after[0].touching) + spelled(after)
    written = raised(lead, text, trail) if len(text) <= _LONGEST else text
    word = replace(first, text=written.strip(), right=last.right, y=base.y, size=base.size)
    word.touching = touches and not written.startswith(" ")
    if written.endswith(" ") and after:
        after[0].touching = False
    if abs(first.y - base.y) < 0.1 * base.size:
        word.doubt = _SMALLER
    return word


def _is_mark_on(word: Word, base: Word) -> bool:
    if word.omitted or word.angle != base.angle or not word.text or not word.run.painted:
        return False
    is_sign = word.run.symbol_font and word.text not in "*∗"
    if is_sign or not -0.3 < (word.left - base.right) / base.size < 0.7:
        return False
    in_figure = word.touching and word.text[0].isdigit() and base.text[-1:].isdigit()
    is_smaller = word.size < 0.8 * base.size and abs(word.y - base.y) < 0.1 * base.size
    return (in_figure and is_smaller) or _is_above(word, base)


def _is_above(word: Word, base: Word) -> bool:
    """Type of the same size must be well above the line, and touch: a typed value is often off."""
    rise = (base.y - word.y) / base.size
    if word.run.annotation != base.run.annotation or word.layer is not base.layer:
        return False
    if word.size < 0.88 * base.size:
        close = min(abs(word.left - base.right), abs(base.left - word.right)) < 0.15 * base.size
        return (0.12 if close else 0.25) < rise < 0.75 and word.size > 0.3 * base.size
    touches = abs(word.left - base.right) < 0.1 * base.size and base.text[-1:] != "_"
    return touches and 0.22 < rise < 0.6 and word.size < 1.05 * base.size


def _is_subscript(word: Word, base: Word) -> bool:
    """Some programs lower it so far that it would pass for a line of its own."""
    is_lower = 0.3 < (word.y - base.y) / base.size < 0.7 and word.size < 0.88 * base.size
    return is_lower and base.text[-1:].isalpha() and abs(word.left - base.right) < 0.1 * base.size


def _opens_line(word: Word, before: Word) -> bool:
    return word is before or word.left < before.left


def _goes_on(mark: Word, word: Word) -> bool:
    same_type = abs(word.y - mark.y) < 0.1 * mark.size and abs(word.size - mark.size) < 0.5
    return same_type and not word.omitted and -1 < (word.left - mark.right) / mark.size < 0.7
