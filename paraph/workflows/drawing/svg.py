"""A diagram as SVG, with no style, script or id, so that any page can embed any number of them.

Colours are presentation attributes, which a page's own rules for the classes override.
"""

import unicodedata
from collections.abc import Collection
from itertools import pairwise
from xml.etree.ElementTree import Element, SubElement, tostring

from paraph.workflows.drawing.diagrams import Box, Diagram, Edge
from paraph.workflows.drawing.layout import Point, Size, lay_out

_INK, _QUIET, _LINE = "#1c2330", "#566073", "#7d8799"
_RED = "#b3261e"
_PLAIN = ("#f6f8fa", "#98a2b3")
_COLOURS = {
    "start": ("#e4e8ee", "#e4e8ee"),
    "end": ("#e4e8ee", "#e4e8ee"),
    "generator": ("#eaf1fd", "#5583cf"),
    "validation": ("#f2eefc", "#8c74cc"),
    "critic": ("#f2eefc", "#8c74cc"),
    "gate": ("#fdf1d6", "#bf8410"),
    "effect": ("#e1f3e6", "#3b9160"),
    "transaction": ("#e1f3e6", "#3b9160"),
    "sleep": ("#e0f3f6", "#2f8a9b"),
    "wait_for": ("#e0f3f6", "#2f8a9b"),
    "undo": ("#fdebe3", "#c2663a"),
    "subgraph": ("none", "#b5bdca"),
}
_MARGIN, _HEADING, _LOOP, _HEAD = 20, 34, 24, 7
_FADED = "0.35"


def as_svg(
    diagram: Diagram, visited: Collection[str] | None = None, failed: str | None = None
) -> str:
    """With `visited`, a set of nodes' paths, those get the class `visited` and the rest fade.

    The node at the path `failed` is marked so, in colour and in words.
    """
    seen = None if visited is None else _with_implied(diagram, visited)
    group, (width, height) = _level(diagram, None, seen, failed)
    width, height = round(width + 2 * _MARGIN), round(height + 2 * _MARGIN)
    svg = _element(
        None,
        "svg",
        xmlns="http://www.w3.org/2000/svg",
        class_="workflow",
        role="img",
        viewBox=f"{-_MARGIN} {-_MARGIN} {width} {height}",
        width=width,
        height=height,
        font_family="system-ui, sans-serif",
        text_anchor="middle",
    )
    SubElement(svg, "title").text = f"{diagram.workflow}, version {diagram.version}"
    _rect(svg, (width / 2 - _MARGIN, height / 2 - _MARGIN), (width, height), "paper", fill="#fff")
    svg.append(group)
    # Keep to ASCII, so that the SVG is sound in whatever encoding it is printed.
    return tostring(svg, encoding="unicode").encode("ascii", "xmlcharrefreplace").decode()


def _with_implied(diagram: Diagram, visited: Collection[str]) -> set[str]:
    """Add the subgraphs around each visited node, and their starts."""
    paths = set(visited)
    for node in reversed(diagram.nodes):
        if node.path in paths and node.parent:
            paths.add(node.parent)
    entered = {node.parent for node in diagram.nodes if node.path in paths}
    return paths | {n.path for n in diagram.nodes if n.kind == "start" and n.parent in entered}


