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
from paraph.runs.queries.children import ancestors_of, descendants_of
from paraph.runs.queries.runs import RunRow
from paraph.state.sign_offs import Actor
from paraph.storage.database import Transaction

_JOURNAL = "erasures.jsonl"


def lock(tx: Transaction) -> None:
    memory.lock(tx, memory.SHARED)
    erasure.allow_pauses(tx)


def lock_family(tx: Transaction, run: RunRow) -> RunRow:
    """Lock a run with its ancestors and descendants, so that none gains a hold or a child."""
    ancestors_of(tx, run, lock=True)
    run = runs.get(tx, run.id, lock=True)
    descendants_of(tx, run, lock=True)
    return run


def _below(tx: Transaction, run: RunRow) -> list[RunRow]:
    return [each for each in descendants_of(tx, run) if each.status != "erased"]


def lack_of_hooks(tx: Transaction, catalog: Catalog, run: RunRow) -> str | None:
    """Return why this process cannot erase all of the run, if it lacks the hooks to do so."""
    for each in (run, *_below(tx, run)):
        starts = [] if each.workflow in catalog else events.of_run(tx, each.id, RunStarted)
        if any(started.content and started.content.get("erasure_hooks") for started in starts):
            return (
                f"Thread '{run.thread_id}' cannot be erased without the erasure hooks of "
                f"'{each.workflow}'. Add it to Paraph(workflows=...) or PARAPH_WORKFLOWS."
            )
    return None


def refusal(tx: Transaction, run: RunRow, actor: Actor, reason: str) -> str | None:
    """Return why the run must be kept, if it must. The caller commits, as the refusal is logged.

    Its descendants would go with it, and it is part of its ancestors' record. So whatever keeps
    one of those keeps it too.
    """
    family = [("it", run)]
    family += [(f"its ancestor '{each.thread_id}'", each) for each in ancestors_of(tx, run)]
    family += [(f"its descendant '{each.thread_id}'", each) for each in _below(tx, run)]
    for who, member in family:
        holds, minimum = retention.holds(tx, member.id), retention.unmet_minimum(tx, member.id)
        if holds:
            why = f"{who} is {holds[0].described().rstrip('.')}. Have its holds lifted first"
        elif minimum:
            days, until = minimum
            when = f"Try again after {wording.minute(until)}" if until else "It has not ended yet"
            why = f"policy keeps {who} for {days} days from its end. {when}"
        else:
            continue
        ids, min_days = [hold.id for hold in holds], minimum[0] if minimum else None
        events.append(tx, run.id, ErasureRefused(actor, reason, ids, min_days))
        return f"Thread '{run.thread_id}' cannot be erased: {why}."
    return None


def erase(
    tx: Transaction, catalog: Catalog, run: RunRow, actor: Actor, reason: str
) -> list[RunRow]:
    """Erase a run with its descendants and all their forks, and return their rows as they were.

    The caller has taken `lock`, and then `lock_family`.
    """
    if lack := lack_of_hooks(tx, catalog, run):
        raise Conflict(lack)
    below = _below(tx, run)
    forks = [fork for each in (run, *below) for fork in tracing.forks_of(tx, each)]
    held = [fork.thread_id for fork in forks if retention.holds(tx, fork.id)]
    forks = [fork for fork in forks if fork.thread_id not in held]
    going = {each.thread_id for each in (run, *below, *forks)}
    accounts = []
    for each in (*forks, *reversed(below)):
        events.append(tx, each.id, erased := _erase_one(tx, catalog, each, actor, reason, going))
        accounts += [erased] if each.parent else []
    # The account of the thread that was asked for covers what its descendants leave behind.
    own = _erase_one(tx, catalog, run, actor, reason, going)
    own.held += held
    for name in ("redacted", "held", "documents_kept_by", "refit"):
        setattr(own, name, sorted({it for each in (own, *accounts) for it in getattr(each, name)}))
    own.forks = [fork.thread_id for fork in forks]
    own.children = [each.thread_id for each in below] or None
    events.append(tx, run.id, own)
    return [run, *below, *forks]


def catch_up(tx: Transaction, catalog: Catalog, run: RunRow, actor: Actor) -> None:
    """Finish the erasures that a hold on this run had stopped short. Locks are as for `erase`."""
    origin: RunRow | None = run
    while origin and origin.status != "erased":
        origin = runs.find(tx, origin.forked_from) if origin.forked_from else None
    if origin:
        reason = f"It is a fork of thread '{origin.thread_id}', which was erased."
        erase(tx, catalog, run, actor, reason)
        return
    for each in (run, *_below(tx, run)):
        if not retention.holds_over(tx, each):
            for source_id in erasure.erased_sources(tx, each.id):
                _remove_quotes(tx, runs.get(tx, source_id, lock=True), {each.id})


def tombstone(tx: Transaction, run: RunRow) -> Erasure | None:
    if run.status == "erased":
        for event in reversed(events.of_run(tx, run.id, RunErased)):
            if event.content:
                by = event.content["actor"]["name"]
                return Erasure.model_validate(event.content | {"actor": by, "at": event.at})
    return None


def _erase_one(
    tx: Transaction, catalog: Catalog, run: RunRow, actor: Actor, reason: str, going: set[str]
) -> RunErased:
    """Empty a run, and return the event to log. `going` has all that are erased along with it."""
    hooks = catalog.hooks(run.workflow, ErasureHooks)
    quoting = {run_id for run_id, _ in memory.quotes_of(tx, run.id)}
    redacted, spared = _remove_quotes(tx, run, quoting)
    documents = documents_of(tx, hooks, run)
    keys = [entry.key for entry in ledger.effects_of(tx, run.id)]
    erasure.add_folders(tx, _names(hooks.folders(run.thread_id, keys)))
    memory.forget_run(tx, run.id)
    erasure.empty(tx, run.id)
    return RunErased(
        tenant=run.tenant,
        thread_id=run.thread_id,
        workflow=run.workflow,
        actor=actor,
        reason=reason,
        forks=[],
        redacted=[each for each in redacted if each not in going],
        held=sorted(spared),
        documents_kept_by=[each for each in erasure.users_of(tx, documents) if each not in going],
        refit=_names(hooks.forget(tx, run)),
    )


def _names(given: Iterable[str] | None) -> list[str]:
    """A hook may return nothing or one name. Its letters, taken as names, could be others'."""
    return [given] if isinstance(given, str) else list(given or ())


def _remove_quotes(
    tx: Transaction, source: RunRow, quoting: set[UUID]
) -> tuple[list[str], list[str]]:
    """Redact the source's passages. Return the threads that lost any, and those that are held."""
    redacted, held = [], []
    for run, borrowing in tracing.borrowings(tx, source, quoting):
        if retention.holds_over(tx, run):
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
