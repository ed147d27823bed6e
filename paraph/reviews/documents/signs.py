"""The last pass over the text of every format: typed footnote marks, and signs that are unclear."""

import re
from dataclasses import replace

from paraph.reviews.documents.extraction import Extraction, Misgiving
from paraph.reviews.documents.superscripts import without_typed_marks

_RAISED_DIGIT = re.compile("[⁰¹²³⁴-⁹]")
_RAISED_IN_FIGURE = re.compile(r"\d[. ]?⁻?[⁰¹²³⁴-⁹]")
_SYMBOL_CODE = re.compile("[\uf021-\uf0ff]")
_UNKNOWN = "[\ue000-\uf8ff\ufffd]"
_UNKNOWN_BY_FIGURE = re.compile(rf"{_UNKNOWN} ?[$€£]?\d|[\d%] ?{_UNKNOWN}")
_ANY = re.compile("[⁰¹²³⁴-⁹\ue000-\uf8ff\ufffd]")

_RAISED = (
    "A figure here has raised digits, which may be a power, cents or a footnote's mark. "
    "Check the figure in the original."
)
_UNREAD_SIGN = (
    "A sign here could not be read, and may be a tick box or a sign such as ≤. "
    "Check it in the original."
)


def settle_signs(extraction: Extraction) -> None:
    """Drop typed footnote marks, and add a misgiving for each sign whose meaning is not sure."""
    texts = extraction.paragraphs
    for index, text in enumerate(texts):
        if text.isascii() or not _ANY.search(text):
            continue
        settled = _without_marks(text)
        texts[index] = type(text)(_SYMBOL_CODE.sub("\ufffd", settled))
        if _RAISED_IN_FIGURE.search(settled):
            extraction.misgivings.append(Misgiving(_RAISED, settled))
        if _SYMBOL_CODE.search(settled) or _UNKNOWN_BY_FIGURE.search(settled):
            # A sign that stands alone belongs to the words after it.
            near = [each for each in texts[index : index + 2] if any(map(str.isalnum, each))]
            extraction.misgivings += [Misgiving(_UNREAD_SIGN, each) for each in near[:1]]
    # A misgiving is found again by its words, so they must change as the text did.
    extraction.misgivings = [
        replace(each, text=_without_marks(each.text)) for each in extraction.misgivings
    ]


def _without_marks(text: str) -> str:
    if not _RAISED_DIGIT.search(text):
        return text
    return re.sub(" +", " ", without_typed_marks(text)).strip(" ")
