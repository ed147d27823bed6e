"""A workflow as nodes and labelled edges, and as text, Mermaid or SVG. None needs a network."""

from paraph.workflows.drawing.diagrams import as_mermaid, as_text, diagram
from paraph.workflows.drawing.svg import as_svg

__all__ = ["as_mermaid", "as_svg", "as_text", "diagram"]
