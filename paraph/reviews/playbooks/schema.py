"""What a playbook holds, and how the facts of a case decide which of its requirements apply."""

import hashlib
import json
import re
import unicodedata
from collections.abc import Iterable, Mapping
from typing import Annotated, Literal, Self

from pydantic import AfterValidator, BeforeValidator, Field, ValidationInfo, model_validator

from paraph.errors import InvalidInput
from paraph.reviews.findings import Frozen, Position, Severity, unless_empty
from paraph.reviews.playbooks.patterns import pattern_of
from paraph.reviews.playbooks.quantities.reading import bound_of

__stored_as__ = "paraph.playbooks.schema"

Language = Literal["english", "dutch", "french", "german", "italian", "portuguese", "spanish"]
_YES_OR_NO = {"true": "yes", "y": "yes", "false": "no", "n": "no"}
_NO_FALLBACK = re.compile(r"(?i)(?:none|no|nil|null|n/?a|not applicable|no fallbacks?|[-–—~])\.?")


def _slug(value: str) -> str:
    if not re.fullmatch(r"[a-z0-9]+([-_.][a-z0-9]+)*", value) or len(value) > 80:
        raise ValueError(
            "must be up to 80 lower-case letters, digits and hyphens, as in 'no-resale'"
        )
    return value


def _prose(value: str) -> str:
    """Normalise spaces and accents, so that wrapping a line anew leaves the digest alone."""
    value = unicodedata.normalize("NFC", " ".join(value.split()))
    if any(unicodedata.category(character) in ("Cc", "Cs") for character in value):
        raise ValueError("must not hold control characters")
    return value


def _filled(value: str) -> str:
    if not value:
        raise ValueError("must not be empty")
    return value


def _phrase(value: str) -> str:
    pattern_of(value)
    return value


def _bound(value: str) -> str:
    return value and bound_of(value).text


def _role(value: str, info: ValidationInfo) -> str:
    # JSON is a review's own copy, which may be from when an approver was any prose.
    if info.mode != "json" and (len(value) > 200 or not value.isprintable()):
        raise ValueError("must be the name of one role, as in 'general-counsel'")
    return value


def _listed(value: object) -> object:
    """A list may be left blank, and one of a single item needs no dash."""
    return ((value,) if value else ()) if isinstance(value, str) else value


Slug = Annotated[str, AfterValidator(_slug)]
Prose = Annotated[str, AfterValidator(_prose)]
FilledProse = Annotated[Prose, AfterValidator(_filled)]
_ANY_CASE = BeforeValidator(lambda value: value.lower() if isinstance(value, str) else value)
_MAY_BE_BLANK = BeforeValidator(lambda value: () if value == "" else value)
_BLANK_IS_NONE = BeforeValidator(lambda value: value or None)
_BLANK_IS_YES = BeforeValidator(lambda value: True if value == "" else value)
Texts = Annotated[tuple[FilledProse, ...], BeforeValidator(_listed)]
Phrases = Annotated[tuple[Annotated[Prose, AfterValidator(_phrase)], ...], BeforeValidator(_listed)]
Conditions = dict[Slug, Annotated[Texts, Field(min_length=1)]]
Bound = Annotated[Prose, AfterValidator(_bound)]
Role = Annotated[Prose, AfterValidator(_role)]


class Fact(Frozen):
    """Something that the document cannot tell, and whoever asks for the review can."""

    id: Slug
    question: FilledProse
    values: Texts = ("yes", "no")

    @model_validator(mode="after")
    def _offers_a_choice(self) -> Self:
        if len({value.casefold() for value in self.values}) < max(2, len(self.values)):
            raise ValueError("needs two or more different 'values', as in [small, large]")
        return self

    def spelling_of(self, given: str) -> str | None:
        """Return the declared value that `given` means, or None."""
        values = {value.casefold(): value for value in self.values}
        given = unicodedata.normalize("NFC", " ".join(given.split())).casefold()
        return values.get(given) or values.get(_YES_OR_NO.get(given, ""))


