"""The tenants that have anything on the record."""

from paraph.storage.database import Transaction


def names(tx: Transaction) -> list[str]:
    return [row["tenant"] for row in tx.rows("select tenant from paraph.tenants order by tenant")]
