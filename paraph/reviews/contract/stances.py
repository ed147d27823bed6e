"""Whose right or duty a passage is. It is read from the grammar, and left unsaid where unclear."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import pairwise
from typing import Literal

from paraph.reviews.contract.mentions import Mention, mentions_in
from paraph.reviews.contract.outline import stems, texts_of, unnumbered, with_lead_ins
from paraph.reviews.contract.parties import parties_of
from paraph.reviews.documents.types import Document

Kind = Literal["right", "protection", "duty", "ban"]
"""A protection limits the party's liability."""


def _pattern(source: str) -> re.Pattern[str]:
    return re.compile(source, re.IGNORECASE)


_MODAL = r"(?:shall|will|may|must|can(?:not)?|should)"
_ASIDE = (
    r"(?: ?\([^()]{0,200}\)|,[^;:.]{0,160}?,| (?:and|or|nor|and/or) (?:\w+ ){0,3}?(?:its|their|your"
    r"|our|his) [^;:.]{0,120}?| nor [^;:.]{0,80}?|, (?:its|their) [^;:.]{0,120}?"
    r"| (?:hereby|further|also|each|both|expressly|specifically|alone|only"
    r"|therefore|irrevocably)){0,3}?"
)
_SAYS = r"(?:agrees?|acknowledges?|understands?|covenants?|undertakes?|warrants?|represents?)"
_PREDICATE = _pattern(
    rf"{_ASIDE}(?: {_SAYS}(?: and {_SAYS})? that(?:,?[^;:.]{{0,160}}?,)?"
    rf" (?:it|he|she|he/she|they){_ASIDE})?"
    rf":? (?P<verb>{_MODAL}|{_SAYS}|is|are|has|have|does|do|reserves?|retains?|grants?|appoints?"
    r"|assigns?|waives?|remains?|promises?|commits?|needs?|disclaims?|excludes?)\b"
)
_PRESENT_TENSE = _pattern(r" (?P<verb>[a-z]{2,}[^s\W]s|notifies) (?:the|an?|its|all|any|each)\b")
_OBJECT = _pattern(
    r"\b(?:to|of|by|from|with|for|against|on|upon|than|between|about|at|in|and its)(?: the)? $"
)
_SUBORDINATE = _pattern(
    r"\b(?:if|when|whenever|unless|which|as|until|where|whom|whether|because|after|before|once|while"
    r"|event|(?:event|extent|so|information|case|\w+s(?<!agrees)(?<!acknowledges)(?<!understands)"
    r"(?<!warrants)(?<!covenants)(?<!represents)(?<!undertakes)) that),?(?: the)? $"
)
_INVERTED = _pattern(rf"\b(?P<no>no \w+|nor)[^.;]{{0,160}}? {_MODAL}(?: the)? $|\bnor {_MODAL} $")
_NEGATIVE_SUBJECT = _pattern(r"(?:neither|no|none of)\b")
_NEGATED = _pattern(
    r"(?:cannot|\w+,?(?: \w+ly)? (?:not|never|neither|no|in no|under no|at no|have no)\b"
    r"|\w+,[^;:.]{0,160}?, not\b|\w+ \w+ (?:no|nothing|none)\b|\w+ (?:\w+ )?(?:refrain|prohibited"
    r"|barred|restricted|forbidden)\b|waive|disclaim|exclude)"
)
_PERMITS = _pattern(
    r"may|can|reserve|retain|(?:\w+,? ){1,4}?(?:entitled|free|permitted|allowed|authori[sz]ed"
    r"|at liberty|(?:the|an?) (?:\w+ ){0,2}(?:right|option))\b|(?:\w+ ){1,2}(?:\w+ \(?)?\d+\)? \w*"
    r" ?days\b"
)
_EXCUSED = _pattern(r"need|(?:\w+ ){1,4}?(?:obliged|obligated|required|obligations?|duty)\b")
_LIABLE = _pattern(
    r"(?:[\w,]+ ){0,7}?(?:liable|liabilit|responsible for (?:\w+ ){0,5}?(?:damage|los))"
)
_CLAIMS = _pattern(r"(?:[\w,]+ ){0,7}?(?:recover|claim|bring|seek|sue)\b")
_LIMITED = _pattern(
    r"\b(?:exceeds?|limited (?:to|in)|capped|(?:greater|more) than|in excess of|excluded|maximum)\b"
)
_UNLIMITED = _pattern(
    r"\b(?:unlimited|uncapped|no (?:limit|cap)|not (?:be )?(?:limited|capped)(?! to)|nothing\b)"
)
_ASIDE_ON_LIMITS = _pattern(r"(?:but )?not limited to")
_CLAUSE_BREAK = _pattern(r";|, (?:but|while|whereas) | (?:and|but) (?=(?:the )?(?:\w+[’']s |$))")
_ITS_LIABILITY = _pattern(r" (?:[\w,’'()/-]+ ){0,8}?liabilit(?:y|ies)\b")
_LIABILITY_OF = _pattern(r"\bliabilit(?:y|ies) of(?: the)? $")
_ITS_REMEDY = _pattern(r" (?:sole|only|exclusive)(?: and \w+)? remed| remed[^.;]{0,80} limited to")
_DUTIES_OF = _pattern(r"\b(?:obligations?|duties|undertakings?) of(?: the)? $")
_ITS_DUTIES = _pattern(r" (?:\w+ )?(?:obligations?|duties|duty|undertakings?)\b")
_LIFTED = _pattern(r"\bnot (?:apply|extend|cover|include)\b")
_NOTHING_BARS = _pattern(
    r"\b(?:nothing|not|no)\b[^.;]{0,160}\b(?:prevent|prohibit|restrict|preclude|limit|bar|stop"
    r"|impair)\w*(?: the (?:right|ability) of)?(?: the)? $"
)
_ALLOWS = _pattern(
    r"\b(?:lets?|permits?|allows?|entitles?|authori[sz]es?|grants?(?: to)?)(?: the)? $"
)
_BY = _pattern(
    rf"\b(?P<verb>{_MODAL}(?: not)?(?: \w+ly)? be|(?:is|are)(?: not)?) (?:\w+ly )?"
    r"\w+(?:ed|en|de|pt|ld|id|rne|wn|[ai]ble)\b(?:(?! (?:which|that|if|unless|consent|approv\w+"
    r"|signed|provided|furnished|supplied|received|required|disclosed)\b)[^.;]){0,70}?"
    r" by(?: the)? $"
)
_THEN_IT = _pattern(rf"[^;]{{0,300}}?,(?: then)? (?:it|he|she|they) (?={_MODAL} )")
_DONE_TO = _pattern(
    r"(?:\w+ ){1,2}?(?:be|is|are) (?:\w+ly )?(?:notified|informed|told|paid|indemnified|reimbursed"
    r"|given|provided|named|compensated)\b"
)
_ACQUIRED_BY = _pattern(
    r"\b(?:developed|received|obtained|acquired|known|retained)(?: \w+ly)? (?:by|to)"
    r"(?: or (?:for|on behalf of))?(?: the)? $"
)
_EXCEPTS = _pattern(r"\b(?:except|other than|save|unless|only|solely|provided|but|apart from)\b")
_PROVISO = _pattern(r"\bprovided,?(?: however| further| always)?,? that\b")
_PROMISES = _pattern(r" (?:\w+ )?(?:agrees?|undertakes?|covenants?)\b")
_NEAR = 220


