"""`app.register`: the contracts that were signed, with their confirmed terms."""

from typing import TYPE_CHECKING

from paraph.engine.engine import Engine
from paraph.reviews.register import finding
from paraph.reviews.register.keys import Filter
from paraph.reviews.register.types import Entry, Found
from paraph.state.sign_offs import Actor

if TYPE_CHECKING:
    from paraph.app import Paraph


class Register:
    """An entry is named by the thread of its review."""

    def __init__(self, app: "Paraph", engine: Engine) -> None:
        self._app, self._engine, self._tenant = app, engine, app.tenant

    def find(
        self,
        text: str | None = None,
        *,
        kind: str | None = None,
        counterparty: str | None = None,
        governing_law: str | None = None,
        notice_within: int | None = None,
        ends_within: int | None = None,
        waivers: str | None = None,
        requirement: str | None = None,
        outcome: str | None = None,
        status: str = "current",
        after: str | None = None,
        limit: int = 50,
        actor: str | Actor | None = None,
    ) -> Found:
        """Return a page of the entries that pass every filter, newest first.

        A filter by date lists the soonest first. For the next page, pass `next` as `after`.

        Args:
            text: Words, or their beginnings, in the names, values, quotes, waivers or conditions.
            kind: Such as `nda`: a playbook's name, unless a person gave another.
            notice_within: The next last day for notice is at most so many days away.
            ends_within: The running term ends within so many days.
            waivers: `open` or `expired`: it has such a waiver.
            requirement: Its id, or `playbook.id`. It had `outcome` when the review was signed.
            outcome: Any outcome, or by default `failed`, which is breached or missing.
            status: `current`, `ended`, `replaced` or `all`.
            actor: Only what this user may see.
        """
        wanted = Filter(
            text=text,
            kind=kind,
            counterparty=counterparty,
            governing_law=governing_law,
            notice_within=notice_within,
            ends_within=ends_within,
            waivers=waivers,
            requirement=requirement,
            outcome=outcome,
            status=status,
        )
        by = _optional(actor)
        return self._engine.database.run(
            self._tenant, lambda tx: finding.find(tx, wanted, after, limit, by), snapshot=True
        )

    def get(self, thread_id: str, *, actor: str | Actor | None = None) -> Entry:
        by = _optional(actor)
        return self._engine.database.run(
            self._tenant, lambda tx: finding.entry_of(tx, thread_id, by), snapshot=True
        )


def _optional(actor: str | Actor | None) -> Actor | None:
    return None if actor is None else Actor.of(actor)
