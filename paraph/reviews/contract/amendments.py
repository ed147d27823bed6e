"""Sentences that delete, replace, change or suspend other terms, and what each says it changes."""

import re
from collections import Counter
from collections.abc import Container, Iterator
from dataclasses import dataclass
from typing import NamedTuple

from paraph.reviews.contract.citations import SCHEDULE, Citation, citations_in
from paraph.reviews.contract.names import QUOTED
from paraph.reviews.contract.outline import (
    excerpt,
    passages_in,
    per_document,
    sentence_end,
    texts_of,
    title_of,
    unnumbered,
    with_lead_ins,
)
from paraph.reviews.contract.overrides import lifts
from paraph.reviews.documents.types import Document
from paraph.reviews.findings import Evidence

_TITLE = re.compile(
    r"(?i)(?:[\w-]+ ){0,4}?(?:amendment|amending|variation|modification|side letter|change order"
    r"|rider|supplemental agreement|addendum)\b"
)
_NUMBERED_TITLE = re.compile(
    r"(?i)(?:(?:first|second|third|fourth|fifth|\d\w\w|deed of) (?:amendment|variation|addendum)"
    r"|(?:amendment|variation|addendum|rider|change order) (?:no\b|number|#|\d|one|two|dated|to )"
    r"|side letter)"
)
_DELETED = (
    r"deleted|removed|struck|stricken|revoked|rescinded|repealed|omitted|cancell?ed|withdrawn"
)
_CHANGED = (
    rf"{_DELETED}|replaced|amended|restated|modified|varied|superseded|suspended|waived|substituted"
    r"|changed|revised|disapplied|terminated|extended|increased|reduced|shortened|reinstated"
    r"|restored|rewritten|updated|(?:null and )?void|of no (?:further )?(?:force|effect)"
)
_PASSIVE = re.compile(
    r"(?i)(?:\b(?:is|are|be|been|stands?|hereby)(?:,? (?:hereby|now|further|also|deemed|to be|each"
    rf"|\w+ly)){{0,3}},?|[:–—]) (?:{_CHANGED})\b"
    r"|\b(?:no longer|ceases? to) (?:appl|ha(?:s|ve) (?:any )?effect|bind|be |forms? part|in force)"
    r"|\b(?:(?:shall|will) (?:now |instead |henceforth )?(?:be )?read|now reads)\b"
    r"|\breads? as follows\b"
)
_ACTIVE = re.compile(
    r"(?i)(?:^|[,”\"] |\b(?:hereby|agreed? to|parties|we|by|amendment|addendum|letter|following"
    r"|this)(?: \w+)?? )(?P<verb>delet|remov|strik|replac|amend|modif|var|supersed|suspend|waiv"
    r"|revok|substitut|omit|cancel|chang)(?:e|es|s|y|ies|ing)?\b"
)
_DELETES = re.compile(rf"(?i)\b(?:{_DELETED}|deletes?|removes?|strikes?)\b")
_NOT_WHOLLY = re.compile(
    r"(?i)replac|substitut|insert|follow|\bread\b|\blieu\b|\bplace\b|\bif\b|unless|until|except|only"
    r"|\bwords?\b|sentence|extent|\bfor\b|from \d|\bafter\b|\bsave\b|\bbut\b|effect"
)
_NOT_OPERATIVE = re.compile(
    r"(?i)\b(?:may|can|cannot|not|nothing|no|neither|never|if|unless|as|where|when|that|which)"
    r"(?: (?:only|shall|will|expressly|otherwise|it|so)){0,2} $"
    r"|^(?:nothing|no|neither|if|whereas)\b"
)
_CONDITIONAL = re.compile(
    r"(?i)\b(?:if|unless|in the event|during|while|upon|where|when|so long as|to the extent|case)\b"
)
_IN_PASSING = re.compile(
    r"(?i)\b(?:accordance with|pursuant to|subject to|except(?: for)?|other than|permitted by"
    r"|prejudice to|after|before|new|renumbered(?: as)?|as)(?: the)? $"
)
_OPENS = re.compile(
    r"(?i)(?:[^.;]{0,80}, |.{0,80}\bthat )?(?:the (?:\w+ ){0,3}(?:of|in) |in |existing |the )?"
)
_BY_HEADING = re.compile(r"(?i)\b(?:clause|section|article|paragraph|provisions?|definition)\b")
_OF_THE_CONTRACT = re.compile(
    r"(?i)[“\"]|\b(?:clause|section|article|paragraph|provision|definition|schedule|exhibit|annex|dut"
    r"|obligation|right|requirement|period|term|limit|cap|deadline|agreement|contract|restriction)"
)
_LEAVES_ALONE = re.compile(
    r"(?i)\b(?:remains?|continues?|unchanged|unaffected|still appl|survive|re-?number"
    r"|nothing in this|not (?:be )?(?:amend|affect|chang|modif|alter|var)"
    r"|may be amended|incorporated|meanings?\b)"
)
_DEPARTS = re.compile(
    r"(?i)\b(?:no longer|need not|(?:released|relieved|excused) (?:from|of)|not (?:to )?enforce"
    r"|(?:is|are|will|shall) now|becomes?|instead of|henceforth|from now on)\b"
)
_RENUMBERS = re.compile(r"(?i)\bre-?(?:number|designat|letter)|\bbecomes? (?:clause|section)")
_DEFINITION = re.compile(rf"(?i:definitions? of (?:the term )?)(?:{QUOTED}|((?:[A-Z]\w+ ?)+))")
_OWN_TERMS = re.compile(r"(?i)\bthis (?:\w+ )?(?:amendment|addendum|letter|variation|rider)$")
_REWORDS = re.compile(r"(?i)^$|replac|substitut|insert|\badd|\bread|restat|amend|modif|vari|revis")
_OLD_WORDS = re.compile(
    r"(?i)\b(?:words?|phrase|reference to|for|delet\w+|replac(?:e|es|ing)|from|instead of) [“\"‘\d]"
    r"|[”\"’] +(?:\w+ [\w.]+ ){0,3}(?:is|are|(?:shall )? ?be) (?:hereby )?(?:replac|delet|chang)"
    r"|\bwhich (?:reads|says|requires|provides|states)"
)
_NO_TERM = re.compile(r"(?i)\b(?:whereas|this (?:\w+ )?amendment (?:is|may|shall|no))\b")
_OLD_WORDS_FIRST = re.compile(
    r"(?i)(?:the (?:words?|phrase|figure)|(?:all )?references?)\b[^“\"]{0,60}[“\"]"
)
_LONGEST_TEXT = 12


