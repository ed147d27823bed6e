"""The warnings and reasons for doubt that several formats give, so that they read the same."""

from collections.abc import Sequence

from paraph.state.text import counted

UNREAD_CONTROL = "A form control or field here could not be read. Check it in the original."
UNREAD_MARK = (
    "A small drawing or picture here may be a tick box or a tick, and was not read. "
    "Check which option is chosen in the original."
)
DRAWN_OVER = (
    "A line or a mark is drawn on or near these words, and may strike them out or choose "
    "among them. Check the original."
)
OVER_TEXT = (
    "A shape, a picture or a text box lies on or near these words, and may cover them, "
    "strike them out or mark a choice. Check the original."
)


def tracked_changes_warning(counts: Sequence[str] = ()) -> str:
    listed = f" ({', '.join(counts)})" if counts else ""
    return (
        f"The document has tracked changes{listed}; "
        "it was read as amended, with all of them accepted."
    )


_NOT_TERMS = "comments do not count as terms."


def comments_warning(count: int) -> str:
    return f"The document has {counted(count, 'comment')}; {_NOT_TERMS}"


def has_comments(warnings: Sequence[str]) -> bool:
    return any(each.endswith(_NOT_TERMS) for each in warnings)
