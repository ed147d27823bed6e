"""A workflow as nodes and labelled edges, and as text, Mermaid or SVG. None needs a network."""

from paraph.workflows.drawing.diagrams import Box, Diagram, Edge, diagram
from paraph.workflows.drawing.svg import as_svg
from paraph.workflows.drawing.text import as_mermaid, as_text

__all__ = ["Box", "Diagram", "Edge", "as_mermaid", "as_svg", "as_text", "diagram"]
