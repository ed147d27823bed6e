"""Gather what OCR made of a document's pages: lines, misgivings, unread pages and warnings."""

from dataclasses import replace
from typing import TYPE_CHECKING

from paraph.reviews.documents.extraction import (
    STRUCK,
    Extraction,
    Misgiving,
    Omissions,
    RecognisedLine,
)

if TYPE_CHECKING:
    from paraph.reviews.documents.ocr.placing import Sheet


def name_pages(pages: list[int]) -> str:
    """'Page 3', or 'Pages 1, 4-6'."""
    runs: list[list[int]] = []
    for page in pages:
        if runs and page == runs[-1][-1] + 1:
            runs[-1].append(page)
        else:
            runs.append([page])
    listed = ", ".join(f"{run[0]}-{run[-1]}" if len(run) > 1 else str(run[0]) for run in runs)
    return f"Page{'s' if len(pages) > 1 else ''} {listed}"


class Account:
    def __init__(self) -> None:
        self.unread: dict[int, str] = {}
        """For each page that was not read, the cause and the next step."""
        self.lines: list[RecognisedLine] = []
        self.misgivings: list[Misgiving] = []
        self.omissions = Omissions()

    def take(self, page: int, sheet: "Sheet") -> None:
        self.lines += sheet.lines
        self.misgivings += [replace(each, page=page) for each in sheet.misgivings]
        self.omissions.add(STRUCK, " ".join(sheet.struck))
        if sheet.unread:
            self.unread[page] = sheet.unread

    def refusal(self) -> str:
        """The message for a file of which nothing could be read."""
        return f"has no readable text: {next(iter(self.unread.values()))}."

    def write(self, extraction: Extraction) -> Extraction:
        """Add this account to the extraction, and return it."""
        warnings = []
        for cause in dict.fromkeys(self.unread.values()):
            pages = name_pages([page for page, why in self.unread.items() if why == cause])
            warnings.append(f"{pages} could not be read, so nothing counts as absent: {cause}.")
        if recognised := sorted({line.page for line in self.lines if line.page}):
            warnings.append(
                f"{name_pages(recognised)}: text was recognised by OCR, and may have mistakes."
            )
        extraction.warnings[:0] = warnings + self.omissions.warnings()
        extraction.unread_pages = sorted({*extraction.unread_pages, *self.unread})
        extraction.recognised += self.lines
        extraction.misgivings += self.misgivings
        return extraction
