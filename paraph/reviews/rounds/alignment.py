"""Link the passages of two versions of a text, however each format has split them."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from difflib import SequenceMatcher
from itertools import chain
from typing import Literal

from paraph.reviews.documents.extraction import PAGED
from paraph.reviews.documents.passages import MARKER
from paraph.reviews.documents.types import Document
from paraph.reviews.findings import Evidence
from paraph.reviews.rounds.sequences import matches
from paraph.reviews.rounds.types import Words

Key = tuple[str, ...]
"""A text's words and signs, without its spacing."""

# Another program's typography is no change to the terms.
_PLAIN = str.maketrans("\u2018\u2019\u201c\u201d\u2010\u2011\u2013\u2014", "''\"\"----")
_TOKEN = re.compile(r"[^\W_]+|[^\w\s|•]")
_PRINTERS_BREAK = re.compile(r"(?<=[^\W\d]) (?:- )?(?=[^\W\d])")
_FIGURE = re.compile(
    r"\d[\d.]{0,12}(?<!\.) (?:[%x×$€£]|times|per(?: ?cent)?|[mb]illion|thousand|USD|EUR|GBP"
    r"|(?:business |working |calendar )?(?:hour|day|week|month|year)s?)(?!\w)"
)
"""Such as "1.5 times the fees", which the readers take for a clause's number."""
_LEAST_ALIKE = 0.5
_LEAST_SHARED = 0.4
"""How much of the shorter of two passages must run on in the other for them to be linked."""
_SURELY_MOVED = 8
"""A shorter passage, such as a heading, is first looked for in its own place."""
_LOOK_AHEAD = 20
"""How many old passages are searched for a reworded one's origin. It keeps the time linear."""
_MOST_WORDS = 2000
"""In a longer passage the commonest words anchor no match, as that takes quadratic time."""


def key_of(text: str) -> Key:
    return tuple(_TOKEN.findall(text.translate(_PLAIN)))


class Passages:
    """One version's passages. `label` is the name that its quotes give: None outside a dossier."""

    def __init__(self, document: Document, label: str | None) -> None:
        self.document, self.label = document, label
        self.words = [self._unnumbered(index) for index in range(len(document.passages))]
        self.keys = [key_of(" ".join(words)) for words in self.words]

    def text(self, index: int) -> str:
        passage = self.document.passages[index]
        return self.document.text[passage.start : passage.end]

    def quote(self, indices: Sequence[int]) -> Evidence:
        """Cite the text from the first of some passages to the last."""
        first, last = (self.document.passages[indices[end]] for end in (0, -1))
        quote = self.document.quote(first.model_copy(update={"end": last.end}))
        return quote.model_copy(update={"document": self.label})

    def key(self, indices: Iterable[int]) -> Key:
        return tuple(chain.from_iterable(self.keys[index] for index in indices))

    def words_in(self, indices: Iterable[int]) -> list[str]:
        return [word for index in indices for word in self.words[index]]

    def _unnumbered(self, index: int) -> list[str]:
        passages, text = self.document.passages, self.text(index).removeprefix("•")
        words, clause = text.split(), passages[index].clause
        if _FIGURE.match(text) or (len(words) == 1 and index and self.text(index - 1)[-1] == ":"):
            return words
        opens = clause and (not index or passages[index - 1].clause != clause)
        label = re.findall(r"\w+", words[0]) if opens and words else []
        if label and re.findall(r"\w+", clause or "")[-len(label) :] == label:
            return words[1:]
        # A number that is out of sequence opens no clause.
        marker = MARKER.fullmatch(words[0]) if len(words) > 1 else None
        is_figure = marker and re.search(r"\d", marker[0]) and not words[1][0].isupper()
        return words[1:] if marker and not is_figure else words


