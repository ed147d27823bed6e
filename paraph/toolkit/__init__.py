"""What any page or command is built from, whether it is generic or a workflow's own."""
