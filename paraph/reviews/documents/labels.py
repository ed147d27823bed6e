"""List numbers as word processors and browsers write them."""

from typing import Literal

NumberStyle = Literal["1", "01", "a", "A", "i", "I"]

_ROMAN_DIGITS = (
    *((1000, "m"), (900, "cm"), (500, "d"), (400, "cd"), (100, "c"), (90, "xc"), (50, "l")),
    *((40, "xl"), (10, "x"), (9, "ix"), (5, "v"), (4, "iv"), (1, "i")),
)


def spell(number: int, style: NumberStyle) -> str:
    """Write a list number. After z come aa, bb, cc, as in Word and in legal drafting."""
    if style in ("1", "01") or not 0 < number < 4000:
        return str(number).zfill(len(style))
    if style in ("a", "A"):
        rounds, letter = divmod(number - 1, 26)
        return chr(ord(style) + letter) * (rounds + 1)
    roman = ""
    for value, digits in _ROMAN_DIGITS:
        times, number = divmod(number, value)
        roman += digits * times
    return roman.upper() if style == "I" else roman


def integer(text: str | None, default: int) -> int:
    """Read an attribute as a number. Return `default` if it is missing or is not one."""
    try:
        return int((text or "")[:10])
    except ValueError:
        return default
