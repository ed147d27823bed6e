from markdown_it import MarkdownIt
from paraph.documents.extraction import Extraction
from paraph.documents.html import read_html


def read_markdown(text: str) -> Extraction:
    return read_html(MarkdownIt().render(text))
