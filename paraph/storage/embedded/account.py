"""The account that runs Postgres: the user's own, except that Postgres refuses to run as root."""

import os
import pwd
import subprocess
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path

from paraph.errors import Unavailable
from paraph.locks import opened

UNPRIVILEGED = ("paraph", "postgres", "nobody")


@dataclass(frozen=True)
class SystemAccount:
    uid: int
    gid: int

    @classmethod
    def for_data(cls, data: Path) -> "SystemAccount":
        if os.geteuid() != 0:
            return cls(os.geteuid(), os.getegid())
        if data.exists() and (owner := data.stat()).st_uid != 0:
            return cls(owner.st_uid, owner.st_gid)
        for name in UNPRIVILEGED:
            with suppress(KeyError):
                entry = pwd.getpwnam(name)
                return cls(entry.pw_uid, entry.pw_gid)
        raise Unavailable(
            "Postgres does not run as root, and there is no account to run it as. "
            "Add one with `useradd --system paraph`, or run Paraph as an ordinary user."
        )

    @property
    def borrowed(self) -> bool:
        """Whether Paraph runs as root, and Postgres as this other account."""
        return self.uid != os.geteuid()

    def run(
        self,
        command: Sequence[str | Path],
        *,
        keep: Sequence[int] = (),
        script: str = "",
        output: int = subprocess.PIPE,
        detach: bool = False,
    ) -> subprocess.CompletedProcess[str]:
        """Run a command that inherits no locale, PG* variable or secret, and only `keep`."""
        environment = {"PATH": os.defpath, "LC_ALL": "C", "TZ": "UTC"}
        if libraries := os.environ.get("LD_LIBRARY_PATH"):
            environment["LD_LIBRARY_PATH"] = libraries
        return subprocess.run(
            command,
            input=script,
            stdout=output,
            stderr=subprocess.STDOUT,
            encoding="utf-8",
            errors="replace",
            env=environment,
            cwd="/",
            pass_fds=keep,
            start_new_session=detach,
            user=self.uid if self.borrowed else None,
            group=self.gid if self.borrowed else None,
            extra_groups=[] if self.borrowed else None,
            umask=0o077,
        )

    def can_reach(self, directory: Path) -> bool:
        """Whether the account can enter the directory, or as much of its path as exists."""
        existing = next(path for path in (directory, *directory.parents) if path.exists())
        return self.run(["test", "-x", existing]).returncode == 0

    def own(self, directory: Path) -> None:
        """Give the account a directory of ours, such as one that root has copied into place."""
        if self.borrowed and directory.stat().st_uid != self.uid:
            # The top directory comes last, so that an interrupted pass is repeated.
            for path in (*directory.rglob("*"), directory):
                os.chown(path, self.uid, self.gid, follow_symlinks=False)

    @contextmanager
    def way_into(self, directory: Path) -> Iterator[tuple[str, tuple[int, ...]]]:
        """A path by which the account reaches its directory, and the descriptors it must keep.

        The directories above are closed to a borrowed account and must stay so. A path through
        an inherited descriptor skips them, and opens nothing but this one directory.
        """
        if not self.borrowed:
            yield str(directory), ()
            return
        if not Path("/proc/self/fd").is_dir():
            raise Unavailable(
                "As root, the embedded Postgres needs Linux's /proc. "
                "Run Paraph as an ordinary user, or set PARAPH_DATABASE_URL."
            )
        with opened(directory.resolve(), os.O_RDONLY | os.O_DIRECTORY) as descriptor:
            yield f"/proc/self/fd/{descriptor}", (descriptor,)
