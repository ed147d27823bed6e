"""The playbooks that a submitter may choose from."""

import logging
from functools import cache
from pathlib import Path

from paraph.errors import InvalidInput, NotFound
from paraph.playbooks import Playbook, builtin_names, load_playbook

logger = logging.getLogger("paraph")


def playbooks_of(home: Path, tenant: str) -> dict[str, Playbook]:
    """By name, the tenant's own first. One of theirs replaces a built-in one of the same name."""
    own: dict[str, Playbook] = {}
    # The folder is matched, not joined, since a tenant's name can be `..`.
    for path in sorted(home.glob("playbooks/*/*")):
        if path.parent.name == tenant and path.suffix in (".yaml", ".yml"):
            try:
                playbook = load_playbook(str(path))
            except (InvalidInput, NotFound) as error:  # it must not stop everyone's uploads
                logger.warning("A playbook is not on offer: %s", error)
            else:
                own.setdefault(playbook.name, playbook)
    return own | {each.name: each for each in _built_in() if each.name not in own}


@cache
def _built_in() -> list[Playbook]:
    return [load_playbook(name) for name in sorted(builtin_names(), key=lambda n: n != "nda")]
