"""What a playbook holds."""

import hashlib
import json
import re
import unicodedata
from typing import Annotated, Self

from pydantic import AfterValidator, BaseModel, BeforeValidator, ConfigDict, Field, model_validator

from paraph.state.findings import Position, Severity


def _slug(value: str) -> str:
    if not re.fullmatch(r"[a-z0-9]+([-_.][a-z0-9]+)*", value) or len(value) > 80:
        raise ValueError(
            "must be up to 80 lower-case letters, digits and hyphens, as in 'no-resale'"
        )
    return value


def _prose(value: str) -> str:
    """One spelling for each text, so that wrapping a line anew leaves the digest alone."""
    value = unicodedata.normalize("NFC", " ".join(value.split()))
    if any(unicodedata.category(character) in ("Cc", "Cs") for character in value):
        raise ValueError("must not hold control characters")
    return value


def _filled(value: str) -> str:
    if not value:
        raise ValueError("must not be empty")
    return value


Slug = Annotated[str, AfterValidator(_slug)]
Prose = Annotated[str, AfterValidator(_prose)]
FilledProse = Annotated[Prose, AfterValidator(_filled)]
_ANY_CASE = BeforeValidator(lambda value: value.lower() if isinstance(value, str) else value)
_MAY_BE_BLANK = BeforeValidator(lambda value: () if value == "" else value)


class Requirement(BaseModel):
    """One thing that a document may say, and where policy stands on it."""

    model_config = ConfigDict(frozen=True, extra="forbid")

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
    """Wording that states it. Without precedent, passages are found by their likeness to these."""
    suggested_wording: Prose = ""
    """A clause to propose when the requirement is breached or missing."""


class Playbook(BaseModel):
    """A policy for one kind of document."""

    model_config = ConfigDict(frozen=True, extra="forbid")

    name: Slug
    version: FilledProse
    title: FilledProse
    description: Prose = ""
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
