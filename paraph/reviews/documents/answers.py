"""What a form's marks and short answers say: yes, no, nothing, or something unclear."""

import re
from collections.abc import Iterable
from typing import Literal

Answer = Literal["yes", "no", "blank", "unclear"]

EMPTY_BOXES = "☐□▢◻❏❐❑❒⬜"
TICKS = "☑☒✅⊠⌧🗹🗷✓✔√🗸"
CROSSES = "✗✘✕✖×❌❎🗴🗶"
EMPTY_MARK = re.compile(rf"[{EMPTY_BOXES}○◯⚪]|\[[ _]{{0,3}}\]|\( ?\)")
_TICK = rf"[{TICKS}{CROSSES}xX]\ufe0f?"
FILLED_MARK = re.compile(rf"{_TICK}|[●•■◼▪◉⦿🔘⚫*]|\[ ?{_TICK} ?\]|\( ?{_TICK} ?\)")

_WORDS: dict[Answer, str] = {
    "no": r"no|n|false|never|none|disagreed?|declined?|rejected|refused|denied|excluded|fails?"
    r"|failed|non-? ?compliant|(?:does |do |will )?not (?!applicable|sure|known)\w+(?: \w+)?",
    "yes": r"yes|y|true|agreed?|accept(?:ed)?|(?:fully )?compliant|compl(?:y|ies)|confirmed"
    r"|included|in place|implemented|met|pass(?:ed)?",
    "unclear": r"n/?a|n\.a|not (?:applicable|sure|known)|partial(?:ly)?(?: \w+)?|partly|in part"
    r"|planned|pending|in progress|tb[cd]|unknown|don['’]t know|yes ?(?:/|or) ?no|y ?/ ?n",
}
_WHOLE = {answer: re.compile(rf"(?i)\W*(?:{words})\W*") for answer, words in _WORDS.items()}
_OPENING = re.compile(
    r"(?i)(yes|no|n/a|not applicable|not yet|partially)(?:[,;!]|\.(?! ?\d)| ?[-–—(] ?)"
)
_HEDGED = re.compile(r"(?i)\b(?:but|except|unless|only|however)\b")


def is_mark(text: str) -> bool:
    return bool(EMPTY_MARK.fullmatch(text) or FILLED_MARK.fullmatch(text))


def word_answer(text: str) -> Answer | None:
    """Read text that is nothing but an answer, such as "No" or "Not applicable"."""
    if len(text) > 40:
        return None
    return next((answer for answer, words in _WHOLE.items() if words.fullmatch(text)), None)


def written_answer(text: str) -> Answer | None:
    """Read an answer that may go on to explain itself, as "No, we do not" does."""
    if whole := word_answer(text):
        return whole
    opening = _OPENING.match(text)
    answer = word_answer(opening[1]) if opening else None
    return "unclear" if answer == "yes" and _HEDGED.search(text) else answer


def together(answers: Iterable[Answer | None]) -> Answer | None:
    """Combine the answers that one row gives. An empty box beside a ticked one says nothing."""
    given = {answer for answer in answers if answer}
    if len(given) > 1:
        given.discard("blank")
    return "unclear" if len(given) > 1 else next(iter(given), None)
