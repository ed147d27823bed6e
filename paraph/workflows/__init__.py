"""`Workflow`, which checks a user's graph, and the built-in workflows."""
