"""Text that is in a file but is not among its terms, and the warnings that say so."""

from paraph.reviews.documents.characters import clean

HIDDEN = "Hidden text"
STRUCK = "Struck-out text"
_SAMPLE = 80


class Omissions:
    def __init__(self) -> None:
        self._pieces: dict[str, list[str]] = {}

    def add(self, kind: str, text: str) -> None:
        self._pieces.setdefault(kind, []).append(text)

    def warnings(self) -> list[str]:
        """Return a warning for each kind. It quotes the text's start, so a person can find it."""
        warnings = []
        for kind, pieces in self._pieces.items():
            text = clean(" ".join(pieces))
            if any(map(str.isalnum, text)):
                sample = text if len(text) <= _SAMPLE else text[:_SAMPLE] + "…"
                warnings.append(f"{kind} was left out and does not count as terms: “{sample}”")
        return warnings
