"""The released import path of `paraph.reviews.playbooks`."""

from paraph.reviews.playbooks import (
    Check,
    Fact,
    Playbook,
    Requirement,
    builtin_names,
    load_playbook,
)

__all__ = ["Check", "Fact", "Playbook", "Requirement", "builtin_names", "load_playbook"]
