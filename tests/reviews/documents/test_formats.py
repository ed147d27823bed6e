"""One contract, saved in every way, must read the same."""

import gzip
import textwrap

import pytest

from paraph.documents import read_bytes
from paraph.reviews.documents import limits
from paraph.reviews.documents.extraction import Unreadable
from tests.reviews.documents.samples import archive, docx, lines, para, pdf, read

CONTRACT = [
    "Mutual Secrecy Agreement",
    "1. Definitions",
    "1.1 “Plans” means the drawings that Café Müller Ltd. gives to the Recipient under Section 2.1 "
    "of this Agreement. Spoken information counts too.",
    "2. Duties",
    "2.1 For five (5) years after it gets any of the Plans from the Discloser or its agents, the "
    "Recipient shall:",
    "(a) keep the Plans secret, and give them only to those of its staff who (i) need them and "
    "(ii) are bound in writing; and",
    "(b) return the Plans on request.",
    "3. This Agreement is governed by the law of the Netherlands, whose courts alone decide any "
    "dispute about it.",
]
PLAIN = "\n\n".join(CONTRACT)


def wrapped(width):
    return [textwrap.wrap(paragraph, width) for paragraph in CONTRACT]


FILES = {
    "utf-8 with a mark": ("text", PLAIN.encode("utf-8-sig")),
    "utf-16": ("text", PLAIN.encode("utf-16")),
    "utf-16 without a mark": ("text", PLAIN.encode("utf-16-be")),
    "utf-32": ("text", PLAIN.encode("utf-32")),
    "windows-1252": ("text", PLAIN.encode("cp1252")),
    "mixed encodings": ("text", PLAIN.encode().replace("é".encode(), b"\xe9")),
    "mixed, with a mark": ("text", PLAIN.encode("utf-8-sig").replace("é".encode(), b"\xe9")),
    "encoded twice": ("text", PLAIN.replace("é", "Ã©").encode()),
    "decomposed accents": ("text", PLAIN.replace("é", "e\u0301")),
    "crlf": ("text", PLAIN.replace("\n", "\r\n")),
    "cr": ("text", PLAIN.replace("\n", "\r")),
    "no-break spaces": ("text", PLAIN.replace(" ", "\xa0")),
    "invisible characters": ("text", PLAIN.replace("secret", "se\xadc\u200br\x00e\x1b[31mt")),
    "no blank lines": ("text", "\n".join(CONTRACT)),
    **{
        f"wrapped at {n}": ("text", "\n\n".join(map("\n".join, wrapped(n))))
        for n in (40, 60, 72, 100)
    },
    "wrapped without blank lines": ("text", "\n".join(map("\n".join, wrapped(72)))),
    "markdown": ("markdown", "# " + "\n\n".join(map("\n".join, wrapped(72)))),
    "markdown, pasted": ("markdown", "\x1b[1m#\xa0" + PLAIN.replace("secret", "secret\x00")),
    "html": ("html", "".join(f"<p>{paragraph}</p>" for paragraph in CONTRACT)),
    "html in utf-16": ("html", f"<html><pre>{PLAIN}</pre>".encode("utf-16")),
    "docx": ("docx", docx("".join(map(para, CONTRACT)))),
    "pdf": ("pdf", pdf(lines(*(line for paragraph in wrapped(80) for line in paragraph)))),
    "pdf after junk": ("pdf", b"\r\n" + pdf(lines(*(line for p in wrapped(60) for line in p)))),
}


def citations(document):
    return [(e.quote, e.clause) for e in map(document.quote, document.passages)]


@pytest.mark.parametrize("saved_as", FILES)
def test_the_same_contract_gives_the_same_passages_whatever_its_name_says(saved_as):
    format_, data = FILES[saved_as]
    document = read(data, ".doc")
    assert document.format == format_
    assert citations(document) == citations(read(PLAIN))


def test_the_contract_is_cited_by_its_own_numbers():
    clauses = [clause for _, clause in citations(read(PLAIN))]
    assert clauses == [
        None,
        "1",
        "1.1",
        "1.1",
        "2",
        "2.1",
        "2.1(a)",
        "2.1(a)(i)",
        "2.1(a)(ii)",
        "2.1(b)",
        "3",
    ]


def test_a_guessed_encoding_is_warned_of():
    assert "Windows-1252" in read(PLAIN.encode("cp1252")).warnings[0]
    assert read(PLAIN).warnings == ()


OLE = b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1" + bytes(100)
REFUSED = {
    r"old Word \.doc.*DOCX or PDF": OLE,
    "locked with a password": OLE + "EncryptedPackage".encode("utf-16-le"),
    "damaged ODT": archive({"mimetype": "", "content.xml": "<a/>"}),
    "damaged XLSX": archive({"xl/workbook.xml": "<a/>"}),
    "archive; unpack": archive({"nda.txt": PLAIN}),
    "is an archive": gzip.compress(PLAIN.encode(), mtime=0),
    "damaged picture": b"\x89PNG\r\n\x1a\n" + bytes(50),
    "HEIC.*JPEG": b"\0\0\0\x18ftypheic" + bytes(50),
    "email": b"From: a@a.example\r\nMIME-Version: 1.0\r\n\r\nSee attached.",
    "binary": bytes(range(256)) * 4,
    "damaged PDF": pdf(lines("Plans"))[:200],
    "damaged DOCX": docx(para("Plans"))[:-30],
    "no readable text": b" \n\t\n",
    "has no readable": b"<html><script>draw()</script></html>",
}


@pytest.mark.parametrize("message", REFUSED)
def test_what_cannot_be_read_is_refused_with_the_cause(message):
    with pytest.raises(Unreadable, match=message):
        read(REFUSED[message], ".docx")


@pytest.mark.parametrize("length", [1500, 2500])
def test_too_much_text_is_refused(monkeypatch, length):
    monkeypatch.setattr(limits, "CHARACTERS", 1000)
    with pytest.raises(Unreadable, match="too long"):
        read("a" * length)


@pytest.mark.parametrize("mark", [b"", b"\xef\xbb\xbf"])
def test_one_pasted_windows_quote_does_not_garble_a_utf_8_file(mark):
    clause = "ÜBER Łódź GmbH pays “€5,000” within ≤ 30 days."
    document = read_bytes(mark + clause.encode() + b" It\x92s due.", "terms.txt")
    assert document.text == f"{clause} It’s due."
    assert "not UTF-8" in document.warnings[0]
