"""The fields and content controls of a paragraph, whose text Word may write again by itself."""

from collections.abc import Iterator
from dataclasses import dataclass

from paraph.reviews.documents.docx.package import W, children, value
from paraph.reviews.documents.elements import Element, local_name
from paraph.reviews.redlines.writing.locating import Source
from paraph.reviews.redlines.writing.markup import element, set_text
from paraph.reviews.redlines.writing.types import refusal

_TYPED_FIELDS = ("HYPERLINK", "FORMTEXT")
_FIXED_CONTROLS = {"dataBinding", "dropDownList", "checkbox"}


@dataclass
class Field:
    contents: list[Element]
    """The children of its runs, from the character that begins it to the one that ends it."""
    start: int
    end: int

    @property
    def is_computed(self) -> bool:
        """Whether an update would undo an edit to its text, as it does for a cross-reference."""
        code = "".join(each.text or "" for each in self.contents if each.tag == f"{W}instrText")
        return not code.strip().upper().startswith(_TYPED_FIELDS)


def fields_in(source: Source) -> Iterator[Field]:
    """The outermost fields that begin and end in the paragraph, and that show some text."""
    positions: dict[Element, list[int]] = {}
    for at, character in enumerate(source.characters):
        if character:
            positions.setdefault(character.holder, []).append(at)
    opened: list[int] = []
    spans: list[tuple[int, int]] = []
    runs = (run for block in source.blocks for run in children(block, (f"{W}r",)))
    contents = [child for run in runs for child in run if child.tag != f"{W}rPr"]
    for at, child in enumerate(contents):
        kind = child.get(f"{W}fldCharType")
        if kind == "begin":
            opened.append(at)
        elif kind == "end" and opened:
            first = opened.pop()
            while spans and spans[-1][0] > first:
                spans.pop()
            spans.append((first, at + 1))
    for first, last in spans:
        if shown := [at for each in contents[first:last] for at in positions.get(each, ())]:
            yield Field(contents[first:last], shown[0], shown[-1] + 1)


def spell_out(simple: Element) -> None:
    """Write a w:fldSimple as the runs that it stands for, since only runs can be deleted."""
    code = set_text(element("instrText"), simple.get(f"{W}instr", ""))
    begin, separate, end = (element("fldChar", fldCharType=k) for k in ("begin", "separate", "end"))
    for name in (f"{W}fldLock", f"{W}dirty"):
        if (setting := simple.get(name)) is not None:
            begin.set(name, setting)
    opening = [element("r", each) for each in (begin, code, separate)]
    parent = next(simple.iterancestors())
    at = parent.index(simple)
    parent[at : at + 1] = [*opening, *simple, element("r", end)]


def check_unlocked(inside: Element, index: int) -> None:
    """Raise CannotPlace in a content control whose text is locked, or is kept somewhere else."""
    for control in inside.iterancestors(f"{W}sdt"):
        settings = control.find(f"{W}sdtPr")
        names = set() if settings is None else set(map(local_name, settings))
        if names & _FIXED_CONTROLS or value(settings, "lock") in (
            "contentLocked",
            "sdtContentLocked",
        ):
            raise refusal(
                index,
                "is in a form control that is locked or filled in automatically. "
                "Leave those words as they are, or make it a comment.",
            )
