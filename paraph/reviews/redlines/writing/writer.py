"""The capped child process: write the changes into the file, and check the result.

Its input is a line of JSON and then the file's bytes.
"""

import base64
import json
from collections.abc import Sequence
from datetime import datetime
from typing import Any

from paraph.reviews.documents import child
from paraph.reviews.documents.docx.package import W, shared_spending
from paraph.reviews.documents.elements import Element
from paraph.reviews.redlines.writing.comments import Comments
from paraph.reviews.redlines.writing.differences import shared_start
from paraph.reviews.redlines.writing.locating import CELL_BREAK, TextMap
from paraph.reviews.redlines.writing.marking import DELETED_AS, Marker
from paraph.reviews.redlines.writing.markup import Revisions, parent_of
from paraph.reviews.redlines.writing.package import EditablePackage
from paraph.reviews.redlines.writing.paragraphs import add_paragraphs, delete_mark, model_for
from paraph.reviews.redlines.writing.planning import Plan, Splice
from paraph.reviews.redlines.writing.types import CannotPlace, CannotTrack, TextChange, refusal

_OTHER_TEXT = (
    "does not read as the text that was reviewed. Review the file again, or send a list of changes."
)
_MISPLACED = (
    "would not read as intended in the file, as happens where one cell or header is shown in "
    "several places. Change fewer words, or make it a comment."
)


def write(
    original: bytes, text: str, changes: Sequence[TextChange], author: str, at: datetime
) -> bytes:
    """`text` is what the file was read as, and the changes have been through `checked_changes`."""
    package, text_map = _opened(original, text)
    if not changes:
        return original
    plan = Plan(text_map, changes)
    revisions = Revisions(author, at, package.ids())
    _apply(plan, text_map, package, revisions, [change.comment for change in changes])
    written = package.saved()
    _check_accepted(_read(written)[1], text_map, plan.splices)
    _reject(revisions.ours)
    if (rejected := _read(package.saved())[1].text) != text:
        offset = shared_start(rejected, text)
        nearest = min(range(len(changes)), key=lambda index: abs(changes[index].start - offset))
        raise refusal(nearest, _MISPLACED)
    return written


def _read(data: bytes) -> tuple[EditablePackage, TextMap]:
    with shared_spending() as spending:
        package = EditablePackage(data, spending)
        package.check_editable()
        return package, TextMap(package)


def _opened(original: bytes, text: str) -> tuple[EditablePackage, TextMap]:
    package, text_map = _read(original)
    if text_map.text != text:
        raise CannotTrack(_OTHER_TEXT)
    return package, text_map


def _apply(
    plan: Plan, text_map: TextMap, package: EditablePackage, revisions: Revisions, texts: list[str]
) -> None:
    comments = Comments(package, revisions, texts)
    models = {source: model_for(source, text_map.sources) for source in plan.additions}
    for model, _ in models.values():
        model.formatting()  # This notes its runs' formatting before any of them is cut.
    for source in text_map.sources:
        edits, additions = plan.edits.get(source, []), plan.additions.get(source, [])
        if not (edits or additions):
            continue
        package.will_edit(source.blocks[0])
        marker = Marker(source, revisions, comments)
        blocks = marker.mark(edits)
        last = blocks[-1]
        for addition in sorted(additions, key=lambda each: each.at_end):
            model, is_numbered = models[source]
            last = add_paragraphs(last, addition, model, is_numbered, revisions, comments)
        if marker.has_emptied:
            for block in blocks:
                delete_mark(block, revisions)
    for index, source in plan.remote_comments.items():
        comments.add_remote(index, source)


def _check_accepted(written: TextMap, original: TextMap, splices: list[Splice]) -> None:
    """Compare word for word. Automatic numbers are left out, as a new paragraph moves them on."""
    text, at = original.without_numbers(), 0
    pieces, starts = [], []
    for splice in sorted(splices, key=lambda each: (each.start, each.end)):
        pieces += [text[at : splice.start], splice.text]
        starts.append(splice.index)
        at = max(at, splice.end)
    expected, found = _words("".join(pieces) + text[at:]), _words(written.without_numbers())
    if expected == found:
        return
    agreed = shared_start(expected, found)
    ends = (len(_words("".join(pieces[: 2 * number + 2]))) for number in range(len(starts)))
    blamed = (index for index, end in zip(starts, ends, strict=True) if end >= agreed)
    raise refusal(next(blamed, starts[-1] if starts else 0), _MISPLACED)


def _words(text: str) -> list[str]:
    return [word for word in text.split() if word != CELL_BREAK]


def _reject(ours: set[Element]) -> None:
    """Undo our tracked changes as Word would, and leave everyone else's."""
    typed = {deleted: tag for tag, deleted in DELETED_AS.items()}
    joined = []
    for revision in ours:
        parent = parent_of(revision)
        at = parent.index(revision)
        if revision.tag == f"{W}pPrChange":
            kept = [each for each in parent if each.tag in (f"{W}rPr", f"{W}sectPr")]
            parent[:] = [*revision[0], *kept]
        elif revision.tag == f"{W}del":
            for each in revision.iter(*typed):
                each.tag = typed[str(each.tag)]
            parent[at : at + 1] = list(revision)
        else:
            parent.remove(revision)
            if parent.tag == f"{W}rPr":
                joined.append(next(parent.iterancestors(f"{W}p")))
    for block in joined:
        if (following := next(block.itersiblings(f"{W}p"), None)) is not None:
            at = len(following.findall(f"{W}pPr"))
            following[at:at] = [each for each in block if each.tag != f"{W}pPr"]
        parent_of(block).remove(block)


def _job(data: bytes) -> dict[str, Any]:
    line, _, original = data.partition(b"\n")
    request = json.loads(line)
    try:
        if "changes" not in request:
            return {"authors": _opened(original, request["text"])[0].authors()}
        changes = [TextChange(*each) for each in request["changes"]]
        at = datetime.fromisoformat(request["at"])
        written = write(original, request["text"], changes, request["author"], at)
    except CannotPlace as refused:
        return {"reason": str(refused), "index": refused.index}
    except CannotTrack as refused:
        return {"untrackable": str(refused)}
    return {"file": base64.b64encode(written).decode()}


if __name__ == "__main__":
    child.serve(_job)
