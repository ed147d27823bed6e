"""What a release promised stays: Python names, commands, flags, settings and HTTP routes.

interface.txt has a line for each, and after a colon what a caller may rely on: its position, that
it can be left out, and its values. interface-next.txt has what has been added since the last
release. To add to it: python -m tests.released.test_interface
"""

import ast
import dataclasses
import inspect
import re
from functools import cache
from importlib import import_module
from pathlib import Path
from types import SimpleNamespace
from typing import Literal, get_args, get_origin, get_type_hints

import pytest
import typer
from pydantic import BaseModel

from paraph import Paraph, cli
from paraph.settings import Settings
from paraph.web import create_app

LIST = Path(__file__).with_name("interface.txt")
NEXT = LIST.with_name("interface-next.txt")
REFERENCE = (Path(__file__).parents[2] / "docs" / "reference.md").read_text(encoding="utf-8")
MODULES = re.findall(r"^\| `(paraph[.\w]*)` \|", REFERENCE, re.MULTILINE)
# Callers construct these, so their parameters are promised too. Other classes are only handed out.
CONSTRUCTED = {
    *("Paraph", "Workflow", "Draft", "Objection", "Correction", "Desk", "Memo", "Query"),
    *("Endpoint", "Mail", "MailServer"),
    *("Badge", "ForkInput", "GateText", "PackPart", "QueueLine", "RunText", "Template"),
}
# Of these classes, and of any type with fields, no other method or property is promised.
METHODS = {
    "Answer": ["require"],
    "Evidence": ["citation"],
    "Gate": ["votes"],
    "NoAnswer": ["require"],
    "Replay": ["identical"],
    "Review": ["ranked", "tally"],
    "ScriptedModel": ["prompts"],
    "Usage": ["tokens"],
    "Verdict": ["ok"],
    "Weights": ["load", "to_bytes"],
    "Workflow": [],
    "Working": ["count_tokens"],
}


class Python:
    """The exported names, the groups of `Paraph`, and every type that these hand out."""

    def __init__(self):
        modules = [import_module(name) for name in MODULES]
        exported = {f"{m.__name__}.{n}": getattr(m, n) for m in modules for n in m.__all__}
        groups = {
            f"app.{name}": returned_by(member.fget)
            for name, member in vars(Paraph).items()
            if isinstance(member, property)
        }
        groups["app.worker()"] = returned_by(Paraph.worker)
        self.lines = {f"python app.{name}": set() for name in Paraph.__annotations__}
        self._seen = {each for each in (exported | groups).values() if inspect.isclass(each)}
        for name, each in (exported | groups).items():
            self.lines[f"python {name}"] = set()
            if name in exported and name.rpartition(".")[2] in CONSTRUCTED:
                self._parameters(name, inspect.signature(each).parameters.values())
            if inspect.isclass(each):
                self._members("app" if each is Paraph else name, each)
            elif inspect.isfunction(each):
                self._function(name, each)

    def _function(self, name, function):
        self._parameters(name, inspect.signature(function).parameters.values())
        self._handed_out(returned_by(function))

    def _parameters(self, name, parameters):
        for place, each in enumerate((p for p in parameters if p.name != "self"), 1):
            variadic = each.kind in (each.VAR_POSITIONAL, each.VAR_KEYWORD)
            terms = terms_of(optional=variadic or each.default is not each.empty)
            terms |= set() if each.kind >= each.KEYWORD_ONLY else {f"#{place}"}
            self.lines[f"python {name} < {each.name}"] = terms | values_of(each.annotation)

    def _members(self, name, kind):
        fields = {} if kind.__name__ == "ScriptedModel" else fields_of(kind)
        for field, hint in fields.items():
            self.lines.setdefault(f"python {name}.{field}", set()).update(values_of(hint))
            self._handed_out(hint)
        for member in METHODS.get(kind.__name__, () if fields else vars(kind)):
            value = inspect.getattr_static(kind, member)
            if member[0] == "_":
                continue
            if isinstance(value, property):
                self.lines[f"python {name}.{member}"] = set()
            elif inspect.isroutine(value):
                self.lines[f"python {name}.{member}"] = set()
                self._function(f"{name}.{member}", getattr(kind, member))

    def _handed_out(self, hint):
        for part in get_args(hint):
            self._handed_out(part)
        if is_result(hint) and hint not in self._seen:
            self._seen.add(hint)
            self._members(hint.__name__, hint)


@cache
def names_in(module):
    """With those that it imports only for type checkers."""
    names = dict(vars(module))
    for block in ast.parse(inspect.getsource(module)).body:
        if isinstance(block, ast.If) and ast.unparse(block.test) == "TYPE_CHECKING":
            exec(ast.unparse(block.body), names)
    return names


def returned_by(function):
    function = inspect.unwrap(function)
    returned = SimpleNamespace(__annotations__={"it": function.__annotations__.get("return")})
    return get_type_hints(returned, names_in(inspect.getmodule(function)))["it"]


def is_result(hint):
    """What a factory returns is only for `add_node`, and settings have lines of their own."""
    home = hint.__module__.split(".") if inspect.isclass(hint) else [""]
    ours = home[0] == "paraph" and home[1] not in ("nodes", "runtime", "settings")
    return ours and "[" not in hint.__name__ and bool(fields_of(hint))


def fields_of(kind):
    if issubclass(kind, BaseModel):
        return {name: field.annotation for name, field in kind.model_fields.items()}
    if dataclasses.is_dataclass(kind) or issubclass(kind, tuple):
        hints = get_type_hints(kind, names_in(inspect.getmodule(kind)))
        return {name: hint for name, hint in hints.items() if name[0] != "_"}
    return {}


