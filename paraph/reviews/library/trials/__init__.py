"""What another playbook would make of reviews and signed contracts. Nothing here writes."""
