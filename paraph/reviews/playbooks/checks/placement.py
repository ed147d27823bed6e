"""A figure in its place: the statement that holds it, and the words on each side."""

import re
from dataclasses import dataclass
from functools import cached_property

from paraph.reviews.playbooks.checks.hedges import words
from paraph.reviews.playbooks.checks.subject import ACTS
from paraph.reviews.playbooks.quantities.types import Quantity

AUXILIARY = r"(?:shall|will|must|may|can|should|is|are|has|have|agrees?|undertakes?)"
_FINITE_VERB = words(rf"{AUXILIARY}|renews|bears?|accrues?")
_ANY_ACT = "|".join(act.pattern for act in ACTS.values())
_JOINT = re.compile(
    r";|,? (?:after|failing) which |,? \b(?:and|but|while|whereas|then) (?:then |thereafter "
    r"|also )?(?:\(\w{1,4}\) )?"
    rf"(?=(?:(?!that |which |who |in |within )[\w’'-]+ ){{0,5}}{AUXILIARY}\b"
    rf"|(?:\w+ly |to )?(?:{_ANY_ACT}|send|provide|give|deliver|submit|begin|start|take|complete"
    r"|make|use)"
    r" (?!of |period|or |and ))",
    re.IGNORECASE,
)
_AHEAD = re.compile(
    r"(?:['’]s?)?\)?(?: \([^()]{1,40}\))?(?: of)?(?: (?:written|advance|prior|previous|express))*"
    r" (?:before(?:hand)?|prior|in advance|ahead|preceding|notice|notification)\b",
    re.IGNORECASE,
)
_NOTICE_OF = re.compile(r"(?i)\bnotice(?: period)?(?: of| is|:| shall be) (?:[a-z]+ ){0,3}$")
_VERB_AFTER = re.compile(
    rf"(?i)\b(?:{AUXILIARY}|be|been|(?:entitled|required|right|obliged|efforts|able) to|unless)"
    r"(?:,[^,;]{1,80},)?:?(?: (?:not|never|also|then|be|been|to|\w+ly(?<!supply)(?<!reply)))*"
    r" (?=(?P<verb>[a-z]+)\b(?: (?:or|and) (?P<second>[a-z]+))?)"
)
_NOT_A_VERB = words(
    r"an?|the|no|in|at|on|of|for|within|up|either|any|each|as|\w+ing|\w{4,}ly|aware|entitled"
    r"|required|able"
    rf"|obliged|and|or|that|one|its|their|net|subject|written|notice|{AUXILIARY}"
)


@dataclass(frozen=True)
class Figure:
    quantity: Quantity
    sentence: str

    @cached_property
    def span(self) -> tuple[int, int]:
        """The statement that holds the figure. A sentence may join several with "and" or ";"."""
        start = 0
        for joint in _JOINT.finditer(self.sentence):
            # The "and" of "Fees and charges are due" comes before any verb.
            if joint[0] != ";" and not _FINITE_VERB.search(self.sentence, start, joint.start()):
                continue
            if joint.start() >= self.quantity.end:
                return start, joint.start()
            if joint.end() <= self.quantity.start:
                start = joint.end()
        return start, len(self.sentence)

    @cached_property
    def reach(self) -> tuple[int, int]:
        """The stretch between semicolons, in which a condition or an exception may bear on it."""
        end = self.sentence.find(";", self.quantity.end)
        start = self.sentence.rfind(";", 0, self.quantity.start) + 1
        return start, len(self.sentence) if end < 0 else end

    @property
    def is_alone(self) -> bool:
        """Whether its statement is the whole sentence."""
        return self.span == (0, len(self.sentence))

    @property
    def statement(self) -> str:
        return self.sentence[slice(*self.span)]

    @property
    def before(self) -> str:
        return self.sentence[self.span[0] : self.quantity.start]

    @property
    def after(self) -> str:
        return self.sentence[self.quantity.end : self.span[1]]

    @property
    def is_notice(self) -> bool:
        """Whether it is a period that runs up to an event, as in "30 days before renewal"."""
        ahead = _AHEAD.match(self.after) or _NOTICE_OF.search(self.before[-60:])
        return self.quantity.kind == "period" and bool(ahead)

    @property
    def verbs(self) -> list[str]:
        """The verb that it belongs to: the last before it, or else the first after it.

        There are two in "return or delete", and none in a form's "Payment: 30 days".
        """
        if participle := re.search(r"\b([a-z]{3,}ed) (?:within|in|for|after) $", self.before[-40:]):
            return [participle[1]]
        if earlier := _verbs_in(self.before):
            return earlier[-1]
        opening = re.match(r"(?:\w+ly |to )?([a-z]+) ", self.statement) if self.span[0] else None
        if opening and not _NOT_A_VERB.fullmatch(opening[1]):
            return [opening[1]]
        fronted = "," in self.after and not _FINITE_VERB.search(self.before)
        later = _verbs_in(self.after) if fronted or len(self.before.split()) < 5 else []
        return later[0] if later else []


def _verbs_in(text: str) -> list[list[str]]:
    return [
        [verb for verb in found.group("verb", "second") if verb]
        for found in _VERB_AFTER.finditer(text)
        if not _NOT_A_VERB.fullmatch(found["verb"])
    ]
