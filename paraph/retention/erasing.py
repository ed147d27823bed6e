"""Erasing a thread, in one transaction, and then its files under PARAPH_HOME.

Memory's lock comes before any run's row, as it does for a node that stores an entry. It also puts
erasures in order, and keeps a run from taking a new quote of the thread meanwhile.

No transaction covers the files, so what is done to them can be repeated.
"""

import json
import shutil
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from uuid import UUID

from paraph import wording
from paraph.engine.catalog import Catalog
from paraph.engine.engine import Engine
from paraph.engine.queries import ledger
from paraph.errors import Conflict, Unavailable
from paraph.hooks.erasure import ErasureHooks
from paraph.memory.queries import memory
from paraph.retention import redacting, tracing
from paraph.retention.queries import erasure, retention
from paraph.retention.texts import documents_of
from paraph.retention.types import Erasure
from paraph.runs.events.threads import ErasureRefused, RunErased, RunStarted
from paraph.runs.queries import events, runs
from paraph.runs.queries.runs import RunRow
from paraph.state.sign_offs import Actor
from paraph.storage.database import Transaction

_JOURNAL = "erasures.jsonl"


def lock(tx: Transaction) -> None:
    memory.lock(tx, memory.SHARED)
    erasure.allow_pauses(tx)


def lack_of_hooks(tx: Transaction, catalog: Catalog, run: RunRow) -> str | None:
    """Return why this process cannot erase all of the run, if it lacks the hooks to do so."""
    if run.workflow not in catalog:
        for started in events.of_run(tx, run.id, RunStarted):
            if started.content and started.content.get("erasure_hooks"):
                return (
                    f"Thread '{run.thread_id}' cannot be erased without the erasure hooks of "
                    f"'{run.workflow}'. Add it to Paraph(workflows=...) or PARAPH_WORKFLOWS."
                )
    return None


def refusal(tx: Transaction, run: RunRow, actor: Actor, reason: str) -> str | None:
    """Return why the run must be kept, if it must. The caller commits, as the refusal is logged."""
    holds, minimum = retention.holds(tx, run.id), retention.unmet_minimum(tx, run.id)
    if holds:
        why = f"it is {holds[0].described().rstrip('.')}. Have its holds lifted first"
    elif minimum:
        days, until = minimum
        when = f"Try again after {wording.minute(until)}" if until else "It has not ended yet"
        why = f"policy keeps it for {days} days from its end. {when}"
    else:
        return None
    min_days = minimum[0] if minimum else None
    events.append(tx, run.id, ErasureRefused(actor, reason, [hold.id for hold in holds], min_days))
    return f"Thread '{run.thread_id}' cannot be erased: {why}."


def erase(
    tx: Transaction, catalog: Catalog, run: RunRow, actor: Actor, reason: str
) -> list[RunRow]:
    """Erase a run with its forks, and return all their rows as they were.

    The caller has taken `lock`, and then the run's row.
    """
    if lack := lack_of_hooks(tx, catalog, run):
        raise Conflict(lack)
    hooks = catalog.hooks(run.workflow, ErasureHooks)  # A fork has its source's workflow.
    erased, held = [], []
    for fork in tracing.forks_of(tx, run):
        if retention.holds(tx, fork.id):
            held.append(fork.thread_id)
        else:
            _erase_one(tx, hooks, fork, actor, reason, [], [])
            erased.append(fork)
    _erase_one(tx, hooks, run, actor, reason, [fork.thread_id for fork in erased], held)
    return [run, *erased]


def catch_up(tx: Transaction, catalog: Catalog, run: RunRow, actor: Actor) -> None:
    """Finish the erasures that a hold on this run had stopped short. Locks are as for `erase`."""
    origin: RunRow | None = run
    while origin and origin.status != "erased":
        origin = runs.find(tx, origin.forked_from) if origin.forked_from else None
    if origin:
        reason = f"It is a fork of thread '{origin.thread_id}', which was erased."
        erase(tx, catalog, run, actor, reason)
        return
    for source_id in erasure.erased_sources(tx, run.id):
        _remove_quotes(tx, runs.get(tx, source_id, lock=True), {run.id})


