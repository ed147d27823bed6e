"""Any workflow's runs: starting, showing, resuming and ending them."""

import shlex
from functools import partial
from typing import TYPE_CHECKING, Annotated, Any, get_args

import typer

from paraph.cli.opening import load_workflows, open_app
from paraph.errors import InvalidInput
from paraph.state.codec import plain
from paraph.toolkit.commands.options import (
    As,
    AsJson,
    Comment,
    Detach,
    MostListed,
    NewLabel,
    Thread,
    WithLabel,
    actor,
    json_argument,
    labels_in,
    settings,
    time_argument,
)
from paraph.toolkit.commands.printing import (
    console,
    print_json,
    print_list,
    print_table,
    warn,
)
from paraph.toolkit.commands.runs import carried_on, labels_in_words, print_run, report, run_json
from paraph.toolkit.commands.undoing import print_plan
from paraph.wording import age, second

if TYPE_CHECKING:
    from paraph.runs.types import Event, RunSummary


def run(
    workflow: Annotated[
        str,
        typer.Argument(help="A name from PARAPH_WORKFLOWS, module:attribute or file.py:attribute."),
    ],
    given: Annotated[
        str, typer.Option("--input", metavar="JSON", help="The input: JSON, @FILE, or - for stdin.")
    ] = "{}",
    thread: Annotated[
        str | None, typer.Option(metavar="ID", help="The thread id. Default: a new one.")
    ] = None,
    label: NewLabel = None,
    at: Annotated[
        str | None,
        typer.Option(
            metavar="TIME", help="Have a worker start it then, such as 2030-03-01T09:00+01:00."
        ),
    ] = None,
    detach: Detach = False,
    name: As = None,
    as_json: AsJson = False,
) -> None:
    """Start a workflow, and run it to its first stop."""

    values, labels = json_argument(given, "--input"), labels_in(label)
    begins = None if at is None else time_argument(at, "--at")
    named = load_workflows(workflow) if ":" in workflow else []
    with open_app(more=named) as app:
        chosen = named[-1].name if named else workflow
        begin = partial(app.submit, at=begins) if detach or begins else app.start
        started = begin(chosen, values, thread_id=thread, actor=actor(name), labels=labels)
        if named and started.status != "done" and workflow not in settings().workflows:
            warn(f"Later commands need its code: export PARAPH_WORKFLOWS={shlex.quote(workflow)}")
        report(app, started, as_json)


def runs(
    status: Annotated[str | None, typer.Option(help="Only those with this status.")] = None,
    workflow: Annotated[str | None, typer.Option(help="Only this workflow's.")] = None,
    limit: MostListed = 1000,
    label: WithLabel = None,
    as_json: AsJson = False,
) -> None:
    """List runs, newest first."""
    from paraph.runs.types import RunStatus

    wanted: Any = status
    if wanted not in (None, *get_args(RunStatus)):
        raise InvalidInput(f"There is no status {status!r}. Use {', '.join(get_args(RunStatus))}.")
    with open_app(with_code=False) as app:
        found = app.runs(status=wanted, workflow=workflow, limit=limit + 1, labels=labels_in(label))
    if len(found) > limit:
        warn(f"Only the newest {limit} are listed. Raise --limit for more.")
    rows = [
        (
            each.thread_id,
            f"{each.workflow} v{each.version}{' what-if' * bool(each.forked_from)}",
            age(each.started_at),
            _standing(each),
        )
        for each in found[:limit]
    ]
    none = "There are no runs. Start one with `paraph review FILE` or `paraph run`."
    if status or workflow or label:
        none = "No run matches. `paraph runs` lists them all."
    print_list(as_json, found[:limit], ["Thread", "Workflow", "Age", "Status"], rows, none)


def _standing(run: "RunSummary") -> str:
    status = f"{run.status}: {run.error}" if run.error else run.status
    return f"{status} [{labels_in_words(run.labels)}]" if run.labels else status


def show(
    thread: Thread,
    events: Annotated[bool, typer.Option("--events", help="Show its log instead.")] = False,
    as_json: AsJson = False,
) -> None:
    """Show a run: its findings or state, its decisions and signals, and what it waits for."""

    with open_app() as app:
        if events and as_json:
            print_json(plain(app.events(thread)))
        elif events:
            rows = [(e.seq, second(e.at, zone=False), e.kind, _gist(e)) for e in app.events(thread)]
            print_table(["#", "Time", "Event", "Content"], rows)
        elif as_json:
            kept = {"holds": app.retention.holds(thread), "erasure": app.retention.erasure(thread)}
            waited = {"signals": app.signals(thread), "undo_plan": app.undo_plan(thread)}
            print_json(
                run_json(app, app.get(thread)) | plain(kept | waited | dict(app.family(thread)))
            )
        else:
            print_run(app, app.get(thread), "shown")


def resume(
    thread: Thread,
    timeout: Annotated[
        float | None,
        typer.Option(min=0, metavar="SECONDS", help="How long to wait for another process."),
    ] = None,
    now: Annotated[
        bool,
        typer.Option(
            "--now", help="Try a delivery at once. In a what-if, end its timers and time-outs too."
        ),
    ] = False,
    name: As = None,
    as_json: AsJson = False,
) -> None:
    """Carry a run on after a decision, a signal, a wait, a failure or a crash."""

    with open_app() as app:
        if not as_json and app.get(thread).status == "running":
            warn("Another process holds this run. Waiting until it stops or its lease lapses.")
        report(app, app.resume(thread, actor=actor(name), timeout=timeout, now=now), as_json)


def cancel(
    thread: Thread,
    reason: Comment = "",
    undo: Annotated[
        bool, typer.Option("--undo", help="Undo its effects first, newest first.")
    ] = False,
    plan: Annotated[
        bool, typer.Option("--plan", help="List what --undo would undo, and change nothing.")
    ] = False,
    detach: Annotated[
        bool, typer.Option("--detach", help="Leave the undoing to a worker.")
    ] = False,
    name: As = None,
    as_json: AsJson = False,
) -> None:
    """End a run for good. A review is discarded, and nothing is released."""
    if plan:
        _show_plan(thread, as_json)
        return
    undoes_here = undo and not detach
    with open_app(with_code=undoes_here) as app:
        # The plan is read first, as a worker may begin on it as soon as the run is cancelled.
        steps = app.undo_plan(thread) if undo else []
        ended = app.cancel(thread, actor=actor(name), reason=reason, undo=undo, detach=True)
        if undo and not as_json:
            print_plan(steps)
            console.print()
        if undoes_here:
            ended = carried_on(app, thread, actor(name), "cancellation")
        report(app, ended, as_json, None, {"undo_plan": app.undo_plan(thread)})


def _show_plan(thread: str, as_json: bool) -> None:
    with open_app(with_code=False) as app:
        steps, status = app.undo_plan(thread), app.get(thread).status
    if as_json:
        print_json(plain(steps))
    else:
        print_plan(steps)
    if status in ("done", "erased"):
        warn(f"Thread '{thread}' is {status}, so it cannot be cancelled, and nothing is undone.")


def _gist(event: "Event") -> str:
    from paraph.gates.remarks import particulars

    if (content := event.content) is None:
        return "(erased)"
    words = [(content.get("actor") or {}).get("name"), *content.get("nodes", ())]
    words += [content.get(key) for key in ("position", "action", "comment", "reason", "error")]
    return " ".join(str(word) for word in (*words, particulars(event)) if word)
