"""Write the edits to one paragraph as tracked deletions and insertions, with comments' anchors."""

from collections.abc import Iterable
from itertools import pairwise

from paraph.reviews.documents.docx.package import W, children
from paraph.reviews.documents.elements import Element
from paraph.reviews.documents.extraction import PARAGRAPH_BREAK
from paraph.reviews.redlines.writing.comments import Comments
from paraph.reviews.redlines.writing.fields import Field, check_unlocked, fields_in, spell_out
from paraph.reviews.redlines.writing.locating import Source
from paraph.reviews.redlines.writing.markup import (
    Revisions,
    element,
    parent_of,
    set_text,
    text_run,
)
from paraph.reviews.redlines.writing.paragraphs import break_after
from paraph.reviews.redlines.writing.planning import NOT_TEXT, Edit
from paraph.reviews.redlines.writing.types import refusal

DELETED_AS = {f"{W}t": f"{W}delText", f"{W}instrText": f"{W}delInstrText"}
_TRACKED = (f"{W}ins", f"{W}moveTo", f"{W}del")
_SPACES = {W + name for name in ("t", "tab", "br", "cr")}
_BLANK = {W + name for name in ("rPr", "tab", "cr", "lastRenderedPageBreak", "commentReference")}


class Marker:
    def __init__(self, source: Source, revisions: Revisions, comments: Comments) -> None:
        self._source, self._revisions, self._comments = source, revisions, comments
        self._holders = [each.holder if each else None for each in source.characters]
        """The element that holds each character, which changes when a run is cut."""
        self._fields: list[Field] = []
        self._placed: dict[int, Element] = {}
        """The last element that was put at each position, so that the next follows it."""
        self._breaks: list[tuple[Element, int]] = []
        self.has_emptied = False
        """Whether the edits leave nothing of the paragraph, so that its mark should go too."""

    def mark(self, edits: list[Edit]) -> list[Element]:
        """Return the w:p elements that now make up the paragraph."""
        edits = sorted(self._with_whole_fields(edits), key=lambda edit: edit.end)
        deleted = {at: edit.index for edit in edits for at in range(edit.start, edit.end)}
        gone = [f for f in self._fields if all(at in deleted for at in range(f.start, f.end))]
        self._cut({at for edit in edits for at in (edit.start, edit.end)})
        doomed = [each for field in gone for each in field.contents]
        for at, index in deleted.items():
            if (holder := self._holders[at]) is None or parent_of(holder).tag != f"{W}r":
                raise refusal(index, NOT_TEXT)
            if at == 0 or holder is not self._holders[at - 1]:
                check_unlocked(holder, index)
            doomed.append(holder)
        self._delete(doomed)
        for edit in edits:
            self._write(edit, next((f.end for f in gone if f.start < edit.end < f.end), edit.end))
        blocks = list(self._source.blocks)
        for after, index in self._breaks:
            first = parent_of(after)
            if first not in blocks:
                raise refusal(
                    index, "starts a paragraph inside a link or a form control. Join them."
                )
            blocks.insert(blocks.index(first) + 1, break_after(after, self._revisions))
        self.has_emptied = bool(deleted) and all(map(_is_blank, blocks))
        for block in blocks:
            if self.has_emptied:
                runs = children(block, (f"{W}r",))
                self._delete(child for run in runs for child in run if child.tag in _SPACES)
            self._join_deletions(block)
        return blocks

    def _with_whole_fields(self, edits: list[Edit]) -> list[Edit]:
        """Replace all of a computed field that is touched, and type again what was to stay."""
        wording = [edit for edit in edits if edit.text or edit.start < edit.end]
        for edit in wording:
            first, last = edit.start, edit.end
            touched = self._holders[first:last] or self._holders[max(first - 1, 0) : last + 1]
            holders = [each for each in dict.fromkeys(touched) if each is not None]
            around = [simple for each in holders for simple in each.iterancestors(f"{W}fldSimple")]
            for simple in dict.fromkeys(around):
                if first < last or all(simple in each.iterancestors() for each in holders):
                    spell_out(simple)
        self._fields = list(fields_in(self._source))
        retyped = []
        for field in self._fields:
            inside = [e for e in wording if e.start < field.end and field.start < e.end]
            if inside and field.is_computed:
                ends = [field.start, *(at for e in inside for at in (e.start, e.end)), field.end]
                retyped += [
                    Edit(inside[0].index, start, end, self._source.typed[start:end])
                    for start, end in zip(ends[::2], ends[1::2], strict=True)
                    if start < end
                ]
        return retyped + edits

    def _cut(self, positions: set[int]) -> None:
        """Split each w:t in which one of these positions lies."""
        for at in sorted(positions, reverse=True):
            character = self._source.characters[at] if at < len(self._holders) else None
            if character is None or character.offset == 0:
                continue
            text = character.holder.text or ""
            tail = set_text(element("t"), text[character.offset :])
            set_text(character.holder, text[: character.offset]).addnext(tail)
            self._holders[at : at + len(text) - character.offset] = [tail] * len(tail.text or "")

    def _run_of(self, child: Element) -> Element:
        """Split a run so that this child is alone in one, and return that."""
        for first in (child.getnext(), child):
            run = parent_of(child)
            previous = None if first is None else first.getprevious()
            if first is None or previous is None or previous.tag == f"{W}rPr":
                continue
            rest = run.makeelement(run.tag, run.attrib)
            rest.extend(map(self._revisions.copy, run.findall(f"{W}rPr")))
            rest.extend([first, *first.itersiblings()])
            run.addnext(rest)
        return parent_of(child)

    def _delete(self, contents: Iterable[Element]) -> None:
        for child in dict.fromkeys(contents):
            if child.tag != f"{W}commentReference":
                run, deletion = self._run_of(child), self._revisions.make("del")
                run.addprevious(deletion)
                deletion.append(run)
                child.tag = DELETED_AS.get(str(child.tag), child.tag)

    def _join_deletions(self, block: Element) -> None:
        """Let neighbouring runs be accepted as one deletion."""
        ours = [each for each in block.iter(f"{W}del") if each in self._revisions.ours]
        for first, second in reversed(list(pairwise(ours))):
            if first.getnext() is second:
                first.extend(second)
                parent_of(second).remove(second)
                self._revisions.ours.remove(second)

    def _write(self, edit: Edit, at: int) -> None:
        if edit.opens_comment:
            self._place(edit, at, self._comments.opening(edit.index))
        elif edit.closes_comment:
            for each in self._comments.closing(edit.index):
                self._place(edit, at, each)
        elif edit.text:
            formatting = self._source.formatting(self._models(edit))
            texts = [edit.text] if edit.as_lines else edit.text.split(PARAGRAPH_BREAK)
            for number, text in enumerate(texts):
                if number:
                    self._breaks.append((self._placed[at], edit.index))
                insertion = self._revisions.make("ins", text_run(text, formatting))
                self._place(edit, at, insertion)
                check_unlocked(insertion, edit.index)
                if parent_of(insertion).tag == f"{W}rubyBase" or _is_tracked(insertion):
                    raise refusal(edit.index, NOT_TEXT)

    def _models(self, edit: Edit) -> list[int]:
        """The positions whose formatting new text may take."""
        replaced = list(range(edit.start, edit.end))
        if replaced and len(edit.text) <= 2 * len(replaced) + 10:
            return replaced
        if len(edit.text.split()) > 5:
            return []
        before, after = self._source.typed[: edit.start], self._source.typed[edit.end :]
        return [*replaced, len(before.rstrip()) - 1, edit.end + len(after) - len(after.lstrip())]

    def _place(self, edit: Edit, at: int, new: Element) -> None:
        before = next((f.contents[-1] for f in self._fields if f.end == at), None)
        after = next((f.contents[0] for f in self._fields if f.start == at), None)
        if before is None and at > 0:
            before = self._holders[at - 1]
        if after is None and at < len(self._holders):
            after = self._holders[at]
        if at in self._placed:
            self._placed[at].addnext(new)
        elif before is not None and parent_of(before).tag == f"{W}r":
            self._outside(self._run_of(before), edit, forward=True).addnext(new)
        elif after is not None and parent_of(after).tag == f"{W}r":
            self._outside(self._run_of(after), edit, forward=False).addprevious(new)
        elif edit.opens_comment:
            first = self._source.blocks[0]
            first.insert(len(first.findall(f"{W}pPr")), new)
            return
        elif edit.closes_comment:
            self._source.blocks[-1].append(new)
            return
        else:
            raise refusal(edit.index, NOT_TEXT)
        self._placed[at] = new

    def _outside(self, node: Element, edit: Edit, forward: bool) -> Element:
        """Climb from a run to the element beside which ours belongs.

        Ours must not lie inside another author's insertion, so that is split. It also stays out of
        a link or a control at whose edge it stands, unless it replaces that control's words.
        """
        while (parent := parent_of(node)).tag != f"{W}p":
            beyond = list(node.itersiblings(preceding=not forward))
            if parent.tag in _TRACKED and beyond:
                half = parent.makeelement(parent.tag, parent.attrib)
                half.set(f"{W}id", self._revisions.next_id())
                half.extend(beyond if forward else reversed(beyond))
                (parent.addnext if forward else parent.addprevious)(half)
            elif any(next(each.iter(f"{W}r"), None) is not None for each in beyond) or (
                parent.tag == f"{W}sdtContent" and edit.start < edit.end
            ):
                break
            node = parent
        return node


def _is_blank(block: Element) -> bool:
    """Whether nothing but spaces would be left of a w:p once its changes are accepted."""
    for child in (child for run in children(block, (f"{W}r",)) for child in run):
        is_space = child.tag == f"{W}t" and not (child.text or "").strip()
        is_line_break = child.tag == f"{W}br" and child.get(f"{W}type") in (None, "textWrapping")
        if not (is_space or is_line_break or child.tag in _BLANK):
            return False
    return block.find(".//{*}oMath") is None


def _is_tracked(inside: Element) -> bool:
    """Whether an element lies within a tracked change in its own paragraph."""
    return next(inside.iterancestors(f"{W}p", *_TRACKED)).tag != f"{W}p"