@dataclass(frozen=True)
class Link:
    """Old passages and the new ones that stand for them. One side is empty if they have none."""

    old: tuple[int, ...]
    new: tuple[int, ...]
    same: bool = False
    """Whether their words are the same."""
    moved: bool = False

    @property
    def changed(self) -> bool:
        return self.moved or not self.same

    @property
    def kind(self) -> Literal["added", "removed", "reworded"]:
        if self.old and self.new:
            return "reworded"
        return "added" if self.new else "removed"


class Alignment:
    """Every passage that has words is in one link. They are in the new version's order."""

    def __init__(self, old: Passages, new: Passages) -> None:
        self.old, self.new = old, new
        self._printed = old.document.format in PAGED or new.document.format in PAGED
        self.links = self._linked()
        self.of_old = {index: link for link in self.links for index in link.old}
        self.of_new = {index: link for link in self.links for index in link.new}

    def equal(self, one: Key, other: Key) -> bool:
        """Compare words. A printed page also breaks and hyphenates them where a line ends."""
        if one == other or not self._printed:
            return one == other
        return len({_PRINTERS_BREAK.sub("", " ".join(key)) for key in (one, other)}) == 1

    def redline(self, link: Link) -> tuple[Words, ...]:
        return redline(self.old.words_in(link.old), self.new.words_in(link.new))

    def _linked(self) -> list[Link]:
        old, new = ([i for i, key in enumerate(side.keys) if key] for side in (self.old, self.new))
        keys = [self.old.keys[i] for i in old], [self.new.keys[i] for i in new]
        blocks, old_from, new_from = [], 0, 0
        for a, b in (*matches(*keys), (len(old), len(new))):
            if old_from < a or new_from < b:
                blocks.append(("differing", old[old_from:a], new[new_from:b]))
            blocks.append(("equal", old[a : a + 1], new[b : b + 1]))
            old_from, new_from = a + 1, b + 1
        differing = [(gone, come) for kind, gone, come in blocks if kind != "equal"]
        moves = self._moves(differing, _SURELY_MOVED)
        links: list[Link] = []
        away = {link.old[0] for link in moves.values()}
        for kind, gone, come in blocks:
            if kind == "equal":
                links += (Link((a,), (b,), same=True) for a, b in zip(gone, come, strict=True))
                continue
            staying = [i for i in gone if i not in away], [i for i in come if i not in moves]
            arrivals = [moves[index] for index in reversed(come) if index in moves]
            for link in self._within(*staying):
                while arrivals and link.new and arrivals[-1].new < link.new:
                    links.append(arrivals.pop())
                links.append(link)
            links += reversed(arrivals)
        alone = [(link.old, link.new) for link in links if not (link.old and link.new)]
        moves = self._moves(alone, 1)
        away = {link.old[0] for link in moves.values()}
        return [
            moves.get(link.new[0], link) if link.new else link
            for link in links
            if link.new or link.old[0] not in away
        ]

    def _moves(
        self, blocks: Sequence[tuple[Sequence[int], Sequence[int]]], shortest: int
    ) -> dict[int, Link]:
        """By its new index, link each passage that has gone from one block and come in another."""
        origins: dict[Key, list[int]] = defaultdict(list)
        for gone, _ in blocks:
            for index in gone:
                origins[self.old.keys[index]].append(index)
        moves = {}
        for gone, come in blocks:
            here = {self.old.keys[index] for index in gone}
            for index in come:
                key = self.new.keys[index]
                if len(key) >= shortest and key not in here and origins.get(key):
                    moves[index] = Link((origins[key].pop(0),), (index,), same=True, moved=True)
        return moves

    def _within(self, gone: list[int], come: list[int]) -> Iterator[Link]:
        """Link passages by the runs of words that they share, and the rest by their likeness."""
        old_from = new_from = 0
        for (a, b), (c, d) in self._groups(gone, come):
            # A heading is too short to anchor a match, and may now run on into its sentence.
            if a > old_from and _opens(self.old.keys[gone[a - 1]], self.new.keys[come[c]]):
                a -= 1
            elif c > new_from and _opens(self.new.keys[come[c - 1]], self.old.keys[gone[a]]):
                c -= 1
            yield from self._by_likeness(gone[old_from:a], come[new_from:c])
            yield self._link(gone[a : b + 1], come[c : d + 1])
            old_from, new_from = b + 1, d + 1
        yield from self._by_likeness(gone[old_from:], come[new_from:])

    def _groups(self, gone: list[int], come: list[int]) -> list[list[list[int]]]:
        """Return the first and last positions on each side, of passages that share their words."""
        was, now = [self.old.keys[i] for i in gone], [self.new.keys[i] for i in come]
        old_at, new_at = ([n for n, key in enumerate(side) for _ in key] for side in (was, now))
        # Three words together are rare enough to anchor a match, and to find it quickly.
        shared: Counter[tuple[int, int]] = Counter()
        old_end = new_end = 0
        for a, b in matches(_triples(was), _triples(now)):
            for step in range(max(old_end - a, new_end - b, 0), 3):
                shared[old_at[a + step], new_at[b + step]] += 1
            old_end, new_end = a + 3, b + 3
        groups: list[list[list[int]]] = []
        for (a, b), count in shared.items():
            shorter = min(len(was[a]), len(now[b]))
            if count < max(_LEAST_SHARED * shorter, min(shorter, 2)):
                continue
            if groups and (groups[-1][0][1] == a or groups[-1][1][1] == b):
                groups[-1][0][1], groups[-1][1][1] = a, b
            else:
                groups.append([[a, a], [b, b]])
        return groups

    def _by_likeness(self, gone: list[int], come: list[int]) -> Iterator[Link]:
        if gone and come and (whole := self._link(gone, come)).same:
            yield whole
            return
        for after in come:
            shares = [likeness(self.old.keys[i], self.new.keys[after]) for i in gone[:_LOOK_AHEAD]]
            if max(shares, default=0) < _LEAST_ALIKE:
                yield Link((), (after,))
                continue
            best = shares.index(max(shares))
            yield from (Link((index,), ()) for index in gone[:best])
            yield self._link([gone[best]], [after])
            gone = gone[best + 1 :]
        yield from (Link((index,), ()) for index in gone)

    def _link(self, old: Sequence[int], new: Sequence[int]) -> Link:
        # "(a)" is a number where it opens a passage, and one format may open none there.
        numbered = (
            key_of(" ".join(map(side.text, indices)))
            for side, indices in ((self.old, old), (self.new, new))
        )
        same = self.equal(self.old.key(old), self.new.key(new)) or self.equal(*numbered)
        return Link(tuple(old), tuple(new), same=same)


