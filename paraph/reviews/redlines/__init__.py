"""Redlines: the changes that go back to the other side, from their choice to their release."""
