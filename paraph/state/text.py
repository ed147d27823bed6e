"""Text for messages: one printable line, a checked name, a count."""

from paraph.errors import InvalidInput

_LONGEST_NAME = 200


def one_line(text: str, limit: int = 2000) -> str:
    """Make text safe for a column, a log or a terminal, by spelling out control characters."""
    line = " ".join(text.split())
    line = line if len(line) <= limit else f"{line[: limit - 1]}…"
    return "".join(char if char.isprintable() else ascii(char)[1:-1] for char in line)


def checked_name(name: object, what: str) -> str:
    """Refuse a name that could mislead, since names are compared and shown exactly as given."""
    if not isinstance(name, str) or not name.strip():
        raise InvalidInput(f"The {what} is empty or is not text. Give a name.")
    if len(name) > _LONGEST_NAME or not name.isprintable() or name != name.strip():
        raise InvalidInput(
            f"The {what} {one_line(name, 40)!r} cannot be used. Give up to {_LONGEST_NAME} "
            "printable characters, with no space at either end."
        )
    return name


def check_names(**names: str | None) -> None:
    """Check each name that is given. Its keyword says what it is the name of."""
    for what, name in names.items():
        if name is not None:
            checked_name(name, what)


def counted(number: int, noun: str, plural: str | None = None) -> str:
    """Return words such as "1 step" and "1,200 steps"."""
    return f"{number:,} {noun if number == 1 else plural or f'{noun}s'}"
