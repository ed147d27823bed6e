"""A process that runs LibreOffice once: a .doc on standard input, a DOCX on standard output.

The parser may be killed at any moment, and could then neither stop LibreOffice nor delete the copy
of the document. It holds this process's input open, so the end of that input is the signal to do
both. This file is run by its path, and imports nothing from Paraph.
"""

import os
import signal
import subprocess
import sys
import tempfile
import threading
from contextlib import suppress
from pathlib import Path

TIMED_OUT = 3

_SECURITY = "Office.Common/Security/Scripting"
_SETTINGS = (
    (_SECURITY, "DisableMacrosExecution", "true"),
    (_SECURITY, "MacroSecurityLevel", "3"),
    (_SECURITY, "DisableActiveContent", "true"),
    (_SECURITY, "BlockUntrustedRefererLinks", "true"),
    ("Office.Writer/Content/Update", "Link", "0"),  # Never.
    ("Office.Common/Misc", "UseOpenCL", "false"),
)
# LibreOffice fetches a .doc's linked pictures whatever the settings above say. So these take the
# place of its own list of URL schemes, and leave it none that reaches a server.
_SCHEMES = {
    "file": "File",
    "vnd.sun.star.expand": "Expand",
    "vnd.sun.star.pkg": "Package",
    "vnd.sun.star.zip": "Package",
    "vnd.sun.star.tdoc": "TransientDocuments",
}
_FLAGS = ("--headless", "--norestore", "--nolockcheck", "--nodefault", "--nologo")


def convert(data: bytes, program: str, import_filter: str, seconds: float) -> bytes:
    """Return no bytes if LibreOffice made none. Raises subprocess.TimeoutExpired."""
    with tempfile.TemporaryDirectory(prefix="paraph-doc-", ignore_cleanup_errors=True) as name:
        folder = Path(name)
        (folder / "document.doc").write_bytes(data)
        # With a profile of its own, LibreOffice hands nothing to a copy that is already running.
        profile = f"-env:UserInstallation={_new_profile(folder).as_uri()}"
        task = [f"--infilter={import_filter}", "--convert-to", "docx:MS Word 2007 XML"]
        office = subprocess.Popen(
            [program, profile, *_FLAGS, *task, "--outdir", name, str(folder / "document.doc")],
            stdin=subprocess.DEVNULL,
            stdout=subprocess.DEVNULL,
            stderr=subprocess.DEVNULL,
            # Each of glibc's arenas takes 64 MB of the address space, which the parser limits.
            env={**os.environ, "TMPDIR": name, "MALLOC_ARENA_MAX": "2", "MAX_CONCURRENCY": "2"},
            start_new_session=True,
        )
        threading.Thread(target=_stop_with_parser, args=(office,), daemon=True).start()
        try:
            status = office.wait(seconds)
        finally:
            _stop(office)
            office.wait()
        result = folder / "document.docx"
        return result.read_bytes() if status == 0 and result.exists() else b""


def _new_profile(folder: Path) -> Path:
    providers = "".join(
        f'<node oor:name="{scheme}" oor:op="replace">'
        f"{_setting('ServiceName', f'com.sun.star.ucb.{service}ContentProvider')}"
        f"{_setting('URLTemplate', scheme)}{_setting('Arguments', '')}</node>"
        for scheme, service in _SCHEMES.items()
    )
    changes = [(path, _setting(name, value)) for path, name, value in _SETTINGS]
    changes.append(
        (
            "ucb.Configuration/ContentProviders/Local/SecondaryKeys",
            '<node oor:name="Office" oor:op="replace">'
            f'<node oor:name="ProviderData">{providers}</node></node>',
        )
    )
    items = "".join(f'<item oor:path="/org.openoffice.{p}">{xml}</item>' for p, xml in changes)
    user = folder / "profile" / "user"
    user.mkdir(parents=True)
    (user / "registrymodifications.xcu").write_text(
        f'<oor:items xmlns:oor="http://openoffice.org/2001/registry">{items}</oor:items>', "utf-8"
    )
    return user.parent


def _setting(name: str, value: str) -> str:
    return f'<prop oor:name="{name}" oor:op="fuse"><value>{value}</value></prop>'


def _stop_with_parser(office: "subprocess.Popen[bytes]") -> None:
    os.read(sys.stdin.fileno(), 1)
    _stop(office)


def _stop(office: "subprocess.Popen[bytes]") -> None:
    """The program that was started is only a launcher, so its children must go too."""
    if sys.platform == "win32":
        import psutil

        with suppress(psutil.Error):
            for child in psutil.Process(office.pid).children(recursive=True):
                child.kill()
        office.kill()
    else:
        with suppress(ProcessLookupError, PermissionError):
            os.killpg(office.pid, signal.SIGKILL)


def main() -> None:
    program, import_filter, size, seconds = sys.argv[1:]
    data = sys.stdin.buffer.read(int(size))
    try:
        sys.stdout.buffer.write(convert(data, program, import_filter, float(seconds)))
    except subprocess.TimeoutExpired:
        sys.exit(TIMED_OUT)


if __name__ == "__main__":
    main()
