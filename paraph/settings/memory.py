"""How memory is embedded, what counts as a match, and when a run's history gets a digest."""

from typing import Annotated

from pydantic import Field

from paraph.settings.table import Count, Seconds, Table, Text

Share = Annotated[float, Field(gt=0, le=1)]


class Memory(Table):
    embeddings: Text = "Xenova/all-MiniLM-L6-v2"
    download_seconds: Seconds = 10
    min_score: Share = 0.55
    min_words: Share = 0.4
    digest_after_events: Count = 40
