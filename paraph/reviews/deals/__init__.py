"""A deal: several documents, each under its own playbooks, in one review with one sign-off."""
