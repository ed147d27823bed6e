"""What became of each of our changes. In doubt, it is never `accepted`."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from itertools import pairwise

from paraph.reviews.changes import TextVersion
from paraph.reviews.rounds.alignment import Key, Link, likeness
from paraph.reviews.rounds.asked import Edit
from paraph.reviews.rounds.exchange import RESEMBLES, Exchange
from paraph.reviews.rounds.surroundings import bearings
from paraph.reviews.rounds.tracking import links_of
from paraph.reviews.rounds.types import Fate, Tracking

_RESTORED = 0.7
"""The share of the pairs of words that we struck out which must be back in one passage."""
_FEWEST_PAIRS = 3
"""Fewer struck words than this turn up anywhere by chance."""


@dataclass(frozen=True)
class Arrival:
    """Words that came into a document of their version, other than by our changes."""

    version: TextVersion
    link: Link
    pairs: frozenset[tuple[str, str]]
    """The pairs of words that are new to the passage."""

    @property
    def key(self) -> Key:
        return self.version.key(self.link.new)

    @property
    def citation(self) -> str:
        return self.version.quote(self.link.new).citation


@dataclass
class Verdict:
    fate: Fate
    theirs: list[int] = field(default_factory=list)
    """The passages of their version that answer it."""
    links: list[Link] = field(default_factory=list)
    """The links of `Exchange.net` that it accounts for."""
    notes: list[str] = field(default_factory=list)
    tracking: Tracking | None = None
    rejected: bool = False

    def weakened(self, fate: Fate | None, note: str, link: Link | None = None) -> None:
        if fate and (self.fate in ("accepted", "pending") or fate == "altered"):
            self.fate = fate
        self.notes += [note] * (note not in self.notes)
        if link and link not in self.links:
            self.links.append(link)


def pairs_in(key: Key) -> frozenset[tuple[str, str]]:
    return frozenset(pairwise(word.casefold() for word in key if word.isalnum()))


def verdict_on(exchange: Exchange, edit: Edit, arrivals: Sequence[Arrival]) -> Verdict:
    """`arrivals` are those of all their documents, since words can move between them."""
    judge = _Judge(exchange, edit, arrivals)
    verdict = judge.rejection() if edit in exchange.rejected else judge.answer()
    theirs, document = exchange.theirs, exchange.theirs.document
    if verdict.fate in ("accepted", "pending") and verdict.theirs:
        quote = theirs.quote(verdict.theirs)
        unsure = any(each.overlaps(quote) for each in document.unsure)
        if unsure or theirs.may_be_misread(verdict.theirs):
            verdict.weakened("unclear", "These words may have been misread. Check the original.")
        if theirs.on_the_form(verdict.theirs) - {"answer"}:
            verdict.weakened("unclear", "It is in a part of a form that may not be chosen.")
    if document.partly_unread and verdict.fate in ("accepted", "pending") and judge.struck:
        verdict.weakened("unclear", "Part of their file was not read, and may hold the old words.")
    return verdict


class _Judge:
    def __init__(self, exchange: Exchange, edit: Edit, arrivals: Sequence[Arrival]) -> None:
        self.exchange, self.edit, self.arrivals = exchange, edit, arrivals
        self.before = exchange.sent.before(edit)
        self.old = exchange.earlier.key(self.before)
        self.wanted = exchange.sent.version.key(exchange.sent.after(edit))
        kept = pairs_in(self.wanted)
        pairs = (pairs_in(exchange.earlier.keys[index]) - kept for index in self.before)
        self.struck = [each for each in pairs if len(each) >= _FEWEST_PAIRS]
        """For each old sentence, the pairs of words that we took out."""

    def rejection(self) -> Verdict:
        exchange = self.exchange
        links = links_of(exchange.overall.of_old, self.before)
        verdict = Verdict("dropped", [index for link in links for index in link.new])
        if any(link.moved for link in links):
            place = exchange.theirs.quote(sorted(verdict.theirs)).place
            verdict.notes.append(f"The earlier wording is back, in another place: {place}.")
            verdict.links = links_of(exchange.net.of_new, verdict.theirs)
            verdict.tracking = self._tracking_of_return(verdict.theirs)
        else:
            verdict.rejected, verdict.tracking = True, self._tracking_of_rejection()
            verdict.notes.append("The earlier wording is back." if links else "They left it out.")
            if exchange.earlier.document.sha256 == exchange.theirs.document.sha256:
                verdict.notes = ["This is still the earlier file. They may not have answered yet."]
        for each in self.arrivals:
            if each.version is not exchange.theirs and likeness(each.key, self.wanted) >= RESEMBLES:
                verdict.notes.append(f"Words like ours are in {each.citation}.")
        return verdict

    def _tracking_of_return(self, theirs: Sequence[int]) -> Tracking:
        if (marks := self.exchange.returned.their_marks) is None:
            return "unknown"
        is_marked = all(link.changed for link in links_of(marks.of_new, theirs))
        return "tracked" if is_marked else "untracked"

    def _tracking_of_rejection(self) -> Tracking:
        """They tracked it only if our change is back once their own are rejected."""
        if (silent := self.exchange.tracker_since_earlier.silent) is None:
            return "unknown"
        added = (silent.new.key(link.new) for link in silent.links if not link.old)
        inserted = any(likeness(key, self.wanted) >= RESEMBLES for key in added)
        replaced = any(link.changed for link in links_of(silent.of_old, self.before))
        return "tracked" if inserted or replaced else "untracked"

    def answer(self) -> Verdict:
        exchange, net = self.exchange, self.exchange.net
        ours = exchange.asked.after(self.edit)
        verdict = Verdict("accepted", links=links_of(net.of_old, ours))
        if self.old == self.wanted:
            verdict.weakened("unclear", "It changed no words, so nothing shows their answer.")
        if not all(link.same for link in verdict.links):
            verdict.fate = "altered"
            self._follow_lost_passages(verdict)
        elif ours:
            self._look_around(verdict, ours)
        if not any(link.new for link in verdict.links):
            self._look_in_its_place(verdict)
        for arrival in self._restorations(verdict):
            own = arrival.link if arrival.version is exchange.theirs else None
            note = f"Words that we struck out are at {arrival.citation}."
            verdict.weakened("altered", note, own)
        verdict.theirs = sorted(index for link in verdict.links for index in link.new)
        if verdict.fate == "altered" and not verdict.theirs and ours and self.edit.text.strip():
            verdict.fate = "dropped"
            verdict.notes.append("Neither our wording nor the old one is there.")
        if verdict.fate == "accepted":
            self._see_if_pending(verdict)
        if edits := [link for link in verdict.links if link.changed]:
            verdict.tracking = self._tracking(edits)
        return verdict

    def _follow_lost_passages(self, verdict: Verdict) -> None:
        """Find our sentences where they were moved and reworded at once."""
        asked = self.exchange.asked.version
        for key in [asked.key(link.old) for link in verdict.links if not link.new]:
            added = (each for each in self.arrivals if not each.link.old)
            best = max(added, key=lambda each: likeness(each.key, key), default=None)
            if best and likeness(best.key, key) >= RESEMBLES:
                if best.version is self.exchange.theirs:
                    verdict.weakened("altered", f"It has moved to {best.citation}.", best.link)
                else:
                    verdict.fate = "unclear"
                    verdict.notes.append(f"It seems to have moved to {best.citation}.")

    def _look_around(self, verdict: Verdict, ours: Sequence[int]) -> None:
        exchange, asked = self.exchange, self.exchange.asked
        if moved := [link for link in verdict.links if link.moved]:
            verdict.notes.append(f"It has moved to {exchange.theirs.quote(moved[0].new).place}.")
        others = [link for link in exchange.net.links if link.changed and link not in verdict.links]
        for bearing in bearings(exchange, ours, others):
            # Their edit to another change of ours is reported with that change.
            shared = bearing.link and any(
                set(bearing.link.old) & set(asked.after(each)) for each in asked.edits
            )
            verdict.weakened(bearing.fate, bearing.note, None if shared else bearing.link)

    def _look_in_its_place(self, verdict: Verdict) -> None:
        """Find other words where we left none, or where ours have gone."""
        asked, links = self.exchange.asked, self.exchange.net.links
        start, _ = asked.span(self.edit)
        passages = asked.version.document.passages
        position = 0
        for number, link in enumerate(links, 1):
            if link.old and link.new and not link.moved and passages[link.old[0]].start < start:
                position = number
        neighbours = links[max(position - 1, 0) : position]
        for link in links[position:]:
            if link.old and link.new and not link.moved:
                neighbours.append(link)
                break
            if not link.old:
                verdict.weakened("altered", "They put other words in its place.", link)
        for link in neighbours:
            is_ours = any(set(link.old) & set(asked.after(each)) for each in asked.edits)
            gained = len(self.exchange.theirs.key(link.new)) - len(asked.version.key(link.old))
            if gained > _FEWEST_PAIRS and not (is_ours or link.same):
                verdict.weakened("unclear", "They added words to the sentence beside it.")

    def _restorations(self, verdict: Verdict) -> Iterator[Arrival]:
        for arrival in self.arrivals:
            is_answer = arrival.version is self.exchange.theirs and arrival.link in verdict.links
            if is_answer and arrival.link.old:
                continue
            back = any(len(each & arrival.pairs) >= _RESTORED * len(each) for each in self.struck)
            if back or (self.before and self._is_the_old_sentence(arrival)):
                yield arrival

    def _is_the_old_sentence(self, arrival: Arrival) -> bool:
        """Where we changed only a word or two, the old sentence is known by the rest."""
        keys = (self.exchange.earlier.keys[index] for index in self.before)
        return not arrival.link.old and any(
            likeness(key, arrival.key) >= max(_RESTORED, likeness(self.wanted, arrival.key))
            for key in keys
        )

    def _see_if_pending(self, verdict: Verdict) -> None:
        returned = self.exchange.returned
        if returned.may_hide_marks:
            note = "Their file shows changes, and this may be one that they have not accepted."
            verdict.weakened("pending", note)
        elif marks := returned.all_marks:
            marked = any(not link.same for link in links_of(marks.of_new, verdict.theirs))
            deleted = {marks.old.keys[i] for link in marks.links if not link.same for i in link.old}
            keys = self.exchange.earlier.keys
            if marked or any(likeness(keys[i], key) > 0.9 for i in self.before for key in deleted):
                note = "It is left in as a tracked change. They have not accepted it yet."
                verdict.weakened("pending", note)
        older = returned.our_older_marks
        if older and any(not link.same for link in links_of(older.of_new, verdict.theirs)):
            verdict.weakened("pending", "Our change of an earlier round is still tracked in it.")

    def _tracking(self, edits: Sequence[Link]) -> Tracking:
        tracking = self.exchange.tracker.tracking(edits)
        if tracking != "untracked" or self.exchange.returned.without_theirs is self.exchange.theirs:
            return tracking
        # To reject our change and then track one's own against the old words hides nothing.
        theirs = tuple(index for link in edits for index in link.new)
        instead = Link(tuple(self.before), theirs)
        return self.exchange.tracker_since_earlier.tracking([instead])
