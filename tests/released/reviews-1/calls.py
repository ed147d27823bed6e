"""The calls that began the stored reviews. A program makes them again after an upgrade."""

from importlib import resources
from pathlib import Path

HERE = Path(__file__).resolve().parent
TERMS = b"""\
1. Options:

[ ] The Recipient shall use the Confidential Information solely for the Purpose.

2. The Recipient shall confirm each disclosure in writing within ten days.

3. The Recipient shall return or destroy all Confidential Information upon termination.

4. This Agreement is governed by the laws of England.
"""
PLAYBOOKS = {
    "nda": None,
    "extended": str(HERE / "extended.yaml"),
    "dpa": "gdpr-dpa",
    "baa": "hipaa-baa",
}
NDA_WEIGHTS = "<the shipped nda.weights>"
"""Stands for that file in the stored rows. It is large, and is the same in every release."""


def nda_weights(package):
    return (resources.files(package) / "shipped" / "nda.weights").read_bytes().hex()


def start(app, thread, **changes):
    call = {"name": "terms.txt", "playbook": PLAYBOOKS[thread], "force": True, "actor": "sam"}
    return app.reviews.start(TERMS, thread_id=thread, **call | changes)
