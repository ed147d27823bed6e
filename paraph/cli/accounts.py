"""Accounts."""

import typer

users = typer.Typer()
tokens = typer.Typer()
