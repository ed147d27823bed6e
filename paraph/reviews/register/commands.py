"""`paraph register`: the contracts that were signed."""

import shlex
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from paraph.errors import InvalidInput
from paraph.state.text import counted, one_line
from paraph.toolkit.commands.options import As, AsJson, Detach, actor, app_of, with_options
from paraph.toolkit.commands.printing import console, print_json, print_list, print_result, warn
from paraph.toolkit.commands.runs import report

if TYPE_CHECKING:
    from paraph.app import Paraph
    from paraph.reviews.register.types import RegisterEntry

register = typer.Typer(help="The contracts that were signed.", no_args_is_help=True)

Review = Annotated[str, typer.Argument(metavar="THREAD", help="The approved review's thread id.")]
Reason = Annotated[str, typer.Option(help="Why, for the record.")]
Answers = dict[str, dict[str, str]]


def _option(metavar: str, help: str, *names: str) -> Any:
    return typer.Option(*names, metavar=metavar, help=help)


def _filters(
    text: Annotated[
        str | None, typer.Argument(help="Words in the names, values, quotes or waivers.")
    ] = None,
    kind: Annotated[str | None, _option("NAME", "Such as nda.")] = None,
    counterparty: Annotated[str | None, _option("WORDS", "Words of its name.")] = None,
    governing_law: Annotated[str | None, _option("WORDS", "Such as 'New York'.")] = None,
    not_stated: Annotated[str | None, _option("NAME", "It gives no such value, as: cap.")] = None,
    notice_within: Annotated[int | None, _option("DAYS", "Notice is due by then.")] = None,
    ends_within: Annotated[int | None, _option("DAYS", "Its term ends by then.")] = None,
    waivers: Annotated[str | None, _option("open|expired", "It has such a waiver.")] = None,
    requirement: Annotated[str | None, _option("ID", "It failed this, as signed.")] = None,
    outcome: Annotated[
        str | None, _option("OUTCOME", "Or the requirement was missing, breached, met...")
    ] = None,
    status: Annotated[str, _option("current|ended|replaced|all", "Which entries.")] = "current",
) -> dict[str, Any]:
    return dict(locals())


def _answers(
    confirm: Annotated[
        list[str] | None,
        _option("NAMES", "Values that are right as shown, with commas between; or all."),
    ] = None,
    not_stated: Annotated[
        list[str] | None, _option("NAMES", "Values that the contract does not give.")
    ] = None,
    values: Annotated[
        list[str] | None,
        _option("NAME=VALUE", "A value that you read in it. Give --quote or --clause.", "--set"),
    ] = None,
    quote: Annotated[list[str] | None, _option("NAME=WORDS", "The words that give it.")] = None,
    clause: Annotated[list[str] | None, _option("NAME=7.1", "The clause that gives it.")] = None,
    document: Annotated[
        list[str] | None, _option("NAME=FILE", "In a dossier, the document that has those.")
    ] = None,
    own: Annotated[
        list[str] | None, _option("NAME=VALUE", "Your own entry, with no quote.")
    ] = None,
    work_out: Annotated[
        bool, typer.Option("--work-out", help="Work out notice_by from expires and notice_period.")
    ] = False,
) -> Answers:
    said = [
        *((name, {"how": "confirmed"}) for name in _names(confirm)),
        *((name, {"how": "not_stated"}) for name in _names(not_stated)),
        *((name, {"how": "corrected", "value": it}) for name, it in _pairs("--set", values)),
        *((name, {"how": "own_entry", "value": it}) for name, it in _pairs("--own", own)),
        *([("notice_by", {"how": "worked_out"})] if work_out else []),
    ]
    answers: Answers = {}
    for name, answer in said:
        if answers.setdefault(name, answer) != answer:
            raise InvalidInput(f"{one_line(name, 40)} is given two answers. Choose one.")
    for part, pairs in {"quote": quote, "clause": clause, "document": document}.items():
        for name, given in _pairs(f"--{part}", pairs):
            if name not in answers or part in answers[name]:
                raise InvalidInput(f"Give --{part} {name}=... once, and with --set {name}=VALUE.")
            answers[name][part] = given
    return answers


def _names(given: Sequence[str] | None) -> list[str]:
    return [_name(name) for each in given or () for name in each.split(",")]


def _name(typed: str) -> str:
    return typed.strip().replace("-", "_")


def _pairs(option: str, given: Iterable[str] | None) -> Iterator[tuple[str, str]]:
    for name, equals, value in (each.partition("=") for each in given or ()):
        if not equals:
            raise InvalidInput(f"{option} {name} lacks its value. Write {option} NAME=VALUE.")
        yield _name(name), value


