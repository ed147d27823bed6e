"""How a case looks in the pages and in the terminal."""

HOOKS: tuple[object, ...] = ()
