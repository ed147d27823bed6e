"""Places boxes in layers from top to bottom, after Sugiyama. It knows nothing of workflows.

Boxes sit on even layers. An arrow has a slot on every layer that it crosses, so nothing else can
be there, and one of those slots is as wide as its label.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from graphlib import TopologicalSorter
from itertools import accumulate, combinations, pairwise
from statistics import fmean

_GAP, _LANE_GAP, _BEND = 26.0, 18.0, 16.0
_FIRM = 1e6

Point = tuple[float, float]
Size = tuple[float, float]
Arrow = tuple[str, str]


@dataclass(eq=False)
class Slot:
    """Room on a layer, for a box or for an arrow that passes. `x` and `y` are its centre."""

    width: float
    height: float
    layer: int
    is_box: bool = False
    firm: bool = True
    """Boxes and the arrows between adjacent ones are aligned first. Long arrows go round them."""
    x: float = 0
    y: float = 0
    above: list["Slot"] = field(default_factory=list, repr=False)
    below: list["Slot"] = field(default_factory=list, repr=False)


@dataclass(frozen=True)
class Layout:
    size: Size
    boxes: dict[str, Slot]
    paths: dict[Arrow, list[Point]]
    """Each arrow's points from source to target. No two in a row are at the same height."""
    labels: dict[Arrow, Point]


def lay_out(boxes: Mapping[str, Size], arrows: Mapping[Arrow, Size], last: str | None) -> Layout:
    """Place the first box at the top and `last` at the bottom. `arrows` gives the size of each
    arrow's label, and has no arrow from a box to itself."""
    backward = _backward(list(boxes), list(arrows))
    downward = {arrow: (arrow[1], arrow[0]) if arrow in backward else arrow for arrow in arrows}
    ranks = _ranks(list(boxes), list(downward.values()), last)
    slots = {name: Slot(*size, 2 * ranks[name], is_box=True) for name, size in boxes.items()}
    chains, labels = {}, {}
    # Arrows that lead back come last, and so keep to the right.
    for arrow in sorted(arrows, key=lambda arrow: arrow in backward):
        top, bottom = (slots[name] for name in downward[arrow])
        firm = bottom.layer - top.layer == 2 and arrow not in backward
        between = [Slot(0, 0, layer, firm=firm) for layer in range(top.layer + 1, bottom.layer)]
        labels[arrow] = label = between[-1 if arrow in backward else 0]
        label.width, label.height = arrows[arrow]
        chains[arrow] = [top, *between, bottom]
        for upper, lower in pairwise(chains[arrow]):
            upper.below.append(lower)
            lower.above.append(upper)
    layers = _ordered(list(slots.values()))
    width, height = _place_across(layers), _place_down(layers)
    paths = {arrow: _path(chain, layers) for arrow, chain in chains.items()}
    return Layout(
        (width, height),
        slots,
        {arrow: path[::-1] if arrow in backward else path for arrow, path in paths.items()},
        {arrow: (slot.x, slot.y) for arrow, slot in labels.items()},
    )


def _backward(names: Sequence[str], arrows: Sequence[Arrow]) -> set[Arrow]:
    """Find the arrows that close a loop, in a depth-first walk."""
    leaving = {name: iter([arrow for arrow in arrows if arrow[0] == name]) for name in names}
    found = set()
    for root in names:
        trail = [root]
        while trail:
            if (arrow := next(leaving[trail[-1]], None)) is None:
                trail.pop()
            elif arrow[1] in trail:
                found.add(arrow)
            else:
                trail.append(arrow[1])
    return found


def _ranks(names: Sequence[str], arrows: Sequence[Arrow], last: str | None) -> dict[str, int]:
    before = {name: [source for source, target in arrows if target == name] for name in names}
    if last:
        before[last] = [name for name in names if name != last]
    ranks: dict[str, int] = {}
    for name in TopologicalSorter(before).static_order():
        ranks[name] = max((ranks[each] + 1 for each in before[name]), default=0)
    return ranks


def _ordered(boxes: Sequence[Slot]) -> list[list[Slot]]:
    """Return the layers, each in the order that gave the fewest crossings."""
    layers: list[list[Slot]] = []
    for depth in range(max(box.layer for box in boxes) + 1):
        reached = [lower for upper in (layers[-1] if layers else ()) for lower in upper.below]
        layers.append(list(dict.fromkeys(reached + [b for b in boxes if b.layer == depth])))
    tried = [[list(layer) for layer in layers]]
    for down in (True, False) * 4:
        for fixed, free in pairwise(layers if down else layers[::-1]):
            centres = {
                slot: fmean([fixed.index(s) for s in (slot.above if down else slot.below)] or [own])
                for own, slot in enumerate(free)
            }
            free.sort(key=centres.__getitem__)
        tried.append([list(layer) for layer in layers])
    return min(tried, key=_crossings)


