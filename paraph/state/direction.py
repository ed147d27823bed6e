"""Making the characters that control the direction of text visible, and so harmless.

With U+202E in it, an account number reads backwards. Right-to-left text needs no such character.
"""

import re

CONTROLS = "\u061c\u200e\u200f\u202a-\u202e\u2066-\u2069"
"""Unicode's `Bidi_Control` characters, for a class in a regular expression."""

_CONTROL = re.compile(f"[{CONTROLS}]")
_PART = re.compile(
    rf"""
    <textarea\b.*?</textarea>
    | (?P<unmarked><(?P<name>title|option|svg)\b[^>]*>.*?</(?P=name)>)
    | <[^>]*>
    | (?P<control>[{CONTROLS}])
    """,
    re.DOTALL | re.VERBOSE,
)
_TAG_OR_CONTROL = re.compile(f"<[^>]*>|[{CONTROLS}]")


def with_controls_shown(html: str) -> str:
    """Spell out the controls in a page's text, as the command does. That text must be escaped.

    Attributes and text areas are left alone, since a form sends them back.
    """
    return _PART.sub(_shown, html) if _CONTROL.search(html) else html


def _shown(part: re.Match[str]) -> str:
    if part["control"]:  # Isolated, the escape's Latin letters do not set its line's direction.
        return f'<bdi class="control">{_spelled(part)}</bdi>'
    if part["unmarked"]:  # These elements cannot hold a `bdi`.
        return _TAG_OR_CONTROL.sub(_spelled, part[0])
    return part[0]


def _spelled(found: re.Match[str]) -> str:
    return found[0] if found[0].startswith("<") else ascii(found[0])[1:-1]
