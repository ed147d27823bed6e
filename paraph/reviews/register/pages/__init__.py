"""The register's pages and API routes."""

from pathlib import Path

TEMPLATES = Path(__file__).with_name("templates")
