"""Small PDF and DOCX files, written by hand so that a test controls every byte."""

import hashlib
import io
import zipfile
import zlib

from paraph.reviews.documents.parser import parse
from paraph.reviews.documents.types import Document

_NAMESPACES = (
    'xmlns:w="http://schemas.openxmlformats.org/wordprocessingml/2006/main" '
    'xmlns:r="http://schemas.openxmlformats.org/officeDocument/2006/relationships" '
    'xmlns:mc="http://schemas.openxmlformats.org/markup-compatibility/2006"'
)
_PASSWORD_PADDING = bytes.fromhex(
    "28bf4e5e4e758a4164004e56fffa01082e2e00b6d0683e802f0ca9fe6453697a"
)


def read(data, suffix=""):
    """The readers without their child process, which is quicker."""
    data = data.encode() if isinstance(data, str) else data
    return Document(name="sample", sha256="", **parse(data, suffix))


def quotes(document):
    return [document.quote(passage).quote for passage in document.passages]


def cited(document, words):
    """The one passage that has these words."""
    [evidence] = [e for e in map(document.quote, document.passages) if words in e.quote]
    return evidence


def archive(files):
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w", zipfile.ZIP_DEFLATED) as zipped:
        for name, content in files.items():
            zipped.writestr(zipfile.ZipInfo(name), content, zipfile.ZIP_DEFLATED)
    return buffer.getvalue()


def docx(body, **parts):
    """Each keyword names a part, such as `footer`, and is also its relationship id."""
    kinds = "http://schemas.openxmlformats.org/officeDocument/2006/relationships"
    links = "".join(f'<Relationship Id="{k}" Type="{kinds}/{k}" Target="{k}.xml"/>' for k in parts)
    return archive(
        {
            "word/document.xml": f"<w:document {_NAMESPACES}><w:body>{body}</w:body></w:document>",
            "word/_rels/document.xml.rels": f"<Relationships>{links}</Relationships>",
            **{f"word/{k}.xml": f"<w:{k} {_NAMESPACES}>{xml}</w:{k}>" for k, xml in parts.items()},
        }
    )


def run(text, properties=""):
    return f'<w:r><w:rPr>{properties}</w:rPr><w:t xml:space="preserve">{text}</w:t></w:r>'


def para(*content, properties=""):
    runs = "".join(piece if piece.startswith("<") else run(piece) for piece in content)
    return f"<w:p><w:pPr>{properties}</w:pPr>{runs}</w:p>"


def lines(*texts, x=72, y=640, size=11):
    """PDF drawing commands for lines from (x, y) downward. Byte 1 is the ligature fi."""
    escaped = (text.replace("(", r"\(").replace(")", r"\)") for text in texts)
    return "".join(
        f"BT /F {size} Tf {x} {y - index * size * 1.2:.1f} Td ({text}) Tj ET\n"
        for index, text in enumerate(escaped)
    )


def picture(name, x=0, y=0, width=612, height=792):
    """'Print' looks like lines of type, 'Paper' is white and 'Logo' is dark."""
    return f"q {width} 0 0 {height} {x} {y} cm /{name} Do Q\n"


def pdf(*pages, password=None, page_entries="", catalog_entries=""):
    """Each page is its drawing commands. With a password, even '', the file is encrypted."""
    key, encryption = _encryption(password) if password is not None else (None, "")
    objects = ["", ""]

    def stream(data, entries=""):
        data = zlib.compress(data)
        if key:
            number = (len(objects) + 1).to_bytes(3, "little")
            data = _rc4(hashlib.md5(key + number + b"\0\0").digest()[:10], data)
        head = f"<<{entries}/Filter/FlateDecode/Length {len(data)}>>"
        objects.append(f"{head}\nstream\n{data.decode('latin-1')}\nendstream")
        return f"{len(objects)} 0 R"

    type_row, blank_row = b"\0\xff\xff" * 60, b"\xff" * 180
    pixels = {
        "Print": (type_row * 2 + blank_row * 2) * 45,
        "Paper": blank_row * 180,
        "Logo": b"\x40" * 180 * 180,
    }
    image = "/Subtype/Image/Width 180/Height 180/ColorSpace/DeviceGray/BitsPerComponent 8"
    images = "".join(f"/{name} {stream(data, image)}" for name, data in pixels.items())
    encoding = "<</BaseEncoding/WinAnsiEncoding/Differences[1/fi]>>"
    font = f"/Font<</F<</Type/Font/Subtype/Type1/BaseFont/Helvetica/Encoding{encoding}>>>>"
    kids = []
    for page in pages:
        contents = stream(page.encode("cp1252"))
        objects.append(
            f"<</Type/Page/Parent 2 0 R/MediaBox[0 0 612 792]/Contents {contents}"
            f"/Resources<<{font}/XObject<<{images}>>>>{page_entries}>>"
        )
        kids.append(f"{len(objects)} 0 R")
    objects[0] = f"<</Type/Catalog/Pages 2 0 R{catalog_entries}>>"
    objects[1] = f"<</Type/Pages/Count {len(kids)}/Kids[{' '.join(kids)}]>>"

    out, table = io.StringIO(), ["0000000000 65535 f \n"]
    out.write("%PDF-1.4\n")
    for number, content in enumerate(objects, 1):
        table.append(f"{out.tell():010} 00000 n \n")
        out.write(f"{number} 0 obj\n{content}\nendobj\n")
    trailer = f"trailer\n<</Size {len(table)}/Root 1 0 R{encryption}>>\nstartxref\n{out.tell()}"
    out.write(f"xref\n0 {len(table)}\n{''.join(table)}{trailer}\n%%EOF\n")
    return out.getvalue().encode("latin-1")


def _encryption(password):
    """The standard security handler, revision 2."""
    owner, file_id = b"o" * 32, b"i" * 16
    padded = (password.encode() + _PASSWORD_PADDING)[:32]
    key = hashlib.md5(padded + owner + b"\xfc\xff\xff\xff" + file_id).digest()[:5]
    user = _rc4(key, _PASSWORD_PADDING)
    handler = f"/Filter/Standard/V 1/R 2/P -4/O<{owner.hex()}>/U<{user.hex()}>"
    return key, f"/Encrypt<<{handler}>>/ID[<{file_id.hex()}><{file_id.hex()}>]"


def _rc4(key, data):
    box, j = list(range(256)), 0
    for i in range(256):
        j = (j + box[i] + key[i % len(key)]) % 256
        box[i], box[j] = box[j], box[i]
    out, i, j = bytearray(), 0, 0
    for byte in data:
        i = (i + 1) % 256
        j = (j + box[i]) % 256
        box[i], box[j] = box[j], box[i]
        out.append(byte ^ box[(box[i] + box[j]) % 256])
    return bytes(out)
