"""Compliance review workflows on LangGraph and Postgres."""
