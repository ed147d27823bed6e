"""Who may call each route. `test_access.py` fails for a route that has no line here.

Every call is about a case that sam has submitted: its ids fill the `{...}` in the path and
the query. To add a route, add a line. For a new kind of id, add it to `ids_of`.
"""

import hashlib
from collections.abc import Callable
from dataclasses import dataclass, field
from pathlib import Path

from langgraph.graph import END
from pydantic import BaseModel

from paraph import Workflow, nodes
from paraph.engine.children import start_child
from paraph.reviews.uploads import Uploads
from paraph.state import Draft
from paraph.testing.models import ScriptedModel
from tests.reviews.cases import sign
from tests.reviews.deviations import vendor
from tests.reviews.documents.samples import lines, pdf
from tests.reviews.register.cases import ANSWERS, CONTRACT, approved
from tests.support.graphs import filing, graph

SECRET = "Zebrawood"
"""It is in the case's content, and in no answer to someone who may not see the case."""
NDA = f"# {SECRET}\n\n".encode() + (Path(__file__).parents[2] / "examples" / "nda.md").read_bytes()

OURS = "name: ours\nversion: 1\nextends: nda\n"

ANONYMOUS, OTHER_TENANT = "anonymous", "olga"
SAM, REVIEWER, AUDITOR, ADMIN = {"sam"}, {"rita"}, {"audrey"}, {"ada"}
STAFF = REVIEWER | AUDITOR | ADMIN
READERS = SAM | STAFF
"""Not sue, another submitter; nor lee, who has only a workflow's own role; nor olga."""
SUBMITTERS = SAM | ADMIN | {"sue", OTHER_TENANT}
SIGNED_IN = READERS | {"sue", "lee", OTHER_TENANT}
ANYONE = SIGNED_IN | {ANONYMOUS}


class Summary(BaseModel):
    words: int


class Summarised(BaseModel):
    report: str
    summary: Draft[Summary] = Draft()


def workflows():
    model = ScriptedModel({"words": 1})
    steps = graph(
        "START draft",
        "draft sign",
        state=Summarised,
        draft=nodes.generator(model, prompt="Count.", reads="report", into="summary"),
        sign=nodes.approval(show="summary", approve=END),
    )
    waiting = graph(
        "START sign",
        "START wait",
        "START hear",
        sign=nodes.approval(show="report", approve=END),
        wait=nodes.wait_for("scan", into="receipt", role="legal", then=END),
        hear=nodes.wait_for("heard", role="reviewer", then=END),
    )
    return filing(), Workflow("summary", steps), Workflow("waiting", waiting)


def model_call(app, thread_id):
    return app.start("summary", {"report": SECRET}, thread_id=thread_id, actor="sam")


def approval(app, thread_id):
    return app.start("flow", {"report": SECRET}, thread_id=thread_id, actor="sam")


def finished(app, thread_id):
    run = approval(app, thread_id)
    app.decide(run.gates[0].id, "reject", actor="rita")
    app.resume(thread_id)
    return run


def questioned(app, thread_id):
    run = approval(app, thread_id)
    app.gates.ask(run.gates[0].id, "Why?", actor="rita")
    return run


def review(app, thread_id):
    return app.reviews.start(NDA, name="nda.md", thread_id=thread_id, actor="sam")


def review_of_pdf(app, thread_id):
    content = pdf(lines("The Recipient shall keep the Discloser's information secret."))
    return app.reviews.start(content, name="nda.pdf", thread_id=thread_id, actor="sam", force=True)


def signed_review(app, thread_id):
    run = review(app, thread_id)
    sign(app, run, "reject", actor="rita")
    return run


def condition(app, thread_id):
    """An open case for the reviewers. Its parent is sam's."""
    approval(app, parent := f"of-{thread_id}")
    matter = {"kind": "condition", "title": SECRET, "due": "2000-01-01"}
    named = {"thread_id": thread_id, "actor": None}
    return start_child(app._engine, app.tenant, parent, "paraph.case", matter, **named)


def approved_review(app, thread_id):
    return approved(app, thread_id, f"{SECRET}\n\n{CONTRACT}", name=f"{SECRET}.txt")


def proposed_entry(app, thread_id):
    run = approved_review(app, thread_id)
    app.register.add(thread_id, actor="rita")
    return run


