from paraph.documents.passages import Span


def cite(text: str, spans: list[Span]) -> list[str | None]:
    return [None for _ in spans]
