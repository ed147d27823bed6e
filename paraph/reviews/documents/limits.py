"""How much one document may ask for. Each limit is far above any real contract."""

MEGABYTE = 1024 * 1024

FILE_BYTES = 100 * MEGABYTE
UNPACKED_BYTES = 100 * MEGABYTE
"""This limits the XML inside a DOCX, together with the files that it imports or embeds."""
PICTURE_BYTES = 500 * MEGABYTE
"""This limits a DOCX's pictures, which are unpacked one at a time."""
IMPORTED_FILES = 1_000
IMPORT_DEPTH = 4
PAGES = 2_500
CHARACTERS = 10_000_000
TOO_LONG = f"is too long, over the limit of {CHARACTERS:,} characters; split it."
CELLS = 250_000
"""This limits the filled cells of a workbook, and the cells of an ODT file's tables."""
TOO_MANY_CELLS = (
    f"has too many cells, over the limit of {CELLS:,}; delete the data that is not to be reviewed."
)
SECONDS = 120
MEMORY_BYTES = 2048 * MEGABYTE
SCANNED_PAGES = 500
"""This limits the pages and pictures that OCR reads. Each starts the allowance of SECONDS anew."""
PIXELS = 120_000_000
WEB_PARTS = 10_000
"""This limits the pictures, style sheets and frames that are saved in a web archive."""
WEB_FRAMES = 200
"""A page's frames beyond this many count as unread."""
PARCEL_BYTES = 250 * MEGABYTE
"""This and those below limit an e-mail or a zip file, together with any that are inside it."""
PARCEL_CHARACTERS = 30_000_000
FILES = 200
PARTS = 1_000
"""Files, and with them clutter and the pictures in an e-mail's text."""
NESTING = 8


def too_large(limit: int, counting: str = "unpacked") -> str:
    """The refusal for passing a limit in bytes, in words that follow the file's name."""
    return f"is too large, over the limit of {limit // MEGABYTE} MB {counting}; split it."
