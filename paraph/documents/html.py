import lxml.html
from paraph.documents.extraction import Extraction
from paraph.documents.text import read_text


def read_html(text: str) -> Extraction:
    root = lxml.html.document_fromstring(text.encode(), lxml.html.HTMLParser(encoding="utf-8"))
    for block in root.iter("p", "div", "tr", "li", "h1", "h2", "h3"):
        block.tail = "\n\n" + (block.tail or "")
    return read_text("".join(root.xpath("//body//text()[not(parent::script|parent::style)]")))
