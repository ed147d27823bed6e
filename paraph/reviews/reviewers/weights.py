"""The built-in reviewer's weights, the file that holds them, and what they cover of a playbook.

The file is a zip of plain arrays and one JSON page. It holds no code and no contract text.
"""

import io
import zipfile
import zlib
from collections.abc import Iterator, Mapping
from functools import cache
from pathlib import Path
from typing import Literal, Self

import numpy as np
from pydantic import BaseModel, FiniteFloat, NonNegativeInt

from paraph.errors import InvalidInput, NotFound
from paraph.reviews.playbooks.schema import Playbook, Requirement
from paraph.reviews.reviewers import features
from paraph.reviews.reviewers.precedent import (
    FINDERS,
    READERS,
    READINGS,
    SIGNALS,
    FittedPrecedent,
    meaning_of,
)
from paraph.state.codec import digest

MAX_BYTES = 200_000_000
_SHIPPED = Path(__file__).parent / "shipped"
_INDEX = "index.json"

ById = Mapping[str, FittedPrecedent]

Method = Literal["exact check", "precedent", "passages only"]


class _Entry(BaseModel):
    meaning: str
    credit: str
    counts: tuple[NonNegativeInt, NonNegativeInt, NonNegativeInt]
    steps: list[FiniteFloat]
    """Weights are stored as one byte each: a multiple of their column's step."""
    biases: list[FiniteFloat]
    blend: list[list[FiniteFloat]]
    denial: dict[int, FiniteFloat]
    finds_only: bool = False


class _Index(BaseModel):
    features: int
    requirements: dict[str, _Entry]
    finders: dict[str, _Entry] = {}


class Weights:
    """Precedent by requirement id. It is always read from its bytes, so they are its identity.

    `precedents` give readings. `finders` only choose passages, and take priority for that.
    """

    def __init__(self, data: bytes, origin: str = "The weights file") -> None:
        try:
            with zipfile.ZipFile(io.BytesIO(data)) as archive:
                if sum(member.file_size for member in archive.infolist()) > MAX_BYTES:
                    raise ValueError("too large")
                index = _Index.model_validate_json(archive.read(_INDEX))
                if index.features != features.VERSION:
                    raise InvalidInput(
                        f"{origin} was fitted by another version of Paraph. "
                        "Fit it again with `paraph learn`."
                    )
                self.precedents: ById = {
                    name: _unpack(entry, archive.read(f"{name}.bin"))
                    for name, entry in index.requirements.items()
                }
                self.finders: ById = {
                    name: _unpack(entry, archive.read(f"finders/{name}.bin"))
                    for name, entry in index.finders.items()
                }
        except (zipfile.BadZipFile, zlib.error, EOFError, KeyError, ValueError, RuntimeError):
            raise InvalidInput(
                f"{origin} is damaged or does not hold weights. Make one with `paraph learn`."
            ) from None
        self._data = data
        self.digest = digest(data)

    @classmethod
    def of(cls, precedents: ById, finders: ById | None = None) -> Self:
        index, members = _Index(features=features.VERSION, requirements={}), {}
        for name, precedent in sorted(precedents.items()):
            index.requirements[name], members[f"{name}.bin"] = _pack(precedent)
        for name, finder in sorted((finders or {}).items()):
            index.finders[name], members[f"finders/{name}.bin"] = _pack(finder)
        members = {_INDEX: index.model_dump_json(exclude_defaults=True).encode()} | members
        buffer = io.BytesIO()
        with zipfile.ZipFile(buffer, "w") as archive:
            for name, content in members.items():
                # A bare ZipInfo has a fixed date, so the same fit gives the same bytes.
                archive.writestr(zipfile.ZipInfo(name), content, zipfile.ZIP_DEFLATED)
        return cls(buffer.getvalue())

    @classmethod
    def load(cls, path: Path | str) -> Self:
        try:
            with Path(path).open("rb") as file:
                return cls(file.read(MAX_BYTES), str(path))
        except FileNotFoundError:
            raise NotFound(
                f"There is no weights file {path}. Check the path, or make one with `paraph learn`."
            ) from None
        except OSError as error:
            raise InvalidInput(
                f"Cannot read {path}: {error.strerror}. Give a file that `paraph learn` wrote."
            ) from None

    def to_bytes(self) -> bytes:
        return self._data

    def precedent_for(self, requirement: Requirement) -> FittedPrecedent | None:
        """Return the fit for a requirement, if both its id and its statement are as fitted."""
        return _fitted_for(requirement, self.precedents)

    def finder_for(self, requirement: Requirement) -> FittedPrecedent | None:
        return _fitted_for(requirement, self.finders)

    def over_shipped(self, playbook: Playbook) -> "Weights":
        """Add the shipped precedent for each requirement that these weights do not read."""
        shipped = shipped_weights(playbook)
        precedents, finders = {}, {}
        for each in playbook.requirements:
            if precedent := self.precedent_for(each) or shipped.precedent_for(each):
                precedents[each.id] = precedent
            if finder := self.finder_for(each):
                finders[each.id] = finder
        own = finders or any(map(self.precedent_for, playbook.requirements))
        return Weights.of(precedents, finders) if own else shipped


