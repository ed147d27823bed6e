"""The record, for someone who does not trust the operator: seals, verification and packs."""

from collections.abc import Iterable
from contextlib import closing
from datetime import UTC, date, datetime, time
from functools import partial
from itertools import chain
from pathlib import Path

from paraph.accounts import permissions
from paraph.accounts.types import ADMIN, AUDITOR
from paraph.audit.files import writing
from paraph.audit.keys import pem_of, read_public
from paraph.audit.packs import verify_pack
from paraph.audit.seals import Seal, Seals
from paraph.audit.verdicts import Problem, Verdict
from paraph.audit.verifying import Verification
from paraph.engine.engine import Engine
from paraph.errors import InvalidInput, NotFound
from paraph.retention.types import Restoration
from paraph.runs.events.tenant import KeyRotated, PackExported, TenantEvent
from paraph.runs.queries import runs, tenant_log
from paraph.runs.queries.children import descendants_of
from paraph.runs.types import Event
from paraph.state.sign_offs import Actor
from paraph.storage.database import Transaction
from paraph.wording import day

__all__ = ["Problem", "Restoration", "Seal", "Verdict", "verify_pack"]


class Audit:
    def __init__(self, engine: Engine, tenant: str) -> None:
        self._engine, self._database, self._tenant = engine, engine.database, tenant
        self._seals = Seals(engine, tenant)

    def seal(self, *, actor: str | Actor | None = None) -> list[Seal]:
        """Sign the heads of the chains that have grown, if any have. Workers do this too."""
        return self._seals.seal_changes(None if actor is None else Actor.of(actor).name)

    def declare_restore(self, *, actor: str | Actor) -> Restoration:
        """Say that the database has been restored, before anything else uses it. For all tenants.

        Unfinished runs then ask a person before each effect that is not idempotent, what was
        erased from this PARAPH_HOME is erased again, and the seals made since are set aside.
        """
        from paraph.audit.restores import declare

        return declare(self._engine, Actor.of(actor))

    def verify(
        self, thread_id: str | None = None, *, public_keys: Iterable[Path | str] = ()
    ) -> Verdict:
        """Hold the log to its seals, and what is stored to the log. It changes nothing.

        `public_keys` are PEM files, to trust in place of those in this machine's keys folder.
        """
        with closing(Verification(self._database, self._tenant)) as verification:
            verification.seals(self._seals, read_public(public_keys) or None)
            if thread_id is None:
                verification.everything()
            else:
                verification.thread(thread_id)
            return verification.verdict

    def export(
        self,
        to: Path | str,
        thread_id: str | None = None,
        *,
        since: date | None = None,
        until: date | None = None,
        actor: str | Actor,
    ) -> Verdict:
        """Write the pack of a thread, or of those started in a period: whole days, in UTC.

        A thread's pack has its descendants too.
        A thread that does not verify is packed as it is, with no report, and the pack says so.
        """
        from paraph.audit.exporting import Export

        by, scope = self._require(actor, "export", AUDITOR, ADMIN), _scope(thread_id, since, until)
        if Path(to).is_dir():
            raise InvalidInput(f"{to} is a folder. Name the pack's file.")
        with closing(Verification(self._database, self._tenant)) as verification:
            chains: Iterable[tuple[str, str]]
            if thread_id is None:
                batches = verification.batches(*_bounds(since, until))
                if (first := next(batches, None)) is None:
                    raise NotFound("No thread was started in that period. Widen it.")
                chains = (each for batch in chain([first], batches) for each in batch.items())
            else:
                family = self._database.run(self._tenant, partial(_with_descendants, thread_id))
                chains = [(str(run.id), run.thread_id) for run in family]
            try:
                with writing(Path(to), replace=True) as file:
                    verification.seals(self._seals, None)
                    export = Export(self._engine, self._tenant, self._seals, verification)
                    export.write(file, chains, scope, by)
                    self._note(PackExported(by, scope))
            except OSError as error:
                raise InvalidInput(
                    f"{to} cannot be written ({error.strerror}). Choose another path."
                ) from None
            return verification.verdict

    def public_keys(self) -> dict[str, str]:
        """Return every key that has signed here or is about to, in PEM by id, for an auditor."""
        self._seals.keyring.signer()
        return {name: pem_of(key).decode() for name, key in self._seals.keyring.public().items()}

    def rotate_key(self, *, actor: str | Actor) -> str:
        """Destroy the signing key, which all tenants share, and return the id of the new one."""
        admin = self._require(actor, "rotate the key", ADMIN)
        key = self._seals.keyring.rotate()
        self._note(KeyRotated(admin, key))
        return key

    def log(self, *, actor: str | Actor) -> list[Event]:
        """The tenant's own log: accounts, policies, keys, exports and restores."""
        self._require(actor, "read the tenant's log", AUDITOR, ADMIN)
        return self._database.run(self._tenant, tenant_log.read)

    def _require(self, actor: str | Actor, deed: str, *roles: str) -> Actor:
        known = Actor.of(actor)
        self._database.run(
            self._tenant, lambda tx: permissions.require_role(tx, known, deed, *roles)
        )
        return known

    def _note(self, event: TenantEvent) -> None:
        self._database.run(self._tenant, lambda tx: tenant_log.append(tx, event))


def _with_descendants(thread_id: str, tx: Transaction) -> list[runs.RunRow]:
    run = runs.require(tx, thread_id)
    return [run, *descendants_of(tx, run)]


def _scope(thread_id: str | None, since: date | None, until: date | None) -> str:
    if (thread_id is None) == (since is None and until is None):
        raise InvalidInput("A pack is of one thread or of a period. Give one, and not both.")
    if thread_id is not None:
        return f"Thread {thread_id}"
    if since and until and since > until:
        raise InvalidInput("The period ends before it begins. Swap its dates.")
    ends = (f"{word} {day(end)}" for word, end in (("from", since), ("up to", until)) if end)
    return f"Threads started {' '.join(ends)}"


def _bounds(since: date | None, until: date | None) -> tuple[datetime | None, datetime | None]:
    start = datetime.combine(since, time.min, UTC) if since else None
    return start, datetime.combine(until, time.max, UTC) if until else None
