"""Playbooks: policy as a versioned list of requirements, kept in YAML."""