class Check(Frozen):
    """An exact test, which takes the place of a reviewer: of a phrase, a law or a figure."""

    phrase: Phrases = ()
    """Any one of these states the requirement."""
    governing_law: Texts = ()
    """The places whose law is allowed."""
    about: Phrases = ()
    """The passage that gives the figure holds all of these."""
    at_least: Bound = ""
    at_most: Bound = ""

    @model_validator(mode="after")
    def _tests_one_thing(self) -> Self:
        bounded = bool(self.at_least or self.at_most)
        if bounded != bool(self.about):
            raise ValueError("of a figure needs 'about', and 'at_least' or 'at_most'")
        if bounded + bool(self.phrase) + bool(self.governing_law) != 1:
            raise ValueError("takes one of 'phrase', 'governing_law', or 'about' with a bound")
        bounds = [bound_of(bound) for bound in (self.at_least, self.at_most) if bound]
        if bounds[1:] and not bounds[0].comparable_with(bounds[1]):
            raise ValueError("has 'at_least' and 'at_most' in different units. Give both in one")
        if bounds[1:] and bounds[0].exceeds(bounds[1]):
            raise ValueError("has 'at_least' above 'at_most'. Swap them")
        return self


class Fallback(Frozen):
    """What we can live with where the contract does not meet the preferred position."""

    statement: Prose = ""
    """What the contract must say, in our own words. The other side never sees it."""
    wording: Prose = ""
    """A clause to propose. A contract that has it word for word meets the fallback."""
    check: Annotated[Check | None, _BLANK_IS_NONE] = None
    """An exact test that the contract passes if it meets the fallback."""
    when: Annotated[Conditions, BeforeValidator(lambda value: value or {})] = {}
    """It is on offer only if each of these facts was given, with one of its values here."""
    condition: Prose = ""
    """What else must hold, for whoever accepts it to judge."""
    approver: Role = ""
    """The role that may accept it."""

    @model_validator(mode="before")
    @classmethod
    def _may_be_one_line(cls, given: object) -> object:
        return {"statement": given} if isinstance(given, str) else given

    @model_validator(mode="after")
    def _says_something(self) -> Self:
        if not (self.statement or self.wording):
            raise ValueError("needs a 'statement' of what you can live with, or its 'wording'")
        return self

    @property
    def summary(self) -> str:
        return self.statement or self.wording


class Requirement(Frozen):
    """One thing that a document may say, and where policy stands on it."""

    id: Slug
    title: FilledProse
    statement: FilledProse
    """What reviewers test the document against. It is neutral: `position` takes the side."""
    severity: Annotated[Severity, _ANY_CASE]
    position: Annotated[Position, _ANY_CASE]
    source: Prose = ""
    """The rule or policy that it comes from."""
    guidance: Prose = ""
    """For the person who signs: why it matters and what to look for."""
    examples: Annotated[tuple[FilledProse, ...], _MAY_BE_BLANK] = ()
    """Hints for finding passages where there is no precedent. They may fall short of it."""
    suggested_wording: Prose = ""
    """A clause to propose when the requirement is breached or missing."""
    when: Annotated[Conditions, BeforeValidator(lambda value: value or {})] = {}
    """It applies only if each of these facts has one of its values here, or was not given."""
    check: Annotated[Check | None, _BLANK_IS_NONE] = None
    whose: Prose = unless_empty("")
    """Whose right or duty it means: `ours`, `theirs`, or a party's defined name."""
    fallback: Prose = unless_empty("")
    """A single fallback in words, as a short way to write `fallbacks`."""
    fallbacks: Annotated[tuple[Fallback, ...], BeforeValidator(_listed)] = unless_empty(())
    """What we can live with if it is not met, best first."""
    approver: Role = unless_empty("")
    """The role that may waive it, and that may accept a fallback which names no other."""
    waivable: Annotated[bool, _BLANK_IS_YES] = Field(True, exclude_if=lambda value: value)
    """False if nobody may accept less than the last fallback."""
    comment: Prose = unless_empty("")
    """What a redline tells the other side about the change."""

    @model_validator(mode="after")
    def _has_one_list_of_fallbacks(self) -> Self:
        if self.fallback and self.fallbacks:
            raise ValueError("has both 'fallback' and 'fallbacks'. Put them all under 'fallbacks'")
        if self.position == "optional" and (self.fallbacks or not self.waivable):
            raise ValueError(
                "is optional, so it cannot fail. Give it another 'position', or leave its "
                "'fallbacks' and 'waivable' blank"
            )
        return self

    @property
    def all_fallbacks(self) -> tuple[Fallback, ...]:
        """The fallbacks in order, whichever way they were written."""
        listed = (Fallback(statement=self.fallback),) if self.fallback else self.fallbacks
        # "Fallback: None" says that there is none, and must not be offered as one.
        says_none = len(listed) == 1 and _NO_FALLBACK.fullmatch(listed[0].statement)
        return () if says_none and not (listed[0].wording or listed[0].check) else listed

    def __hash__(self) -> int:
        return hash((self.id, self.statement))  # Pydantic's own would fail on `when`.


