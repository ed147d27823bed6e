"""How the command prints a comparison."""

from collections.abc import Iterator, Sequence

from rich.padding import Padding
from rich.text import Text

from paraph.reviews.revisions import Comparison
from paraph.reviews.rounds.types import Comment, OurChange, Tracking, Words
from paraph.state.text import one_line
from paraph.toolkit.commands.printing import text

_MARKS = {"kept": ("{}", ""), "removed": ("[-{}-]", "red"), "added": ("{{+{}+}}", "green")}
_FATES = {"dropped": "red", "altered": "red", "accepted": "green"}
_TRACKING = {"tracked": (" [tracked]", "dim"), "untracked": (" [NOT TRACKED]", "bold red")}
_INDENT = 9
_WHOLE = 100_000


def comparison_lines(comparison: Comparison, most: int | None) -> Iterator[object]:
    """`most` limits their other changes. Those that are not tracked are the last to be left out."""
    found = comparison.round
    if found.alarm:
        yield text(found.alarm, "bold red")
    yield from (text(each.described(), "yellow") for each in comparison.documents)
    yield from (text(note, "dim") for note in found.notes)
    if found.ours:
        yield text(f"Our changes: {found.tally()}", "bold")
        for ours in found.ours:
            yield from _our_change(ours)
        yield text("What else they changed:" if found.theirs else "No other passage has changed.")
    elif found.theirs:
        yield text(f"Changes since {comparison.name}:", "bold")
    elif not comparison.changes:
        yield text(f"No passage has changed since {comparison.name}.")
    for change in sorted(found.theirs, key=lambda each: each.tracking != "untracked")[:most]:
        yield _heading(change.kind, "dim", text(change.citation, "cyan"), change.tracking)
        yield _indented(_redline(change.redline))
        if change.untracked:
            yield _indented(Text.assemble("Not tracked: ", _redline(change.untracked)))
    if most and len(found.theirs) > most:
        yield f"And {len(found.theirs) - most} more, which `paraph show` lists."
    for comment in found.comments:
        place = comment.about.citation if comment.about else comment.document
        yield _heading("comment", "dim", text(place, "cyan"), None)
        yield _indented(_said(comment))


def _our_change(change: OurChange) -> Iterator[object]:
    title = Text.assemble(text(change.title, "bold"), ", ", text(change.citation, "cyan"))
    colour = _FATES.get(change.fate, "yellow")
    yield _heading(change.fate, f"bold {colour}", title, change.edit_tracking)
    yield from (_indented(text(note, "yellow")) for note in change.notes)
    if change.redline:
        yield _indented(_redline(change.redline))
    elif change.asked:
        yield _indented(text(change.asked, "", _WHOLE))
    yield from (_indented(_said(each)) for each in change.comments)


def _heading(kind: str, style: str, title: Text, tracking: Tracking | None) -> Text:
    return Text.assemble(
        (f"{kind.upper():<8}", style), " ", title, _TRACKING.get(tracking or "", "")
    )


def _said(comment: Comment) -> Text:
    return text(f"{comment.author or 'Someone'} commented: “{comment.text}”", "", _WHOLE)


def _redline(redline: Sequence[Words]) -> Text:
    """Mark the change in the text itself, and not only by colour, so that it survives a pipe."""
    return Text(" ").join(
        Text(_MARKS[each.kind][0].format(one_line(each.text, _WHOLE)), _MARKS[each.kind][1])
        for each in redline
    )


def _indented(line: Text) -> Padding:
    return Padding(line, (0, 0, 0, _INDENT), expand=False)
