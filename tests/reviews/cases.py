"""A small playbook, a contract for it, and a scripted model that reads them."""

import re
from pathlib import Path

from paraph.playbooks import Playbook
from paraph.testing.models import ScriptedModel

NDA = Path(__file__).parents[2] / "examples" / "nda.md"
NOTICE = (
    "If the law compels the Recipient to disclose Confidential Information, it shall give the "
    "Discloser prompt written notice before doing so."
)
LOAN = """\
1. The Lender lends the Borrower three robots for a trial.

2. The robots shall stay at the depot.

3. The Borrower shall pay each invoice within thirty (30) days.

4. The Lender may inspect its property on any weekday.
"""
AMENDMENT = "1. The robots need not stay at the depot.\n\n2. All other terms stand.\n"
AGREED = {"analysis": "It holds.", "objections": []}


def requirement(name, statement, **more):
    fields = {"id": name, "title": name, "statement": statement}
    return fields | {"position": "required", "severity": "high"} | more


def playbook(*requirements, **more):
    return Playbook(name="loans", version="1", title="Loans", requirements=requirements, **more)


DEPOT = requirement("depot", "The robots stay at the depot.")
INSURED = requirement("insured", "The robots are insured.")
LOANS = playbook(DEPOT, INSURED)


def answer_to(prompt):
    """Goes by the requirement's id as a word, and by whether "not" stands beside it."""
    if "The reading to attack" in prompt:
        return AGREED
    word = re.search(r"Requirement: (\w+)", prompt)[1]
    verdict = {"rationale": "By its words.", "confidence": 0.9}
    if passage := re.search(rf"^\[(\d+)\] .*\b{word}\b.*$", prompt, re.MULTILINE):
        reading = "contradicted" if " not " in passage[0] else "stated"
        return verdict | {"reading": reading, "passages": [int(passage[1])]}
    return verdict | {"reading": "absent", "passages": []}


def reads(messages):
    return answer_to(messages[1].content)


def reader(name="reader"):
    return ScriptedModel(reads, model_name=name)


def review(app, text=LOAN, **options):
    defaults = {"name": "loan.txt", "playbook": LOANS, "model": reader()}
    return app.reviews.start(text.encode(), **defaults | options)


def sign(app, run, action, corrections=None, actor="officer", comment="Seen."):
    gate = run.gates[0].id
    edits = app.reviews.edits(gate, corrections) if corrections else None
    app.decide(gate, action, actor=actor, comment=comment, edits=edits)
    return app.resume(run.thread_id)


def findings(run):
    assert run.error is None
    return {finding.requirement: finding for finding in run.state.ranked}


def outcomes(run):
    return {name: finding.outcome for name, finding in findings(run).items()}


def released(run):
    """The report's page and its JSON, as text."""
    page = Path(run.state.report)
    return page.read_text(), page.with_suffix(".json").read_text()
