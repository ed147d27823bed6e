"""Callers, templates and responses, for pages and API routes."""
