"""`Workflow`, its checks and its drawings, and the built-in notice of a missed deadline."""
