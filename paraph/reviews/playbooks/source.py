"""YAML as people type and save it, read into plain values that remember their lines."""

import re
from collections.abc import Sequence, Set
from typing import TypeAlias

import yaml

from paraph.decoding import decode
from paraph.errors import InvalidInput
from paraph.reviews.findings import Frozen
from paraph.reviews.playbooks.slips import CURLY_HINT, CURLY_QUOTES, LIST_HINT, slips_in

Location: TypeAlias = tuple[str | int, ...]
Value: TypeAlias = "str | list[Value] | dict[str, Value]"

_NOT_TEXT = "this is not plain text. Save the playbook as UTF-8"
_HINTS = {
    "mapping values are not allowed": "Put text that holds ': ' in quotes, and check the indent",
    "'\\t'": "Indent with spaces, not tabs",
    "'`'": "Remove any ``` lines around the playbook, and quote text that starts with `",
    "but got '?'": "Inside { } or [ ], put text that holds a question mark in quotes",
    "unknown escape": "Use single quotes around text that holds a backslash",
    "another document": "Keep one playbook in each file",
}
_HINTS_BY_LINE = {
    rf"[:\-\[,] *[{CURLY_QUOTES}]": CURLY_HINT,
    r"^ *[–—•·] ": LIST_HINT,
    r"""^[ -]*\w+: +(?:\[[^\]]*\]|"[^"]*") *[\w.,;]""": (
        "Text that starts with a bracket or a quotation mark goes in single quotes"
    ),
}


class Fault(Frozen):
    """Something wrong with a playbook's text."""

    line: int
    message: str
    """The cause, then the next step."""


class FaultyPlaybook(InvalidInput):
    """Its message is the first fault that was found. `faults` has them all, by line."""

    def __init__(self, message: str, faults: Sequence[Fault] = ()) -> None:
        super().__init__(message)
        self.faults = sorted(dict.fromkeys(faults), key=lambda fault: fault.line)


class UnreadableYaml(FaultyPlaybook):
    """Reading stopped at its last fault, so there may be more."""

    stopped_at = 1


class YamlFile:
    """A YAML file in which every scalar is text: `no` is not false and `1.10` is not 1.1."""

    def __init__(self, data: bytes, origin: str) -> None:
        self._origin = origin
        self._text = ""
        self._noted: list[Fault] = []
        self._lines: dict[Location, int] = {(): 1}
        self.slips: list[tuple[Location, Fault]] = []
        """What is valid YAML, and hardly what was meant."""
        self._collections: set[yaml.Node] = set()
        try:
            # Pasted text is often indented with no-break spaces, which YAML takes for words.
            self._text = decode(data).text.replace("\N{NO-BREAK SPACE}", " ")
            loader = yaml.BaseLoader(self._text)
            root = loader.get_single_node()
            self.value: Value = {} if root is None else self._convert(root, ())
        except yaml.MarkedYAMLError as error:
            raise self._syntax_fault(error) from None
        except yaml.reader.ReaderError as error:
            line = self._text.count("\n", 0, error.position) + 1
            raise self._unreadable(line, _NOT_TEXT) from None
        except UnicodeError:
            raise self._unreadable(1, _NOT_TEXT) from None
        except (ValueError, OverflowError):  # PyYAML's answer to an escape that is no character.
            raise self._unreadable(
                loader.line + 1, f"bad escape. {_HINTS['unknown escape']}"
            ) from None
        except RecursionError:
            raise self._unreadable(1, "lists are nested too deeply. Check the brackets") from None

    def line_of(self, location: Location) -> int:
        """The line of a value or, if it is not there, of what should hold it."""
        while location not in self._lines:
            location = location[:-1]
        return self._lines[location]

    def note(self, line: int, cause: str) -> None:
        """Keep a fault that does not stop the search for others."""
        self._noted.append(Fault(line=line, message=cause if cause[-1] == "?" else f"{cause}."))

    def note_slips(self, under: Set[str] | None = None) -> None:
        """Take the slips for faults: all of them, or those under these keys."""
        for location, slip in self.slips:
            if under is None or not under.isdisjoint(location):
                self._noted.append(slip)

    def raise_noted(self) -> None:
        if self._noted:
            raise FaultyPlaybook(self._first_fault(), self._noted)

    def _first_fault(self) -> str:
        return f"{self._origin}, line {self._noted[0].line}: {self._noted[0].message}"

    def _unreadable(self, line: int, cause: str) -> UnreadableYaml:
        self.note(line, cause)
        error = UnreadableYaml(self._first_fault(), self._noted)
        error.stopped_at = line
        return error

    def _syntax_fault(self, error: yaml.MarkedYAMLError) -> InvalidInput:
        problem = error.problem or "unreadable"
        # An open quote or key is noticed lines later; the fault is where it began.
        began = (error.context or "").startswith("while scanning") and error.context_mark
        mark = began or error.problem_mark
        hint = next(
            (hint for sign, hint in _HINTS.items() if sign in problem),
            "Check the indent, colons and quotes on this line and the one above",
        )
        line = mark.line + 1 if mark else 1
        words = "".join(self._text.split("\n")[line - 1 : line])
        if "tab" not in hint:
            hint = next((v for sign, v in _HINTS_BY_LINE.items() if re.search(sign, words)), hint)
        return self._unreadable(line, f"not valid YAML ({problem}). {hint}")

    def _convert(self, node: yaml.Node, location: Location) -> Value:
        self._lines.setdefault(location, node.start_mark.line + 1)
        for line, cause in slips_in(node, location, self._text):
            self.slips.append((location, Fault(line=line, message=f"{cause}.")))
        if isinstance(node, yaml.ScalarNode):
            return self._scalar(node)
        if node in self._collections:
            raise self._unreadable(
                self.line_of(location), "an alias (*) may repeat only text. Write this part out"
            )
        self._collections.add(node)
        if isinstance(node, yaml.SequenceNode):
            return [self._convert(item, (*location, i)) for i, item in enumerate(node.value)]
        mapping: dict[str, Value] = {}
        for key, item in node.value:
            line = key.start_mark.line + 1
            if not isinstance(key, yaml.ScalarNode):
                raise self._unreadable(
                    line, "a key must be a word. Put text with brackets in quotes"
                )
            in_braces = isinstance(node, yaml.MappingNode) and node.flow_style
            if in_braces and key.value[:1].isdigit() and item.value == "":
                raise self._unreadable(
                    line, 'inside { }, a comma ends a value. Put it in quotes, as "USD 2,000,000"'
                )
            here = (*location, key.value)
            if key.value in mapping:
                self.note(
                    line,
                    f"{key.value!r} is already given on line {self._lines[here]}. "
                    "Remove one, or start a new requirement with '- '",
                )
                continue
            self._lines[here] = line
            mapping[key.value] = self._convert(item, here)
        return mapping

    def _scalar(self, node: yaml.ScalarNode) -> str:
        end = node.end_mark.index
        # YAML would silently cut "policy #12" down to "policy".
        if node.style is None and node.value and re.match(r" #\d", self._text[end : end + 3]):
            self.note(
                node.end_mark.line + 1,
                "'#' starts a comment, so the rest of this line would be lost. "
                "Put the text in quotes, or a space after the '#'",
            )
        return str(node.value)
