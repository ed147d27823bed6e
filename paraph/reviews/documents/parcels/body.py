"""Read an e-mail's own text, under the headers that a mail program shows."""

import re

from paraph.reviews.documents.characters import clean
from paraph.reviews.documents.extraction import Aside, Extraction, Misgiving
from paraph.reviews.documents.formats import extract
from paraph.reviews.documents.parcels.detection import is_typed
from paraph.reviews.documents.parcels.mime import Mail, Text, open_mail
from paraph.reviews.documents.plain.reader import read_text

_SHOWN = ("From", "To", "Cc", "Date", "Subject")
_QUOTE_MARKS = re.compile(r"^(?:> ?)+", re.MULTILINE)
_EARLIER_MESSAGE = re.compile(
    r"\bOn \w.{5,200} wrote:|-- ?Original Message|\bFrom: .{1,200}\b(?:Sent|Date): ", re.DOTALL
)
_FORWARDED = re.compile(r"Subject: (?:fwd?|wg|tr):", re.IGNORECASE)
_QUOTED = (
    "These words are in an earlier message that the e-mail quotes. Check that they still stand."
)


def read_body(data: bytes) -> Extraction:
    mail = open_mail(data)
    headers = _headers_of(mail)
    body = Extraction([])
    for text in mail.texts:
        body.paragraphs += body.absorb(_read(text, mail))
        body.warnings += [each for each in text.warnings if each not in body.warnings]
    if not any(map(_FORWARDED.match, headers)):
        whole = " ".join(body.paragraphs)
        if earlier := _EARLIER_MESSAGE.search(whole):
            body.misgivings.append(Misgiving(_QUOTED, whole[earlier.start() :]))
    body.paragraphs[:0] = headers
    return body


def _headers_of(mail: Mail) -> list[str]:
    shown = mail.headers
    if not is_typed([name for name, _ in shown]):
        shown = [(each, value) for each in _SHOWN for name, value in shown if name.title() == each]
    lines = ((name.title() if name.title() in _SHOWN else name, clean(v)) for name, v in shown)
    return [Aside(f"{name}: {value}") for name, value in lines if value]


def _read(text: Text, mail: Mail) -> Extraction:
    if text.kind == "text/html":
        from paraph.reviews.documents.html import read_html

        return read_html(text.content, {f"cid:{k}": each.data for k, each in mail.pictures.items()})
    if text.kind == "text/rtf":
        return extract(text.content.encode("latin-1"), ".rtf")[1]
    return read_text(_QUOTE_MARKS.sub("", text.content))
