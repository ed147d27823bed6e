"""When text is too small, or too like its background, to be seen. Every format uses these rules."""

import re

Colour = tuple[int, int, int]
WHITE, BLACK = (255, 255, 255), (0, 0, 0)

TINY_POINTS = 2
"""Type of this size or less is hidden text."""
_LEAST_CONTRAST = 16
"""Out of 255, in the channel that differs most."""


def alike(one: Colour | None, other: Colour | None) -> bool:
    if one is None or other is None:
        return False
    return all(abs(a - b) < _LEAST_CONTRAST for a, b in zip(one, other, strict=True))


def hex_colour(text: str | None) -> Colour | None:
    """Read '#rrggbb', 'rrggbb' or Excel's 'aarrggbb'."""
    if not re.fullmatch("#?(?:[0-9a-fA-F]{2}){3,4}", text or ""):
        return None
    red, green, blue = bytes.fromhex((text or "")[-6:])
    return red, green, blue