@dataclass(frozen=True)
class Amendment:
    index: int
    """The passage that holds its verb."""
    evidence: Evidence
    """The sentence, with any new wording that follows it."""
    subject: str
    """The words that say what is changed."""
    citations: tuple[Citation, ...]
    schedules: tuple[str, ...]
    terms: tuple[str, ...]
    deletes: bool
    """It deletes whole clauses, with no condition and nothing in their place."""
    rewords: bool
    """It sets out new wording, and none of the old, so that what it quotes is in force."""


class _Change(NamedTuple):
    subject: str
    action: str


@per_document
def amending_from(document: Document) -> int | None:
    """Return the passage at which an amendment begins: 0, or its title further on in the file."""
    for index, text in enumerate(texts_of(document)):
        title = text.strip("#* ")
        opens = index < 4 and document.passages[index].clause is None
        if opens and re.match(
            r"(?i)this (?:\w+ )?(?:amendment|side letter|deed of variation)", text
        ):
            return 0
        if len(title) > 120 or unnumbered(title) != title or not title_of(title[:80]):
            continue
        # "Amendment" also heads a clause, and a data processing addendum amends nothing.
        named = _TITLE.match(title) and not re.search(r"(?i)\w addendum", title)
        if opens and (named or _NUMBERED_TITLE.match(title)):
            return 0
        following = " ".join(texts_of(document)[index + 1 : index + 4])
        if _NUMBERED_TITLE.match(title) or (named and _cites_and_changes(following)):
            return index
    return None


def _cites_and_changes(text: str) -> bool:
    return any(_PASSIVE.search(text[each.end :][:40]) for each in citations_in(text))


@per_document
def renumberings_in(document: Document) -> tuple[int, ...]:
    return tuple(at for at, text in enumerate(texts_of(document)) if _RENUMBERS.search(text))


@per_document
def amendments_in(document: Document) -> tuple[Amendment, ...]:
    """Find the amendments. Outside a part that is titled as one, only the plainest count."""
    texts, start = texts_of(document), amending_from(document)
    found: dict[int, list[_Change]] = {}
    for index, text in enumerate(texts):
        if start is not None and index >= start:
            changes = list(_changes(with_lead_ins(document, index), amending=True))
        else:
            changes = list(_changes(unnumbered(text), amending=False))
        if changes:
            found[index] = changes
    # Whatever else an amendment says of a clause, in words not known here, may change it too.
    wording = {at for index in found for at in range(index, _last(document, index, found) + 1)}
    for index in range(len(texts) if start is None else start, len(texts)):
        text = unnumbered(texts[index])
        if index not in wording and _cited(text) and not _LEAVES_ALONE.search(text):
            found[index] = [_Change(text, "")]
    return tuple(
        _amendment(index, excerpt(document, index, _last(document, index, found)), change)
        for index, changes in sorted(found.items())
        for change in changes
    )


@per_document
def new_terms_in(document: Document) -> tuple[Evidence, ...]:
    """Return an amendment's other terms, which may displace a clause without saying so."""
    texts, start = texts_of(document), amending_from(document)
    if start is None:
        return ()
    read = {at for each in amendments_in(document) for at in passages_in(document, each.evidence)}
    # A sentence that is repeated is a legend on each page.
    times = Counter(texts)
    return tuple(
        excerpt(document, index, index)
        for index, text in enumerate(texts[start:], start)
        if not (index in read or title_of(text) or _LEAVES_ALONE.search(text))
        and not _NO_TERM.search(text)
        and times[text] == 1
    )


