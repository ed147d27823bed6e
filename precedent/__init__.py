"""The making of the precedent that Paraph ships. docs/reviewer.md gives the commands."""
