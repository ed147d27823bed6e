"""Wording that keeps a term from being taken at face value: negations, conditions, exceptions."""

import re
from collections.abc import Iterable


def words(source: str) -> re.Pattern[str]:
    """Compile alternatives that match as whole words, in any case."""
    return re.compile(rf"(?<!\w)(?:{source})(?!\w)", re.IGNORECASE)


NEGATION = words(
    r"not|no|never|neither|nor|nothing|none|nobody|cannot|without|\w+n['’]t|fails?|failure"
    r"|refuses?|instead of|rather than|in (?:place|lieu) of"
)
_HARMLESS = words(
    r"without (?:\w+ ){0,3}(?:delay|limitation|limiting|prejudice|charge|cost|penalty|set-?off"
    r"|deduction|offset|interruption|exception|demand)(?: or \w+)?"
    r"|(?:but|and|though|including,?) (?:is |are )?not limited to"
    r"|whether or not|or not|at no (?:\w+ )?(?:cost|charge)|not (?:to (?:be )?)?(?:renew|extend)\w*"
    r"|not (?:wish|intend|want|desire) to (?:renew|extend)|no\. ?\d+|not in dispute"
    r"|not (?:be )?unreasonably \w+|with or without cause|subject to (?:the (?:other )?(?:terms"
    r"|provisions)(?: and conditions)? (?:of )?)?"
    r"(?:this agreement|hereof)|subject to (?:an? )?(?:late|interest|finance|service charge)"
    r"|unless (?:earlier|sooner) terminated|to the (?:\w+ )?extent permitted by (?:\w+ )?law"
    r"|(?:if|when|as) (?:any|applicable|due)|even if|as soon as (?:\w+ )?(?:possible|practicable)"
)
EXCEPTION = words(
    r"except(?:ing)?|exception|excluding|exclusive of|other than|save(?= (?:for|as|that|where"
    r"|in)\b)|apart from|aside from|subject to|provided(?:,? however|,? that|(?= (?:the|it|they"
    r"|such|(?-i:[A-Z][a-z]+))\b))|on condition|conditional|contingent|(?:so|as) long as"
    r"|to the extent|insofar as|only|solely|otherwise(?= (?:agree|state|specif|provid|set|indicat))"
    r"|however"
)
SCOPE = re.compile(
    r"(?i)^ *(?:for(?! the avoidance| clarity| (?:the )?purposes| (?:the|a) (?:term|duration"
    r"|period))|as (?:to|regards)|(?:in|with) (?:respect|relation|regard) (?:of|to)|(?:at"
    r"|(?:up)?on)"
    r"(?= [^,]{0,40}(?:request|option)\b)) (?P<scope>[^,;]{1,80})(?=,)"
)
CONDITION = words(
    r"if|unless|where(?:ver)?|when(?:ever)?|in (?:the )?(?:event|case)(?! later)"
    r"|(?<!at )once(?= (?:it|the|they)\b)|^should"
)
_NO_PROMISE = words(
    r"endeavou?r\w*|efforts|(?:aim|tr(?:y|ie)|striv|attempt|seek|intend|expect|hope|plan)e?s? to"
    r"(?! (?:renew|terminate|cancel))|target(?:s|ed)?|goal|objective|aspir\w+|normally|usually"
    r"|typically|generally|ordinarily|ideally|on average|approximately|roughly|(?:about"
    r"|around)(?= [$€£\d])|indicative|estimated?|recommend\w*|encouraged|suggest\w*|optional\w*"
    r"|discretion|sees? fit|might|could|consider|feasible|practicable|possible(?! (?:security"
    r"|breach|incident|data))|for example|e\.g|illustrat\w+|formerly|previously|used to|(?:was"
    r"|were)(?! due| paid| payable| discovered| detected)|propos\w+|subject to change|for now"
)
DISCLAIMER = words(
    r"need not|(?:not|never) (?:be )?(?:required|obliged|obligated|bound|guaranteed?|binding)"
    r"|no (?:obligation|duty|requirement|commitment)|not (?:have|need|undertake|commit|promise) to"
    r"|disclaims?|(?:is|are) waived|exempt\w*"
)
_NOT_APPLY = r"(?:not|never) (?:apply|be applicable)|(?:applies|apply) only|only appl(?:y|ies)"
LIFTS = words(_NOT_APPLY)
_TAKES_BACK = re.compile(
    r"^(?:however|but|(?-i:except|unless|save)|(?:and )?(?:further )?provided|otherwise"
    r"|alternatively|nevertheless|notwithstanding (?:the (?:foregoing|above|preceding)|th(?:is"
    r"|at)))\b|\b(?:this|that|these|those|such|foregoing|above|preceding|it)\b[^.;]{0,60}?"
    rf"\b(?:{_NOT_APPLY}|not binding|(?:a|an|only|are) (?:target|goal|estimate)s?|waived|void"
    r"|(?:may|can) be (?:extended|shortened|reduced|increased|changed|varied|waived|suspended))\b"
    r"|\bmay (?:\w+ )?(?:extend|shorten|reduce|increase|change|vary|waive|suspend|delay)"
    r" (?:this|that|these|those|such|it)\b"
    r"|\bmay (?:\w+ ){0,3}(?:longer|later|sooner|earlier|more time|shorter|delay|postpone|defer)\b",
    re.IGNORECASE,
)


def blanked(pattern: re.Pattern[str], text: str) -> str:
    """Replace what matches with spaces, so that offsets into the text still hold."""
    return pattern.sub(lambda match: " " * len(match[0]), text)


def without_idioms(text: str) -> str:
    """Blank the phrases that look like hedges and are none, such as "without undue delay"."""
    return blanked(_HARMLESS, text)


def hedge_in(text: str, *patterns: re.Pattern[str]) -> str:
    """Return the caveat for the first of these kinds of wording that the text has, or ""."""
    found = next(filter(None, (pattern.search(text) for pattern in patterns)), None)
    return (
        f"the check cannot settle what “{' '.join(found[0].split())}” does to it" if found else ""
    )


def no_promise_in(text: str) -> str:
    return hedge_in(text, DISCLAIMER, _NO_PROMISE)


def taken_back(later: Iterable[str]) -> str:
    """Return a caveat if the words that follow a term qualify it, as "This does not apply" does."""
    for text in later:
        if found := _TAKES_BACK.search(text.strip()):
            return f"the words after it qualify it (“{found[0]}”)"
    return ""
