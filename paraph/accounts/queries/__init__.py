"""Queries on users and their credentials."""