def registered(app, thread_id):
    run = proposed_entry(app, thread_id)
    app.register.confirm(thread_id, ANSWERS, actor="rita")
    return run


def deviating(app, thread_id):
    text = f"{SECRET} shall maintain insurance of USD 5,000.".encode()
    return vendor.submit(app, text=text, thread_id=thread_id)


def deviation(app, thread_id):
    """It is for the role counsel, which nobody here has."""
    (found,) = app.deviations.of(deviating(app, thread_id).thread_id)
    return app.get(found.thread_id)


def accepted_deviation(app, thread_id):
    """It is for the reviewers."""
    text = f"{SECRET} shall maintain insurance of USD 5,000.".encode()
    theirs = vendor.INSURED | {"approver": "reviewer"}
    run = vendor.submit(app, theirs, text=text, thread_id=thread_id)
    waiting = app.get(app.deviations.of(thread_id)[0].thread_id)
    vendor.accept(app, run, actor="rita")
    return waiting


def redline(app, thread_id):
    """It is raj's own, so not even sam, whose review it is, sees it."""
    made = review(app, f"{thread_id}-review")
    return app.redlines.draft(made.thread_id, actor="raj")


def held(app, thread_id):
    run = approval(app, thread_id)
    app.retention.hold(thread_id, reason="A v. B", actor="rita")
    return run


def waiting(app, thread_id):
    """It has a gate, and waits for a signal from the role legal and another from a reviewer."""
    return app.start("waiting", {"report": SECRET}, thread_id=thread_id, actor="sam")


def signalled(app, thread_id):
    run = waiting(app, thread_id)
    app.signal(thread_id, "scan", SECRET, actor="lee", attachments=[NDA])
    return run


def scheduled(app, thread_id):
    terms = {"cron": "0 0 1 1 *", "timezone": "UTC", "actor": "sam"}
    app.schedules.create(thread_id, "flow", {"report": SECRET}, **terms)
    return approval(app, thread_id)


def with_playbook(app, thread_id):
    app.playbooks.publish(OURS.replace("ours", thread_id), actor="ada", comment="Ours.")
    return review(app, thread_id)


def ids_of(app, run):
    batch, is_redline = run.thread_id, run.workflow == "paraph.redline"
    Uploads(app).add(batch, SECRET, playbook="nda", actor="sam", thread_id=run.thread_id)
    return {
        "thread_id": run.thread_id,
        "gate_id": run.gates[0].id,
        "batch_id": batch,
        "seq": next(event.seq for event in app.events(run.thread_id) if event.kind == "step"),
        "name": "paraph.svg",  # of an asset
        "sha256": run.state.files[0].sha256 if is_redline else hashlib.sha256(NDA).hexdigest(),
        "schedule": run.thread_id,
        "playbook": run.thread_id,
        "number": 1,
    }


@dataclass(frozen=True)
class Access:
    allowed: set[str]
    send: dict = field(default_factory=dict)
    """httpx's arguments, for a request that is in order."""
    query: str = ""
    about: Callable = approval
    """Makes the case."""
    answers: tuple[int, ...] = (200, 202, 204, 303)
    """What those who are allowed may get."""


def json(**body):
    return {"json": body}


def form(**fields):
    return {"data": fields}


FILE, THREAD = ("a.md", NDA.replace(SECRET.encode(), b"Other")), "thread_id={thread_id}"
RUN, GATE = "/api/v1/runs/{thread_id}", "/api/v1/gates/{gate_id}"
SCHEDULE, NAMED = "/api/v1/schedules/{schedule}", "schedule={schedule}"
PLAYBOOK, CHANGE = "/api/v1/playbooks/{playbook}", {"comment": "Why not.", "replaces": 1}
PUBLISHERS = ADMIN | {OTHER_TENANT}
ENTRY = "/api/v1/register/{thread_id}"

