"""A contract's words, reduced so that unlike drafting of the same term looks alike.

Weights are fitted on what this module gives: after a change, raise `features.VERSION` and refit.
"""

import re
import unicodedata
from collections.abc import Iterable
from functools import lru_cache

_ALIASES = [
    (re.compile(pattern), alias)
    for pattern, alias in (
        (r"\b(receiving (party|parties|company)|recipients?|receiver|disclosee)\b", "recipient"),
        (r"\b((disclosing|providing|furnishing) (party|parties|company)|disclos[eo]r)\b", "giver"),
        (r"\b(confidential|proprietary|evaluation) (information|materials?)\b", "info"),
        (r"\bthird[- ](party|parties|persons?)\b", "thirdparty"),
        # The next phrases hold a negative word but deny nothing.
        (r"\b(but )?(without limit\w*|not (be )?limited to)\b", ""),
        (r"\b(whether or not|regardless of|irrespective of)\b", "regardless"),
        (r"\b(no|not) (later|less|more|event less) than\b", "within"),
        (r"\b(other than|save (for|as|that|to|where)|with the exception of)\b", "except"),
        (r"\bfor no (other )?(purpose|reason)\b", "only for purpose"),
        (r"\b(cannot|can['’]t)\b", "can not"),
        (r"\b(wo|sha)n['’]t\b", "shall not"),
        (r"\b(need not|(is|are) not (required|obliged|obligated) to)\b", "shall not need"),
        (r"\b((shall )?have|has|(is|are) under) no (obligation|duty) to\b", "shall not need"),
        (r"\b(is|are|shall be|will be) (free|entitled|permitted|allowed) to\b", "may"),
        (r"n['’]t\b", " not"),
        (r"['’]s\b", ""),
        (r"\b(agrees?|undertakes?|covenants?) not to\b", "shall not"),
        (r"\b(will|must|(agrees?|undertakes?) to)\b", "shall"),
    )
]
_WORD = re.compile(r"[^\W\d_]{2,}|\d+|[;:]")
_SUFFIX = re.compile(r"(?<=...)(ations?|ions?|y?ings?|ures?|ies|ied|ly|ed|es|al|e|y|(?<!s)s)$")
# These words are not stemmed, because their stems would be mistaken for "not" or "on".
_WHOLE = frozenset({"nothing", "note", "notes", "noted", "only"})

NEGATIONS = frozenset({"not", "no", "nor", "neither", "never", "nothing", "none", "refrain"})
_EXCEPTIONS = frozenset({"except", "unless", "however", "notwith", "without"})

_CONCEPTS = {
    "staff": "employee officer director staff personnel",
    "outsider": "advisor adviser consultant agent contractor subcontractor attorney counsel "
    "accountant auditor lawyer banker affiliate lender professional",
    "representative": "representative",
    "anyone": "thirdparty anyone person",
    "end": "termination terminate expiration expiry completion conclusion end cessation cease",
    "request": "request demand",
    "return": "return destroy destruction delete erase surrender deliver",
    "keep": "retain retention keep",
    "archive": "archive backup back regulatory compliance",
    "copy": "copy reproduce duplicate photocopy",
    "mark": "mark label labelled designate designated identify stamp legend indicated",
    "oral": "oral verbal verbally spoken",
    "regardless": "regardless",
    "reasonable": "reasonably reasonable nature circumstances understood",
    "consent": "consent approval permission authorization authorized authorised",
    "need": "need necessary required",
    "survive": "survive continue remain perpetuity indefinitely thereafter",
    "disclose": "disclose divulge reveal communicate disseminate share",
    "business": "business financial commercial customer pricing sales",
    "technical": "technical technology scientific engineering",
    "not": "not no nor neither never nothing",
    "except": "except unless provided however notwithstanding",
    "without": "without",
    "may": "may entitled permitted",
    "only": "only solely exclusively limit restrict",
    "all": "all",
    "upon": "upon after following",
    "agreement": "agreement",
    "duty": "obligation duty undertaking",
    "period": "year month",
    "writing": "writing written",
    "or": "or",
    "use": "use used",
    "purpose": "purpose",
    "notify": "notify notice",
    "law": "law court order subpoena",
    "existence": "existence fact terms",
    "talks": "discussion negotiation",
    "means": "means includes",
}


@lru_cache(maxsize=50_000)
def _stem(word: str) -> str:
    if word.isdigit():
        return "0"
    return word if word in _WHOLE else _SUFFIX.sub("", word)[:7].replace("licenc", "licens")


_FILLER_WORDS = (
    "the of to and or in by for with any such that this its it from on as shall is be are all an "
    "at if some each when has have which was been so ; : 0"
)
FILLER = frozenset(map(_stem, _FILLER_WORDS.split()))
"""Words that say nothing of a passage's subject."""
_CONCEPT_OF = {_stem(word): name for name, group in _CONCEPTS.items() for word in group.split()}


def stems(text: str) -> list[str]:
    """Stem the words, giving each party and the protected information one standard name."""
    text = " ".join(unicodedata.normalize("NFKC", text).lower().split())
    for pattern, alias in _ALIASES:
        text = pattern.sub(alias, text)
    return [_stem(word) for word in _WORD.findall(text)]


def spellings(text: str) -> dict[str, str]:
    """For each stem, a word of the text that gives it, to show to a person."""
    return {_stem(word): word for word in reversed(_WORD.findall(text.lower()))}


def concepts(words: Iterable[str]) -> list[str]:
    """A clause's skeleton, such as: not disclose anyone except staff need."""
    return [_CONCEPT_OF[word] for word in words if word in _CONCEPT_OF]


def gist(words: Iterable[str]) -> list[str]:
    """The words that carry meaning, with each synonym as its concept."""
    return [_CONCEPT_OF.get(word, word) for word in words if word not in FILLER or word == "shall"]


def moods(words: Iterable[str]) -> list[str]:
    """What governs each word: "not", "except", "may", or nothing."""
    mood, governed = "", []
    for word in words:
        if word in NEGATIONS:
            mood = "not"
        elif word in _EXCEPTIONS:
            mood = "except"
        elif word == "may" and mood != "not":
            mood = "may"
        governed.append(mood)
    return governed
