"""A new playbook file, to edit."""

import os
import re
import unicodedata
from pathlib import Path

import yaml

from paraph.errors import InvalidInput
from paraph.reviews.playbooks.loading import Published, builtin_names, load_playbook
from paraph.reviews.playbooks.schema import Playbook

_CHECK_IT = "# After each edit, run `paraph playbook check` on this file.\n"
_HEAD = """\
name: {name}
version: 1
"""
_ALONE = """\
title: Our policy

requirements:
  - id: automatic-renewal
    title: No automatic renewal
    # Say what a document might say, without taking a side: `position` does that.
    statement: The agreement renews by itself unless a party gives notice.
    position: forbidden    # required, forbidden, optional or assumed
    severity: high         # critical, high, medium or low
    # Passages are found by their likeness to these. Two or three unlike wordings work best.
    examples:
      - This Agreement shall automatically renew for successive one-year terms.
    suggested_wording: This Agreement is renewed only if both parties agree in writing.

  - id: payment-period
    title: At least 30 days to pay
    statement: Invoices are payable no sooner than 30 days after they are received.
    position: required
    severity: medium
    # Code reads this one. A bound can also be money, a percentage, a count or a multiple of fees,
    # and a check can also be a `phrase` or a `governing_law`.
    check:
      about: [invoice*, pay* | paid | due]
      at_least: 30 days
"""
_EXTENDING = """\
{extends}
# The ids of requirements to leave out.
remove: []

# To change a requirement, give its id and the keys that differ. To add one, give a new id with a
# title, statement, position and severity.
requirements:
  - id: {first.id}
    position: {first.position}
    severity: {first.severity}
"""


def starter(name: str, parent: Playbook | None = None, extends: str | None = None) -> str:
    """Return a working playbook. `extends` is how it names its parent, if not by name."""
    if parent is None:
        return _HEAD.format(name=name) + _ALONE
    line = yaml.safe_dump({"extends": extends or parent.name}, allow_unicode=True)
    return _HEAD.format(name=name) + _EXTENDING.format(extends=line, first=parent.requirements[0])


def write_starter(
    path: Path, extends: str | None = None, published: Published | None = None
) -> None:
    """Write a working playbook that is named after its file. Nothing is ever overwritten."""
    plain = unicodedata.normalize("NFKD", path.stem).encode("ascii", "ignore").decode().lower()
    parent = published.get(extends) if published is not None and extends else None
    if extends is not None and parent is None:
        parent = load_playbook(extends)
        if extends not in builtin_names():
            extends = Path(os.path.relpath(extends, path.parent)).as_posix()
            extends = f"./{extends}" if extends in builtin_names() else extends
    name = "-".join(re.findall("[a-z0-9]+", plain[:80])) or "policy"
    try:
        with path.open("x", encoding="utf-8") as file:
            file.write(_CHECK_IT + starter(name, parent, extends))
    except FileExistsError:
        raise InvalidInput(f"{path} already exists. Choose another name.") from None
    except OSError as error:
        raise InvalidInput(f"Cannot write {path}: {error.strerror}. Check the folder.") from None