class Playbook(Frozen):
    """A policy for one kind of document."""

    name: Slug
    version: FilledProse
    title: FilledProse
    description: Prose = ""
    language: Annotated[Language | None, _ANY_CASE, _BLANK_IS_NONE] = None
    """A document that is plainly in another language is refused."""
    keywords: Phrases = ()
    """Words that documents of this kind are full of. A document with hardly any is refused."""
    facts: Annotated[tuple[Fact, ...], _MAY_BE_BLANK] = ()
    requirements: tuple[Requirement, ...] = Field(min_length=1)

    @model_validator(mode="after")
    def _ids_are_unique(self) -> Self:
        if len({requirement.id for requirement in self.requirements}) < len(self.requirements):
            raise ValueError("two requirements share an id")
        return self

    @property
    def digest(self) -> str:
        """SHA-256 of the content, whatever the file's comments, layout or encoding."""
        # Defaults are left out so that a new optional field changes no stored playbook's digest.
        content = self.model_dump(mode="json", exclude_defaults=True)
        canonical = json.dumps(content, sort_keys=True, separators=(",", ":"))
        return hashlib.sha256(canonical.encode()).hexdigest()


def parse_facts(pairs: Iterable[str]) -> dict[str, str]:
    """Read facts from `NAME=VALUE` texts, as `--fact` takes them."""
    facts: dict[str, str] = {}
    for pair in pairs:
        name, _, value = (part.strip() for part in pair.partition("="))
        if not name or not value:
            raise InvalidInput(f"{pair!r} is not a fact. Write it as NAME=VALUE.")
        if facts.setdefault(name, value) != value:
            raise InvalidInput(f"The fact {name!r} is given two values. Give it once.")
    return facts


def validate_facts(playbook: Playbook, given: Mapping[str, object]) -> dict[str, str]:
    """The facts in the playbook's own spelling and order, fit to store and to hash.

    Any fact may be left out. Raise `InvalidInput` for a fact or a value that is not declared.
    """
    declared = {fact.id: fact for fact in playbook.facts}
    settled: dict[str, str] = {}
    for name, value in given.items():
        if (fact := declared.get(str(name).strip().lower())) is None:
            known = f"Give one of: {', '.join(declared)}." if declared else "It takes none."
            raise InvalidInput(f"The playbook {playbook.name!r} has no fact {name!r}. {known}")
        if (spelt := fact.spelling_of(str(value))) is None:
            raise InvalidInput(
                f"The fact {fact.id!r} cannot be {value!r}. Give one of: {', '.join(fact.values)}."
            )
        if settled.setdefault(fact.id, spelt) != spelt:
            raise InvalidInput(f"The fact {fact.id!r} is given two values. Give it once.")
    return {name: settled[name] for name in declared if name in settled}


def why_not_applicable(requirement: Requirement, facts: Mapping[str, str]) -> str | None:
    """The rationale of a `not_applicable` finding, or None if the requirement applies.

    `facts` come from `validate_facts`. A fact that was not given excuses no requirement.
    """
    for name, values in requirement.when.items():
        if name in facts and facts[name].casefold() not in map(str.casefold, values):
            return (
                f"It applies only when {name} is {' or '.join(values)}, "
                f"and that was given as {facts[name]}."
            )
    return None
