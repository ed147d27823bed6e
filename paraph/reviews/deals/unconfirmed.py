"""A deal's files, kept from their upload until a person has confirmed their playbooks.

They are kept as they were read, so that a scan is not recognised twice. Only their uploader can
reach them, and retention deletes those that nobody confirms.
"""

import json
from collections.abc import Mapping
from dataclasses import dataclass

from paraph.errors import NotFound
from paraph.reviews.documents.types import Document
from paraph.reviews.submissions import Submission
from paraph.storage.database import Transaction
from paraph.storage.tables import UNCONFIRMED_HOURS

_OWN = "tenant = %(tenant)s and uploader = %(uploader)s and id = %(id)s"


@dataclass(frozen=True)
class Unconfirmed:
    given: Submission
    form: Mapping[str, str]


def keep(tx: Transaction, uploader: str, upload_id: str, deal: Unconfirmed) -> None:
    """The same upload again replaces the first."""
    discard(tx, uploader, upload_id)
    tx.rows(
        """
        insert into paraph.unconfirmed_deals
            (tenant, uploader, id, form, originals, documents, parcels)
        values (%(tenant)s, %(uploader)s, %(id)s, %(form)s, %(originals)b::bytea[],
                %(documents)b::bytea[], %(parcels)s::bytea[])
        on conflict do nothing
        """,
        uploader=uploader,
        id=upload_id,
        form=json.dumps(deal.form).encode(),
        originals=[original for original, _ in deal.given.files],
        documents=[each.model_dump_json().encode() for each in deal.given.documents],
        parcels=list(deal.given.parcels),
    )


def find(tx: Transaction, uploader: str, upload_id: str) -> Unconfirmed:
    row = tx.row(
        f"""
        select form, originals, documents, parcels from paraph.unconfirmed_deals
        where {_OWN} and at > paraph.now() - make_interval(hours => %(hours)s)
        """,
        uploader=uploader,
        id=upload_id,
        hours=UNCONFIRMED_HOURS,
    )
    if row is None:
        raise NotFound(
            "These files are no longer waiting: their review has started, or they were discarded, "
            f"or {UNCONFIRMED_HOURS} hours have passed. See the recent uploads, or upload again."
        )
    files = list(
        zip(row["originals"], map(Document.model_validate_json, row["documents"]), strict=True)
    )
    return Unconfirmed(Submission(files, None, row["parcels"]), json.loads(row["form"]))


def discard(tx: Transaction, uploader: str, upload_id: str) -> None:
    tx.rows(f"delete from paraph.unconfirmed_deals where {_OWN}", uploader=uploader, id=upload_id)
