"""A diagram for a terminal, and for Markdown that renders Mermaid."""

import re
from collections.abc import Iterator

from paraph.workflows.drawing.diagrams import Diagram

_SHAPES = {
    "start": '(["{}"])',
    "end": '(["{}"])',
    "gate": '{{{{"{}"}}}}',
    "effect": '[["{}"]]',
    "transaction": '[("{}")]',
}


def as_text(diagram: Diagram) -> str:
    """List each node, with where it leads beneath it."""
    titles = {node.path: node.title for node in diagram.nodes}

    def lines(parent: str | None) -> Iterator[str]:
        for node in diagram.inside(parent):
            if node.kind == "end":
                continue
            yield f"{node.title} ({node.caption})" if node.caption else node.title
            yield from (f"  | {line}" for line in lines(node.path))
            for edge in diagram.leaving(node):
                when = edge.caption or ("maybe" if edge.conditional else "")
                yield f"  -> {titles[edge.target]}{f' [{when}]' if when else ''}"

    return "\n".join([f"{diagram.workflow}, version {diagram.version}", "", *lines(None)])


def as_mermaid(diagram: Diagram) -> str:
    """Return a flowchart. Ids are numbered, since a name may be one of Mermaid's own words."""
    ids = {node.path: f"n{number}" for number, node in enumerate(diagram.nodes)}

    def lines(parent: str | None) -> Iterator[str]:
        for node in diagram.inside(parent):
            if node.kind == "subgraph":
                yield f'subgraph {ids[node.path]}["{_escaped(node.title)}"]'
                yield from (f"  {line}" for line in lines(node.path))
                yield "end"
            else:
                label = "<br>".join(_escaped(text) for text in (node.title, node.caption) if text)
                yield ids[node.path] + _SHAPES.get(node.kind, '["{}"]').format(label)
        for node in diagram.inside(parent):
            for edge in diagram.leaving(node):
                arrow = "-.->" if edge.conditional else "-->"
                label = f'|"{_escaped(edge.caption)}"|' if edge.caption else ""
                yield f"{ids[edge.source]} {arrow}{label} {ids[edge.target]}"

    return "\n".join(["flowchart TD", *(f"  {line}" for line in lines(None))])


def _escaped(text: str) -> str:
    """Write punctuation as entities, including an underscore that would be read as emphasis."""
    return re.sub(r"[^\w ,]|\b_+|_+\b", lambda m: "".join(f"#{ord(c)};" for c in m[0]), text)
