"""Queries on attachments: large content that state points to by its SHA-256."""

from collections.abc import Iterable, Mapping
from uuid import UUID

from paraph.errors import InvalidInput
from paraph.state.codec import digest as digest_of
from paraph.storage.database import Transaction

_BYTES = (bytes, bytearray, memoryview)


def by_digest(given: Iterable[bytes]) -> dict[str, bytes]:
    """Check a caller's attachments, and return them in their order by their SHA-256."""
    is_list = isinstance(given, Iterable) and not isinstance(given, (str, *_BYTES))
    contents = list(given) if is_list else []
    if not is_list or not all(isinstance(each, _BYTES) for each in contents):
        raise InvalidInput("Attachments are a list of bytes, such as [path.read_bytes()].")
    return {digest_of(content): content for content in contents}


def attach(tx: Transaction, run_id: UUID, contents: Mapping[str, bytes]) -> None:
    """Link content, by its digest, to a run. Content the tenant has is not uploaded again."""
    held = tx.rows(
        """
        select sha256 from paraph.attachments
        where tenant = %(tenant)s and sha256 = any(%(digests)s)
        for key share  -- so that none is erased before our link to it commits
        """,
        digests=list(contents),
    )
    # Insert in sorted order, or two runs that share new content could deadlock.
    for digest in sorted(contents.keys() - {row["sha256"] for row in held}):
        tx.rows(
            """
            insert into paraph.attachments values (%(tenant)s, %(digest)s, %(content)s)
            on conflict do nothing
            """,
            digest=digest,
            content=contents[digest],
        )
    tx.rows(
        """
        insert into paraph.run_attachments
        select %(tenant)s, %(run)s, unnest(%(digests)s::text[]) on conflict do nothing
        """,
        run=run_id,
        digests=list(contents),
    )


def read(tx: Transaction, run_id: UUID, digest: str) -> bytes | None:
    row = tx.row(
        """
        select content from paraph.run_attachments join paraph.attachments using (tenant, sha256)
        where tenant = %(tenant)s and run_id = %(run)s and sha256 = %(digest)s
        """,
        run=run_id,
        digest=digest,
    )
    return row["content"] if row else None


def of_run(tx: Transaction, run_id: UUID) -> set[str]:
    rows = tx.rows(
        "select sha256 from paraph.run_attachments where tenant = %(tenant)s and run_id = %(run)s",
        run=run_id,
    )
    return {row["sha256"] for row in rows}
