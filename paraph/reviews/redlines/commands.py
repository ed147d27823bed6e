"""`paraph redline`: see what can be sent back, draft it, and save its files."""

import shlex
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from paraph.errors import InvalidInput
from paraph.state.codec import plain
from paraph.toolkit.commands.options import (
    As,
    AsJson,
    Detach,
    actor,
    app_of,
    json_argument,
    text_argument,
)
from paraph.toolkit.commands.printing import (
    console,
    print_command,
    print_json,
    print_line,
    print_list,
    print_result,
    warn,
)
from paraph.toolkit.commands.runs import report

if TYPE_CHECKING:
    from paraph.reviews.redlines.offers import Offer
    from paraph.reviews.redlines.types import Choice

redline = typer.Typer(help="Send changes back to the other side.", no_args_is_help=True)

ReviewThread = Annotated[str, typer.Argument(metavar="REVIEW", help="The review's thread id.")]


def _pairs(metavar: str, help: str, *names: str) -> Any:
    return typer.Option(*names, metavar=metavar, help=f"{help} Repeatable.")


@redline.command()
def options(
    context: typer.Context,
    review: ReviewThread,
    everything: Annotated[bool, typer.Option("--all", help="Not only the failures.")] = False,
    as_json: AsJson = False,
) -> None:
    """Show each failure's wordings, what they would replace, and the default."""
    from paraph.reviews.findings import FAILURES

    with app_of(context) as app:
        offers = [o for o in app.redlines.offers(review) if everything or o.outcome in FAILURES]
        for notice in app.redlines.notices(review):
            warn(notice)
    if as_json:
        print_json(offers)
        return
    for offer in offers:
        print_line(f"{offer.requirement}: {offer.title} ({offer.outcome})", "bold")
        for line in _offered(offer):
            print_line(f"  {line}")
    print_line("To draft it:" if offers else "Nothing failed. Add --all to see every finding.")
    print_command(f"paraph redline draft {shlex.quote(review)} --use ID=suggested --to ADDRESS")


def _offered(offer: "Offer") -> Iterator[str]:
    from paraph.reviews.redlines.offers import caution_about_default

    default = offer.default
    yield f"Default: {default.use}" + (", as the deviation was accepted" * offer.accepted)
    where = f"Replaces: {default.replace}" if default.replace else f"Goes after: {default.after}"
    yield f"{where} ({default.document})"
    if caution := caution_about_default(offer):
        yield f"  {caution}"
    for each in offer.wordings:
        yield f"{each.use}: {each.text or 'Give its wording with --text.'}"
        if each.strange_terms:
            yield f"  The document never says: {', '.join(each.strange_terms)}"
        if each.about:
            yield f"  Internal: {each.about}"
    if default.comment:
        yield f"Comment: {default.comment}"


@redline.command()
def draft(
    context: typer.Context,
    review: ReviewThread,
    use: Annotated[
        list[str] | None, _pairs("ID=WHAT", "suggested, fallback-N, delete, comment or nothing.")
    ] = None,
    text: Annotated[list[str] | None, _pairs("ID=TEXT", "Your own wording, or @FILE.")] = None,
    fill: Annotated[
        list[str] | None, _pairs("[ID:]PLACEHOLDER=VALUE", "Fill in the wordings' brackets.")
    ] = None,
    replace: Annotated[list[str] | None, _pairs("ID=WORDS", "The words to change.")] = None,
    after: Annotated[
        list[str] | None, _pairs("ID=CLAUSE", "Add a paragraph after this clause.")
    ] = None,
    document: Annotated[list[str] | None, _pairs("ID=FILE", "In a dossier, where.", "--in")] = None,
    comment: Annotated[list[str] | None, _pairs("ID=TEXT", "For the other side.")] = None,
    choices: Annotated[
        str | None, typer.Option(metavar="JSON", help="A list of choices, or @FILE.")
    ] = None,
    only: Annotated[
        bool, typer.Option("--only", help="Change nothing but the findings that are named.")
    ] = False,
    to: Annotated[list[str] | None, _pairs("ADDRESS", "Whom to e-mail it to.")] = None,
    subject: Annotated[str | None, typer.Option(help="The e-mail's subject.")] = None,
    message: Annotated[str | None, typer.Option(help="The e-mail's text, or @FILE.")] = None,
    author: Annotated[str | None, typer.Option(help="The name on the changes.")] = None,
    as_list: Annotated[
        list[str] | None, _pairs("FILE", "Give this DOCX a list of changes, not tracked ones.")
    ] = None,
    replaces: Annotated[
        str | None, typer.Option(metavar="THREAD", help="Redo this redline, from its choices.")
    ] = None,
    preview: Annotated[bool, typer.Option("--preview", help="Show it, and store nothing.")] = False,
    detach: Detach = False,
    name: As = None,
    as_json: AsJson = False,
) -> None:
    """Write a redline, for someone else to sign. Failures that you leave out get their default."""
    from paraph.reviews.redlines.printing import lines_of
    from paraph.reviews.redlines.reviewed import reviewed_in, starting_point

    changed: dict[str, dict[str, Any]] = {}
    by_field = {"use": use, "text": text, "replace": replace, "after": after, "comment": comment}
    for field, given in (by_field | {"document": document}).items():
        for requirement, value in _split(given):
            changed.setdefault(requirement, {})[field] = text_argument(value)
    with app_of(context) as app:
        reviewed = reviewed_in(app, review)
        listed = _listed(choices)
        named = {each.requirement for each in listed}
        usual = starting_point(app, reviewed, replaces).choices
        others = (e for e in usual if e.requirement not in named)
        chosen = [*listed, *(e for e in others if e.requirement in changed or not only)]
        for requirement, fields in changed.items():
            own = [each for each in chosen if each.requirement == requirement]
            chosen = [each for each in chosen if each not in own]
            chosen.append(_amended(own[0] if own else reviewed.offer(requirement).default, fields))
        chosen = [_filled(each, _split(fill)) for each in chosen]
        asked: dict[str, Any] = {"to": to, "subject": subject, "author": author}
        asked |= {"message": message and text_argument(message), "as_list": as_list or None}
        asked |= {"actor": actor(name), "defaults": False, "replaces": replaces}
        if not preview:
            report(app, app.redlines.draft(review, chosen, detach=detach, **asked), as_json)
            return
        made = app.redlines.preview(review, chosen, **asked)
        for notice in (*app.redlines.notices(review), *made.flags.values()):
            warn(notice)
    if as_json:
        print_json(made)
    for line in () if as_json else lines_of(made):
        console.print(line)


