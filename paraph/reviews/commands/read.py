"""`paraph read`: a document as the reviewers get it."""

import sys
from pathlib import Path
from typing import Annotated

import typer

from paraph.toolkit.commands.printing import print_json


def read(
    file: Annotated[
        Path, typer.Argument(help="A PDF, DOCX, HTML, Markdown or text file.", readable=False)
    ],
    as_json: Annotated[
        bool, typer.Option("--json", help="Print the text, passages and warnings as JSON.")
    ] = False,
) -> None:
    """Show a document's text as the reviewers get it."""
    from paraph.reviews.documents.reading import read_file

    document = read_file(file)
    if as_json:
        passages = [
            {**passage.model_dump(), "text": document.quote(passage).quote}
            for passage in document.passages
        ]
        print_json({**document.model_dump(), "passages": passages})
        return
    # A terminal that lacks a character shows a question mark, not a traceback.
    encoding = sys.stdout.encoding or "utf-8"
    typer.echo(document.text.encode(encoding, "replace").decode(encoding))
    for warning in document.warnings:
        typer.echo(f"Warning: {warning}", err=True)