def values_of(hint):
    if get_origin(hint) is Literal:
        return {f"={value}" for value in get_args(hint)}
    return {value for part in get_args(hint) for value in values_of(part)}


def terms_of(*, optional):
    return {"optional"} if optional else set()


def commands(command, name):
    yield f"command {name}", set()
    for word, child in getattr(command, "commands", {}).items():
        yield from commands(child, f"{name} {word}")
    arguments = [each for each in command.params if each.param_type_name == "argument"]
    for each in command.params:
        flags = [*each.opts, *each.secondary_opts]
        for flag in [f"#{arguments.index(each) + 1}"] if each in arguments else flags:
            yield f"command {name} < {flag}", terms_of(optional=not each.required)


def settings(table, prefix=""):
    for name, hint in fields_of(table).items():
        if inspect.isclass(hint) and issubclass(hint, BaseModel):
            yield from settings(hint, f"{prefix}{name}.")
        else:
            yield f"setting {prefix}{name}", values_of(hint)


def routes():
    document = create_app(None).openapi()

    def shape(message):
        """The object in a request's or a reply's body, or in the list that the body is."""
        for media in message.get("content", {}).values():
            schema = media.get("schema", {})
            schema = schema.get("items", schema)
            for each in schema.get("anyOf", [schema]):
                name = each.get("$ref", "").rpartition("/")[2]
                yield document["components"]["schemas"].get(name, each)

    for path, operations in document["paths"].items():
        for method, operation in operations.items():
            route = f"route {method.upper()} {path}"
            yield route, set()
            for each in operation.get("parameters", ()):
                if each["in"] != "path":
                    yield f"{route} < {each['name']}", terms_of(optional=not each.get("required"))
            for body in shape(operation.get("requestBody", {})):
                for name in body.get("properties", ()):
                    yield (
                        f"{route} < {name}",
                        terms_of(optional=name not in body.get("required", ())),
                    )
            replies = [each for code, each in operation["responses"].items() if code[0] == "2"]
            bodies = [body for reply in replies for body in shape(reply)]
            if names := {name for body in bodies for name in body.get("properties", ())}:
                yield f"{route} gives", names


def interface():
    command = typer.main.get_command(cli.app)
    return Python().lines | dict([*commands(command, "paraph"), *settings(Settings), *routes()])


def listed(files=(LIST, NEXT)):
    promised = {}
    for file in files:
        for line in file.read_text(encoding="utf-8").splitlines():
            name, _, terms = line.partition(":")
            promised.setdefault(name, set()).update(terms.split())
    return promised


def broken(promised, offered):
    for name, terms in promised.items():
        if name not in offered:
            yield f"{name} has gone"
        elif lost := terms - offered[name]:
            yield f"{name} has lost {' '.join(sorted(lost))}"
    for name in offered.keys() - promised.keys():
        owner, is_parameter, _ = name.partition(" < ")
        if is_parameter and owner in promised and "optional" not in offered[name]:
            yield f"{name} is new, and required"


@pytest.fixture(scope="module")
def offered():
    return interface()


def test_nothing_that_was_promised_has_gone(offered):
    assert list(broken(listed(), offered)) == []


def test_what_is_new_is_on_the_list(offered):
    promised = listed()
    new = [
        name for name, terms in offered.items() if name not in promised or terms - promised[name]
    ]
    assert new == [], "To promise these for good: python -m tests.released.test_interface"


@pytest.mark.parametrize(
    ("now", "fault"),
    [
        ({"f": set()}, "f < a has gone"),
        ({"f": set(), "f < a": {"#1"}}, "f < a has lost optional"),
        ({"f": set(), "f < a": {"#2", "optional"}}, "f < a has lost #1"),
        ({"f": set(), "f < a": {"#1", "optional"}, "f < b": set()}, "f < b is new, and required"),
    ],
)
def test_each_kind_of_break_is_noticed(now, fault):
    assert list(broken({"f": set(), "f < a": {"#1", "optional"}}, now)) == [fault]


def test_options_are_keyword_only(offered):
    """A call may have one optional subject, such as the thread in `verify(thread_id)`."""
    loose = [
        name.partition(" < ")[0]
        for name, terms in offered.items()
        if "optional" in terms and any(term[0] == "#" for term in terms)
    ]
    assert {name for name in loose if loose.count(name) > 1} == set()


def test_the_reference_has_every_name_command_and_setting(offered):
    mentioned = set(re.findall(r"[\w-]+", " ".join(re.findall(r"`([^`\n]+)`", REFERENCE))))
    heads = rf"python ({'|'.join(MODULES)}|app(\.\w+)?)\.\w+|command [\w -]+|setting .+"
    names = [name for name in offered if re.fullmatch(heads, name)]
    top = [name for name in names if not re.match(r"python paraph\.[A-Z]\w*\.", name)]
    assert [name for name in top if re.split(r"[ .]", name)[-1] not in mentioned] == []


if __name__ == "__main__":  # it only adds, so that withdrawing a promise takes an edit by hand
    released, kept = listed([LIST]), listed([NEXT])
    for name, terms in interface().items():
        if name not in released or terms - released[name]:
            kept.setdefault(name, set()).update(terms - released.get(name, set()))
    lines = (f"{name}: {' '.join(sorted(kept[name]))}".removesuffix(": ") for name in sorted(kept))
    NEXT.write_text("".join(f"{line}\n" for line in lines), encoding="utf-8")
