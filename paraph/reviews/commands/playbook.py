"""`paraph playbook`: list, read, check and start playbooks. The library adds the rest."""

import shlex
from collections import Counter
from pathlib import Path
from textwrap import fill
from typing import TYPE_CHECKING, Annotated, Any

import typer

from paraph.errors import InvalidInput
from paraph.reviews.commands.options import playbook_named
from paraph.reviews.library.commands import COMMANDS
from paraph.state.text import one_line
from paraph.toolkit.commands.options import FAILED, AsJson, settings
from paraph.toolkit.commands.printing import print_json, print_list, print_result, warn

if TYPE_CHECKING:
    from paraph.reviews.playbooks.schema import Playbook, Requirement

playbook = typer.Typer(help="List, read, check, try and publish playbooks.", no_args_is_help=True)

Name = Annotated[str, typer.Argument(metavar="PLAYBOOK", help="Its name, or a YAML file.")]


@playbook.command("list")
def list_(as_json: AsJson = False) -> None:
    """List your tenant's playbooks, and the built-in ones."""
    from paraph.reviews.library.finding import listing, published_for_command

    chosen = settings()
    summaries, rows = [], []
    for each in listing(chosen.home, chosen.tenant, published_for_command(chosen, offline=True)):
        if each.playbook is None:
            continue
        number = each.latest.number if each.latest and each.origin == "published" else None
        summary = _summary(each.playbook)
        summaries.append(
            summary | {"origin": each.origin, "number": number, "notices": each.notices}
        )
        methods = ", ".join(dict.fromkeys(summary["read_by"].values()))
        origin = f"published, {number}" if number else each.origin
        rows.append((each.name, len(summary["read_by"]), methods, origin, summary["title"]))
        for notice in each.notices if number and not as_json else ():
            warn(f"{each.name}: {notice}")
    columns = ["Playbook", "Requirements", "Built-in reviewer", "From", "Title"]
    print_list(as_json, summaries, columns, rows, "There are no playbooks.")


@playbook.command()
def show(name: Name, as_json: AsJson = False) -> None:
    """Show a playbook in full, with whatever it inherits."""
    playbook = playbook_named(name, offline=True)
    summary = _summary(playbook)
    if as_json:
        print_json(playbook.model_dump(mode="json") | summary)
        return
    _say(f"{playbook.title} ({playbook.name}, version {playbook.version})")
    _say(playbook.description)
    if any(requirement.examples for requirement in playbook.requirements):
        _say("A hint only helps to find passages. Its wording may fall short of the requirement.")
    if playbook.facts:
        typer.echo("\nFacts, for `paraph review --fact NAME=VALUE`")
    for fact in playbook.facts:
        _say(f"{fact.id}={'|'.join(fact.values)}: {fact.question}", "  ")
    for requirement in playbook.requirements:
        typer.echo()
        _say(f"{requirement.id}: {requirement.title}")
        for label, detail in _details(requirement, summary["read_by"][requirement.id]):
            _say(detail, f"  {label:11}")


@playbook.command()
def check(name: Name, as_json: AsJson = False) -> None:
    """Check a playbook, and say how much of it the built-in reviewer can read."""
    from paraph.reviews.playbooks.source import FaultyPlaybook

    try:
        summary = _summary(playbook_named(name, offline=True))
    except InvalidInput as error:
        faults = error.faults if isinstance(error, FaultyPlaybook) else []
        if as_json:
            print_json({"valid": False, "error": str(error), "faults": faults})
        warn(str(error))
        for fault in faults:
            if not str(error).endswith(said := f"line {fault.line}: {fault.message}"):
                warn(f"Also {said}")
        raise typer.Exit(FAILED) from None
    summary["warnings"] += _slips(name)
    if as_json:
        print_json({"valid": True} | summary)
        return
    counts = Counter(summary["read_by"].values())
    _say(f"{summary['name']}, version {summary['version']}, is valid. Its requirements:")
    meanings = {
        "exact check": "read by an exact check",
        "precedent": "read from the shipped precedent",
        "passages only": "with no precedent: the built-in reviewer offers passages, and leaves "
        "the reading to a person or a chat model",
    }
    for method, meaning in meanings.items():
        if counts[method]:
            _say(meaning, f"{counts[method]:4} ")
    for warning in summary["warnings"]:
        _say(warning, "Warning: ")


@playbook.command()
def new(
    path: Annotated[Path, typer.Argument(help="The file to write, such as policy.yaml.")],
    extends: Annotated[
        str | None, typer.Option(metavar="PLAYBOOK", help="Start from this one, by name or path.")
    ] = None,
    as_json: AsJson = False,
) -> None:
    """Write a playbook to edit."""
    from paraph.reviews.library.finding import published_for_command
    from paraph.reviews.playbooks.starter import write_starter

    if not path.suffix and not path.is_dir():
        path = Path(f"{path}.yaml")
    write_starter(path, extends, published_for_command(settings(), offline=True))
    said = f"Wrote {path}. Edit it, then run: paraph playbook check {shlex.quote(str(path))}"
    print_result(as_json, {"path": str(path)}, one_line(said))


for _name, _command in COMMANDS.items():
    playbook.command(_name)(_command)


def _summary(playbook: "Playbook") -> dict[str, Any]:
    from paraph.reviews.reviewers import shipped_weights
    from paraph.reviews.reviewers.weights import advice_on, method_for

    weights = shipped_weights(playbook)
    return playbook.model_dump(include={"name", "version", "title"}) | {
        "digest": playbook.digest,
        "read_by": {each.id: method_for(each, weights) for each in playbook.requirements},
        "warnings": list(advice_on(playbook, weights)),
    }


def _slips(name: str) -> list[str]:
    """What a file may have, and publishing would refuse."""
    from paraph.reviews.playbooks.loading import SUFFIXES, read_playbook
    from paraph.reviews.playbooks.source import YamlFile

    if not (name.endswith(SUFFIXES) and Path(name).is_file()):
        return []
    slips = YamlFile(read_playbook(Path(name), name), name).slips
    return [f"Line {each.line}: {each.message}" for each in dict.fromkeys(s for _, s in slips)]


def _details(requirement: "Requirement", method: str) -> list[tuple[str, str]]:
    from paraph.reviews.positions import fallbacks_in_words, waiver_in_words

    when = [f"{name} is {' or '.join(values)}" for name, values in requirement.when.items()]
    tests = requirement.check.model_dump(exclude_defaults=True) if requirement.check else {}
    return [
        ("Statement", requirement.statement),
        ("Policy", f"{requirement.position}, of {requirement.severity} severity"),
        ("Whose", requirement.whose),
        ("Only when", " and ".join(when)),
        ("Read by", method),
        *(
            ("Check", f"{key}: {value if isinstance(value, str) else ', '.join(value)}")
            for key, value in tests.items()
        ),
        ("Source", requirement.source),
        ("Guidance", requirement.guidance),
        *(("Hint", example) for example in requirement.examples),
        ("Suggested", requirement.suggested_wording),
        *(("Fallback", each) for each in fallbacks_in_words(requirement)),
        ("Waiver", waiver_in_words(requirement)),
        ("Comment", requirement.comment),
    ]


def _say(text: str, label: str = "") -> None:
    if text:
        indent = " " * len(label)
        lines = fill(
            text, 100, initial_indent=label, subsequent_indent=indent, break_on_hyphens=False
        )
        typer.echo(lines)
