"""The playbooks that a tenant can name: its own, in `playbooks/TENANT/`, and the built-in ones."""

import logging
from pathlib import Path

from paraph.errors import InvalidInput, NotFound
from paraph.reviews.playbooks.loading import builtin_names, load_playbook
from paraph.reviews.playbooks.schema import Playbook

logger = logging.getLogger("paraph")


def playbooks_of(home: Path, tenant: str) -> dict[str, Playbook]:
    """The tenant's playbooks by name, then each built-in one whose name they have not taken."""
    own, faults = _load_own(home, tenant)
    for fault in faults.values():  # One faulty file must not stop everyone's uploads.
        logger.warning("A playbook is not on offer: %s", fault)
    names = sorted(builtin_names(), key=lambda name: name != "nda")
    return own | {name: load_playbook(name) for name in names if name not in own | faults}


def find_playbook(given: Playbook | str, home: Path, tenant: str) -> Playbook:
    """One of `playbooks_of` by its name, or else a YAML file."""
    if isinstance(given, Playbook):
        return given
    own, faults = _load_own(home, tenant)
    if given in own:
        return own[given]
    if given in faults:  # A slip in the tenant's nda.yaml must not bring back the built-in one.
        raise InvalidInput(faults[given])
    return load_playbook(given)


def _load_own(home: Path, tenant: str) -> tuple[dict[str, Playbook], dict[str, str]]:
    """Return the tenant's valid playbooks by name, and the faults of the rest by file stem."""
    own: dict[str, Playbook] = {}
    faults = {}
    # The folder is matched, not joined, since a tenant's name can be `..`.
    for path in sorted(home.glob("playbooks/*/*")):
        if path.parent.name == tenant and path.suffix in (".yaml", ".yml"):
            try:
                playbook = load_playbook(str(path))
            except (InvalidInput, NotFound) as error:
                faults[path.stem] = str(error)
            else:
                own.setdefault(playbook.name, playbook)
    return own, faults
