"""Where a released report goes, under PARAPH_HOME/reports. Erasure must find it again."""

import re


def folder_name(thread_id: str, key: str) -> str:
    """Name the folder. The name outlasts an erasure, so it says nothing of the document."""
    name = re.sub(r"[^A-Za-z0-9_]+", "-", thread_id).strip("-")[:80] or "review"
    return f"{name}-{key[:8]}"
