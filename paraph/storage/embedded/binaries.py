"""Find Postgres's programs, or install them."""

import logging
import os
import re
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

import platformdirs

from paraph import conda_forge
from paraph.errors import Unavailable
from paraph.storage.embedded.account import SystemAccount

log = logging.getLogger("paraph")

OLDEST_MAJOR = 15
DOWNLOADED_MAJOR = 18
# Where packages put a server that is not on PATH.
USUAL_PLACES = (
    "usr/lib/postgresql/*/bin",
    "usr/pgsql-*/bin",
    "usr/libexec/postgresql*",
    "usr/local/pgsql/bin",
    "usr/local/opt/postgresql*/bin",
    "opt/homebrew/opt/postgresql*/bin",
    "Applications/Postgres.app/Contents/Versions/*/bin",
)


@dataclass(frozen=True)
class Binaries:
    directory: Path
    version: str
    major: int
    pgvector: bool


def examine(directory: Path, account: SystemAccount) -> Binaries | None:
    """The Postgres in `directory`, if it is a whole server that the account can run."""
    if not all(os.access(directory / name, os.X_OK) for name in ("postgres", "initdb")):
        return None
    try:
        banner = account.run([directory / "postgres", "--version"]).stdout
    except OSError:
        return None
    found = re.search(r"\(PostgreSQL\) ((\d+)\S*)", banner)
    if not found:
        return None
    major = int(found[2])
    pgvector = any(
        os.access(share / "extension/vector.control", os.F_OK)
        for share in _share_directories(directory, major, account)
    )
    return Binaries(directory, found[1], major, pgvector)


def choose(
    account: SystemAccount, made_by: Path | None = None, major: int | None = None
) -> Binaries:
    """Find or install the best binaries. Existing data needs its own `major` version."""

    def fits(binaries: Binaries) -> bool:
        return binaries.major == major if major else binaries.major >= OLDEST_MAJOR

    if made_by and (original := examine(made_by, account)) and fits(original):
        return original
    examined = (examine(directory, account) for directory in _installed_directories())
    installed = [found for found in examined if found and fits(found)]
    best = max(installed, key=lambda found: (found.pgvector, found.major), default=None)
    if best and best.pgvector:
        return best
    try:
        return _from_conda_forge(major or DOWNLOADED_MAJOR, account)
    except (Unavailable, OSError) as error:
        cause = str(error).rstrip(".")
    if best:
        log.info("Could not install Postgres from conda-forge: %s.", cause)
        return best
    wanted = f"Postgres {major}, which made this database," if major else "Postgres 15 or later"
    raise Unavailable(
        f"{wanted} is not installed, and installing it from conda-forge failed ({cause}). "
        "Check the network and try again, install it yourself, or set PARAPH_DATABASE_URL."
    )


def _share_directories(directory: Path, major: int, account: SystemAccount) -> Iterator[Path]:
    if os.access(directory / "pg_config", os.X_OK):
        yield Path(account.run([directory / "pg_config", "--sharedir"]).stdout.strip())
    else:  # Some systems ship pg_config only with the headers.
        yield directory.parent / "share"
        for name in ("postgresql", "pgsql", f"postgresql{major}"):
            yield directory.parent / "share" / name


def _installed_directories() -> list[Path]:
    on_path = [Path(entry) for entry in os.get_exec_path() if Path(entry).is_absolute()]
    usual = [directory for pattern in USUAL_PLACES for directory in Path("/").glob(pattern)]
    servers = (directory / "postgres" for directory in on_path + usual)
    real = (server.resolve().parent for server in servers if os.access(server, os.X_OK))
    return list(dict.fromkeys(real))


def _cache(account: SystemAccount) -> Path:
    """The user's cache, or the system's where root's is closed to the account.

    Programs cannot be reached through a descriptor as the data is, because Postgres and the
    loader both resolve their real path.
    """
    cache = platformdirs.user_cache_path("paraph")
    if account.borrowed and not account.can_reach(cache):
        return platformdirs.site_cache_path("paraph")
    return cache


def _from_conda_forge(major: int, account: SystemAccount) -> Binaries:
    prefix = _cache(account) / f"postgres-{major}"
    return conda_forge.install(
        f"Postgres {major} with pgvector",
        [f"postgresql {major}.*", "pgvector"],
        prefix,
        lambda: examine(prefix / "bin", account),
    )
