"""All that a contract says about one requirement, wherever it says it.

An acceptance holds while this is unchanged. It errs towards too much: a passage too many costs the
approver a second look, and one too few lets a term be signed that they never saw.
"""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property

from paraph.reviews.changes import TextVersion
from paraph.reviews.contract.citations import SCHEDULE, Citation, citations_in, outer_clauses
from paraph.reviews.contract.definitions import matters, passages_defining, terms_in
from paraph.reviews.contract.outline import lead_ins, passages_in, sentence_end, stems, title_of
from paraph.reviews.contract.parties import parties_of
from paraph.reviews.findings import Evidence
from paraph.reviews.playbooks.schema import Requirement
from paraph.reviews.rounds.alignment import key_of

_OVERRIDES_ALL = re.compile(
    r"(?i)\b(?:notwithstanding|despite|regardless of|irrespective of) (?:any|all|every|the other)"
    r"|\bprevails?\b|\bprecedence\b|\boverrides?\b|\b(?:sole|only|exclusive) remed"
)
_OF_NO_SUBJECT = (
    "least most more less only every some when where before after about over between unless must "
    "hour day week month year one two three four five six seven eight nine ten twelve twenty "
    "thirty sixty ninety hundred thousand million usd eur gbp contract document state"
)
_MOST_OF_A_TEXT = 0.1
_FEW_PASSAGES = 12
"""A word that is in more passages than this, and than that share, tells none of them apart."""

_Place = tuple[int, int]
"""A document's index, and that of a passage in it."""


