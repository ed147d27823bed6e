"""Checks on a zipped document before a library unpacks it, and the parsing of its XML."""

import io
import zipfile

from lxml import etree

from paraph.reviews.documents import limits
from paraph.reviews.documents.extraction import LOCKED, Unreadable

Element = etree._Element


def open_package(data: bytes) -> zipfile.ZipFile:
    package = zipfile.ZipFile(io.BytesIO(data))
    if any(entry.flag_bits & 1 for entry in package.filelist):
        raise Unreadable(LOCKED)
    if sum(entry.file_size for entry in package.filelist) > limits.UNPACKED_BYTES:
        megabytes = limits.UNPACKED_BYTES // limits.MEGABYTE
        raise Unreadable(f"is too large, over the limit of {megabytes} MB unpacked; split it.")
    return package


def parse_xml(xml: bytes, recover: bool = False) -> Element:
    """Raises etree.XMLSyntaxError or ValueError."""
    parser = etree.XMLParser(
        resolve_entities=False,
        remove_comments=True,
        remove_pis=True,
        recover=recover,
        huge_tree=True,  # A flat file holds each picture as one long text.
    )
    root: Element | None = etree.fromstring(xml, parser)
    if root is None or next(root.iter(etree.Entity), None) is not None:
        raise ValueError("The XML is empty, or has entities, whose text would be lost.")
    return root


def local(name: object) -> str:
    """A tag's or an attribute's name without its namespace."""
    return str(name).rpartition("}")[2]


def attributes(element: Element | None) -> dict[str, str]:
    """An element's attributes, by their names without namespaces."""
    return {} if element is None else {local(name): value for name, value in element.items()}
