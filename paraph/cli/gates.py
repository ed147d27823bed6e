"""`paraph queue`, and one command for each decision. Deciding carries the run on."""

import json
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from paraph.cli.opening import open_app
from paraph.errors import InvalidInput, NotFound
from paraph.state.codec import plain
from paraph.state.sign_offs import Action
from paraph.toolkit.commands.options import (
    As,
    AsJson,
    Attach,
    Comment,
    Detach,
    MostListed,
    WithLabel,
    actor,
    attachments_in,
    json_argument,
    labels_in,
    text_argument,
    text_or_json,
)
from paraph.toolkit.commands.printing import console, print_json, print_list, text, warn
from paraph.toolkit.commands.runs import carried_on, labels_in_words, report, stored_gate
from paraph.wording import age, minute

if TYPE_CHECKING:
    from paraph import Gate, Paraph

Target = Annotated[
    str, typer.Argument(metavar="ID", help="A gate, or a thread with one open gate.")
]
Revision = Annotated[
    int | None, typer.Option(help="The revision that you saw. Refused if it was edited since.")
]
Edits = Annotated[
    str | None, typer.Option(metavar="JSON", help="Shown fields to replace: JSON or @FILE.")
]
Accept = Annotated[
    list[str] | None,
    typer.Option(
        metavar="ID", help="Accept one point, such as a review's pass in doubt. Repeatable."
    ),
]
EditsAt = Callable[["Paraph", "Gate"], dict[str, Any]]
"""Makes the edits for a gate from a workflow's own options."""


def queue(
    thread: Annotated[str | None, typer.Option(help="Only this thread's.")] = None,
    workflow: Annotated[str | None, typer.Option(help="Only this workflow's.")] = None,
    role: Annotated[str | None, typer.Option(help="Only this role's.")] = None,
    limit: MostListed = 1000,
    label: WithLabel = None,
    mine: Annotated[
        bool, typer.Option("--mine", help="Only those that you hold or could take.")
    ] = False,
    name: Annotated[
        str | None, typer.Option("--as", metavar="NAME", help="As --mine, for this person.")
    ] = None,
    as_json: AsJson = False,
) -> None:
    """List the gates that wait for a person, oldest first."""
    filters: dict[str, Any] = {"thread_id": thread, "workflow": workflow, "role": role}
    filters |= {"labels": labels_in(label), "limit": limit + 1}
    with open_app(with_code=False) as app:
        if mine or name is not None:
            gates = _queue_of(app, actor(name), filters)
        else:
            gates = app.queue(**filters)
        badges = {} if as_json else _badges_in_words(app, gates[:limit])
    if len(gates) > limit:
        warn(f"Only the oldest {limit} are listed. Raise --limit for more.")
    rows = [
        (g.thread_id, g.id, age(g.opened_at), _standing(g) + badges.get(g.id, ""))
        for g in gates[:limit]
    ]
    columns = ["Thread", "Gate", "Age", "Waiting for"]
    print_list(as_json, as_json and plain(gates[:limit]), columns, rows, "Nothing is waiting.")
    if rows and not as_json:
        typer.echo("\nNext: paraph show THREAD")


def _queue_of(app: "Paraph", name: str, filters: dict[str, Any]) -> list["Gate"]:
    """List what this person holds or could take. The library leaves out what is barred to them."""
    find = partial(app.gates.find, actor=name, **filters)
    if not app.accounts.users():  # Until there are users, any name may act in any role.
        return find()
    found = {gate.id: gate for gate in (*find(view="mine"), *find(view="roles"))}
    return sorted(found.values(), key=lambda gate: gate.opened_at)


def _badges_in_words(app: "Paraph", gates: list["Gate"]) -> dict[str, str]:
    from paraph.hooks.display import queue_badges

    found = queue_badges(app, gates).items()
    return {gate_id: "".join(f" [{it.words}]" for it in badges) for gate_id, badges in found}


def _standing(gate: "Gate") -> str:
    notes = [
        gate.forked_from and "what-if",
        gate.overdue and ("expired" if gate.expires else "overdue"),
        gate.expires and not gate.overdue and gate.due_at and f"expires {minute(gate.due_at)}",
        gate.role and f"for {gate.role}",
        gate.barred and f"not for {', '.join(gate.barred)}",
        gate.claimed_by and f"claimed by {gate.claimed_by}",
        gate.asked and f"waiting for {gate.submitter} to reply",
        labels_in_words(gate.labels),
    ]
    return gate.title + "".join(f" [{note}]" for note in notes if note)


def _command_to(action: Action, summary: str) -> Any:
    def command(
        target: Target,
        comment: Comment = "",
        extra: EditsAt | None = None,
        accept: Accept = None,
        edits: Edits = None,
        revision: Revision = None,
        attach: Attach = None,
        detach: Detach = False,
        name: As = None,
        as_json: AsJson = False,
    ) -> None:
        changes = None if edits is None else json_argument(edits, "--edits")
        with open_app() as app:
            gate = _gate(app, target)
            if extra:
                own = extra(app, gate)
                changes = changes | own if isinstance(changes, dict) else changes or own
                revision = gate.revision if revision is None else revision
            decision = {"comment": comment, "edits": changes, "revision": revision}
            _decide(
                app, gate, action, attach, detach, name, as_json, **decision, accept=accept or ()
            )

    command.__doc__ = summary
    return command


