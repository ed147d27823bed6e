"""The built-in workflow: review a document against a playbook, and release a signed report."""