class Bargains:
    """Reads one version's documents."""

    def __init__(self, texts: Sequence[TextVersion]) -> None:
        self._texts = texts
        self._named: dict[_Place, set[_Place]] = {}

    def words(
        self, requirement: Requirement, quotes: Sequence[Evidence], context: Sequence[Evidence] = ()
    ) -> list[str]:
        """Return the words, without their numbering. `context` is known to bear on the quotes."""
        quoted = self._under(quotes)
        own = {each for place in quoted for each in self._with_its_siblings(place)}
        citing = {place for place in self._wording if self._cites(place, quoted)}
        own.update(*map(self._clause, self._under(context)))
        bearing = self._on_the_subject(requirement, quoted)
        bearing |= {place for place, said in self._wording.items() if _OVERRIDES_ALL.search(said)}
        # These are not followed to other clauses, or one list of what survives would bring in all.
        others = set[_Place]().union(*map(self._clause, citing), *map(self._sentence, bearing))
        found = self._followed(own) | self._followed(others, terms_only=True)
        found |= set(self._introductions())
        return sorted([*self._by_clause(found), *self._setting()])

    def _setting(self) -> Iterator[str]:
        """A side letter can undo a term in any words, and so can a page that could not be read."""
        yield f"{len(self._texts)} documents"
        for document in (each.document for each in self._texts):
            parties = (each for each in parties_of(document) if each.company)
            yield from (" ".join(key_of(each.described().casefold())) for each in parties)
            if document.partly_unread:
                yield document.sha256

    def _introductions(self) -> Iterator[_Place]:
        """Yield the passages that say who a party is, where its company could not be read."""
        for number, text in enumerate(self._texts):
            for name in (each.name for each in parties_of(text.document) if not each.company):
                label = re.compile(rf"(?i){re.escape(name)} ?(?:[:|]|$)")
                places = (at for at in self._wording if at[0] == number)
                if first := next((at for at in places if label.match(self._wording[at])), None):
                    yield from self._clause(first)
                yield from ((number, run[0]) for run in passages_defining(text.document, name))

    def _under(self, quotes: Sequence[Evidence]) -> set[_Place]:
        return {
            (number, index)
            for number, text in enumerate(self._texts)
            for quote in quotes
            if quote.document in (text.label, text.document.name)
            for index in passages_in(text.document, quote)
        }

    def _clause(self, place: _Place) -> set[_Place]:
        number, index = place
        return {(number, each) for each in self._texts[number].clause_of([index])}

    def _sentence(self, place: _Place) -> set[_Place]:
        number, index = place
        document = self._texts[number].document
        rest = range(index, sentence_end(document, index) + 1)
        return {(number, each) for each in (*lead_ins(document, index), *rest)}

    def _with_its_siblings(self, place: _Place) -> set[_Place]:
        """Clause 9.1 is read with all of 9, which has its lead-in and its exceptions."""
        number, index = place
        stem = self._texts[number].stems[index]
        outer = outer_clauses(stem)[:2] if stem else []
        return self._clause(place).union(*(self._clauses[number, each] for each in outer))

    def _on_the_subject(self, requirement: Requirement, quoted: set[_Place]) -> set[_Place]:
        """Return the passages with a telling word of the requirement, or of the quotes' terms."""
        check, documents = requirement.check, [each.document for each in self._texts]
        said = [requirement.statement]
        said += [*check.about, *check.phrase] if check else []
        said += [t for d in documents for at in quoted for t in terms_in(d, self._wording[at])]
        names = [name for each in documents for party in parties_of(each) for name in party.names]
        roots = _roots(" ".join(said)) - _roots(" ".join([_OF_NO_SUBJECT, *names]))
        most = max(_FEW_PASSAGES, _MOST_OF_A_TEXT * len(self._wording))
        users = (self._users[root] for root in roots)
        return {place for each in users if len(each) <= most for place in each}

    def _cites(self, place: _Place, quoted: set[_Place]) -> bool:
        return any(quoted & self._cited(place, each) for each in self._citations[place])

    def _followed(self, places: set[_Place], *, terms_only: bool = False) -> set[_Place]:
        """Add what the passages refer to, and what that refers to, without end."""
        found, waiting = set(places), list(places)
        while waiting:
            place = waiting.pop()
            fresh = self._terms_of(place) | (set() if terms_only else self._parts_named(place))
            waiting += fresh - found
            found |= fresh
        return found

    def _terms_of(self, place: _Place) -> set[_Place]:
        if place not in self._named:
            wording, found = self._wording[place], set[_Place]()
            for number, text in enumerate(self._texts):
                terms = (t for t in terms_in(text.document, wording) if matters(text.document, t))
                runs = [run for term in terms for run in passages_defining(text.document, term)]
                found |= {(number, at) for run in (*runs, *text.key_terms([wording])) for at in run}
            self._named[place] = found
        return self._named[place]

    def _parts_named(self, place: _Place) -> set[_Place]:
        wording = self._wording[place]
        found = {at for each in self._citations[place] for at in self._cited(place, each)}
        for label in re.findall(SCHEDULE, wording):
            found |= self._schedules[label.casefold()]
        for number, text in enumerate(self._texts):
            title = title_of(self._wording.get((number, 0), ""))
            if number != place[0] and title and title.casefold() in wording.casefold():
                found |= {(number, at) for at in range(len(text.keys))}
        return found

    def _cited(self, place: _Place, citation: Citation) -> set[_Place]:
        """Look for a clause in the citing document, or failing that in the others."""
        home, text = place[0], self._texts[place[0]]
        schedule = "".join((text.document.passages[place[1]].clause or "").partition(" of ")[1:])
        found: set[_Place] = set()
        for clause in citation.clauses:
            whole = re.sub(r"\(\w*\)", "", clause)
            own = self._clauses[home, whole + schedule] | self._clauses[home, whole]
            found |= own
            if not (own and citation.is_internal(text.document)):
                found.update(*(self._clauses[other, whole] for other in range(len(self._texts))))
        return found

    def _by_clause(self, found: set[_Place]) -> Iterator[str]:
        """Keep the order within a clause or a table, and let whole clauses move."""
        clauses: dict[tuple[int, str | None], list[str]] = defaultdict(list)
        for number, index in sorted(found):
            text = self._texts[number]
            clause = text.document.passages[index].clause
            words = clauses[number, clause and outer_clauses(clause)[-1]]
            words += self._unnumbered((number, index))
            words += sorted(text.on_the_form([index]))
            # A cross-reference stands for the words that it leads to, whatever their number.
            for citation in self._citations[number, index]:
                cited = sorted(self._cited((number, index), citation) & found)
                words += ["<", *(word for each in cited for word in self._unnumbered(each)), ">"]
        return (" ".join(words) for words in clauses.values())

    def _unnumbered(self, place: _Place) -> Iterable[str]:
        wording = self._wording[place]
        for citation in reversed(self._citations[place]):
            if citation.is_internal(self._texts[place[0]].document) and self._cited(
                place, citation
            ):
                said = re.sub(r"\d[\d.]*", "#", wording[citation.start : citation.end])
                wording = wording[: citation.start] + said + wording[citation.end :]
        return key_of(wording)

    @cached_property
    def _wording(self) -> dict[_Place, str]:
        return {
            (number, index): " ".join(words)
            for number, text in enumerate(self._texts)
            for index, words in enumerate(text.words)
        }

    @cached_property
    def _citations(self) -> dict[_Place, list[Citation]]:
        return {place: list(citations_in(wording)) for place, wording in self._wording.items()}

    @cached_property
    def _users(self) -> defaultdict[str, set[_Place]]:
        users = defaultdict(set)
        for place, wording in self._wording.items():
            for root in _roots(wording):
                users[root].add(place)
        return users

    @cached_property
    def _clauses(self) -> defaultdict[tuple[int, str], set[_Place]]:
        clauses = defaultdict(set)
        for number, index in self._wording:
            clause = self._texts[number].document.passages[index].clause
            for each in outer_clauses(clause) if clause else ():
                clauses[number, each].add((number, index))
        return clauses

    @cached_property
    def _schedules(self) -> defaultdict[str, set[_Place]]:
        """Each runs from its heading to the next. A file may have that name and no heading."""
        schedules = defaultdict(set)
        for number, text in enumerate(self._texts):
            named = re.search(SCHEDULE, re.sub(r"[-_]", " ", text.document.name).title())
            label = named[0] if named else ""
            for index in range(len(text.keys)):
                wording = " ".join(text.text(index).split()).lstrip("#* ")
                if (heading := re.match(SCHEDULE, wording)) and title_of(wording):
                    label = heading[0]
                schedules[label.casefold()].add((number, index))
        return schedules


def _roots(text: str) -> set[str]:
    """Four letters make one word of "liable" and "liability"."""
    return {each[:4] for each in stems(text)}