@dataclass(frozen=True)
class Stance:
    """One thing that a sentence gives to some parties, or lays on them."""

    parties: tuple[str, ...]
    kind: Kind
    qualified: bool = False
    """It has an exception or an "only", so a ban also allows something, and a right also bans."""
    words: frozenset[str] = frozenset()
    """The stems of its part of the sentence."""


def stances_in(document: Document, index: int) -> list[Stance]:
    """Read a passage. A list item with no subject of its own takes that of its lead-in."""
    own, whole = unnumbered(texts_of(document)[index]), with_lead_ins(document, index)
    found = _stances(document, own) if own[:1].isupper() and own != whole else []
    return found or _stances(document, _with_antecedent(document, index, whole))


def _with_antecedent(document: Document, index: int, text: str) -> str:
    """Put the party in the place of an opening "It", if it opens the sentence before."""
    if not (index and re.match(rf"(?:It|He|She|They) (?:also )?{_MODAL} ", text)):
        return text
    earlier = unnumbered(texts_of(document)[index - 1])
    opening = [m for m in mentions_in(document, earlier) if m.start <= 4 and not m.possessive]
    return f"{earlier[: opening[0].end]} {text.partition(' ')[2]}" if opening else text


def bearers(document: Document, index: int) -> tuple[str, ...]:
    """Return the names of the parties whose right or duty a passage is, or () if that is unknown.

    "Either party", and a role that either may play, give every party.
    """
    found = stances_in(document, index)
    return names_in(document, (each for each in found if each.kind == found[0].kind))


def names_in(document: Document, found: Iterable[Stance]) -> tuple[str, ...]:
    named = {name for stance in found for name in stance.parties}
    return tuple(party.name for party in parties_of(document) if party.name in named)


def _stances(document: Document, text: str) -> list[Stance]:
    mentions = mentions_in(document, text)
    everyone = tuple(party.name for party in parties_of(document))
    qualified, proviso = bool(_EXCEPTS.search(text)), _PROVISO.search(text)
    read: list[tuple[int, tuple[str, ...], Kind]] = []
    for mention in mentions:
        # A duty in a proviso is a condition of what went before.
        condition = bool(read and proviso and proviso.start() < mention.start)
        found = _read(text, mention, everyone)
        read += [(mention.start, *each) for each in found if not (condition and each[1] == "duty")]
    if read:
        cuts = pairwise([0, *(start for start, _, _ in read[1:]), len(text)])
        return [
            Stance(parties, kind, qualified, stems(text[start:end]))
            for (_, parties, kind), (start, end) in zip(read, cuts, strict=True)
        ]
    # An exclusion, such as "information that is developed by the Vendor", is that party's right.
    for mention in (each for each in mentions if not each.possessive):
        before, after = _before(text, mention), text[mention.end :]
        excluded = _LIFTED.search(text) and re.search(r"(?i)\b(?:that|which)(?: the)? $", before)
        if excluded or _ACQUIRED_BY.search(before):
            return [Stance(mention.parties, "right")]
        if _PROMISES.match(after) and not re.search(r"(?i)\b(?:may|not)\b", after):
            return [Stance(mention.parties, "duty", qualified)]
    return []


