"""Read the text of a playbook that is to be published. Nothing in it is ever taken for a path."""

from typing import NamedTuple

from paraph.decoding import decode
from paraph.errors import InvalidInput, NotFound
from paraph.reviews.playbooks.loading import (
    MAX_BYTES,
    SUFFIXES,
    Published,
    builtin_names,
    parent_by_name,
)
from paraph.reviews.playbooks.parsing import parse
from paraph.reviews.playbooks.schema import Playbook
from paraph.reviews.playbooks.source import Fault, FaultyPlaybook, UnreadableYaml, YamlFile
from paraph.state.text import counted, one_line

_MOST_TO_READ_AGAIN = 500_000
"""In characters. This bounds the time that goes into looking past faults of syntax."""
_MOST_IN_A_MESSAGE = 10


class ParsedDraft(NamedTuple):
    text: str
    playbook: Playbook
    parent: Playbook | None


def text_of(given: str | bytes) -> str:
    """Return a file's text, or typed text, with Unix line ends."""
    if not isinstance(given, str | bytes):
        raise InvalidInput("Give the playbook's YAML, as text or as the bytes of its file.")
    if len(given) > MAX_BYTES:
        raise InvalidInput("That is over 1 MB, too large for a playbook. Check the file.")
    try:
        return decode(given.encode() if isinstance(given, str) else given).text
    except UnicodeError:
        raise InvalidInput("That is not plain text. Save the playbook as YAML, in UTF-8.") from None


def read_draft(given: str | bytes, published: Published) -> ParsedDraft:
    """Raise `FaultyPlaybook`, with every fault that can be found.

    YAML cannot be read past a fault of syntax. So the requirement that has one is blanked out,
    which keeps the numbers of the other lines, and the rest is read again.
    """
    text = text_of(given)
    lines = text.split("\n")
    faults: list[Fault] = []
    for _ in range(1 + min(_MOST_TO_READ_AGAIN // (len(text) + 1), 50)):
        try:
            playbook, parent = _parsed("\n".join(lines), published)
        except UnreadableYaml as error:
            faults += error.faults
            if not (item := _requirement_around(lines, error.stopped_at - 1)):
                break
            lines[item.start : item.stop] = [""] * len(item)
        except FaultyPlaybook as error:
            # The list may be empty only because its items were blanked out.
            emptied = {n + 1 for n, line in enumerate(lines) if faults and _opens_the_list(line)}
            faults += [each for each in error.faults if each.line not in emptied]
            break
        else:
            if not faults:
                return ParsedDraft(text, playbook, parent)
            break
    raise _refusal(faults)


def _parsed(text: str, published: Published) -> tuple[Playbook, Playbook | None]:
    source, parent = YamlFile(text.encode(), "The playbook"), None

    def parent_named(name: str) -> Playbook:
        nonlocal parent
        if (parent := parent_by_name(source, name, published)) is None:
            known = dict.fromkeys([*(each for each in published if each != name), *builtin_names()])
            raise NotFound(
                f"Here 'extends' takes another playbook that is published or built in, and never "
                f"a file. Publish {one_line(name, 80)!r} first, or name one of: {', '.join(known)}."
            )
        return parent

    name = source.value.get("name") if isinstance(source.value, dict) else None
    if isinstance(name, str) and name.endswith(SUFFIXES):
        source.note(source.line_of(("name",)), "this name is a file's. Leave out its ending")
    source.note_slips()
    return parse(source, parent_named), parent


def _opens_the_list(line: str) -> bool:
    return line.startswith("requirements:")


def _requirement_around(lines: list[str], index: int) -> range:
    """Return the lines of the requirement that holds a line, or none if it is in none."""
    start = next((n + 1 for n, line in enumerate(lines) if _opens_the_list(line)), len(lines))
    end = next((n for n in range(start, len(lines)) if lines[n][:1].isalpha()), len(lines))
    dashes = {
        n: len(lines[n]) - len(lines[n].lstrip())
        for n in range(start, end)
        if lines[n].lstrip().startswith("- ")
    }
    outermost = next(iter(dashes.values()), 0)
    items = [n for n, indent in dashes.items() if indent <= outermost]
    if not (items and items[0] <= index < end):
        return range(0)
    return range(max(n for n in items if n <= index), next((n for n in items if n > index), end))


def _refusal(faults: list[Fault]) -> FaultyPlaybook:
    found = FaultyPlaybook("", faults).faults
    listed = [f"Line {each.line}: {each.message}" for each in found[:_MOST_IN_A_MESSAGE]]
    more = ["Checking it lists the rest."] if len(found) > len(listed) else []
    message = " ".join([f"The playbook has {counted(len(found), 'fault')}.", *listed, *more])
    return FaultyPlaybook(message, found)
