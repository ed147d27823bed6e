"""Word files with drawings, controls and other parts, in each of the forms that Word saves."""

import base64
import io
import struct

from PIL import Image, ImageDraw, ImageFont

from tests.reviews.documents.samples import archive, para, run

_OFFICE = "http://schemas.openxmlformats.org"
_KINDS = f"{_OFFICE}/officeDocument/2006/relationships"
VML = 'xmlns:v="urn:schemas-microsoft-com:vml" xmlns:o="urn:schemas-microsoft-com:office:office"'
NAMESPACES = (
    f'xmlns:w="{_OFFICE}/wordprocessingml/2006/main" xmlns:r="{_KINDS}" {VML} '
    f'xmlns:mc="{_OFFICE}/markup-compatibility/2006" xmlns:a="{_OFFICE}/drawingml/2006/main" '
    f'xmlns:wp="{_OFFICE}/drawingml/2006/wordprocessingDrawing" '
    f'xmlns:m="{_OFFICE}/officeDocument/2006/math" '
    'xmlns:w14="http://schemas.microsoft.com/office/word/2010/wordml" '
    'xmlns:wps="http://schemas.microsoft.com/office/word/2010/wordprocessingShape"'
)


def links(**targets):
    """Each keyword is a relationship's id and its kind."""
    listed = (
        f'<Relationship Id="{k}" Type="{_KINDS}/{k}" Target="{t}"/>' for k, t in targets.items()
    )
    return f"<Relationships>{''.join(listed)}</Relationships>"


def word_parts(body, more=None, **parts):
    """A keyword gives a part's XML as text, or a file's bytes. It is also the part's id."""
    return {
        "word/document.xml": f"<w:document {NAMESPACES}><w:body>{body}</w:body></w:document>",
        "word/_rels/document.xml.rels": links(**{name: name for name in parts}),
        **{
            f"word/{k}": part if isinstance(part, bytes) else f"<w:{k} {NAMESPACES}>{part}</w:{k}>"
            for k, part in parts.items()
        },
        **(more or {}),
    }


def word(body, more=None, **parts):
    return archive(word_parts(body, more, **parts))


def flat_opc(parts):
    def content(part):
        if isinstance(part, bytes):
            return f"<pkg:binaryData>{base64.encodebytes(part).decode()}</pkg:binaryData>"
        return f"<pkg:xmlData>{part}</pkg:xmlData>"

    listed = (f'<pkg:part pkg:name="/{name}">{content(p)}</pkg:part>' for name, p in parts.items())
    return (
        '<?mso-application progid="Word.Document"?>\n'
        '<pkg:package xmlns:pkg="http://schemas.microsoft.com/office/2006/xmlPackage">'
        f"{''.join(listed)}</pkg:package>"
    )


def field(code, result=None, data=""):
    def character(kind, inside=""):
        return f'<w:r><w:fldChar w:fldCharType="{kind}">{inside}</w:fldChar></w:r>'

    if not code.startswith("<"):
        code = instruction(code)
    if result and not result.startswith("<"):
        result = run(result)
    shown = "" if result is None else character("separate") + result
    return character("begin", data) + code + shown + character("end")


def instruction(code):
    return f"<w:r><w:instrText>{code}</w:instrText></w:r>"


def table(*rows):
    """A cell is its text, or its XML from its properties onward."""

    def cell(content):
        if content.startswith("<w:trPr"):
            return content
        is_xml = content.startswith(("<w:tcPr", "<w:p>"))
        return f"<w:tc>{content if is_xml else para(content)}</w:tc>"

    return "<w:tbl>" + "".join(f"<w:tr>{''.join(map(cell, r))}</w:tr>" for r in rows) + "</w:tbl>"


def drawing(content, width, height, at=None, origin="paragraph", behind=0, wrap="wrapNone"):
    """Lengths are in points. With `at`, an (x, y) offset, the drawing floats."""
    size = f'<wp:extent cx="{int(width * 12700)}" cy="{int(height * 12700)}"/>'
    if at is None:
        return f"<w:r><w:drawing><wp:inline>{size}{content}</wp:inline></w:drawing></w:r>"
    x, y = (f"<wp:posOffset>{int(each * 12700)}</wp:posOffset>" for each in at)
    return (
        f'<w:r><w:drawing><wp:anchor behindDoc="{behind}">'
        f'<wp:positionH relativeFrom="column">{x}</wp:positionH>'
        f'<wp:positionV relativeFrom="{origin}">{y}</wp:positionV>'
        f"{size}<wp:{wrap}/>{content}</wp:anchor></w:drawing></w:r>"
    )


def shape(form="rect", fill=None, text=None):
    def paint(colour):
        return (
            f'<a:solidFill><a:srgbClr val="{colour}"/></a:solidFill>' if colour else "<a:noFill/>"
        )

    box = f"<wps:txbx><w:txbxContent>{para(text)}</w:txbxContent></wps:txbx>" if text else ""
    return (
        f'<wps:wsp><wps:spPr><a:prstGeom prst="{form}"/>{paint(fill)}'
        f"<a:ln>{paint('000000')}</a:ln></wps:spPr>{box}</wps:wsp>"
    )


def blip(name="image", crop=""):
    return f'<a:blipFill><a:blip r:embed="{name}"/><a:srcRect {crop}/></a:blipFill>'


def vml(content):
    return f"<w:r><w:pict>{content}</w:pict></w:r>"


def png(image):
    saved = io.BytesIO()
    image.save(saved, "PNG")
    return saved.getvalue()


def printed(*lines):
    """A picture in which each line has an equal share of the height."""
    image = Image.new("L", (1100, 100 * len(lines)), "white")
    for index, line in enumerate(lines):
        ImageDraw.Draw(image).text((30, 30 + 100 * index), line, font=ImageFont.load_default(34))
    return png(image)


def ole_file(name, stream):
    """An OLE file with one stream, padded to 4,096 bytes so that it needs no mini stream."""
    stream, end, none = stream.ljust(4096, b"\0"), 0xFFFFFFFE, 0xFFFFFFFF
    sectors = -(-len(stream) // 512)

    def entry(title, kind, child, start, size):
        title = f"{title}\0".encode("utf-16-le")
        return struct.pack(
            "<64sHBB3I36xIQ", title, len(title), kind, 1, none, none, child, start, size
        )

    head = bytes.fromhex("d0cf11e0a1b11ae1") + struct.pack(
        "<16x5H10x9I", 0x3E, 3, 0xFFFE, 9, 6, 1, 1, 0, 4096, end, 0, end, 0, 0
    )
    chains = struct.pack(f"<{sectors + 2}I", 0xFFFFFFFD, end, *range(3, sectors + 2), end)
    entries = entry("Root Entry", 5, 1, end, 0) + entry(name, 2, none, 2, len(stream))
    blocks = head.ljust(512, b"\xff"), chains.ljust(512, b"\xff"), entries.ljust(512, b"\0")
    return b"".join(blocks) + stream.ljust(512 * sectors, b"\0")


def doubted(document):
    """The paragraphs that a misgiving touches."""
    touched, start = [], 0
    for paragraph in document.text.split("\n\n"):
        end = start + len(paragraph)
        reasoned = (each for each in document.unsure if each.reason)
        if any(each.end == 0 or (each.start < end and start < each.end) for each in reasoned):
            touched.append(paragraph)
        start = end + 2
    return touched
