"""The review's commands, and its options of the generic ones."""
