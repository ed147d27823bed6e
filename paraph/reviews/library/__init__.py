"""Playbooks in Postgres: publishing them, and trying one on what was reviewed or signed."""
