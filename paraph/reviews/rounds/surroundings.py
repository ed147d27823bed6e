"""What they did around our wording, which can undo it while every word of it stands."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Literal

from paraph.reviews.changes import TextVersion
from paraph.reviews.documents.extraction import PARAGRAPH_BREAK
from paraph.reviews.documents.passages import MARKER
from paraph.reviews.rounds.alignment import Alignment, Key, Link, likeness
from paraph.reviews.rounds.exchange import Exchange

_OVERRIDES = re.compile(
    r"\b(?:notwithstanding|foregoing|preceding|above|however|despite|provided(?: always)? that"
    r"|(?:not|only|ceases? to) appl(?:y|ies)|appl(?:y|ies) only|no effect|void|prevails?"
    r"|overrides?|supersedes?|nothing in|(?:this|that) (?:clause|section|paragraph))\b",
    re.IGNORECASE,
)
_LIMITS = re.compile(
    r"\b(?:unless|except|save|subject to|only|not?|nothing|never)\b", re.IGNORECASE
)
_SWEEPS = re.compile(r"\b(?:notwithstanding|despite|regardless of) any", re.IGNORECASE)
_DEFINES = re.compile(r'["“]([A-Z][^"“”]{1,60})["”] (?:shall )?(?:mean|include|exclude|does not)')
_ECHOES = 0.7
_HEADING = 5
"""A passage with no more words and signs than this is like many others."""
_CITES = re.compile(
    r"(?:\b(?:clause|section|paragraph|article)s?|§) ?"
    r"((?:\d[\d.]{0,12}(?:,? and |,? or |, )?){1,8})",
    re.IGNORECASE,
)


@dataclass(frozen=True)
class Bearing:
    """A change of theirs that bears on ours. With no `fate`, it is only worth a mention."""

    note: str
    fate: Literal["altered", "unclear"] | None = None
    link: Link | None = None


def bearings(exchange: Exchange, ours: Sequence[int], links: Sequence[Link]) -> Iterator[Bearing]:
    """`ours` are the passages that we asked for, and `links` their other changes."""
    asked, theirs, net = exchange.asked.version, exchange.theirs, exchange.net
    here = sorted({new for index in ours for new in net.of_old[index].new})
    leads = _lead_in(asked, ours[0]), _lead_in(theirs, here[0])
    if leads[0] is not None or leads[1] is not None:
        origin = None if leads[0] is None else net.of_old.get(leads[0])
        if origin is None or not origin.same or leads[1] not in origin.new:
            link = origin if leads[1] is None else net.of_new.get(leads[1])
            yield Bearing("The words that introduce it have changed.", "altered", link)
    was_beside, is_beside = _paragraphs(asked, ours), _paragraphs(theirs, here)
    following = next((i for i in range(is_beside[-1] + 1, len(theirs.keys)) if theirs.keys[i]), -1)
    clause = theirs.stems[here[0]]
    for link in links:
        if link.moved and set(link.old) & set(was_beside):
            continue  # It has moved with ours.
        place = (theirs.quote(link.new) if link.new else asked.quote(link.old)).place
        is_new = link.moved or not link.old
        marked = net.redline(link)
        added = " ".join(each.text for each in marked if link.moved or each.kind == "added")
        in_clause = clause is not None and any(theirs.stems[i] == clause for i in link.new)
        if set(link.new) & set(is_beside) or set(link.old) & set(was_beside):
            if is_new or _OVERRIDES.search(added):
                yield Bearing("They added to its paragraph.", "altered", link)
            else:
                fate: Literal["unclear"] | None = "unclear" if _LIMITS.search(added) else None
                yield Bearing("They also changed another sentence of its paragraph.", fate)
        elif following in link.new or in_clause:
            own_clause = not in_clause and MARKER.match(theirs.text(link.new[0]))
            if _OVERRIDES.search(added):
                yield Bearing(f"They added a proviso to it, at {place}.", "altered", link)
            elif is_new and (not own_clause or _LIMITS.search(added)):
                yield Bearing(f"They added words beside it, at {place}.", "unclear")
            elif is_new or in_clause:
                yield Bearing(f"They also made a change beside it, at {place}.")
        elif is_new and not link.moved and _echoes(theirs.key(link.new), asked, ours):
            yield Bearing(f"Another wording of it is at {place}.", "unclear")
        elif not link.moved and (term := _defined(net, link, " ".join(asked.words_in(ours)))):
            yield Bearing(f"They changed the meaning of “{term}”, at {place}.", "unclear")
        elif _cites(" ".join(theirs.words_in(link.new)), clause) and added:
            if _OVERRIDES.search(added) or _LIMITS.search(added):
                yield Bearing(f"New words at {place} cite its clause, and may limit it.", "unclear")
            else:
                yield Bearing(f"They changed {place}, which cites its clause.")
        elif _SWEEPS.search(added):
            yield Bearing(
                f"New words at {place} override other terms, and may limit it.", "unclear"
            )


def _paragraphs(version: TextVersion, indices: Sequence[int]) -> range:
    """Return all the passages of the paragraphs that hold some."""
    passages, text = version.document.passages, version.document.text

    def runs_on(index: int) -> bool:
        within = 0 <= index < len(passages) - 1
        return (
            within and PARAGRAPH_BREAK not in text[passages[index].end : passages[index + 1].start]
        )

    first, last = indices[0], indices[-1]
    while runs_on(first - 1):
        first -= 1
    while runs_on(last):
        last += 1
    return range(first, last + 1)


def _lead_in(version: TextVersion, index: int) -> int | None:
    """Return the passage, such as "The Supplier shall not:", whose list a passage is in."""
    if not _is_item(version, index):
        return None
    for before in range(index - 1, -1, -1):
        if version.text(before).endswith((":", "—")):
            return before
        if not _is_item(version, before):
            return None if version.text(before).endswith(".") else before
    return None


def _is_item(version: TextVersion, index: int) -> bool:
    text, words = version.text(index), version.words[index]
    return text.startswith(("(", "•")) or not words or words[0][0].islower()


def _echoes(key: Key, asked: TextVersion, ours: Sequence[int]) -> bool:
    sentences = (asked.keys[index] for index in ours if len(asked.keys[index]) > _HEADING)
    return any(likeness(key, each) >= _ECHOES for each in sentences)


def _defined(net: Alignment, link: Link, wording: str) -> str | None:
    """Return a term of our wording that a changed passage defines."""
    passages = (" ".join(net.old.words_in(link.old)), " ".join(net.new.words_in(link.new)))
    terms = (term for passage in passages for term in _DEFINES.findall(passage))
    return next((term for term in terms if term in wording), None)


def _cites(text: str, clause: str | None) -> bool:
    numbers = (n for cited in _CITES.findall(text) for n in re.findall(r"\d+(?:\.\d+)*", cited))
    return clause is not None and any(f"{clause}.".startswith(f"{each}.") for each in numbers)