def _crossings(layers: Sequence[Sequence[Slot]]) -> int:
    count = 0
    for upper, lower in pairwise(layers):
        links = [(at, lower.index(each)) for at, slot in enumerate(upper) for each in slot.below]
        count += sum((a - c) * (b - d) < 0 for (a, b), (c, d) in combinations(links, 2))
    return count


def _place_across(layers: Sequence[Sequence[Slot]]) -> float:
    for down in (True, False) * 12 + (True,):
        for layer in layers if down else layers[::-1]:
            _pack(layer, [_wish(slot, down) for slot in layer])
    slots = [slot for layer in layers for slot in layer]
    left = min(slot.x - slot.width / 2 for slot in slots)
    for slot in slots:
        slot.x -= left
    return max(slot.x + slot.width / 2 for slot in slots)


def _wish(slot: Slot, down: bool) -> float:
    """Return an x in line with neighbours as firm as the slot, so that arrows run straight."""
    behind, ahead = (slot.above, slot.below) if down else (slot.below, slot.above)
    if not slot.is_box and slot.firm:
        return behind[0].x
    for neighbours in (behind, ahead):
        if alike := [each.x for each in neighbours if each.firm == slot.firm]:
            return fmean(alike)
    return fmean([each.x for each in (*behind, *ahead)] or [slot.x])


def _pack(layer: Sequence[Slot], wishes: Sequence[float]) -> None:
    """Put slots as near their wishes as spacing allows. Neighbours that clash move as a block."""
    steps = (
        (left.width + right.width) / 2 + (_GAP if left.is_box and right.is_box else _LANE_GAP)
        for left, right in pairwise(layer)
    )
    offsets = list(accumulate(steps, initial=0.0))
    blocks: list[tuple[float, float, int]] = []
    for slot, wish, offset in zip(layer, wishes, offsets, strict=True):
        origin, weight, count = wish - offset, _FIRM if slot.firm else 1.0, 1
        while blocks and blocks[-1][0] > origin:
            other, other_weight, other_count = blocks.pop()
            origin = fmean([origin, other], [weight, other_weight])
            weight, count = weight + other_weight, count + other_count
        blocks.append((origin, weight, count))
    origins = [origin for origin, _, count in blocks for _ in range(count)]
    for slot, origin, offset in zip(layer, origins, offsets, strict=True):
        slot.x = origin + offset


def _place_down(layers: Sequence[Sequence[Slot]]) -> float:
    top = 0.0
    for layer in layers:
        # An arrow that moves far sideways needs more room to bend in.
        shifts = [abs(_port(up, slot) - _port(slot, up)) for slot in layer for up in slot.above]
        top += _BEND + min(max(shifts) / 4, 40) if shifts else 0
        height = max(slot.height for slot in layer)
        for slot in layer:
            slot.y = top + height / 2
        top += height
    return top


def _port(slot: Slot, other: Slot) -> float:
    """Return where the arrow to `other` meets a slot: in the middle only if it is straight."""
    if not slot.is_box:
        return slot.x
    shift = other.x - slot.x
    fellows = slot.below if other.layer > slot.layer else slot.above
    if abs(shift) < 1 or len(fellows) == 1:
        return slot.x
    same_side = [s for s in fellows if (s.x - slot.x) * shift > 0 and abs(s.x - slot.x) >= 1]
    place = 1 + sum(abs(each.x - slot.x) < abs(shift) for each in same_side)
    reach = min(slot.width / 2 * place / (len(same_side) + 1), abs(shift))
    return slot.x + (reach if shift > 0 else -reach)


def _path(chain: Sequence[Slot], layers: Sequence[Sequence[Slot]]) -> list[Point]:
    """Lead an arrow straight through each layer, so that it bends only where no box is."""
    points: list[Point] = []
    for upper, lower in pairwise(chain):
        for slot, other, side in ((upper, lower, 1), (lower, upper, -1)):
            layer_height = max(each.height for each in layers[slot.layer])
            heights = (slot.height, layer_height) if slot.is_box else (layer_height,)
            points += [(_port(slot, other), slot.y + side * h / 2) for h in heights[::side]]
    return list(dict.fromkeys(points))
