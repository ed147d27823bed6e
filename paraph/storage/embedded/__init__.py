"""A private Postgres server under PARAPH_HOME, for people who have not set one up."""

from paraph.storage.embedded.server import EmbeddedPostgres, Status

__all__ = ["EmbeddedPostgres", "Status"]
