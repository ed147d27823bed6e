"""The counterparty's package: parts to edit, and a copy in which only those parts differ."""

import posixpath
import re
from collections.abc import Iterator
from copy import deepcopy
from itertools import count

from lxml import etree

from paraph.reviews.documents import limits
from paraph.reviews.documents.characters import clean
from paraph.reviews.documents.docx.package import STRICT, Package, R, Spending, W, is_on
from paraph.reviews.documents.elements import Element, attributes, parse_xml
from paraph.reviews.documents.extraction import OverLimit, integer
from paraph.reviews.redlines.writing.markup import REVISIONS, WORD_TYPE, element, serialised, zipped
from paraph.reviews.redlines.writing.types import CannotTrack

_TYPES = "[content_types].xml"
_STRICT_NAMES = {transitional: strict for strict, transitional in STRICT.items()}
_DECLARED = re.compile(rb'(xmlns(?::\w{1,40})?=")([^"]{1,100})"')
_INSTEAD = "Send a list of changes, or ask for {}."


class EditablePackage(Package):
    """The reader alters the elements that it reads, so each has a twin here that is edited."""

    def __init__(self, data: bytes, spending: Spending) -> None:
        super().__init__(data, spending)
        self.twins: dict[Element, Element] = {}
        self._editable: dict[str, Element] = {}
        self._edited: set[Element] = set()
        self._added: dict[str, str] = {}
        self._comments: Element | None = None

    def xml(self, name: str) -> Element:
        root = super().xml(name)
        if _holds_text(root) and name not in self._editable:
            self._editable[name] = deepcopy(root)
            self.twins.update(zip(root.iter(), self._editable[name].iter(), strict=True))
        return root

    def check_editable(self) -> None:
        """Raise CannotTrack if a signature or the owner's wish forbids editing."""
        if len(self._entries) != len(self._zip.infolist()):
            raise CannotTrack("has two parts of one name. " + _INSTEAD.format("a fresh copy"))
        if any(name.startswith("_xmlsignatures/") for name in self._entries):
            raise CannotTrack(
                "is digitally signed, and any change would break the signature. "
                + _INSTEAD.format("an unsigned copy")
            )
        settings = self.part("settings")
        protection = attributes(settings.find(f"{W}documentProtection"))
        restricted = protection.get("edit") in ("readOnly", "comments", "forms")
        has_password = attributes(settings.find(f"{W}writeProtection")).keys() - {"recommended"}
        if has_password or (restricted and is_on(protection.get("enforcement"))):
            raise CannotTrack(
                "is protected against editing. " + _INSTEAD.format("a copy that can be edited")
            )

    def ids(self) -> set[int]:
        """The ids of the bookmarks, comments and tracked changes, which Word numbers together."""
        for kind in ("header", "footer", "footnotes", "endnotes", "comments"):
            self.parts(kind)
        return {integer(each.get(f"{W}id"), 0) for each in self.twins.values()}

    def authors(self) -> list[str]:
        """The names on the tracked changes of the parts that have been read."""
        marks = (each for root in self._editable.values() for each in root.iter(*REVISIONS))
        return list(dict.fromkeys(clean(each.get(f"{W}author", ""))[:200] for each in marks))

    def will_edit(self, inside: Element) -> None:
        self._edited.add(inside.getroottree().getroot())

    def comments(self) -> Element:
        """The part that holds the comments. It is added if there is none."""
        if self._comments is None:
            name = next(iter(self._targets(self._main, "comments").values()), None)
            self._comments = self._new_comments() if name is None else self.twins[self.xml(name)]
            self._edited.add(self._comments)
        return self._comments

    def saved(self) -> bytes:
        most = limits.UNPACKED_BYTES + limits.PICTURE_BYTES
        if sum(entry.file_size for entry in self._entries.values()) > most:
            raise OverLimit(limits.too_large(most))
        return zipped(self._parts())

    def _parts(self) -> Iterator[tuple[str, bytes]]:
        names = {name: entry.filename for name, entry in self._entries.items()} | self._added
        for name, filename in names.items():
            root = self._editable.get(name)
            if root is None or root not in self._edited:
                yield filename, self._unpack(name)
            elif _holds_text(root) and self._is_strict():
                yield filename, _DECLARED.sub(_strict_declaration, serialised(root))
            else:
                yield filename, serialised(root)

    def _is_strict(self) -> bool:
        return _STRICT_NAMES[W[1:-1].encode()] in self._unpack(self._main)[:20_000]

    def _new_comments(self) -> Element:
        folder, main = posixpath.split(self._main)
        names = (posixpath.join(folder, f"comments{number or ''}.xml") for number in count())
        name = next(each for each in names if each not in self._entries)
        kinds = R[1:-1].encode()
        kind = (_STRICT_NAMES[kinds] if self._is_strict() else kinds).decode() + "/comments"
        links = self._index(posixpath.join(folder, "_rels", f"{main}.rels"), "relationships")
        taken = {link.get("Id") for link in links}
        id_ = next(f"rId{number}" for number in count(1) if f"rId{number}" not in taken)
        _add(links, "Relationship", Id=id_, Type=kind, Target=posixpath.basename(name))
        types = self._index(_TYPES, "content-types")
        if all(each.get("PartName", "").lower() != f"/{name}" for each in types):
            _add(types, "Override", PartName=f"/{name}", ContentType=WORD_TYPE.format("comments"))
        self._added[name], self._editable[name] = name, element("comments")
        return self._editable[name]

    def _index(self, name: str, kind: str) -> Element:
        """Open the package's list of links or of content types, to add to it."""
        if name in self._entries:
            root = parse_xml(self._unpack(name))
        else:
            tag = "Types" if name == _TYPES else "Relationships"
            root = parse_xml(
                f'<{tag} xmlns="http://schemas.openxmlformats.org/package/2006/{kind}"/>'.encode()
            )
            self._added[name] = "[Content_Types].xml" if name == _TYPES else name
        self._editable[name] = root
        self._edited.add(root)
        return root


def _holds_text(root: Element) -> bool:
    return root.tag in (f"{W}document", f"{W}comments") or root.find(f".//{W}p") is not None


def _add(parent: Element, tag: str, **attributes: str) -> None:
    etree.SubElement(parent, etree.QName(etree.QName(parent).namespace, tag), attributes)


def _strict_declaration(found: re.Match[bytes]) -> bytes:
    return found[1] + _STRICT_NAMES.get(found[2], found[2]) + b'"'