def _fitted_for(requirement: Requirement, among: ById) -> FittedPrecedent | None:
    precedent = among.get(requirement.id)
    return precedent if precedent and precedent.meaning == meaning_of(requirement) else None


def holds_weights(path: Path) -> bool:
    """Whether a file was written by `paraph learn`, of any version."""
    try:
        with zipfile.ZipFile(path) as archive:
            return _INDEX in archive.namelist()
    except (OSError, zipfile.BadZipFile):
        return False


def shipped_weights(playbook: Playbook) -> Weights:
    """Return the shipped precedent for those of the playbook's requirements that have any."""
    requirements = playbook.requirements
    files = [each for each in shipped_files() if any(map(each.precedent_for, requirements))]
    # Use a whole file where one will do, so that playbooks which share it store it once.
    if len(files) == 1:
        return files[0]
    found = ((r.id, weights.precedent_for(r)) for weights in files for r in requirements)
    return Weights.of({name: precedent for name, precedent in found if precedent})


@cache
def shipped_files() -> list[Weights]:
    return [Weights.load(path) for path in sorted(_SHIPPED.glob("*.weights"))]


def _pack(precedent: FittedPrecedent) -> tuple[_Entry, bytes]:
    steps = np.abs(precedent.weights).max(axis=0, initial=1e-6) / 127
    multiples = np.rint(precedent.weights / steps).astype(np.int8)
    entry = _Entry(
        meaning=precedent.meaning,
        credit=precedent.credit,
        counts=precedent.counts,
        steps=steps.round(10).tolist(),
        biases=precedent.biases.round(5).tolist(),
        blend=precedent.blend.round(5).tolist(),
        denial={cue: round(odds, 2) for cue, odds in sorted(precedent.denial.items())},
        finds_only=precedent.finds_only,
    )
    return entry, precedent.hashes.astype("<u4").tobytes() + multiples.T.tobytes()


def _unpack(entry: _Entry, arrays: bytes) -> FittedPrecedent:
    models = FINDERS + READERS
    count = len(arrays) // (4 + models)
    multiples = np.frombuffer(arrays[4 * count :], np.int8).reshape(models, count).T
    return FittedPrecedent(
        meaning=entry.meaning,
        credit=entry.credit,
        counts=entry.counts,
        hashes=np.frombuffer(arrays[: 4 * count], "<u4"),
        weights=multiples * np.reshape(entry.steps, models),
        biases=np.reshape(entry.biases, models),
        blend=np.reshape(entry.blend, (len(READINGS), SIGNALS + 1)),
        denial=entry.denial,
        finds_only=entry.finds_only,
    )


def method_for(requirement: Requirement, weights: Weights) -> Method:
    if requirement.check:
        return "exact check"
    return "precedent" if weights.precedent_for(requirement) else "passages only"


def advice_on(playbook: Playbook, weights: Weights) -> Iterator[str]:
    """Yield advice on what a playbook may do, but seldom means to."""
    shipped = {name for weights in shipped_files() for name in weights.precedents}
    for each in playbook.requirements:
        for place in each.check.governing_law if each.check else ():
            if place.startswith(("“", "‘")):
                yield f"In {each.id!r}, no law will match {place}. Remove the curly quotes."
        for number, fallback in enumerate(each.all_fallbacks, 1):
            if not fallback.check:
                yield (
                    f"Fallback {number} of {each.id!r} has no check, so a person says whether a "
                    "contract meets it, unless the contract has its very wording."
                )
        if method_for(each, weights) != "passages only":
            continue
        if each.id in shipped:
            yield (
                f"{each.id!r} has the id of a built-in requirement but another statement, so it "
                "has no precedent. To use that, restore the statement and reword the title."
            )
        elif not each.examples:
            yield f"{each.id!r} has no examples. Add two or three, to find its passages more often."
    used = {name for requirement in playbook.requirements for name in requirement.when}
    used |= {name for each in playbook.requirements for it in each.fallbacks for name in it.when}
    for fact in playbook.facts:
        if fact.id not in used:
            yield f"The fact {fact.id!r} decides nothing. Name it in a requirement's 'when'."
