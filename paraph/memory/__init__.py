"""A run's memory, for use in its nodes: working, archival and episodic."""

from paraph.memory.archival import note, search, search_many, share, share_in
from paraph.memory.episodic import history, search_history
from paraph.memory.records import on_record
from paraph.memory.storing import LONGEST_TEXT
from paraph.memory.tools import memory_tools
from paraph.memory.types import Entry, Match, Memo, Query, Source
from paraph.memory.words import rank
from paraph.memory.working import Desk, Working

__all__ = [
    "LONGEST_TEXT",
    "Desk",
    "Entry",
    "Match",
    "Memo",
    "Query",
    "Source",
    "Working",
    "history",
    "memory_tools",
    "note",
    "on_record",
    "rank",
    "search",
    "search_history",
    "search_many",
    "share",
    "share_in",
]
