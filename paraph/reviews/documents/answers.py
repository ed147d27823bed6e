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

ANSWER_HEADING = re.compile(
    r"(?i)(?:\w+(?:['’]s)? ){0,2}(?:answers?|responses?|reply)\b"
    r"(?! (?:times?|targets?|periods?|plans?|teams?|within))[^:]{0,20}"
    r"|\W*y(?:es)? ?(?:/|or) ?no?\b.{0,12}"
)
"""A heading or label under which a form is answered."""
VERDICT_HEADING = re.compile(
    r"(?i)(?!risk|priority|severity|credit)(?:\w+ )?"
    r"(?:score|rating|maturity|complian(?:t|ce)|compl(?:y|ies)|implemented|supported"
    r"|accepted|agreed|met|status|fit|result)(?: (?:status|level))?\??(?: ?\([^()]{0,40}\))?"
)
"""The same, but only beside a requirement: a cover page may have "Compliance | SOC 2"."""
CHOICE_HEADING = re.compile(r"(?i)(?:tick|check|select|choose|choice|include)(?:e?d)?\b.{0,20}")
"""The heading of a column in which options are ticked."""
ASKERS_HEADING = re.compile(r"(?i)(?:mandatory|must.have|essential|critical)\b.{0,12}")
"""The heading of a column that the asker fills in. Its Yes is not the other party's answer."""
REVERSING_HEADING = re.compile(
    r"(?i)except|deviat|waive|exclu|\bobject(?!ive)|\bgaps?\b|opt.?out|declin|reject|\bnot\b"
)
"""Words of a heading under which Yes is a refusal, as it is under "Exception requested?"."""
REQUIREMENT_HEADING = re.compile(
    r"(?i)\b(?:requirement|question|control|statement|criteri|clause|obligation|description)"
)
NOTE_HEADING = re.compile(r"(?i).{0,30}\b(?:comments?|notes?|remarks?|evidence|explanation)")
"""The heading of a column that may be left empty, but whose words may refuse."""
_DESCRIBING_HEADING = re.compile(
    r"(?i)(?!(?:vendor|supplier|bidder|provider|proposed|counter|revised|alternative)\b)"
    r"(?:[\w&/-]+ ){0,3}(?:#|no|id|ref|reference|number|item|clause|section|article|source|standard"
    r"|topic|theme|measure|metric|feature|subject|area|domain|category|title|heading|name|term|text|wording|description|detail"
    r"|requirement|question|control|statement|criteri(?:a|on)|obligation|commitment|provision|service"
    r"|party|owner|ownership|responsible|responsibility|role|priority|severity|weight|weighting"
    r"|frequency|deadline|credit|remedy|fee|price|amount|cost|total|quantity|qty|unit)s?\.?"
)
FIRST_PERSON = re.compile(r"\b(?:[Ww]e|[Oo]ur)\b")

_LONGEST_ANSWER = 40
_SHORT = 8
_WORDS: dict[Answer, str] = {
    "no": r"no|n|false|never|none|disagreed?|declined?|reject(?:ed)?|refused|denied|excluded|fails?"
    r"|failed|non-? ?compliant|unsupported|unavailable|can ?not \w+|unable to \w+"
    r"|(?:we )?(?:do|will) not|(?:does |do |will )?not (?!applicable|sure|known)\w+(?: \w+){0,2}",
    "yes": r"yes|y|true|agreed?|accept(?:ed)?|(?:fully )?(?:compliant|supported|implemented|met)"
    r"|(?:will )?comply|complies|confirmed|included|in place|applies|pass(?:ed)?|we (?:do|will)"
    r"|(?:fully )?meets|done|completed?|ok|conforms|(?:i|we) (?:agree|accept|confirm|comply)",
    "unclear": r"n/?a|n\.a|not (?:applicable|sure|known)|partial(?:ly)?(?: \w+)?|partly|in part"
    r"|planned|pending|in progress|tb[cd]|unknown|don['’]t know|yes ?(?:/|or) ?no|y ?/ ?n",
}
_WHOLE = {answer: re.compile(rf"(?i)\W*(?:{words})\W*") for answer, words in _WORDS.items()}
_OPENING = re.compile(
    r"(?i)(yes|no|n/a|not applicable|not yet|partially)(?:[,;!]|\.(?! ?\d)| ?[-–—(] ?)"
)
_HEDGED = re.compile(
    r"(?i)\b(?:but|except(?:ion)?|unless|only|however|not|cannot|unable|subject to|roadmap|planned"
    r"|extra|optional|reject\w*|declin\w*|disagree\w*|deleted|withdrawn|best.efforts?)\b|n['’]t\b"
)
_MODAL = re.compile(r"(?i)\b(?:shall|must|will|should|may)\b")
_ASKS_FOR_DETAIL = re.compile(
    r"(?i)\b(?:please|describe|explain|specify|how|what|which)\b"
    r"|^\W*(?:[\w.]{1,8} )?(?:provide|list|state|give|detail|outline|identify|indicate)\b"
)


def is_mark(text: str) -> bool:
    return bool(EMPTY_MARK.fullmatch(text) or FILLED_MARK.fullmatch(text))


def word_answer(text: str) -> Answer | None:
    """Read text that is nothing but an answer, such as "No" or "Not applicable"."""
    if len(text) > _LONGEST_ANSWER:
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


def describes(heading: str) -> bool:
    """Whether a column under this heading is known to hold no answers."""
    known = _DESCRIBING_HEADING.fullmatch(heading) or ASKERS_HEADING.fullmatch(heading)
    return bool(known) and not REVERSING_HEADING.search(heading)


def is_qualified(remark: str) -> bool:
    return bool(_HEDGED.search(remark))


def is_short(text: str) -> bool:
    return text.count(" ") < _SHORT


def is_claim(text: str) -> bool:
    """Whether text can be quoted as a term alone, as "Reports within 4 hours" can."""
    words = text.split()
    # Names and addresses also end in a full stop, but few of their words are in lower case.
    if sum(word[0].islower() for word in words) * 3 < len(words) and not _MODAL.search(text):
        return False
    return is_statement(text) or (
        text.count(" ") > 2 and bool(re.search(r"[a-z] \(?\d+\)? [a-z]", text))
    )


def is_statement(text: str) -> bool:
    """Whether text is a sentence to be accepted or refused, and not a label or a question."""
    if "?" in text or text.count(" ") < 3 or _ASKS_FOR_DETAIL.search(text[:30]):
        return False
    return text.endswith(".") or bool(_MODAL.search(text))
