"""Verifying the database, a few threads at a time. Each batch is read in one snapshot."""

from collections.abc import Callable, Iterator, Sequence
from datetime import datetime
from functools import cache, partial

from paraph import wording
from paraph.audit import keys, queries
from paraph.audit.checking import ChainCheck
from paraph.audit.keys import NotSigned, Trusted
from paraph.audit.seals import FORMAT, Copies, Seal, SealedHeads, Seals, name_digest
from paraph.audit.verdicts import MOST_PROBLEMS, Problem, Verdict
from paraph.errors import NotFound
from paraph.runs.queries import runs, tenant_log
from paraph.state.codec import digest
from paraph.storage.database import Database, Row, Transaction

_BATCH_THREADS, _BATCH_EVENTS = 100, 5000

Chains = dict[str, str]
"""Thread ids, by chain."""


class Verification:
    """Call `seals` first. Whatever a seal names was committed, so any later snapshot has it."""

    def __init__(self, database: Database, tenant: str) -> None:
        self._database, self._tenant = database, tenant
        self._heads = SealedHeads()
        self.verdict = Verdict()

    def close(self) -> None:
        self._heads.close()

    def seals(self, seals: Seals, given: Trusted | None) -> None:
        """Check the seals and note their heads, newest first, as a seal can set others aside."""
        verdict, trusted = self.verdict, given or {}
        wrong: Problem | None = None
        later: Seal | None = None
        binding_below, expected, uncopied = None, 0, 0
        for copies in seals.copies():
            if given is None and not verdict.seals:  # after the newest seal, so its key is there
                trusted = seals.keyring.public()
            verdict.seals += 1
            uncopied += copies.outside is None
            seal, fault = self._read(copies, trusted)
            if copies.number < expected:
                wrong = Problem(message=f"Seal {copies.number + 1} is missing.")
            elif later and seal and later.previous != digest(copies.preferred):
                fault = fault or f"is not the one that seal {later.number} follows"
            if fault:
                wrong = Problem(message=f"Seal {copies.number} {fault}.")
            later, expected = seal, copies.number - 1
            if seal is None:
                continue
            verdict.sealed_at = verdict.sealed_at or seal.at
            if binding_below is None or seal.number < binding_below:
                self._heads.add(seal.sealed_heads())
                if seal.sets_aside:  # else a later restore has undone this one
                    binding_below = seal.sets_aside.first
            if aside := seal.sets_aside:
                verdict.notes.append(
                    f"On {wording.day(seal.at)}, {seal.by} set seals {aside.first} to "
                    f"{aside.last} aside after a restore. What only they covered is lost."
                )
        if expected:
            wrong = Problem(message="Seal 1 is missing.")
        verdict.report([wrong] if wrong else [])
        if uncopied:
            verdict.notes.append(
                f"Seals with no copy in {seals.folder.path}, which could be removed from the "
                f"database unnoticed: {uncopied:,}."
            )

    def _read(self, copies: Copies, trusted: Trusted) -> tuple[Seal | None, str | None]:
        """Return the seal if it is genuine, and what is wrong."""
        try:
            seal = Seal(**keys.statement_of(copies.preferred, FORMAT, trusted))
        except NotSigned as error:
            return None, str(error)
        if (seal.tenant, seal.number) != (self._tenant, copies.number):
            return None, "belongs to another tenant or number"
        if copies.inside is None:
            return seal, "is missing from the database"
        if copies.outside not in (None, copies.inside):
            return seal, "differs from its copy outside the database"
        return seal, None

    def everything(self) -> None:
        self._add(self.own_log)
        for batch in self.batches():
            self._add(batch)
        left = self._database.run(self._tenant, partial(queries.without_run, limit=MOST_PROBLEMS))
        for chain in left:
            self._heads.of(chain)
            message = f"The run of the chain {chain} has been removed."
            self.verdict.report([Problem(message=message)])
        self.verdict.report(self._removed())

    def thread(self, thread_id: str) -> None:
        """Check a thread, and that no other chain that was sealed under its name has gone."""
        names = [name_digest(str(thread_id))]
        try:
            run = self._database.run(self._tenant, lambda tx: runs.require(tx, thread_id))
        except NotFound:
            if not any(self._heads.unseen(names)):
                raise
        else:
            self._add({str(run.id): run.thread_id})
        self.verdict.report(self._removed(names, thread_id))

    @property
    def own_log(self) -> Chains:
        return {str(tenant_log.chain_id(self._tenant)): ""}

    def batches(
        self, since: datetime | None = None, until: datetime | None = None
    ) -> Iterator[Chains]:
        after: str | None = None
        page = partial(queries.chains, limit=_BATCH_THREADS, since=since, until=until)
        while rows := self._database.run(self._tenant, partial(page, after=after)):
            batch: Chains = {}
            events = 0
            for row in rows:
                if batch and events + row["last_event"] > _BATCH_EVENTS:
                    yield batch
                    batch, events = {}, 0
                batch[row["chain"]] = row["thread_id"]
                events += row["last_event"]
            yield batch
            after = rows[-1]["chain"]

    def check(
        self, tx: Transaction, chains: Chains, keep: Callable[[str, Row], None] | None = None
    ) -> list[ChainCheck]:
        """Check these chains against their rows, and pass each row to `keep` too."""
        checks = {
            chain: ChainCheck(chain, name, self._heads.of(chain)) for chain, name in chains.items()
        }
        for table in queries.OF_TENANT if chains == self.own_log else queries.OF_THREAD:
            for row in queries.stream(tx, table, list(chains)):
                checks[row.pop("chain")].row(table, row)
                if keep:
                    keep(table, row)

        @cache
        def intact(sha256: str) -> bool:
            content = queries.attachment(tx, sha256)
            return content is not None and digest(content) == sha256

        for check in checks.values():
            check.finish(intact)
        return list(checks.values())

    def _add(self, chains: Chains) -> None:
        work = partial(self.check, chains=chains)
        for check in self._database.run(self._tenant, work, snapshot=True):
            check.add_to(self.verdict)

    def _removed(
        self, names: Sequence[str] | None = None, thread_id: str | None = None
    ) -> Iterator[Problem]:
        for head in self._heads.unseen(names):
            yield Problem(
                message=f"A thread has been removed: seal {head.seal} signed {head.seq} events of "
                f"the chain {head.chain}.",
                thread_id=thread_id,
            )
