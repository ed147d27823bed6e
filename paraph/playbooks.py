"""The import path of playbooks, and of what `app.playbooks` returns."""

from paraph.reviews.library.trials.types import PlaybookTrial, TriedContract, TriedFinding
from paraph.reviews.library.types import CheckedDraft, ListedPlaybook, PlaybookVersion
from paraph.reviews.playbooks.loading import builtin_names, load_playbook
from paraph.reviews.playbooks.schema import Check, Fact, Fallback, Playbook, Requirement
from paraph.reviews.playbooks.source import Fault, FaultyPlaybook

__all__ = [
    "Check",
    "CheckedDraft",
    "Fact",
    "Fallback",
    "Fault",
    "FaultyPlaybook",
    "ListedPlaybook",
    "Playbook",
    "PlaybookTrial",
    "PlaybookVersion",
    "Requirement",
    "TriedContract",
    "TriedFinding",
    "builtin_names",
    "load_playbook",
]
