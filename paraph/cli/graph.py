"""`paraph graph`: draw a workflow. It needs no database and no network."""

from dataclasses import asdict
from enum import StrEnum
from typing import TYPE_CHECKING, Annotated

import typer

from paraph.cli.opening import load_workflows
from paraph.errors import NotFound
from paraph.toolkit.commands.options import AsJson, settings
from paraph.toolkit.commands.printing import print_result

if TYPE_CHECKING:
    from paraph.engine.program import Program


class Drawing(StrEnum):
    text = "text"
    mermaid = "mermaid"
    svg = "svg"


def graph(
    workflow: Annotated[
        str,
        typer.Argument(
            help="review, a name from PARAPH_WORKFLOWS, module:attribute or file.py:attribute."
        ),
    ],
    form: Annotated[Drawing, typer.Option("--format", help="What to print.")] = Drawing.text,
    version: Annotated[int | None, typer.Option(help="Default: the newest.")] = None,
    as_json: AsJson = False,
) -> None:
    """Draw a workflow's nodes and routes."""
    from paraph.workflows.drawing import as_mermaid, as_svg, as_text, diagram

    drawn = diagram(_find(workflow, version))
    draw = {Drawing.text: as_text, Drawing.mermaid: as_mermaid, Drawing.svg: as_svg}[form]
    print_result(as_json, asdict(drawn), draw(drawn))


def _find(name: str, version: int | None) -> "Program":
    from paraph.built_in import BUILT_IN
    from paraph.engine.catalog import Catalog

    if ":" in name:
        workflows = load_workflows(name)
        name = workflows[-1].name
    else:
        workflows = load_workflows(*settings().workflows)
    catalog = Catalog(workflows, BUILT_IN)
    newest, versions = catalog.newest(name), catalog.versions(name)
    if version is None:
        return newest
    if version not in versions:
        known = ", ".join(map(str, sorted(versions)))
        raise NotFound(f"'{name}' has no version {version} here. Choose from {known}.")
    return versions[version]
