import pytest

from paraph.documents import from_text
from paraph.playbooks import load_playbook
from paraph.reviews import Correction
from paraph.reviews.reviewers.labelled import Label, Labelled
from tests.reviews.reviewers.conftest import lease_playbook, leases

__all__ = ["lease_playbook", "leases"]


@pytest.fixture
def policy(lease_playbook):
    return load_playbook(str(lease_playbook))


@pytest.fixture
def examples(leases):
    return [
        Labelled(
            from_text(lease["text"], lease["name"]),
            {name: Label(**label) for name, label in lease["labels"].items()},
        )
        for lease in leases
    ]


@pytest.fixture
def sign(policy):
    """Reviews a lease, and has an officer reject it with its labels as the readings."""

    def sign(app, lease, **options):
        options = {"name": lease["name"], "playbook": policy, "actor": "clerk"} | options
        run = app.reviews.start(lease["text"].encode(), **options)
        corrections = {
            name: Correction(label["reading"], span=next(map(tuple, label["evidence"]), None))
            for name, label in lease["labels"].items()
        }
        gate = run.gates[0].id
        app.decide(gate, "reject", actor="officer", edits=app.reviews.edits(gate, corrections))
        return run.thread_id

    return sign
