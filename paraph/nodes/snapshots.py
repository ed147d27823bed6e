"""The state in which an effect acted, kept in the ledger for its undo.

The run's later state would not do. A loop overwrites the fields that tell its payments apart, and
a subgraph or a `Send` has fields that its parent never sees.
"""

import json
from collections.abc import Set
from typing import Any, NamedTuple

from paraph.engine.context import NodeContext
from paraph.engine.queries.ledger import SNAPSHOT, LedgerEntry
from paraph.state.checking import copied
from paraph.state.codec import assemble, digest, fields_of, to_json, untagged


class Snapshot(NamedTuple):
    namespace: str
    values: Any
    """The graph's fields, encoded."""
    sent: Any
    """What a `Send` handed the effect in place of the state, encoded, in a list of one."""
    signed: list[str] | None
    """The fields that the effect was handed, if it was not handed all."""

    @classmethod
    def of(cls, entry: LedgerEntry) -> "Snapshot":
        return cls(**json.loads(entry.result or ""))

    def state(
        self, context: NodeContext, result: str | None, unknown: Set[str] = frozenset()
    ) -> Any:
        """Return the state with the effect's result in it, and make that the context's own.

        Reading one of the `unknown` fields raises HiddenField.
        """
        schema, codec = context.schema, context.codec
        returned = schema.values_of(codec.loads((result or "{}").encode()))
        before = schema.values_of(codec.decode(self.values))
        context.values = schema.merge(before, returned.items())
        if unknown and not self.sent:
            return schema.view(context.values, schema.hints.keys() - unknown)
        if not self.sent:
            return schema.state_of(copied(context.values))
        (payload,) = codec.decode(self.sent)
        if isinstance(payload, dict):
            return payload | returned
        if (fields := fields_of(payload)) is None:
            return payload
        state = assemble(type(payload), {n: returned.get(n, it) for n, it in fields.items()})
        if hasattr(state, "__dict__"):  # The payload's class need not have the result's fields.
            vars(state).update(returned)
        return state

    def shown(self, result: str | None) -> Any:
        """Return what the effect was handed and what it returned, as JSON for a person."""
        handed = untagged(self.sent[0] if self.sent else self.values)
        if not isinstance(handed, dict):
            return handed
        if self.signed is not None:
            handed = {name: handed[name] for name in self.signed if name in handed}
        return handed | untagged(json.loads(result or "{}"))


async def keep(
    context: NodeContext, state: Any, values: dict[str, Any], signed: list[str] | None
) -> None:
    """Store the snapshot before the effect's intent. `values` has any edits at its own gates."""
    schema, encode = context.schema, context.codec.adopted
    whole = {n: v for n, v in (context.values | values).items() if n not in schema.untracked}
    is_own_shape = isinstance(state, dict) or type(state) is not schema.kind
    is_sent = context.position[-1].send is not None and is_own_shape and signed is None
    sent = encode([state]) if is_sent else None
    result = to_json(Snapshot(context.namespace, encode(whole), sent, signed)._asdict())
    # An entry's result never changes. The newest entry at a position is the one that counts.
    key = context.key(SNAPSHOT, len(context.gates.at(context.position)), digest(result))
    if await context.ledger.find(key) is None:
        entry = LedgerEntry(key, str(context.position), SNAPSHOT, "done", result=result.decode())
        await context.ledger.write(entry)
