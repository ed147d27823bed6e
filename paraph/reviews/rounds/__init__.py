"""The next round of a negotiation: which document is which, and what became of our changes."""
