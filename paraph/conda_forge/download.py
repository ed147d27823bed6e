"""Install packages from conda-forge: `python download.py PREFIX SCRATCH SPEC...`.

This runs as a process of its own, so that the caller's event loop and umask do not matter and
a stalled download can be ended.
"""

import asyncio
import os
import sys
from pathlib import Path

import rattler


async def install(prefix: Path, scratch: Path, specs: list[str]) -> None:
    records = await rattler.solve(
        ["conda-forge"],
        specs,
        gateway=rattler.Gateway(cache_dir=scratch / "index"),
        virtual_packages=rattler.VirtualPackage.detect(),
    )
    await rattler.install(
        records,
        prefix,
        cache_dir=scratch / "packages",
        execute_link_scripts=False,
        show_progress=False,
    )


if __name__ == "__main__":
    status = 0
    try:
        asyncio.run(install(Path(sys.argv[1]), Path(sys.argv[2]), sys.argv[3:]))
    except Exception as error:  # Rattler's errors have no common base.
        print(" ".join(str(error).split()), file=sys.stderr, flush=True)
        status = 1
    os._exit(status)  # Rattler's threads may outlive the interpreter's own shutdown.
