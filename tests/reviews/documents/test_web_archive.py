import base64
import plistlib
import quopri

import pytest

from paraph.reviews.documents import limits
from paraph.reviews.documents.extraction import Unreadable
from paraph.reviews.documents.web_archive import is_web_archive
from tests.reviews.documents.samples import read
from tests.reviews.documents.test_html_page import pictured

CHROMIUM = "From: <Saved by Blink>\nSnapshot-Content-Location: https://a.example/\nSubject: Terms\n"
CONFLUENCE = "Message-ID: <1@a.example>\nSubject: Exported From Confluence\n"
PAGE = (
    "<link rel=stylesheet href='cid:sheet'><p>Café staff may <i>never </i>copy.</p>"
    "<iframe src='files/annex%201.htm'></iframe>"
)
TEXT = "Café staff may copy.\n\nFees rise."


def part(kind, name, content, encoding="quoted-printable"):
    encode = base64.encodebytes if encoding == "base64" else quopri.encodestring
    body = encode(content.encode() if isinstance(content, str) else content).decode()
    return f"--b\nContent-Type: {kind}\nContent-Transfer-Encoding: {encoding}\n{name}\n\n{body}\n"


def mhtml(page=PAGE, *more, headers=CHROMIUM, charset="utf-8", encoding="quoted-printable"):
    here = "Content-Location: file:///C:/a/"
    parts = [
        part(f"text/html; charset={charset}", f"{here}t.htm", page.encode(charset), encoding),
        part("text/css", "Content-ID: <sheet>", "i { text-decoration: line-through }"),
        part(
            "text/html", f"{here}files/annex 1.htm", "<p>Fees rise.<iframe src=../t.htm></iframe>"
        ),
        *more,
    ]
    kind = 'MIME-Version: 1.0\nContent-Type: multipart/related;\n\tboundary="b"'
    return f"{headers}{kind}\n\n{''.join(parts)}--b--\n"


@pytest.mark.parametrize(
    "archive",
    [
        mhtml(),
        mhtml(headers=CONFLUENCE),
        mhtml(headers="", charset="windows-1252"),
        mhtml(charset="utf-16", encoding="base64"),
        mhtml().replace("\n", "\r\n"),
        mhtml().replace("Content-", "content-").replace("MIME-V", "mime-v"),
        mhtml().replace("\n", "\r"),
        mhtml().replace("\n", " \n").replace("\n \n", "\n\n"),
        mhtml().encode("utf-8-sig"),
        mhtml().encode("utf-16"),
    ],
    ids=[
        "Chromium",
        "Confluence",
        "Word",
        "base64",
        "CRLF",
        "lower case",
        "CR",
        "pad",
        "BOM",
        "UTF-16",
    ],
)
def test_an_archive_is_read_with_its_style_sheets_and_frames(archive):
    document = read(archive, ".doc")
    assert (document.format, document.text, document.unread_objects) == ("html", TEXT, 0)


def test_the_declared_charset_is_used():
    assert read(mhtml("<p>Łódź", charset="windows-1250")).text == "Łódź"


def test_the_root_need_not_come_first():
    archive = mhtml(PAGE, part("text/html", "Content-ID: <r>", "<p>Root."))
    assert read(archive.replace('boundary="b"', 'boundary="b"; start="<r>"')).text == "Root."


def test_a_saved_picture_is_read():
    clause = "The Supplier deletes the records within thirty days."
    picture = part("application/octet-stream", "Content-Location: p1", pictured(clause), "base64")
    assert read(mhtml("<img src=p1>", picture)).text == clause


@pytest.mark.parametrize("form", [plistlib.FMT_BINARY, plistlib.FMT_XML])
def test_safari_s_archive_is_read(form):
    def resource(url, text):
        return {"WebResourceURL": url, "WebResourceData": text.encode()}

    annex = resource("https://a.example/files/annex%201.htm", "<p>Fees rise.")
    archive = {
        "WebMainResource": resource("https://a.example/", PAGE.replace("cid:sheet", "/a.css")),
        "WebSubresources": [resource("https://a.example/a.css", "i { display: none }")],
        "WebSubframeArchives": [{"WebMainResource": annex}],
    }
    assert read(plistlib.dumps(archive, fmt=form)).text == TEXT


@pytest.mark.parametrize("headers", ["From: Ann <ann@a.example>\n", "To: Bob\nSubject: Terms\n"])
def test_an_email_with_pictures_in_its_body_is_no_archive(headers):
    assert not is_web_archive(mhtml(headers=headers).encode())


def test_an_archive_that_is_cut_short_blocks_absence():
    document = read(mhtml("<p>Fees rise. Staff may copy.").partition(" Staff")[0])
    assert (document.text, document.unread_objects) == ("Fees rise.", 1)


@pytest.mark.parametrize(
    ("archive", "cause"),
    [
        (mhtml().replace('"b"', '"c"'), "damaged web archive"),
        (mhtml().replace("text/html", "image/png"), "no web page"),
        (b"bplist00WebMainResource", "damaged web archive"),
        (mhtml(PAGE, part("text/css", "Content-ID: <a>", "")), "more than 3 parts"),
    ],
    ids=["boundary", "no page", "Safari", "parts"],
)
def test_an_archive_that_cannot_be_read_is_refused_with_the_cause(archive, cause, monkeypatch):
    monkeypatch.setattr(limits, "WEB_PARTS", 3)
    with pytest.raises(Unreadable, match=cause):
        read(archive)
