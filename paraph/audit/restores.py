"""What follows a restore to an earlier moment: first in the database, and then in the seals."""

from contextlib import closing
from functools import partial
from pathlib import Path
from uuid import UUID

from paraph.audit.seals import Seals, sealed_tenants
from paraph.engine.catalog import Catalog
from paraph.engine.engine import Engine
from paraph.retention import erasing
from paraph.retention.queries import erasure
from paraph.retention.types import Restoration
from paraph.runs.events.tenant import DatabaseRestored
from paraph.runs.events.threads import RunRestored
from paraph.runs.queries import events, runs, tenant_log
from paraph.settings import Settings
from paraph.state.sign_offs import Actor
from paraph.storage.database import Transaction
from paraph.storage.embedded import EmbeddedPostgres, backups

_REASON = "It had been erased before the database was restored."


def declare(engine: Engine, actor: Actor) -> Restoration:
    done = _make_safe(engine, actor)
    _seal(engine, actor)
    return done


def restore_embedded(settings: Settings, catalog: Catalog, file: Path, actor: Actor) -> Restoration:
    """Restore a backup, made safe before it takes over. Sealing is last, as it is irreversible."""
    with (
        backups.restoring(EmbeddedPostgres(settings.home), file) as url,
        closing(Engine(settings.model_copy(update={"database_url": url}), catalog)) as copy,
    ):
        done = _make_safe(copy, actor)
    with closing(Engine(settings, catalog)) as engine:
        _seal(engine, actor)
    return done


def _seal(engine: Engine, actor: Actor) -> None:
    """Seal every tenant, including any that began after the backup and has only its seals."""
    for tenant in sorted({*engine.database.run("", tenant_log.tenants), *sealed_tenants(engine)}):
        seals = Seals(engine, tenant)
        seals.set_aside(actor.name)
        seals.seal_changes(actor.name)


def _make_safe(engine: Engine, actor: Actor) -> Restoration:
    database = engine.database
    names = database.run("", tenant_log.tenants)
    unfinished = sum(database.run(tenant, partial(_mark, actor)) for tenant in names)
    outcomes = [
        database.run(tenant, partial(_erase_again, engine, run_id, actor))
        for tenant, run_id in erasing.read_journal(engine.settings.home)
        if tenant in names
    ]
    for tenant in names:
        erasing.sweep_reports(engine, tenant)
    return Restoration(
        unfinished=unfinished,
        erased_again=outcomes.count(True),
        refusals=tuple(each for each in outcomes if isinstance(each, str)),
    )


def _mark(actor: Actor, tx: Transaction) -> int:
    marked = erasure.mark_restored(tx)
    for run_id in marked:
        events.append(tx, run_id, RunRestored(actor))
    unfinished = sum(status in runs.UNFINISHED for status in marked.values())
    tenant_log.append(tx, DatabaseRestored(actor, unfinished=unfinished))
    return unfinished


def _erase_again(engine: Engine, run_id: UUID, actor: Actor, tx: Transaction) -> bool | str:
    """Return True if the run was erased again, False if there was no need, or why it must stay."""
    erasing.lock(tx)
    run = runs.find(tx, run_id)
    if run is None or (run := erasing.lock_family(tx, run)).status == "erased":
        return False
    lack = erasing.lack_of_hooks(tx, engine.catalog, run)
    if refusal := lack or erasing.refusal(tx, run, actor, _REASON):
        return refusal
    erasing.erase(tx, engine.catalog, run, actor, _REASON)
    return True
