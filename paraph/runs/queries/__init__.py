"""Queries on runs, their logs and their attachments."""