def _opens(heading: Key, passage: Key) -> bool:
    return len(heading) < len(passage) and passage[: len(heading)] == heading


def _triples(keys: Iterable[Key]) -> list[Key]:
    tokens = list(chain.from_iterable(keys))
    return list(zip(tokens, tokens[1:], tokens[2:], strict=False))


def likeness(one: Key, other: Key) -> float:
    """Return the share of their words that two passages have in common."""
    ours, theirs = ({word.casefold() for word in key if word.isalnum()} for key in (one, other))
    return 2 * len(ours & theirs) / max(len(ours) + len(theirs), 1)


def redline(old: Sequence[str], new: Sequence[str]) -> tuple[Words, ...]:
    was, now = ([word.translate(_PLAIN) for word in side] for side in (old, new))
    matcher = SequenceMatcher(None, was, now, autojunk=max(len(old), len(new)) > _MOST_WORDS)
    found = []
    for kind, old_from, old_to, new_from, new_to in matcher.get_opcodes():
        if kind != "equal" and old_from < old_to:
            found.append(Words(kind="removed", text=" ".join(old[old_from:old_to])))
        if new_from < new_to:
            text = " ".join(new[new_from:new_to])
            found.append(Words(kind="kept" if kind == "equal" else "added", text=text))
    return tuple(found)
