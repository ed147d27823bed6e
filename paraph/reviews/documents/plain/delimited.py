"""A questionnaire or a schedule saved from a spreadsheet as CSV."""

import csv
import io
import re
from collections import Counter

from paraph.reviews.documents import limits
from paraph.reviews.documents.answers import is_mark, word_answer
from paraph.reviews.documents.cells import upright
from paraph.reviews.documents.characters import clean
from paraph.reviews.documents.extraction import Extraction, Unreadable
from paraph.reviews.documents.flow import paragraphs, typed_lines
from paraph.reviews.documents.tables import table_paragraphs

_DECLARED = re.compile(r'"?sep=(.)"?[,;]*\n', re.IGNORECASE)
_SAMPLE = 50_000


def looks_delimited(text: str) -> bool:
    """Whether a file with another extension is a spreadsheet's rows, with answers in them."""
    if _DECLARED.match(text):
        return True
    rows = [[cell.strip() for cell in row] for row in _sample(text, _delimiter(text)) if row]
    width, count = Counter(map(len, rows or [[]])).most_common(1)[0]
    answers = sum(any(is_mark(cell) or word_answer(cell) for cell in row[1:]) for row in rows)
    return width > 1 and count >= max(2, 0.6 * len(rows)) and answers >= 2


def read_delimited(text: str) -> Extraction:
    if declared := _DECLARED.match(text):
        text = text[declared.end() :]
    csv.field_size_limit(2 * limits.CHARACTERS)
    delimiter = declared[1] if declared and declared[1] in ",;\t|" else _delimiter(text)
    # Strictness would also refuse text after a closing quote, which spreadsheets accept.
    reader = csv.reader(io.StringIO(f"{text}\n\1"), delimiter=delimiter, skipinitialspace=True)
    rows, first_line = [], 1
    for row in reader:
        if row and row[-1].endswith("\n\1"):
            raise Unreadable(
                f"has a quotation mark on line {first_line} that is never closed; "
                "close it, or save the file from the spreadsheet again."
            )
        rows.append([_cell(cell) for cell in row])
        first_line = reader.line_num + 1
    return Extraction(table_paragraphs(upright([row for row in rows if any(row)])))


def _cell(text: str) -> list[str]:
    if "\n" in text:
        return paragraphs(typed_lines(text))
    return [cleaned] if (cleaned := clean(text)) else []


def _sample(text: str, delimiter: str) -> list[list[str]]:
    return list(csv.reader(io.StringIO(text[:_SAMPLE]), delimiter=delimiter))


def _delimiter(text: str) -> str:
    """Choose the sign that gives most rows one width. csv.Sniffer is misled by a title row."""

    def evenness(delimiter: str) -> tuple[int, int]:
        rows = _sample(text, delimiter)
        # A comma in a sentence has a space after it, and one between cells seldom has.
        tight = sum(not cell.startswith(" ") for row in rows for cell in row[1:])
        widths = Counter(len(row) for row in rows if len(row) > 1)
        return max(widths.values(), default=0) + min(tight, len(rows)), tight

    return max("\t;,|", key=evenness)
