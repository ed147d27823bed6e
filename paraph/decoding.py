"""Turn the bytes of a user's file into text. Every reader of a text file calls `decode`."""

import re
from itertools import chain
from typing import NamedTuple

WESTERN = ("cp1252", "latin_1")
"""Latin-1 takes the five bytes that Windows-1252 leaves undefined."""


class DecodedText(NamedTuple):
    text: str
    """Without a byte-order mark, and with Unix line ends."""
    code_page: str | None
    """The code page that the bytes were read in, or None if they were Unicode."""


def decode(data: bytes, code_pages: tuple[str, ...] = WESTERN) -> DecodedText:
    """Read UTF-8, UTF-16, UTF-32 or one of `code_pages`. Raise UnicodeError if none fits."""
    from charset_normalizer import from_bytes  # Slow to import, and many commands read no file.

    preferred = ["utf_32", "utf_16", "utf_8", *code_pages]
    # At this threshold the library accepts odd punctuation, and rejects text that is full of NULs.
    matches = from_bytes(
        data,
        cp_isolation=[*preferred, "utf_16_le", "utf_16_be"],
        threshold=2.5,
        preemptive_behaviour=False,
    )
    # The library's own ranking goes by looks, and puts Windows-1252 above some valid UTF-8.
    fitting = {name for match in matches for name in match.could_be_from_charset}
    # Without a mark, UTF-16 in the wrong byte order can pass for Chinese, but holds no ASCII.
    unmarked = (match.encoding for match in matches if "Basic Latin" in match.alphabets)
    for name in chain(preferred, unmarked):
        if name in fitting:
            # Not `str(match)`: the library can merge matches whose texts differ.
            text = re.sub(r"(?<!\r)\r+\n|\r", "\n", data.decode(name).removeprefix("\ufeff"))
            return DecodedText(text, name if name in code_pages else None)
    raise UnicodeError("The bytes are not text.")
