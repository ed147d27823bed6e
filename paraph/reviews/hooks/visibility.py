"""What the review hides from people who see only some of the runs."""

from collections.abc import Mapping
from typing import Any

from paraph.hooks.visibility import VisibilityHooks


class ReviewVisibility(VisibilityHooks):
    def hidden_fields(self) -> Mapping[str, Any]:
        return {"precedent": {}}  # It quotes other people's documents.
