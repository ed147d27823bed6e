"""Add our comments to a document, beside any that it has."""

from collections.abc import Sequence

from paraph.reviews.documents.docx.package import W
from paraph.reviews.documents.elements import Element, local_name
from paraph.reviews.redlines.writing.locating import Source
from paraph.reviews.redlines.writing.markup import Revisions, element, text_run
from paraph.reviews.redlines.writing.package import EditablePackage
from paraph.reviews.redlines.writing.types import refusal

_LONGEST_QUOTE = 80


class Comments:
    def __init__(
        self, package: EditablePackage, revisions: Revisions, texts: Sequence[str]
    ) -> None:
        """`texts` holds the comment of each change, by its index."""
        self._package, self._revisions, self._texts = package, revisions, texts
        self._ids: dict[int, str] = {}

    def opening(self, index: int, preface: str = "") -> Element:
        """Add a change's comment, and return the element at which its range starts."""
        lines = [line for line in (preface + self._texts[index]).split("\n") if line]
        paragraphs = [element("p", text_run(line)) for line in lines]
        paragraphs[0].insert(0, element("r", element("annotationRef")))
        comment = self._revisions.signed("comment", *paragraphs)
        self._package.comments().append(comment)
        self._ids[index] = comment.attrib[f"{W}id"]
        return element("commentRangeStart", id=self._ids[index])

    def closing(self, index: int) -> list[Element]:
        reference = element("r", element("commentReference", id=self._ids[index]))
        return [element("commentRangeEnd", id=self._ids[index]), reference]

    def add_remote(self, index: int, source: Source) -> None:
        """Comment from the body on a text box, a note, a header or a footer, and quote it."""
        block, kind = source.blocks[0], "header or footer"
        body = self._package.twins[self._package.body()]
        host = body.find(f".//{W}p")
        if host is None:
            raise refusal(index, "has no words of the body to stand on. Send a list of changes.")
        if source.in_body:
            host, kind = list(block.iterancestors(f"{W}p"))[-1], "text box"
        for note in block.iterancestors(f"{W}footnote", f"{W}endnote"):
            kind = "note"
            for reference in body.iter(f"{W}{local_name(note)}Reference"):
                if reference.get(f"{W}id") == note.get(f"{W}id"):
                    host = list(reference.iterancestors(f"{W}p"))[-1]
        words = " ".join(source.text.split())
        quote = words if len(words) <= _LONGEST_QUOTE else words[:_LONGEST_QUOTE] + "…"
        host.extend([self.opening(index, f"On the {kind} “{quote}”: "), *self.closing(index)])
        self._package.will_edit(host)
