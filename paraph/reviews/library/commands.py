"""The commands of `paraph playbook` that need the database."""

import shlex
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from paraph.errors import InvalidInput
from paraph.state.text import one_line
from paraph.toolkit.commands.options import FAILED, As, AsJson, Comment, actor, app_of
from paraph.toolkit.commands.printing import print_json, print_line, print_list, print_result, warn
from paraph.wording import in_utc

if TYPE_CHECKING:
    from paraph.app import Paraph
    from paraph.reviews.library.trials.types import PlaybookTrial
    from paraph.reviews.library.types import CheckedDraft, PlaybookVersion

File = Annotated[Path, typer.Argument(metavar="FILE", help="The playbook's YAML file.")]
Name = Annotated[str, typer.Argument(metavar="PLAYBOOK", help="Its name.")]
Number = Annotated[
    int | None, typer.Option(min=1, metavar="N", help="This published version, not the one in use.")
]
Replaces = Annotated[
    int | None,
    typer.Option(min=0, metavar="N", help="Refuse unless this is the latest version. 0 is none."),
]
Under = Annotated[
    str | None,
    typer.Option(metavar="PLAYBOOK", help="Take what was reviewed under this other playbook."),
]

_BETWEEN_REPORTS = 10
"""The seconds after which a long trial says how far it has got."""


def publish(
    context: typer.Context,
    file: File,
    comment: Comment,
    replaces: Replaces = None,
    name: As = None,
    as_json: AsJson = False,
) -> None:
    """Make a file the next version of the playbook that it names, for every server."""
    with app_of(context) as app:
        draft = _checked(app, file, name, as_json)
        version = app.playbooks.publish(
            draft.text, actor=actor(name), comment=comment, replaces=replaces
        )
        if version == draft.latest:
            lines = [f"That is already version {version.number} of {version.name}."]
        else:
            lines = [f"Published {version.name} as version {version.number}.", *draft.changes]
            lines += [f"Warning: {each}" for each in draft.warnings]
            lines.append(f"Next: paraph playbook check-register {shlex.quote(version.name)}")
        result = version.model_dump(mode="json") | {"warnings": draft.warnings}
        print_result(as_json, result, *map(one_line, lines))


def versions(context: typer.Context, playbook: Name, as_json: AsJson = False) -> None:
    """List a playbook's publications: who, when and why."""
    with app_of(context) as app:
        found = app.playbooks.versions(playbook)
    rows = [(each.number, each.action, in_utc(each.at), each.by, each.comment) for each in found]
    none = f"No version of '{one_line(playbook, 80)}' has been published."
    print_list(as_json, found, ["Version", "What", "At (UTC)", "By", "Why"], rows, none)


def text(
    context: typer.Context, playbook: Name, number: Number = None, as_json: AsJson = False
) -> None:
    """Print a playbook's YAML as it was typed, to edit and publish again."""
    with app_of(context) as app:
        typed = app.playbooks.text(playbook, number=number)
    if as_json:
        print_json({"name": playbook, "text": typed})
    else:
        typer.echo(typed.encode(), nl=False)


def restore(
    context: typer.Context,
    playbook: Name,
    number: Annotated[int, typer.Argument(metavar="N", help="The version to publish again.")],
    comment: Comment,
    replaces: Replaces = None,
    name: As = None,
    as_json: AsJson = False,
) -> None:
    """Publish an earlier version again, under the next number."""
    with app_of(context) as app:
        version = app.playbooks.restore(
            playbook, number, actor=actor(name), comment=comment, replaces=replaces
        )
        print_result(as_json, version, _now_means(app, version))


def withdraw(
    context: typer.Context,
    playbook: Name,
    comment: Comment,
    replaces: Replaces = None,
    name: As = None,
    as_json: AsJson = False,
) -> None:
    """Take a published playbook off offer. Reviews that began under it keep it."""
    with app_of(context) as app:
        version = app.playbooks.withdraw(
            playbook, actor=actor(name), comment=comment, replaces=replaces
        )
        print_result(as_json, version, f"Withdrew {version.name}.", _now_means(app, version))


def try_(
    context: typer.Context,
    file: File,
    under: Under = None,
    name: As = None,
    as_json: AsJson = False,
) -> None:
    """Show which outcomes of past reviews a file would change. Nothing is stored."""
    with app_of(context) as app:
        draft = _checked(app, file, name, as_json)
        for warning in draft.warnings:
            warn(f"Warning: {warning}")
        run = partial(app.playbooks.try_on_reviews, draft.text, actor=actor(name), under=under)
        _print_trial(_to_the_end(run), as_json)


def check_register(
    context: typer.Context,
    playbook: Name,
    number: Number = None,
    under: Under = None,
    name: As = None,
    as_json: AsJson = False,
) -> None:
    """List the signed contracts that fail a playbook, or need reading. Nothing is altered."""
    with app_of(context) as app:
        number = number or app.playbooks.number_in_use(playbook)
        check = app.playbooks.check_register
        run = partial(check, playbook, actor=actor(name), number=number, under=under)
        _print_trial(_to_the_end(run), as_json)


COMMANDS: dict[str, Callable[..., None]] = {
    "try": try_,
    "publish": publish,
    "check-register": check_register,
    "versions": versions,
    "text": text,
    "restore": restore,
    "withdraw": withdraw,
}


def _checked(app: "Paraph", file: Path, name: str | None, as_json: bool) -> "CheckedDraft":
    """Exit with every fault of the file, if it has any."""
    from paraph.reviews.playbooks.loading import read_playbook

    if not file.is_file():
        raise InvalidInput(f"There is no file {file}. Give the path of the playbook's YAML.")
    draft = app.playbooks.check(read_playbook(file, str(file)), actor=actor(name))
    for fault in draft.faults:
        warn(f"{file}, line {fault.line}: {fault.message}")
    if draft.faults:
        if as_json:
            print_json({"valid": False, "faults": draft.faults})
        raise typer.Exit(FAILED)
    return draft


def _now_means(app: "Paraph", version: "PlaybookVersion") -> str:
    (origin,) = (each.origin for each in app.playbooks.list() if each.name == version.name)
    meanings = {
        "published": f"version {version.number}",
        "file": "your file",
        "built-in": "the built-in playbook",
        None: "no playbook",
    }
    return f"The name {version.name} now means {meanings[origin]}."


def _to_the_end(run: Callable[..., "PlaybookTrial"]) -> "PlaybookTrial":
    trial = run(seconds=_BETWEEN_REPORTS)
    while trial.next:
        warn(
            f"Gone through {trial.looked_at:,}" + (f" of {trial.total:,}." if trial.total else ".")
        )
        trial = trial.followed_by(run(after=trial.next, seconds=_BETWEEN_REPORTS))
    return trial


def _print_trial(trial: "PlaybookTrial", as_json: bool) -> None:
    from paraph.reviews.library.trials.types import VERDICTS

    if as_json:
        print_json(trial)
        return
    for verdict, heading in VERDICTS.items():
        for contract in trial.with_verdict(verdict):
            print_line(f"{heading}: {contract.name} ({contract.thread_id})", "bold")
            lines = [contract.problem] if contract.problem else []
            for each in contract.findings:
                change = f"{each.was} -> {each.would_be}" if each.changed else each.would_be
                more = filter(None, [f"{each.source}.", each.standing, each.waiver, *each.doubts])
                lines.append(f"{each.requirement}: {change}. {' '.join(more)}")
            for line in lines:
                typer.echo(f"  {one_line(line)}")
    for line in (trial.described(), *trial.notes):
        print_line(line)