def _changes(text: str, *, amending: bool) -> Iterator[_Change]:
    """Yield each change that a sentence makes. In "A is deleted and B is amended" there are two."""
    since, made = 0, False
    for verb in _PASSIVE.finditer(text):
        subject, since = text[since : verb.start()], verb.end()
        if _NOT_OPERATIVE.search(f"{subject} ".replace("  ", " ")) or _OWN_TERMS.search(subject):
            continue
        rest = re.split(r"(?i)[;,]? and (?=(?:the )?(?:clause|section|remaining))", text[since:])[0]
        if made and not _cited(subject):
            continue
        # "The Agreement is amended by deleting clause 4" names its clause after the verb.
        if not _cited(subject) and _cited(rest) and amending:
            subject += verb[0] + rest
        if _is_plain(subject, text) or (amending and not _is_a_term(subject, verb[0], text)):
            made = True
            yield _Change(subject, f"{verb[0]}{rest}")
    if made:
        return
    for verb in _ACTIVE.finditer(text):
        before, rest = text[: verb.start("verb")], text[verb.end() :].strip()
        if _NOT_OPERATIVE.search(before) or re.search(r"(?i)\b(?:may|not|wish|desire)\b", before):
            continue
        subject = re.split(r"(?i) (?:and (?:re)?(?:number|insert|add)|with the following)", rest)[0]
        subject = subject if _cited(subject) or not _cited(before) else before
        if amending or (_cited(subject) and _is_plain(subject, text)):
            yield _Change(subject, f"{verb['verb']}e {rest}")
            return
    if amending and any(lifts(text, each) for each in citations_in(text)):
        yield _Change(text, "")
    elif amending and (defined := re.match(rf"{QUOTED} (?:shall |now )*means?\b", text)):
        yield _Change(f"The definition of “{defined[1]}”", "")
    elif amending and _DEPARTS.search(text) and not _CONDITIONAL.search(text):
        yield _Change(text, "")


def _cited(subject: str) -> tuple[Citation, ...]:
    found = citations_in(subject)
    return tuple(each for each in found if not _IN_PASSING.search(subject[: each.start][-40:]))


def _is_plain(subject: str, text: str) -> bool:
    """Whether a clause is itself what is changed, and at once, unlike in "Data is deleted"."""
    cited, heading = _cited(subject), _BY_HEADING.search(subject)
    if _CONDITIONAL.search(text) or re.search(r"(?i)\bthis (?:clause|section)", subject):
        return False
    if cited:
        return bool(_OPENS.fullmatch(subject[: cited[0].start]))
    if _OLD_WORDS_FIRST.match(subject):
        return True
    if re.search(r"(?i)\b(?:duty|obligation|requirement) to [^,;]*$", subject):
        return text[len(subject) :].startswith(("is hereby", "is now"))
    return bool(heading and re.search(rf"{QUOTED}|headed|titled|^The [A-Z]", subject[:100]))


def _is_a_term(subject: str, verb: str, text: str) -> bool:
    """Whether a sentence of an amendment is an ordinary term, as "Backups shall be deleted"."""
    if _cited(subject) or "hereby" in text:
        return False
    if re.search(r"(?i)(?:^|that )(?:any|such) |omitted and|confidential treatment", text):
        return True
    return verb.lower().startswith("be ") and not _OF_THE_CONTRACT.search(subject)


def _last(document: Document, index: int, starts: Container[int]) -> int:
    """Return the last passage of the new wording that an amendment sets out."""
    texts, last = texts_of(document), sentence_end(document, index)
    if re.search(r"(?i):$|follow", texts[index]):
        own = (document.passages[index].clause or "").split("(")[0]
        following = f"{int(own) + 1}. " if own.isdigit() else "\n"
        last = index
        while last + 1 < min(len(texts), index + _LONGEST_TEXT):
            # The new wording may open with a number that looks like the amendment's next.
            if last > index and texts[last + 1].startswith(following):
                break
            last += 1
    return next((at - 1 for at in range(index + 1, last + 1) if at in starts), last)


def _amendment(index: int, evidence: Evidence, change: _Change) -> Amendment:
    subject, cited = change.subject, _cited(change.subject)
    said = f"{subject} {change.action}"
    terms = (each[1] or each[2] for each in _DEFINITION.finditer(said))
    schedules = (each.split() for each in re.findall(SCHEDULE, subject) if not cited)
    whole = len(cited) == 1 and not subject[: cited[0].start].strip()
    rest = f"{subject[cited[0].end :]} {change.action}" if whole else ""
    return Amendment(
        index,
        evidence,
        subject,
        cited,
        schedules=tuple(f"{kind.title()} {label}" for kind, label in schedules),
        terms=tuple(term.strip(" ,.") for term in terms),
        rewords=bool(_REWORDS.search(change.action)) and not _OLD_WORDS.search(said),
        deletes=whole and bool(_DELETES.search(change.action)) and not _NOT_WHOLLY.search(rest),
    )
