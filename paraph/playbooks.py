"""The released import path of `paraph.reviews.playbooks`."""

from paraph.reviews.playbooks.loading import builtin_names, load_playbook
from paraph.reviews.playbooks.schema import Check, Fact, Fallback, Playbook, Requirement

__all__ = ["Check", "Fact", "Fallback", "Playbook", "Requirement", "builtin_names", "load_playbook"]
