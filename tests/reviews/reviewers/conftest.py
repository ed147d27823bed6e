import json
import random
from pathlib import Path

import pytest

from paraph.documents import from_text
from paraph.playbooks import load_playbook
from paraph.reviews.reviewers import BuiltinReviewer, shipped_weights

ROOT = Path(__file__).parents[3]

LEASE_PLAYBOOK = """\
name: lease
version: 1
title: Lease
requirements:
  - {id: pets, title: Pets, statement: Pets are allowed., severity: low, position: required}
  - {id: deposit, title: Deposit, statement: A deposit is due., severity: low, position: optional}
  - {id: parking, title: Parking, statement: There is parking., severity: low, position: optional}
"""
_CLAUSES = {
    "pets": {
        "stated": ["The tenant may keep a {animal}.", "The tenant may have one {animal} as a pet."],
        "contradicted": ["The tenant shall not keep a {animal}.", "No {animal} or pet is allowed."],
        "absent": [],
    },
    "deposit": {"stated": ["The tenant shall lodge a deposit of {sum} pounds."], "absent": []},
}
_OTHER_CLAUSES = [
    "Rent is payable on the first day of each month.",
    "The landlord shall repair the roof and the drains.",
    "The tenant shall keep the garden tidy.",
    "Either side may end this lease by notice in writing.",
    "The tenant shall not sublet any room.",
    "The landlord may inspect the flat at a reasonable hour.",
]


def _lease(number):
    chance = random.Random(number)
    text, labels = " ".join(chance.sample(_OTHER_CLAUSES, 4)), {}
    for name, wordings in _CLAUSES.items():
        reading = chance.choice(list(wordings))
        labels[name] = {"reading": reading, "evidence": []}
        if wordings[reading]:
            clause = chance.choice(wordings[reading]).format(
                animal=chance.choice(["cat", "dog"]), sum=chance.randrange(900)
            )
            labels[name]["evidence"] = [[len(text) + 1, len(text) + 1 + len(clause)]]
            text += f" {clause}"
    return {"name": f"lease-{number}.txt", "text": text, "labels": labels}


@pytest.fixture
def leases():
    """Labelled documents for a playbook that no shipped weights know."""
    return [_lease(number) for number in range(60)]


@pytest.fixture
def lease_playbook(tmp_path):
    path = tmp_path / "lease.yaml"
    path.write_text(LEASE_PLAYBOOK)
    return path


@pytest.fixture
def write_lines(tmp_path):
    def write(rows, name="labelled.jsonl"):
        path = tmp_path / name
        path.write_text("".join(f"{r if isinstance(r, str) else json.dumps(r)}\n" for r in rows))
        return path

    return write


@pytest.fixture(scope="session")
def nda():
    return load_playbook("nda")


@pytest.fixture(scope="session")
def requirements(nda):
    return {requirement.id: requirement for requirement in nda.requirements}


@pytest.fixture(scope="session")
def reviewer(nda):
    return BuiltinReviewer(shipped_weights(nda))


@pytest.fixture(scope="session")
def contract():
    """The example NDA, with any of its wording replaced."""

    def make(old="", new=""):
        text = (ROOT / "examples/nda.md").read_text(encoding="utf-8")
        assert old in text
        return from_text(text.replace(old, new) if old else text, "nda.md")

    return make
