"""`paraph transcript`: what models were sent in a run, and what they replied."""

import json
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from paraph.cli.opening import open_app
from paraph.decoding import decode
from paraph.errors import InvalidInput
from paraph.state.codec import plain
from paraph.state.text import counted, one_line
from paraph.toolkit.commands.options import FAILED, As, AsJson, Thread, actor
from paraph.toolkit.commands.printing import print_json, warn
from paraph.wording import second

if TYPE_CHECKING:
    from paraph.models.messages import Message, Usage
    from paraph.models.transcripts import ModelCall


def transcript(
    thread: Thread,
    call: Annotated[
        int | None, typer.Argument(metavar="[CALL]", help="A call's number, to see it in full.")
    ] = None,
    resend: Annotated[bool, typer.Option("--resend", help="Send the call again.")] = False,
    message: Annotated[
        int | None, typer.Option(metavar="N", help="With --resend: the message to change.")
    ] = None,
    text: Annotated[str | None, typer.Option(help="That message's new text, or @FILE.")] = None,
    model: Annotated[
        str | None, typer.Option(metavar="PROVIDER:MODEL", help="With --resend: another model.")
    ] = None,
    name: As = None,
    as_json: AsJson = False,
) -> None:
    """Show what models were sent in a run and what they replied, or send a call again."""
    if not resend and (message, text, model) != (None, None, None):
        raise InvalidInput("--message, --text and --model change a call. Add --resend to send it.")
    if resend and call is None:
        raise InvalidInput("--resend needs a call. Give its number after the thread.")
    with open_app(with_code=False) as app:
        if call is None:
            calls, usage = app.transcripts.calls(thread), app.transcripts.usage(thread)
            if as_json:
                print_json(plain({"thread_id": thread, "calls": calls, "usage": usage}))
            else:
                _print_list(calls, usage)
            return
        if resend:
            found = app.transcripts.resend(
                thread, call, actor=actor(name), message=message, text=_read(text), model=model
            )
        else:
            found = app.transcripts.call(thread, call)
    if as_json:
        print_json(plain(found))
    else:
        _print_call(found)
    if resend and found.error:
        warn(f"No reply came ({found.error}). Mend the cause, and send it again.")
        raise typer.Exit(FAILED)


def _read(text: str | None) -> str | None:
    if text is None or not text.startswith("@"):
        return text
    try:
        return decode(Path(text[1:]).read_bytes()).text
    except (OSError, ValueError):
        raise InvalidInput(f"{text[1:]} cannot be read as UTF-8 text. Check the file.") from None


def _say(text: str, indent: str = "") -> None:
    """Line breaks stay. Other control characters are spelt out, so none reaches the terminal."""
    for line in text.split("\n"):
        typer.echo(indent + "".join(c if c.isprintable() else ascii(c)[1:-1] for c in line))


def _figures(usage: "Usage") -> str:
    cost = "unknown" if usage.cost is None else f"{usage.cost:.4f}"
    cached = f" ({usage.cached_tokens:,} cached)" if usage.cached_tokens else ""
    tokens = f"{usage.input_tokens:,} tokens in{cached}, {usage.output_tokens:,} out"
    return f"{'about ' * usage.estimated}{tokens}, cost {cost}, {usage.seconds:.1f} s"


def _summary(call: "ModelCall") -> str:
    if call.request is None:
        return f"{call.node}: erased"
    outcome = f"{call.status}: {call.error}" if call.error else call.status
    if reply := call.reply:
        tools = ", ".join(each.name for each in reply.message.tool_calls)
        outcome = f"called {tools}" if tools else reply.ending.replace("complete", "replied")
        outcome = f"{outcome}; {_figures(call.usage)}"
    about = f" on {call.request.about}" if call.request.about else ""
    who = f"{call.request.by}{about}{', resent' * call.resent}"
    return one_line(f"{call.node} ({who}), {call.request.model.name}: {outcome}")


def _print_list(calls: "list[ModelCall]", usage: "Usage") -> None:
    if not calls:
        _say("This thread has called no model.")
        return
    for call in calls:
        _say(f"{call.number:>4}  {_summary(call)}")

    _say(f"The run: {counted(usage.calls, 'reply', 'replies')}, {_figures(usage)}")


def _print_call(call: "ModelCall") -> None:
    _say(f"Call {call.number}, {second(call.at)}: {_summary(call)}")
    if (request := call.request) is None:
        return
    _say(f"Sent to {request.model.destination} with {json.dumps(request.model.settings)}")
    for tool in request.tools:
        _say(f"Tool: {json.dumps(tool.get('function', tool))}")
    if request.output_schema:
        _say(f"Enforced schema: {json.dumps(request.output_schema)}")
    for number, message in enumerate(request.messages, 1):
        _print_message(str(number), message)
    if call.reply:
        _print_message("reply", call.reply.message)


def _print_message(label: str, message: "Message") -> None:
    # The text is indented, so that a document cannot pass for another message's heading.
    _say(f"\n[{label}] {message.role}")
    if message.tool_call_id:
        _say(f"result of {message.tool_call_id}:", "    ")
    if message.text:
        _say(message.text, "    ")
    for call in message.tool_calls:
        _say(f"{call.id}: {call.name} {call.malformed or json.dumps(call.args)}", "    ")
