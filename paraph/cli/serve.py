"""Serve."""


def serve() -> None:
    raise NotImplementedError
