"""Playbooks."""

import typer

app = typer.Typer()
