"""Decide what raised text becomes, so that a footnote's mark never joins a word or a figure."""

import re
from collections.abc import Iterable
from itertools import groupby

_PLAIN, _RAISED = "0123456789+-()", "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻⁽⁾"
_RAISE = str.maketrans(_PLAIN + "−–", _RAISED + "⁻⁻")
_LOWER = str.maketrans(_RAISED + "˒", _PLAIN + ",")
_TYPED = re.compile("[⁽⁻]?[⁰¹²³⁴-⁹]+(?:(?:[,˒⁻]|, )[⁰¹²³⁴-⁹]+)*⁾?")
_CONTEXT = 30

_ONE_MARK = r"(?:\d{1,3}[a-z]?|[*∗†‡§¶#]{1,3}|[a-zA-Z]|[ivx]{2,5})"
_BRACKETED = rf"[(\[]?{_ONE_MARK}[)\]]?"
_MARKS = re.compile(rf"{_BRACKETED}(?:(?:[,;–-] ?| |(?<=[)\]])){_BRACKETED}){{0,7}}")
_SIGNS = {"TM": "™", "(TM)": "™", "SM": "℠", "(R)": "®", "(C)": "©"}
_ORDINAL = re.compile(r"(?:\d(?:st|nd|rd|th|er|re|e|ème)|[23]d|\bNos?)$", re.IGNORECASE)
# "in" is a unit only after a figure, and "$5m" is an amount of money.
_LENGTH = re.compile(r"(?:(?<![^\W\d])(?:[ckm]?m|ft|yd|mi)|\d ?in|/s)$")
_MILLIONS = re.compile(r"(?:[$€£]|\b[A-Z]{3}) ?[\d,.]+ ?m$")
_BASE = re.compile(r"(?<![\w.,$€£])(10|2)$")
# A figure that was raised by accident stands where its sentence needs one.
_BEFORE_FIGURE = re.compile(r"\b(?:within|of|than|for|least|most|to|in|after|is|every) $")
_UNIT = re.compile(r" ?%| (?:business |working |calendar )?(?:hour|day|week|month|year)s?\b")
_PRICE = re.compile(r"[$€£] ?\d[\d,]*\.?$")


def raised(before: str, text: str, after: str = "") -> str:
    """Return what to write for raised `text`, given the words on each side of it in its line.

    A footnote's mark is dropped. An ordinal, a sign or a word stays. Digits that may be a power
    or cents become superscript characters, which no check takes for a part of the figure.
    Pass all the raised text that stands together, and not one letter at a time.
    """
    word = text.strip()
    before, after = before[-_CONTEXT:], after[:_CONTEXT]
    if not word or not (before + after).strip():
        return text
    lead, _, trail = text.partition(word)
    # Punctuation is often raised by accident, with the mark before it.
    core = word.rstrip(".,;:") or word
    trail = word[len(core) :] + trail
    written = _written(before + lead, core, trail + after)
    if not written and (before + lead)[-1:].isalnum() and (trail + after)[:1].isalnum():
        return " "
    return lead + written + trail


def joined_runs(runs: Iterable[tuple[str, bool]]) -> str:
    """Join a paragraph's runs, each given with whether it is raised, by the rules of `raised`."""
    groups = [
        ("".join(text for text, _ in group), is_raised)
        for is_raised, group in groupby(runs, key=lambda run: run[1])
    ]
    texts = ["", *(text for text, _ in groups), ""]
    return "".join(
        raised(texts[at].rpartition("\n")[2], text, texts[at + 2].partition("\n")[0])
        if is_raised
        else text
        for at, (text, is_raised) in enumerate(groups)
    )


def without_typed_marks(text: str) -> str:
    """Apply the same rules to superscript characters that were typed, as in "72¹ hours"."""

    def replacement(found: re.Match[str]) -> str:
        before = text[max(found.start() - _CONTEXT, 0) : found.start()]
        after = text[found.end() : found.end() + _CONTEXT]
        plain = found[0].translate(_LOWER)
        written = raised(before, plain, after)
        return found[0] if written.strip() == plain else written

    return _TYPED.sub(replacement, text)


def _written(before: str, word: str, after: str) -> str:
    if word.upper() in _SIGNS:
        return _SIGNS[word.upper()]
    if (ordinal := _ORDINAL.search(before + word)) and len(ordinal[0]) == len(word) + 1:
        return word
    if word == "o" and before[-1:].isdigit():
        return "°"
    if _is_part_of_figure(before, word, after):
        return word.translate(_RAISE)
    # The c of McDonald is no mark, and neither is the letter that opens an item.
    in_word = word.isalpha() and before[-1:].isalpha() and after[:1].isalpha()
    opens_item = not before.strip() and any(map(str.isalpha, word))
    is_figure = word.isdigit() and _BEFORE_FIGURE.search(before) and _UNIT.match(after)
    if _MARKS.fullmatch(word) and not (in_word or opens_item or is_figure):
        return ""
    apart_before = before[-1:].isdigit() and word[0].isalnum()
    apart_after = after[:1].isdigit() and word[-1].isdigit()
    return " " * apart_before + word + " " * apart_after


def _is_part_of_figure(before: str, word: str, after: str) -> bool:
    """Whether raised digits may be a power, a price's cents or a fraction's upper half."""
    if not re.fullmatch(r"[-−–]?[0-9]{1,3}", word):
        return False
    if not word.isdigit():
        return before[-1:].isalnum()
    if re.match(r"[/⁄][\d₀-₉]", after):
        return True
    if word in ("2", "3") and _LENGTH.search(before):
        return not _MILLIONS.search(before)
    if base := _BASE.search(before):
        return int(word) >= (2 if base[1] == "10" else 8)
    return len(word) == 2 and bool(_PRICE.search(before))
