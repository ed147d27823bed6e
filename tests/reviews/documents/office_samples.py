"""Small RTF, OpenDocument and Excel files, and what the tests ask of their readings."""

import io

import xlsxwriter
from PIL import Image, ImageDraw, ImageFont

from tests.reviews.documents.samples import archive

_FONTS = (
    r"{\fonttbl{\f0\fcharset0 Arial;}{\f1\fcharset2 Symbol;}{\f2\fcharset2{\*\panose 05}Wingdings;}"
    r"{\f3\fcharset204 Arial;}{\f4\fcharset128 Mincho;}{\f5\fcharset2 Unheard Of;}}"
)
_COLOURS = r"{\colortbl;\red0\green0\blue0;\red255\green255\blue255;\red0\green0\blue128;}"
_PREFIXES = {
    **{name: name for name in ("office", "text", "style", "table", "form")},
    "draw": "drawing",
    "fo": "xsl-fo-compatible",
    "svg": "svg-compatible",
}
_NAMESPACES = " ".join(
    [
        *(
            f'xmlns:{k}="urn:oasis:names:tc:opendocument:xmlns:{v}:1.0"'
            for k, v in _PREFIXES.items()
        ),
        'xmlns:xlink="http://www.w3.org/1999/xlink"',
        'xmlns:field="urn:openoffice:names:experimental:ooo-ms-interop:xmlns:field:1.0"',
    ]
)
_TEXT = "application/vnd.oasis.opendocument.text"


def rtf(body, header=""):
    return rf"{{\rtf1\ansi\deff0{_FONTS}{_COLOURS}{header}\pard {body}}}".encode("latin-1")


def fodt(body, styles="", masters=""):
    return (
        f'<?xml version="1.0" encoding="UTF-8"?><office:document {_NAMESPACES} '
        f'office:version="1.3" office:mimetype="{_TEXT}">'
        f"<office:automatic-styles>{styles}</office:automatic-styles>"
        f"<office:master-styles>{masters}</office:master-styles>"
        f"<office:body><office:text>{body}</office:text></office:body></office:document>"
    ).encode()


def odt(body, styles="", files=()):
    """The styles go in a part of their own, as named styles do."""
    return archive(
        {
            "mimetype": _TEXT,
            "content.xml": f"<office:document-content {_NAMESPACES}><office:body><office:text>"
            f"{body}</office:text></office:body></office:document-content>",
            "styles.xml": f"<office:document-styles {_NAMESPACES}><office:styles>{styles}"
            "</office:styles></office:document-styles>",
            **dict(files),
        }
    )


def xlsx(fill):
    """`fill` is given the workbook and its first sheet."""
    buffer = io.BytesIO()
    with xlsxwriter.Workbook(buffer, {"in_memory": True}) as book:
        fill(book, book.add_worksheet("Security"))
    return buffer.getvalue()


def printed(text):
    """A PNG of a line of print."""
    image, buffer = Image.new("L", (1500, 120), 255), io.BytesIO()
    ImageDraw.Draw(image).text((30, 35), text, font=ImageFont.load_default(40), fill=0)
    image.save(buffer, "PNG")
    return buffer.getvalue()


def texts(document):
    return document.text.split("\n\n")


def doubted(document):
    """The words in doubt. An empty string stands for the whole document."""
    return [document.text[each.start : each.end] for each in document.unsure]
