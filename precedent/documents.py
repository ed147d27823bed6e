"""The model-written documents in documents/, which are labelled line by line.

A line may end in ` ## ` and tags: `+id` states a requirement, `-id` contradicts it, and `~id` falls
short of it.
"""

from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path

from paraph.reviews.documents.reading import from_text
from paraph.reviews.documents.types import Document
from paraph.reviews.playbooks.schema import Playbook
from paraph.reviews.reviewers.labelled import Label, Labelled

_KINDS = {"+": "stating", "-": "contradicting", "~": "falling-short"}


@dataclass(frozen=True)
class Tagged:
    document: Document
    lines: Mapping[str, Mapping[tuple[int, int], str]]
    """By requirement, the kind of each line that bears on it, under the line's start and end."""

    def labelled(self) -> Labelled:
        """Label it for a finder, to which a line that contradicts is as relevant as any."""
        labels = {
            name: Label(reading="stated" if kinds else "absent", evidence=tuple(kinds))
            for name, kinds in self.lines.items()
        }
        return Labelled(self.document, labels)


def documents_of(playbook: Playbook) -> list[Tagged]:
    paths = (Path(__file__).parent / "documents").glob(f"{playbook.name}-*.txt")
    return [_tagged(path, playbook) for path in sorted(paths)]


def _tagged(path: Path, playbook: Playbook) -> Tagged:
    text = ""
    lines: dict[str, dict[tuple[int, int], str]] = {each.id: {} for each in playbook.requirements}
    for line in path.read_text(encoding="utf-8").splitlines():
        words, _, tags = line.partition(" ## ")
        for tag in tags.split():
            lines[tag[1:]][len(text), len(text) + len(words)] = _KINDS[tag[0]]
        text += f"{words}\n\n"
    return Tagged(from_text(text, path.name), lines)
