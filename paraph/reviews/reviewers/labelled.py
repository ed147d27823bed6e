"""Labelled documents: the JSON Lines format that `paraph learn` and `paraph eval` read."""

import gzip
import json
import zlib
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from pydantic import BaseModel, StrictInt, ValidationError

from paraph.decoding import decode
from paraph.errors import InvalidInput, NotFound
from paraph.reviews.documents.reading import from_text
from paraph.reviews.documents.types import Document
from paraph.reviews.findings import Frozen, Reading
from paraph.reviews.playbooks.schema import Playbook

_MAX_LINE_BYTES = 50_000_000
_SHAPE = 'Write each document on one line, as {"name": ..., "text": ..., "labels": {...}}'


class Label(Frozen):
    reading: Reading
    evidence: tuple[tuple[StrictInt, StrictInt], ...] = ()
    """Character offsets into the text."""

    def covers(self, start: int, end: int) -> bool:
        """Whether a span and some evidence share at least half of the shorter of the two."""
        return any(
            2 * (min(end, stop) - max(start, begin)) >= min(end - start, stop - begin)
            for begin, stop in self.evidence
        )


@dataclass(frozen=True)
class Labelled:
    document: Document
    labels: Mapping[str, Label]
    """The labels by requirement id. A requirement with none was not judged; it is not `absent`."""


class _LabelledLine(BaseModel):
    name: str
    text: str
    labels: dict[str, Label]


def read_labelled(path: Path, playbook: Playbook) -> list[Labelled]:
    """Read a file, gzipped or not, that labels at least one of the playbook's requirements."""
    examples = []
    for number, line in enumerate(_lines(path), start=1):
        if line.strip():
            try:
                examples.append(_parse(line))
            except InvalidInput as error:
                raise InvalidInput(f"{path}, line {number}: {error}.") from None
    if not examples:
        raise InvalidInput(f"{path} holds no documents. {_SHAPE}.")
    if not any(r.id in example.labels for example in examples for r in playbook.requirements):
        raise InvalidInput(
            f"{path} labels none of the requirements of the playbook {playbook.name!r}. "
            "Name the playbook that it was labelled for with --playbook."
        )
    return examples


def _lines(path: Path) -> Iterator[bytes]:
    try:
        with path.open("rb") as raw:
            file = gzip.GzipFile(fileobj=raw) if raw.peek(2).startswith(b"\x1f\x8b") else raw
            while line := file.readline(_MAX_LINE_BYTES):
                yield line
    except FileNotFoundError:
        raise NotFound(f"There is no file {path}. Check the path.") from None
    except (gzip.BadGzipFile, EOFError, zlib.error):
        raise InvalidInput(f"{path} is cut short or damaged. Copy or compress it again.") from None
    except OSError as error:
        raise InvalidInput(f"Cannot read {path}: {error.strerror}. Check the path.") from None


def _parse(line: bytes) -> Labelled:
    if len(line) >= _MAX_LINE_BYTES:
        raise InvalidInput(f"the line is over 50 MB. {_SHAPE}")
    try:
        text, code_page = decode(line)
        if code_page:  # Under a wrong guess, the offsets of the evidence would be wrong too.
            raise UnicodeError
        parsed = _LabelledLine.model_validate(json.loads(text, object_pairs_hook=_without_repeats))
    except UnicodeError:
        raise InvalidInput("this is not UTF-8 text. Save the file as UTF-8") from None
    except ValidationError as error:
        fault = error.errors()[0]
        if not fault["loc"]:
            raise InvalidInput(f"this is not a document. {_SHAPE}") from None
        field = ".".join(map(str, fault["loc"]))
        raise InvalidInput(f"{field!r} is wrong ({fault['msg']}). Correct it") from None
    except (ValueError, RecursionError):
        raise InvalidInput(f"this is not valid JSON. {_SHAPE}") from None
    for name, label in parsed.labels.items():
        for start, end in label.evidence:
            if not 0 <= start < end <= len(parsed.text):
                raise InvalidInput(
                    f"the evidence [{start}, {end}] of {name!r} is no span of the text, which has "
                    f"{len(parsed.text)} characters. Give [start, end] in characters"
                )
    document = from_text(parsed.text, parsed.name)
    if not document.passages:
        raise InvalidInput("'text' holds no words. Add the document's text, or remove the line")
    judged = {name: label for name, label in parsed.labels.items() if label.reading != "unknown"}
    return Labelled(document, judged)


def _without_repeats(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    result: dict[str, Any] = {}
    for key, value in pairs:
        if key in result:
            raise InvalidInput(f"{key!r} is given twice. Remove one")
        result[key] = value
    return result
