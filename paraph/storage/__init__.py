"""Postgres: connections, the embedded server, migrations, and every query, by name."""
