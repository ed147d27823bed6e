"""What erasure does under PARAPH_HOME. No transaction covers that, so it can be repeated."""

import json
import shutil
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from uuid import UUID

from paraph.engine.engine import Engine
from paraph.errors import Unavailable
from paraph.retention.queries import erasure

_JOURNAL = "erasures.jsonl"


def sweep(engine: Engine, tenant: str) -> None:
    """Remove erased threads' reports from this machine, wherever they were erased."""
    reports = engine.settings.home / "reports"
    with _explained():
        names = [folder.name for folder in reports.iterdir()] if reports.is_dir() else []
        for name in engine.database.run(tenant, lambda tx: erasure.folders_among(tx, names)):
            with suppress(FileNotFoundError):  # another sweep got there first
                shutil.rmtree(reports / name)


def note(home: Path, tenant: str, run_id: UUID) -> None:
    """Note an erasure outside the database, so that a restore cannot undo it."""
    with _explained():
        home.mkdir(mode=0o700, parents=True, exist_ok=True)
        with (home / _JOURNAL).open("a") as journal:
            journal.write(json.dumps([tenant, str(run_id)]) + "\n")


def noted(home: Path) -> list[tuple[str, UUID]]:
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
