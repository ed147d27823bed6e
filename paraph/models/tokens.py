"""The one estimate of tokens. It needs no tokenizer, so every model and every replay shares it."""

import re

_TOKEN = re.compile(r"[A-Za-z]{1,5}|\S|\s{2,16}|[^ ]")


def count_tokens(text: str) -> int:
    """Count a token for up to five Latin letters, and for any other character but a lone space."""
    return sum(1 for _ in _TOKEN.finditer(text))


def first_tokens(text: str, count: int) -> str:
    """Return the text's first `count` tokens."""
    for number, token in enumerate(_TOKEN.finditer(text)):
        if number >= count:
            return text[: token.start()]
    return text
