"""One document's way there and back: what it said, what we asked for, and what they returned."""

from collections import Counter
from collections.abc import Iterable, Sequence
from functools import cached_property
from itertools import combinations, groupby

from paraph.reviews.changes import TextVersion
from paraph.reviews.rounds.alignment import Alignment, Key, Link, Passages, key_of, likeness
from paraph.reviews.rounds.asked import Asked, Edit, edited
from paraph.reviews.rounds.tracking import Returned, Tracker, links_of

RESEMBLES = 0.6
"""The likeness at which a passage in another place is taken for a rewording."""
_RESEMBLES_IN_PLACE = 0.35
_MOST_IN_A_SENTENCE = 6
"""Each choice among the edits to one sentence is tried, and their number doubles with each."""


class Exchange:
    def __init__(
        self, earlier: TextVersion, edits: Sequence[Edit], returned: Returned, overall: Alignment
    ) -> None:
        self.earlier, self.returned, self.theirs = earlier, returned, returned.text
        self.overall = overall
        """From the earlier version to theirs."""
        self.sent = Asked(earlier, edits)
        self._since_sent = Alignment(self.sent.version, self.theirs) if edits else overall
        self.rejected = [edit for edit in edits if self._is_rejected(edit)]
        # Without what they rejected, the old words that stand there are not taken for their edits.
        self.asked, self.net = self.sent, self._since_sent
        if self.rejected:
            self.asked = Asked(earlier, (each for each in edits if each not in self.rejected))
            self.net = Alignment(self.asked.version, self.theirs)

    @cached_property
    def tracker(self) -> Tracker:
        return Tracker(self.asked.version, self.returned)

    @cached_property
    def tracker_since_earlier(self) -> Tracker:
        return Tracker(self.earlier, self.returned)

    def origin_of(self, link: Link) -> str:
        """Cite removed words in the earlier version, which has the pages that our text lacks."""
        key = self.net.old.keys[link.old[0]]
        if self._counts[0][key] == 1:
            return self.earlier.quote([self._indices[key]]).citation
        return self.net.old.quote(link.old).citation

    @cached_property
    def _indices(self) -> dict[Key, int]:
        return {key: index for index, key in enumerate(self.earlier.keys)}

    def _is_rejected(self, edit: Edit) -> bool:
        """Whether the old words stand, and nothing like ours has come in anywhere."""
        before, after = self.sent.before(edit), self.sent.after(edit)
        if self._left_out_among_others(edit, before):
            return True
        if not all(link.same for link in links_of(self.overall.of_old, before)):
            return False
        old, sent, theirs = self._counts
        # The same sentence may stand twice, and then the one that is left is not the deleted one.
        lost = [key for key in (self.earlier.keys[i] for i in before) if sent[key] < old[key]]
        if any(0 < theirs[key] <= sent[key] for key in lost):
            return False
        keys = self.sent.version.keys
        gained = [keys[index] for index in after if sent[keys[index]] > old[keys[index]]]
        return bool(lost or gained) and not self._has_come_in(gained, after)

    def _has_come_in(self, wording: Sequence[Key], after: Sequence[int]) -> bool:
        in_its_place = self._in_place_of(after)
        for link in self.overall.links:
            for index in () if link.same else link.new:
                origin = self._since_sent.of_new[index]
                if origin.old and not set(origin.old) & set(after):
                    continue  # It stands for another passage of what we sent.
                key = self.theirs.keys[index]
                least = _RESEMBLES_IN_PLACE if index in in_its_place else RESEMBLES
                if origin.old or any(likeness(key, each) >= least for each in wording):
                    return True
        return False

    def _in_place_of(self, ours: Sequence[int]) -> set[int]:
        """Return the passages that they added just where some of ours have gone."""
        found: set[int] = set()
        for _, run in groupby(self._since_sent.links, lambda link: link.kind == "reworded"):
            links = [link for link in run if link.kind != "reworded"]
            if any(index in ours for link in links for index in link.old):
                found.update(index for link in links for index in link.new)
        return found

    def _left_out_among_others(self, edit: Edit, before: Sequence[int]) -> bool:
        """Whether a sentence that we changed in several places has only the other changes."""
        if not before:
            return False
        whole, links = self.earlier.quote(before), links_of(self.overall.of_old, before)
        others = [
            each
            for each in self.sent.edits
            if each != edit and whole.start <= each.start < each.end <= whole.end
        ]
        if len(others) > _MOST_IN_A_SENTENCE:
            return False
        theirs = self.theirs.key(index for link in links for index in link.new)
        label = len(key_of(whole.quote)) - len(self.earlier.key(before))
        text = self.earlier.document.text
        return any(
            self.overall.equal(key_of(edited(text, some, whole.start, whole.end))[label:], theirs)
            for count in range(len(others))
            for some in combinations(others, count + 1)
        )

    @cached_property
    def _counts(self) -> list[Counter[Key]]:
        versions: Iterable[Passages] = (self.earlier, self.sent.version, self.theirs)
        return [Counter(each.keys) for each in versions]