def _before(text: str, mention: Mention) -> str:
    return text[max(mention.start - _NEAR, 0) : mention.start]


def _read(
    text: str, mention: Mention, everyone: tuple[str, ...]
) -> Iterator[tuple[tuple[str, ...], Kind]]:
    """Yield what the words around one mention give to its parties, or to the others."""
    before, after, named = _before(text, mention), text[mention.end :], mention.parties
    others = tuple(name for name in everyone if name not in named) or everyone
    if _LIABILITY_OF.search(before) or (mention.possessive and _ITS_LIABILITY.match(after)):
        left, right = (_CLAUSE_BREAK.split(_ASIDE_ON_LIMITS.sub("", t)) for t in (before, after))
        clause = left[-1] + right[0]
        if _UNLIMITED.search(clause):
            yield named, "duty"
        elif _LIMITED.search(clause):
            yield named, "protection"
    elif _NOTHING_BARS.search(before) or (_ALLOWS.search(before) and not mention.possessive):
        barred = _ALLOWS.search(before) and re.search(r"(?i)\b(?:not|no|nothing|nor)\b", before)
        if not barred:
            yield named, "right"
    elif _DUTIES_OF.search(before) and _LIFTED.search(after[:_NEAR]):
        yield named, "right"
    elif mention.possessive:
        if _ITS_REMEDY.match(after):
            yield others, "protection"
        elif _ITS_DUTIES.match(after) and not _OBJECT.search(before):
            yield named, "right" if _LIFTED.search(after) else "duty"
    elif _INVERTED.search(before):
        yield named, "protection" if re.search(r"(?i)\bliab", after[:_NEAR]) else "ban"
    elif passive := _BY.search(before):
        if not re.search(r"(?i)\b(?:which|that|if|as|who) $", before[: passive.start()]):
            verb = passive["verb"].lower()
            if "not" in verb or re.match(r"(?i)(?:neither|no)\b", text):
                yield named, "ban"
            elif "able by" in passive[0] or "ible by" in passive[0]:
                yield named, "right"
            elif not verb.startswith(("is", "are")):
                yield named, "right" if verb.startswith(("may", "can")) else "duty"
    elif not (_OBJECT.search(before) and not re.search(r"(?i)\b(?:each|none|neither) of", before)):
        opens = before.lower() in ("", "the ")
        verb_at = _PREDICATE.match(after) or (_PRESENT_TENSE.match(after) if opens else None)
        if _SUBORDINATE.search(before):
            # In "If the Vendor learns of it, it shall", the pronoun is the Vendor.
            if re.fullmatch(r"(?i)(?:if|when|where)(?: the)? ", before) and (
                it := _THEN_IT.match(after)
            ):
                yield from _predicated(after[it.end() :][:_NEAR], False, named, others)
        elif verb_at:
            subject = re.sub(
                r"(?i)(?:^|.* )(neither|none of) (?:the )?$|.*", r"\1", before, count=1
            )
            negative = _NEGATIVE_SUBJECT.match(subject or text[mention.start :])
            predicate = after[verb_at.start("verb") :][:_NEAR]
            yield from _predicated(predicate, bool(negative), named, others)


def _predicated(
    predicate: str, negative: bool, named: tuple[str, ...], others: tuple[str, ...]
) -> Iterator[tuple[tuple[str, ...], Kind]]:
    """Read what a sentence says of its subject, from the verb on."""
    if re.match(rf"(?i){_SAYS}(?: and {_SAYS})?(?:,| that\b| and\b| the\b)", predicate):
        return
    negative = negative or bool(_NEGATED.match(predicate))
    if _LIABLE.match(predicate):
        limited = negative or re.match(r"(?i)(?:\w+ ){1,4}(?:only|up to)\b", predicate)
        yield named, "protection" if limited else "duty"
    elif negative and _CLAIMS.match(predicate) and re.search(r"(?i)damages|loss|action", predicate):
        yield others, "protection"
    elif negative:
        yield named, "right" if _EXCUSED.match(predicate) else "ban"
    elif _DONE_TO.match(predicate):
        yield others, "duty"
    elif _PERMITS.match(predicate) and not re.match(r"(?i)(?:\w+ )?(?:grant|give)", predicate):
        yield named, "right"
    elif not re.match(r"(?i)(?:is|are|has|have|do|does|remains?) (?!(?:\w+ )?to\b)", predicate):
        yield named, "duty"
