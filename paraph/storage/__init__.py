"""Postgres: connections, the embedded server, migrations, and one declaration per table."""
