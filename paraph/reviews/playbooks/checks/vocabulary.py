"""The last guard on a pass: the term must be given in words that are known to be harmless.

No list of hedges is complete. So a word that is on neither list puts the pass in doubt.
"""

import re
import tomllib
from collections.abc import Sequence
from functools import cache
from pathlib import Path

from paraph.reviews.contract import parties_of
from paraph.reviews.contract.definitions import terms_in
from paraph.reviews.documents.types import Document
from paraph.reviews.findings import Doubt
from paraph.reviews.playbooks.checks.hedges import blanked, without_idioms, words
from paraph.reviews.playbooks.checks.placement import Figure
from paraph.reviews.playbooks.checks.subject import ACTS, Subject
from paraph.reviews.playbooks.quantities.reading import quantities_in

_WORD = re.compile(r"[^\W_]+(?:[.,]\d+)*")
_ENDING = re.compile(r"(?<=\w{3})(?:ies|ied|ing|ed|es|ly|s|e|y){1,3}$")
# An illustration, a clause's number and a definition's label narrow nothing.
_ASIDE = words(
    r"\((?:including|each|the|an?|collectively)\b[^()]*\)|including [^,;()]*|\(\w{1,3}\)|^\d+"
    r"|(?:clauses?|sections?|articles?|schedules?|annex|exhibit) [\dA-Z][\d.]*|\[ ?x ?\]|\( x \)"
)
_ARITHMETIC = words(
    r"[\d.,]+x?|one|two|three|four|five|six|ten|twelve|twenty|fifty|hundred|half|twice|double"
    r"|triple|times|x|per ?cent|average"
)


def doubt_about_figure(document: Document, figure: Figure, subject: Subject) -> Doubt | None:
    """Return a doubt if the figure's statement has words that could change what it means."""
    start, end = figure.span
    if subject.is_cap or (figure.is_notice and subject.acts & {"renew", "end"}):
        # What follows may be a lower cap, or a further condition of the notice.
        end = figure.reach[1]
    text, own = without_idioms(figure.sentence), figure.quantity
    for each in (own, *quantities_in(figure.sentence)):
        inner = text[each.start : each.end]
        if each.kind == "fees":  # The words in "the fees paid for setup in a year" are still read.
            inner = blanked(_ARITHMETIC, inner)
        elif each.kind in (own.kind, "period") or subject.is_cap:
            inner = " " * len(inner)
        text = text[: each.start] + inner + text[each.end :]
    text = text[start:end]
    for pattern in (*subject.loose_items, *(ACTS[name] for name in sorted(subject.acts))):
        text = blanked(pattern, text)
    wording = " ".join((*subject.check.about, subject.statement)).lower()
    topics = [
        name for name, topic in _topics().items() if re.search(topic.get("signs", "(?!)"), wording)
    ]
    return _doubt(document, text, topics, subject.statement)


def doubt_about_law(document: Document, text: str, place: str) -> Doubt | None:
    return _doubt(document, text, ["law"], place)


def _doubt(document: Document, text: str, topics: Sequence[str], expected: str) -> Doubt | None:
    names = [name for party in parties_of(document) for name in party.names]
    harmless = [_topics()[name]["words"] for name in ("any", *topics)]
    known = _stems(" ".join((expected, *harmless, *names, *terms_in(document, text))))
    unread = [word for word in _WORD.findall(blanked(_ASIDE, text)) if _stem(word) not in known]
    if not unread:
        return None
    listed = ", ".join(f"“{word}”" for word in list(dict.fromkeys(unread))[:5])
    reason = f"The check cannot tell whether these words of the clause narrow it: {listed}."
    return Doubt(check="wording", reason=reason)


@cache
def _topics() -> dict[str, dict[str, str]]:
    return tomllib.loads(Path(__file__).with_suffix(".toml").read_text(encoding="utf-8"))


def _stems(text: str) -> set[str]:
    return set(map(_stem, _WORD.findall(text)))


def _stem(word: str) -> str:
    return _ENDING.sub("", word.lower())
