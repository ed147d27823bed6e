"""The check of a figure: a period, a sum of money, a percentage, a count or a multiple of fees."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import cached_property

from paraph.reviews.contract.citations import headings_over
from paraph.reviews.contract.outline import title_of
from paraph.reviews.documents.types import Document
from paraph.reviews.findings import Assessment, Doubt
from paraph.reviews.playbooks.checks.hedges import DISCLAIMER, LIFTS, taken_back
from paraph.reviews.playbooks.checks.indirect import lifted_elsewhere, spelt_out
from paraph.reviews.playbooks.checks.narrowing import doubt_about_scope, narrowed_by
from paraph.reviews.playbooks.checks.placement import Figure
from paraph.reviews.playbooks.checks.qualifiers import caveat_to, settles_a_choice
from paraph.reviews.playbooks.checks.relevance import misfit_of
from paraph.reviews.playbooks.checks.sentences import following, sentences_of
from paraph.reviews.playbooks.checks.subject import Subject
from paraph.reviews.playbooks.checks.terms import UNTICKED, Term, assess_terms, assessed, either
from paraph.reviews.playbooks.checks.vocabulary import doubt_about_figure
from paraph.reviews.playbooks.checks.whose import other_party
from paraph.reviews.playbooks.quantities.fees import fees_in, in_months
from paraph.reviews.playbooks.quantities.money import DOLLAR, dollar_of
from paraph.reviews.playbooks.quantities.reading import bound_of, quantities_in, rate_in
from paraph.reviews.playbooks.quantities.types import Quantity

_MOST_FIGURES = 12
_NOUNS = {"money": "amount", "count": "number", "fees": "amount"}
_OTHER_UNIT = {
    "money": "it is not plainly in the playbook's currency, and currencies are never converted",
    "percentage": "it is not plain that it is for the same period as the playbook's rate",
    "fees": "it is not plain how many months' fees that is",
}
_OTHER_KIND = "a sum of money cannot be compared with a multiple of fees"
_OTHER_WORDS = Doubt(
    check="wording",
    reason="The passage does not use the playbook's own words for the subject. It was chosen by "
    "words of like meaning, or by what comes before it, so check that it is on the subject.",
)
_NO_RATE = Doubt(
    check="wording",
    reason="The document gives a monthly rate, and the playbook does not say whether its own "
    "percentage is for a month or a year.",
)
_CAPS = re.compile(
    r"(?i)\bliabilit(?:y|ies)\b(?! insur| cover)[^;]{0,200}?\b(?:exceed|limited to|capped)\b"
)
_REFERS_BACK = re.compile(
    r"(?i)(?:such|this|these|that|it|they|the (?:policy|limit|notice|rate))\b"
)


def check_figures(document: Document, subject: Subject, others: Sequence[Document]) -> Assessment:
    return _FigureCheck(document, subject, others).assess()


class _FigureCheck:
    def __init__(self, document: Document, subject: Subject, others: Sequence[Document]) -> None:
        self.document, self.subject, self.documents = document, subject, (document, *others)
        self.sentences = sentences_of(document)
        self.kind = "fees" if subject.counts_fees else subject.bounds[0].kind

    def assess(self) -> Assessment:
        check = self.subject.check
        sides = {"at least": check.at_least, "at most": check.at_most}
        wanted = " and ".join(f"{side} {bound}" for side, bound in sides.items() if bound)
        noun = _NOUNS.get(self.kind, self.kind)
        exact = [at for at, each in enumerate(self.sentences) if self.subject.is_in(each.text)]
        loose = sorted({*filter(self._is_loosely_about, range(len(self.sentences)))} - {*exact})
        if terms := self._all_terms(exact, loose):
            return assess_terms(terms, noun, wanted)
        if exact or loose:
            # The figure may be on a cover page, or be only "promptly".
            cause = f"these passages are on the subject but give no {noun}. It should be {wanted}"
            return assessed("unknown", cause, [self.sentences[at].quote for at in exact + loose])
        topics = " together with ".join(either([words]) for words in check.about)
        return assessed("absent", f"no passage holds {topics}")

    def _all_terms(self, exact: Sequence[int], loose: Sequence[int]) -> list[Term]:
        terms = [term for at in exact for term in self._terms(at)]
        terms += [term for at in loose for term in self._terms(at) if not (term.stray and terms)]
        deciding = {term.quote for term in terms if not term.caveat}
        if deciding and not self.subject.forbidden:
            # A stray figure in another sentence may overturn a pass, but does not excuse a breach.
            terms = [t for t in terms if not (t.stray and t.allowed and t.quote not in deciding)]
        return [*terms, *self._exemptions(exact)] if terms else []

    def _is_loosely_about(self, position: int) -> bool:
        """Look for the subject in words of like meaning, a heading, or the sentence before."""
        sentence, subject = self.sentences[position], self.subject
        if subject.is_loosely_in(sentence.text) or (subject.is_cap and _CAPS.search(sentence.text)):
            return True
        around = headings_over(self.document, sentence.index)[:1]
        if position:
            earlier = self.sentences[position - 1].own
            linked = _REFERS_BACK.match(sentence.own) or subject.is_touched_by(sentence.own)
            if title_of(earlier) or (linked and not sentence.opens_paragraph):
                around.append(earlier)
        return bool(around) and subject.is_loosely_in(" ".join((*around, sentence.text)))

    def _read(self, text: str) -> list[Quantity]:
        bound = self.subject.bounds[0]
        found = quantities_in(text, bound.unit if bound.kind == "count" else "")
        if self.kind == "fees" or (self.kind == "money" and self.subject.is_cap):
            # A cap in money and a cap in fees limit each other, so each kind is read for both.
            found = [*fees_in(text, found), *found]
            return [each for each in found if each.kind in (self.kind, "fees", "money")]
        return [each for each in found if each.kind == self.kind]

    def _terms(self, position: int) -> Iterator[Term]:
        sentence = self.sentences[position]
        text, references = spelt_out(sentence, self.documents, self._read)
        figures = [Figure(each, text) for each in self._read(text)]
        if not references:  # A lead-in's own figures are read once, in the lead-in.
            inherited = self.subject.is_in(sentence.lead_in)
            figures = [
                f for f in figures if not inherited or f.quantity.end > len(sentence.lead_in)
            ]
        if len(figures) > _MOST_FIGURES:
            caveat = "its sentence has too many figures to tell apart"
            yield Term(figures[0].quantity.text, None, sentence.quote, caveat)
            return
        terms = [self._term(position, figure) for figure in figures]
        for term, figure in zip(terms, figures, strict=True):
            if not term.caveat and settles_a_choice(figure, self.subject, term.allowed):
                pairs = zip(terms, figures, strict=True)
                terms = [term, *(each for each, other in pairs if other.span != figure.span)]
                break
        doubts = () if self.subject.is_in(text) else (_OTHER_WORDS,)
        for term in terms:
            yield replace(term, references=references, doubts=(*doubts, *term.doubts))

    def _term(self, position: int, figure: Figure) -> Term:
        sentence, subject = self.sentences[position], self.subject
        quantity = self._in_currency(figure.quantity)
        allowed = self._allows(quantity)
        term = Term(quantity.text, allowed, sentence.quote)
        if option := sentence.unticked_at(figure.sentence, quantity.start):
            return replace(term, caveat=option, aside=option == UNTICKED)
        misfit = other_party(self.document, sentence.index, figure, subject)
        if misfit := misfit or misfit_of(figure, subject):
            return replace(term, caveat=misfit.reason, aside=misfit.certain, stray=True)
        caveat = (
            self._other_unit(quantity, figure.sentence, allowed)
            or caveat_to(figure, subject, allowed)
            or self._taken_back(position, figure)
        )
        if caveat or allowed is None or allowed == subject.forbidden:
            return replace(term, caveat=caveat)
        is_monthly = quantity.kind == "percentage" and quantity.unit == "month"
        later = self._rest_of_clause(position)
        doubts = (
            doubt_about_scope(figure, subject, later) or self._lower_cap(later),
            doubt_about_figure(self.document, figure, subject),
            _NO_RATE if is_monthly and not self._rate and self._is_a_charge else None,
        )
        return replace(term, doubts=tuple(filter(None, doubts)))

    def _rest_of_clause(self, position: int) -> list[str]:
        clause = self.sentences[position].quote.clause
        later = following(self.sentences, position)
        return [each.own for each in later if each.quote.clause == clause]

    def _lower_cap(self, later: Sequence[str]) -> Doubt | None:
        """Find a second cap that does not name the subject, as "It is never more than $500"."""
        for text in later if self.subject.is_cap else ():
            for each in () if self.subject.is_loosely_in(text) else self._read(text):
                if self._allows(self._in_currency(each)) in (None, self.subject.forbidden):
                    return narrowed_by(each.text)
        return None

    def _in_currency(self, quantity: Quantity) -> Quantity:
        return replace(quantity, unit=self._dollar) if quantity.unit == DOLLAR else quantity

    def _other_unit(self, quantity: Quantity, sentence: str, allowed: bool | None) -> str:
        if not all(quantity.comparable_with(bound) for bound in self._bounds(quantity) if bound):
            return _OTHER_UNIT.get(self.kind if self.kind == quantity.kind else "", _OTHER_KIND)
        converted = quantity.kind == "percentage" and self._rate not in ("", quantity.unit)
        if converted and allowed and "compound" in sentence.lower():
            return "it is compounded, so it cannot be turned into the playbook's rate"
        return ""

    def _taken_back(self, position: int, figure: Figure) -> str:
        later = figure.sentence[figure.reach[1] :].split(";")
        later += [each.own for each in following(self.sentences, position)]
        if self.subject.is_cap and not self.subject.check.at_most:
            # Where a cap does not apply there is no cap, and so not a lower one.
            return taken_back(text for text in later if not LIFTS.search(text))
        return taken_back(later) or lifted_elsewhere(self.document, self.sentences[position])

    def _allows(self, quantity: Quantity) -> bool | None:
        least, most = self._bounds(quantity)
        faults = {
            quantity.exceeds(most) if most else False,
            least.exceeds(quantity) if least else False,
        }
        if True in faults:
            return False
        return None if None in faults else True

    def _bounds(self, quantity: Quantity) -> list[Quantity | None]:
        check = self.subject.check
        return [
            self._bound(text, quantity) if text else None
            for text in (check.at_least, check.at_most)
        ]

    def _bound(self, text: str, quantity: Quantity) -> Quantity:
        """Complete a bound with what is implied: months of fees, or the period of a rate."""
        bound = bound_of(text)
        if self.kind == "fees" and bound.kind == "period":
            return replace(bound, kind="fees", amounts=in_months(bound), unit="month")
        if bound.kind == "percentage" and not bound.unit:
            if not self._is_a_charge:
                return replace(bound, unit=quantity.unit)
            usual = quantity.unit if quantity.unit in ("month", "year") else ""
            return replace(bound, unit=self._rate or usual)
        return bound

    @cached_property
    def _rate(self) -> str:
        """The period of the playbook's percentage, from the bound or else from the statement."""
        said = (each for each in quantities_in(self.subject.statement) if each.kind == "percentage")
        implied = rate_in(self.subject.statement) if "interest" in self.subject.statement else ""
        return self.subject.bounds[0].unit or next((each.unit for each in said), implied)

    @property
    def _is_a_charge(self) -> bool:
        """Whether a percentage adds up over time, as interest does and availability does not."""
        return bool(self.subject.check.at_most)

    @cached_property
    def _dollar(self) -> str:
        return dollar_of(*(document.text for document in self.documents))

    def _exemptions(self, about: Sequence[int]) -> Iterator[Term]:
        """Find sentences on the subject that excuse a party, and so overturn a figure elsewhere."""
        for sentence in (self.sentences[at] for at in about):
            if (found := DISCLAIMER.search(sentence.text)) and not self._read(sentence.text):
                yield Term(found[0], False, sentence.quote, "that may excuse it in some cases")