def _split(pairs: Sequence[str] | None) -> list[tuple[str, str]]:
    for pair in pairs or ():
        if "=" not in pair:
            raise InvalidInput(f"'{pair}' lacks a value. Write it as NAME=VALUE.")
    return [(pair.partition("=")[0].strip(), pair.partition("=")[2]) for pair in pairs or ()]


def _listed(given: str | None) -> list["Choice"]:
    from pydantic import TypeAdapter, ValidationError

    from paraph.reviews.redlines.types import Choice

    try:
        data = [] if given is None else json_argument(given, "--choices")
        return TypeAdapter(list[Choice]).validate_python(data)
    except ValidationError as error:
        first = error.errors()[0]
        where = ".".join(map(str, first["loc"])) or "the top"
        raise InvalidInput(f"--choices is invalid at {where}: {first['msg']}. Mend it.") from None


def _amended(choice: "Choice", fields: dict[str, Any]) -> "Choice":
    """Apply the options for one finding. Each clears whatever it takes the place of."""
    from paraph.reviews.redlines.types import use_named

    cleared: dict[str, Any] = {}
    if fields.keys() & {"replace", "after", "document"}:
        cleared |= {"replace": None, "after": None}
    if "use" in fields:
        cleared["text"] = None
        fields["use"], fields["fallback"] = use_named(fields["use"])
    elif "text" in fields:
        cleared |= {"use": "own", "fallback": None}
    elif choice.use == "nothing":
        cleared["use"] = "comment" if "comment" in fields else "suggested"
    return choice.model_copy(update=cleared | fields)


def _filled(choice: "Choice", values: Sequence[tuple[str, str]]) -> "Choice":
    prefix = f"{choice.requirement}:"
    own = {name.removeprefix(prefix): value for name, value in values if name.startswith(prefix)}
    return choice.model_copy(update={"fill": choice.fill | dict(values) | own})


@redline.command("list")
def list_redlines(context: typer.Context, review: ReviewThread, as_json: AsJson = False) -> None:
    """List a review's redlines, and how far each has got."""
    with app_of(context) as app:
        found = app.redlines.of_review(review)
    rows = ((e.thread_id, e.stage, e.by, len(e.redline.changes)) for e in found)
    print_list(as_json, plain(found), ("Thread", "Stage", "By", "Changes"), rows, "It has none.")


@redline.command()
def save(
    context: typer.Context,
    thread: Annotated[str, typer.Argument(metavar="THREAD", help="The redline's thread id.")],
    folder: Annotated[Path, typer.Argument(help="Where to put them.")] = Path(),
    as_draft: Annotated[
        bool, typer.Option("--draft", help="Before the release, under names that say so.")
    ] = False,
    as_json: AsJson = False,
) -> None:
    """Save the files of a released redline."""
    with app_of(context) as app:
        files = {folder / n: content for n, content in app.redlines.files(thread, draft=as_draft)}
    try:
        for path, content in files.items():
            if path.exists() and path.read_bytes() != content:
                raise InvalidInput(f"{path} exists, and is another file. Name another folder.")
        folder.mkdir(parents=True, exist_ok=True)
        for path, content in files.items():
            path.write_bytes(content)
    except OSError as error:
        raise InvalidInput(
            f"{folder} cannot be written ({error.strerror}). Name another."
        ) from None
    print_result(as_json, [str(path) for path in files], *map(str, files))