@register.command()
def add(
    context: typer.Context,
    thread: Review,
    detach: Detach = False,
    name: As = None,
    as_json: AsJson = False,
) -> None:
    """Propose an approved review's terms, with their quotes, for a person to confirm."""
    with app_of(context) as app:
        report(app, app.register.add(thread, actor=actor(name), detach=detach), as_json)


def _confirm(
    context: typer.Context,
    thread: Review,
    extra: Answers,
    separate: Annotated[
        bool, typer.Option("--separate", help="Keep the entry of the version that it revises.")
    ] = False,
    name: As = None,
    as_json: AsJson = False,
) -> None:
    """Answer for every value, and so enter the contract.

    The values are counterparty, kind, signed_on, effective, expires, renewal, notice_period,
    notice_by, governing_law and cap. Write dates as 2027-03-31, and periods as '90 days'.
    """
    with app_of(context) as app:
        if extra.get("all") == {"how": "confirmed"}:
            proposed = app.register.proposed(thread).by_name()
            extra = {each: extra["all"] for each, term in proposed.items() if term} | extra
            del extra["all"]
        entry = app.register.confirm(thread, extra, actor=actor(name), separate=separate)
        _print_entry(app, entry, as_json)


def _correct(
    context: typer.Context,
    thread: Review,
    reason: Reason,
    extra: Answers,
    name: As = None,
    as_json: AsJson = False,
) -> None:
    """Change some values of an entry. The earlier ones are kept, and a case follows its date."""
    with app_of(context) as app:
        entry = app.register.correct(thread, extra, reason=reason, actor=actor(name))
        _print_entry(app, entry, as_json)


def _list(
    context: typer.Context,
    extra: dict[str, Any],
    limit: Annotated[int, typer.Option(help="The most to list.")] = 50,
    after: Annotated[str | None, typer.Option(help="Where the page before ended.")] = None,
    name: As = None,
    as_json: AsJson = False,
) -> None:
    """List the contracts that pass every filter."""
    with app_of(context) as app:
        found = app.register.find(**extra, after=after, limit=limit, actor=actor(name))
    rows = [
        (
            *(each.thread_id, one_line(each.values.kind.text, 30), each.next_notice or ""),
            *(each.term_ends or each.shown_status, len(each.open_waivers) or "", each.title),
        )
        for each in found.entries
    ]
    columns = ["Thread", "Kind", "Notice by", "Term ends", "Waivers", "Counterparty"]
    print_list(as_json, found, columns, rows, found.note or "No contract matches.")
    if found.note and rows and not as_json:
        warn(found.note)
    if found.next and not as_json:
        warn(f"There are more. For the next page, add --after {shlex.quote(found.next)}")


def _export(
    context: typer.Context,
    file: Annotated[Path, typer.Argument(help="It ends in .xlsx or .csv.", readable=False)],
    extra: dict[str, Any],
    name: As = None,
    as_json: AsJson = False,
) -> None:
    """Write the contracts that pass every filter to a spreadsheet, with their quotes."""
    with app_of(context) as app:
        count = app.register.export(file, actor=actor(name), **extra)
    said = f"Wrote {counted(count, 'contract')} to {file}."
    print_result(as_json, {"file": str(file), "entries": count}, one_line(said))


register.command("confirm")(with_options(_confirm, _answers))
register.command("list")(with_options(_list, _filters))


@register.command()
def show(context: typer.Context, thread: Review, name: As = None, as_json: AsJson = False) -> None:
    """Show an entry's values with their quotes, and its waivers, conditions and cases."""
    with app_of(context) as app:
        _print_entry(app, app.register.get(thread, actor=actor(name)), as_json)


register.command("correct")(with_options(_correct, _answers))


@register.command()
def end(
    context: typer.Context,
    thread: Review,
    reason: Reason,
    on: Annotated[str | None, _option("DATE", "Its last day. Default: today.")] = None,
    name: As = None,
    as_json: AsJson = False,
) -> None:
    """Mark a contract as ended. No more cases open for its dates."""
    with app_of(context) as app:
        entry = app.register.end(thread, reason=reason, on=on, actor=actor(name))
        _print_entry(app, entry, as_json)


register.command("export")(with_options(_export, _filters))


def _print_entry(app: "Paraph", entry: "RegisterEntry", as_json: bool) -> None:
    from paraph.reviews.register.printing import entry_lines

    cases = app.register.cases(entry.thread_id)
    if as_json:
        print_json(entry.model_dump(mode="json") | {"cases": cases})
        return
    for line in entry_lines(entry, cases):
        console.print(line, soft_wrap=True)
    if problem := app.register.problem(entry):
        warn(problem)
