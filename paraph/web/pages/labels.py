"""The box in which a person names a label, to filter a list by it."""

from dataclasses import dataclass, field

from paraph.errors import InvalidInput
from paraph.runs.labels import checked_labels
from paraph.state.text import one_line


def labels_in(typed: str) -> dict[str, str]:
    """Read `NAME=VALUE`, with any spaces around either part. A blank box filters nothing."""
    if not typed.strip():
        return {}
    name, _, value = (part.strip() for part in typed.partition("="))
    if not (name and value):
        raise InvalidInput(
            f"“{one_line(typed, 60)}” is not a label. "
            "Write its name and its value, as in customer=C-104."
        )
    return checked_labels({name: value})


@dataclass(frozen=True)
class LabelFilter:
    """What is in the box, for a list that shows a mistake beside it and keeps what was typed."""

    labels: dict[str, str] = field(default_factory=dict)
    error: InvalidInput | None = None

    @classmethod
    def of(cls, typed: str) -> "LabelFilter":
        try:
            return cls(labels_in(typed))
        except InvalidInput as error:
            return cls(error=error)
