"""PDF pages in Courier, so that a test can tell where each letter stands."""

CLAUSE = "The Vendor reports each incident within 24 hours of finding it."

_FONTS = {
    "F": "/Subtype/Type1/BaseFont/Courier/Encoding/WinAnsiEncoding",
    "Symbol": "/Subtype/Type1/BaseFont/Symbol",
    "Zapf": "/Subtype/Type1/BaseFont/ZapfDingbats",
    "Wingdings": "/Subtype/TrueType/BaseFont/ABCDEF+Wingdings-Regular/Encoding/WinAnsiEncoding",
    "Private": "/Subtype/TrueType/BaseFont/ABCDEF+SymbolMT/ToUnicode 8 0 R",
    "Unknown": "/Subtype/TrueType/BaseFont/ABCDEF+Signs/ToUnicode 8 0 R",
}
_PRIVATE_USE = "begincmap 1 beginbfrange <20> <FF> <F020> endbfrange endcmap"


def at(column):
    return 72 + 6 * column


def span(words):
    """The left and right edges of some words of CLAUSE."""
    return at(CLAUSE.index(words)), at(CLAUSE.index(words) + len(words))


def text(*rows, x=72, y=640, size=10, font="F", pitch=12):
    return "".join(
        f"BT /{font} {size} Tf {x} {y - pitch * index} Td ({row}) Tj ET\n"
        for index, row in enumerate(rows)
    )


def form(content, entries=""):
    return _stream(content, f"/Subtype/Form/BBox[0 0 612 842]{entries}/Resources 3 0 R")


def page(content, xobject="null", entries=""):
    return pages(content, xobject=xobject, entries=entries)


def annotated(content, *annotations, look=None):
    """`look` is the last annotation's appearance, in the page's coordinates."""
    entries = list(annotations)
    xobject = "null"
    if look:
        box = entries[-1].partition("/Rect")[2].partition("]")[0]
        xobject = _stream(look, f"/Subtype/Form/BBox{box}]/Resources 3 0 R")
        entries[-1] += "/AP<</N 4 0 R>>"
    return page(content, xobject, "/Annots[" + "".join(f"<<{each}>>" for each in entries) + "]")


def pages(*contents, xobject="null", entries=""):
    """The pages inherit their size and resources. Object 5 is a layer that is switched off."""
    fonts = "".join(f"/{name}<</Type/Font{font}>>" for name, font in _FONTS.items())
    kids = " ".join(f"{9 + 2 * index} 0 R" for index in range(len(contents)))
    objects = [
        "<</Type/Catalog/Pages 2 0 R/OCProperties<</OCGs[5 0 R 6 0 R]/D<</OFF[5 0 R]>>>>>>",
        f"<</Type/Pages/Count {len(contents)}/Kids[{kids}]/MediaBox[0 0 612 842]/Resources 3 0 R>>",
        f"<</Font<<{fonts}>>/XObject<</X 4 0 R>>"
        "/Properties<</Off 5 0 R/On 6 0 R>>/ExtGState 7 0 R>>",
        xobject,
        "<</Type/OCG/Name(Off)>>",
        "<</Type/OCG/Name(On)>>",
        "<</Half<</ca 0.4>>/Multiply<</BM/Multiply>>>>",
        _stream(_PRIVATE_USE),
    ]
    for content in contents:
        objects.append(f"<</Type/Page/Parent 2 0 R/Contents {len(objects) + 2} 0 R{entries}>>")
        objects.append(_stream(content))
    out, table = "%PDF-1.5\n", "0000000000 65535 f \n"
    for number, content in enumerate(objects, 1):
        table += f"{len(out):010} 00000 n \n"
        out += f"{number} 0 obj\n{content}\nendobj\n"
    size = len(objects) + 1
    trailer = f"trailer\n<</Size {size}/Root 1 0 R>>\nstartxref\n{len(out)}\n%%EOF\n"
    return f"{out}xref\n0 {size}\n{table}{trailer}".encode("cp1252")


def doubts(document, reason=""):
    """The stretches of text that are in doubt. The whole document is an empty one."""
    return [document.text[u.start : u.end] for u in document.unsure if reason in u.reason]


def _stream(content, entries=""):
    return f"<<{entries}/Length {len(content)}>>\nstream\n{content}\nendstream"
