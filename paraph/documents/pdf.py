import pypdfium2
from paraph.documents.characters import clean
from paraph.documents.extraction import PAGE_BREAK, Extraction


def read_pdf(data: bytes) -> Extraction:
    pages = [clean(page.get_textpage().get_text_range()) for page in pypdfium2.PdfDocument(data)]
    return Extraction([(" " + PAGE_BREAK).join(pages)])