def tombstone(tx: Transaction, run: RunRow) -> Erasure | None:
    if run.status == "erased":
        for event in reversed(events.of_run(tx, run.id, RunErased)):
            if event.content:
                by = event.content["actor"]["name"]
                return Erasure.model_validate(event.content | {"actor": by, "at": event.at})
    return None


def _erase_one(
    tx: Transaction,
    hooks: ErasureHooks,
    run: RunRow,
    actor: Actor,
    reason: str,
    forks: list[str],
    held: list[str],
) -> None:
    quoting = {run_id for run_id, _ in memory.quotes_of(tx, run.id)}
    redacted, spared = _remove_quotes(tx, run, quoting)
    documents = documents_of(tx, hooks, run)
    keys = [entry.key for entry in ledger.effects_of(tx, run.id)]
    erasure.add_folders(tx, _names(hooks.folders(run.thread_id, keys)))
    memory.forget_run(tx, run.id)
    erasure.empty(tx, run.id)
    erased = RunErased(
        tenant=run.tenant,
        thread_id=run.thread_id,
        workflow=run.workflow,
        actor=actor,
        reason=reason,
        forks=forks,
        redacted=redacted,
        held=sorted({*held, *spared}),
        documents_kept_by=erasure.users_of(tx, documents),
        refit=_names(hooks.forget(tx, run)),
    )
    events.append(tx, run.id, erased)


def _names(given: Iterable[str] | None) -> list[str]:
    """A hook may return nothing or one name. Its letters, taken as names, could be others'."""
    return [given] if isinstance(given, str) else list(given or ())


def _remove_quotes(
    tx: Transaction, source: RunRow, quoting: set[UUID]
) -> tuple[list[str], list[str]]:
    """Redact the source's passages. Return the threads that lost any, and those that are held."""
    redacted, held = [], []
    for run, borrowing in tracing.borrowings(tx, source, quoting):
        if retention.holds(tx, run.id):
            erasure.keep_quotes(tx, source.id, run.id, borrowing.dumps())
            held.append(run.thread_id)
        elif redacting.remove_quotes(tx, source, run, borrowing):
            redacted.append(run.thread_id)
    return sorted(redacted), held


def sweep_reports(engine: Engine, tenant: str) -> None:
    """Remove erased threads' reports from this machine, wherever they were erased."""
    reports = engine.settings.home / "reports"
    with _explained():
        names = [folder.name for folder in reports.iterdir()] if reports.is_dir() else []
        for name in engine.database.run(tenant, lambda tx: erasure.folders_among(tx, names)):
            with suppress(FileNotFoundError):  # another sweep got there first
                shutil.rmtree(reports / name)


def add_to_journal(home: Path, tenant: str, run_id: UUID) -> None:
    """Note an erasure outside the database, so that a restore cannot undo it."""
    with _explained():
        home.mkdir(mode=0o700, parents=True, exist_ok=True)
        with (home / _JOURNAL).open("a") as journal:
            journal.write(json.dumps([tenant, str(run_id)]) + "\n")


def read_journal(home: Path) -> list[tuple[str, UUID]]:
    found: dict[tuple[str, UUID], None] = {}
    with _explained(), suppress(FileNotFoundError):
        for line in (home / _JOURNAL).read_text(errors="replace").splitlines():
            with suppress(ValueError, TypeError):  # cut short by a crash
                tenant, run_id = json.loads(line)
                found[tenant, UUID(run_id)] = None
    return list(found)


@contextmanager
def _explained() -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise Unavailable(
            f"Erasure could not finish with {error.filename} ({error.strerror}). "
            "Mend that, and run the command again."
        ) from None
