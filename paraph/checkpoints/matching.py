"""Finds the stretches of one JSON text that are in another.

It works on text, so it serves lists, dicts, strings and models alike, and a poor match can only
cost bytes. `difflib` would do, but it goes through every character in Python.
"""

from collections.abc import Callable, Iterable, Sequence

from paraph.checkpoints.pieces import Copy, Piece, StoredValue, dumps

_SHORTEST = 64
"""A shorter stretch is not worth a copy."""
_BLOCK = 16_384
_MOST_PASSES = 256
"""How many times its own length of the base may be searched, which keeps the search linear."""


def against(text: str, base: StoredValue) -> list[Piece]:
    """Return pieces that spell `text`, and copy what they can from `base`."""
    old = base.text
    head = _ahead(text, 0, old, 0, min(len(text), len(old)))
    tail = _behind(text, len(text), old, len(old), min(len(text), len(old)) - head)
    head, tail = (length if length >= _SHORTEST else 0 for length in (head, tail))
    pieces: list[Piece] = [Copy(base.address, 0, head)] if head else []
    # Only what lies between the two ends is searched, so an append searches nothing.
    end, old_end = len(text) - tail, len(old) - tail
    done = probe = resume = head
    stride, allowance = _SHORTEST // 2, _MOST_PASSES * len(old)
    while probe + _SHORTEST <= end and head + _SHORTEST <= old_end and allowance > 0:
        needle = text[probe : probe + _SHORTEST]
        found = old.find(needle, resume, old_end)
        allowance -= found - resume if found >= 0 else old_end - head
        if found < 0 and (found := old.find(needle, head, min(resume + _SHORTEST, old_end))) < 0:
            probe, stride = probe + stride, stride * 3 // 2
            continue
        before = _behind(text, probe, old, found, min(probe - done, found))
        after = _ahead(text, probe, old, found, min(end - probe, len(old) - found))
        pieces += [text[done : probe - before], Copy(base.address, found - before, before + after)]
        done = probe = probe + after
        resume, stride = found + after, _SHORTEST // 2
    pieces.append(text[done:end])
    return [*pieces, Copy(base.address, old_end, tail)] if tail else pieces


def respelled(text: str, sources: Sequence[StoredValue]) -> bytes:
    """Return the smallest row that can be found for a value whose sources have been rewritten."""
    ways = _containing(text, sources), against(text, sources[0])
    return min(text.encode(), *map(dumps, ways), key=len)


def _containing(text: str, sources: Iterable[StoredValue]) -> list[Piece]:
    """Return pieces that spell `text`, and copy each of the sources wherever it is there whole."""
    pieces: list[Piece] = [text]
    for source in (each for each in sources if each.text):
        copy, split = Copy(source.address, 0, len(source.text)), list[Piece]()
        for piece in pieces:
            if isinstance(piece, str):
                split += [it for each in piece.split(source.text) for it in (copy, each)][1:]
            else:
                split.append(piece)
        pieces = split
    return pieces


def _ahead(first: str, i: int, second: str, j: int, most: int) -> int:
    """Return for how many characters the texts agree, from these places on."""
    return _agreeing(lambda a, b: first.startswith(second[j + a : j + b], i + a), most)


def _behind(first: str, i: int, second: str, j: int, most: int) -> int:
    """Return for how many characters the texts agree, from these places back."""
    return _agreeing(lambda a, b: first.startswith(second[j - b : j - a], i - b), most)


def _agreeing(agree: Callable[[int, int], bool], most: int) -> int:
    """Compare block by block, and then halve the block in which the texts part."""
    length, block = 0, _BLOCK
    while block and length < most:
        further = min(length + block, most)
        if agree(length, further):
            length = further
        else:
            most, block = further - 1, (further - length) // 2
    return length
