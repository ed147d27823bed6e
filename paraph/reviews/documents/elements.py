"""Parse the XML of an office document, and read its elements' names and lengths."""

from lxml import etree

Element = etree._Element

POINTS = {"pt": 1, "in": 72, "cm": 72 / 2.54, "mm": 72 / 25.4, "pc": 12, "px": 0.75}
"""Each unit of length, in points."""


def parse_xml(xml: bytes, recover: bool = False, long_texts: bool = True) -> Element:
    """Raises etree.XMLSyntaxError or ValueError. A flat file holds each picture as a long text."""
    parser = etree.XMLParser(
        resolve_entities=False,
        remove_comments=True,
        remove_pis=True,
        recover=recover,
        huge_tree=long_texts,
    )
    root: Element | None = etree.fromstring(xml, parser)
    # No office program writes a DTD, and its entities would be text that is not read.
    if root is None or root.getroottree().docinfo.internalDTD is not None:
        raise ValueError("The XML is empty, or has a DTD.")
    return root


def local_name(element: Element) -> str:
    """An element's tag without its namespace."""
    return str(element.tag).rpartition("}")[2]


def attributes(element: Element | None) -> dict[str, str]:
    """An element's attributes, by their names without namespaces."""
    items = () if element is None else element.items()
    return {name.rpartition("}")[2]: value for name, value in items}
