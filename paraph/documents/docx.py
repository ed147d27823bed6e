import io
import zipfile
from lxml import etree
from paraph.documents.characters import clean
from paraph.documents.extraction import Extraction


def read_docx(data: bytes) -> Extraction:
    root = etree.fromstring(zipfile.ZipFile(io.BytesIO(data)).read("word/document.xml"))
    return Extraction(
        [clean("".join(t.text or "" for t in p.iter("{*}t"))) for p in root.iter("{*}p")]
    )
