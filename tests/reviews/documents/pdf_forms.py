"""PDFs with fields, annotations and symbol fonts, which `samples.pdf` does not write."""

import io

from pypdf import PdfReader, PdfWriter
from pypdf.generic import (
    ArrayObject,
    BooleanObject,
    DecodedStreamObject,
    DictionaryObject,
    FloatObject,
    NameObject,
    NumberObject,
    TextStringObject,
)

from tests.reviews.documents.samples import pdf

_HELVETICA = {"Type": "/Font", "Subtype": "/Type1", "BaseFont": "/Helvetica"}
_FONTS = {"F": _HELVETICA, "Z": {**_HELVETICA, "BaseFont": "/ZapfDingbats"}}


class Stream:
    """Drawing commands or pixels, with the entries of their dictionary."""

    def __init__(self, data, **entries):
        self.data, self.entries = data.encode("latin-1") if isinstance(data, str) else data, entries


def look(commands, width=12, height=12):
    """An appearance, or another form XObject."""
    bounds = [0, 0, width, height]
    return Stream(commands, Subtype="/Form", BBox=bounds, Resources={"Font": _FONTS})


def widget(x, y, width=12, height=12, **entries):
    rect = [x, y, x + width, y + height]
    return {"Type": "/Annot", "Subtype": "/Widget", "F": 4, "Rect": rect, **entries}


def form(content, *annotations, objects=None, rotate=0, **form_entries):
    """One page. The font Z is ZapfDingbats. An annotation with `Kids` is a group of widgets."""
    writer = PdfWriter(clone_from=PdfReader(io.BytesIO(pdf(content))))
    page = writer.pages[0]

    def stored(value):
        if isinstance(value, Stream):
            stream = DecodedStreamObject()
            stream.set_data(value.data)
            stream.update(stored(value.entries))
            return writer._add_object(stream)
        if isinstance(value, dict):
            return DictionaryObject({NameObject(f"/{k}"): stored(v) for k, v in value.items()})
        if isinstance(value, list):
            return ArrayObject(map(stored, value))
        if isinstance(value, str):
            return NameObject(value) if value.startswith("/") else TextStringObject(value)
        kinds = {bool: BooleanObject, int: NumberObject, float: FloatObject}
        return kinds[type(value)](value) if type(value) in kinds else value

    fields, shown = [], []
    for number, entries in enumerate(annotations):
        field = writer._add_object(stored({"T": f"f{number}", **entries, "Kids": []}))
        kids = [writer._add_object(stored({**k, "Parent": field})) for k in entries.get("Kids", [])]
        field.get_object().pop("/Kids")
        field.get_object().update(stored({"Kids": kids} if kids else {}))
        fields += [field] * ("FT" in entries)
        shown += kids or [field]
    page.update(stored({"Annots": shown, "Rotate": rotate}))
    page["/Resources"]["/Font"].update(stored({"Z": _FONTS["Z"]}))
    page["/Resources"]["/XObject"].update(stored(objects or {}))
    if fields:
        entries = {"Fields": fields, "DA": TextStringObject("/F 11 Tf"), "DR": {"Font": _FONTS}}
        writer.root_object.update(stored({"AcroForm": {**entries, **form_entries}}))
    writer.write(out := io.BytesIO())
    return out.getvalue()


def paragraphs(document):
    return document.text.split("\n\n")


def doubted(document):
    """The words that a reason puts in doubt."""
    return [document.text[each.start : each.end] for each in document.unsure if each.reason]