def _level(
    diagram: Diagram, parent: str | None, seen: set[str] | None, failed: str | None
) -> tuple[Element, Size]:
    """Draw one graph or subgraph. A subgraph is laid out first, and is then a large box."""
    nodes = diagram.inside(parent)
    edges = {(edge.source, edge.target): edge for node in nodes for edge in diagram.leaving(node)}
    inner = {n.path: _level(diagram, n.path, seen, failed) for n in nodes if n.kind == "subgraph"}
    sizes = {n.path: _size(n, inner[n.path][1] if n.path in inner else None) for n in nodes}
    loops = {source: edge for (source, target), edge in edges.items() if source == target}
    # Leave room for a loop on both sides, so that its box stays in the middle.
    spare = {path: 2 * (_LOOP + _label_size(edge)[0]) for path, edge in loops.items()}
    layout = lay_out(
        {path: (width + spare.get(path, 0), height) for path, (width, height) in sizes.items()},
        {arrow: _label_size(edge) for arrow, edge in edges.items() if arrow[0] != arrow[1]},
        next((node.path for node in nodes if node.kind == "end"), None),
    )
    group = Element("g")
    for arrow, path in layout.paths.items():
        # An arrow meets the box itself, not the room that is kept for its loop.
        for end, name in ((slice(0, 1), arrow[0]), (slice(-1, None), arrow[1])):
            centre, reach = layout.boxes[name].x, sizes[name][0] / 2 - 10
            path[end] = [(min(max(x, centre - reach), centre + reach), y) for x, y in path[end]]
        _arrow(_edge_group(group, edges[arrow], seen), edges[arrow], path, layout.labels[arrow])
    for node in nodes:
        box, size = layout.boxes[node.path], sizes[node.path]
        if loop := loops.get(node.path):
            _loop(_edge_group(group, loop, seen), loop, (box.x + size[0] / 2, box.y))
        _node(group, node, (box.x, box.y), size, seen)
        if node.path == failed:
            _failure(group, (box.x, box.y), size)
        if node.path in inner:
            content, (width, _) = inner[node.path]
            left, top = box.x - width / 2, box.y - size[1] / 2 + _HEADING
            content.set("transform", f"translate({left:.1f} {top:.1f})")
            group.append(content)
    return group, layout.size


def _size(node: Box, content: Size | None) -> Size:
    title = _width(_short(node.title), 14)
    if content:
        return max(content[0], title) + 2 * _MARGIN, content[1] + _HEADING + _MARGIN
    if node.kind in ("start", "end"):
        return 64, 26
    return max(title + 28, _width(_short(node.caption), 11) + 24, 132), 46 if node.caption else 38


def _label_size(edge: Edge) -> Size:
    return (_width(_short(edge.caption), 11) + 8, 16) if edge.caption else (0, 0)


def _width(text: str, size: int) -> float:
    """Guess generously, since the font is the viewer's."""

    def ems(char: str) -> float:
        if char in "MWmw@%" or unicodedata.east_asian_width(char) in "WF":
            return 1.05
        return 0.4 if char in "iljtfr.,' " else 0.78 if char.isupper() else 0.68

    return size * sum(map(ems, text))


def _short(text: str) -> str:
    return text if len(text) <= 40 else f"{text[:39]}…"


def _node(parent: Element, node: Box, centre: Point, size: Size, seen: set[str] | None) -> None:
    visited, (x, y) = seen is not None and node.path in seen, centre
    classes = f"node kind-{node.kind}{' visited' if visited else ''}"
    group = _element(parent, "g", class_=classes, data_path=_printable(node.path))
    if seen is not None and not visited:
        group.set("opacity", _FADED)
    SubElement(group, "title").text = ": ".join(filter(None, (node.title, node.caption)))
    fill, stroke = _COLOURS.get(node.kind, _PLAIN)
    terminal, weight = node.kind in ("start", "end"), 2.25 if visited else 1.25
    paint = {"fill": fill, "stroke": stroke, "stroke_width": weight}
    _rect(group, centre, size, "box", rx=13 if terminal else 7, **paint)
    if terminal:
        _text(group, node.title, (x, y + 4), "caption", 12)
    elif node.kind == "subgraph":
        _text(group, node.title, (x, y - size[1] / 2 + 22), "name", 14)
    elif node.caption:
        _text(group, node.title, (x, y - 2), "name", 14)
        _text(group, node.caption, (x, y + 14), "caption", 11)
    else:
        _text(group, node.title, (x, y + 5), "name", 14)


