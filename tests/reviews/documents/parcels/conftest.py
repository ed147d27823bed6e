import pytest

from paraph import InvalidInput
from paraph.reviews.documents import capped
from paraph.reviews.documents.extraction import Unreadable
from paraph.reviews.documents.parcels.jobs import work
from paraph.reviews.documents.parser import parse_or_unpack


@pytest.fixture(autouse=True)
def in_this_process(monkeypatch):
    """Run the jobs without their child processes, which is quicker."""

    def run(arguments, data, name, progress=None):
        *_, job, suffix = arguments
        try:
            if job.endswith(".parser"):
                return parse_or_unpack(data, suffix)
            return work(job, data, suffix)
        except Unreadable as refusal:
            raise InvalidInput(f"{name} {refusal}") from None

    monkeypatch.setattr(capped, "run", run)
