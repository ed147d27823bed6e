"""A run's calls of tools, as people read them."""

import json
from typing import Any, Literal
from uuid import UUID

from pydantic import BaseModel

from paraph.engine.queries import ledger
from paraph.engine.queries.ledger import TAKES, TOOL_CALL, LedgerEntry
from paraph.runs.position import Position
from paraph.state.codec import displayed
from paraph.storage.database import Transaction

ToolOutcome = Literal["done", "raised", "in_doubt", "not_sent", "waiting", "skipped"]
_OUTCOMES = {"invalid": "raised", "started": "in_doubt", "held": "waiting"}


class ToolRun(BaseModel, frozen=True):
    """One call of a tool. A call that a person rejected was never made, and is not among them."""

    node: str
    tool: str
    args: dict[str, Any]
    """As the tool got them, after any edit."""
    outcome: ToolOutcome
    """A call that is under way is `in_doubt` too."""
    result: Any
    error: str | None
    gate_id: str | None
    """The gate at which it was approved."""


def tool_runs(tx: Transaction, run_id: UUID) -> list[ToolRun]:
    entries = ledger.of_kinds(tx, run_id, "tool", TOOL_CALL)
    return [_listed(it) for it in entries if it.request and TAKES not in json.loads(it.request)]


def _listed(entry: LedgerEntry) -> ToolRun:
    request, record = json.loads(entry.request or ""), displayed(json.loads(entry.result or "{}"))
    result = next((record[n] for n in ("returned", "confirmed", "text") if n in record), None)
    if isinstance(result, dict) and result.get("type") == "tool":  # It is a ToolMessage.
        result = result.get("content")
    return ToolRun.model_validate(
        {
            "node": Position.parse(entry.position).name,
            "tool": request["tool"],
            "args": request["args"],
            "outcome": _OUTCOMES.get(entry.status, entry.status),
            "result": result,
            "error": entry.error,
            "gate_id": next(iter(entry.approvals), None),
        }
    )
