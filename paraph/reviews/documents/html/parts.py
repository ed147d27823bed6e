"""The files that came with a page: its pictures, style sheets and frames. Nothing is fetched."""

from base64 import b64decode
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass, field, replace
from urllib.parse import unquote, unquote_to_bytes, urljoin

from paraph.reviews.documents.charsets import decoded
from paraph.reviews.documents.extraction import Unreadable


def address(url: str, base: str = "") -> str:
    """A URL in the form in which parts are kept, so that each way of writing it finds the part."""
    url = url.strip().replace("\\", "/")
    with suppress(ValueError):
        url = urljoin(base.replace("\\", "/"), url)
    return unquote(url.partition("#")[0]).lower()


@dataclass(frozen=True)
class Parts:
    files: Mapping[str, bytes] = field(default_factory=dict)
    """By `address`."""
    charsets: Mapping[str, str] = field(default_factory=dict)
    base: str = ""
    """The address of the page or style sheet that refers to them."""

    def data(self, url: str) -> bytes | None:
        """Return the bytes that a URL stands for, or None if it points outside the file."""
        if url.lstrip()[:5].lower() != "data:":
            return self.files.get(self._key(url))
        kind, _, content = url.partition(",")
        if not kind.rstrip().lower().endswith(";base64"):
            return unquote_to_bytes(content)
        try:
            return b64decode(unquote_to_bytes(content) + b"==")
        except ValueError:
            return None

    def text(self, url: str) -> str | None:
        if (data := self.data(url)) is not None:
            with suppress(Unreadable):
                return decoded(data, self.charsets.get(self._key(url)))[0]
        return None

    def seen_from(self, url: str) -> "Parts":
        """The same parts, for the relative URLs of a frame or a style sheet."""
        if url.lstrip().lower().startswith(("cid:", "data:")):
            return self
        return replace(self, base=address(url, self.base))

    def _key(self, url: str) -> str:
        found = (key for key in (address(url, self.base), address(url)) if key in self.files)
        return next(found, "\0")
