"""Playbooks: policy as a versioned list of requirements, kept in YAML."""

from paraph.playbooks.checks import check_exactly
from paraph.playbooks.facts import parse_facts, validate_facts, why_not_applicable
from paraph.playbooks.kinds import why_unsuited
from paraph.playbooks.loading import builtin_names, load_playbook
from paraph.playbooks.schema import Check, Fact, Playbook, Requirement

__all__ = [
    "Check",
    "Fact",
    "Playbook",
    "Requirement",
    "builtin_names",
    "check_exactly",
    "load_playbook",
    "parse_facts",
    "validate_facts",
    "why_not_applicable",
    "why_unsuited",
]
