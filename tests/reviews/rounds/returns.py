"""Compare a returned file with what was sent, without a database."""

import hashlib

from paraph.reviews.changes import TextDiff, TextVersion
from paraph.reviews.rounds.answers import round_of
from paraph.reviews.rounds.sent import Sent
from tests.reviews.documents.samples import read

US = "Our counsel"


def document_in(data):
    return read(data).model_copy(update={"sha256": hashlib.sha256(data).hexdigest()})


def came_back(earlier, proposals, returned, author=US):
    """The proposals are for a document that is named `sample`."""
    old, new = document_in(earlier), document_in(returned)
    files = {old.sha256: earlier, new.sha256: returned}
    pair = TextDiff(TextVersion(old, None), TextVersion(new, None))
    sent = Sent(proposals, frozenset([author]))
    return round_of([pair], sent, titles={}, read_earlier=files.get, read=files.get)
