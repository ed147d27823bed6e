"""Putting a restore on the record: first in the database, and then in the seals."""

from contextlib import closing
from pathlib import Path

from paraph.audit.seals import Seals, sealed_tenants
from paraph.engine.catalog import Catalog
from paraph.engine.engine import Engine
from paraph.retention import restoring
from paraph.retention.types import Restoration
from paraph.runs.queries import tenant_log
from paraph.settings import Settings
from paraph.state.sign_offs import Actor
from paraph.storage.embedded import EmbeddedPostgres, backups


def declare(engine: Engine, actor: Actor) -> Restoration:
    done = restoring.declare(engine, actor)
    _seal(engine, actor)
    return done


def restore_embedded(settings: Settings, catalog: Catalog, file: Path, actor: Actor) -> Restoration:
    """Restore a backup, made safe before it takes over. Sealing is last, as it is irreversible."""
    with (
        backups.restoring(EmbeddedPostgres(settings.home), file) as url,
        closing(Engine(settings.model_copy(update={"database_url": url}), catalog)) as copy,
    ):
        done = restoring.declare(copy, actor)
    with closing(Engine(settings, catalog)) as engine:
        _seal(engine, actor)
    return done


def _seal(engine: Engine, actor: Actor) -> None:
    """Seal every tenant, including any that began after the backup and has only its seals."""
    for tenant in sorted({*engine.database.run("", tenant_log.tenants), *sealed_tenants(engine)}):
        seals = Seals(engine, tenant)
        seals.set_aside(actor.name)
        seals.seal_changes(actor.name)