ROUTES = {
    "GET /healthz": Access(ANYONE),
    "GET /metrics": Access(ADMIN | AUDITOR | {OTHER_TENANT}),
    "GET /api/v1/openapi.json": Access(ANYONE),
    "GET /api/v1/me": Access(SIGNED_IN),
    "GET /api/v1/playbooks": Access(SIGNED_IN),
    f"GET {PLAYBOOK}": Access(STAFF, about=with_playbook),
    f"GET {PLAYBOOK}/versions": Access(STAFF, about=with_playbook),
    f"GET {PLAYBOOK}/versions/{{number}}": Access(STAFF, about=with_playbook),
    f"GET {PLAYBOOK}/register-check": Access(STAFF, about=with_playbook),
    f"POST {PLAYBOOK}/versions": Access(
        ADMIN, json(restores=1, **CHANGE), about=with_playbook, answers=(201,)
    ),
    f"POST {PLAYBOOK}/withdrawal": Access(ADMIN, json(**CHANGE), about=with_playbook),
    "POST /api/v1/playbook-drafts/check": Access(PUBLISHERS, json(text=OURS)),
    "POST /api/v1/playbook-drafts/trial": Access(PUBLISHERS, json(text=OURS)),
    "GET /playbooks": Access(STAFF | {OTHER_TENANT}),
    "GET /playbook": Access(STAFF, query="name={playbook}", about=with_playbook),
    "GET /playbook/text": Access(STAFF, query="name={playbook}", about=with_playbook),
    "GET /playbook/register": Access(STAFF, query="name={playbook}", about=with_playbook),
    "POST /playbook": Access(
        ADMIN, form(**CHANGE), query="name={playbook}&number=1", about=with_playbook
    ),
    "GET /playbook/edit": Access(PUBLISHERS),
    "POST /playbook/edit": Access(PUBLISHERS, form(text=OURS, action="try")),
    "POST /api/v1/documents": Access(
        SUBMITTERS, {"files": {"file": FILE}, "headers": {"Idempotency-Key": "k"}}
    ),
    "POST /api/v1/documents/each": Access(SUBMITTERS, {"files": {"file": FILE}}),
    "POST /api/v1/deals/suggestions": Access(SUBMITTERS, {"files": {"file": FILE}}),
    "POST /api/v1/deals": Access(
        SUBMITTERS,
        {"files": {"file": FILE}, "headers": {"Idempotency-Key": "d"}, **form(assign="a.md=nda")},
    ),
    "POST /api/v1/runs": Access(SUBMITTERS, json(workflow="flow")),
    "GET /api/v1/runs": Access(SIGNED_IN),
    f"GET {RUN}": Access(READERS),
    f"POST {RUN}/cancel": Access(SAM | REVIEWER | ADMIN),
    f"POST {RUN}/resume": Access(SAM | REVIEWER | ADMIN),
    f"POST {RUN}/stream": Access(SAM | REVIEWER | ADMIN),
    f"POST {RUN}/turns": Access(SAM | ADMIN, json(input={}), about=finished),
    "POST /api/v1/streams": Access(SUBMITTERS, json(workflow="flow")),
    f"GET {RUN}/undo-plan": Access(READERS),
    # Lee cannot see the run, and has the role that its wait names.
    f"POST {RUN}/signals": Access({"lee"}, json(name="scan", value="x"), about=waiting),
    f"GET {RUN}/signals": Access(READERS, about=signalled),
    f"GET {RUN}/attachments/{{sha256}}": Access(READERS, about=signalled),
    f"GET {RUN}/events": Access(READERS),
    f"GET {RUN}/events/stream": Access(READERS, query="until=stop"),
    f"GET {RUN}/findings": Access(READERS, about=review),
    f"GET {RUN}/document/changes": Access(READERS, about=review),
    f"GET {RUN}/document/text": Access(READERS, about=review),
    f"GET {RUN}/document/page": Access(READERS, about=review_of_pdf),
    f"GET {RUN}/document/original": Access(READERS, about=review),
    f"GET {RUN}/deviations": Access(READERS, about=deviating),
    f"POST {RUN}/deviations": Access(REVIEWER, json(comment="Please."), about=deviating),
    f"POST {RUN}/revocation": Access(REVIEWER, json(comment="No."), about=accepted_deviation),
    f"GET {RUN}/contract/text": Access(READERS, about=deviation),
    f"GET {RUN}/contract/original": Access(READERS, about=deviation),
    f"GET {RUN}/redlines": Access(READERS, about=review),
    f"GET {RUN}/redlines/options": Access(REVIEWER | ADMIN, about=review),
    # One redline waits at a time, so whoever comes second gets a 409.
    f"POST {RUN}/redlines": Access(REVIEWER | ADMIN, json(), about=review, answers=(202, 409)),
    f"POST {RUN}/redlines/preview": Access(REVIEWER | ADMIN, json(), about=review),
    "GET /api/v1/redlines/{thread_id}": Access(STAFF, about=redline),
    "GET /api/v1/redlines/{thread_id}/files/{sha256}": Access(
        STAFF, query="draft=true", about=redline
    ),
    "GET /api/v1/gates": Access(SIGNED_IN),
    f"GET {GATE}": Access(READERS),
    f"POST {GATE}/decisions": Access(REVIEWER, json(action="approve", revision=1)),
    f"POST {GATE}/claim": Access(REVIEWER),
    f"POST {GATE}/release": Access(REVIEWER | ADMIN),
    f"POST {GATE}/reassign": Access(REVIEWER | ADMIN, json(to="raj")),
    f"POST {GATE}/ask": Access(REVIEWER, json(text="Why?")),
    f"POST {GATE}/reply": Access(SAM, json(text="Because."), about=questioned),
    # The name is one submitter's, so those who come after the first get a 409.
    "POST /api/v1/schedules": Access(
        SUBMITTERS,
        json(name="yearly", workflow="flow", cron="0 0 1 1 *", timezone="UTC"),
        answers=(201, 409),
    ),
    "GET /api/v1/schedules": Access(SIGNED_IN, about=scheduled),
    f"GET {SCHEDULE}": Access(READERS, about=scheduled),
    f"POST {SCHEDULE}/pause": Access(SAM | ADMIN, about=scheduled),
    f"POST {SCHEDULE}/resume": Access(SAM | ADMIN, about=scheduled),
    f"DELETE {SCHEDULE}": Access(SAM | ADMIN, about=scheduled),
    "GET /api/v1/cases": Access(SIGNED_IN, about=condition),
    "GET /api/v1/cases/{thread_id}": Access(READERS, about=condition),
    "POST /api/v1/cases/{thread_id}/close": Access(REVIEWER, json(comment="Met."), about=condition),
    "POST /api/v1/cases/{thread_id}/postpone": Access(
        REVIEWER, json(comment="Late.", until="2099-01-01"), about=condition
    ),
    "GET /api/v1/audit/verification": Access(AUDITOR | ADMIN | {OTHER_TENANT}),
    "POST /api/v1/audit/pack": Access(
        AUDITOR | ADMIN | {OTHER_TENANT}, json(until="2000-01-01"), answers=(404,)
    ),
    f"GET {RUN}/verification": Access(AUDITOR | ADMIN),
    f"POST {RUN}/pack": Access(AUDITOR | ADMIN),
    "GET /api/v1/register": Access(SIGNED_IN, about=registered),
    "POST /api/v1/register/export": Access(STAFF | {OTHER_TENANT}, json(format="csv")),
    f"POST {ENTRY}/proposed": Access(SAM | REVIEWER | ADMIN, about=approved_review),
    f"GET {ENTRY}/proposed": Access(READERS, about=proposed_entry),
    f"POST {ENTRY}/confirmation": Access(REVIEWER, json(values=ANSWERS), about=proposed_entry),
    f"GET {ENTRY}": Access(READERS, about=registered),
    f"GET {ENTRY}/cases": Access(READERS, about=registered),
    f"POST {ENTRY}/corrections": Access(
        REVIEWER, json(values={"cap": "not_stated"}, reason="Theirs."), about=registered
    ),
    f"POST {ENTRY}/end": Access(REVIEWER, json(reason="Over."), about=registered),
    # The pages.
    "GET /audit": Access(AUDITOR | ADMIN | {OTHER_TENANT}, query="verify=yes"),
    "POST /audit/pack": Access(
        AUDITOR | ADMIN | {OTHER_TENANT}, form(until="2000-01-01"), answers=(404,)
    ),
    "GET /run/verdict": Access(AUDITOR | ADMIN, query=THREAD),
    "POST /run/pack": Access(AUDITOR | ADMIN, query=THREAD),
    "GET /static/{name}": Access(ANYONE),
    "GET /sign-in": Access(ANYONE),
    "POST /sign-in": Access(ANYONE, form(name="rita", password="correct horse battery")),
    # A link's secret is its own authority, and these have none.
    "GET /sign-in/link": Access(ANYONE, answers=(403,)),
    "POST /sign-in/link": Access(ANYONE, answers=(403,)),
    "POST /sign-out": Access(SIGNED_IN),
    "GET /account": Access(SIGNED_IN),
    "POST /account": Access(SIGNED_IN, form(new="two that", again="differ"), answers=(422,)),
    "GET /": Access(SIGNED_IN, query="view=all"),
    "GET /next": Access(SIGNED_IN),
    "GET /overview": Access(STAFF | {OTHER_TENANT}),
    "GET /upload": Access(SUBMITTERS),
    # Without a file: a batch id is one uploader's.
    "POST /upload": Access(SUBMITTERS, form(batch="b", playbook="nda"), answers=(422,)),
    # An upload that waits for its playbooks is its uploader's alone, and these have none.
    "GET /upload/deal": Access(SUBMITTERS, query="upload=b", answers=(404,)),
    "POST /upload/deal": Access(SUBMITTERS, form(discard="yes"), query="upload=b"),
    "GET /batches/{batch_id}": Access(READERS, about=review),
    "GET /gates/{gate_id}": Access(READERS, about=review),
    "POST /gates/{gate_id}": Access(REVIEWER, form(action="approve", revision=1)),
    "POST /gates/{gate_id}/draft": Access(SAM | REVIEWER, form(note="Later.", revision=1)),
    "GET /register": Access(SIGNED_IN, about=registered),
    "POST /register/export": Access(STAFF | {OTHER_TENANT}, query="format=csv"),
    "POST /register/add": Access(SAM | REVIEWER | ADMIN, query=THREAD, about=approved_review),
    "GET /register/entry": Access(READERS, query=THREAD, about=registered),
    "GET /register/correct": Access(REVIEWER, query=THREAD, about=registered),
    "POST /register/correct": Access(
        REVIEWER,
        form(reason="Theirs.", revision=1, **{"how:cap": "not_stated"}),
        THREAD,
        registered,
    ),
    "POST /register/end": Access(REVIEWER, form(reason="Over.", revision=1), THREAD, registered),
    "GET /schedules": Access(SIGNED_IN, about=scheduled),
    "POST /schedules/pause": Access(SAM | ADMIN, query=NAMED, about=scheduled),
    "POST /schedules/resume": Access(SAM | ADMIN, query=NAMED, about=scheduled),
    "POST /schedules/delete": Access(SAM | ADMIN, query=NAMED, about=scheduled),
    "GET /cases": Access(SIGNED_IN, about=condition),
    "GET /case": Access(READERS, query=THREAD, about=condition),
    "POST /case": Access(
        REVIEWER, form(**{"field:outcome": "met", "field:comment": "Met."}), THREAD, condition
    ),
    "GET /runs": Access(SIGNED_IN),
    "GET /run": Access(READERS, query=THREAD),
    "GET /run/step": Access(STAFF, query=THREAD + "&seq={seq}"),
    "GET /run/call": Access(STAFF, query=f"{THREAD}&number=1", about=model_call),
    "GET /run/page": Access(READERS, query=f"{THREAD}&name=nda.pdf&page=1", about=review_of_pdf),
    "GET /run/original": Access(READERS, query=f"{THREAD}&name=nda.md", about=review),
    "GET /deviation/original": Access(READERS, query=f"{THREAD}&name=terms.txt", about=deviation),
    "GET /run/attachment": Access(READERS, query=THREAD + "&sha256={sha256}", about=signalled),
    "POST /run/signal": Access(REVIEWER, query=f"{THREAD}&name=heard", about=waiting),
    "POST /run/resume": Access(SAM | REVIEWER | ADMIN, query=THREAD),
    "GET /redline": Access(REVIEWER | ADMIN, query=THREAD, about=review),
    "POST /redline": Access(REVIEWER | ADMIN, query=THREAD, about=review, answers=(422,)),
    "GET /redline/file": Access(STAFF, query=THREAD + "&sha256={sha256}&draft=true", about=redline),
    "GET /run/replay": Access(AUDITOR | ADMIN, query=THREAD),
    "GET /run/report": Access(READERS, query=THREAD, about=signed_review),
    "POST /run/hold": Access(REVIEWER | ADMIN, form(reason="A v. B"), query=THREAD),
    "POST /run/lift": Access(ADMIN, form(reason="Settled."), query=THREAD, about=held),
    "POST /run/cancel": Access(SAM | REVIEWER | ADMIN, query=THREAD),
}
