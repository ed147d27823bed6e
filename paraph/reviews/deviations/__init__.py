"""Deviations from a playbook, their approvers, and the waivers and conditions of an approval."""
