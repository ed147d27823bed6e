"""Typed state: what workflows hold and hand on. Nothing here does I/O."""
