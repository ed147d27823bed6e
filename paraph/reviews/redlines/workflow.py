"""`paraph.redline`: a gate that shows the files, and an effect that releases those very bytes.

The files are attachments, which the state names by digest. Nothing is written again after the gate.
"""

import shutil
from datetime import timedelta

from langgraph.graph import END, START, StateGraph
from langgraph.types import RetryPolicy

from paraph.effects import Mail, configured_mail_server, email
from paraph.nodes import NotSent, approval, ask, attachment, effect, node_context
from paraph.reviews.redlines.hooks import HOOKS
from paraph.reviews.redlines.types import EMAIL, FOLDER, REDLINE, REDO, SIGN, Redline
from paraph.reviews.workflow.folders import folder_name
from paraph.reviews.workflow.report import write_whole
from paraph.state.text import counted
from paraph.workflows.workflow import Workflow


def _due(redline: Redline) -> timedelta | None:
    return timedelta(hours=redline.signing.due_hours) if redline.signing.due_hours else None


def _mail(redline: Redline) -> Mail:
    letter = redline.letter
    assert letter.sender
    return Mail(
        sender=letter.sender,
        to=letter.to,
        subject=letter.subject,
        text=f"{letter.message}\n",
        files={file.name: attachment(file.sha256) for file in redline.files},
    )


def _to_folder(redline: Redline, key: str) -> dict[str, str]:
    """The same key gives the same files, so writing them again is harmless."""
    context, letter = node_context(), redline.letter
    contents = {file.name: attachment(file.sha256) for file in redline.files}
    heading = [f"To: {', '.join(letter.to)}"] * bool(letter.to) + [f"Subject: {letter.subject}"]
    contents["message.txt"] = "\n".join([*heading, "", letter.message, ""]).encode()
    thread_id = context.run.thread_id
    folder = context.settings.home / "reports" / folder_name(thread_id, key)
    folder.mkdir(parents=True, exist_ok=True, mode=0o700)
    for name, content in contents.items():
        write_whole(folder / name, content)
    # An erasure may have looked for these files before they were written.
    if (thread := context.stored_thread(thread_id)) and thread.status == "erased":
        shutil.rmtree(folder, ignore_errors=True)
    return {"folder": str(folder)}


_graph = StateGraph(Redline)
_graph.add_node(
    SIGN,
    approval(
        show=["review", "name", "changes", "files", "author", "letter", "flags", "signing"],
        editable=(),
        title=lambda it: f"Redline of {it.name}: {counted(len(it.changes), 'change')}",
        role=lambda redline: redline.signing.role,
        quorum=lambda redline: redline.signing.quorum,
        due=_due,
        escalate_to=lambda redline: redline.signing.escalate_to,
        alone_may_sign=True,
        points=lambda redline: dict.fromkeys(redline.flags, True),
        into="sign_off",
        approve="dispatch",
        revise=REDO,
    ),
)
# A new redline withdraws this question. Until then it keeps the work in someone's queue.
_graph.add_node(
    REDO,
    ask(
        lambda redline: f"Redo the redline of {redline.name}, or say why it is dropped",
        show=["review", "name", "drafter_role"],
        role=lambda redline: redline.drafter_role,
        into="dropped",
        then=END,
    ),
)
_graph.add_node("dispatch", lambda redline: None)
_graph.add_node(
    EMAIL,
    email(lambda _: configured_mail_server(), _mail, after=SIGN, into="message_id"),
    retry_policy=RetryPolicy(retry_on=lambda error: type(error) is NotSent),
)
_graph.add_node(FOLDER, effect(_to_folder, after=SIGN, idempotent=True))
_graph.add_edge(START, SIGN)
_graph.add_conditional_edges(
    "dispatch", lambda redline: EMAIL if redline.letter.sender else FOLDER, [EMAIL, FOLDER]
)

REDLINING = Workflow(
    REDLINE, _graph, version=1, hooks=HOOKS, traced=lambda settings: settings.review.tracing
)
