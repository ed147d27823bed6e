"""Erasing a review also reaches its released reports, and the weights that were fitted on it."""

from collections.abc import Sequence
from typing import Any

from paraph.hooks.erasure import ErasureHooks
from paraph.reviews.learning.queries import mark_for_refit
from paraph.reviews.workflow.folders import folder_name
from paraph.runs.queries.runs import RunRow
from paraph.storage.database import Transaction


class ReviewErasure(ErasureHooks):
    def documents(self, input: Any, attachments: Sequence[str]) -> Sequence[str]:
        """Leave out the playbook and the weights, which all reviews share."""
        named = str(input.get("documents"))  # It has the digests of originals and of their texts.
        return [digest for digest in attachments if digest in named] or attachments

    def folders(self, thread_id: str, effect_keys: Sequence[str]) -> list[str]:
        return [folder_name(thread_id, key) for key in effect_keys]

    def forget(self, tx: Transaction, run: RunRow) -> list[str]:
        return mark_for_refit(tx, run.id)
