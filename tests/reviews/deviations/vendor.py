"""A vendor's terms, a playbook with approvers, and the people who deal with them."""

from datetime import UTC, datetime, timedelta

from paraph.playbooks import Playbook
from paraph.reviews import Correction

PEOPLE = {
    "sam": ["submitter"],
    "rita": ["reviewer"],
    "raj": ["reviewer"],
    "gina": ["counsel"],
    "lee": ["legal"],
}
CAP = {
    "id": "cap",
    "title": "Cap of a year's fees",
    "statement": "The vendor's liability cap is at least twelve months of fees.",
    "position": "required",
    "severity": "critical",
    "approver": "counsel",
    "fallbacks": [
        {"statement": "Six months of fees.", "condition": "A small deal.", "approver": "legal"}
    ],
}
INSURED = {
    "id": "insured",
    "title": "Insurance of 2 million",
    "statement": "The vendor keeps insurance of at least USD 2,000,000.",
    "position": "required",
    "severity": "high",
    "check": {"about": ["insurance"], "at_least": "USD 2,000,000"},
    "approver": "counsel",
    "fallbacks": [
        {
            "statement": "Insurance of 1 million.",
            "check": {"about": ["insurance"], "at_least": "USD 1,000,000"},
            "approver": "legal",
        }
    ],
}
LOW_CAP = {"cap": Correction("contradicted", "Only three months.", clause="3")}


def policy(*requirements):
    return Playbook(name="vendor", version="1", title="Vendors", requirements=requirements)


def terms(cover="500,000", days="thirty (30)", fees="the amounts paid under an Order"):
    return (
        "1. The Vendor shall provide the services described in each Order.\n\n"
        f"2. The Vendor shall maintain insurance of USD {cover}.\n\n"
        "3. The Vendor's liability shall not exceed three months of Fees.\n\n"
        f"4. The Customer shall pay each invoice within {days} days.\n\n"
        f'5. "Fees" means {fees}.\n'
    ).encode()


def submit(app, *requirements, text=None, actor="sam", **options):
    playbook = policy(*requirements or [INSURED])
    return app.reviews.start(
        text or terms(), name="terms.txt", playbook=playbook, actor=actor, **options
    )


def in_days(days):
    return datetime.now(UTC).date() + timedelta(days=days)


def standing(app, run):
    return [
        (it.requirement, it.kind, it.role, it.status) for it in app.deviations.of(run.thread_id)
    ]


def waiting(app, run):
    (found,) = (each for each in app.deviations.of(run.thread_id) if each.status == "waiting")
    return found.gate_id


def accept(app, run, actor="gina", until="life", **more):
    return app.deviations.accept(
        waiting(app, run), actor=actor, reason="Fine.", until=until, **more
    )


def with_approvers(app):
    return app.queue(workflow="paraph.deviation")