approve = _command_to("approve", "Approve at a gate. For a review: accept the document.")
reject = _command_to("reject", "Reject at a gate. For a review: refuse the document.")
revise = _command_to(
    "revise", "Send it back to be drafted again, with your comment as instructions."
)


def answer(
    target: Target,
    value: Annotated[str, typer.Argument(help="The answer: text, a number, or JSON.")],
    comment: Comment = "",
    attach: Attach = None,
    detach: Detach = False,
    name: As = None,
    as_json: AsJson = False,
) -> None:
    """Answer a question."""
    with open_app() as app:
        gate = _gate(app, target)
        decision = {"comment": comment, "answer": _typed(gate, value)}
        _decide(app, gate, "answer", attach, detach, name, as_json, **decision)


def confirm(
    target: Target,
    result: Annotated[
        str | None,
        typer.Option(
            metavar="JSON", help="What it would have returned. For a tool, plain text will do."
        ),
    ] = None,
    comment: Comment = "",
    attach: Attach = None,
    detach: Detach = False,
    name: As = None,
    as_json: AsJson = False,
) -> None:
    """Say that an effect whose outcome is unknown did happen, or that its undo did."""
    with open_app() as app:
        gate, returned = _gate(app, target), None
        if result is not None and stored_gate(app, gate).rules.tool_use:
            returned = text_or_json(text_argument(result))
        elif result is not None:
            returned = json_argument(result, "--result")
        _decide(
            app, gate, "confirm", attach, detach, name, as_json, comment=comment, answer=returned
        )


def retry(
    target: Target,
    comment: Comment = "",
    attach: Attach = None,
    detach: Detach = False,
    name: As = None,
    as_json: AsJson = False,
) -> None:
    """Say that an effect or an undo in doubt did not happen, and allow one more attempt."""
    with open_app() as app:
        _decide(app, _gate(app, target), "retry", attach, detach, name, as_json, comment=comment)


def claim(
    target: Target,
    to: Annotated[str | None, typer.Option(metavar="NAME", help="Reassign it to them.")] = None,
    release: Annotated[bool, typer.Option("--release", help="Give the claim up.")] = False,
    name: As = None,
    as_json: AsJson = False,
) -> None:
    """Take a gate up, so that nobody else decides it meanwhile."""
    if to and release:
        raise InvalidInput("--to hands the gate on and --release frees it. Use one of them.")
    with open_app(with_code=False) as app:
        gate = _gate(app, target)
        if to:
            gate = app.gates.reassign(gate.id, to, actor=actor(name))
        else:
            gate = (app.gates.release if release else app.gates.claim)(gate.id, actor=actor(name))
    if as_json:
        print_json(plain(gate))
    elif gate.claimed_by and gate.claimed_until:
        until = minute(gate.claimed_until)
        console.print(text(f"{gate.claimed_by} has gate {gate.id} until {until}."))
    else:
        typer.echo(f"Gate {gate.id} is free.")


def _decide(
    app: "Paraph",
    gate: "Gate",
    action: Action,
    attach: list[Path] | None,
    detach: bool,
    name: str | None,
    as_json: bool,
    **decision: Any,
) -> None:
    by, thread = actor(name), gate.thread_id
    app.decide(gate.id, action, actor=by, attachments=attachments_in(attach), **decision)
    run = app.get(thread) if detach else carried_on(app, thread, by, "decision")
    report(app, run, as_json, "decided")


def _gate(app: "Paraph", target: str) -> "Gate":
    from paraph.gates.history import read_history

    try:
        return app.gates.get(target)
    except NotFound:
        pass
    try:
        gates = app.queue(thread_id=target)
    except NotFound:
        raise NotFound(
            f"There is no gate or thread {target!r}. `paraph queue` lists the open ones."
        ) from None
    if len(gates) == 1:
        return gates[0]
    if gates:
        listed = ", ".join(f"{gate.id} ({gate.node})" for gate in gates)
        raise InvalidInput(f"Thread '{target}' has several open gates. Name one: {listed}.")
    closed = read_history(app._engine.database, app.tenant, target).gates
    if closed and closed[-1].status == "expired":  # Deciding it tells them that they are too late.
        return closed[-1]
    run = app.get(target)
    if run.decisions:  # Repeating the last decision is harmless, and any other is told who won.
        return app.gates.get(run.decisions[-1].gate_id)
    waits = "".join(f" {wait.described()}" for wait in run.waits)
    raise InvalidInput(f"Thread '{target}' is {run.status}, and has no gate to decide.{waits}")


def _typed(gate: "Gate", value: str) -> Any:
    """Read the answer as JSON unless the question asks for text, so a postcode stays a string."""
    schema = gate.answer_schema or {}
    kinds = {option.get("type") for option in schema.get("anyOf", [schema])} - {"null"}
    try:
        return value if kinds == {"string"} else json.loads(value)
    except ValueError:
        return value
