import re
from paraph.documents.characters import clean
from paraph.documents.extraction import Extraction


def read_text(text: str) -> Extraction:
    return Extraction([clean(p) for p in re.split(r"\n\s*\n", text)])
