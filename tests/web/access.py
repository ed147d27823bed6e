"""Who may call each route. `test_access.py` fails for a route that has no line here.

Every call is about a case that sam has submitted: its ids fill the path's parameters. To add a
route, add a line. For a new kind of parameter, add its value to `ids_of`.
"""

from collections.abc import Callable
from dataclasses import dataclass, field
from pathlib import Path

SECRET = "Zebrawood"
"""It is in the case's content, and in no answer to someone who may not see the case."""
NDA = f"# {SECRET}\n\n".encode() + (Path(__file__).parents[2] / "examples" / "nda.md").read_bytes()

ANONYMOUS, OTHER_TENANT = "anonymous", "olga"
SAM, REVIEWER, AUDITOR, ADMIN = {"sam"}, {"rita"}, {"audrey"}, {"ada"}
STAFF = REVIEWER | AUDITOR | ADMIN
READERS = SAM | STAFF
"""Not sue, another submitter; nor lee, who has only a workflow's own role; nor olga."""
SUBMITTERS = SAM | ADMIN | {"sue", OTHER_TENANT}
SIGNED_IN = READERS | {"sue", "lee", OTHER_TENANT}
ANYONE = SIGNED_IN | {ANONYMOUS}


def approval(app, thread_id):
    return app.start("flow", {"report": SECRET}, thread_id=thread_id, actor="sam")


def questioned(app, thread_id):
    run = approval(app, thread_id)
    app.gates.ask(run.gates[0].id, "Why?", actor="rita")
    return run


def review(app, thread_id):
    return app.reviews.start(NDA, name=f"{SECRET}.md", thread_id=thread_id, actor="sam")


def ids_of(app, run):
    return {"thread_id": run.thread_id, "gate_id": run.gates[0].id}


@dataclass(frozen=True)
class Access:
    allowed: set[str]
    send: dict = field(default_factory=dict)
    """httpx's arguments, for a request that is in order."""
    about: Callable = approval
    """Makes the case."""
    answers: tuple[int, ...] = (200, 202, 204, 303)
    """What those who are allowed may get."""


def json(**body):
    return {"json": body}


RUN, GATE = "/api/v1/runs/{thread_id}", "/api/v1/gates/{gate_id}"

ROUTES = {
    "GET /healthz": Access(ANYONE),
    "GET /metrics": Access(ADMIN | AUDITOR | {OTHER_TENANT}),
    "GET /api/v1/openapi.json": Access(ANYONE),
    "GET /api/v1/me": Access(SIGNED_IN),
    "GET /api/v1/playbooks": Access(SIGNED_IN),
    "POST /api/v1/documents": Access(
        SUBMITTERS,
        {"files": {"file": ("a.md", NDA[14:])}, "headers": {"Idempotency-Key": "k"}},
    ),
    "POST /api/v1/runs": Access(SUBMITTERS, json(workflow="flow")),
    "GET /api/v1/runs": Access(SIGNED_IN),
    f"GET {RUN}": Access(READERS),
    f"POST {RUN}/cancel": Access(SAM | REVIEWER | ADMIN),
    f"POST {RUN}/retry": Access(SAM | REVIEWER | ADMIN),
    f"GET {RUN}/events": Access(READERS),
    f"GET {RUN}/events/stream": Access(READERS, {"params": {"until": "stop"}}),
    f"GET {RUN}/findings": Access(READERS, about=review),
    f"GET {RUN}/document/changes": Access(READERS, about=review),
    f"GET {RUN}/document/text": Access(READERS, about=review),
    f"GET {RUN}/document/original": Access(READERS, about=review),
    "GET /api/v1/gates": Access(SIGNED_IN),
    f"GET {GATE}": Access(READERS),
    f"POST {GATE}/decisions": Access(REVIEWER, json(action="approve", revision=1)),
    f"POST {GATE}/claim": Access(REVIEWER),
    f"POST {GATE}/release": Access(REVIEWER | ADMIN),
    f"POST {GATE}/reassign": Access(REVIEWER | ADMIN, json(to="raj")),
    f"POST {GATE}/ask": Access(REVIEWER, json(text="Why?")),
    f"POST {GATE}/reply": Access(SAM, json(text="Because."), about=questioned),
}