def _failure(parent: Element, centre: Point, size: Size) -> None:
    group = _element(parent, "g", class_="failed")
    _rect(group, centre, size, "outline", rx=7, fill="none", stroke=_RED, stroke_width=3)
    x, y = centre[0] + size[0] / 2 - 20, centre[1] - size[1] / 2 - 2
    _rect(group, (x, y), (52, 17), "flag", rx=8, fill=_RED)
    _element(group, "text", x=x, y=y + 4, font_size=11, fill="#fff").text = "failed"


def _edge_group(parent: Element, edge: Edge, seen: set[str] | None) -> Element:
    ends = {"data_source": _printable(edge.source), "data_target": _printable(edge.target)}
    group = _element(parent, "g", class_="edge conditional" if edge.conditional else "edge", **ends)
    # Two visited ends do not prove that an edge was taken, so it is only ever ruled out.
    if seen is not None and not {edge.source, edge.target} <= seen:
        group.set("opacity", _FADED)
    return group


def _arrow(group: Element, edge: Edge, path: list[Point], label: Point) -> None:
    *before, (x, tip) = path
    base = tip - _HEAD if tip > path[0][1] else tip + _HEAD
    points = [*(point for point in before if abs(point[1] - tip) > _HEAD), (x, base)]
    curves = (
        f"C{x1:.1f} {(y1 + y2) / 2:.1f} {x2:.1f} {(y1 + y2) / 2:.1f} {x2:.1f} {y2:.1f}"
        for (x1, y1), (x2, y2) in pairwise(points)
    )
    line = f"M{path[0][0]:.1f} {path[0][1]:.1f}{''.join(curves)}"
    _stroke(group, edge, line, [(x, tip), (x - 4, base), (x + 4, base)], label)


def _loop(group: Element, edge: Edge, side: Point) -> None:
    x, y = side
    line = f"M{x:.1f} {y - 10:.1f}c{_LOOP} -4 {_LOOP + _HEAD} 20 {_HEAD} 20"
    head = [(x, y + 10), (x + _HEAD, y + 6), (x + _HEAD, y + 14)]
    _stroke(group, edge, line, head, (x + _LOOP + _label_size(edge)[0] / 2, y))


def _stroke(group: Element, edge: Edge, line: str, head: list[Point], label: Point) -> None:
    path = _element(group, "path", d=line, fill="none", stroke=_LINE, stroke_width=1.25)
    if edge.conditional and not edge.caption:
        path.set("stroke-dasharray", "4 3")
    _element(group, "polygon", points=" ".join(f"{x:.1f},{y:.1f}" for x, y in head), fill=_LINE)
    if edge.caption:
        _rect(group, label, _label_size(edge), "paper", fill="#fff")
        _text(group, edge.caption, (label[0], label[1] + 4), "label", 11)


def _rect(parent: Element, centre: Point, size: Size, role: str, **paint: object) -> None:
    (x, y), (width, height) = centre, size
    place = {"x": x - width / 2, "y": y - height / 2, "width": width, "height": height}
    _element(parent, "rect", class_=role, **place, **paint)


def _text(parent: Element, text: str, at: Point, role: str, size: int) -> None:
    ink = {"fill": _INK, "font_weight": 600} if role == "name" else {"fill": _QUIET}
    element = _element(parent, "text", class_=role, x=at[0], y=at[1], font_size=size, **ink)
    element.text = _short(text)


def _element(parent: Element | None, tag: str, /, **attributes: object) -> Element:
    named = {
        name.rstrip("_").replace("_", "-"): f"{v:.2f}".rstrip("0").rstrip(".")
        if isinstance(v, float)
        else str(v)
        for name, v in attributes.items()
    }
    return Element(tag, named) if parent is None else SubElement(parent, tag, named)


def _printable(text: str) -> str:
    """Replace control characters, which XML cannot hold at all."""
    return "".join(char if char.isprintable() else "\ufffd" for char in text)
